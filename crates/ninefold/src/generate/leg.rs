//! A stretch of work with a random stream of its own.

use super::dig::{clued_orbits, dig};
use super::full_grid::full_grids;
use super::order::Order;
use super::search::Search;
use crate::grid::{Grid, Puzzle, Shape, least_equivalent};
use crate::run::{Random, Run};

/// Enough to keep the lanes full.
const CLASSIC_GRIDS: usize = 512;
const OTHER_GRIDS: usize = 16;

/// Takes a number of puzzles that were looked at, and the cheapest of a search with its cost.
pub(super) type Note<'a> = dyn Fn(usize, Option<(u32, &Puzzle)>) + 'a;

pub(super) struct Leg<'a> {
    pub order: &'a Order,
    pub random: Random,
    /// It has one thread, and no limit on evaluations.
    pub run: &'a Run,
    /// The evaluations for each run of a chosen solver.
    pub budget: u64,
    pub note: &'a Note<'a>,
}

/// What one leg has made.
#[derive(Default)]
#[allow(missing_docs)]
pub struct Haul {
    pub puzzles: Vec<Puzzle>,
    /// One for each puzzle, if puzzles may repeat.
    pub canonical_forms: Vec<Grid>,
    pub audited: u64,
    pub ambiguous: u64,
}

impl Haul {
    pub(super) fn add(&mut self, puzzle: Puzzle, order: &Order) {
        if order.may_repeat {
            let form = least_equivalent(puzzle.givens());
            if self.canonical_forms.contains(&form) {
                return;
            }
            self.canonical_forms.push(form);
        }
        self.puzzles.push(puzzle);
    }
}

impl Leg<'_> {
    /// It may stop at `enough` puzzles, since no two of them are equivalent.
    pub fn run(mut self, enough: u64) -> Haul {
        let (order, mut haul) = (self.order, Haul::default());
        let needs_spare_clues = order.target.as_ref().is_some_and(|target| target.highest < 12);
        if let Some(solver) = &order.solver {
            self.make_by_solver(solver, &mut haul);
        } else if order.pattern.is_none() && (order.shape.side() > 9 || needs_spare_clues) {
            let made = self.make_by_rules().filter(|puzzle| self.will_do(puzzle));
            made.into_iter().for_each(|puzzle| haul.add(puzzle, order));
        } else {
            let is_quick = order.shape == Shape::CLASSIC && order.pattern.is_none();
            let grids = self.full_grids(if is_quick { CLASSIC_GRIDS } else { OTHER_GRIDS });
            let puzzles = self.carve(grids);
            return Search::run(self, puzzles, enough);
        }
        haul
    }

    pub fn full_grids(&mut self, count: usize) -> Vec<Grid> {
        full_grids(self.order.shape, count, &mut self.random, &self.run.options)
    }

    /// Cuts each grid to the pattern, or digs it in a random order.
    pub fn carve(&mut self, grids: Vec<Grid>) -> Vec<Puzzle> {
        if self.order.pattern.is_some() {
            return grids.into_iter().map(|grid| self.cut_to_pattern(grid)).collect();
        }
        self.dig(grids)
    }

    /// Digs proper puzzles to the end, each in a random order.
    pub fn dig(&mut self, grids: Vec<Grid>) -> Vec<Puzzle> {
        let site = |grid| {
            let orbits = clued_orbits(self.order, &grid, &mut self.random);
            (grid, orbits)
        };
        dig(self.order, grids.into_iter().map(site), self.run)
    }

    pub fn cut_to_pattern(&self, mut grid: Grid) -> Puzzle {
        let cells = grid.digits_mut().iter_mut().zip(self.order.pattern.iter().flatten());
        cells.for_each(|(digit, &is_clue)| *digit *= u8::from(is_clue));
        grid.into()
    }

    /// Whether a proper puzzle is what was ordered.
    pub fn will_do(&self, puzzle: &Puzzle) -> bool {
        self.order.clue_gap(puzzle.givens().clue_count()) == 0
            && self.order.target.iter().all(|target| target.judge(puzzle, self.run).cost == 0)
    }

    /// One that clashes with nothing, for a blank cell.
    pub fn random_digit(&mut self, grid: &Grid, cell: usize) -> Option<u8> {
        let open = grid.open_digits()[cell];
        open.iter().nth(self.random.below(open.iter().count()))
    }

    /// The puzzle with these orbits blank.
    pub fn without(&self, puzzle: &Puzzle, orbits: &[u16]) -> Puzzle {
        let mut fewer = puzzle.clone();
        let cells = orbits.iter().flat_map(|&orbit| &self.order.orbits[usize::from(orbit)]);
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
        for orbit in clued_orbits(self.order, puzzle.givens(), &mut self.random) {
            let fewer = self.without(puzzle, &[orbit]);
            if fewer.givens().clue_count() >= self.order.floor {
                (self.note)(1, None);
                match judge(self, &fewer).filter(|_| !self.run.is_interrupted()) {
                    Some(true) => *puzzle = fewer,
                    Some(false) => {}
                    None => return,
                }
            }
        }
    }
}
