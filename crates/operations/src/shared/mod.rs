//! The parts of requests and responses that several operations use.

pub mod failure;
pub mod position;
pub mod reading;
pub mod settings;
pub mod step;
pub mod words;
