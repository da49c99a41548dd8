//! One file for each subcommand.

pub mod candidates;
pub mod canon;
pub mod check;
pub mod completions;
pub mod convert;
pub mod count;
pub mod explain;
pub mod generate;
pub mod hint;
pub mod lab;
pub mod man;
pub mod print;
pub mod rate;
pub mod shuffle;
pub mod solve;
pub mod solvers;
pub mod split;
