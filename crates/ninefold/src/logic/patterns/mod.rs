//! The techniques that a player sees as a shape on the grid, one family to a file.

pub(super) mod bug;
mod choices;
pub(super) mod colouring;
pub(super) mod exclusion;
pub(super) mod fish;
pub(super) mod intersections;
pub(super) mod loops;
pub(super) mod singles;
pub(super) mod strong_links;
pub(super) mod subsets;
pub(super) mod wings;
