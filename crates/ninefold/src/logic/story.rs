//! The words in which techniques explain their findings.

use std::fmt::Display;

use super::board::Board;
use super::layout::Mark;
use super::step::Link;
use crate::grid::{Candidate, Cell, House, set_bits};

/// What a technique has to say of a finding.
#[derive(Default)]
pub(super) struct Story {
    /// It completes "Look at".
    pub focus: String,
    /// The houses that the focus names.
    pub focus_houses: Vec<usize>,
    /// Sentences that lead up to "So".
    pub reason: String,
    pub houses: Vec<usize>,
    pub pattern: Vec<Mark>,
    pub extras: Vec<Mark>,
    pub chains: Vec<Vec<Link>>,
}

/// The names of things in a position.
#[derive(Clone, Copy)]
pub(crate) struct Words<'a> {
    pub board: &'a Board,
    /// By digit.
    pub symbols: &'a [String],
}

/// Joins items as `a, b and c`.
pub(crate) fn list(items: impl IntoIterator<Item = impl Display>, last_joint: &str) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} {last_joint} {last}", items.join(", ")) }
}

impl Words<'_> {
    pub(super) fn digit(&self, digit: usize) -> &str {
        &self.symbols[digit]
    }

    pub(super) fn digits(&self, digits: u64, joint: &str) -> String {
        list(set_bits(digits).map(|digit| self.digit(digit)), joint)
    }

    pub(super) const fn cell(&self, cell: usize) -> Cell {
        self.board.layout.shape.cell_at(cell)
    }

    pub(super) fn cells(&self, cells: impl IntoIterator<Item = usize>, joint: &str) -> String {
        list(cells.into_iter().map(|cell| self.cell(cell)), joint)
    }

    pub(super) fn cells_of(&self, marks: &[Mark], joint: &str) -> String {
        self.cells(marks.iter().map(|mark| mark.cell()), joint)
    }

    pub(super) fn house(&self, house: usize) -> House {
        let side = self.board.layout.side;
        [House::Row, House::Column, House::Box][house / side](house % side + 1)
    }

    /// Several rows, or several columns.
    pub(super) fn lines(&self, lines: &[usize]) -> String {
        let side = self.board.layout.side;
        let numbers = list(lines.iter().map(|line| line % side + 1), "and");
        format!("{} {numbers}", if lines[0] < side { "rows" } else { "columns" })
    }

    pub(super) const fn candidate(&self, mark: Mark) -> Candidate {
        Candidate::new(self.cell(mark.cell()), mark.digit() as u8 + 1)
    }

    /// `r1c2 is 3`, or `r1c2 is not 3`.
    pub(super) fn claim(&self, mark: Mark, holds: bool) -> String {
        let verb = if holds { "is" } else { "is not" };
        format!("{} {verb} {}", self.cell(mark.cell()), self.digit(mark.digit()))
    }

    /// `3 from r1c2 and r1c3; 4 from r1c2`, or by cell if that is shorter.
    pub(super) fn removals(&self, marks: &[Mark]) -> String {
        let mut marks = marks.to_vec();
        marks.sort_unstable();
        let by_cell = marks.chunk_by(|a, b| a.cell() == b.cell()).map(|marks| {
            let digits = self.digits(marks.iter().map(|mark| 1 << mark.digit()).sum(), "and");
            format!("{digits} from {}", self.cell(marks[0].cell()))
        });
        let by_cell: Vec<_> = by_cell.collect();
        marks.sort_by_key(|mark| mark.digit());
        let by_digit = marks.chunk_by(|a, b| a.digit() == b.digit()).map(|marks| {
            format!("{} from {}", self.digit(marks[0].digit()), self.cells_of(marks, "and"))
        });
        std::cmp::min_by_key(by_digit.collect(), by_cell, Vec::len).join("; ")
    }
}
