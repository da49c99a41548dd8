//! All that makes one experiment differ from another, and the runs that follow from it.

use ninefold_operations::grouped;
use serde::{Deserialize, Serialize};

use super::entrant::MOST_SOLVERS;
use super::{Budget, Identity, Kind, Shard};
use crate::error::{Result, ensure};

const MOST_RUNS: u64 = 10_000_000;
/// The streams of the runs that a folder gained start here, far above those that it began with.
const LATER_STREAMS: u64 = 1 << 61;
/// A prime above any number of puzzles, so that shards get even shares of those runs.
const STREAMS_FOR_A_RUN: u64 = 10_000_019;
const MOST_THREADS: u32 = 1024;
/// A speed-up is measured this many times.
const ROUNDS: u32 = 5;

/// Names one row of a file: a solver, and three more numbers that depend on the file. All count from 0.
pub(crate) type Key = [u32; 4];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Design {
    pub solvers: Vec<Identity>,
    pub seed: u64,
    pub runs: u32,
    #[serde(flatten)]
    pub budget: Budget,
    pub sample: Option<usize>,
    /// Each puzzle of the input stands once for each of these, in a row.
    pub add_clues: Vec<usize>,
    /// With their versions.
    pub puzzles: u32,
    pub digest: String,
    pub traces: u64,
    pub keep_grids: bool,
    pub generate: u32,
    /// A box's rows and columns, in the puzzles to generate.
    pub boxes: [usize; 2],
    /// The numbers of threads, other than 1.
    pub parallel: Vec<u32>,
    /// The runs that it began with, if it has gained more.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub first_runs: Option<u32>,
    /// The puzzles and runs that it had each time before it gained some.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub earlier_sizes: Vec<[u32; 2]>,
}

impl Design {
    pub fn check(&self) -> Result<()> {
        ensure!(!self.solvers.is_empty(), "the experiment has no solver");
        ensure!(self.solvers.len() <= MOST_SOLVERS, "the limit is {MOST_SOLVERS} solvers");
        ensure!(self.runs > 0, "runs must be at least 1");
        ensure!(
            self.first_runs.is_none_or(|first| (1..=self.runs).contains(&first)),
            "first-runs must be from 1 to the number of runs"
        );
        self.budget.check()?;
        ensure!(self.sample != Some(0), "the sample must be at least 1");
        ensure!(!self.add_clues.is_empty(), "add-clues has no number");
        ensure!(self.puzzles > 0 || self.generate > 0, "the experiment has no puzzle");
        ensure!(self.puzzles > 0 || self.parallel.is_empty(), "speed-ups need puzzles");
        ensure!(
            self.parallel.iter().all(|threads| (2..=MOST_THREADS).contains(threads)),
            "parallel takes 1 to {MOST_THREADS} threads"
        );
        let runs =
            (self.trials() + u64::from(self.generate)).saturating_mul(self.solvers.len() as u64);
        ensure!(
            runs <= MOST_RUNS,
            "the experiment has {} runs, but the limit is {}",
            grouped(runs),
            grouped(MOST_RUNS)
        );
        Ok(())
    }

    /// Whether the first version of the folder can record it.
    pub fn fits_first_format(&self) -> bool {
        let has_grown = self.first_runs.is_some() || !self.earlier_sizes.is_empty();
        !has_grown && self.solvers.iter().all(Identity::fits_first_format)
    }

    pub fn seed_of(&self, solver: u32) -> u64 {
        self.solvers[solver as usize].seed.unwrap_or(self.seed)
    }

    /// The random stream of a trial, which is one run of every solver on one puzzle. The first runs
    /// are numbered as in every release, and leave no room between them for later ones.
    pub fn stream(&self, puzzle: u32, run: u32) -> u64 {
        let [puzzle, run, first] =
            [puzzle, run, self.first_runs.unwrap_or(self.runs)].map(u64::from);
        if run < first {
            puzzle * first + run
        } else {
            LATER_STREAMS + run * STREAMS_FOR_A_RUN + puzzle
        }
    }

    fn trials(&self) -> u64 {
        u64::from(self.puzzles) * u64::from(self.runs)
    }

    /// That is settled when a trial joins the folder, so that later solvers trace the same trials.
    pub fn is_traced(&self, puzzle: u32, run: u32) -> bool {
        let first = self.earlier_sizes.iter().find(|size| puzzle < size[0] && run < size[1]);
        let [puzzles, runs] = first.unwrap_or(&[self.puzzles, self.runs]).map(u64::from);
        let trial = u64::from(puzzle) * runs + u64::from(run);
        // A prime above any number of trials scatters them, and maps no two to one.
        trial.wrapping_mul(2_654_435_761) % (puzzles * runs) < self.traces
    }

    /// Solver, puzzle and run.
    pub fn solving(&self, shard: Option<Shard>) -> impl Iterator<Item = Key> + Send {
        let trials =
            (0..self.puzzles).flat_map(|puzzle| (0..self.runs).map(move |run| [puzzle, run]));
        let own = trials.filter(move |&[puzzle, run]| {
            shard.is_none_or(|shard| shard.holds(self.stream(puzzle, run)))
        });
        self.in_turns(own).map(|(solver, [puzzle, run])| [solver, puzzle, run, 0])
    }

    /// Solver and run.
    pub fn generating(&self, shard: Option<Shard>) -> impl Iterator<Item = Key> + Send {
        let own = (0..self.generate)
            .filter(move |&run| shard.is_none_or(|shard| shard.holds(run.into())));
        self.in_turns(own)
            .filter(|&(solver, _)| self.is_in_process(solver))
            .map(|(solver, run)| [solver, run, 0, 0])
    }

    /// Solver, whether the threads share one puzzle, threads and round.
    pub fn scaling(&self, shard: Option<Shard>) -> impl Iterator<Item = Key> + Send {
        let solvers = (0..self.solvers.len() as u32).filter(move |&solver| {
            self.is_in_process(solver) && shard.is_none_or(|shard| shard.holds(solver.into()))
        });
        solvers.flat_map(move |solver| {
            (0..2 * ROUNDS).flat_map(move |turn| {
                self.parallel.iter().map(move |&threads| [solver, turn % 2, threads, turn / 2])
            })
        })
    }

    /// Solvers take turns, and each is first equally often, so that neither drift in the machine's speed
    /// nor a warm cache favours one.
    fn in_turns<T: Copy>(&self, trials: impl Iterator<Item = T>) -> impl Iterator<Item = (u32, T)> {
        let solvers = self.solvers.len() as u32;
        trials.zip(0..).flat_map(move |(trial, first)| {
            (0..solvers).map(move |turn| ((first + turn) % solvers, trial))
        })
    }

    /// The rows of the whole experiment.
    pub fn planned(&self) -> usize {
        let solving = self.trials() as usize * self.solvers.len();
        solving + self.generating(None).count() + self.scaling(None).count()
    }

    fn is_in_process(&self, solver: u32) -> bool {
        matches!(self.solvers[solver as usize].kind, Kind::BuiltIn | Kind::Custom)
    }
}
