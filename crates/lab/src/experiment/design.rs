//! All that makes one experiment differ from another, and the runs that follow from it.

use std::time::Duration;

use ninefold_operations::grouped;
use serde::{Deserialize, Serialize};

use super::entrant::MOST_SOLVERS;
use super::{Identity, Kind, Shard};
use crate::error::{Result, ensure};

const MOST_RUNS: u64 = 10_000_000;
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
    pub timeout: f64,
    pub max_evaluations: Option<u64>,
    pub prove: bool,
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
}

impl Design {
    pub fn check(&self) -> Result<()> {
        ensure!(!self.solvers.is_empty(), "the experiment has no solver");
        ensure!(self.solvers.len() <= MOST_SOLVERS, "the limit is {MOST_SOLVERS} solvers");
        ensure!(self.runs > 0, "runs must be at least 1");
        ensure!(self.timeout > 0.0, "the timeout must be above zero");
        ensure!(self.max_evaluations != Some(0), "max-evaluations must be at least 1");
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

    /// The first setting in which the other design differs, in words.
    pub fn difference(&self, other: &Self) -> Option<String> {
        let [own, others] = [self, other].map(|design| serde_json::json!(design));
        let (key, value) = own.as_object()?.iter().find(|(key, value)| others[key] != **value)?;
        Some(match key.as_str() {
            "solvers" => "its solvers differ".to_owned(),
            "puzzles" | "digest" => "its puzzles differ".to_owned(),
            _ => format!("it has {} = {value}, not {}", key.replace('_', "-"), others[key])
                .replace("null", "none"),
        })
    }

    pub fn time_limit(&self) -> Duration {
        Duration::try_from_secs_f64(self.timeout).unwrap_or(Duration::MAX)
    }

    /// A trial is one run of every solver on one puzzle. Its number is that of their random stream.
    pub fn trial(&self, puzzle: u32, run: u32) -> u64 {
        u64::from(puzzle) * u64::from(self.runs) + u64::from(run)
    }

    pub fn trials(&self) -> u64 {
        self.trial(self.puzzles, 0)
    }

    pub fn is_traced(&self, trial: u64) -> bool {
        // A prime above any number of trials scatters them, and maps no two to one.
        trial * 2_654_435_761 % self.trials() < self.traces
    }

    /// Solver, puzzle and run.
    pub fn solving(&self, shard: Option<Shard>) -> impl Iterator<Item = Key> + Send {
        let runs = u64::from(self.runs);
        self.in_turns(self.trials(), shard)
            .map(move |(solver, trial)| [solver, (trial / runs) as u32, (trial % runs) as u32, 0])
    }

    /// Solver and run.
    pub fn generating(&self, shard: Option<Shard>) -> impl Iterator<Item = Key> + Send {
        self.in_turns(self.generate.into(), shard)
            .filter(|&(solver, _)| self.is_in_process(solver))
            .map(|(solver, run)| [solver, run as u32, 0, 0])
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
    fn in_turns(
        &self,
        trials: u64,
        shard: Option<Shard>,
    ) -> impl Iterator<Item = (u32, u64)> + use<> {
        let solvers = self.solvers.len() as u64;
        let own = (0..trials).filter(move |&trial| shard.is_none_or(|shard| shard.holds(trial)));
        own.zip(0..).flat_map(move |(trial, first)| {
            (0..solvers).map(move |turn| (((first + turn) % solvers) as u32, trial))
        })
    }

    fn is_in_process(&self, solver: u32) -> bool {
        matches!(self.solvers[solver as usize].kind, Kind::BuiltIn | Kind::Custom)
    }
}
