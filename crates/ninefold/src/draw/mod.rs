//! Pictures, for every front end.

mod position;

pub use position::Picture;
