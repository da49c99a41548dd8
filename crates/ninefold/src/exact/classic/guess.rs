//! Which cell to guess at when the rules are done: the one with the lowest cost.
//!
//! A good guess has few alternatives, and each of them sets off many deductions. The weights come
//! from a search for the smallest trees over random equivalents of easy and hard puzzles.

use fearless_simd::prelude::*;

use super::ALL_DIGITS;
use super::sweep::{Cells, Neighbours, Triads, column, triads};
use super::vector::Words;

/// A cost's low bits are the cell's index in reading order. That breaks ties, and lets one minimum
/// find both the cost and the cell.
pub(super) const INDEX_MASK: u16 = (1 << UNIT_SHIFT) - 1;
const UNIT_SHIFT: u32 = 7;

/// Four units for each candidate beyond two.
const CANDIDATE_SHIFT: u32 = UNIT_SHIFT + 2;
/// A candidate is locked into one triad of the box, so placing it tells that line nothing new.
const LOCKED: u16 = 8 << UNIT_SHIFT;
/// Taken off if a candidate has exactly one other place in the box, which refusing it decides.
const PAIRED: u16 = 4 << UNIT_SHIFT;

/// The part of each cell's cost that its own box decides, and the placed cells in each triad.
#[inline(always)]
pub(super) fn survey_box<S: Simd, V: Words<S>>(cells: &Cells<V>) -> (Cells<V>, Triads<V>) {
    let Triads { rows, columns } = triads(cells);
    let unlocked = V::majority(rows) & V::majority(columns);
    let twice_in_a_row = [V::majority(cells[0]), V::majority(cells[1]), V::majority(cells[2])];
    let locked = unlocked ^ ALL_DIGITS;
    let paired = unlocked & !(V::union(twice_in_a_row) | (rows[0] & rows[1] & rows[2]));

    let (mut costs, mut placed) = (*cells, *cells);
    thrice!(|row| {
        thrice!(|column| {
            let cell = cells[row][column];
            let candidates = cell.count_ones();
            placed[row][column] = cell.filled(2).saturating_sub(candidates);
            // For a placed cell this wraps to a cost that no open cell reaches.
            let cost = (candidates - 2) << CANDIDATE_SHIFT;
            let surcharge = cell.filled(LOCKED).where_any(cell & locked) + PAIRED
                - cell.filled(PAIRED).where_any(cell & paired);
            costs[row][column] = cost.saturating_add(surcharge);
        });
    });

    let mut counts = Triads { rows, columns };
    thrice!(|line| {
        let ([a, b, c], [d, e, f]) = (placed[line], column(&placed, line));
        (counts.rows[line], counts.columns[line]) = (a + b + c, d + e + f);
    });
    (costs, counts)
}

/// The lowest cost in a box, after adding one unit for each placed cell in line with a cell
/// outside its box. `corner` is the index of the box's first cell.
#[inline(always)]
pub(super) fn cheapest_in_box<S: Simd, V: Words<S>>(
    costs: &Cells<V>,
    placed: &Neighbours<V>,
    corner: V,
) -> V {
    let mut column_costs = costs[0];
    thrice!(|column| {
        let peers = placed.columns[0][column] + placed.columns[1][column];
        column_costs[column] = (peers << UNIT_SHIFT) + column as u16;
    });
    let mut cheapest = corner.filled(u16::MAX);
    thrice!(|row| {
        let costs = &costs[row];
        let in_row = (costs[0].saturating_add(column_costs[0]))
            .min(costs[1].saturating_add(column_costs[1]))
            .min(costs[2].saturating_add(column_costs[2]));
        let peers = placed.rows[0][row] + placed.rows[1][row];
        cheapest = cheapest.min(in_row.saturating_add((peers << UNIT_SHIFT) + 9 * row as u16));
    });
    cheapest.saturating_add(corner)
}
