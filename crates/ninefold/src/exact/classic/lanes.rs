//! The driver for batches: an independent search in each lane.
//!
//! In a round all lanes are swept together. Then each acts alone: it guesses, reports a solution,
//! backtracks, takes the next job, or just goes on sweeping.

use fearless_simd::prelude::*;

use super::guess::INDEX_MASK;
use super::staging::Staging;
use super::stripes::Stripes;
use super::vector::Shuffles;
use super::{Board, Quota, Tally};
use crate::grid::{Classic9x9, Grid, set_bits};
use crate::run::{Backend, on_backend};

const MAX_LANES: usize = 32;

/// Where a search begins.
#[derive(Clone, Copy)]
pub(in crate::exact) enum Start<'a> {
    Puzzle(Classic9x9<'a>),
    /// The same, but this blank cell does not hold this digit.
    Without(Classic9x9<'a>, usize, u8),
    Board(&'a Board),
}

impl Start<'_> {
    #[inline(always)]
    pub(super) fn board<S: Simd>(self, simd: S) -> Board {
        match self {
            Self::Puzzle(puzzle) => Board::new(simd, puzzle),
            Self::Without(puzzle, cell, digit) => {
                let mut board = Board::new(simd, puzzle);
                board.keep(cell, !(1 << (digit - 1)));
                board
            }
            Self::Board(board) => *board,
        }
    }
}

/// The lanes' source of work, and the receiver of their results.
pub(in crate::exact) trait Jobs {
    /// A ticket that names the next job, its start and its quota. After `None` the lanes ask
    /// again in each round, until all are idle.
    fn next(&mut self) -> Option<(usize, Start<'_>, Quota)>;

    /// The candidate to try first in a cell, if it is still there; else the lowest is.
    #[inline(always)]
    fn favourite(&self, _ticket: usize, _cell: usize) -> u16 {
        0
    }

    /// A job has found a solution.
    #[inline(always)]
    fn found(&mut self, _ticket: usize, _solution: Grid) {}

    /// A job has ended. `unexplored` is the rest of its tree, with the next position last.
    fn finished(&mut self, ticket: usize, tally: Tally, unexplored: &[Board]);
}

/// Runs jobs until there is none left.
pub(in crate::exact) fn run(backend: Backend, jobs: &mut impl Jobs) {
    on_backend!(backend, simd => Driver::new(simd).run(jobs));
}

#[derive(Default)]
struct Lane {
    ticket: usize,
    quota: Quota,
    tally: Tally,
    /// The first `depth` are the other sides of the open guesses. Keeping the rest lets a board be
    /// written in place; building it elsewhere and pushing it stalls the processor.
    stack: Vec<Board>,
    depth: usize,
}

struct Driver<S: Simd> {
    simd: S,
    stripes: Stripes<S>,
    staging: Staging<S>,
    lanes: [Lane; MAX_LANES],
    /// A bit for each lane that has a job. The others sweep leftovers, to no effect.
    busy: u32,
}

#[inline(always)]
fn each(lanes: u32) -> impl Iterator<Item = usize> {
    set_bits(lanes.into())
}

impl<S: Shuffles> Driver<S> {
    const ALL_LANES: u32 = u32::MAX >> (MAX_LANES - S::u16s::LEN);

    /// Choosing guesses costs as much for one lane as for all. So lanes wait until the rounds that
    /// they have lost add up to this.
    const WORTH_GUESSING: u32 = S::u16s::LEN as u32 / 5;

    #[inline(always)]
    fn new(simd: S) -> Self {
        let (stripes, staging) = (Stripes::new(simd), Staging::new(simd));
        Self { simd, stripes, staging, lanes: Default::default(), busy: 0 }
    }

    #[inline(always)]
    fn run(&mut self, jobs: &mut impl Jobs) {
        let mut rounds_lost = 0;
        loop {
            self.fill_idle_lanes(jobs);
            if self.busy == 0 {
                return;
            }
            self.staging.give_to(self.simd, &mut self.stripes.cells);
            let verdicts = self.stripes.sweep(self.simd);
            self.staging.take_from(self.simd, &self.stripes.cells);

            let dead = self.busy & (verdicts.dead | (verdicts.still & verdicts.irregular));
            let settled = self.busy & verdicts.still & !dead;
            let (solved, stuck) = (settled & verdicts.solved, settled & !verdicts.solved);

            rounds_lost += stuck.count_ones();
            if rounds_lost > Self::WORTH_GUESSING || stuck == self.busy {
                rounds_lost = 0;
                let costs = self.stripes.cheapest_guesses(self.simd);
                for lane in each(stuck) {
                    self.guess(lane, usize::from(costs[lane] & INDEX_MASK), jobs);
                }
            }
            for lane in each(solved) {
                self.report_solution(lane, jobs);
            }
            for lane in each(dead) {
                self.backtrack(lane, jobs);
            }
        }
    }

    #[inline(always)]
    fn fill_idle_lanes(&mut self, jobs: &mut impl Jobs) {
        for lane in each(Self::ALL_LANES & !self.busy) {
            let Some((ticket, start, quota)) = jobs.next() else { return };
            self.staging.set_board(lane, &start.board(self.simd));
            let state = &mut self.lanes[lane];
            (state.ticket, state.quota, state.tally) = (ticket, quota, Tally::default());
            self.busy |= 1 << lane;
        }
    }

    /// Goes on with one of the cell's candidates, and stacks the board with its others.
    #[inline(always)]
    fn guess(&mut self, lane: usize, cell: usize, jobs: &mut impl Jobs) {
        let state = &mut self.lanes[lane];
        if state.depth == state.stack.len() {
            state.stack.resize(state.depth + 8, Board::DEAD);
        }
        let other_side = &mut state.stack[state.depth];
        state.depth += 1;
        self.staging.copy_board(lane, other_side);
        if state.tally.guesses == state.quota.guesses {
            state.tally.gave_up = true;
            return self.finish(lane, jobs);
        }
        state.tally.guesses += 1;
        let candidates = self.staging.cell(lane, cell);
        let favourite = *candidates & jobs.favourite(state.ticket, cell);
        let others = *candidates & if favourite == 0 { *candidates - 1 } else { !favourite };
        other_side.0[cell] = others;
        *candidates ^= others;
    }

    #[inline(always)]
    fn report_solution(&mut self, lane: usize, jobs: &mut impl Jobs) {
        let state = &mut self.lanes[lane];
        let mut board = Board::DEAD;
        self.staging.copy_board(lane, &mut board);
        jobs.found(state.ticket, Grid::classic(board.digits(self.simd)));
        state.tally.solutions += 1;
        if state.tally.solutions == state.quota.solutions {
            self.finish(lane, jobs);
        } else {
            self.backtrack(lane, jobs);
        }
    }

    #[inline(always)]
    fn backtrack(&mut self, lane: usize, jobs: &mut impl Jobs) {
        let state = &mut self.lanes[lane];
        if state.depth == 0 {
            return self.finish(lane, jobs);
        }
        state.depth -= 1;
        self.staging.set_board(lane, &state.stack[state.depth]);
        state.tally.backtracks += 1;
    }

    #[inline(always)]
    fn finish(&mut self, lane: usize, jobs: &mut impl Jobs) {
        let state = &mut self.lanes[lane];
        jobs.finished(state.ticket, state.tally, &state.stack[..state.depth]);
        state.depth = 0;
        self.busy &= !(1 << lane);
    }
}
