/// An argument that Ninefold cannot use: a bad shape, digit, puzzle text, SPEC or option.
///
/// The message names the place and the cause, and is meant to be shown to people.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    message: String,
}

impl Error {
    #[doc(hidden)]
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into() }
    }
}
