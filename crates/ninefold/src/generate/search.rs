//! A best-first search among neighbours, for what random digging seldom gives.
//!
//! A puzzle's cost says what it lacks, by stages: a single solution, then the number of clues, then the
//! difficulty. The cheapest puzzles have their neighbours looked at, and grow dearer each time.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, HashSet};

use super::leg::{Haul, Leg};
use super::target::{GAP_COST, Target};
use crate::exact::{count_batch, trial_rounds};
use crate::grid::{Grid, Puzzle, Shape};
use crate::run::Status;

/// The least cost of each stage.
const AMBIGUOUS: u32 = 3 << 20;
const WRONG_CLUES: u32 = 2 << 20;
const UNRATED: u32 = 1 << 20;

/// The exact solver's rules need no guess for puzzles up to this rating.
const WITHOUT_GUESSES: u8 = 28;
/// From this rating on, ratings take so long that the exact solver's effort stands in for them.
const BY_EFFORT: u8 = 89;

fn knob(name: &str, default: usize) -> usize {
    std::env::var(name).map_or(default, |v| v.parse().unwrap())
}

pub(super) struct Search<'a> {
    leg: Leg<'a>,
    /// Costs, each with an index into `puzzles`; the newest comes first among equals.
    queue: BinaryHeap<(Reverse<u32>, usize)>,
    /// Those that wait for their rating.
    unrated: BinaryHeap<(Reverse<u32>, usize)>,
    puzzles: Vec<Puzzle>,
    known: HashSet<Grid>,
    leads: HashMap<(u64, u32), u32>,
    /// Solutions are counted up to this.
    limit: u64,
}

impl<'a> Search<'a> {
    pub fn new(leg: Leg<'a>) -> Self {
        let (queue, unrated, puzzles, known, leads) = Default::default();
        Self { leg, queue, unrated, puzzles, known, leads, limit: 1 << 8 }
    }

    /// Takes all of the `fresh` puzzles that will do. If there is none, it looks for one: a second from
    /// the same search would be too much like it.
    pub fn run(mut self, fresh: Vec<Puzzle>, enough: u64, haul: &mut Haul) {
        let order = self.leg.order;
        self.consider(fresh, enough, haul);
        let by_effort = order.target.as_ref().filter(|target| self.goes_by_effort(target));
        let rounds = if by_effort.is_some() { knob("RH", 2000) } else { knob("RM", 200) };
        let parents_each = knob("PAR", 4);
        for round in 0..rounds {
            if !haul.puzzles.is_empty() || self.leg.run.is_interrupted() {
                return;
            }
            let Some(&(Reverse(best), index)) = self.queue.peek() else { return };
            (self.leg.note)(0, Some((best, &self.puzzles[index])));
            if let Some(target) = by_effort.filter(|_| round % knob("RATE", 4) == 0) {
                self.rate_the_hardest(target, haul);
            }
            let mut parents = Vec::new();
            let mut aged = Vec::new();
            for (Reverse(cost), index) in std::iter::from_fn(|| self.queue.pop()).take(parents_each)
            {
                parents.push(self.puzzles[index].clone());
                aged.push((Reverse(cost + knob("AGE", 30) as u32), index));
            }
            let is_free = order.pattern.is_none() && order.orbits.len() == order.shape.cell_count();
            let exchanges =
                is_free && order.floor == 0 && (best >= WRONG_CLUES || round % 4 < knob("EX", 2));
            let children = if exchanges {
                self.leg.exchanges(&parents)
            } else {
                self.queue.extend(aged);
                self.leg.regrowths(&parents, knob("EACH", 32))
            };
            let children = children
                .into_iter()
                .filter(|child| self.known.insert(child.givens().clone()))
                .collect();
            self.consider(children, 1, haul);
        }
    }

    fn goes_by_effort(&self, target: &Target) -> bool {
        target.lowest >= BY_EFFORT && self.leg.order.shape == Shape::CLASSIC
    }

    fn keep(&mut self, puzzle: Puzzle, cost: u32) {
        self.queue.push((Reverse(cost), self.puzzles.len()));
        self.puzzles.push(puzzle);
    }

