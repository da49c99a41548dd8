//! The `exact` solver: sends each puzzle to the search that suits it.

use super::classic::lanes::{self, Jobs, Start};
use super::classic::{Board, Quota, Tally, lone};
use super::general::{Stopped, WeightedSearch};
use super::why_unsolvable;
use crate::grid::{Grid, Puzzle};
use crate::run::{Arguments, Options, Outcome, Parameter, Run, Status, Work, threads};

const PATIENCE: Parameter = Parameter::whole(
    "patience",
    "500",
    0..=100_000,
    "Guesses on a 9x9 puzzle before the weighted search takes it over.",
);

/// With fewer puzzles than this, most lanes would be idle for most of the time.
pub(super) const FEWEST_FOR_LANES: usize = 48;

#[derive(Clone, Copy)]
pub(crate) struct Exact {
    patience: u64,
}

impl Exact {
    pub const PARAMETERS: &[Parameter] = &[PATIENCE];
    pub const DEFAULT: Self = Self { patience: super::PATIENCE };

    pub fn new(arguments: &Arguments) -> Self {
        Self { patience: arguments.whole(&PATIENCE) }
    }

    pub fn solve(self, puzzle: &Puzzle, options: &Options) -> Outcome {
        let Some(classic) = puzzle.classic_9x9().filter(|_| !options.is_cancelled()) else {
            return solve_by_weights(puzzle, options, Work::default());
        };
        let mut outcome = Outcome::unknown();
        let found = &mut |solution| keep(&mut outcome, solution);
        let start = Start::Puzzle(classic);
        let tally = lone::search(options.backend, start, self.quota(options), found, None);
        conclude(&mut outcome, tally, puzzle, options);
        outcome
    }

    pub fn solve_batch(self, puzzles: &[&Puzzle], options: &Options) -> Vec<Outcome> {
        let mut outcomes = Vec::new();
        outcomes.resize_with(puzzles.len(), Outcome::unknown);
        let (threads, quota) = (options.thread_count(), self.quota(options));
        threads::share(threads, grain(puzzles), puzzles, &mut outcomes, |puzzles, outcomes| {
            if puzzles.len() < FEWEST_FOR_LANES {
                for (puzzle, outcome) in puzzles.iter().zip(outcomes) {
                    *outcome = self.solve(puzzle, options);
                }
            } else {
                let mut batch = Batch { puzzles, outcomes, taken: 0, quota, options };
                lanes::run(options.backend, &mut batch);
            }
        });
        outcomes
    }

    fn quota(self, options: &Options) -> Quota {
        Quota { solutions: options.solutions_sought(), guesses: self.patience }
    }
}

/// The fewest of these puzzles that are worth another thread's while.
pub(super) fn grain(puzzles: &[&Puzzle]) -> usize {
    // Even a small variant can take a long search.
    let is_quick = |puzzle: &&Puzzle| puzzle.shape().side() <= 9 && puzzle.classic().is_ok();
    if puzzles.iter().all(is_quick) { 256 } else { 1 }
}

struct Batch<'a> {
    puzzles: &'a [&'a Puzzle],
    outcomes: &'a mut [Outcome],
    taken: usize,
    quota: Quota,
    options: &'a Options,
}

impl Jobs for Batch<'_> {
    #[inline(always)]
    fn next(&mut self) -> Option<(usize, Start<'_>, Quota)> {
        while !self.options.is_cancelled() {
            let (ticket, puzzle) = (self.taken, *self.puzzles.get(self.taken)?);
            self.taken += 1;
            if let Some(classic) = puzzle.classic_9x9() {
                return Some((ticket, Start::Puzzle(classic), self.quota));
            }
            self.outcomes[ticket] = solve_by_weights(puzzle, self.options, Work::default());
        }
        None
    }

    #[inline(always)]
    fn found(&mut self, ticket: usize, solution: Grid) {
        keep(&mut self.outcomes[ticket], solution);
    }

    #[inline(always)]
    fn finished(&mut self, ticket: usize, tally: Tally, _unexplored: &[Board]) {
        conclude(&mut self.outcomes[ticket], tally, self.puzzles[ticket], self.options);
    }
}

#[inline(always)]
fn keep(outcome: &mut Outcome, solution: Grid) {
    match outcome.solution {
        None => outcome.solution = Some(solution),
        Some(_) => outcome.other = Some(Box::new(solution)),
    }
}

/// Completes an outcome that holds the solutions which a kernel found.
#[inline(always)]
fn conclude(outcome: &mut Outcome, tally: Tally, puzzle: &Puzzle, options: &Options) {
    let evaluations = 1 + tally.guesses + tally.backtracks;
    let work = Work { evaluations, iterations: tally.guesses, restarts: 0 };
    if evaluations > options.max_evaluations {
        // The kernels stop soon anyway, so they are held to this budget only afterwards.
        *outcome = Outcome { work, ..Outcome::unknown() };
    } else if tally.gave_up {
        *outcome = solve_by_weights(puzzle, options, Work { restarts: 1, ..work });
    } else {
        outcome.work = work;
        outcome.status = match tally.solutions {
            0 => why_unsolvable(puzzle),
            1 if options.first => Status::Solved,
            1 => Status::Unique,
            _ => Status::Multiple,
        };
    }
}

#[inline(never)]
fn solve_by_weights(puzzle: &Puzzle, options: &Options, work_so_far: Work) -> Outcome {
    let mut run = Run::start(options, 0);
    run.work = work_so_far;
    let outcome = match WeightedSearch::new(puzzle) {
        Some(mut search) => settle(&mut run, |run| search.next_solution(run)),
        None => Outcome::bare(why_unsolvable(puzzle)),
    };
    Outcome { work: run.work, ..outcome }
}

/// Asks for as many different solutions as it takes to answer the run's question.
pub(super) fn settle(
    run: &mut Run,
    mut next_solution: impl FnMut(&mut Run) -> Result<Option<Grid>, Stopped>,
) -> Outcome {
    let mut answer = || {
        let Some(first) = next_solution(run)? else { return Ok(Outcome::impossible()) };
        if run.first_is_enough() {
            return Ok(Outcome::solved(first));
        }
        Ok(match next_solution(run)? {
            Some(second) => Outcome::multiple(first, second),
            None => Outcome::unique(first),
        })
    };
    answer().unwrap_or_else(|Stopped| Outcome::unknown())
}

#[cfg(test)]
#[test]
fn the_declared_patience_is_the_default_one() {
    assert_eq!(PATIENCE.default_value().parse(), Ok(Exact::DEFAULT.patience));
}
