//! Drawing grids from the probabilities, a box at a time.
//!
//! A cell draws among its digits that are still unused in the box, in proportion to their weights.
//! If no weight is left, it draws uniformly from all digits. Every grid of an iteration takes the
//! cells in the same order, so each can have a lane.

use fearless_simd::prelude::*;
use fearless_simd::u16x32;

use crate::grid::{DigitSet, set_bits};
use crate::run::{Random, on_backend};
use crate::stochastic::block::{
    Block, Kernel, LANES, digits_of, known_size, scale, scale_all, unrolled,
};
use crate::stochastic::problem::Problem;

/// The weight of a certain digit. It leaves room for rounding each of 64 weights up.
const CERTAIN: f32 = 65_000.0;

/// The order and the weights for one iteration.
#[derive(Default)]
pub(super) struct Recipe {
    /// The free cells, box by box, in the order in which they draw.
    cells: Vec<usize>,
    /// For each of them, a weight for each of its box's digits.
    weights: Vec<u16>,
    /// For each box: its number of cells, and the digits that they draw from.
    boxes: Vec<(usize, u64)>,
    side: u16,
    as_permutations: bool,
}

/// A recipe's part for one box.
struct Part<'a> {
    cells: &'a [usize],
    digits: u64,
    weights: &'a [u16],
}

impl Recipe {
    /// Puts each box's most certain cells first, with ties at random.
    pub fn write(
        &mut self,
        problem: &Problem,
        probabilities: &[f32],
        peaks: &[f32],
        as_permutations: bool,
        random: &mut Random,
    ) {
        let (side, all) = (problem.side(), DigitSet::all(problem.shape()).0);
        (self.side, self.as_permutations) = (side as u16, as_permutations);
        self.cells.resize(peaks.len(), 0);
        self.weights.clear();
        self.boxes.clear();

        let (mut keys, mut rest) = ([0; 64], &mut self.cells[..]);
        for house in problem.boxes().iter().filter(|house| !house.cells.is_empty()) {
            let keys = &mut keys[..house.cells.len()];
            for (key, &cell) in keys.iter_mut().zip(&house.cells) {
                *key = u64::from(!peaks[cell].to_bits()) << 32
                    | random.bits() >> 48 << 16
                    | cell as u64;
            }
            // Counting the smaller keys sorts a few cells with no branch to mispredict.
            let cells = rest.split_off_mut(..keys.len()).unwrap_or_default();
            for (key, &cell) in keys.iter().zip(&house.cells) {
                cells[keys.iter().filter(|&other| other < key).count()] = cell;
            }
            let digits = if as_permutations { house.missing } else { all };
            self.boxes.push((cells.len(), digits));
            for &cell in &*cells {
                let probabilities = &probabilities[cell * side..][..side];
                self.weights.extend(set_bits(digits).map(|digit| weight(probabilities[digit])));
            }
        }
    }

    #[inline(always)]
    fn parts(&self) -> impl Iterator<Item = Part<'_>> {
        let (mut cells, mut weights) = (&self.cells[..], &self.weights[..]);
        self.boxes.iter().map_while(move |&(count, digits)| {
            let weights = weights.split_off(..count * digits.count_ones() as usize)?;
            Some(Part { cells: cells.split_off(..count)?, digits, weights })
        })
    }

    /// Fills a group of grids, given a draw for each cell.
    pub fn draw(&self, kernel: Kernel, draws: &[Block], group: &mut [Block]) {
        let Kernel::Vector(backend) = kernel else {
            for part in self.parts() {
                (0..LANES).for_each(|lane| self.draw_one(&part, draws, group, lane));
            }
            return;
        };
        on_backend!(backend, simd => for part in self.parts() {
            unrolled!(part.digits.count_ones() => draw_lanes(simd, self, &part, draws, group));
        });
    }

    fn draw_one(&self, part: &Part, draws: &[Block], group: &mut [Block], lane: usize) {
        let mut used = 0_u64;
        for (&cell, weights) in
            part.cells.iter().zip(part.weights.chunks(part.weights.len() / part.cells.len()))
        {
            let open =
                |(digit, &weight): (usize, &u16)| if used >> digit & 1 == 0 { weight } else { 0 };
            let (draw, options) = (draws[cell].0[lane], set_bits(part.digits).zip(weights));
            let (ball, mut sum) = (scale(draw, options.clone().map(open).sum()), 0);
            let hit = options.clone().find(|&option| {
                sum += open(option);
                ball < sum
            });
            let digit = hit.map_or(scale(draw, self.side), |(digit, _)| digit as u16);
            group[cell].0[lane] = digit;
            used |= u64::from(self.as_permutations) << digit;
        }
    }
}

/// The least weight is 1, so that an unlikely digit still comes before none.
fn weight(probability: f32) -> u16 {
    (probability * CERTAIN) as u16 + u16::from(probability > 0.0)
}

#[inline(always)]
fn draw_lanes<S: Simd, const N: usize>(
    simd: S,
    recipe: &Recipe,
    part: &Part,
    draws: &[Block],
    group: &mut [Block],
) {
    let size = known_size::<N>(part.digits.count_ones() as usize);
    let (digits, zero) = (&digits_of::<N>(part.digits)[..size], u16x32::splat(simd, 0));
    let when_used = if recipe.as_permutations { zero } else { !zero };
    let (mut unused, mut sums) = ([!zero; N], [zero; N]);
    for (&cell, weights) in part.cells.iter().zip(part.weights.chunks_exact(size)) {
        let mut total = zero;
        for ((&weight, &unused), sum) in weights.iter().zip(&unused).zip(&mut sums) {
            total += unused & weight;
            *sum = total;
        }
        let ball = scale_all(simd, &draws[cell], total);
        let mut drawn = scale_all(simd, &draws[cell], u16x32::splat(simd, recipe.side));
        for (&digit, &sum) in digits.iter().zip(&sums[..size]).rev() {
            drawn = ball.simd_lt(sum).select(u16x32::splat(simd, digit), drawn);
        }
        group[cell].store(drawn);
        for (&digit, unused) in digits.iter().zip(&mut unused) {
            *unused = drawn.simd_eq(digit).select(when_used, *unused);
        }
    }
}
