//! One solver's runs as costs, of which some are censored.

use crate::Measure;
use crate::page::{Figure, Unit};
use crate::stats::{self, Bootstrap};
use crate::store::{Results, Run};

/// With fewer blocks than this, an interval speaks of these puzzles alone.
pub(super) const FEW_BLOCKS: usize = 10;
/// In a report on more runs than this, the bootstrap resamples groups.
const MANY_RUNS: usize = 100_000;

#[derive(Clone, Copy)]
pub(crate) struct Attempt {
    pub puzzle: u32,
    pub cost: f64,
    pub is_success: bool,
}

pub(crate) struct Sample {
    /// In the order of their puzzles.
    pub attempts: Vec<Attempt>,
    /// A block is a puzzle with its easier versions, which are not independent of it.
    pub versions: u32,
    pub unit: Unit,
    /// It is a part of a report on very many runs.
    pub is_of_many: bool,
}

impl Measure {
    pub(crate) const fn unit(self) -> Unit {
        match self {
            Self::Time => Unit::Seconds,
            Self::Evaluations => Unit::Number,
        }
    }
}

impl Attempt {
    /// An unfinished run ranks behind every finished one.
    pub const fn censored_cost(&self) -> f64 {
        if self.is_success { self.cost } else { f64::INFINITY }
    }
}

/// The cost of all attempts, for each success.
pub(crate) fn expected(attempts: &[Attempt]) -> f64 {
    match attempts.iter().filter(|attempt| attempt.is_success).count() {
        0 => f64::INFINITY,
        successes => attempts.iter().map(|attempt| attempt.cost).sum::<f64>() / successes as f64,
    }
}

impl Sample {
    pub fn of(results: &Results, solver: usize, measure: Measure) -> Self {
        let design = results.design();
        let sample = Self::new(results.runs_of(solver), measure, design.budget.max_evaluations);
        Self {
            versions: design.add_clues.len() as u32,
            is_of_many: results.runs.len() > MANY_RUNS,
            ..sample
        }
    }

    /// It is empty unless each run has this measure, since leaving some out would flatter the solver.
    /// But a failed run of a solver that does count is taken to have spent its `budget` of evaluations.
    pub fn new(runs: &[Run], measure: Measure, budget: Option<u64>) -> Self {
        let budget = budget.filter(|_| runs.iter().any(|run| run.evaluations.is_some()));
        let evaluations =
            |run: &Run| run.evaluations.or(budget.filter(|_| !run.ending.is_success()));
        let attempt = |run: &Run| {
            let cost = match measure {
                Measure::Time => run.seconds,
                // A puzzle that needed no evaluation still has a place on a log axis.
                Measure::Evaluations => evaluations(run)?.max(1) as f64,
            };
            Some(Attempt { puzzle: run.puzzle, cost, is_success: run.ending.is_success() })
        };
        let attempts = runs.iter().map(attempt).collect::<Option<_>>().unwrap_or_default();
        Self::plain(attempts, measure.unit())
    }

    /// Of puzzles without easier versions.
    pub const fn plain(attempts: Vec<Attempt>, unit: Unit) -> Self {
        Self { attempts, versions: 1, unit, is_of_many: false }
    }

    /// The parts that `class` puts into each of `count` classes.
    pub fn split(&self, count: usize, class: impl Fn(u32) -> usize) -> Vec<Self> {
        let mut parts: Vec<Self> =
            (0..count).map(|_| Self { attempts: Vec::new(), ..*self }).collect();
        self.attempts
            .iter()
            .for_each(|attempt| parts[class(attempt.puzzle)].attempts.push(*attempt));
        parts
    }

    pub fn by_puzzle(&self) -> impl Iterator<Item = &[Attempt]> {
        self.attempts.chunk_by(|a, b| a.puzzle == b.puzzle)
    }

    fn by_block(&self) -> impl Iterator<Item = &[Attempt]> {
        self.attempts.chunk_by(|a, b| a.puzzle / self.versions == b.puzzle / self.versions)
    }

    pub fn successes(&self) -> usize {
        self.attempts.iter().filter(|attempt| attempt.is_success).count()
    }

    pub fn success(&self) -> Figure {
        share(self.successes(), self.attempts.len())
    }

    pub fn median(&self) -> Figure {
        self.unit
            .of(stats::median(&stats::sorted(self.attempts.iter().map(Attempt::censored_cost))))
    }

    /// Minimum, median, mean, maximum and deviation.
    pub fn spread(&self) -> [Figure; 5] {
        let costs: Vec<f64> = self.attempts.iter().map(|attempt| attempt.cost).collect();
        let is_censored = self.successes() < costs.len();
        let lowest = self.attempts.iter().map(Attempt::censored_cost).fold(f64::NAN, f64::min);
        [
            self.unit.of(lowest),
            self.median(),
            self.unit.of(stats::mean(&costs)).censored_if(is_censored),
            self.unit.of(costs.iter().copied().fold(f64::NAN, f64::max)).censored_if(is_censored),
            self.unit.of(stats::deviation(&costs)),
        ]
    }

    /// The expected cost of a success, with a bootstrap interval.
    pub fn expected(&self) -> Figure {
        if self.attempts.len() < 2 || self.successes() == 0 {
            return self.unit.of(if self.attempts.is_empty() {
                f64::NAN
            } else {
                expected(&self.attempts)
            });
        }
        self.unit.of(expected(&self.attempts)).within(self.bootstrap().interval())
    }

    pub fn bootstrap(&self) -> Bootstrap {
        let total = |attempts: &[Attempt]| {
            let successes = attempts.iter().filter(|attempt| attempt.is_success).count();
            [attempts.iter().map(|attempt| attempt.cost).sum::<f64>() as f32, successes as f32]
        };
        let has_repeats = self.by_puzzle().all(|attempts| attempts.len() > 1);
        let mut strata: Vec<Vec<[f32; 2]>> = match self.by_block().count() {
            ..FEW_BLOCKS if has_repeats => {
                self.by_puzzle().map(|runs| runs.chunks(1).map(total).collect()).collect()
            }
            1 => vec![self.by_puzzle().map(total).collect()],
            _ => vec![self.by_block().map(total).collect()],
        };
        if self.is_of_many {
            strata.iter_mut().for_each(stats::group);
        }
        Bootstrap::of_ratio(&strata)
    }
}

/// With Wilson's interval.
pub(crate) fn share(successes: usize, trials: usize) -> Figure {
    Unit::Share
        .of(successes as f64 / trials as f64)
        .within(stats::wilson(successes as u64, trials as u64))
}
