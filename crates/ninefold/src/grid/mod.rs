//! Shapes, cells, digits, grids and puzzles.

mod candidate;
mod canonical;
mod cell;
mod clash;
mod digit_set;
mod digits;
mod game;
mod house;
mod puzzle;
mod shape;
mod symmetry;

pub use candidate::Candidate;
pub(crate) use canonical::least_equivalent;
pub use cell::Cell;
pub use clash::Clash;
pub(crate) use digit_set::{DigitSet, set_bits};
pub use digits::Grid;
pub use game::Game;
pub use house::House;
pub use puzzle::{Puzzle, refill};
pub use shape::Shape;
pub use symmetry::Symmetry;
