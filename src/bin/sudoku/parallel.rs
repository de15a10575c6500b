//! Work shared among threads, with its results kept in order.
//!
//! Each thread in turn takes a task, does it alone, and hands in the result. So reading and writing
//! overlap with solving, and no thread is started until there is a second task to give it.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{self, Scope};

/// More threads than this only cost memory.
const MOST_THREADS: usize = 256;

struct Shared<Tasks, Work, Output, Emit> {
    jobs: Option<NonZeroUsize>,
    backlog: usize,
    work: Work,
    queue: Mutex<Queue<Tasks>>,
    results: Mutex<Results<Output, Emit>>,
    advanced: Condvar,
}

struct Queue<Tasks> {
    tasks: Tasks,
    taken: usize,
    /// How many threads there are to be, once that has been asked.
    threads: Option<usize>,
}

struct Results<Output, Emit> {
    emit: Emit,
    emitted: usize,
    waiting: BTreeMap<usize, Output>,
    stopped: bool,
}

/// Runs `work` on each task, on up to `jobs` threads, and passes the results to `emit` in order until it breaks.
/// Beyond one for each thread, no more than `backlog` results wait for an earlier one.
pub fn in_order<Task, Output: Send>(
    jobs: Option<NonZeroUsize>,
    backlog: usize,
    tasks: impl Iterator<Item = Task> + Send,
    work: impl Fn(Task) -> Output + Sync,
    emit: impl FnMut(Output) -> ControlFlow<()> + Send,
) {
    let queue = Mutex::new(Queue { tasks: tasks.fuse(), taken: 0, threads: None });
    let results = Mutex::new(Results { emit, emitted: 0, waiting: BTreeMap::new(), stopped: false });
    let shared = Shared { jobs, backlog, work, queue, results, advanced: Condvar::new() };
    thread::scope(|scope| shared.serve(scope));
}

impl<Tasks, Work, Output, Emit> Shared<Tasks, Work, Output, Emit>
where
    Tasks: Iterator + Send,
    Work: Fn(Tasks::Item) -> Output + Sync,
    Output: Send,
    Emit: FnMut(Output) -> ControlFlow<()> + Send,
{
    fn serve<'scope>(&'scope self, scope: &'scope Scope<'scope, '_>) {
        while let Some((number, task, threads)) = self.take(scope) {
            let output = (self.work)(task);
            let mut results = lock(&self.results);
            results.waiting.insert(number, output);
            while let (false, Some(output)) = (results.stopped, results.next_in_order()) {
                results.stopped = (results.emit)(output).is_break();
            }
            self.advanced.notify_all();
            let is_far_ahead = |results: &mut Results<Output, Emit>| {
                !results.stopped && results.waiting.len() > self.backlog + threads
            };
            if self.advanced.wait_while(results, is_far_ahead).is_ok_and(|results| results.stopped) {
                return;
            }
        }
    }

    /// The next task, its number, and the number of threads. Taking the second task starts the other threads.
    fn take<'scope>(&'scope self, scope: &'scope Scope<'scope, '_>) -> Option<(usize, Tasks::Item, usize)> {
        let mut queue = lock(&self.queue);
        let task = queue.tasks.next()?;
        queue.taken += 1;
        if queue.threads.is_none() && queue.taken > 1 {
            let threads =
                self.jobs.or_else(|| thread::available_parallelism().ok()).map_or(1, usize::from).min(MOST_THREADS);
            queue.threads = Some(threads);
            // A thread that cannot be started only leaves more for the others to do.
            (1..threads).for_each(|_| drop(thread::Builder::new().spawn_scoped(scope, || self.serve(scope))));
        }
        Some((queue.taken - 1, task, queue.threads.unwrap_or(1)))
    }
}

impl<Output, Emit> Results<Output, Emit> {
    fn next_in_order(&mut self) -> Option<Output> {
        self.waiting.remove(&self.emitted).inspect(|_| self.emitted += 1)
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
