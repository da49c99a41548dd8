//! What the command, Python and the page all call: a file for each operation, with its typed request
//! and response. `shared/` has the parts that several of them use.
//!
//! Ninefold's own crates share this one. It is no part of the public interface.
//!
//! The comments on requests and responses become those of the TypeScript declarations.

#![allow(missing_docs)]

pub mod advance;
pub mod candidates;
pub mod canonical;
pub mod check;
pub mod convert;
pub mod count;
pub mod describe;
pub mod draw;
pub mod explain;
pub mod generate;
pub mod needless;
pub mod print;
pub mod rate;
pub mod read;
pub mod score;
pub mod shuffle;
pub mod solve;
pub mod solvers;
pub mod trace;

mod list;
mod operation;
mod shared;
#[cfg(test)]
mod typescript;

pub use operation::{Operation, Subject};
pub use shared::failure::Failure;
pub use shared::position::{GivenPosition, Played, has_marks};
pub use shared::reading::ReadAs;
pub use shared::settings::{RATINGS, Seed, draw_seed, shape_of, time_limit};
pub use shared::step::{Depth, MistakeFields, State, link_text};
pub use shared::words::{abridged, counted, grouped, status_sentence};
