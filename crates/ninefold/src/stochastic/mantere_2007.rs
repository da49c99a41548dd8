//! Mantere and Koljonen's second genetic algorithm (2007), built from a description of the paper.
//!
//! Boxes are permutations, and the cost is the digits missing from rows and columns. The population
//! is tiny. What keeps it moving is *aging*: a grid that survives a generation costs one more, so
//! that no grid stays the best for long.
//!
//! Most of the work is swaps that are tried and refused, in different cells for each child. Counting
//! each line's digits makes those cheap, where vector instructions would not.

use std::hint::select_unpredictable;

use super::driver::{Attempt, Limits, Method, Start, Step};
use super::population::sort_by_cost;
use super::problem::{FreeCell, Problem};
use crate::Error;
use crate::grid::Grid;
use crate::run::{Arguments, Parameter, Random, State, Stop, Stopped, Value};

const POPULATION: Parameter =
    Parameter::whole("population", "21", 2..=2_000, "The number of grids.");
const MUTATION: Parameter =
    Parameter::real("mutation", "0.3", 0.0..=1.0, "The probability that a child's box is mutated.");
const SWAPS: Parameter =
    Parameter::whole("swaps", "5", 1..=20, "A mutation tries from one to this many swaps.");
const SLACK: Parameter = Parameter::whole(
    "slack",
    "2",
    0..=256,
    "A swap is refused if its two digits would have more repeats than this in their rows and columns.",
);
const AGING: Parameter = Parameter::flag(
    "aging",
    "true",
    "The best grid costs one more for each generation that it survives.",
);
const RESTART: Parameter =
    Parameter::limit("restart", "2000", "Start afresh after this many generations.");
const GENERATIONS: Parameter =
    Parameter::limit("generations", "100000", "The most generations in all.").untuned();

pub(crate) struct Mantere2007 {
    population: usize,
    mutation: f64,
    swaps: usize,
    slack: usize,
    ages: bool,
    restart: u64,
    generations: u64,
}

impl Method for Mantere2007 {
    const PARAMETERS: &[Parameter] =
        &[POPULATION, MUTATION, SWAPS, SLACK, AGING, RESTART, GENERATIONS];

    type Plan = LineCounts;

    fn new(arguments: &Arguments) -> Result<Self, Error> {
        Ok(Self {
            population: arguments.whole(&POPULATION) as usize,
            mutation: arguments.real(&MUTATION),
            swaps: arguments.whole(&SWAPS) as usize,
            slack: arguments.whole(&SLACK) as usize,
            ages: arguments.flag(&AGING),
            restart: arguments.limit(&RESTART),
            generations: arguments.limit(&GENERATIONS),
        })
    }

    fn limits(&self) -> Limits {
        Limits { iterations: self.generations, ..Limits::NONE }
    }

    fn plan(
        &self,
        problem: &Problem,
        _random: Random,
        _stop: &mut Stop,
    ) -> Result<LineCounts, Stopped> {
        Ok(LineCounts::of_givens(problem))
    }

    fn attempt<'a>(&'a self, givens: &'a LineCounts, start: Start<'a>) -> impl Attempt {
        let grids = vec![vec![0; start.problem.cells.len()]; self.population];
        Evolution {
            settings: self,
            problem: start.problem,
            givens,
            counts: givens.clone(),
            members: grids.clone(),
            spare: grids,
            costs: vec![0; self.population],
            ranking: Vec::new(),
            generations: 0,
            random: start.random,
        }
    }
}

/// How often each digit stands in each row and column.
#[derive(Clone)]
pub(crate) struct LineCounts {
    /// By line and digit.
    counts: Vec<[u8; 64]>,
    /// The counts that are zero.
    missing: u16,
}

impl LineCounts {
    fn of_givens(problem: &Problem) -> Self {
        let lines = &problem.houses[problem.lines()];
        let counts =
            lines.iter().map(|line| std::array::from_fn(|d| (!line.missing >> d & 1) as u8));
        Self { counts: counts.collect(), missing: 2 * problem.cells.len() as u16 }
    }

    #[inline]
    fn add(&mut self, cell: &FreeCell, digit: u16) {
        for &line in &cell.houses[..2] {
            let count = &mut self.counts[line][usize::from(digit) % 64];
            self.missing -= u16::from(*count == 0);
            *count += 1;
        }
    }

    #[inline]
    fn remove(&mut self, cell: &FreeCell, digit: u16) {
        for &line in &cell.houses[..2] {
            let count = &mut self.counts[line][usize::from(digit) % 64];
            *count -= 1;
            self.missing += u16::from(*count == 0);
        }
    }

    /// The repeats that two cells' digits would have in their rows and columns, if they were swapped.
    #[inline]
    fn repeats_if_swapped(&self, [a, b]: [&FreeCell; 2], [x, y]: [u16; 2]) -> usize {
        let count = |line: usize, digit| usize::from(self.counts[line][usize::from(digit) % 64]);
        let in_lines = |kind: usize| {
            let (here, there) = (a.houses[kind], b.houses[kind]);
            // In a line that holds both cells, each digit has been counted where it stood.
            count(here, y) + count(there, x) - 2 * usize::from(here == there)
        };
        in_lines(0) + in_lines(1)
    }
}

