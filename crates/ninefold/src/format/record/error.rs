use crate::{Error, ErrorKind};

/// A record that is not a puzzle, or an input that cannot be read any further.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {error}")]
pub struct ReadError {
    pub(crate) line: u64,
    /// Boxed, so that a result is no larger than its record.
    pub(crate) error: Box<Error>,
    pub(crate) fatal: bool,
}

impl ReadError {
    pub(crate) fn at(line: u64, cause: impl Into<String>) -> Self {
        Self::of(line, Error::unreadable(cause))
    }

    pub(crate) fn of(line: u64, error: Error) -> Self {
        Self { line, error: error.into(), fatal: false }
    }

    /// The same as an [`Error`], with the line in its message.
    pub(crate) fn with_place(self) -> Error {
        self.error.at(format_args!("line {}", self.line))
    }

    pub(crate) fn fatal(line: u64, cause: impl Into<String>) -> Self {
        Self { fatal: true, ..Self::at(line, cause) }
    }

    /// The line, from 1.
    pub const fn line(&self) -> u64 {
        self.line
    }

    /// What is wrong, without the line number.
    pub fn cause(&self) -> &str {
        self.error.message()
    }

    /// What sort of error it is: unreadable text, a bad rule, a rule that Ninefold does not support, or
    /// rules past their limit.
    pub const fn kind(&self) -> ErrorKind {
        self.error.kind()
    }

    /// The name of the rule that is bad or unsupported, as in [`Error::rule`].
    pub const fn rule(&self) -> Option<&'static str> {
        self.error.rule()
    }

    /// Whether nothing more can be read, because the input failed, is not text, or exceeds a limit.
    /// If not, only this record is bad, and you can go on to the next.
    pub const fn is_fatal(&self) -> bool {
        self.fatal
    }
}
