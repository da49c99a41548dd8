//! Trial and error on 9x9: each candidate is assumed in a lane of its own, and goes if the rules refute
//! it. The fewer go in each round, the harder the puzzle is for a person.

use super::classic::lanes::{self, Jobs, Start};
use super::classic::{Board, Quota, Tally, lone};
use crate::grid::Classic9x9;
use crate::run::Backend;

const NO_GUESS: Quota = Quota { solutions: 1, guesses: 0 };

fn stall(start: Start, backend: Backend) -> Option<Board> {
    let mut unexplored = Vec::new();
    lone::search(backend, start, NO_GUESS, &mut drop, Some(&mut unexplored));
    unexplored.pop()
}

/// The candidates beyond two in each cell, unless the rules settle the puzzle.
pub(crate) fn surplus_at_stall(puzzle: Classic9x9, backend: Backend) -> Option<usize> {
    stall(Start::Puzzle(puzzle), backend).map(|board| board.surplus())
}

/// For each round: the open candidates, and how many were refuted. The rounds end when the puzzle,
/// which is proper, is solved; or with one that refutes none.
pub(crate) fn trial_rounds(puzzle: Classic9x9, backend: Backend) -> Vec<(usize, usize)> {
    let (mut rounds, mut board) = (Vec::new(), Board::from(puzzle));
    loop {
        let Some(start) = stall(Start::Board(&board), backend) else { return rounds };
        let candidates = start.open_candidates();
        let mut round =
            Round { start, trial: start, rest: start, candidates, taken: 0, refuted: 0 };
        lanes::run(backend, &mut round);
        rounds.push((round.candidates.len(), round.refuted));
        if round.refuted == 0 {
            return rounds;
        }
        board = round.rest;
    }
}

struct Round {
    start: Board,
    trial: Board,
    /// The start, without what is refuted.
    rest: Board,
    /// Each one's cell and bit.
    candidates: Vec<(usize, u16)>,
    taken: usize,
    refuted: usize,
}

impl Jobs for Round {
    #[inline(always)]
    fn next(&mut self) -> Option<(usize, Start<'_>, Quota)> {
        let &(cell, bit) = self.candidates.get(self.taken)?;
        (self.trial, self.taken) = (self.start, self.taken + 1);
        self.trial.keep(cell, bit);
        Some((self.taken - 1, Start::Board(&self.trial), NO_GUESS))
    }

    #[inline(always)]
    fn finished(&mut self, ticket: usize, tally: Tally, _unexplored: &[Board]) {
        if !tally.gave_up && tally.solutions == 0 {
            let (cell, bit) = self.candidates[ticket];
            self.rest.keep(cell, !bit);
            self.refuted += 1;
        }
    }
}
