//! One file for each subcommand.

pub mod completions;
pub mod count;
pub mod explain;
pub mod hint;
pub mod rate;
pub mod solve;
pub mod solvers;
