//! RESEDA (Maire and Prissette, 2012): restarted estimation of distribution.
//!
//! A *run* draws grids from a probability for each digit of each cell, and moves those towards the
//! cheapest grids, until they have settled. An *attempt* is a first run, and then a run for each
//! zone that looks right in its result, with that one zone added to the givens.

mod enumeration;
mod model;
mod propagating;
mod sampler;
mod settings;
mod zones;

use std::borrow::Cow;

use model::Model;
pub(crate) use settings::Reseda;
use settings::{Enumerate, Propagate};

use super::block::Kernel;
use super::costs::Cost;
use super::driver::{Attempt, Limits, Method, Start, Step};
use super::forward::Network;
use super::noise::Noise;
use super::problem::{Placements, Problem};
use crate::Error;
use crate::grid::{Grid, Puzzle};
use crate::run::{Arguments, Backend, Parameter, Random, State, Stop, Stopped, Value};

impl Method for Reseda {
    const PARAMETERS: &[Parameter] = settings::PARAMETERS;

    /// The permutations that attempts take in turn.
    type Plan = enumeration::Permutations;

    fn new(arguments: &Arguments) -> Result<Self, Error> {
        Self::from_arguments(arguments)
    }

    fn check(&self, puzzle: &Puzzle) -> Result<(), Error> {
        let (shape, side) = (puzzle.shape(), puzzle.shape().side());
        match self.enumerate {
            Enumerate::Box(number) if number > side => Err(Error::new(format!(
                "reseda: enumerate takes off|auto|1..{side} on a {shape} grid, not {number}"
            ))),
            _ => Ok(()),
        }
    }

    fn limits(&self) -> Limits {
        Limits { attempts: self.attempts, ..Limits::NONE }
    }

    fn plan(
        &self,
        problem: &Problem,
        mut random: Random,
        _stop: &mut Stop,
    ) -> Result<Self::Plan, Stopped> {
        Ok(enumeration::Permutations::new(problem, self.enumerate, &mut random))
    }

    fn attempt<'a>(&'a self, plan: &'a Self::Plan, mut start: Start<'a>) -> impl Attempt {
        let permutation = plan.get(start.number);
        let base = match &permutation[..] {
            [] => Cow::Borrowed(start.problem),
            _ => Cow::Owned(start.problem.with_fixed(permutation)),
        };
        Runs {
            model: self.start_run(base.clone()).0,
            settings: self,
            base,
            zones: None,
            zone: Vec::new(),
            next: None,
            noise: Noise::new(&mut start.random, start.backend),
            random: start.random,
            backend: start.backend,
        }
    }
}

impl Reseda {
    /// A fresh model, and whether propagation has left it a chance.
    fn start_run<'a>(&self, mut problem: Cow<'a, Problem>) -> (Model<'a>, bool) {
        if self.propagate != Propagate::Off {
            let network = Network::new(&problem, self.hidden);
            problem = Cow::Owned(problem.with_fixed(network.start().placements()));
        }
        let is_refuted = self.propagate != Propagate::Off
            && problem.cells.iter().any(|cell| cell.candidates == 0);
        (Model::new(problem, self, is_refuted), !is_refuted)
    }
}

/// One attempt.
struct Runs<'a> {
    settings: &'a Reseda,
    base: Cow<'a, Problem>,
    model: Model<'a>,
    /// The zones that are still to be tried, last first; `None` during the first run.
    zones: Option<Vec<Placements>>,
    /// The zone of the run in hand, and the run that starts with the next step.
    zone: Placements,
    next: Option<(Model<'a>, Placements)>,
    noise: Noise,
    random: Random,
    backend: Backend,
}

impl<'a> Runs<'a> {
    fn next_run(&mut self) -> Option<(Model<'a>, Placements)> {
        let settings = self.settings;
        let zones = self.zones.get_or_insert_with(|| {
            zones::plausible(&self.base, &self.model.grid(), settings.zones).rev().collect()
        });
        while let Some(zone) = zones.pop() {
            if let Some(boost) = settings.boost {
                let mut model = settings.start_run(self.base.clone()).0;
                let in_grid = |&(cell, digit): &(usize, u16)| (self.base.cells[cell].index, digit);
                model.raise(zone.iter().map(in_grid), boost);
                return Some((model, zone));
            }
            let problem = self.base.with_fixed(zone.iter().copied());
            if let (model, true) = settings.start_run(Cow::Owned(problem)) {
                return Some((model, zone));
            }
        }
        None
    }
}

impl Attempt for Runs<'_> {
    fn step(&mut self, stop: &mut Stop) -> Result<Step, Stopped> {
        let restarted = self.next.is_some();
        if let Some(next) = self.next.take() {
            (self.model, self.zone) = next;
        }
        let kernel: Kernel = self.settings.kernel.on(self.backend);
        let cost =
            self.model.iterate(self.settings, kernel, &mut self.noise, &mut self.random, stop)?;
        let has_ended = cost > 0 && self.model.has_settled(self.settings);
        if has_ended {
            self.next = self.next_run();
        }
        Ok(Step {
            restarted,
            least_cost: if self.settings.cost == Cost::Missing { cost.into() } else { 0 },
            ..Step::new(self.settings.samples, cost, has_ended && self.next.is_none())
        })
    }

    fn grid(&self) -> Grid {
        self.model.grid()
    }

    fn state(&self) -> State {
        let cell =
            |&(cell, _): &(usize, u16)| self.base.shape().cell_at(self.base.cells[cell].index);
        vec![
            ("rho", Value::Number(self.model.rho().into())),
            ("zone", Value::Cells(self.zone.iter().map(cell).collect())),
            ("probabilities", self.model.shares()),
        ]
    }
}
