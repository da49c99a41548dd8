//! One file for each subcommand.

pub mod completions;
pub mod count;
pub mod solve;
pub mod solvers;
