//! A family is the puzzles whose solutions are equivalent. A model that has learnt one of them has seen
//! the answer to all.

use super::only_solution;
use super::register::{Fingerprint, Register, mix};
use crate::grid::{Grid, Puzzle, Shape};

/// Below this side there are few families: 2 at 4x4, and 49 at 6x6. So no set can avoid another's.
pub const LEAST_SIDE_WITH_MANY_FAMILIES: usize = 8;

impl Fingerprint {
    /// The fingerprint of a solution's digits, whatever rules its puzzle had. In a [`Register`], these
    /// find the puzzles whose solutions are equivalent.
    #[inline]
    pub fn of_solution(solution: &Grid) -> Self {
        match solution.is_plain() {
            true => Self::of(&solution.clone().into()),
            false => {
                Self::of(&Grid::empty(solution.shape()).with_digits_of(solution.clone()).into())
            }
        }
    }
}

/// A number that all of a family share, and two families hardly ever. A puzzle without one `solution`
/// shares it with its equivalents.
pub fn family_key(puzzle: &Puzzle, solution: Option<&Grid>) -> u64 {
    match solution {
        // Such a grid has no canonical form.
        Some(grid) if grid.shape().side() > 9 && grid.shape().has_boxes() => {
            neighbourhood::<{ Shape::MAX_SIDE + 1 }>(grid.digits(), grid.shape())
        }
        Some(grid) => Fingerprint::of_solution(grid).hash,
        None => Fingerprint::of(puzzle).hash,
    }
}

/// A hash that the equivalents of a full grid share. Two digits are neighbours where they stand in one
/// row of a box, or one column of it. No shuffle changes how often that is, but for swapping the two
/// counts. `N` is above the highest digit.
#[inline]
pub(super) fn neighbourhood<const N: usize>(digits: &[u8], shape: Shape) -> u64 {
    let (side, height, width) = (shape.side(), shape.box_height(), shape.box_width());
    let mut counts = [[[0_u8; 2]; N]; N];
    for row in 0..side {
        for column in 0..side {
            let (cell, own) = (row * side + column, usize::from(digits[row * side + column]));
            (1..=column % width)
                .for_each(|back| counts[own][usize::from(digits[cell - back])][0] += 1);
            (1..=row % height)
                .for_each(|back| counts[own][usize::from(digits[cell - back * side])][1] += 1);
        }
    }
    let of_pair = |a: usize, b: usize| {
        let [across, down] =
            [0, 1].map(|way| u64::from(counts[a][b][way]) + u64::from(counts[b][a][way]));
        mix((across * down) << 16 | (across + down))
    };
    let of_digit = |a: usize| mix((1..=side).map(|b| of_pair(a, b)).fold(0, u64::wrapping_add));
    mix((1..=side).map(of_digit).fold(0, u64::wrapping_add))
}

/// Puzzles that new ones must differ from, and with them their families.
#[derive(Clone, Debug, Default)]
pub(crate) struct Excluded {
    puzzles: Register,
    solutions: Register,
    pub count: u64,
}

fn family_of(puzzle: &Puzzle) -> Option<Fingerprint> {
    let has_many = puzzle.shape().side() >= LEAST_SIDE_WITH_MANY_FAMILIES;
    has_many.then(|| only_solution(puzzle)).flatten().map(|grid| Fingerprint::of_solution(&grid))
}

impl Excluded {
    pub fn add(&mut self, puzzle: &Puzzle) {
        self.puzzles.insert(&Fingerprint::of(puzzle), 0);
        family_of(puzzle).map(|family| self.solutions.insert(&family, 0));
        self.count += 1;
    }

    pub fn holds(&mut self, puzzle: &Puzzle) -> bool {
        self.puzzles.find(&Fingerprint::of(puzzle)).is_some()
            || family_of(puzzle).is_some_and(|family| self.solutions.find(&family).is_some())
    }
}
