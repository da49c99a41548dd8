//! Sinkhorn balancing (Moon, Gunther and Kupin, 2009).
//!
//! Each free cell has a probability for each of its candidates. In a solved house, every cell holds
//! one digit and every digit stands in one cell, so the house's table of probabilities should add up
//! to 1 both by cell and by digit. *Balancing* divides the table by its digits' sums and then by its
//! cells' sums, again and again, until it nearly does. A cell lies in several houses, so balancing one
//! disturbs the others; a *sweep* balances each in turn, and the sweeps settle on probabilities that
//! suit them all. The grid is each cell's likeliest digit.
//!
//! The paper starts from equal probabilities, and draws no random number. That is the first attempt.
//! It fails if the probabilities settle between several grids, so later attempts start from random ones,
//! and *sharpen* them before each sweep: a likely digit is made likelier still, until one grid wins.

mod table;
mod units;

use table::Table;
use units::Units;

use super::block::{KERNEL, Kernel, KernelChoice};
use super::driver::{Attempt, Limits, Method, Stagnation, Start, Step};
use super::problem::Problem;
use crate::Error;
use crate::grid::{Grid, Rules, set_bits};
use crate::run::{Arguments, Parameter, Random, State, Stop, Stopped, Value};

const BALANCINGS: Parameter = Parameter::whole(
    "balancings",
    "10",
    1..=1000,
    "How often a sweep divides each house by its digits' sums and then by its cells' sums.",
);
const RESET: Parameter = Parameter::limit(
    "reset",
    "1000",
    "An attempt ends after this many sweeps with no better grid.",
);
const ATTEMPTS: Parameter = Parameter::limit(
    "attempts",
    "none",
    "The most attempts. The first is the paper's; the others start from random probabilities.",
)
.untuned();
const SHARPEN: Parameter = Parameter::real(
    "sharpen",
    "0.2",
    0.0..=10.0,
    "After the first attempt, each sweep first multiplies every probability p by 1 + sharpen p.",
);

pub(crate) struct Sinkhorn {
    sharpen: f32,
    balancings: usize,
    reset: u64,
    attempts: u64,
    kernel: KernelChoice,
}

impl Method for Sinkhorn {
    const PARAMETERS: &[Parameter] = &[BALANCINGS, RESET, ATTEMPTS, SHARPEN, KERNEL];

    type Plan = Units;

    fn new(arguments: &Arguments) -> Result<Self, Error> {
        Ok(Self {
            sharpen: arguments.real(&SHARPEN) as f32,
            balancings: arguments.whole(&BALANCINGS) as usize,
            reset: arguments.limit(&RESET),
            attempts: arguments.limit(&ATTEMPTS),
            kernel: KernelChoice::new(arguments),
        })
    }

    fn supports(rule: &str) -> bool {
        Rules::is_topological(rule)
    }

    fn limits(&self) -> Limits {
        Limits { attempts: self.attempts, ..Limits::NONE }
    }

    fn plan(&self, problem: &Problem, _random: Random, _stop: &mut Stop) -> Result<Units, Stopped> {
        Ok(Units::new(problem))
    }

    fn attempt<'a>(&'a self, units: &'a Units, mut start: Start<'a>) -> impl Attempt {
        let (problem, is_first) = (start.problem, start.number == 0);
        let mut table = Table::new(problem.cells.len(), problem.side());
        for (number, cell) in problem.cells.iter().enumerate() {
            let probabilities = table.cell_mut(number);
            for digit in set_bits(cell.candidates) {
                probabilities[digit] =
                    if is_first { 1.0 } else { 1.0 - start.random.unit() as f32 };
            }
            let total = probabilities.iter().sum::<f32>().max(f32::MIN_POSITIVE);
            probabilities.iter_mut().for_each(|probability| *probability /= total);
        }
        Balancing {
            settings: self,
            problem,
            units,
            table,
            sharpens: !is_first,
            kernel: self.kernel.on(start.backend),
            grid: problem.givens.clone(),
            stagnation: Stagnation::new(),
        }
    }
}

struct Balancing<'a> {
    settings: &'a Sinkhorn,
    problem: &'a Problem,
    units: &'a Units,
    table: Table,
    sharpens: bool,
    kernel: Kernel,
    /// The likeliest digits after the last sweep.
    grid: Grid,
    stagnation: Stagnation,
}

impl Attempt for Balancing<'_> {
    fn step(&mut self, stop: &mut Stop) -> Result<Step, Stopped> {
        if self.sharpens {
            self.table.sharpen(self.settings.sharpen);
        }
        self.table.sweep(self.kernel, self.units, self.settings.balancings, stop)?;
        let digits = self.grid.digits_mut();
        for (number, cell) in self.problem.cells.iter().enumerate() {
            digits[cell.index] = self.table.likeliest(number).map_or(0, |digit| digit as u8 + 1);
        }
        let cost = self.grid.cost();
        let is_last = self.stagnation.note(cost) >= self.settings.reset;
        Ok(Step { least_cost: cost, ..Step::new(1, cost, is_last) })
    }

    fn grid(&self) -> Grid {
        self.grid.clone()
    }

    fn state(&self) -> State {
        vec![
            ("idle", Value::Number(self.stagnation.idle as f64)),
            ("probabilities", self.problem.shares(|cell, digit| self.table.cell(cell)[digit])),
        ]
    }
}
