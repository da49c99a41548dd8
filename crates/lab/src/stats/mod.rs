//! Statistics on plain numbers. Nothing here knows of solvers.

mod correlation;
mod interval;
mod rank_tests;
mod ranks;
#[cfg(test)]
mod scipy;
mod summary;

pub(crate) use correlation::spearman;
pub(crate) use interval::{Bootstrap, wilson};
pub(crate) use rank_tests::{Friedman, RankSum, fisher_exact, holm, signed_rank, two_sided_normal};
pub(crate) use ranks::{ranks, signed_ranks};
pub(crate) use summary::{deviation, mean, median, quantile, sorted};

/// A difference counts if chance would give it less often than this.
pub(crate) const LEVEL: f64 = 0.05;

/// 95% of a normal distribution lies within this many deviations.
pub(crate) const Z: f64 = 1.959_963_984_540_054;
