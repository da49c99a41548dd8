//! Mantere and Koljonen's genetic algorithm, as the Ret-GA paper describes its baseline.
//!
//! Each box is a permutation, so only rows and columns can be wrong.

use super::block::{Block, KERNEL, Kernel, KernelChoice, LANES};
use super::costs::missing_in_group;
use super::driver::{Attempt, Limits, Method, Stagnation, Start, Step};
use super::population::Population;
use super::problem::Problem;
use crate::Error;
use crate::grid::{DigitSet, Grid, set_bits};
use crate::run::{Arguments, Parameter, Random, State, Value, on_backend};

const POPULATION: Parameter =
    Parameter::whole("population", "1000", 2..=2_000, "The number of grids.");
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
    Parameter::limit("generations", "100000", "The most generations in all.");

pub(crate) struct MantereGa {
    population: usize,
    elite: usize,
    mutation: f64,
    reset: u64,
    generations: u64,
    kernel: KernelChoice,
}

impl Method for MantereGa {
    const PARAMETERS: &[Parameter] = &[POPULATION, ELITE, MUTATION, RESET, GENERATIONS, KERNEL];

    type Plan = ();

    fn new(arguments: &Arguments) -> Result<Self, Error> {
        let population = arguments.whole(&POPULATION) as usize;
        let elite = match arguments.number(&ELITE) {
            Some(elite) => arguments.at_most(&ELITE, &POPULATION).map(|()| elite as usize)?,
            None => population * 2 / 5,
        };
        Ok(Self {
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

    fn plan(&self, _problem: &Problem, _random: Random) {}

    fn attempt<'a>(&'a self, (): &(), start: Start<'a>) -> impl Attempt {
        let grids = Population::new(self.population, start.problem.cells.len());
        Evolution {
            settings: self,
            problem: start.problem,
            kernel: self.kernel.on(start.backend),
            members: grids.clone(),
            spare: grids,
            ranking: Vec::new(),
            stagnation: Stagnation::new(),
            random: start.random,
        }
    }
}

struct Evolution<'a> {
    settings: &'a MantereGa,
    problem: &'a Problem,
    kernel: Kernel,
    members: Population,
    spare: Population,
    /// Each member's objective and number, best first; empty before the first generation.
    ranking: Vec<(f64, usize)>,
    stagnation: Stagnation,
    random: Random,
}

impl Evolution<'_> {
    /// Puts the children first, and the elite after them. It returns the number of children.
    fn breed(&mut self) -> usize {
        let MantereGa { population, elite, mutation, .. } = *self.settings;
        let (children, random) = (population - elite, &mut self.random);
        std::mem::swap(&mut self.members, &mut self.spare);
        for child in 0..children {
            // The better a grid, the more of these ranges hold it.
            let parents = [(); 2].map(|()| self.ranking[random.below(elite + child + 1)].1);
            self.members.cross(child, &self.spare, parents, self.problem.by_box(random.bits()));
            for house in self.problem.boxes() {
                if random.unit() < mutation {
                    mutate(&mut self.members, child, &house.cells, random);
                }
            }
        }
        self.ranking.truncate(elite);
        for (place, (_, member)) in (children..).zip(&mut self.ranking) {
            self.members.set(place, self.spare.digits(std::mem::replace(member, place)));
        }
        children
    }

    /// Of grids with one objective, all but the newest go last. Else the elite fills with copies of
    /// one grid, and hardly any run succeeds.
    fn rank(&mut self) {
        self.ranking.sort_by_key(|&(objective, member)| (objective.to_bits(), member));
        let mut last = f64::NAN;
        let is_twin =
            |&mut (objective, _): &mut _| std::mem::replace(&mut last, objective) == objective;
        let twins: Vec<_> = self.ranking.extract_if(.., is_twin).collect();
        self.ranking.extend(twins);
    }
}

