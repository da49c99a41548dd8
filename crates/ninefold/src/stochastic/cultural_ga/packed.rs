//! Breeding on grids up to 16x16, where a box's digits fit in one word, four bits to a cell.
//!
//! A child is then a few copied words. How many random numbers a mutation takes never depends on the
//! digits, so all are drawn first, in the order of the plain code. The mutations then go box by box,
//! without a branch that depends on a digit.

use std::hint::select_unpredictable;

use super::belief::Belief;
use crate::run::{Backend, Random, on_backend};
use crate::stochastic::block::LANES;
use crate::stochastic::population::{Population, cheapest, tournament};
use crate::stochastic::problem::Problem;

pub(super) const LARGEST_SIDE: usize = 16;

/// The mutations that a belief guides side by side.
const WIDTH: usize = 8;

/// The digits of one box's free cells.
#[derive(Clone, Copy, Default)]
struct Gene(u64);

impl Gene {
    #[inline(always)]
    const fn digit(self, place: usize) -> u16 {
        (self.0 >> (4 * place) & 15) as u16
    }

    #[inline(always)]
    const fn swap(&mut self, a: usize, b: usize) {
        let change = (self.digit(a) ^ self.digit(b)) as u64;
        self.0 ^= change << (4 * a) ^ change << (4 * b);
    }
}

#[derive(Clone, Copy, Default)]
struct Mutation {
    child: usize,
    /// The random bits that choose the first cell and the second.
    draws: [u64; 2],
}

pub(super) struct Genes {
    backend: Backend,
    /// By box and member, with spare places up to a whole group.
    members: Vec<Vec<Gene>>,
    parents: Vec<Vec<Gene>>,
    /// By box.
    mutations: Vec<Vec<Mutation>>,
}

impl Genes {
    pub fn of(population: &Population, problem: &Problem, backend: Backend) -> Self {
        let pack = |cells: &[usize], member| {
            let digits = cells.iter().rev().map(|&cell| population.digit(member, cell));
            Gene(digits.fold(0, |gene, digit| gene << 4 | u64::from(digit)))
        };
        let all = 0..population.groups.len() * LANES;
        let members: Vec<Vec<Gene>> = (problem.boxes().iter())
            .map(|house| all.clone().map(|member| pack(&house.cells, member)).collect())
            .collect();
        let mutations = vec![Vec::new(); members.len()];
        Self { backend, parents: members.clone(), members, mutations }
    }

    /// The next generation, which is also written to `population`.
    pub fn breed(
        &mut self,
        (problem, belief): (&Problem, Option<&Belief>),
        (costs, rate): (&[u16], f64),
        random: &mut Random,
        population: &mut Population,
    ) {
        self.cross(problem, costs, rate, random);
        let boxes = problem.boxes().iter().zip(&mut self.members).zip(&self.mutations);
        on_backend!(self.backend, _simd => for ((house, genes), mutations) in boxes {
            let mut candidates = [0; LARGEST_SIDE];
            for (own, &cell) in candidates.iter_mut().zip(&house.cells) {
                *own = problem.cells[cell].candidates;
            }
            let free = FreeCells { cells: &house.cells, candidates };
            if let Some(belief) = belief {
                let weights = Weights::new(&free, belief, problem.side());
                for some in mutations.chunks(WIDTH) {
                    weights.mutate(some, genes);
                }
            } else {
                for &Mutation { child, draws } in mutations {
                    let [first, second] = free.choose_evenly(genes[child], draws);
                    genes[child].swap(first, second);
                }
            }
            unpack(genes, &house.cells, population);
        });
    }

    /// Makes the children, and notes their mutations.
    fn cross(&mut self, problem: &Problem, costs: &[u16], rate: f64, stream: &mut Random) {
        std::mem::swap(&mut self.members, &mut self.parents);
        let (last, elite) = (costs.len() - 1, cheapest(costs));
        // A local copy stays in registers.
        let (mut random, mut couples) = (stream.clone(), Vec::with_capacity(costs.len()));
        self.mutations.iter_mut().for_each(Vec::clear);
        for child in 0..last {
            let parents = [tournament(costs, &mut random), tournament(costs, &mut random)];
            couples.push((parents, random.bits()));
            for (house, mutations) in problem.boxes().iter().zip(&mut self.mutations) {
                if random.unit() < rate && !house.cells.is_empty() {
                    mutations.push(Mutation { child, draws: [random.bits(), random.bits()] });
                }
            }
        }
        couples.push(([elite; 2], 0));
        *stream = random;
        for (number, (children, genes)) in self.members.iter_mut().zip(&self.parents).enumerate() {
            for (child, (parents, sides)) in children.iter_mut().zip(&couples) {
                *child = genes[parents[(sides >> number & 1) as usize]];
            }
        }
    }
}

/// Those of one box.
struct FreeCells<'a> {
    cells: &'a [usize],
    candidates: [u64; LARGEST_SIDE],
}

