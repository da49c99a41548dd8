//! Moves whole boards in and out of the lanes.
//!
//! A lane's 81 words lie in 81 vectors, and copying them one by one would cost more than the
//! sweeps. So all lanes are transposed together, in tiles of eight cells by eight lanes. After
//! that a board is ten 128-bit octets and its last cell.

use fearless_simd::prelude::*;

use super::board::{Board, OCTETS, Octet};
use super::vector::Shuffles;

pub(super) struct Staging<S: Simd> {
    /// Block `b` of `tiles[t][r]` holds cells `8t..8t + 8` of lane `8b + r`.
    tiles: [[S::u16s; 8]; OCTETS],
    last_cell: S::u16s,
}

impl<S: Shuffles> Staging<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        let zero = S::u16s::splat(simd, 0);
        Self { tiles: [[zero; 8]; OCTETS], last_cell: zero }
    }

    #[inline(always)]
    pub fn take_from(&mut self, simd: S, cells: &[S::u16s; 81]) {
        for (tile, cells) in self.tiles.iter_mut().zip(cells.as_chunks().0) {
            *tile = transpose(simd, cells);
        }
        self.last_cell = cells[80];
    }

    #[inline(always)]
    pub fn give_to(&self, simd: S, cells: &mut [S::u16s; 81]) {
        for (tile, cells) in self.tiles.iter().zip(cells.as_chunks_mut().0) {
            *cells = transpose(simd, tile);
        }
        cells[80] = self.last_cell;
    }

    #[inline(always)]
    pub fn copy_board(&self, lane: usize, board: &mut Board) {
        for (octet, tile) in board.0.as_chunks_mut().0.iter_mut().zip(&self.tiles) {
            *octet = tile[lane % 8].as_slice().as_chunks::<8>().0[lane / 8];
        }
        board.0[80] = self.last_cell[lane];
    }

    #[inline(always)]
    pub fn set_board(&mut self, lane: usize, board: &Board) {
        for (tile, octet) in board.0.as_chunks().0.iter().enumerate() {
            *self.octet(lane, tile) = *octet;
        }
        self.last_cell[lane] = board.0[80];
    }

    #[inline(always)]
    pub fn cell(&mut self, lane: usize, cell: usize) -> &mut u16 {
        if cell < 80 {
            &mut self.octet(lane, cell / 8)[cell % 8]
        } else {
            &mut self.last_cell[lane]
        }
    }

    #[inline(always)]
    fn octet(&mut self, lane: usize, tile: usize) -> &mut Octet {
        &mut self.tiles[tile][lane % 8].as_mut_slice().as_chunks_mut().0[lane / 8]
    }
}

/// Transposes the 8x8 matrix that the eight vectors form in each of their 128-bit blocks.
#[inline(always)]
fn transpose<S: Shuffles>(simd: S, rows: &[S::u16s; 8]) -> [S::u16s; 8] {
    let [a0, a1] = simd.interleave::<1>(rows[0], rows[1]);
    let [a2, a3] = simd.interleave::<1>(rows[2], rows[3]);
    let [a4, a5] = simd.interleave::<1>(rows[4], rows[5]);
    let [a6, a7] = simd.interleave::<1>(rows[6], rows[7]);

    let [b0, b1] = simd.interleave::<2>(a0, a2);
    let [b2, b3] = simd.interleave::<2>(a1, a3);
    let [b4, b5] = simd.interleave::<2>(a4, a6);
    let [b6, b7] = simd.interleave::<2>(a5, a7);

    let [c0, c1] = simd.interleave::<4>(b0, b4);
    let [c2, c3] = simd.interleave::<4>(b1, b5);
    let [c4, c5] = simd.interleave::<4>(b2, b6);
    let [c6, c7] = simd.interleave::<4>(b3, b7);
    [c0, c1, c2, c3, c4, c5, c6, c7]
}
