//! Making puzzles.
//!
//! A [`Generator`] is checked, and becomes an [`order`]. The work is a series of legs, each with its
//! own random stream, which [`relay`] runs on threads and takes in order. A [`leg`] fills grids and
//! digs clues out of them; if none of the puzzles will do, it starts a [`search`] from them.

mod by_rules;
mod by_solver;
mod dig;
mod full_grid;
mod generator;
mod glance;
mod leg;
mod moves;
mod order;
mod relay;
mod scale;
mod search;
mod shuffle;
mod target;

pub use generator::{Generator, Method};
pub use leg::Haul;
pub use relay::Progress;
