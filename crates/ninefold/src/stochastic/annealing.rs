//! Simulated annealing (Lewis, 2007).
//!
//! Each box is a permutation, a move swaps two of its free cells, and the cost is the digits that
//! are missing from rows and columns, plus a variant's penalty. An iteration is one chain of moves at one temperature.

use super::costs::Cost;
use super::driver::{Attempt, Method, Start, Step};
use super::problem::Problem;
use crate::Error;
use crate::grid::Grid;
use crate::run::{Arguments, Parameter, Random, State, Stop, Stopped, Value};

const COOLING: Parameter = Parameter::real(
    "cooling",
    "0.99",
    0.0..=1.0,
    "The factor on the temperature after each chain.",
);
const CHAIN: Parameter = Parameter::whole(
    "chain",
    "auto",
    1..=10_000_000,
    "The moves at each temperature; auto is the square of the number of free cells.",
)
.or(&["auto"]);
const REHEAT: Parameter = Parameter::limit(
    "reheat",
    "20",
    "Start afresh after this many chains in a row that lower no cost.",
);
const COST: Parameter = Cost::parameter("missing");

/// The random moves whose costs set the first temperature.
const WALK: usize = 200;
/// A swap raises the missing digits by 4 at most. Other costs can rise by more than these, which counts as the last.
const RISES: usize = 32;
/// The moves between two reports to the timeout.
const MOVES_AT_ONCE: usize = 1024;

pub(crate) struct Annealing {
    cooling: f64,
    chain: Option<usize>,
    reheat: u64,
    cost: Cost,
}

impl Method for Annealing {
    const PARAMETERS: &[Parameter] = &[COOLING, CHAIN, REHEAT, COST];

    /// The cells that have another free cell in their box.
    type Plan = Vec<usize>;

    fn new(arguments: &Arguments) -> Result<Self, Error> {
        let chain = arguments.number(&CHAIN).map(|moves| moves as usize);
        Ok(Self {
            cooling: arguments.real(&COOLING),
            chain,
            reheat: arguments.limit(&REHEAT),
            cost: Cost::new(arguments, &COST),
        })
    }

    fn plan(
        &self,
        problem: &Problem,
        _random: Random,
        _stop: &mut Stop,
    ) -> Result<Vec<usize>, Stopped> {
        let boxes = problem.boxes().iter().filter(|house| house.cells.len() > 1);
        Ok(boxes.flat_map(|house| house.cells.iter().copied()).collect())
    }

    fn attempt<'a>(&'a self, movable: &'a Vec<usize>, mut start: Start<'a>) -> impl Attempt {
        let walk = Walk::new(start.problem, movable, self.cost, &mut start.random);
        Cooling { settings: self, walk, temperature: None, idle: 0, random: start.random }
    }
}

struct Cooling<'a> {
    settings: &'a Annealing,
    walk: Walk<'a>,
    /// That of the last chain; `None` before the first.
    temperature: Option<f64>,
    idle: u64,
    random: Random,
}

impl Cooling<'_> {
    /// The standard deviation of the cost over a short random walk.
    fn first_temperature(&mut self) -> f64 {
        let mut walk = self.walk.clone();
        let costs =
            [(); WALK].map(|()| f64::from(walk.try_move(&[u32::MAX; RISES], &mut self.random)));
        let mean = costs.iter().sum::<f64>() / WALK as f64;
        (costs.iter().map(|cost| (cost - mean) * (cost - mean)).sum::<f64>() / WALK as f64).sqrt()
    }
}

impl Attempt for Cooling<'_> {
    fn step(&mut self, stop: &mut Stop) -> Result<Step, Stopped> {
        if self.walk.movable.is_empty() {
            return Ok(Step::new(1, self.walk.cost, true));
        }
        let (temperature, mut moves) = match self.temperature {
            Some(last) => (last * self.settings.cooling, 0),
            None => (self.first_temperature(), WALK),
        };
        self.temperature = Some(temperature);
        let chance = |rise: f64| (libm::exp(-rise / temperature) * f64::from(u32::MAX)) as u32;
        let is_steep = self.walk.problem.penalty.is_some() || self.walk.counts_pairs;
        let (mut chances, highest) = ([u32::MAX; RISES], if is_steep { RISES - 1 } else { 4 });
        (1..=highest).for_each(|rise| chances[rise] = chance(rise as f64));

        let before = self.walk.cost;
        let end = moves + self.settings.chain.unwrap_or(self.walk.digits.len().pow(2));
        while moves < end && self.walk.cost > 0 {
            stop.spend(20 * MOVES_AT_ONCE)?;
            let pause = end.min(moves + MOVES_AT_ONCE);
            while moves < pause && self.walk.cost > 0 {
                self.walk.try_move(&chances, &mut self.random);
                moves += 1;
            }
        }
        self.idle = if self.walk.cost < before { 0 } else { self.idle + 1 };
        Ok(Step::new(moves, self.walk.cost, self.idle >= self.settings.reheat))
    }

    fn grid(&self) -> Grid {
        self.walk.problem.grid(self.walk.digits.iter().copied())
    }

    fn state(&self) -> State {
        vec![("temperature", Value::Number(self.temperature.unwrap_or(0.0)))]
    }
}

