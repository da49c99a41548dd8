//! How the program ends.

/// The exit status.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    #[default]
    Success = 0,
    Unanswered = 1,
    Error = 2,
    Interrupted = 130,
}
