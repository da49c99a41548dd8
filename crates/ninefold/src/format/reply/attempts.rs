//! The grids in a reply, from the last to the first.

use std::ops::Range;

use super::line::{FAINT, Scanner, Stretch};
use crate::format::Notation;
use crate::grid::{Grid, Shape};

/// More words than this before a row make it the first of a new grid.
const LONGEST_LABEL: usize = 2;

/// A grid, or so many cells that they were meant as one.
pub(super) struct Attempt {
    pub cells: Vec<u8>,
    /// It has as many cells as the puzzle.
    pub is_whole: bool,
    pub span: Range<usize>,
}

impl Attempt {
    /// Whether it lists the other's first rows again, or its columns, or its boxes, or each row's digits
    /// in order.
    pub fn is_check_of(&self, other: &Self, shape: Shape) -> bool {
        let (side, height, width) = (shape.side(), shape.box_height(), shape.box_width());
        let by_boxes = |at: usize| {
            let (house, place) = (at / side, at % side);
            (house / height * height + place / width) * side
                + house % height * width
                + place % width
        };
        let lists = |source: &dyn Fn(usize) -> Option<u8>| {
            self.cells.iter().enumerate().all(|(at, &cell)| source(at) == Some(cell))
        };
        let of_other = |at: usize| other.cells.get(at).copied();
        other.is_whole
            && self.cells.len() <= other.cells.len()
            && (lists(&of_other)
                || lists(&|at| of_other(at % side * side + at / side))
                || lists(&|at| of_other(by_boxes(at)))
                || lists(&|at| Some((at % side + 1) as u8)))
    }
}

pub(super) struct Attempts<'a> {
    text: &'a str,
    scanner: Scanner<'a>,
    side: usize,
    /// The cells that a broken grid must have to count. The puzzle, restated with labels, has fewer.
    least: usize,
    /// Where the last line that has not been read ends.
    end: Option<usize>,
    /// From the lines that have been read, in their order.
    found: Vec<Attempt>,
}

impl Iterator for Attempts<'_> {
    type Item = Attempt;

    fn next(&mut self) -> Option<Attempt> {
        while self.found.is_empty() {
            self.end?;
            let stretches = self.read_block();
            if !stretches.is_empty() {
                self.find_in(&stretches);
            }
        }
        self.found.pop()
    }
}

impl<'a> Attempts<'a> {
    pub fn new(text: &'a str, givens: &Grid, notation: Notation) -> Self {
        let (side, cells) = (givens.shape().side(), givens.digits().len());
        let least = (givens.clue_count() + 2 * side + 1).clamp(cells / 2, cells - side);
        Self {
            text,
            scanner: Scanner::new(text, side, notation),
            side,
            least,
            end: Some(text.len()),
            found: Vec::new(),
        }
    }

    /// A row that lacks a digit or two still shows that a grid was meant.
    fn shortest_row(&self) -> usize {
        self.side.saturating_sub(2).max(3)
    }

    /// Whether it might be a row, or more.
    fn is_long(&self, stretch: &Stretch) -> bool {
        stretch.firm >= self.shortest_row()
            || [self.side, self.side + 1, self.side * self.side].contains(&stretch.cells.len())
            || (stretch.firm > 2 && stretch.cells.len() > self.side * self.side)
    }

    /// The stretches of the lines back to the next one that is prose, in their order.
    fn read_block(&mut self) -> Vec<Stretch> {
        self.scanner.cells.clear();
        while let Some(end) = self.end {
            self.end = memchr::memrchr(b'\n', &self.text.as_bytes()[..end]);
            let (line, known) =
                (self.end.map_or(0, |at| at + 1)..end, self.scanner.stretches.len());
            if self.scanner.is_plainly_prose(line.clone(), self.shortest_row()) {
                break;
            }
            self.scanner.scan(line.clone());
            let (words, own) = (self.scanner.line, &self.scanner.stretches[known..]);
            let is_label = words.names_a_row && words.words == 1;
            let is_prose =
                (words.words > 0 && !is_label) || self.text[line].trim_start().starts_with("```");
            if is_prose && !own.iter().any(|own| self.is_long(own)) {
                self.scanner.stretches.truncate(known);
                break;
            }
            self.scanner.stretches[known..].reverse();
        }
        let mut stretches = std::mem::take(&mut self.scanner.stretches);
        stretches.reverse();
        stretches
    }

