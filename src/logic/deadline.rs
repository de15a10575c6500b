//! When long work is to stop: at a time, or when nobody wants its result any more.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Instant;

/// Keeps work going for as long as it lives. Dropping it, on any thread, cancels whatever was
/// started [under it](crate::solve::Solver::while_held).
#[derive(Debug)]
pub struct Token(u64);

/// The numbers of the tokens that live. Work holds a number and not a pointer, so that
/// [`Logic`](super::Logic) stays `Copy`.
fn live() -> MutexGuard<'static, BTreeSet<u64>> {
    static LIVE: Mutex<BTreeSet<u64>> = Mutex::new(BTreeSet::new());
    LIVE.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Default for Token {
    fn default() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        let number = NEXT.fetch_add(1, Ordering::Relaxed);
        live().insert(number);
        Self(number)
    }
}

impl Drop for Token {
    fn drop(&mut self) {
        live().remove(&self.0);
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Deadline {
    time: Option<Instant>,
    token: Option<u64>,
}

impl Deadline {
    pub const NEVER: Self = Self { time: None, token: None };

    pub const fn at(self, time: Option<Instant>) -> Self {
        Self { time, ..self }
    }

    pub const fn under(self, token: &Token) -> Self {
        Self { token: Some(token.0), ..self }
    }

    pub fn has_passed(self) -> bool {
        self.time.is_some_and(|time| Instant::now() >= time)
            || self.token.is_some_and(|number| !live().contains(&number))
    }
}
