use std::fmt;
use std::panic::RefUnwindSafe;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// Stops work from another thread. Clones share one flag.
#[derive(Clone, Default)]
pub struct Cancel(Arc<Flag>);

#[derive(Default)]
struct Flag {
    is_raised: AtomicBool,
    poll: Option<Box<dyn Fn() -> bool + Send + Sync + RefUnwindSafe>>,
}

impl Cancel {
    /// A flag that is not yet raised.
    pub fn new() -> Self {
        Self::default()
    }

    /// A flag that is raised when `poll` returns `true`. This is for hosts such as Python, which
    /// notice Ctrl-C only when they are asked. `poll` is called very often, so it must be fast.
    #[doc(hidden)]
    pub fn polling(poll: impl Fn() -> bool + Send + Sync + RefUnwindSafe + 'static) -> Self {
        Self(Arc::new(Flag { is_raised: false.into(), poll: Some(Box::new(poll)) }))
    }

    /// Ends all work that watches this flag. Unfinished puzzles come back as unknown.
    pub fn cancel(&self) {
        self.0.is_raised.store(true, Ordering::Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) has been called.
    #[inline]
    pub fn is_cancelled(&self) -> bool {
        self.0.is_raised.load(Ordering::Relaxed) || (self.0.poll.is_some() && self.ask())
    }

    #[cold]
    fn ask(&self) -> bool {
        let is_due = self.0.poll.as_ref().is_some_and(|poll| poll());
        if is_due {
            self.cancel();
        }
        is_due
    }
}

impl fmt::Debug for Cancel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Cancel").field(&self.0.is_raised).finish()
    }
}
