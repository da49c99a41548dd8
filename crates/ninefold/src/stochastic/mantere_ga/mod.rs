//! Mantere and Koljonen's genetic algorithm, as the Ret-GA paper describes its baseline.
//!
//! Each box is a permutation, so only rows and columns can be wrong.

mod genes;
mod mutation;
mod objective;

use genes::{CAPACITY, Descents, Genes, Layout};
use mutation::Mutator;
use objective::{LANES, Objective};

use super::block::{self, Block, KERNEL, Kernel, KernelChoice, scale};
use super::driver::{Attempt, Limits, Method, Stagnation, Start, Step};
use super::noise::Noise;
use super::problem::Problem;
use crate::Error;
use crate::grid::Grid;
use crate::run::{Arguments, Parameter, Random, State, Stop, Stopped, Value};

const POPULATION: Parameter =
    Parameter::whole("population", "600", 2..=2_000, "The number of grids.");
const ELITE: Parameter = Parameter::whole(
    "elite",
    "auto",
    0..=2_000,
    "The best grids, which pass to the next generation; auto is 40%.",
)
.or(&["auto"]);
const MUTATION: Parameter = Parameter::real(
    "mutation",
    "0.12",
    0.0..=1.0,
    "The probability that a child's box is mutated.",
);
const RESET: Parameter = Parameter::limit(
    "reset",
    "none",
    "Start afresh after this many generations with no better grid.",
);
const GENERATIONS: Parameter =
    Parameter::limit("generations", "100000", "The most generations in all.").untuned();
const OBJECTIVE: Parameter = Parameter::choice(
    "objective",
    "equation",
    &["equation", "missing"],
    "The paper's equation 1, or only its count of the digits missing from rows and columns.",
);

/// About what equation 1 charges for a missing digit, with the wrong sum and product that come with it.
const MISSING_DIGIT: f64 = 250.0;

pub(crate) struct MantereGa {
    counts_only_missing: bool,
    population: usize,
    elite: usize,
    mutation: f64,
    reset: u64,
    generations: u64,
    kernel: KernelChoice,
}

impl Method for MantereGa {
    const PARAMETERS: &[Parameter] =
        &[POPULATION, ELITE, MUTATION, RESET, GENERATIONS, KERNEL, OBJECTIVE];

    type Plan = (Layout, Objective);

    fn new(arguments: &Arguments) -> Result<Self, Error> {
        let population = arguments.whole(&POPULATION) as usize;
        let elite = match arguments.number(&ELITE) {
            Some(elite) => arguments.at_most(&ELITE, &POPULATION).map(|()| elite as usize)?,
            None => population * 2 / 5,
        };
        Ok(Self {
            counts_only_missing: arguments.pick(&OBJECTIVE, [false, true]),
            population,
            // A generation has at least one child.
            elite: elite.min(population - 1),
            mutation: arguments.real(&MUTATION),
            reset: arguments.limit(&RESET),
            generations: arguments.limit(&GENERATIONS),
            kernel: KernelChoice::new(arguments),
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
    ) -> Result<Self::Plan, Stopped> {
        let layout = Layout::new(problem);
        let objective = Objective::new(problem, &layout, self.counts_only_missing);
        Ok((layout, objective))
    }

    fn attempt<'a>(&'a self, plan: &'a Self::Plan, mut start: Start<'a>) -> impl Attempt {
        Evolution {
            settings: self,
            problem: start.problem,
            objective: &plan.1,
            kernel: self.kernel.on(start.backend),
            members: Genes::new(&plan.0),
            spare: Genes::new(&plan.0),
            ranking: Vec::new(),
            descents: Descents::default(),
            noise: Noise::new(&mut start.random, start.backend),
            mutator: Mutator::new(self.mutation, &mut start.random, start.backend),
            stagnation: Stagnation::new(),
            random: start.random,
        }
    }
}

/// A member's objective, with its number in place of the lowest bits. That makes sorting quick.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Rank(u64);

impl Rank {
    const MEMBER: u64 = CAPACITY as u64 - 1;

    const fn new(objective: f64, member: usize) -> Self {
        Self(objective.to_bits() & !Self::MEMBER | member as u64)
    }

    const fn objective(self) -> f64 {
        f64::from_bits(self.0 & !Self::MEMBER)
    }

    const fn member(self) -> usize {
        (self.0 & Self::MEMBER) as usize
    }
}

struct Evolution<'a> {
    settings: &'a MantereGa,
    problem: &'a Problem,
    objective: &'a Objective,
    kernel: Kernel,
    members: Genes<'a>,
    spare: Genes<'a>,
    /// Best first; empty before the first generation.
    ranking: Vec<Rank>,
    descents: Descents,
    noise: Noise,
    mutator: Mutator,
    stagnation: Stagnation,
    random: Random,
}

