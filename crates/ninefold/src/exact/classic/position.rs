//! One board laid out as its nine boxes side by side.
//!
//! Vector `[row][column]` holds that cell of every box. Its sixteen words form a square, so that
//! one shuffle brings each box the triads of a neighbour:
//!
//! ```text
//! box 1  box 2  box 3  -
//! box 4  box 5  box 6  -
//! box 7  box 8  box 9  -
//! -      -      -      -
//! ```

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u16x8, u16x16, u64x2};

use super::Board;
use super::sweep::{Cells, Neighbours, Triads};
use super::vector::Shuffles;

pub(super) type Position<S> = Cells<u16x16<S>>;

/// A bit for each word that holds a box.
pub(super) const BOXES: u32 = 0x0777;

/// Stands for the corner of a word that holds no box. No cell has an index so high.
const NO_BOX: u16 = 0x7000;

/// The index of each box's first cell.
pub(super) const CORNERS: [u16; 16] =
    [0, 3, 6, NO_BOX, 27, 30, 33, NO_BOX, 54, 57, 60, NO_BOX, NO_BOX, NO_BOX, NO_BOX, NO_BOX];

#[inline(always)]
pub(super) fn neighbours<S: Shuffles>(simd: S, triads: Triads<u16x16<S>>) -> Neighbours<u16x16<S>> {
    let mut neighbours = Neighbours { rows: [triads.rows; 2], columns: [triads.columns; 2] };
    thrice!(|line| {
        let Neighbours { rows, columns } = &mut neighbours;
        [rows[0][line], rows[1][line]] = simd.rotate_columns(triads.rows[line]);
        [columns[0][line], columns[1][line]] = simd.rotate_rows(triads.columns[line]);
    });
    neighbours
}

/// The byte shuffle that picks these words.
const fn picking(words: [u8; 8]) -> [u8; 16] {
    let (mut bytes, mut byte) = ([0; 16], 0);
    while byte < 16 {
        bytes[byte] = words[byte / 2] * 2 + byte as u8 % 2;
        byte += 1;
    }
    bytes
}

/// Of eight cells in a line: every third from the first, and every third from the second.
#[inline(always)]
fn thirds<S: Simd>(simd: S, board: &Board, first: usize) -> u64x2<S> {
    let order = u8x16::load_array(simd, const { picking([0, 3, 6, 2, 1, 4, 7, 5]) });
    u16x8::from_slice(simd, &board.0[first..first + 8]).swizzle_dyn_within_blocks(order).bitcast()
}

#[inline(always)]
pub(super) fn spread<S: Simd>(simd: S, board: &Board) -> Position<S> {
    let mut position = [[u16x16::splat(simd, 0); 3]; 3];
    thrice!(|row| {
        thrice!(|column| {
            // A row's last column is the second of the eight cells that start one later.
            let first = row * 9 + column / 2;
            let top = thirds(simd, board, first);
            let middle = thirds(simd, board, first + 27);
            let bottom = thirds(simd, board, first + 54);
            position[row][column] = match column {
                0 => top.zip_low(middle).combine(bottom).bitcast(),
                _ => top.zip_high(middle).combine(bottom.zip_high(bottom)).bitcast(),
            };
        });
    });
    position
}

#[inline(always)]
pub(super) fn gather<S: Simd>(simd: S, position: &Position<S>) -> Board {
    let order = u8x16::load_array(simd, const { picking([0, 1, 8, 2, 3, 9, 4, 5]) });
    let mut board = Board::DEAD;
    for (row, &[left, centre, right]) in position.iter().enumerate() {
        let (left, centre) = (left.split(), centre.split());
        let (upper, lower) = right.split();
        let bands = [
            (left.0.zip_low(centre.0), upper),
            (left.0.zip_high(centre.0), upper.slide::<4>(upper)),
            (left.1.zip_low(centre.1), lower),
        ];
        for (band, (others, right)) in bands.into_iter().enumerate() {
            let cells = &mut board.0[band * 27 + row * 9..][..9];
            others.concat_swizzle_dyn(right, order).store_slice(&mut cells[..8]);
            cells[8] = right[2];
        }
    }
    board
}
