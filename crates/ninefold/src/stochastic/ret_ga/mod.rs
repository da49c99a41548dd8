//! Ret-GA (Das, Bhatia, Puri and Deep): a genetic algorithm that starts afresh when it stalls.
//!
//! Any free cell may hold any digit. The paper's fitness is the number of unequal pairs of cells in
//! houses; the cost here is the number of equal ones, which orders grids the same way.

mod operators;
mod selection;

use selection::{Elitism, Selection};

use super::block::{Block, KERNEL, Kernel, KernelChoice, LANES, scale, threshold};
use super::costs::Cost;
use super::driver::{Attempt, Limits, Method, Stagnation, Start, Step};
use super::noise::Noise;
use super::population::{Population, cheapest, sort_by_cost};
use super::problem::Problem;
use crate::Error;
use crate::grid::Grid;
use crate::run::{Arguments, Parameter, Random, State, Stop, Stopped, Value};

const POPULATION: Parameter = Parameter::whole(
    "population",
    "auto",
    2..=2_000,
    "The number of grids; auto is ten for each digit.",
)
.or(&["auto"]);
const CROSSOVER: Parameter = Parameter::real(
    "crossover",
    "0.8",
    0.0..=1.0,
    "The probability that a pair swaps every other row.",
);
const MUTATION: Parameter =
    Parameter::real("mutation", "0.2", 0.0..=1.0, "The probability that a free cell is redrawn.");
const ELITISM: Parameter = Parameter::choice(
    "elitism",
    "distinct",
    &["distinct", "best", "alternate", "alternate-worst"],
    "Who survives: the best but for children that equal a parent; the best; or, as the paper \
     says, every other one by rank, counted from the best or from the worst.",
);
const SELECTION: Parameter = Parameter::choice(
    "selection",
    "neighbours",
    &["neighbours", "tournament", "roulette"],
    "Who mates: every grid with its neighbour by rank; the winners of tournaments; or grids drawn \
     in proportion to their fitness.",
);
const TOURNAMENT: Parameter = Parameter::whole(
    "tournament",
    "2",
    2..=100,
    "With selection=tournament: the grids in each one.",
);
const MERGE: Parameter = Parameter::choice(
    "merge",
    "pool",
    &["pool", "population"],
    "The children compete with the grids that were selected to mate, or with the whole population.",
);
const REPAIR: Parameter = Parameter::choice(
    "repair",
    "lines",
    &["lines", "houses"],
    "Repeats of a given are removed from rows and columns, or from boxes too.",
);
const RESET: Parameter = Parameter::whole(
    "reset",
    "auto",
    1..=1_000_000_000,
    "Start afresh after this many generations with no better grid; auto goes by the givens.",
)
.or(&["auto"]);
const GENERATIONS: Parameter =
    Parameter::limit("generations", "50000", "The most generations in all.").untuned();
const COST: Parameter = Cost::parameter("pairs");

pub(crate) struct RetGa {
    population: Option<usize>,
    crossover: f64,
    mutation: u16,
    elitism: Elitism,
    /// Of rows, columns and boxes, how many are repaired.
    repaired_kinds: usize,
    selection: Selection,
    merges_pool: bool,
    reset: Option<u64>,
    generations: u64,
    kernel: KernelChoice,
    cost: Cost,
}

impl Method for RetGa {
    const PARAMETERS: &[Parameter] = &[
        POPULATION,
        CROSSOVER,
        MUTATION,
        ELITISM,
        REPAIR,
        RESET,
        GENERATIONS,
        KERNEL,
        SELECTION,
        TOURNAMENT,
        MERGE,
        COST,
    ];

    type Plan = ();