impl Evolution<'_> {
    /// Puts the children first, and the elite after them. It returns the number of children.
    fn breed(&mut self) -> usize {
        let MantereGa { population, elite, .. } = *self.settings;
        let (children, random) = (population - elite, &mut self.random);
        let Descents { parents, sides } = &mut self.descents;
        for parents in parents {
            parents.resize(children, 0);
            // The better a grid, the more of these ranges hold it.
            let draws = self.noise.draw(children.div_ceil(block::LANES)).iter();
            for ((parents, draws), least) in
                parents.chunks_mut(block::LANES).zip(draws).zip((elite + 1..).step_by(block::LANES))
            {
                for ((parent, &draw), range) in parents.iter_mut().zip(&draws.0).zip(least as u16..)
                {
                    *parent = self.ranking[usize::from(scale(draw, range))].member() as u16;
                }
            }
        }
        for sides in sides.iter_mut().take(self.problem.side().div_ceil(16)) {
            sides.clear();
            self.noise
                .draw(children.div_ceil(block::LANES))
                .iter()
                .for_each(|draws| sides.extend(draws.0));
        }
        std::mem::swap(&mut self.members, &mut self.spare);
        self.members.inherit(&self.spare, &self.descents);
        self.mutator.mutate(&mut self.members, children, random);

        self.ranking.truncate(elite);
        self.members.keep(&self.spare, children, self.ranking.iter().map(|rank| rank.member()));
        for (place, rank) in (children..).zip(&mut self.ranking) {
            *rank = Rank::new(rank.objective(), place);
        }
        children
    }

    /// Each unit of a variant's penalty counts as a missing digit does.
    fn penalise(&self, objectives: &mut [f64]) {
        let Some(penalty) = &self.problem.penalty else { return };
        let weight = if self.settings.counts_only_missing { 1.0 } else { MISSING_DIGIT };
        let mut group = vec![Block::default(); self.problem.cells.len()];
        for (number, objectives) in objectives.chunks_mut(block::LANES).enumerate() {
            self.members.unpack(number * block::LANES, &mut group);
            let costs = penalty.in_group(self.kernel, &group).0;
            objectives
                .iter_mut()
                .zip(costs)
                .for_each(|(own, cost)| *own += weight * f64::from(cost));
        }
    }

    /// Of grids with one objective, all but the newest go last. Else the elite fills with copies of
    /// one grid, and hardly any run succeeds.
    fn rank(&mut self, objectives: &[f64]) {
        let ranks =
            objectives.iter().zip(0..).map(|(&objective, member)| Rank::new(objective, member));
        let (mut elite, mut newcomers) = (self.ranking.clone(), ranks.collect::<Vec<_>>());
        let count = elite.len() + newcomers.len();
        for ranks in [&mut elite, &mut newcomers] {
            ranks.sort_unstable();
            ranks.push(Rank(u64::MAX));
        }
        self.ranking.resize(count, Rank::default());
        let (mut twins, mut last) = (vec![Rank::default(); count], u64::MAX);
        let (mut elders, mut kept) = (0, 0);
        // A merge with no branch, since nobody could predict one.
        for taken in 0..count {
            let rank = elite[elders].min(newcomers[taken - elders]);
            elders += usize::from(rank == elite[elders]);
            (self.ranking[kept], twins[taken - kept]) = (rank, rank);
            kept += usize::from(std::mem::replace(&mut last, rank.0) ^ rank.0 > Rank::MEMBER);
        }
        self.ranking[kept..].copy_from_slice(&twins[..count - kept]);
    }
}

impl Attempt for Evolution<'_> {
    fn step(&mut self, stop: &mut Stop) -> Result<Step, Stopped> {
        let newcomers = if self.ranking.is_empty() {
            for member in 0..self.settings.population {
                stop.spend(self.problem.cells.len())?;
                self.members.fill(member, &self.problem.shuffled_boxes(&mut self.random));
            }
            self.settings.population
        } else {
            self.breed()
        };
        stop.spend(newcomers * self.problem.cells.len())?;
        let mut objectives = vec![0.0; newcomers.next_multiple_of(LANES)];
        self.objective.evaluate(self.kernel, &self.members, &mut objectives);
        self.penalise(&mut objectives[..newcomers]);
        self.rank(&objectives[..newcomers]);

        let lowest = self.ranking[0].objective();
        Ok(Step::new(newcomers, lowest, self.stagnation.note(lowest) >= self.settings.reset))
    }

    fn grid(&self) -> Grid {
        self.problem.grid(self.members.digits(self.ranking[0].member()))
    }

    fn state(&self) -> State {
        let objectives = self.ranking.iter().map(|rank| rank.objective());
        vec![
            ("objective", Value::Number(self.ranking[0].objective())),
            ("idle", Value::Number(self.stagnation.idle as f64)),
            ("population", Value::Numbers(objectives.collect())),
        ]
    }
}
