//! The driver for one puzzle: its nine boxes side by side in nine vectors.
//!
//! It keeps to 256-bit vectors even with AVX-512: on Intel's processors one wider instruction
//! closes an execution port for some time after, which costs a fifth of the speed.

use arrayvec::ArrayVec;
use fearless_simd::prelude::*;
use fearless_simd::u16x16;

use super::guess::{INDEX_MASK, cheapest_in_box, survey_box};
use super::lanes::Start;
use super::position::{BOXES, CORNERS, Position, gather, neighbours, spread};
use super::sweep::{Findings, sweep_box, triads};
use super::vector::{Shuffles, Words};
use super::{Board, Quota, Tally};
use crate::grid::Grid;
use crate::run::{Backend, on_backend};

/// Searches from `start`, and hands each solution to `found`. If `unexplored` is given, the rest
/// of the tree is added to it, with the next position last.
pub(in crate::exact) fn search(
    backend: Backend,
    start: Start,
    quota: Quota,
    found: &mut dyn FnMut(Grid),
    unexplored: Option<&mut Vec<Board>>,
) -> Tally {
    on_backend!(backend, simd => search_with(simd, start, quota, found, unexplored))
}

#[inline(always)]
fn search_with<S: Shuffles>(
    simd: S,
    start: Start,
    quota: Quota,
    found: &mut dyn FnMut(Grid),
    unexplored: Option<&mut Vec<Board>>,
) -> Tally {
    // Each open guess has placed another cell, and giving up stacks one more position.
    let mut stack = ArrayVec::<Position<S>, 82>::new();
    let mut position = spread(simd, &start.board(simd));
    let mut tally = Tally::default();
    loop {
        match settle(simd, &mut position) {
            Settled::Stuck if tally.guesses == quota.guesses => {
                stack.push(position);
                tally.gave_up = true;
                break;
            }
            Settled::Stuck => {
                stack.push(guess(simd, &mut position));
                tally.guesses += 1;
                continue;
            }
            Settled::Solved => {
                found(Grid::classic(gather(simd, &position).digits(simd)));
                tally.solutions += 1;
                if tally.solutions == quota.solutions {
                    break;
                }
            }
            Settled::Dead => {}
        }
        let Some(other_side) = stack.pop() else { break };
        position = other_side;
        tally.backtracks += 1;
    }
    if let Some(unexplored) = unexplored {
        for position in &stack {
            unexplored.push(gather(simd, position));
        }
    }
    tally
}

pub(in crate::exact) enum Settled {
    Dead,
    Solved,
    Stuck,
}

/// Sweeps until the rules are done.
#[inline(always)]
pub(in crate::exact) fn settle<S: Shuffles>(simd: S, position: &mut Position<S>) -> Settled {
    loop {
        let mut findings = Findings::new(simd);
        *position = sweep_box(position, &neighbours(simd, triads(position)), &mut findings);
        let verdicts = findings.verdicts();
        if verdicts.dead & BOXES != 0 {
            return Settled::Dead;
        }
        if verdicts.still & BOXES == BOXES {
            return match (verdicts.irregular & BOXES, verdicts.solved & BOXES) {
                (1.., _) => Settled::Dead,
                (_, BOXES) => Settled::Solved,
                _ => Settled::Stuck,
            };
        }
    }
}

/// Keeps the lowest candidate of the best cell, and returns the position with its others.
#[inline(always)]
fn guess<S: Shuffles>(simd: S, position: &mut Position<S>) -> Position<S> {
    let corners = u16x16::load_array(simd, CORNERS);
    let (costs, placed) = survey_box(position);
    let cheapest = cheapest_in_box(&costs, &neighbours(simd, placed), corners).reduce_min();
    let offsets = u16x16::splat(simd, cheapest & INDEX_MASK) - corners;

    let mut other_side = *position;
    thrice!(|row| {
        thrice!(|column| {
            let cell = position[row][column];
            // All ones at the chosen cell, so adding it subtracts one there and nowhere else.
            let chosen = offsets.simd_eq((row * 9 + column) as u16).to_vector().cast_unsigned();
            let less = cell + chosen;
            other_side[row][column] = cell & less;
            position[row][column] = cell.without_common(less, chosen);
        });
    });
    other_side
}
