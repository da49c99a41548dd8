//! Statistics on plain numbers. Nothing here knows of solvers.

mod correlation;
mod interval;
mod rank_tests;
mod ranks;
#[cfg(test)]
mod scipy;
mod summary;

pub(crate) use correlation::spearman;
pub use interval::wilson;
pub(crate) use interval::{Bootstrap, group, newcombe};
pub(crate) use rank_tests::{Friedman, RankSum, holm, signed_rank};
pub(crate) use ranks::{ranks, signed_ranks};
pub(crate) use summary::{deviation, mean, median, quantile, sorted};

/// A difference counts if chance would give it less often than this.
pub(crate) const LEVEL: f64 = 0.05;

/// 95% of a normal distribution lies within this many deviations.
pub(crate) const Z: f64 = 1.959_963_984_540_054;
/// 95% of it lies below this many, so 90% lies within.
pub(crate) const ONE_SIDED_Z: f64 = 1.644_853_626_951_472_2;