    fn new(arguments: &Arguments) -> Result<Self, Error> {
        use Elitism::{Alternate, AlternateWorst, Best, Distinct};

        let tournament = Selection::Tournament(arguments.whole(&TOURNAMENT) as usize);
        Ok(Self {
            population: arguments.number(&POPULATION).map(|size| size as usize),
            crossover: arguments.real(&CROSSOVER),
            mutation: threshold(arguments.real(&MUTATION)),
            elitism: arguments.pick(&ELITISM, [Distinct, Best, Alternate, AlternateWorst]),
            selection: arguments
                .pick(&SELECTION, [Selection::Neighbours, tournament, Selection::Roulette]),
            merges_pool: arguments.pick(&MERGE, [true, false]),
            repaired_kinds: arguments.pick(&REPAIR, [2, 3]),
            reset: arguments.number(&RESET),
            generations: arguments.limit(&GENERATIONS),
            kernel: KernelChoice::new(arguments),
            cost: Cost::new(arguments, &COST),
        })
    }

    fn limits(&self) -> Limits {
        Limits { iterations: self.generations, ..Limits::NONE }
    }

    fn plan(&self, _problem: &Problem, _random: Random, _stop: &mut Stop) -> Result<(), Stopped> {
        Ok(())
    }

    fn attempt<'a>(&'a self, (): &(), mut start: Start<'a>) -> impl Attempt {
        let problem = start.problem;
        let size = self.population.unwrap_or(10 * problem.side());
        let grids = Population::new(size, problem.cells.len());
        Evolution {
            settings: self,
            problem,
            size,
            reset: self.reset.unwrap_or_else(|| reset_point(problem)),
            kernel: self.kernel.on(start.backend),
            parents: grids.clone(),
            children: grids.clone(),
            spare: grids,
            costs: Vec::new(),
            stagnation: Stagnation::new(),
            noise: Noise::new(&mut start.random, start.backend),
            random: start.random,
        }
    }
}

/// The paper's table. Other sizes go by the share of their cells that is given.
fn reset_point(problem: &Problem) -> u64 {
    let cells = problem.shape().cell_count();
    match (cells - problem.cells.len()) * 81 / cells {
        ..=27 => 2000,
        28..=29 => 350,
        30..=31 => 300,
        _ => 200,
    }
}

struct Evolution<'a> {
    settings: &'a RetGa,
    problem: &'a Problem,
    size: usize,
    reset: u64,
    kernel: Kernel,
    parents: Population,
    children: Population,
    spare: Population,
    /// The parents' costs, and then the children's; empty before the first generation.
    costs: Vec<u16>,
    stagnation: Stagnation,
    noise: Noise,
    random: Random,
}

