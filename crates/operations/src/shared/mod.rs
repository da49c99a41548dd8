//! The parts of requests and responses that several operations use.

pub mod position;
pub mod settings;
pub mod step;
pub mod words;
