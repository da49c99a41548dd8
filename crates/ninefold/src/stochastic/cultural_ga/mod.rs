//! The cultural genetic algorithm of the KTH thesis.
//!
//! Beside the population stands a belief space. Its fixed knowledge is each cell's candidates,
//! which no gene leaves. What it learns from the best grids ([`belief`]) steers mutation.

mod belief;
mod matching;
mod packed;

use belief::Belief;
use packed::Genes;

use super::block::{KERNEL, Kernel, KernelChoice};
use super::costs::Cost;
use super::driver::{Attempt, Limits, Method, Stagnation, Start, Step};
use super::population::{Population, cheapest, sort_by_cost, tournament};
use super::problem::{House, Problem, random_digit};
use crate::Error;
use crate::grid::{Grid, set_bits};
use crate::run::{Arguments, Parameter, Random, State, Stop, Stopped, Value};

const BELIEF: Parameter = Parameter::choice(
    "belief",
    "learned",
    &["learned", "fixed"],
    "The belief space learns from the best grids, or knows only the candidates.",
);
const GENES: Parameter = Parameter::choice(
    "genes",
    "boxes",
    &["boxes", "cells"],
    "A gene is a box's permutation, or one cell's digit as in the thesis.",
);
const POPULATION: Parameter =
    Parameter::whole("population", "100", 2..=2_000, "The number of grids.");
const MUTATION: Parameter = Parameter::real(
    "mutation",
    "0.3",
    0.0..=1.0,
    "The probability that a child's box gets one swap, or one cell redrawn.",
);
const ACCEPTED: Parameter = Parameter::real(
    "accepted",
    "0.1",
    0.0..=1.0,
    "The share of the grids that the belief learns from.",
);
const LEARNING: Parameter = Parameter::real(
    "learning",
    "0.2",
    0.0..=1.0,
    "The share of the belief that a generation replaces.",
);
const RESET: Parameter = Parameter::limit(
    "reset",
    "100",
    "Start afresh after this many generations with no better grid.",
);
const GENERATIONS: Parameter =
    Parameter::limit("generations", "none", "The most generations in all.").untuned();
const COST: Parameter = Cost::parameter("missing");

pub(crate) struct CulturalGa {
    learns: bool,
    genes_are_boxes: bool,
    population: usize,
    mutation: f64,
    accepted: f64,
    learning: f32,
    reset: u64,
    generations: u64,
    kernel: KernelChoice,
    cost: Cost,
}

impl Method for CulturalGa {
    const PARAMETERS: &[Parameter] = &[
        BELIEF,
        GENES,
        POPULATION,
        MUTATION,
        ACCEPTED,
        LEARNING,
        RESET,
        GENERATIONS,
        KERNEL,
        COST,
    ];

    type Plan = ();

    fn new(arguments: &Arguments) -> Result<Self, Error> {
        Ok(Self {
            learns: arguments.pick(&BELIEF, [true, false]),
            genes_are_boxes: arguments.pick(&GENES, [true, false]),
            population: arguments.whole(&POPULATION) as usize,
            mutation: arguments.real(&MUTATION),
            accepted: arguments.real(&ACCEPTED),
            learning: arguments.real(&LEARNING) as f32,
            reset: arguments.limit(&RESET),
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

    fn attempt<'a>(&'a self, (): &(), start: Start<'a>) -> impl Attempt {
        let grids = Population::new(self.population, start.problem.cells.len());
        Culture {
            settings: self,
            problem: start.problem,
            kernel: self.kernel.on(start.backend),
            members: grids.clone(),
            spare: grids,
            genes: None,
            costs: Vec::new(),
            belief: self.learns.then(|| Belief::new(start.problem)),
            stagnation: Stagnation::new(),
            random: start.random,
        }
    }
}

struct Culture<'a> {
    settings: &'a CulturalGa,
    problem: &'a Problem,
    kernel: Kernel,
    members: Population,
    spare: Population,
    /// The members again, where the vector kernel breeds them.
    genes: Option<Genes>,
    /// Empty before the first generation.
    costs: Vec<u16>,
    belief: Option<Belief>,
    stagnation: Stagnation,
    random: Random,
}

impl Culture<'_> {
    fn populate(&mut self, stop: &mut Stop) -> Result<(), Stopped> {
        let (problem, random) = (self.problem, &mut self.random);
        for member in 0..self.settings.population {
            stop.spend(problem.cells.len() * problem.side())?;
            if self.settings.genes_are_boxes {
                self.members.set(member, matching::random_boxes(problem, random));
            } else {
                let digit = |candidates| random_digit(candidates, problem.side(), random);
                self.members
                    .set(member, problem.cells.iter().map(|cell| cell.candidates).map(digit));
            }
        }
        if let Kernel::Vector(backend) = self.kernel
            && self.settings.genes_are_boxes
            && problem.side() <= packed::LARGEST_SIDE
        {
            self.genes = Some(Genes::of(&self.members, problem, backend));
        }
        Ok(())
    }

