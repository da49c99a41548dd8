//! The deduction rules, applied to one box without a branch.
//!
//! A box is nine vectors, one for each of its cells, and every word of a vector is a set of
//! candidates. The rules never look across words, so the words can be the same box in many puzzles
//! ([`super::lanes`]) or the nine boxes of one puzzle ([`super::lone`]).
//!
//! A *triad* is the three cells where a box meets a row or a column. A box sees the rest of the
//! grid only through the triads of the four boxes in line with it.

use fearless_simd::prelude::*;

use super::ALL_DIGITS;
use super::vector::Words;

/// A box's cells, by row and column.
pub(super) type Cells<V> = [[V; 3]; 3];

/// One value for each triad of a box.
#[derive(Clone, Copy)]
pub(super) struct Triads<V> {
    pub rows: [V; 3],
    pub columns: [V; 3],
}

/// The row triads of the two boxes beside a box, and the column triads of the two above and below.
#[derive(Clone, Copy)]
pub(super) struct Neighbours<V> {
    pub rows: [[V; 3]; 2],
    pub columns: [[V; 3]; 2],
}

#[inline(always)]
pub(super) fn column<V: Copy>(cells: &Cells<V>, column: usize) -> [V; 3] {
    [cells[0][column], cells[1][column], cells[2][column]]
}

/// The candidates of each triad.
#[inline(always)]
pub(super) fn triads<S: Simd, V: Words<S>>(cells: &Cells<V>) -> Triads<V> {
    let mut triads = Triads { rows: cells[0], columns: cells[0] };
    thrice!(|line| {
        triads.rows[line] = V::union(cells[line]);
        triads.columns[line] = V::union(column(cells, line));
    });
    triads
}

/// What a sweep noticed, gathered over its boxes. The compiler drops the gathering from a sweep
/// whose findings nobody reads.
pub(super) struct Findings<V> {
    /// The top bit is set if a cell has no candidate.
    empty_cell: V,
    /// The digits that have a place in every box.
    present: V,
    /// The digits that are placed in every box.
    placed: V,
    /// The digits that in every box are either placed once or open in several cells. When nothing
    /// changes any more, any other digit is placed twice, or is one of two hidden singles in a cell.
    regular: V,
    /// The candidates that were struck.
    struck: V,
}

/// [`Findings`] as one bit for each word.
pub(super) struct Verdicts {
    /// A contradiction, whether or not the rules are done.
    pub dead: u32,
    /// The sweep changed nothing. The next two hold only where this does.
    pub still: u32,
    pub irregular: u32,
    pub solved: u32,
}

impl<V> Findings<V> {
    #[inline(always)]
    pub fn new<S: Simd>(simd: S) -> Self
    where
        V: Words<S>,
    {
        let (none, all) = (V::splat(simd, 0), V::splat(simd, ALL_DIGITS));
        Self { empty_cell: none, present: all, placed: all, regular: all, struck: none }
    }

    #[inline(always)]
    pub fn verdicts<S: Simd>(&self) -> Verdicts
    where
        V: Words<S>,
    {
        Verdicts {
            dead: !((self.empty_cell & 0x8000) | (self.present ^ ALL_DIGITS)).zero_words(),
            still: self.struck.zero_words(),
            irregular: !(self.regular ^ ALL_DIGITS).zero_words(),
            solved: (self.placed ^ ALL_DIGITS).zero_words(),
        }
    }
}

/// The digits that each line of a box may hold, given that line's triads in the other two boxes.
///
/// Across three boxes, a digit takes one triad in each line and one in each box. So it may stay
/// in a triad only if the other two boxes can hold it in the other two lines, one way round or the
/// other. This covers naked singles along lines, and locked candidates.
#[inline(always)]
fn permitted<S: Simd, V: Words<S>>([a, b]: [[V; 3]; 2]) -> [V; 3] {
    [(a[1] & b[2]) | (a[2] & b[1]), (a[2] & b[0]) | (a[0] & b[2]), (a[0] & b[1]) | (a[1] & b[0])]
}

/// Applies every rule to a box once.
#[inline(always)]
pub(super) fn sweep_box<S: Simd, V: Words<S>>(
    before: &Cells<V>,
    neighbours: &Neighbours<V>,
    findings: &mut Findings<V>,
) -> Cells<V> {
    let (in_row, in_column) = (permitted(neighbours.rows), permitted(neighbours.columns));
    let (mut cells, mut singles) = (*before, *before);
    thrice!(|row| {
        thrice!(|column| {
            let cell = before[row][column] & in_row[row] & in_column[column];
            findings.empty_cell |= cell - 1;
            (cells[row][column], singles[row][column]) = (cell, cell.singles());
        });
    });

    // A naked single is struck from the box's other cells.
    let placed = V::union(triads(&singles).rows);
    thrice!(|row| {
        thrice!(|column| {
            cells[row][column] = (cells[row][column] & !placed) | singles[row][column];
        });
    });

    // A cell that holds the box's only place for a digit is reduced to that hidden single.
    let rows = triads(&cells).rows;
    let twice_in_a_row = [V::majority(cells[0]), V::majority(cells[1]), V::majority(cells[2])];
    let repeated = V::union(twice_in_a_row) | V::majority(rows);
    let once = repeated ^ ALL_DIGITS;
    thrice!(|row| {
        thrice!(|column| {
            let cell = cells[row][column];
            cells[row][column] = cell & !repeated.where_any(cell & once);
            findings.struck =
                findings.struck.or_difference(cells[row][column], before[row][column]);
        });
    });

    findings.present &= V::union(rows);
    findings.placed &= placed;
    findings.regular &= placed ^ repeated;
    cells
}