/// A swap, a rotation of three cells, or an insertion, in the ratio 0.5 : 0.3 : 0.2.
fn mutate(members: &mut Population, member: usize, cells: &[usize], random: &mut Random) {
    let Some([first, second]) = random.two_below(cells.len()) else { return };
    match random.below(10) {
        5..8 if cells.len() > 2 => {
            let mut others = (0..cells.len()).filter(|&other| other != first && other != second);
            let third = others.nth(random.below(cells.len() - 2)).unwrap_or(second);
            members.swap(member, [cells[first], cells[second]]);
            members.swap(member, [cells[second], cells[third]]);
        }
        8.. => {
            let steps = cells[first.min(second)..=first.max(second)].array_windows();
            let swap = |&pair: &[usize; 2]| members.swap(member, pair);
            if first < second { steps.for_each(swap) } else { steps.rev().for_each(swap) }
        }
        _ => members.swap(member, [cells[first], cells[second]]),
    }
}

impl Attempt for Evolution<'_> {
    fn step(&mut self) -> Step {
        let newcomers = if self.ranking.is_empty() {
            for member in 0..self.settings.population {
                self.members.set(member, self.problem.shuffled_boxes(&mut self.random));
            }
            self.settings.population
        } else {
            self.breed()
        };
        let groups = self.members.groups.iter().take(newcomers.div_ceil(LANES));
        let scores = groups.flat_map(|group| objectives(self.kernel, self.problem, group));
        self.ranking.extend(scores.zip(0..newcomers));
        self.rank();

        let lowest = self.ranking[0].0;
        Step::new(newcomers, lowest, self.stagnation.note(lowest) >= self.settings.reset)
    }

    fn grid(&self) -> Grid {
        self.problem.grid(self.members.digits(self.ranking[0].1))
    }

    fn state(&self) -> State {
        vec![
            ("objective", Value::Number(self.ranking[0].0)),
            ("idle", Value::Number(self.stagnation.idle as f64)),
            ("population", Value::Numbers(self.ranking.iter().map(|member| member.0).collect())),
        ]
    }
}

/// The paper's equation 1: for each line, 10 for each unit by which its sum is wrong, the root of
/// the error in its product, and 50 for each missing digit.
fn objectives(kernel: Kernel, problem: &Problem, group: &[Block]) -> [f64; LANES] {
    let missing = missing_in_group(kernel, &problem.houses[problem.lines()], group);
    let mut objectives = missing.0.map(|missing| 50.0 * f64::from(missing));
    match kernel {
        Kernel::Vector(backend) => {
            on_backend!(backend, _simd => add_line_errors(problem, group, 0, &mut objectives));
        }
        Kernel::Plain => {
            for (lane, objective) in objectives.iter_mut().enumerate() {
                add_line_errors(problem, group, lane, std::array::from_mut(objective));
            }
        }
    }
    objectives
}

/// For `N` lanes from `first` on. The compiler turns the loops over them into vector instructions.
#[inline(always)]
fn add_line_errors<const N: usize>(
    problem: &Problem,
    group: &[Block],
    first: usize,
    objectives: &mut [f64; N],
) {
    let product_of = |digits| set_bits(digits).map(|digit| digit as f64 + 1.0).product::<f64>();
    for line in &problem.houses[problem.lines()] {
        let (mut sums, mut products) = ([0; N], [1.0; N]);
        for &cell in &line.cells {
            let digits = &group[cell].0[first..first + N];
            for lane in 0..N {
                sums[lane] += i32::from(digits[lane]);
                products[lane] *= f64::from(i32::from(digits[lane]) + 1);
            }
        }
        let (sum, product) =
            (set_bits(line.missing).sum::<usize>() as i32, product_of(line.missing));
        let of_givens = product_of(DigitSet::all(problem.shape()).0 & !line.missing);
        for lane in 0..N {
            // On large grids the products are rounded, and an error within that is none.
            let error = (products[lane] - product).abs();
            let error = if error > product * 1e-13 { error * of_givens } else { 0.0 };
            objectives[lane] += f64::from(10 * (sums[lane] - sum).abs()) + error.sqrt();
        }
    }
}
