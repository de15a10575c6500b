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

use sudoku::engine::Cores;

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

/// Runs `work` on each task, on up to `jobs` threads, and passes the results to `emit` in order
/// until it breaks. Beyond one for each thread, no more than `backlog` results wait for an earlier
/// one.
pub fn in_order<Task, Output: Send>(
    jobs: Option<NonZeroUsize>,
    backlog: usize,
    tasks: impl Iterator<Item = Task> + Send,
    work: impl Fn(Task) -> Output + Sync,
    emit: impl FnMut(Output) -> ControlFlow<()> + Send,
) {
    Cores::allow(jobs);
    let queue = Mutex::new(Queue { tasks: tasks.fuse(), taken: 0, threads: None });
    let results =
        Mutex::new(Results { emit, emitted: 0, waiting: BTreeMap::new(), stopped: false });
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
            let core = Cores::occupy();
            let output = (self.work)(task);
            drop(core);
            let mut results = lock(&self.results);
            results.waiting.insert(number, output);
            while let (false, Some(output)) = (results.stopped, results.next_in_order()) {
                results.stopped = (results.emit)(output).is_break();
            }
            self.advanced.notify_all();
            let is_far_ahead = |results: &mut Results<Output, Emit>| {
                !results.stopped && results.waiting.len() > self.backlog + threads
            };
            if self.advanced.wait_while(results, is_far_ahead).is_ok_and(|results| results.stopped)
            {
                return;
            }
        }
    }

    /// The next task, its number, and the number of threads. Taking the second task starts the
    /// other threads.
    fn take<'scope>(
        &'scope self,
        scope: &'scope Scope<'scope, '_>,
    ) -> Option<(usize, Tasks::Item, usize)> {
        let mut queue = lock(&self.queue);
        let task = queue.tasks.next()?;
        queue.taken += 1;
        if queue.threads.is_none() && queue.taken > 1 {
            let threads = self
                .jobs
                .or_else(|| thread::available_parallelism().ok())
                .map_or(1, usize::from)
                .min(MOST_THREADS);
            queue.threads = Some(threads);
            // A thread that cannot be started only leaves more for the others to do.
            for _ in 1..threads {
                drop(thread::Builder::new().spawn_scoped(scope, || self.serve(scope)));
            }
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

#[cfg(test)]
mod tests {
    use std::io::Write;
    use std::sync::atomic::{AtomicUsize, Ordering};
    use std::time::Duration;

    use super::*;

    const THREADS: usize = 4;
    const BACKLOG: usize = 3;

    /// Runs endless tasks, of which every seventh is slow, until `emit` breaks. Returns how many
    /// were started.
    fn run(emit: impl FnMut(usize) -> ControlFlow<()> + Send) -> usize {
        let started = AtomicUsize::new(0);
        let work = |task: usize| {
            started.fetch_add(1, Ordering::Relaxed);
            thread::sleep(Duration::from_millis(if task % 7 == 1 { 5 } else { 0 }));
            task
        };
        in_order(NonZeroUsize::new(THREADS), BACKLOG, 0.., work, emit);
        started.into_inner()
    }

    #[test]
    fn uneven_tasks_come_out_in_order() {
        let mut results = Vec::new();
        let work = |task: u64| {
            thread::sleep(Duration::from_micros(task * 7919 % 500));
            task
        };
        in_order(NonZeroUsize::new(THREADS), BACKLOG, 0..200, work, |result| {
            results.push(result);
            ControlFlow::Continue(())
        });
        assert!(results.into_iter().eq(0..200));
    }

    #[test]
    fn after_an_error_nothing_more_comes_out_and_little_more_is_done() {
        let mut results = Vec::new();
        let started = run(|result| {
            results.push(result);
            if result == 50 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        assert!(results.into_iter().eq(0..=50));
        // Beyond the backlog, each thread may have one result waiting, one that holds it back, and
        // one in hand.
        assert!(started <= 51 + BACKLOG + 3 * THREADS, "{started}");
    }

    #[test]
    fn a_closed_pipe_ends_endless_work() {
        let (reader, mut writer) = std::io::pipe().unwrap();
        let (mut reader, mut written) = (Some(reader), 0);
        run(|result| {
            reader.take_if(|_| result == 20);
            if writer.write_all(b"line\n").is_err() {
                return ControlFlow::Break(());
            }
            written += 1;
            ControlFlow::Continue(())
        });
        assert_eq!(written, 20);
    }
}
