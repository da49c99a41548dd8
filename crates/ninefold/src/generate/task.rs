//! One numbered task of the generator, with a random stream of its own, and the steps that all
//! strategies share.

use super::dig::{clued_orbits, dig};
use super::full_grid::full_grids;
use super::plan::Plan;
use crate::grid::{Grid, Puzzle};
use crate::run::{Random, Run};

/// Takes a task's progress: how many more puzzles it has looked at, and perhaps its search's best
/// puzzle so far, with its cost.
pub(super) type Report<'a> = dyn Fn(usize, Option<(u32, &Puzzle)>) + 'a;

pub(super) struct Task<'a> {
    pub plan: &'a Plan,
    pub random: Random,
    /// It has one thread, and no limit on evaluations.
    pub run: &'a Run,
    /// The evaluations for each run of a chosen solver.
    pub budget: u64,
    pub report: &'a Report<'a>,
}

impl Task<'_> {
    pub fn full_grids(&mut self, count: usize) -> Vec<Grid> {
        full_grids(self.plan.shape, count, &mut self.random, &self.run.options)
    }

    /// Cuts each grid to the pattern, or digs it in a random order.
    pub fn make_puzzles(&mut self, grids: Vec<Grid>) -> Vec<Puzzle> {
        if self.plan.pattern.is_some() {
            return grids.into_iter().map(|grid| self.cut_to_pattern(grid)).collect();
        }
        self.dig(grids)
    }

    /// Takes clues out of each proper puzzle, in a random order, until no more can go.
    pub fn dig(&mut self, grids: Vec<Grid>) -> Vec<Puzzle> {
        let site = |grid| {
            let orbits = clued_orbits(self.plan, &grid, &mut self.random);
            (grid, orbits)
        };
        dig(self.plan, grids.into_iter().map(site), self.run)
    }

    pub fn cut_to_pattern(&self, mut grid: Grid) -> Puzzle {
        let cells = grid.digits_mut().iter_mut().zip(self.plan.pattern.iter().flatten());
        cells.for_each(|(digit, &is_clue)| *digit *= u8::from(is_clue));
        grid.into()
    }

    /// Whether a proper puzzle has the clues and the difficulty that were asked for.
    pub fn meets_request(&self, puzzle: &Puzzle) -> bool {
        self.plan.clue_gap(puzzle.givens().clue_count()) == 0
            && self.plan.target.iter().all(|target| target.judge(puzzle, self.run).cost == 0)
    }

    /// A random digit that no peer of this blank cell holds.
    pub fn random_digit(&mut self, grid: &Grid, cell: usize) -> Option<u8> {
        let open = grid.open_digits()[cell];
        open.iter().nth(self.random.below(open.iter().count()))
    }

    /// The puzzle with these orbits blank.
    pub fn without(&self, puzzle: &Puzzle, orbits: &[u16]) -> Puzzle {
        let mut fewer = puzzle.clone();
        let cells = orbits.iter().flat_map(|&orbit| &self.plan.orbits[usize::from(orbit)]);
        cells.for_each(|&cell| fewer.givens_mut().digits_mut()[cell] = 0);
        fewer
    }

    /// Tries each orbit once, and takes it out if `judge` accepts the puzzle without it. Digging stops
    /// when `judge` has no answer.
    pub fn dig_with(
        &mut self,
        puzzle: &mut Puzzle,
        mut judge: impl FnMut(&mut Self, &Puzzle) -> Option<bool>,
    ) {
        for orbit in clued_orbits(self.plan, puzzle.givens(), &mut self.random) {
            let fewer = self.without(puzzle, &[orbit]);
            if fewer.givens().clue_count() >= self.plan.floor {
                (self.report)(1, None);
                match judge(self, &fewer).filter(|_| !self.run.is_interrupted()) {
                    Some(true) => *puzzle = fewer,
                    Some(false) => {}
                    None => return,
                }
            }
        }
    }
}