impl Evolution<'_> {
    fn member(&self, member: usize) -> impl Iterator<Item = u16> + Clone {
        match member.checked_sub(self.size) {
            None => self.parents.digits(member),
            Some(child) => self.children.digits(child),
        }
    }

    fn repair(&mut self, group: &mut [Block]) {
        let kinds = self.settings.repaired_kinds.min(self.problem.kinds());
        let houses = &self.problem.houses[..kinds * self.problem.side()];
        operators::repair(self.kernel, houses, self.noise.draw(kinds * group.len()), group);
    }

    fn score(&mut self, group: &[Block]) {
        self.costs.extend(self.settings.cost.of_group(self.kernel, self.problem, group).0);
    }

    fn populate(&mut self, stop: &mut Stop) -> Result<(), Stopped> {
        let (mut groups, side) =
            (std::mem::take(&mut self.parents.groups), self.problem.side() as u16);
        for group in &mut groups {
            stop.spend(LANES * group.len())?;
            for (digits, draws) in group.iter_mut().zip(self.noise.draw(self.problem.cells.len())) {
                digits.0 = draws.0.map(|draw| scale(draw, side));
            }
            self.repair(group);
            self.score(group);
        }
        self.parents.groups = groups;
        self.costs.truncate(self.size);
        Ok(())
    }

    /// Chooses the next population among the last one and its children.
    fn keep_survivors(&mut self, stop: &mut Stop) -> Result<(), Stopped> {
        let mut ranked: Vec<usize> = (0..self.costs.len()).collect();
        if !self.settings.elitism.alternates() {
            let worst = self.costs[..self.size].iter().copied().max().unwrap_or(0);
            let is_twin = |child| {
                self.settings.elitism == Elitism::Distinct
                    && operators::holds(self.kernel, &self.parents, self.size, self.member(child))
            };
            ranked.truncate(self.size);
            for child in (self.size..self.costs.len()).filter(|&child| self.costs[child] <= worst) {
                stop.spend(self.parents.groups.len() * self.problem.cells.len())?;
                ranked.extend((!is_twin(child)).then_some(child));
            }
        }
        self.random.shuffle(&mut ranked);
        sort_by_cost(&mut ranked, &self.costs);
        let ranked = self.settings.elitism.survivors(ranked, self.size);

        let source = |&member: &usize| match member.checked_sub(self.size) {
            None => (&self.parents, member),
            Some(child) => (&self.children, child),
        };
        self.spare.gather(&ranked.iter().map(source).collect::<Vec<_>>());
        std::mem::swap(&mut self.parents, &mut self.spare);
        self.costs = ranked.iter().map(|&member| self.costs[member]).collect();
        Ok(())
    }

    /// The fitness of a solution: every pair of cells in every house is unequal.
    fn best_fitness(&self) -> f64 {
        let side = self.problem.side();
        (self.problem.kinds() * side * side * (side - 1) / 2) as f64
    }

    /// Starts each child as a copy of a grid of the mating pool.
    fn select_mates(&mut self) {
        let best_fitness = self.best_fitness();
        let Some(pool) = self.settings.selection.pool(&self.costs, best_fitness, &mut self.random)
        else {
            return self.children.groups.clone_from(&self.parents.groups);
        };
        self.children.gather(&pool.iter().map(|&mate| (&self.parents, mate)).collect::<Vec<_>>());
        if self.settings.merges_pool {
            self.parents.groups.clone_from(&self.children.groups);
            self.costs = pool.iter().map(|&mate| self.costs[mate]).collect();
        }
    }

    fn breed(&mut self, stop: &mut Stop) -> Result<(), Stopped> {
        let (kernel, side) = (self.kernel, self.problem.side() as u16);
        let mut groups = std::mem::take(&mut self.children.groups);
        for (number, group) in groups.iter_mut().enumerate() {
            stop.spend(LANES * group.len())?;
            let mut crossing = Block::default();
            let members = LANES.min(self.size - number * LANES);
            for pair in crossing.0[..members].as_chunks_mut().0 {
                *pair = [u16::from(self.random.unit() < self.settings.crossover); 2];
            }
            operators::cross(kernel, self.problem, &crossing, group);
            self.repair(group);
            // The paper looks for a solution here too, before mutation can spoil it.
            if !Cost::Missing.of_group(kernel, self.problem, group).0[..members].contains(&0) {
                let draws = self.noise.draw(2 * group.len());
                operators::mutate(kernel, side, self.settings.mutation, draws, group);
                self.repair(group);
            }
            self.score(group);
        }
        self.children.groups = groups;
        self.costs.truncate(2 * self.size);
        Ok(())
    }
}

impl Attempt for Evolution<'_> {
    fn step(&mut self, stop: &mut Stop) -> Result<Step, Stopped> {
        let evaluations = if self.costs.is_empty() {
            self.populate(stop)?;
            self.size
        } else {
            self.keep_survivors(stop)?;
            self.select_mates();
            self.breed(stop)?;
            2 * self.size
        };
        let cost = self.costs[cheapest(&self.costs)];
        Ok(Step::new(evaluations, cost, self.stagnation.note(cost) >= self.reset))
    }

    fn grid(&self) -> Grid {
        self.problem.grid(self.member(cheapest(&self.costs)))
    }

    fn state(&self) -> State {
        let fitness = |&cost: &u16| self.best_fitness() - f64::from(cost);
        vec![
            ("fitness", Value::Number(fitness(&self.costs[cheapest(&self.costs)]))),
            ("idle", Value::Number(self.stagnation.idle as f64)),
            ("population", Value::Numbers(self.costs[..self.size].iter().map(fitness).collect())),
        ]
    }
}
