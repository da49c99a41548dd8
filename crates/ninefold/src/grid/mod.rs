//! Shapes, cells, digits, grids and puzzles.

mod cell;
mod clash;
mod digit_set;
mod digits;
mod puzzle;
mod shape;

pub use cell::Cell;
pub use clash::Clash;
pub(crate) use digit_set::{DigitSet, set_bits};
pub use digits::Grid;
pub use puzzle::Puzzle;
pub use shape::Shape;