struct Evolution<'a> {
    settings: &'a Mantere2007,
    problem: &'a Problem,
    givens: &'a LineCounts,
    /// Those of the member in hand.
    counts: LineCounts,
    /// By member and free cell.
    members: Vec<Vec<u16>>,
    spare: Vec<Vec<u16>>,
    /// By member, with the survivor's age added.
    costs: Vec<u16>,
    /// The members, best first; empty before the first generation.
    ranking: Vec<usize>,
    generations: u64,
    random: Random,
}

impl Evolution<'_> {
    fn populate(&mut self, stop: &mut Stop) -> Result<(), Stopped> {
        for member in 0..self.settings.population {
            stop.spend(self.problem.cells.len())?;
            self.members[member] = self.problem.shuffled_boxes(&mut self.random);
            self.count(member);
            self.costs[member] = self.cost(member);
        }
        Ok(())
    }

    /// The best grid becomes member 0, and all others are replaced by children.
    fn breed(&mut self, stop: &mut Stop) -> Result<(), Stopped> {
        std::mem::swap(&mut self.members, &mut self.spare);
        self.members[0].copy_from_slice(&self.spare[self.ranking[0]]);
        self.costs[0] = self.costs[self.ranking[0]].saturating_add(self.settings.ages.into());
        for child in 1..self.settings.population {
            stop.spend(self.problem.cells.len())?;
            // The better a grid, the more of these ranges hold it.
            let [first, second] =
                [(); 2].map(|()| &self.spare[self.ranking[self.random.below(child)]]);
            let genes = first.iter().zip(second).zip(self.problem.by_box(self.random.bits()));
            for (digit, ((&a, &b), side)) in self.members[child].iter_mut().zip(genes) {
                *digit = select_unpredictable(side, b, a);
            }
            self.count(child);
            self.mutate(child);
            self.costs[child] = self.cost(child);
        }
        Ok(())
    }

    /// The counts are this member's.
    fn cost(&self, member: usize) -> u16 {
        let penalty =
            self.problem.penalty.as_ref().map(|own| own.of(|cell| self.members[member][cell]));
        self.counts.missing + penalty.unwrap_or(0)
    }

    fn count(&mut self, member: usize) {
        self.counts.counts.copy_from_slice(&self.givens.counts);
        self.counts.missing = self.givens.missing;
        for (cell, &digit) in self.problem.cells.iter().zip(&self.members[member]) {
            self.counts.add(cell, digit);
        }
    }

    fn mutate(&mut self, child: usize) {
        let digits = &mut self.members[child];
        for house in self.problem.boxes() {
            if self.random.unit() >= self.settings.mutation {
                continue;
            }
            for _ in 0..=self.random.below(self.settings.swaps) {
                let Some(places) = self.random.two_below(house.cells.len()) else { break };
                let [a, b] = places.map(|place| house.cells[place]);
                let cells = [&self.problem.cells[a], &self.problem.cells[b]];
                let [x, y] = [digits[a], digits[b]];
                if self.counts.repeats_if_swapped(cells, [x, y]) <= self.settings.slack {
                    for (cell, old, new) in [(cells[0], x, y), (cells[1], y, x)] {
                        self.counts.remove(cell, old);
                        self.counts.add(cell, new);
                    }
                    digits.swap(a, b);
                }
            }
        }
    }
}

impl Attempt for Evolution<'_> {
    fn step(&mut self, stop: &mut Stop) -> Result<Step, Stopped> {
        let (size, is_first) = (self.settings.population, self.ranking.is_empty());
        if is_first {
            self.populate(stop)?;
        } else {
            self.breed(stop)?;
        }
        self.ranking = (0..size).collect();
        sort_by_cost(&mut self.ranking, &self.costs);
        self.generations += 1;
        let (cost, is_last) =
            (self.costs[self.ranking[0]], self.generations >= self.settings.restart);
        // An aged survivor costs less than this, but it has been seen before.
        Ok(Step {
            least_cost: cost.into(),
            ..Step::new(size - usize::from(!is_first), cost, is_last)
        })
    }

    fn grid(&self) -> Grid {
        self.problem.grid(self.members[self.ranking[0]].iter().copied())
    }

    fn state(&self) -> State {
        let costs = self.ranking.iter().map(|&member| self.costs[member].into());
        vec![("population", Value::Numbers(costs.collect()))]
    }
}

#[cfg(test)]
#[test]
fn the_counts_foretell_a_swap_as_the_grid_then_shows_it() {
    let puzzle =
        "1....7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3..";
    let (problem, mut random) = (Problem::new(&puzzle.parse().unwrap()), Random::new(1, 0));
    for house in problem.boxes().iter().cycle().take(200) {
        let (mut digits, mut counts) =
            (problem.shuffled_boxes(&mut random), LineCounts::of_givens(&problem));
        problem.cells.iter().zip(&digits).for_each(|(cell, &digit)| counts.add(cell, digit));
        assert_eq!(problem.grid(digits.iter().copied()).cost(), counts.missing.into());

        let pair = random.two_below(house.cells.len()).unwrap().map(|place| house.cells[place]);
        let foretold =
            counts.repeats_if_swapped(pair.map(|c| &problem.cells[c]), pair.map(|c| digits[c]));
        digits.swap(pair[0], pair[1]);
        let grid = problem.grid(digits);
        let repeats = pair.map(|cell| problem.cells[cell].index).map(|own| {
            let is_peer = |&other: &usize| (other / 9 == own / 9) != (other % 9 == own % 9);
            (0..81)
                .filter(is_peer)
                .filter(|&other| grid.digits()[other] == grid.digits()[own])
                .count()
        });
        assert_eq!(foretold, repeats[0] + repeats[1]);
    }
}
