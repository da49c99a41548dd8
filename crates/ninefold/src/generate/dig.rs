//! Taking clues out for as long as the solution stays unique.

use super::order::Order;
use crate::exact::{Inquiry, inquire};
use crate::grid::{Grid, Puzzle, Shape};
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
    puzzle: Puzzle,
    clues: usize,
    untried: Vec<u16>,
    /// The orbit in hand, and the digits of those of its cells that are out.
    orbit: &'a [usize],
    out: usize,
    digits: [u8; 8],
    glance: Option<Glance>,
}

impl<'a> Digger<'a> {
    fn new(order: &'a Order, givens: Grid, untried: Vec<u16>) -> Self {
        let (clues, glance) = (givens.clue_count(), givens.as_classic().map(Glance::new));
        Self {
            order,
            puzzle: givens.into(),
            clues,
            untried,
            orbit: &[],
            out: 0,
            digits: [0; 8],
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
            self.digits[self.out] = digit;
            (self.out, self.clues) = (self.out + 1, self.clues - 1);
            let Some(glance) = &mut self.glance else { return Some((cell, digit)) };
            glance.toggle(cell, digit);
            if !glance.is_single(cell, digit) {
                return Some((cell, digit));
            }
        }
    }

    #[inline(always)]
    fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    #[inline(always)]
    fn answer(&mut self, is_needed: bool) {
        if is_needed {
            for (&cell, &digit) in self.orbit[..self.out].iter().zip(&self.digits) {
                self.puzzle.givens_mut().digits_mut()[cell] = digit;
                self.glance.iter_mut().for_each(|glance| glance.toggle(cell, digit));
            }
            (self.clues, self.out) = (self.clues + self.out, self.orbit.len());
        }
    }
}

/// Sees the 9x9 clues that the others give as a single, which spares half of the searches.
struct Glance {
    /// A bit for each cell: the blanks, and by digit the clues' rows, columns and boxes.
    blanks: u128,
    covered: [[u128; 3]; 9],
    /// By house.
    digits: [u16; 27],
}

/// Each cell's houses.
const HOUSES_OF: [[u8; 3]; 81] = {
    let (mut houses, mut cell) = ([[0; 3]; 81], 0);
    while cell < 81 {
        houses[cell as usize] = [cell / 9, 9 + cell % 9, 18 + cell / 27 * 3 + cell % 9 / 3];
        cell += 1;
    }
    houses
};

impl Glance {
    fn new(givens: &[u8; 81]) -> Self {
        let all = (1 << Shape::CLASSIC.cell_count()) - 1;
        if !givens.contains(&0) {
            return Self { blanks: 0, covered: [[all; 3]; 9], digits: [0x1FF; 27] };
        }
        let mut glance = Self { blanks: all, covered: [[0; 3]; 9], digits: [0; 27] };
        (0..81)
            .filter(|&cell| givens[cell] != 0)
            .for_each(|cell| glance.toggle(cell, givens[cell]));
        glance
    }

    #[inline(always)]
    fn toggle(&mut self, cell: usize, digit: u8) {
        self.blanks ^= 1 << cell;
        for (covered, house) in self.covered[usize::from(digit) - 1].iter_mut().zip(HOUSES_OF[cell])
        {
            *covered ^= Shape::CLASSIC_HOUSES[usize::from(house)];
            self.digits[usize::from(house)] ^= 1 << (digit - 1);
        }
    }

    #[inline(always)]
    fn is_single(&self, cell: usize, digit: u8) -> bool {
        let ([a, b, c], houses) =
            (self.covered[usize::from(digit) - 1], HOUSES_OF[cell].map(usize::from));
        let rivals = self.blanks & !(a | b | c) & !(1 << cell);
        let [row, column, block] = houses.map(|house| rivals & Shape::CLASSIC_HOUSES[house] == 0);
        let seen = houses.iter().fold(1 << (digit - 1), |seen, &house| seen | self.digits[house]);
        row | column | block | (seen == 0x1FF)
    }
}
