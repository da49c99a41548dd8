//! A best-first search among neighbours, for what random digging seldom gives.
//!
//! A puzzle's cost says what it lacks, by stages: a single solution, then the number of clues, then the
//! difficulty. The cheapest puzzles have their neighbours looked at, and their costs rise each time, so
//! that others get a turn.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, HashSet};

use super::batch::Batch;
use super::target::{GAP_COST, Target};
use super::task::Task;
use crate::exact::{count_batch, trial_rounds};
use crate::grid::{Grid, Puzzle, Shape};
use crate::run::Status;

/// The stages' costs. A person's effort is taken off the last.
const AMBIGUOUS: u32 = 3 << 20;
const WRONG_CLUES: u32 = 2 << 20;
const UNRATED: u32 = 1 << 20;

/// After this many rounds, a fresh start is the better bet.
const ROUNDS: usize = 2000;
const ROUNDS_BY_TRIALS: usize = 50;
const PARENTS: usize = 4;
const CHILDREN_EACH: usize = 48;
/// Added each time that a puzzle is a parent.
const AGEING: u32 = 30;
/// Added for each earlier puzzle that led to the same position.
const REPETITION: u32 = 20;

/// From here on ratings take so long that trial and error stands in for most of them.
const BY_TRIALS: u8 = 90;

/// Costs, each with an index into the puzzles; the newest comes first among equals.
type Queue = BinaryHeap<(Reverse<u32>, usize)>;

pub(super) struct LocalSearch<'a> {
    task: Task<'a>,
    batch: Batch,
    /// The most puzzles that the batch may hold.
    enough: u64,
    puzzles: Vec<Puzzle>,
    parents: Queue,
    unrated: Queue,
    known: HashSet<Grid>,
    leads: HashMap<(Option<Grid>, u32), u32>,
    /// Solutions are counted up to this.
    limit: u64,
}

impl<'a> LocalSearch<'a> {
    /// Takes all of the `fresh` puzzles that meet the request. If none does, it searches for one, and
    /// no more: a second from the same search would be too much like the first.
    pub fn run(task: Task<'a>, fresh: Vec<Puzzle>, enough: u64) -> Batch {
        let (batch, puzzles, parents, unrated, known, leads) = Default::default();
        let mut search =
            Self { task, batch, enough, puzzles, parents, unrated, known, leads, limit: 256 };
        search.consider(fresh);
        search.enough = 1;
        // A search by trials mostly succeeds soon or never, so it gets less time, by its target.
        let patience = |target: &Target| ROUNDS_BY_TRIALS << ((target.lowest - BY_TRIALS) / 4);
        let mut rounds_left = search.target_by_trials().map_or(ROUNDS, patience);
        for round in 0..ROUNDS.max(rounds_left) {
            search.rate_the_hardest(round);
            let is_over = rounds_left == 0
                || !search.batch.puzzles.is_empty()
                || search.task.run.is_interrupted();
            let Some(&(Reverse(cost), best)) = search.parents.peek().filter(|_| !is_over) else {
                break;
            };
            (search.task.report)(0, Some((cost, &search.puzzles[best])));
            rounds_left -= usize::from(cost <= UNRATED);
            let mut children = search.breed(round, cost);
            children.retain(|child| search.known.insert(child.givens().clone()));
            search.consider(children);
        }
        search.batch
    }