    fn breed(&mut self, stop: &mut Stop) -> Result<(), Stopped> {
        if let Self { genes: Some(genes), problem, belief, costs, random, members, .. } = self {
            genes.breed(
                (problem, belief.as_ref()),
                (costs, self.settings.mutation),
                random,
                members,
            );
            return Ok(());
        }
        std::mem::swap(&mut self.members, &mut self.spare);
        // The one elite comes last, so that a child that equals it takes its place.
        let last = self.settings.population - 1;
        self.members.set(last, self.spare.digits(cheapest(&self.costs)));
        for child in 0..last {
            stop.spend(self.problem.cells.len())?;
            let parents = [(); 2].map(|()| tournament(&self.costs, &mut self.random));
            if self.settings.genes_are_boxes {
                self.members.cross(
                    child,
                    &self.spare,
                    parents,
                    self.problem.by_box(self.random.bits()),
                );
            } else {
                let sides = std::iter::repeat_with(|| self.random.bits() & 1 == 1);
                self.members.cross(child, &self.spare, parents, sides);
            }
            for house in self.problem.boxes() {
                if self.random.unit() < self.settings.mutation && !house.cells.is_empty() {
                    self.mutate(child, house);
                }
            }
        }
        Ok(())
    }

    /// With a belief, the change falls on a doubtful digit, and favours trusted ones.
    fn mutate(&mut self, member: usize, house: &House) -> Option<()> {
        let Self { problem, members, belief, random, .. } = self;
        let digit = |cell| members.digit(member, cell);
        let allows = |cell: usize, digit: u16| problem.cells[cell].candidates >> digit & 1 == 1;
        let can_swap = |a, b| a != b && allows(a, digit(b)) && allows(b, digit(a));
        let cells = house.cells.iter().copied();
        let cell = match belief {
            Some(belief) => {
                random.roulette(cells.clone(), |cell| belief.doubt(cell, digit(cell)))?
            }
            None => house.cells[random.below(house.cells.len())],
        };

        if !self.settings.genes_are_boxes {
            let others = set_bits(problem.cells[cell].candidates & !(1 << digit(cell)));
            let appeal =
                |digit| belief.as_ref().map_or(1.0, |belief| belief.appeal(cell, digit as u16));
            *members.digit_mut(member, cell) = random.roulette(others, appeal)? as u16;
            return Some(());
        }
        let other = match belief {
            Some(belief) => {
                random.roulette(cells.filter(|&other| can_swap(cell, other)), |other| {
                    belief.appeal(cell, digit(other))
                        + belief.appeal(other, digit(cell))
                        + belief.doubt(other, digit(other))
                })
            }
            None => {
                let others =
                    cells.filter(|&other| other != cell).nth(random.below(house.cells.len() - 1));
                others.filter(|&other| can_swap(cell, other))
            }
        };
        members.swap(member, [cell, other?]);
        Some(())
    }
}

impl Attempt for Culture<'_> {
    fn step(&mut self, stop: &mut Stop) -> Result<Step, Stopped> {
        let settings = self.settings;
        if self.costs.is_empty() {
            self.populate(stop)?
        } else {
            self.breed(stop)?
        }
        self.costs = settings.cost.of_population(self.kernel, self.problem, &self.members, stop)?;
        self.costs.truncate(settings.population);

        if let Some(belief) = &mut self.belief {
            let mut accepted: Vec<usize> = (0..settings.population).collect();
            sort_by_cost(&mut accepted, &self.costs);
            accepted.truncate(((settings.accepted * settings.population as f64) as usize).max(1));
            belief.learn(self.kernel, self.problem, &self.members, &accepted, settings.learning);
        }
        let cost = self.costs[cheapest(&self.costs)];
        Ok(Step::new(settings.population, cost, self.stagnation.note(cost) >= settings.reset))
    }

    fn grid(&self) -> Grid {
        self.problem.grid(self.members.digits(cheapest(&self.costs)))
    }

    fn state(&self) -> State {
        let mut state = vec![
            ("idle", Value::Number(self.stagnation.idle as f64)),
            ("population", Value::Numbers(self.costs.iter().map(|&cost| cost.into()).collect())),
        ];
        state.extend(self.belief.iter().map(|belief| ("belief", belief.shares(self.problem))));
        state
    }
}
