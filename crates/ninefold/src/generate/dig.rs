//! Taking clues out for as long as the solution stays unique.

use super::glance::{Glance, Swaps};
use super::order::Order;
use crate::exact::{Inquiry, inquire};
use crate::grid::{Grid, Puzzle};
use crate::run::{Random, Run};

/// Digs each proper puzzle, trying its orbits from the last in the list to the first.
pub(super) fn dig(
    order: &Order,
    sites: impl Iterator<Item = (Grid, Vec<u16>)>,
    run: &Run,
) -> Vec<Puzzle> {
    let mut diggers: Vec<_> =
        sites.map(|(givens, orbits)| Digger::new(order, givens, orbits)).collect();
    inquire(&mut diggers, run);
    diggers.into_iter().map(|digger| digger.puzzle).collect()
}

/// The orbits that hold clues, in a random order.
pub(super) fn clued_orbits(order: &Order, givens: &Grid, random: &mut Random) -> Vec<u16> {
    let (mut orbits, digits) = (Vec::with_capacity(order.orbits.len()), givens.digits());
    orbits.extend(
        (0..).zip(&order.orbits).filter(|(_, cells)| digits[cells[0]] != 0).map(|(n, _)| n),
    );
    random.shuffle(&mut orbits);
    orbits
}

struct Digger<'a> {
    order: &'a Order,
    start: Grid,
    puzzle: Puzzle,
    clues: usize,
    untried: Vec<u16>,
    /// The orbit in hand, and how many of its cells are out.
    orbit: &'a [usize],
    out: usize,
    glance: Option<Glance>,
    swaps: Option<Swaps>,
}

impl<'a> Digger<'a> {
    fn new(order: &'a Order, givens: Grid, untried: Vec<u16>) -> Self {
        let (clues, glance) = (givens.clue_count(), givens.as_classic().map(Glance::new));
        let swaps = givens.as_classic().filter(|digits| !digits.contains(&0)).map(Swaps::new);
        Self {
            order,
            swaps,
            start: givens.clone(),
            puzzle: givens.into(),
            clues,
            untried,
            orbit: &[],
            out: 0,
            glance,
        }
    }
}

impl Inquiry for Digger<'_> {
    #[inline(always)]
    fn ask(&mut self) -> Option<(usize, u8)> {
        loop {
            while self.out == self.orbit.len() {
                self.orbit = &self.order.orbits[usize::from(self.untried.pop()?)];
                let is_too_many = self.clues < self.order.floor + self.orbit.len();
                self.out = if is_too_many { self.orbit.len() } else { 0 };
            }
            let cell = self.orbit[self.out];
            let digit = std::mem::take(&mut self.puzzle.givens_mut().digits_mut()[cell]);
            (self.out, self.clues) = (self.out + 1, self.clues - 1);
            let Some(glance) = &mut self.glance else { return Some((cell, digit)) };
            glance.toggle(cell, digit);
            if glance.is_single(cell, digit) {
                continue;
            } else if !self.swaps.as_ref().is_some_and(|swaps| swaps.has_free_one(cell, glance)) {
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
                self.glance.iter_mut().for_each(|glance| glance.toggle(cell, digit));
            }
            (self.clues, self.out) = (self.clues + self.out, self.orbit.len());
        }
    }
}
