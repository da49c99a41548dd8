//! The digits placed so far, and the choice of the next cell and its digits.

use super::settings::{Backtrack, CellOrder, DigitOrder};
use crate::grid::{DigitSet, Grid, Puzzle, Shape, set_bits};
use crate::run::Random;

#[derive(Clone, Copy)]
struct FreeCell {
    index: u16,
    houses: [u8; 3],
    marks: u64,
}

#[derive(Clone)]
pub(super) struct Board {
    orders: Backtrack,
    seed: u64,
    grid: Grid,
    /// The first `depth` are filled, in that order. The others keep the order of the start.
    cells: Vec<FreeCell>,
    depth: usize,
    /// By house: a bit for each digit that is in it.
    used: [u64; 256],
    /// A given breaks its own cell's pencil marks.
    pub is_hopeless: bool,
}

impl Board {
    pub fn new(puzzle: &Puzzle, orders: Backtrack, mut random: Random) -> Self {
        let (grid, mut cells, mut used) = (puzzle.givens().clone(), Vec::new(), [0; 256]);
        let mut is_hopeless = false;
        for (index, houses) in puzzle.shape().houses_of_cells().enumerate() {
            let marks = puzzle.allowed(index).0;
            if grid.digits()[index] == 0 {
                cells.push(FreeCell {
                    index: index as u16,
                    houses: houses.map(|house| house as u8),
                    marks,
                });
            } else {
                houses.into_iter().for_each(|house| used[house] |= marks);
                is_hopeless |= marks == 0;
            }
        }
        if orders.cells == CellOrder::Random {
            random.shuffle(&mut cells);
        }
        Self { orders, seed: random.bits(), grid, cells, depth: 0, used, is_hopeless }
    }

    pub const fn grid(&self) -> &Grid {
        &self.grid
    }

    pub const fn blanks(&self) -> usize {
        self.cells.len() - self.depth
    }

    #[inline(always)]
    fn candidates(&self, cell: &FreeCell) -> u64 {
        cell.houses.iter().fold(cell.marks, |set, &house| set & !self.used[usize::from(house)])
    }

    /// The next cell's offset among the blank ones: the first that is best, or has no choice.
    #[inline(always)]
    pub fn choose(&self) -> usize {
        let (mut best, mut lowest) = (0, u32::MAX);
        for (offset, cell) in self.cells[self.depth..].iter().enumerate() {
            let choices = match self.orders.cells {
                CellOrder::Reading | CellOrder::Random => return 0,
                CellOrder::Fewest => self.candidates(cell).count_ones(),
                CellOrder::Fullest => {
                    let filled =
                        cell.houses.map(|house| self.used[usize::from(house)].count_ones());
                    self.grid.shape().side() as u32 - filled[0].max(filled[1]).max(filled[2])
                }
            };
            if choices <= 1 {
                return offset;
            }
            if choices < lowest {
                (best, lowest) = (offset, choices);
            }
        }
        best
    }

    /// Makes a chosen cell the current one.
    #[inline(always)]
    pub fn enter(&mut self, offset: usize) {
        if offset > 0 {
            self.cells[self.depth..=self.depth + offset].rotate_right(1);
        }
        self.depth += 1;
    }

    /// Blanks the current cell, and undoes [`Self::enter`].
    #[inline(always)]
    pub fn leave(&mut self, offset: usize) {
        self.write(0);
        self.depth -= 1;
        if offset > 0 {
            self.cells[self.depth..=self.depth + offset].rotate_left(1);
        }
    }

    /// Puts a digit in the current cell, in place of the one that is there; 0 is a blank.
    #[inline(always)]
    pub fn write(&mut self, digit: u8) {
        let cell = self.cells[self.depth - 1];
        let old = std::mem::replace(&mut self.grid.digits_mut()[usize::from(cell.index)], digit);
        let bit = |digit| if digit == 0 { 0 } else { DigitSet::only(digit).0 };
        cell.houses
            .iter()
            .for_each(|&house| self.used[usize::from(house)] ^= bit(old) ^ bit(digit));
    }

    /// Adds the digits of the current, blank cell to a stack, with the first to be tried on top.
    /// `place` names the node in the tree, so a random order does not depend on who searches it.
    #[inline(always)]
    pub fn push_digits(&self, place: u64, stack: &mut Vec<u8>) {
        let (cell, start) = (&self.cells[self.depth - 1], stack.len());
        let mut candidates = self.candidates(cell);
        while let Some(highest) = candidates.checked_ilog2() {
            stack.push(highest as u8 + 1);
            candidates ^= 1 << highest;
        }
        match (self.orders.digits, &mut stack[start..]) {
            (DigitOrder::Ascending, _) | (_, [] | [_]) => {}
            (DigitOrder::Random, digits) => Random::new(self.seed, place).shuffle(digits),
            (DigitOrder::LeastConstraining, digits) => {
                let mut demand = [0_u8; Shape::MAX_SIDE];
                let is_peer = |other: &&FreeCell| (0..3).any(|k| other.houses[k] == cell.houses[k]);
                for peer in self.cells[self.depth..].iter().filter(is_peer) {
                    set_bits(self.candidates(peer)).for_each(|digit| demand[digit] += 1);
                }
                digits.sort_by_key(|&digit| u8::MAX - demand[usize::from(digit) - 1]);
            }
        }
    }
}
