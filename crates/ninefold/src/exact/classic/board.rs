//! A 9x9 position at rest, and its conversions from givens and to a solution.

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u16x8};

use super::ALL_DIGITS;
use crate::grid::{Classic9x9, DigitSet, Grid, Puzzle, Shape, set_bits};

/// The candidates of eight cells: what one 128-bit move carries.
pub(super) type Octet = [u16; 8];

/// Ten octets and one last cell make a board.
pub(super) const OCTETS: usize = 10;

/// Each cell's candidates, in reading order; bit 0 stands for digit 1.
#[derive(Clone, Copy)]
#[repr(C, align(16))]
pub(in crate::exact) struct Board(pub(super) [u16; 81]);

/// The candidates of a cell that holds this given, or 0 for a blank.
pub(super) const CANDIDATES: [u16; 16] =
    [ALL_DIGITS, 1, 2, 4, 8, 16, 32, 64, 128, 256, 0, 0, 0, 0, 0, 0];

/// Multiplying by a power of two leaves a different pattern in the top four bits for each power.
const DE_BRUIJN: u16 = 0x09AF;

/// Byte shuffles serve as look-up tables: the two bytes of [`CANDIDATES`], and the digit for each
/// de Bruijn pattern.
const TABLES: [[u8; 16]; 3] = {
    let mut tables = [[0; 16]; 3];
    let mut digit = 0;
    while digit <= 9 {
        [tables[0][digit], tables[1][digit]] = CANDIDATES[digit].to_le_bytes();
        if digit > 0 {
            tables[2][(CANDIDATES[digit].wrapping_mul(DE_BRUIJN) >> 12) as usize] = digit as u8;
        }
        digit += 1;
    }
    tables
};

impl Board {
    pub(super) const DEAD: Self = Self([0; 81]);

    /// The start of the search of a 9x9 puzzle.
    #[inline(always)]
    pub(super) fn new<S: Simd>(simd: S, puzzle: Classic9x9) -> Self {
        let Some(givens) = puzzle.givens_alone() else {
            return Self::from(puzzle);
        };
        let mut board = Self::DEAD;
        for (cells, givens) in
            board.0.as_chunks_mut::<16>().0.iter_mut().zip(givens.as_chunks::<16>().0)
        {
            let givens = u8x16::load_array_ref(simd, givens);
            let low = u8x16::load_array(simd, TABLES[0]).swizzle_dyn_within_blocks(givens);
            let high = u8x16::load_array(simd, TABLES[1]).swizzle_dyn_within_blocks(givens);
            let (first, second) = low.interleave(high);
            first.bitcast::<u16x8<S>>().store_slice(&mut cells[..8]);
            second.bitcast::<u16x8<S>>().store_slice(&mut cells[8..]);
        }
        board.0[80] = CANDIDATES[usize::from(givens[80] % 16)];
        board
    }

    /// The digits of a board that has one candidate in each cell.
    #[inline(always)]
    pub(super) fn digits<S: Simd>(&self, simd: S) -> [u8; 81] {
        let mut digits = [0; 81];
        for (digits, cells) in
            digits.as_chunks_mut::<16>().0.iter_mut().zip(self.0.as_chunks::<16>().0)
        {
            let first = (u16x8::from_slice(simd, &cells[..8]) * DE_BRUIJN) >> 12;
            let second = (u16x8::from_slice(simd, &cells[8..]) * DE_BRUIJN) >> 12;
            let patterns = simd.relaxed_narrow_u16x8(first, second);
            u8x16::load_array(simd, TABLES[2])
                .swizzle_dyn_within_blocks(patterns)
                .store_array(digits);
        }
        digits[80] = self.0[80].trailing_zeros() as u8 + 1;
        digits
    }

    /// The cell and the bit of each candidate that is not alone in its cell.
    pub fn open_candidates(&self) -> Vec<(usize, u16)> {
        let open = (0..81).filter(|&cell| !self.0[cell].is_power_of_two());
        open.flat_map(|cell| set_bits(self.0[cell].into()).map(move |digit| (cell, 1 << digit)))
            .collect()
    }

    pub fn surplus(&self) -> usize {
        self.0.iter().map(|cell| cell.count_ones().saturating_sub(2) as usize).sum()
    }

    #[inline(always)]
    pub fn keep(&mut self, cell: usize, candidates: u16) {
        self.0[cell] &= candidates;
    }

    /// The same position as pencil marks, for the searches that work at any size.
    pub fn to_puzzle(self) -> Puzzle {
        Puzzle::with_marks(
            Grid::empty(Shape::CLASSIC),
            self.0.map(|cell| DigitSet(cell.into())).into(),
        )
    }
}

/// The plain way to do [`Board::new`], which also heeds pencil marks.
impl From<Classic9x9<'_>> for Board {
    #[inline(never)]
    fn from(puzzle: Classic9x9) -> Self {
        Self(std::array::from_fn(|cell| puzzle.allowed(cell).0 as u16))
    }
}
