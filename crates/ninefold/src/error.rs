use std::fmt::Display;

/// Something that Ninefold cannot do with what it was given: a bad shape, digit, puzzle text, rule,
/// SPEC or option.
///
/// The message names the place and the cause, and is meant to be shown to people. Programs match on
/// the [`kind`](Self::kind).
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    kind: ErrorKind,
    message: String,
    rule: Option<&'static str>,
}

/// What sort of [`Error`] it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// An argument or option has no meaning, or does not fit the others.
    Argument,
    /// The text is not a puzzle.
    Unreadable,
    /// A rule is misspelt, or does not fit its grid.
    BadRule,
    /// The puzzle is sound, but this operation, solver or format cannot take it. If a rule is the
    /// reason, [`Error::rule`] names it.
    Unsupported,
    /// The givens clash.
    Clash,
    /// The puzzle is past a stated limit.
    Limit,
}

impl ErrorKind {
    /// The word that Python and JavaScript use, such as `bad-rule`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Argument => "argument",
            Self::Unreadable => "unreadable",
            Self::BadRule => "bad-rule",
            Self::Unsupported => "unsupported",
            Self::Clash => "clash",
            Self::Limit => "limit",
        }
    }
}

impl Error {
    /// An error about a bad argument, with this message.
    #[doc(hidden)]
    pub fn new(message: impl Into<String>) -> Self {
        Self::of_kind(ErrorKind::Argument, message)
    }

    #[doc(hidden)]
    pub fn of_kind(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into(), rule: None }
    }

    pub(crate) fn unreadable(message: impl Into<String>) -> Self {
        Self::of_kind(ErrorKind::Unreadable, message)
    }

    /// The refusal of a rule by a command, a solver or a format.
    #[doc(hidden)]
    pub fn unsupported(refuser: impl Display, rule: &'static str) -> Self {
        let message = format!("{refuser} does not support the rule {rule}");
        Self::of_kind(ErrorKind::Unsupported, message).about(rule)
    }

    pub(crate) fn about(self, rule: &'static str) -> Self {
        Self { rule: Some(rule), ..self }
    }

    /// The same error, with its place before its message.
    #[doc(hidden)]
    #[must_use]
    pub fn at(self, place: impl Display) -> Self {
        Self { message: format!("{place}: {}", self.message), ..self }
    }

    pub(crate) fn message(&self) -> &str {
        &self.message
    }

    /// What sort of error it is.
    pub const fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The name of the rule that is bad or unsupported, if it is one that Ninefold knows of.
    pub const fn rule(&self) -> Option<&'static str> {
        self.rule
    }
}
