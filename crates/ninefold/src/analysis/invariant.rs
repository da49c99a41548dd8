//! Hashes that all equivalents of a grid share, and that cost far less than its canonical form.

use crate::grid::{Shape, set_bits};

#[inline(always)]
pub(super) const fn mix(value: u64) -> u64 {
    let product = value.wrapping_add(0x2545_F491_4F6C_DD1D) as u128 * 0x9E37_79B9_7F4A_7C15;
    product as u64 ^ (product >> 64) as u64
}

/// A *class* is a row, a column, a box or a digit. They are numbered in that order.
const CLASSES: usize = 64;
const DIGITS: usize = 27;

/// By cell: its row, column and box.
const HOUSES: [[u8; 3]; 81] = {
    let (mut houses, mut cell) = ([[0; 3]; 81], 0);
    while cell < 81 {
        houses[cell as usize] = [cell / 9, 9 + cell % 9, 18 + cell / 27 * 3 + cell % 9 / 3];
        cell += 1;
    }
    houses
};

/// Each class is described by its number of clues, and then by the descriptions that meet in those clues.
/// Sums ignore order, and rows count as columns do.
#[inline]
pub(super) fn of_clues(digits: &[u8; 81]) -> u64 {
    // A bit for each clue, eight cells at a time. The product gathers the top bits of eight bytes.
    let given =
        digits.as_chunks::<8>().0.iter().rev().fold(u128::from(digits[80] != 0), |all, eight| {
            let tops = (u64::from_le_bytes(*eight) + 0x7F7F_7F7F_7F7F_7F7F) & 0x8080_8080_8080_8080;
            all << 8 | u128::from(tops.wrapping_mul(0x0002_0408_1020_4081) >> 56)
        });
    let (mut clues, mut count) = ([[0_u8; 4]; 81], 0);
    let (mut counts, mut sums) = ([0_u32; CLASSES], [0_u32; CLASSES]);
    let place = |class: u8| usize::from(class) % CLASSES;
    for first in [0, 64] {
        for cell in set_bits((given >> first) as u64).map(|bit| first + bit) {
            let [row, column, house] = HOUSES[cell];
            let clue = [row, column, house, DIGITS as u8 + digits[cell]];
            clue.into_iter().for_each(|class| counts[place(class)] += 1);
            (clues[count], count) = (clue, count + 1);
        }
    }
    let describe = |clue: &[u8; 4], known: &[u32; CLASSES]| {
        let [row, column, house, digit] = clue.map(|class| u64::from(known[place(class)]));
        mix((row + column) ^ (row * column).rotate_left(8) ^ house << 24 ^ digit << 32)
    };
    for clue in &clues[..count] {
        let description = describe(clue, &counts) as u32;
        for &class in clue {
            sums[place(class)] = sums[place(class)].wrapping_add(description);
        }
    }
    mix(clues[..count].iter().fold(0, |total, clue| describe(clue, &sums).wrapping_add(total)))
}

/// Two digits are neighbours where they stand in one row of a box, or one column of it. No shuffle changes
/// how often that is, but for swapping the two counts. `N` is a power of two, and no less than the side.
///
/// Each array has a lane for each digit, so that the loops over it compile to vector instructions.
#[inline(always)]
pub(super) fn of_full_grid<const N: usize>(digits: &[u8], shape: Shape) -> u64 {
    let (side, height, width) = (shape.side(), shape.box_height(), shape.box_width());
    let (mut across, mut down) = ([[0_u16; N]; N], [[0_u16; N]; N]);
    for line in 0..side {
        for part in 0..side / width {
            meet(&mut across, digits, line * side + part * width, 1, width);
        }
        for part in 0..side / height {
            meet(&mut down, digits, part * height * side + line, side, height);
        }
    }
    let (across, down) = (&across[..side], &down[..side]);
    describe(across, down).wrapping_add(describe(down, across))
}

/// Counts the digits in `length` cells, each `step` after the one before, as each other's neighbours.
#[inline(always)]
fn meet<const N: usize>(
    counts: &mut [[u16; N]; N],
    digits: &[u8],
    start: usize,
    step: usize,
    length: usize,
) {
    let alone: &[[u16; N]; N] = &const {
        let (mut alone, mut lane) = ([[0; N]; N], 0);
        while lane < N {
            alone[lane][lane] = 1;
            lane += 1;
        }
        alone
    };
    let lane_of = |place: usize| usize::from(digits[start + place * step]).wrapping_sub(1) % N;
    let mut all = [0; N];
    for place in 0..length {
        all = lanewise(all, alone[lane_of(place)], u16::wrapping_add);
    }
    for place in 0..length {
        counts[lane_of(place)] = lanewise(counts[lane_of(place)], all, u16::wrapping_add);
    }
}

/// Each digit is described by its counts, and then by those together with its neighbours' descriptions.
#[inline(always)]
fn describe<const N: usize>(low: &[[u16; N]], high: &[[u16; N]]) -> u64 {
    let mut known = [0_u16; N];
    for _round in 0..2 {
        let mut refined = [0; N];
        // The counts are symmetric, so adding up the rows gives each digit's sum in its own lane.
        for ((&low, &high), own) in low.iter().zip(high).zip(known) {
            let pairs = lanewise(low, high, |low, high| {
                let stirred = (low ^ high << 8 ^ own).wrapping_mul(0x9E37);
                (stirred ^ stirred >> 7).wrapping_mul(0xCA6B)
            });
            refined = lanewise(refined, pairs, u16::wrapping_add);
        }
        known = refined;
    }
    mix(known[..low.len()].iter().fold(0, |total, &own| mix(mix(own.into())).wrapping_add(total)))
}

#[inline(always)]
fn lanewise<const N: usize>(
    mut own: [u16; N],
    other: [u16; N],
    operation: impl Fn(u16, u16) -> u16,
) -> [u16; N] {
    for lane in 0..N {
        own[lane] = operation(own[lane], other[lane]);
    }
    own
}
