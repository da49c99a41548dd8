//! Ret-GA's operators, on a group of 32 grids.

use fearless_simd::prelude::*;
use fearless_simd::{u16x32, u32x16};

use crate::grid::set_bits;
use crate::run::on_backend;
use crate::stochastic::block::{
    Block, Kernel, LANES, digits_of, known_size, scale, scale_all, unrolled,
};
use crate::stochastic::population::Population;
use crate::stochastic::problem::{House, Problem};

/// Neighbours, in lanes 0 and 1, 2 and 3 and so on, swap rows 2, 4, 6 and so on, where `crossing`
/// is not zero.
pub(super) fn cross(kernel: Kernel, problem: &Problem, crossing: &Block, group: &mut [Block]) {
    let rows = problem.houses[..problem.side()].iter().skip(1).step_by(2);
    let Kernel::Vector(backend) = kernel else {
        for pair in (0..LANES).step_by(2).filter(|&pair| crossing.0[pair] != 0) {
            rows.clone()
                .flat_map(|row| &row.cells)
                .for_each(|&cell| group[cell].0.swap(pair, pair + 1));
        }
        return;
    };
    on_backend!(backend, simd => {
        let staying = crossing.load(simd).simd_eq(0);
        for row in rows {
            for &cell in &row.cells {
                let digits = group[cell].load(simd);
                let pairs: u32x16<_> = digits.bitcast();
                group[cell].store(staying.select(digits, ((pairs << 16) | (pairs >> 16)).bitcast()));
            }
        }
    });
}

/// Whether one of a population's first `members` has these digits.
pub(super) fn holds(
    kernel: Kernel,
    population: &Population,
    members: usize,
    digits: impl Iterator<Item = u16> + Clone,
) -> bool {
    let Kernel::Vector(backend) = kernel else {
        return (0..members).any(|member| population.digits(member).eq(digits.clone()));
    };
    on_backend!(backend, simd => {
        for (first, group) in (0..).step_by(LANES).zip(&population.groups) {
            let mut differences = u16x32::splat(simd, 0);
            for (block, digit) in group.iter().zip(digits.clone()) {
                differences |= block.load(simd) ^ digit;
            }
            let lane = differences.simd_eq(0).to_bitmask().trailing_zeros() as usize;
            if lane < LANES.min(members - first) {
                return true;
            }
        }
        false
    })
}

/// Redraws each cell whose first draw is at most `threshold`. It takes two draws for each cell.
pub(super) fn mutate(
    kernel: Kernel,
    side: u16,
    threshold: u16,
    draws: &[Block],
    group: &mut [Block],
) {
    let cells = group.iter_mut().zip(draws.as_chunks().0);
    let Kernel::Vector(backend) = kernel else {
        for (digits, [whether, which]) in cells {
            for lane in (0..LANES).filter(|&lane| whether.0[lane] < threshold) {
                digits.0[lane] = scale(which.0[lane], side);
            }
        }
        return;
    };
    on_backend!(backend, simd => {
        for (digits, [whether, which]) in cells {
            let redrawn = scale_all(simd, which, u16x32::splat(simd, side));
            digits.store(whether.load(simd).simd_lt(threshold).select(redrawn, digits.load(simd)));
        }
    });
}

/// House by house, a cell that repeats a given becomes a random digit that the house now lacks.
/// It takes a draw for each cell of each house.
pub(super) fn repair(kernel: Kernel, houses: &[House], draws: &[Block], group: &mut [Block]) {
    match kernel {
        Kernel::Vector(backend) => {
            on_backend!(backend, simd => repair_lanes(simd, houses, draws, group))
        }
        Kernel::Plain => (0..LANES).for_each(|lane| repair_one(houses, draws, group, lane)),
    }
}

fn repair_one(houses: &[House], draws: &[Block], group: &mut [Block], lane: usize) {
    let mut draws = draws.iter();
    for house in houses {
        let mut absent =
            house.cells.iter().fold(house.missing, |set, &c| set & !(1 << group[c].0[lane]));
        for (&cell, draw) in house.cells.iter().zip(&mut draws) {
            let digit = &mut group[cell].0[lane];
            if house.missing >> *digit & 1 == 0 {
                let place = scale(draw.0[lane], absent.count_ones() as u16);
                *digit =
                    set_bits(absent).nth(place.into()).expect("a repeat leaves a digit out") as u16;
                absent &= !(1 << *digit);
            }
        }
    }
}

#[inline(always)]
fn repair_lanes<S: Simd>(simd: S, houses: &[House], mut draws: &[Block], group: &mut [Block]) {
    for house in houses {
        let draws = draws.split_off(..house.cells.len()).unwrap_or_default();
        unrolled!(house.cells.len() => repair_house(simd, house, draws, group));
    }
}

/// A lane's set of absent digits is kept as their ranks: for each digit that is not given, the
/// number of absent ones up to and including it. The absent digit at a place is then the first
/// whose rank exceeds that place.
#[inline(always)]
fn repair_house<S: Simd, const N: usize>(
    simd: S,
    house: &House,
    draws: &[Block],
    group: &mut [Block],
) {
    let (size, digits) = (known_size::<N>(house.cells.len()), digits_of::<N>(house.missing));
    let (cells, draws, digits) = (&house.cells[..size], &draws[..size], &digits[..size]);
    let (zero, one) = (u16x32::splat(simd, 0), u16x32::splat(simd, 1));

    // These turn from 1 to 0: a digit's when a cell holds it, and a cell's when it holds no given.
    let (mut ranks, mut repeats, mut any_repeat) = ([one; N], [one; N], zero);
    for (&cell, repeat) in cells.iter().zip(&mut repeats) {
        let own = group[cell].load(simd);
        for (&digit, absent) in digits.iter().zip(&mut ranks) {
            (*absent, *repeat) = ((*absent).min(own ^ digit), (*repeat).min(own ^ digit));
        }
        any_repeat |= *repeat;
    }
    if any_repeat.simd_eq(0).all_true() {
        return;
    }
    let (ranks, mut count) = (&mut ranks[..size], zero);
    for rank in &mut *ranks {
        count += *rank;
        *rank = count;
    }
    for ((&cell, draw), &repeat) in cells.iter().zip(draws).zip(&repeats) {
        // No rank exceeds all ones, which is the place in a lane that needs no repair.
        let (mut own, place) =
            (group[cell].load(simd), scale_all(simd, draw, count) | (repeat - 1));
        for (rank, &digit) in ranks.iter_mut().zip(digits).rev() {
            let is_beyond = rank.simd_gt(place);
            own = is_beyond.select(u16x32::splat(simd, digit), own);
            *rank = is_beyond.select(*rank - 1, *rank);
        }
        count -= repeat;
        group[cell].store(own);
    }
}