    fn find_in(&mut self, stretches: &[Stretch]) {
        let long: Vec<&Stretch> = stretches.iter().filter(|own| self.is_long(own)).collect();
        if long.is_empty() {
            // A cell on each line, as in JSON that is printed with indents.
            return self.found.extend(self.joined(&stretches.iter().collect::<Vec<_>>()));
        }
        let is_whole =
            |own: &Stretch| [own.firm, own.cells.len()].contains(&(self.side * self.side));
        let goes_on = |a: &&Stretch, b: &&Stretch| {
            let is_next = b.lead.number.is_none_or(|number| {
                a.lead.number.map_or(number > 1, |last| number.wrapping_sub(last) == 1)
            });
            is_next
                && b.lead.words <= LONGEST_LABEL
                && !is_whole(a)
                && !is_whole(b)
                && a.lead.is_other == b.lead.is_other
        };
        let chains: Vec<&[&Stretch]> =
            long.chunk_by(goes_on).filter(|chain| !chain[0].lead.is_other).collect();
        for chain in chains {
            let grids =
                self.by_rows(chain).unwrap_or_else(|| self.joined(chain).into_iter().collect());
            self.found.extend(grids);
        }
    }

    /// Its cells if there are so many, with or without the faint ones.
    fn read(&self, stretch: &Stretch, count: usize) -> Option<impl Iterator<Item = u8>> {
        let (cells, has_blanks) =
            (&self.scanner.cells[stretch.cells.clone()], stretch.firm != count);
        // A full stop or a bullet may stand beside a grid that has blanks.
        let spare = cells.len().checked_sub(count).filter(|&spare| {
            !has_blanks
                || spare == 0
                || (spare == 1 && count > self.side + 1 && cells[count] == FAINT)
        })?;
        let cells = &cells[..cells.len() - if has_blanks { spare } else { 0 }];
        Some(
            cells
                .iter()
                .filter(move |&&cell| has_blanks || cell != FAINT)
                .map(|&cell| if cell == FAINT { 0 } else { cell }),
        )
    }

    /// One row with this index, which may have its number before it.
    fn row(
        &self,
        stretch: &Stretch,
        index: usize,
        has_number: bool,
    ) -> Option<impl Iterator<Item = u8>> {
        let mut cells = self.read(stretch, self.side + usize::from(has_number))?;
        (!has_number || [index, index + 1].contains(&cells.next()?.into())).then_some(cells)
    }

    /// The grids, if these are their rows. A line of the columns' numbers may stand before or after them,
    /// and lines of dashes between them.
    fn by_rows(&self, chain: &[&Stretch]) -> Option<Vec<Attempt>> {
        let side = self.side;
        let counts = |stretch: &Stretch| {
            let cells = || {
                self.scanner.cells[stretch.cells.clone()]
                    .iter()
                    .filter(|&&cell| cell != FAINT)
                    .map(|&cell| usize::from(cell))
            };
            cells().eq(1..=side) || cells().eq(0..side)
        };
        let grid = |rows: &[&Stretch]| {
            let has_numbers =
                rows.iter().enumerate().all(|(index, row)| self.row(row, index, true).is_some());
            let mut cells = Vec::with_capacity(side * side);
            for (index, row) in rows.iter().enumerate() {
                cells.extend(
                    self.row(row, index, has_numbers).or_else(|| self.row(row, index, true))?,
                );
            }
            Some(Attempt { cells, is_whole: true, span: span_of(rows) })
        };
        let with_digits: Vec<&Stretch> = chain.iter().copied().filter(|own| own.firm > 0).collect();
        [chain, &with_digits].into_iter().filter(|rows| rows.len() >= side).find_map(|rows| {
            let (last, spare) = (rows.len() - 1, rows.len() % side);
            let is_apart = || {
                self.text[span_of(&rows[..spare]).end..]
                    .get(..4)
                    .is_some_and(|gap| gap.replace('\r', "").contains("\n\n"))
            };
            let rows = match spare {
                0 => rows,
                1 if counts(rows[last]) && rows[last].lead.words > 0 => &rows[..last],
                1 if counts(rows[0]) || rows[0].lead.words > LONGEST_LABEL => &rows[1..],
                1 if counts(rows[last]) => &rows[..last],
                _ if is_apart() => &rows[spare..],
                _ => return None,
            };
            rows.chunks(side).map(grid).collect()
        })
    }

    /// All their cells in a row, if they are enough to be an attempt.
    fn joined(&self, chain: &[&Stretch]) -> Option<Attempt> {
        let count = self.side * self.side;
        let cells: Vec<u8> = match self.read(chain.first()?, count) {
            Some(cells) if chain.len() == 1 && chain[0].firm > 0 => cells.collect(),
            _ if chain.iter().map(|own| own.firm).sum::<usize>() < self.least => return None,
            _ => chain
                .iter()
                .flat_map(|own| &self.scanner.cells[own.cells.clone()])
                .copied()
                .filter(|&cell| cell != FAINT)
                .collect(),
        };
        Some(Attempt { is_whole: cells.len() == count, cells, span: span_of(chain) })
    }
}

/// From the first digit to the last.
fn span_of(stretches: &[&Stretch]) -> Range<usize> {
    let mut spans = stretches.iter().filter(|own| own.firm > 0).map(|own| own.span.clone());
    spans.next().map_or(0..0, |first| first.start..spans.next_back().unwrap_or(first).end)
}
