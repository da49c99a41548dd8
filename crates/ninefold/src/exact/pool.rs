//! The parts of one search tree that threads hand to each other.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Condvar, Mutex, PoisonError};

use crate::run::threads::lock;

pub(super) struct Pool<T> {
    state: Mutex<State<T>>,
    changed: Condvar,
    /// A thread is waiting. Busy threads read this often, so it is outside the lock.
    hungry: AtomicBool,
}

struct State<T> {
    parts: Vec<T>,
    busy_threads: usize,
}

impl<T> Pool<T> {
    pub fn new(part: T) -> Self {
        let state = Mutex::new(State { parts: vec![part], busy_threads: 0 });
        Self { state, changed: Condvar::new(), hungry: AtomicBool::new(false) }
    }

    pub fn is_hungry(&self) -> bool {
        self.hungry.load(Ordering::Relaxed)
    }

    pub fn give(&self, part: T) {
        let mut state = lock(&self.state);
        state.parts.push(part);
        self.hungry.store(false, Ordering::Relaxed);
        self.changed.notify_all();
    }

    /// Works on parts until there is none, and no thread that might still give one.
    pub fn drain(&self, mut work: impl FnMut(T)) {
        while let Some(part) = self.take() {
            let _busy = Busy(self);
            work(part);
        }
    }

    fn take(&self) -> Option<T> {
        let mut state = lock(&self.state);
        while state.parts.is_empty() && state.busy_threads > 0 {
            self.hungry.store(true, Ordering::Relaxed);
            state = self.changed.wait(state).unwrap_or_else(PoisonError::into_inner);
        }
        let part = state.parts.pop()?;
        state.busy_threads += 1;
        Some(part)
    }
}

/// Frees the waiting threads even if the busy one panics.
struct Busy<'a, T>(&'a Pool<T>);

impl<T> Drop for Busy<'_, T> {
    fn drop(&mut self) {
        lock(&self.0.state).busy_threads -= 1;
        self.0.changed.notify_all();
    }
}
