//! A solver's panic or complaint becomes a note in its run's row.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};

use ninefold::internal::printable;

const LONGEST_NOTE: usize = 200;

/// A researcher's solver may panic; the error is the message.
pub(super) fn survive<T>(work: impl FnOnce() -> T) -> Result<T, Box<str>> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|panic: Box<dyn Any + Send>| {
        let owned = panic.downcast_ref::<String>().map(String::as_str);
        note(owned.or(panic.downcast_ref::<&str>().copied()).unwrap_or("a panic"))
    })
}

/// Short, and on one line.
pub(super) fn note(text: &str) -> Box<str> {
    printable(&text.trim().chars().take(LONGEST_NOTE).collect::<String>()).into()
}
