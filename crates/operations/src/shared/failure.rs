//! An error as plain data.

use std::fmt::Display;

use ninefold::{Error, ErrorKind, ReadError};
use serde::Serialize;

/// What an error says, to people and to programs.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Failure {
    pub message: String,
    #[cfg_attr(test, ts(type = "ErrorKind"))]
    pub kind: &'static str,
    /// The name of the rule that is bad or unsupported.
    pub rule: Option<&'static str>,
}

impl Failure {
    pub fn new(kind: ErrorKind, message: impl Display) -> Self {
        Self { message: message.to_string(), kind: kind.name(), rule: None }
    }

    /// The same failure, with its place before its message.
    #[must_use]
    pub fn at(self, place: impl Display) -> Self {
        Self { message: format!("{place}: {}", self.message), ..self }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self { rule: error.rule(), ..Self::new(error.kind(), error) }
    }
}

impl From<ReadError> for Failure {
    fn from(error: ReadError) -> Self {
        Self { rule: error.rule(), ..Self::new(error.kind(), error) }
    }
}
