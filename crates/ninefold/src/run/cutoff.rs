//! What ends a run early, apart from its options' own flag.

use std::time::Duration;
#[cfg(not(all(target_arch = "wasm32", target_os = "unknown")))]
pub(crate) use std::time::Instant;

#[cfg(all(target_arch = "wasm32", target_os = "unknown"))]
pub(crate) use web_time::Instant;

use super::Cancel;

#[derive(Clone, Debug, Default)]
pub(super) struct Cutoff {
    deadline: Option<Instant>,
    /// Raised when other threads have made this one's work needless.
    pub abandon: Option<Cancel>,
}

impl Cutoff {
    /// Sets the deadline this far from now. A limit too long for the clock is no limit.
    pub fn start_clock(&mut self, limit: Duration) {
        self.deadline = Instant::now().checked_add(limit);
    }

    #[inline]
    pub fn is_reached(&self) -> bool {
        self.abandon.as_ref().is_some_and(Cancel::is_cancelled)
            || self.deadline.is_some_and(|end| Instant::now() >= end)
    }
}