    fn target_by_trials(&self) -> Option<&'a Target> {
        let plan = self.task.plan;
        plan.target.as_ref().filter(|t| t.lowest >= BY_TRIALS && plan.shape == Shape::CLASSIC)
    }

    fn is_full(&self) -> bool {
        self.batch.puzzles.len() as u64 == self.enough
    }

    fn breed(&mut self, round: usize, best_cost: u32) -> Vec<Puzzle> {
        let plan = self.task.plan;
        let chosen: Vec<_> = std::iter::from_fn(|| self.parents.pop()).take(PARENTS).collect();
        let parents: Vec<_> =
            chosen.iter().map(|&(_, index)| self.puzzles[index].clone()).collect();
        // Exchanges never add to the clues, and the hardest puzzles have few.
        let is_free = plan.pattern.is_none() && !plan.is_symmetric();
        let has_too_many =
            best_cost >= WRONG_CLUES && parents[0].givens().clue_count() > *plan.clues.end();
        let wants_few = *plan.clues.end() * 4 < plan.shape.cell_count() + plan.shape.side();
        if is_free
            && (has_too_many || (round % 4 < 2 && (wants_few || self.target_by_trials().is_some())))
        {
            return self.task.exchanges(&parents);
        }
        self.parents.extend(chosen.iter().map(|&(cost, index)| (Reverse(cost.0 + AGEING), index)));
        // A search that has no lead yet needs any children that it can get.
        let (target, run) = (plan.target.as_ref().filter(|_| best_cost < UNRATED), self.task.run);
        let is_promising = |child: &Puzzle| {
            !parents.contains(child) && target.is_none_or(|t| !t.is_far_from(child, run))
        };
        self.task.regrowths(&parents, CHILDREN_EACH, is_promising)
    }

    fn keep(&mut self, puzzle: Puzzle, cost: u32) {
        self.parents.push((Reverse(cost), self.puzzles.len()));
        self.puzzles.push(puzzle);
    }

    /// Keeps the puzzles whose numbers of `clues` are wrong as parents, and returns the others.
    fn sift_by_clues(&mut self, puzzles: Vec<Puzzle>, clues: Vec<usize>) -> Vec<Puzzle> {
        let mut right = Vec::with_capacity(puzzles.len());
        for (puzzle, clues) in puzzles.into_iter().zip(clues) {
            match self.task.plan.clue_gap(clues) {
                0 => right.push(puzzle),
                gap => self.keep(puzzle, WRONG_CLUES + gap as u32 * GAP_COST),
            }
        }
        right
    }

    /// Each puzzle goes to the batch, or becomes a parent with the cost of the first stage that it fails.
    fn consider(&mut self, mut puzzles: Vec<Puzzle>) {
        let (plan, clues) = (self.task.plan, |puzzle: &Puzzle| puzzle.givens().clue_count());
        (self.task.report)(puzzles.len(), None);
        if plan.pattern.is_some() {
            puzzles = self.sift_by_solutions(puzzles);
        }
        // A minimal puzzle must need all of its pattern's clues.
        let counts = if plan.pattern.is_some() && plan.is_minimal {
            let grids = puzzles.iter().map(|puzzle| puzzle.givens().clone()).collect();
            self.task.dig(grids).iter().map(clues).collect()
        } else {
            puzzles.iter().map(clues).collect()
        };
        let puzzles = self.sift_by_clues(puzzles, counts);
        match &plan.target {
            Some(_) if self.target_by_trials().is_some() => self.sift_by_trials(puzzles),
            Some(target) => self.sift_by_rating(puzzles, target),
            None => {
                for puzzle in puzzles {
                    if !self.is_full() {
                        self.batch.add(puzzle, plan);
                    }
                }
            }
        }
    }

    /// Returns the proper ones.
    fn sift_by_solutions(&mut self, puzzles: Vec<Puzzle>) -> Vec<Puzzle> {
        let count = |limit| count_batch(&puzzles, limit, &self.task.run.inner_options());
        let mut counts = count(self.limit);
        // At the start, the limit rises until the counts tell the puzzles apart.
        let highest = if self.task.plan.shape.side() <= 9 { 1 << 20 } else { 1 << 12 };
        while self.puzzles.is_empty()
            && self.limit < highest
            && !counts.iter().any(|c| c.is_complete())
        {
            self.limit *= 8;
            counts = count(self.limit);
        }
        let mut proper = Vec::new();
        for (puzzle, count) in puzzles.into_iter().zip(counts) {
            self.limit = self.limit.min(4 * count.solutions().max(2));
            if count.status() == Status::Unique {
                proper.push(puzzle);
            } else if count.is_complete() || self.parents.len() < PARENTS {
                self.keep(puzzle, AMBIGUOUS + logarithm(count.solutions() as usize));
            }
        }
        proper
    }

    fn sift_by_rating(&mut self, puzzles: Vec<Puzzle>, target: &Target) {
        for puzzle in puzzles {
            if self.is_full() || self.task.run.is_interrupted() {
                return;
            } else if target.is_far_from(&puzzle, self.task.run) {
                self.keep(puzzle, UNRATED);
                continue;
            }
            let verdict = target.judge(&puzzle, self.task.run);
            if verdict.cost == 0 {
                self.batch.add(puzzle, self.task.plan);
                continue;
            }
            let repeats = self.leads.entry((verdict.lead, verdict.cost)).or_default();
            let cost =
                verdict.cost + std::mem::replace(repeats, *repeats + 1).min(100) * REPETITION;
            self.keep(puzzle, cost);
        }
    }

    /// The half that the exact solver finds easier is dropped.
    fn sift_by_trials(&mut self, puzzles: Vec<Puzzle>) {
        let outcomes = self.task.solve_all(&puzzles, false);
        let mut puzzles: Vec<_> = puzzles.into_iter().zip(outcomes).collect();
        puzzles.sort_by_key(|(_, outcome)| Reverse(outcome.work().iterations));
        puzzles.truncate(puzzles.len().div_ceil(2));
        for (puzzle, _) in puzzles {
            // The candidates that a person would have to try for each one that goes.
            let classic =
                puzzle.classic_9x9().expect("only classic 9x9 puzzles are ranked by trials");
            let rounds = trial_rounds(classic, self.task.run.options.backend).into_iter();
            let cost =
                UNRATED - logarithm(rounds.map(|(open, refuted)| 64 * open / (refuted + 1)).sum());
            self.unrated.push((Reverse(cost), self.puzzles.len()));
            self.keep(puzzle, cost);
        }
    }

    fn rate_the_hardest(&mut self, round: usize) {
        // Higher ratings take longer, so they get fewer turns.
        let has_turn =
            |target: &&Target| round.is_multiple_of(1 + usize::from(target.lowest - BY_TRIALS) / 3);
        let Some(target) = self.target_by_trials().filter(has_turn) else { return };
        let Some((Reverse(cost), index)) = self.unrated.pop() else { return };
        let verdict = target.judge(&self.puzzles[index], self.task.run);
        if verdict.cost == 0 {
            self.batch.add(self.puzzles[index].clone(), self.task.plan);
        } else if verdict.is_too_hard {
            // The search has overshot, so those that seem about as hard go too.
            for queue in [&mut self.parents, &mut self.unrated] {
                queue.retain(|&(Reverse(own), _)| own > cost + GAP_COST / 4);
            }
        }
    }
}

/// Rises by `GAP_COST` with each doubling.
fn logarithm(number: usize) -> u32 {
    (libm::log2(number.max(1) as f64) * f64::from(GAP_COST)) as u32
}
