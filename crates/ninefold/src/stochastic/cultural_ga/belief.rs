//! The learned part of the belief space: how far each digit is trusted in each cell.
//!
//! Trust is a moving average of the share of the best grids that hold the digit there *without a
//! clash*. So a digit on which the population has agreed is still doubted while it clashes.

use crate::run::{Value, on_backend};
use crate::stochastic::block::Kernel;
use crate::stochastic::population::Population;
use crate::stochastic::problem::Problem;

/// Added to every weight, so that no change is ruled out.
const FLOOR: f32 = 0.1;

/// The accepted grids that the vector kernel takes at once.
const WIDTH: usize = 16;

pub(super) struct Belief {
    side: usize,
    /// By free cell and digit.
    trust: Vec<f32>,
}

impl Belief {
    pub fn new(problem: &Problem) -> Self {
        Self { side: problem.side(), trust: vec![0.0; problem.cells.len() * problem.side()] }
    }

    pub fn learn(
        &mut self,
        kernel: Kernel,
        problem: &Problem,
        members: &Population,
        accepted: &[usize],
        rate: f32,
    ) {
        // Dropping what is nearly forgotten keeps the arithmetic away from slow, tiny numbers.
        self.trust
            .iter_mut()
            .for_each(|trust| *trust *= if *trust < 1e-6 { 0.0 } else { 1.0 - rate });
        let share = rate / accepted.len() as f32;
        match kernel {
            Kernel::Vector(backend) if self.side <= u16::BITS as usize => {
                on_backend!(backend, _simd => for some in accepted.chunks(WIDTH) {
                    self.credit_side_by_side(problem, members, some, share);
                });
            }
            _ => self.credit(problem, members, accepted, share),
        }
    }

    /// Adds `share` to the trust in each digit that an accepted grid holds without a clash.
    fn credit(&mut self, problem: &Problem, members: &Population, accepted: &[usize], share: f32) {
        let mut houses = vec![(0_u64, 0_u64); problem.houses.len()];
        for &member in accepted {
            houses.fill((0, 0));
            for (cell, digit) in problem.cells.iter().zip(members.digits(member)) {
                for &house in &cell.houses[..problem.kinds()] {
                    let (seen, repeated) = &mut houses[house];
                    (*repeated, *seen) = (*repeated | *seen & 1 << digit, *seen | 1 << digit);
                }
            }
            let cells = problem.cells.iter().zip(self.trust.chunks_exact_mut(self.side));
            for ((cell, trust), digit) in cells.zip(members.digits(member)) {
                let repeated = cell.houses.iter().fold(0, |set, &house| set | houses[house].1);
                trust[usize::from(digit)] += if repeated >> digit & 1 == 0 { share } else { 0.0 };
            }
        }
    }

    /// The same, with a bit for each digit in a lane for each grid.
    #[inline(always)]
    fn credit_side_by_side(
        &mut self,
        problem: &Problem,
        members: &Population,
        accepted: &[usize],
        share: f32,
    ) {
        let mut held = vec![[0_u16; WIDTH]; problem.cells.len()];
        for (lane, &member) in accepted.iter().enumerate() {
            for (bits, digit) in held.iter_mut().zip(members.digits(member)) {
                bits[lane % WIDTH] = 1 << digit;
            }
        }
        let mut repeated = vec![[0_u16; WIDTH]; problem.houses.len()];
        for (house, repeated) in problem.basic_houses().iter().zip(&mut repeated) {
            let (mut once, mut twice) = ([0; WIDTH], [0; WIDTH]);
            for &cell in &house.cells {
                for ((once, twice), bit) in once.iter_mut().zip(&mut twice).zip(held[cell]) {
                    (*once, *twice) = (*once | bit, *twice | *once & bit);
                }
            }
            *repeated = twice;
        }
        let cells = problem.cells.iter().zip(self.trust.chunks_exact_mut(self.side));
        for ((cell, trust), held) in cells.zip(&held) {
            let (mut gains, [a, b, c]) = ([0.0; WIDTH], cell.houses.map(|house| &repeated[house]));
            for (lane, gain) in gains.iter_mut().enumerate() {
                *gain = if held[lane] & (a[lane] | b[lane] | c[lane]) == 0 { share } else { 0.0 };
            }
            for (bit, gain) in held.iter().zip(gains).take(accepted.len()) {
                trust[bit.trailing_zeros() as usize] += gain;
            }
        }
    }

    /// The weight for taking a digit out of a cell.
    #[inline(always)]
    pub fn doubt(&self, cell: usize, digit: u16) -> f32 {
        1.0 - self.trust[cell * self.side + usize::from(digit)] + FLOOR
    }

    /// The weight for putting it in.
    #[inline(always)]
    pub fn appeal(&self, cell: usize, digit: u16) -> f32 {
        self.trust[cell * self.side + usize::from(digit)] + FLOOR
    }

    pub fn shares(&self, problem: &Problem) -> Value {
        problem.shares(|cell, digit| self.trust[cell * self.side + digit].min(1.0))
    }
}
