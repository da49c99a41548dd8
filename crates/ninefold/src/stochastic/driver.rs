//! The loop that all stochastic solvers share.
//!
//! A run is a sequence of independent attempts, each with a random stream of its own. That lets
//! them race across threads; the earliest attempt that succeeds wins, not the quickest.

use std::collections::BTreeMap;
use std::time::Duration;

use super::problem::Problem;
use crate::Error;
use crate::grid::{Grid, Puzzle};
use crate::run::race::{self, Lease, Ledger, Race};
use crate::run::{Algorithm, Arguments, Backend, Outcome, Parameter, Random, Run, State};

/// For a run that is given no timeout.
const TIME_LIMIT: Duration = Duration::from_secs(60);

pub(crate) trait Method: Sized + Send + Sync + 'static {
    const PARAMETERS: &[Parameter];

    /// What all attempts at one puzzle share.
    type Plan: Sync;

    fn new(arguments: &Arguments) -> Result<Self, Error>;

    /// Refuses a puzzle that the parameters do not fit.
    fn check(&self, _puzzle: &Puzzle) -> Result<(), Error> {
        Ok(())
    }

    fn limits(&self) -> Limits {
        Limits::NONE
    }

    fn plan(&self, problem: &Problem, random: Random) -> Self::Plan;

    fn attempt<'a>(&'a self, plan: &'a Self::Plan, start: Start<'a>) -> impl Attempt;
}

/// Limits on a whole run.
#[derive(Clone, Copy)]
pub(crate) struct Limits {
    pub attempts: u64,
    pub iterations: u64,
}

impl Limits {
    pub const NONE: Self = Self { attempts: u64::MAX, iterations: u64::MAX };
}

pub(crate) struct Start<'a> {
    /// It has at least one free cell.
    pub problem: &'a Problem,
    /// Attempts count from 0.
    pub number: u64,
    pub random: Random,
    pub backend: Backend,
}

pub(crate) trait Attempt {
    /// One iteration. It should take well under a second, so that a run stops promptly.
    fn step(&mut self) -> Step;

    /// The last iteration's best grid.
    fn grid(&self) -> Grid;

    fn state(&self) -> State;
}

pub(crate) struct Step {
    pub evaluations: u64,
    /// The method's own measure of the grid: lower is better, and 0 is for a solution alone.
    pub score: f64,
    /// The grid's [cost](Grid::cost) is at least this. It spares a quick step the reading of its grid.
    pub least_cost: u32,
    /// This iteration was the first after a restart within the attempt.
    pub restarted: bool,
    /// The attempt has failed, unless this iteration solved the puzzle.
    pub is_last: bool,
}

impl Step {
    pub fn new(evaluations: usize, score: impl Into<f64>, is_last: bool) -> Self {
        Self {
            evaluations: evaluations as u64,
            score: score.into(),
            least_cost: 0,
            restarted: false,
            is_last,
        }
    }
}

/// Counts the iterations since a score last improved.
pub(super) struct Stagnation {
    lowest: f64,
    pub idle: u64,
}

impl Stagnation {
    pub const fn new() -> Self {
        Self { lowest: f64::INFINITY, idle: 0 }
    }

    pub fn note(&mut self, score: impl Into<f64>) -> u64 {
        let score = score.into();
        self.idle = if score < self.lowest { 0 } else { self.idle + 1 };
        self.lowest = self.lowest.min(score);
        self.idle
    }
}

/// A method as an [`Algorithm`].
pub(crate) struct Restarted<M>(pub M);

impl<M: Method> Algorithm for Restarted<M> {
    fn check(&self, puzzle: &Puzzle) -> Result<(), Error> {
        self.0.check(puzzle)
    }

    fn solve(&self, puzzle: &Puzzle, run: &mut Run) -> Outcome {
        let problem = Problem::new(puzzle);
        if problem.cells.is_empty() {
            return Outcome::solved(problem.givens);
        }
        run.limit_time(TIME_LIMIT);
        let mut random = run.random();
        let (seed, plan) = (random.bits(), self.0.plan(&problem, random));
        let context = Context { method: &self.0, puzzle, problem, plan, seed };

        let threads = run.thread_count();
        let attempts = Attempts {
            context: &context,
            ledger: Ledger::new(run),
            issued: 0,
            accepted: 0,
            waiting: BTreeMap::new(),
            solution: None,
        };
        let attempts = race::run(attempts, threads, |leg| context.run(leg));
        attempts.solution.map_or_else(Outcome::unknown, Outcome::solved)
    }
}

struct Context<'a, M: Method> {
    method: &'a M,
    puzzle: &'a Puzzle,
    problem: Problem,
    plan: M::Plan,
    seed: u64,
}

struct Leg {
    number: u64,
    lease: Lease,
    end: End,
}

enum End {
    Solved(Grid),
    Failed,
    Stopped,
}

impl<M: Method> Context<'_, M> {
    fn run(&self, leg: &mut Leg) {
        let (number, run) = (leg.number, &mut leg.lease.run);
        let (random, backend) = (Random::new(self.seed, number), run.options.backend);
        let start = Start { problem: &self.problem, number, random, backend };
        let mut attempt = self.method.attempt(&self.plan, start);
        let mut is_restart = number > 0;

        while run.work.iterations < self.method.limits().iterations {
            let step = attempt.step();
            if !run.evaluate(step.evaluations) {
                break;
            }
            run.count_iteration();
            if std::mem::take(&mut is_restart) || step.restarted {
                run.count_restart();
            }
            if run.best.as_ref().is_none_or(|best| step.least_cost < best.cost) {
                run.offer(&attempt.grid());
            }
            run.notify(|| attempt.grid(), &|| attempt.state());

            // A method that does not heed pencil marks may have broken one.
            if step.score == 0.0 && self.puzzle.is_solved_by(&attempt.grid()) {
                return leg.end = End::Solved(attempt.grid());
            }
            if step.is_last || step.score == 0.0 {
                return leg.end = End::Failed;
            }
        }
        leg.end = End::Stopped;
    }
}

struct Attempts<'a, M: Method> {
    context: &'a Context<'a, M>,
    ledger: Ledger<'a>,
    issued: u64,
    accepted: u64,
    waiting: BTreeMap<u64, Leg>,
    solution: Option<Grid>,
}

impl<M: Method> Race for Attempts<'_, M> {
    type Leg = Leg;

    fn next_leg(&mut self) -> Option<Leg> {
        let limit = self.context.method.limits().attempts;
        (self.issued < limit && self.waiting.len() < race::MOST_AHEAD).then(|| {
            self.issued += 1;
            Leg { number: self.issued - 1, lease: self.ledger.lease(), end: End::Stopped }
        })
    }

    fn hand_in(&mut self, leg: Leg) -> bool {
        let limits = self.context.method.limits();
        self.waiting.insert(leg.number, leg);
        while let Some(mut leg) = self.waiting.remove(&self.accepted) {
            let total = self.ledger.total_with(&leg.lease);
            if !self.ledger.run.affords(total) || total.iterations > limits.iterations {
                leg.lease = self.ledger.lease();
                self.context.run(&mut leg);
            }
            self.ledger.accept(leg.lease);
            self.accepted += 1;
            match leg.end {
                End::Failed if self.accepted < limits.attempts => continue,
                End::Solved(solution) => self.solution = Some(solution),
                End::Failed | End::Stopped => {}
            }
            return self.ledger.decide();
        }
        false
    }
}