#[derive(Clone)]
struct Walk<'a> {
    problem: &'a Problem,
    movable: &'a [usize],
    digits: Vec<u16>,
    /// By row or column, and digit: how often it is there.
    counts: Vec<[u8; 64]>,
    counts_pairs: bool,
    cost: u32,
}

impl<'a> Walk<'a> {
    fn new(problem: &'a Problem, movable: &'a [usize], cost: Cost, random: &mut Random) -> Self {
        let digits = problem.shuffled_boxes(random);
        let (grid, mut counts) =
            (problem.grid(digits.iter().copied()), vec![[0; 64]; problem.lines().len()]);
        for (houses, &digit) in grid.topology().basic_houses().iter().zip(grid.digits()) {
            let [row, column, _] = houses.map(usize::from);
            counts[row][usize::from(digit) - 1] += 1;
            counts[column][usize::from(digit) - 1] += 1;
        }
        let counts_pairs = cost == Cost::Pairs;
        let cost_of = |&count: &u8| match u32::from(count) {
            count if counts_pairs => count * count.saturating_sub(1) / 2,
            count => u32::from(count == 0),
        };
        let in_lines: u32 =
            counts.iter().flat_map(|line| &line[..problem.side()]).map(cost_of).sum();
        let penalty = problem.penalty.as_ref().map_or(0, |own| own.in_full(&digits));
        Self { problem, movable, digits, counts, counts_pairs, cost: in_lines + penalty }
    }

    /// Proposes a swap, and makes it with the chance for its rise in cost. It returns the new cost.
    #[inline]
    fn try_move(&mut self, chances: &[u32; RISES], random: &mut Random) -> u32 {
        let a = self.movable[random.below(self.movable.len())];
        let [row_a, column_a, house] = self.problem.cells[a].houses;
        let cells = &self.problem.houses[house].cells;
        // The last cell stands in for `a` itself.
        let drawn = cells[random.below(cells.len() - 1)];
        let b = if drawn == a { cells[cells.len() - 1] } else { drawn };
        let [row_b, column_b, _] = self.problem.cells[b].houses;

        let (x, y) = (usize::from(self.digits[a]) % 64, usize::from(self.digits[b]) % 64);
        let change = |from: usize, to: usize| {
            let (here, there) = (&self.counts[from], &self.counts[to]);
            if self.counts_pairs {
                let made = i32::from(here[y]) + i32::from(there[x]);
                let parted = i32::from(here[x]) + i32::from(there[y]) - 2;
                return (made - parted) * i32::from(from != to);
            }
            let lost = i32::from(here[x] == 1) + i32::from(there[y] == 1);
            let won = i32::from(here[y] == 0) + i32::from(there[x] == 0);
            (lost - won) * i32::from(from != to)
        };
        let mut rise = change(row_a, row_b) + change(column_a, column_b);
        if let Some(penalty) = &self.problem.penalty {
            rise += penalty.change_by_swap([a, b], &mut self.digits);
        }
        if random.bits() as u32 <= chances[rise.clamp(0, RISES as i32 - 1) as usize] {
            for (from, to) in [(row_a, row_b), (column_a, column_b)] {
                self.counts[from][y] += 1;
                self.counts[to][x] += 1;
                self.counts[from][x] -= 1;
                self.counts[to][y] -= 1;
            }
            self.digits.swap(a, b);
            self.cost = self.cost.saturating_add_signed(rise);
        }
        self.cost
    }
}

#[cfg(test)]
#[test]
fn the_running_cost_is_that_of_the_grid() {
    let empty = crate::Puzzle::new(Grid::empty(crate::Shape::CLASSIC));
    let (problem, movable) = (Problem::new(&empty), Vec::from_iter(0..81));
    for cost in [Cost::Missing, Cost::Pairs] {
        let mut random = Random::new(1, 0);
        let mut walk = Walk::new(&problem, &movable, cost, &mut random);
        for _ in 0..200 {
            let running = walk.try_move(&[u32::MAX; RISES], &mut random);
            let pairs = (0..81).flat_map(|a| (0..a).map(move |b| (a, b))).filter(|&(a, b)| {
                walk.digits[a] == walk.digits[b] && (a / 9 == b / 9 || a % 9 == b % 9)
            });
            let missing = problem.grid(walk.digits.iter().copied()).cost();
            assert_eq!(running, if cost == Cost::Pairs { pairs.count() as u32 } else { missing });
        }
    }
}