    /// Each puzzle goes to the haul, or to the queue with the cost of the first stage that it fails.
    fn consider(&mut self, mut puzzles: Vec<Puzzle>, enough: u64, haul: &mut Haul) {
        let order = self.leg.order;
        (self.leg.note)(puzzles.len(), None);
        if order.pattern.is_some() {
            puzzles = self.sift_by_solutions(puzzles);
        }
        let gap = |puzzle: &Puzzle| order.clue_gap(puzzle.givens().clue_count()) as u32;
        for puzzle in puzzles.extract_if(.., |puzzle| gap(puzzle) > 0) {
            let cost = WRONG_CLUES + gap(&puzzle) * GAP_COST;
            self.keep(puzzle, cost);
        }
        let Some(target) = &order.target else {
            return puzzles
                .into_iter()
                .take(enough.try_into().unwrap_or(usize::MAX).max(2) * 0 + usize::MAX)
                .for_each(|puzzle| {
                    if (haul.puzzles.len() as u64) < enough {
                        haul.add(puzzle, order)
                    }
                });
        };
        if self.goes_by_effort(target) {
            return self.sift_by_effort(puzzles);
        }
        // On 9x9 the exact solver tells the very easy from the rest far sooner than a rating does.
        let outcomes = self.leg.solve_all(&puzzles, false);
        for (puzzle, outcome) in puzzles.into_iter().zip(outcomes) {
            if haul.puzzles.len() as u64 == enough || self.leg.run.is_interrupted() {
                return;
            }
            let has_guessed = outcome.work().iterations > 0;
            if order.shape == Shape::CLASSIC
                && if has_guessed { target.highest < 17 } else { target.lowest > WITHOUT_GUESSES }
            {
                self.keep(puzzle, UNRATED);
                continue;
            }
            let verdict = target.judge(&puzzle, self.leg.run);
            match verdict.cost {
                0 => haul.add(puzzle, order),
                cost => {
                    let repeats = self.leads.entry((verdict.lead, cost)).or_default();
                    *repeats += 1;
                    let surcharge = (*repeats - 1) * knob("REP", 50) as u32;
                    self.keep(puzzle, cost + surcharge.min(2000));
                }
            }
        }
    }

    /// Returns the proper ones.
    fn sift_by_solutions(&mut self, puzzles: Vec<Puzzle>) -> Vec<Puzzle> {
        let options = self.leg.run.remaining_options();
        let mut counts = count_batch(&puzzles, self.limit, &options);
        let highest = if self.leg.order.shape == Shape::CLASSIC { 1 << 20 } else { 1 << 8 };
        while self.puzzles.is_empty()
            && self.limit < highest
            && !counts.iter().any(|count| count.is_complete())
        {
            self.limit *= 8;
            counts = count_batch(&puzzles, self.limit, &options);
        }
        let (mut proper, mut counts) = (Vec::new(), counts.into_iter());
        for (puzzle, count) in puzzles.into_iter().zip(&mut counts) {
            self.limit = self.limit.min(4 * count.solutions().max(2));
            if count.status() == Status::Unique {
                proper.push(puzzle);
            } else if count.is_complete() || self.queue.len() < 8 {
                self.keep(puzzle, AMBIGUOUS + logarithm(count.solutions()));
            }
        }
        if self.leg.order.is_minimal {
            let dug = self.leg.dig(proper.iter().map(|puzzle| puzzle.givens().clone()).collect());
            let mut spare = proper
                .iter()
                .zip(dug)
                .map(|(own, dug)| own.givens().clue_count() - dug.givens().clue_count())
                .collect::<Vec<_>>()
                .into_iter();
            for puzzle in std::mem::take(&mut proper) {
                match spare.next().unwrap_or(0) as u32 {
                    0 => proper.push(puzzle),
                    spare => self.keep(puzzle, WRONG_CLUES + spare * GAP_COST),
                }
            }
        }
        proper
    }

    fn sift_by_effort(&mut self, puzzles: Vec<Puzzle>) {
        let outcomes = self.leg.solve_all(&puzzles, false);
        let mut puzzles: Vec<_> = puzzles.into_iter().zip(outcomes).collect();
        puzzles.sort_by_key(|(_, outcome)| Reverse(outcome.work().iterations));
        puzzles.truncate(puzzles.len().div_ceil(knob("SHARE", 2)));
        let mode = knob("MODE", 0);
        for (puzzle, _) in puzzles {
            let rounds = trial_rounds(&puzzle, self.leg.run.options.backend);
            let effort: usize = match mode {
                0 => rounds.iter().map(|&(open, refuted)| 64 * open / (refuted + 1)).sum(),
                1 => rounds.iter().map(|&(open, refuted)| open * open / (refuted + 1)).sum(),
                2 => rounds.iter().map(|&(open, refuted)| open - refuted).sum::<usize>() * 8,
                _ => rounds.iter().map(|&(open, refuted)| open * open / (refuted + 4)).sum(),
            };
            let cost = UNRATED - logarithm(effort as u64 + 1);
            self.unrated.push((Reverse(cost), self.puzzles.len()));
            self.keep(puzzle, cost);
        }
    }

    fn rate_the_hardest(&mut self, target: &Target, haul: &mut Haul) {
        let Some((Reverse(c), index)) = self.unrated.pop() else { return };
        let verdict = target.judge(&self.puzzles[index], self.leg.run);
        if knob("V", 0) > 0 {
            eprintln!(
                "{} {} {} {:?}",
                UNRATED as i64 - c as i64,
                self.puzzles.len(),
                self.puzzles[index].givens().clue_count(),
                self.puzzles[index].rate().er()
            );
        }
        if verdict.cost == 0 {
            haul.add(self.puzzles[index].clone(), self.leg.order);
        } else if verdict.is_too_hard {
            // The search has overshot, so it goes back to the puzzles that it has passed over.
            self.queue.retain(|&(_, own)| own < index / 2);
        }
    }
}

/// Rises by `GAP_COST` with each doubling.
fn logarithm(number: u64) -> u32 {
    (libm::log2(number.max(1) as f64) * f64::from(GAP_COST)) as u32
}
