//! Taking clues out for as long as the solution stays unique.

use super::plan::Plan;
use super::shortcuts::{Singles, UnavoidableSets};
use crate::exact::{Inquiry, inquire};
use crate::grid::{Grid, Puzzle};
use crate::run::{Random, Run};

/// Digs each proper puzzle, trying its orbits from the last in the list to the first.
pub(super) fn dig(
    plan: &Plan,
    sites: impl Iterator<Item = (Grid, Vec<u16>)>,
    run: &Run,
) -> Vec<Puzzle> {
    let mut diggers: Vec<_> =
        sites.map(|(givens, orbits)| Digger::new(plan, givens, orbits)).collect();
    inquire(&mut diggers, run);
    diggers.into_iter().map(|digger| digger.puzzle).collect()
}

/// The orbits that hold clues, in a random order.
pub(super) fn clued_orbits(plan: &Plan, givens: &Grid, random: &mut Random) -> Vec<u16> {
    let (mut orbits, digits) = (Vec::with_capacity(plan.orbits.len()), givens.digits());
    orbits
        .extend((0..).zip(&plan.orbits).filter(|(_, cells)| digits[cells[0]] != 0).map(|(n, _)| n));
    random.shuffle(&mut orbits);
    orbits
}

struct Digger<'a> {
    plan: &'a Plan,
    start: Grid,
    puzzle: Puzzle,
    clues: usize,
    untried: Vec<u16>,
    /// The orbit in hand, and how many of its cells are out.
    orbit: &'a [usize],
    out: usize,
    singles: Option<Singles>,
    unavoidable: Option<UnavoidableSets>,
}

impl<'a> Digger<'a> {
    fn new(plan: &'a Plan, givens: Grid, untried: Vec<u16>) -> Self {
        let (clues, singles) = (givens.clue_count(), givens.as_classic().map(Singles::new));
        let unavoidable =
            givens.as_classic().filter(|digits| !digits.contains(&0)).map(UnavoidableSets::new);
        Self {
            plan,
            unavoidable,
            start: givens.clone(),
            puzzle: givens.into(),
            clues,
            untried,
            orbit: &[],
            out: 0,
            singles,
        }
    }
}

impl Inquiry for Digger<'_> {
    #[inline(always)]
    fn ask(&mut self) -> Option<(usize, u8)> {
        loop {
            while self.out == self.orbit.len() {
                self.orbit = &self.plan.orbits[usize::from(self.untried.pop()?)];
                let is_too_many = self.clues < self.plan.floor + self.orbit.len();
                self.out = if is_too_many { self.orbit.len() } else { 0 };
            }
            let cell = self.orbit[self.out];
            let digit = std::mem::take(&mut self.puzzle.givens_mut().digits_mut()[cell]);
            (self.out, self.clues) = (self.out + 1, self.clues - 1);
            let Some(singles) = &mut self.singles else { return Some((cell, digit)) };
            singles.toggle(cell, digit);
            if singles.is_single(cell, digit) {
                continue;
            } else if !self
                .unavoidable
                .as_ref()
                .is_some_and(|unavoidable| unavoidable.has_one_without_clue(cell, singles))
            {
                return Some((cell, digit));
            }
            self.answer(true);
        }
    }

    #[inline(always)]
    fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    #[inline(always)]
    fn known_digit(&self, cell: usize) -> u8 {
        self.start.digits()[cell]
    }

    #[inline(always)]
    fn answer(&mut self, is_needed: bool) {
        if is_needed {
            for &cell in &self.orbit[..self.out] {
                let digit = self.known_digit(cell);
                self.puzzle.givens_mut().digits_mut()[cell] = digit;
                self.singles.iter_mut().for_each(|singles| singles.toggle(cell, digit));
            }
            (self.clues, self.out) = (self.clues + self.out, self.orbit.len());
        }
    }
}