impl FreeCells<'_> {
    #[inline(always)]
    fn can_swap(&self, gene: Gene, a: usize, b: usize) -> bool {
        let allows = |own: usize, other| self.candidates[own % LARGEST_SIDE] >> gene.digit(other);
        (allows(a, b) & allows(b, a) & 1 == 1) & (a != b)
    }

    /// Two places, which are equal if no swap is allowed.
    #[inline(always)]
    fn choose_evenly(&self, gene: Gene, draws: [u64; 2]) -> [usize; 2] {
        let first = Random::as_below(draws[0], self.cells.len());
        let skipping = Random::as_below(draws[1], self.cells.len() - 1);
        let second = (skipping + usize::from(skipping >= first)).min(self.cells.len() - 1);
        [first, select_unpredictable(self.can_swap(gene, first, second), second, first)]
    }
}

/// A belief about one box, by place and digit.
struct Weights {
    places: usize,
    doubts: [[f32; LARGEST_SIDE]; LARGEST_SIDE],
    /// Minus infinity where the digit is no candidate.
    appeals: [[f32; LARGEST_SIDE]; LARGEST_SIDE],
}

impl Weights {
    #[inline(always)]
    fn new(free: &FreeCells, belief: &Belief, side: usize) -> Self {
        let (mut doubts, mut appeals) = ([[0.0; _]; _], [[0.0; _]; _]);
        for (place, &cell) in free.cells.iter().enumerate() {
            for digit in 0..side {
                let is_allowed = free.candidates[place] >> digit & 1 == 1;
                let appeal = belief.appeal(cell, digit as u16);
                doubts[place][digit] = belief.doubt(cell, digit as u16);
                appeals[place][digit] = select_unpredictable(is_allowed, appeal, f32::NEG_INFINITY);
            }
        }
        Self { places: free.cells.len(), doubts, appeals }
    }

    /// Each mutation has a lane, and is of another child.
    #[inline(always)]
    fn mutate(&self, mutations: &[Mutation], genes: &mut [Gene]) {
        let (mut own, mut units) = ([Gene(0); WIDTH], [[0.0; WIDTH]; 2]);
        for (lane, mutation) in mutations.iter().enumerate().take(WIDTH) {
            own[lane] = genes[mutation.child];
            units[0][lane] = Random::as_unit(mutation.draws[0]);
            units[1][lane] = Random::as_unit(mutation.draws[1]);
        }
        let weights = &mut [[0.0; WIDTH]; LARGEST_SIDE][..self.places];
        for (place, (weights, doubts)) in weights.iter_mut().zip(&self.doubts).enumerate() {
            for lane in 0..WIDTH {
                weights[lane] = doubts[usize::from(own[lane].digit(place))];
            }
        }
        let firsts = roulette(weights, units[0], [0; WIDTH]);
        for lane in 0..WIDTH {
            let first = firsts[lane] as usize % LARGEST_SIDE;
            let (in_first, digit) = (&self.appeals[first], usize::from(own[lane].digit(first)));
            let mut rest = own[lane].0;
            for (weights, appeals) in weights.iter_mut().zip(&self.appeals) {
                let weight = in_first[rest as usize % 16] + appeals[digit] + weights[lane];
                (weights[lane], rest) = (if weight > 0.0 { weight } else { 0.0 }, rest >> 4);
            }
            weights[first][lane] = 0.0;
        }
        let seconds = roulette(weights, units[1], firsts);
        for ((mutation, first), second) in mutations.iter().zip(firsts).zip(seconds) {
            genes[mutation.child].swap(first as usize, second as usize);
        }
    }
}

/// [`Random::roulette`] in each lane, rounding as it does. Where all weights are zero, `chosen` stays.
#[inline(always)]
fn roulette(
    weights: &[[f32; WIDTH]],
    mut left: [f64; WIDTH],
    mut chosen: [u64; WIDTH],
) -> [u64; WIDTH] {
    let mut totals = [0.0; WIDTH];
    for weights in weights {
        for lane in 0..WIDTH {
            totals[lane] += weights[lane];
        }
    }
    for lane in 0..WIDTH {
        left[lane] *= f64::from(totals[lane]);
    }
    for (place, weights) in (0..).zip(weights) {
        for lane in 0..WIDTH {
            let weight = f64::from(weights[lane]);
            let is_in_reach = (left[lane] >= 0.0) & (weight > 0.0);
            chosen[lane] = select_unpredictable(is_in_reach, place, chosen[lane]);
            left[lane] -= weight;
        }
    }
    chosen
}

#[inline(always)]
fn unpack(genes: &[Gene], cells: &[usize], population: &mut Population) {
    for (group, genes) in population.groups.iter_mut().zip(genes.as_chunks::<LANES>().0) {
        // Narrowing is the costly part, so it is done for four cells at once.
        for (quarter, cells) in cells.chunks(4).enumerate() {
            let mut words = [0; LANES];
            for (word, gene) in words.iter_mut().zip(genes) {
                *word = (gene.0 >> (16 * quarter)) as u16;
            }
            for &cell in cells {
                for (digit, word) in group[cell].0.iter_mut().zip(&mut words) {
                    (*digit, *word) = (*word & 15, *word >> 4);
                }
            }
        }
    }
}
