//! The solvers' runs by one measure, and their ranking.

use super::{Ranking, Sample};
use crate::Measure;
use crate::page::Figure;
use crate::store::Results;

/// More lines than this make a plot unreadable.
pub(super) const MOST_SERIES: usize = 14;

pub(crate) struct Solving<'a> {
    pub results: &'a Results,
    pub measure: Measure,
    /// These two have one for each solver.
    pub samples: Vec<Sample>,
    pub expected: Vec<Figure>,
    pub ranking: Ranking,
}

impl<'a> Solving<'a> {
    pub fn new(results: &'a Results, measure: Measure) -> Self {
        let design = results.design();
        let sample = |solver| Sample::of(results, solver, measure);
        let samples: Vec<Sample> = (0..design.solvers.len()).map(sample).collect();
        let expected = samples.iter().map(Sample::expected).collect();
        Self { results, measure, ranking: Ranking::new(&samples), samples, expected }
    }

    pub fn name(&self, solver: usize) -> &'a str {
        &self.results.design().solvers[solver].name
    }

    /// The solvers that plots have room for, best first.
    pub fn shown(&self) -> &[usize] {
        &self.ranking.order[..self.ranking.order.len().min(MOST_SERIES)]
    }

    /// Its number, unless two of the shown solvers would then look alike.
    pub(super) fn look(&self, solver: usize) -> usize {
        match self.samples.len() > MOST_SERIES {
            true => self.shown().iter().position(|&other| other == solver).unwrap_or(0),
            false => solver,
        }
    }

    /// What a plot's caption says of the others.
    pub(super) fn left_out(&self) -> String {
        match self.ranking.order.len() > MOST_SERIES {
            true => format!(" The {MOST_SERIES} best solvers are shown."),
            false => String::new(),
        }
    }
}
