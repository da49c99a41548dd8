//! A family is the puzzles whose solutions are equivalent. A model that has learnt one of them has seen
//! the answer to all.

use super::invariant::of_full_grid;
use super::only_solution;
use super::register::{Fingerprint, Register};
use crate::grid::{Grid, Puzzle, Shape};

/// Below this side there are few families: 2 at 4x4, and 49 at 6x6. So no set can avoid another's.
pub const LEAST_SIDE_WITH_MANY_FAMILIES: usize = 8;

impl Fingerprint {
    /// The fingerprint of a solution's digits, whatever rules its puzzle had. In a [`Register`], these
    /// find the puzzles whose solutions are equivalent.
    #[inline]
    pub fn of_solution(solution: &Grid) -> Self {
        match solution.as_classic() {
            Some(digits) if !digits.contains(&0) => Self::of_full(digits),
            _ => Self::of(&Grid::empty(solution.shape()).with_digits_of(solution.clone()).into()),
        }
    }
}

/// A number that all of a family share, and two families hardly ever. A puzzle without one `solution`
/// shares it with its equivalents.
pub fn family_key(puzzle: &Puzzle, solution: Option<&Grid>) -> u64 {
    match solution {
        // Such a grid has no canonical form.
        Some(grid) if grid.shape().side() > 9 && grid.shape().has_boxes() => {
            of_full_grid::<{ Shape::MAX_SIDE }>(grid.digits(), grid.shape())
        }
        Some(grid) => Fingerprint::of_solution(grid).hash,
        None => Fingerprint::of(puzzle).hash,
    }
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
