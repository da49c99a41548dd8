use std::fmt::Display;
use std::path::Path;

use ninefold::ErrorKind;

/// A mistake in an experiment, a folder that cannot be used, or a cancellation.
///
/// The message names the place and the cause, and is meant to be shown to people.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    message: String,
    is_about_a_file: bool,
    kind: Option<ErrorKind>,
    rule: Option<&'static str>,
}

pub(crate) type Result<T> = std::result::Result<T, Error>;

impl Error {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), is_about_a_file: false, kind: None, rule: None }
    }

    /// The kind of error, if its cause is a puzzle, a rule or a solver's SPEC. An example is a rule
    /// that a solver does not support.
    pub const fn kind(&self) -> Option<ErrorKind> {
        self.kind
    }

    /// The name of the rule that is bad or unsupported, as in [`ninefold::Error::rule`].
    pub const fn rule(&self) -> Option<&'static str> {
        self.rule
    }

    pub(crate) fn of_kind(self, kind: ErrorKind) -> Self {
        Self { kind: Some(kind), ..self }
    }

    /// Whether a file could not be read or written.
    #[doc(hidden)]
    pub const fn is_about_a_file(&self) -> bool {
        self.is_about_a_file
    }

    pub(crate) fn at(place: impl Display, cause: impl Display) -> Self {
        Self::new(format!("{place}: {cause}"))
    }

    pub(crate) fn reading(path: &Path, cause: impl Display) -> Self {
        Self {
            message: format!("cannot read {}: {cause}", path.display()),
            is_about_a_file: true,
            kind: None,
            rule: None,
        }
    }

    pub(crate) fn writing(path: &Path, cause: impl Display) -> Self {
        Self {
            message: format!("cannot write {}: {cause}", path.display()),
            is_about_a_file: true,
            kind: None,
            rule: None,
        }
    }
}

impl From<ninefold::Error> for Error {
    fn from(error: ninefold::Error) -> Self {
        Self { rule: error.rule(), ..Self::new(error.to_string()).of_kind(error.kind()) }
    }
}

/// Returns an error with this message, unless the condition holds.
macro_rules! ensure {
    ($condition:expr, $($message:tt)+) => {
        let holds: bool = $condition;
        if !holds {
            return Err($crate::Error::new(format!($($message)+)));
        }
    };
}
pub(crate) use ensure;
