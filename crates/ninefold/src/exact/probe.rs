//! Whether a clue is needed: is there a solution in which its cell holds another digit? That is
//! cheaper than counting to two.

use super::PATIENCE;
use super::classic::lanes::{self, Jobs, Start};
use super::classic::{Board, Quota, Tally};
use super::general::is_solvable;
use crate::grid::{DigitSet, Puzzle};
use crate::run::Run;

/// A series of such questions, each of which depends on the answers before it.
pub(crate) trait Inquiry {
    /// The next question's blank cell, and the digit that it must not hold.
    fn ask(&mut self) -> Option<(usize, u8)>;

    /// What that question is about.
    fn puzzle(&self) -> &Puzzle;

    /// The cell's digit in the known solution, or 0. Other solutions mostly agree with that one.
    fn known_digit(&self, cell: usize) -> u8;

    fn answer(&mut self, is_needed: bool);
}

/// A search that the run cuts short counts as a yes, which is the safe answer.
fn is_needed(puzzle: &Puzzle, (cell, digit): (usize, u8), run: &mut Run) -> bool {
    let mut other = puzzle.clone();
    other.marks_mut()[cell].0 &= !DigitSet::only(digit).0;
    is_solvable(&other, run) != Ok(false)
}

/// Answers all questions. The puzzles have the same shape and rules; on classic 9x9 each inquiry has a lane.
pub(crate) fn inquire(inquiries: &mut [impl Inquiry], run: &Run) {
    if inquiries.first().is_some_and(|first| first.puzzle().classic_9x9().is_some()) {
        let (asked, ready) = (vec![(0, 0); inquiries.len()], (0..inquiries.len()).rev().collect());
        return lanes::run(run.options.backend, &mut Lanes { inquiries, asked, ready, run });
    }
    let run = &mut run.clone();
    for inquiry in inquiries {
        while let Some(question) = inquiry.ask() {
            inquiry.answer(is_needed(inquiry.puzzle(), question, run));
        }
    }
}

struct Lanes<'a, I> {
    inquiries: &'a mut [I],
    asked: Vec<(usize, u8)>,
    /// Those that wait for a lane.
    ready: Vec<usize>,
    run: &'a Run,
}

impl<I: Inquiry> Jobs for Lanes<'_, I> {
    #[inline(always)]
    fn next(&mut self) -> Option<(usize, Start<'_>, Quota)> {
        loop {
            let ticket = self.ready.pop()?;
            if let Some((cell, digit)) = self.inquiries[ticket].ask() {
                self.asked[ticket] = (cell, digit);
                let puzzle = self.inquiries[ticket].puzzle().classic_9x9();
                let start = Start::Without(puzzle.expect("all are like the first"), cell, digit);
                return Some((ticket, start, Quota { solutions: 1, guesses: PATIENCE }));
            }
        }
    }

    #[inline(always)]
    fn favourite(&self, ticket: usize, cell: usize) -> u16 {
        1 << self.inquiries[ticket].known_digit(cell) >> 1
    }

    #[inline(always)]
    fn finished(&mut self, ticket: usize, tally: Tally, _unexplored: &[Board]) {
        let inquiry = &mut self.inquiries[ticket];
        let by_weights = || is_needed(inquiry.puzzle(), self.asked[ticket], &mut self.run.clone());
        inquiry.answer(if tally.gave_up { by_weights() } else { tally.solutions > 0 });
        self.ready.push(ticket);
    }
}
