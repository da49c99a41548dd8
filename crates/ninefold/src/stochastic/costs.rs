//! How far each grid of a population is from a solution.

use fearless_simd::prelude::*;
use fearless_simd::u16x32;

use super::block::{Block, Kernel, LANES, digits_of, known_size, unrolled};
use super::population::Population;
use super::problem::{House, Problem};
use crate::grid::{DigitSet, set_bits};
use crate::run::{Arguments, Parameter, Stop, Stopped, on_backend};

/// What a solver minimises. What it reports is always [`Grid::cost`](crate::Grid::cost).
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Cost {
    /// The digits that houses lack, as in RESEDA and Lewis's annealing.
    Missing,
    /// The pairs of equal digits in houses, as in Ret-GA. Three equal digits cost 3, and not 2.
    Pairs,
}

impl Cost {
    /// The key `cost`, with the default of the solver's own paper.
    pub const fn parameter(default: &'static str) -> Parameter {
        let help =
            "What it minimises: the digits that houses lack, or their pairs of equal digits.";
        Parameter::choice("cost", default, &["missing", "pairs"], help)
    }

    pub fn new(arguments: &Arguments, parameter: &Parameter) -> Self {
        arguments.pick(parameter, [Self::Missing, Self::Pairs])
    }

    /// Each member's cost, with a variant's penalty. Spare lanes get a cost too.
    pub fn of_population(
        self,
        kernel: Kernel,
        problem: &Problem,
        population: &Population,
        stop: &mut Stop,
    ) -> Result<Vec<u16>, Stopped> {
        let mut costs = Vec::with_capacity(population.groups.len() * LANES);
        for group in &population.groups {
            stop.spend(LANES * group.len())?;
            costs.extend(self.of_group(kernel, problem, group).0);
        }
        Ok(costs)
    }

    /// The same for one group.
    pub fn of_group(self, kernel: Kernel, problem: &Problem, group: &[Block]) -> Block {
        let houses = problem.basic_houses();
        let costs = match self {
            Self::Missing => missing_in_group(kernel, houses, group),
            Self::Pairs => equal_pairs(kernel, houses, DigitSet::all(problem.shape()).0, group),
        };
        penalised(costs, kernel, problem, group)
    }
}

#[inline]
fn penalised(mut costs: Block, kernel: Kernel, problem: &Problem, group: &[Block]) -> Block {
    if let Some(penalty) = &problem.penalty {
        let further = penalty.in_group(kernel, group);
        costs
            .0
            .iter_mut()
            .zip(further.0)
            .for_each(|(cost, more)| *cost = cost.saturating_add(more));
    }
    costs
}

fn missing_in_group(kernel: Kernel, houses: &[House], group: &[Block]) -> Block {
    let Kernel::Vector(backend) = kernel else {
        return Block(std::array::from_fn(|lane| {
            let seen =
                |house: &House| house.cells.iter().fold(0, |s, &c| s | 1 << group[c].0[lane]);
            houses.iter().map(|house| (house.missing & !seen(house)).count_ones() as u16).sum()
        }));
    };
    on_backend!(backend, simd => missing_in_lanes(simd, houses, group))
}

#[inline(always)]
fn missing_in_lanes<S: Simd>(simd: S, houses: &[House], group: &[Block]) -> Block {
    let mut total = u16x32::splat(simd, 0);
    for house in houses {
        total += unrolled!(house.cells.len() => missing_in_house(simd, house, group));
    }
    Block(total.to_array())
}

#[inline(always)]
fn missing_in_house<S: Simd, const N: usize>(simd: S, house: &House, group: &[Block]) -> u16x32<S> {
    let (cells, mut total) =
        (&house.cells[..known_size::<N>(house.cells.len())], u16x32::splat(simd, 0));
    for &digit in &digits_of::<N>(house.missing)[..cells.len()] {
        // This becomes 0 once a cell holds the digit.
        let mut absent = u16x32::splat(simd, 1);
        for &cell in cells {
            absent = absent.min(group[cell].load(simd) ^ digit);
        }
        total += absent;
    }
    total
}

/// For each grid of a group, the pairs of cells in a house that hold the same digit. `all` has a
/// bit for every digit. The count stops at 65,535, which no random grid comes near.
fn equal_pairs(kernel: Kernel, houses: &[House], all: u64, group: &[Block]) -> Block {
    let Kernel::Vector(backend) = kernel else {
        return Block(std::array::from_fn(|lane| {
            let mut pairs = 0_u16;
            for house in houses {
                let mut counts = [0_u8; 64];
                for &cell in &house.cells {
                    let digit = usize::from(group[cell].0[lane]);
                    let is_given = house.missing >> digit & 1 == 0;
                    pairs = pairs.saturating_add(u16::from(counts[digit]) + u16::from(is_given));
                    counts[digit] += 1;
                }
            }
            pairs
        }));
    };
    on_backend!(backend, simd => pairs_in_lanes(simd, houses, all, group))
}

#[inline(always)]
fn pairs_in_lanes<S: Simd>(simd: S, houses: &[House], all: u64, group: &[Block]) -> Block {
    let mut total = u16x32::splat(simd, 0);
    for house in houses {
        let pairs = unrolled!(house.cells.len() => pairs_in_house(simd, house, all, group));
        total = total.saturating_add(pairs);
    }
    Block(total.to_array())
}

#[inline(always)]
fn pairs_in_house<S: Simd, const N: usize>(
    simd: S,
    house: &House,
    all: u64,
    group: &[Block],
) -> u16x32<S> {
    let (cells, mut pairs) =
        (&house.cells[..known_size::<N>(house.cells.len())], u16x32::splat(simd, 0));
    for (place, &cell) in cells.iter().enumerate() {
        for &earlier in &cells[..place] {
            pairs -= group[cell]
                .load(simd)
                .simd_eq(group[earlier].load(simd))
                .to_vector()
                .cast_unsigned();
        }
    }
    for given in set_bits(all & !house.missing) {
        for &cell in cells {
            pairs -= group[cell].load(simd).simd_eq(given as u16).to_vector().cast_unsigned();
        }
    }
    pairs
}
