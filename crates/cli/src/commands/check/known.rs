//! The puzzles of a set and their solutions, up to equivalence.

use ninefold::{Fingerprint, Options, Outcome, Puzzle, Register, Solver};
use ninefold_operations::solve::the_solution;
use serde::Serialize;

/// Where a record stands. Rows count the records of all inputs from 1.
#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
pub struct Place {
    pub row: u64,
    pub line: u64,
}

impl Place {
    pub const fn of(index: u64, line: u64) -> Self {
        Self { row: index + 1, line }
    }

    /// A register holds no more rows than fit in half of it.
    fn id(self) -> u64 {
        self.row << 32 | self.line.min(u32::MAX.into())
    }

    fn from_id(id: u64) -> Self {
        Self { row: id >> 32, line: id & u64::from(u32::MAX) }
    }
}

/// A known puzzle that is equivalent to another, or only has an equivalent solution.
#[derive(Clone, Copy)]
pub struct Twin {
    pub place: Place,
    pub is_equivalent: bool,
}

/// Those of a puzzle, and of its solution if it has exactly one.
pub struct Prints(Fingerprint, Option<Fingerprint>);

impl Prints {
    #[inline]
    pub fn of(puzzle: &Puzzle, outcome: &Outcome) -> Self {
        Self(Fingerprint::of(puzzle), the_solution(outcome).map(Fingerprint::of_solution))
    }
}

#[derive(Default)]
pub struct Known {
    puzzles: Register,
    solutions: Register,
}

impl Known {
    pub fn add(&mut self, prints: &Prints, place: Place) -> Option<Twin> {
        self.look_up(prints, |register, print| register.insert(print, place.id()))
    }

    pub fn add_all(&mut self, puzzles: &[(Place, Puzzle)], options: &Options) {
        let outcomes = Solver::default().solve_batch(puzzles.iter().map(|own| &own.1), options);
        for ((place, puzzle), outcome) in puzzles.iter().zip(&outcomes) {
            self.add(&Prints::of(puzzle, outcome), *place);
        }
    }

    /// Makes it quicker to add or find these next.
    pub fn prepare_for(&self, prints: &[Prints]) {
        self.puzzles.prepare_for(prints.iter().map(|own| &own.0));
        self.solutions.prepare_for(prints.iter().flat_map(|own| &own.1));
    }

    pub fn find(&mut self, prints: &Prints) -> Option<Twin> {
        self.look_up(prints, Register::find)
    }

    fn look_up(
        &mut self,
        prints: &Prints,
        ask: impl Fn(&mut Register, &Fingerprint) -> Option<u64>,
    ) -> Option<Twin> {
        let twin = |is_equivalent| move |id| Twin { place: Place::from_id(id), is_equivalent };
        let equivalent = ask(&mut self.puzzles, &prints.0).map(twin(true));
        equivalent.or_else(|| ask(&mut self.solutions, prints.1.as_ref()?).map(twin(false)))
    }
}
