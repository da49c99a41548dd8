//! One run: the probabilities, and how they learn.

use std::borrow::Cow;

use super::propagating;
use super::sampler::Recipe;
use super::settings::{Propagate, Reseda};
use crate::grid::{Grid, set_bits};
use crate::run::{Random, Stop, Stopped, Value};
use crate::stochastic::block::Kernel;
use crate::stochastic::forward::Network;
use crate::stochastic::noise::Noise;
use crate::stochastic::population::{Population, cheapest, sort_by_cost};
use crate::stochastic::problem::Problem;

/// Smaller probabilities become zero, before they make the processor's arithmetic slow.
const TINY: f32 = 1e-30;

pub(super) struct Model<'a> {
    problem: Cow<'a, Problem>,
    /// By free cell and digit.
    probabilities: Vec<f32>,
    /// By free cell: its largest probability.
    peaks: Vec<f32>,
    /// For a sampler that propagates.
    network: Option<Network>,
    recipe: Recipe,
    /// The samples, and after them the kept elite, if there is one.
    samples: Population,
    /// The last elite's digits, if they are kept.
    kept: Vec<Vec<u16>>,
    best: usize,
    iterations: u64,
    /// Propagation has shown that this run cannot succeed.
    is_refuted: bool,
}

impl<'a> Model<'a> {
    pub fn new(problem: Cow<'a, Problem>, settings: &Reseda, is_refuted: bool) -> Self {
        let (cells, side) = (problem.cells.len(), problem.side());
        let mut probabilities = vec![0.0; cells * side];
        for (cell, probabilities) in problem.cells.iter().zip(probabilities.chunks_mut(side)) {
            let digits = settings.digits_for(cell);
            set_bits(digits)
                .for_each(|digit| probabilities[digit] = 1.0 / digits.count_ones() as f32);
        }
        let propagates = settings.propagate == Propagate::Sampler;
        let room_for_elite = if settings.keeps_elite { settings.elite } else { 0 };
        let mut model = Self {
            network: propagates.then(|| Network::new(&problem, settings.hidden)),
            problem,
            probabilities,
            peaks: vec![0.0; cells],
            recipe: Recipe::default(),
            samples: Population::new(settings.samples + room_for_elite, cells),
            kept: Vec::new(),
            best: 0,
            iterations: 0,
            is_refuted,
        };
        model.find_peaks();
        model
    }

    /// Moves this share of each cell's probability to a digit. Cells go by their place in the grid.
    pub fn raise(&mut self, placements: impl Iterator<Item = (usize, u16)>, boost: f32) {
        let side = self.problem.side();
        for (index, digit) in placements {
            if let Ok(cell) = self.problem.cells.binary_search_by_key(&index, |cell| cell.index) {
                let probabilities = &mut self.probabilities[cell * side..][..side];
                probabilities.iter_mut().for_each(|probability| *probability *= 1.0 - boost);
                probabilities[usize::from(digit)] += boost;
            }
        }
        self.find_peaks();
    }

    /// Draws, scores and learns. It returns the lowest cost.
    pub fn iterate(
        &mut self,
        settings: &Reseda,
        kernel: Kernel,
        noise: &mut Noise,
        random: &mut Random,
        stop: &mut Stop,
    ) -> Result<u16, Stopped> {
        let Self { problem, probabilities, samples, .. } = self;
        if let Some(network) = &self.network {
            propagating::draw(
                network,
                probabilities,
                problem.side(),
                settings.samples,
                samples,
                random,
                stop,
            )?;
        } else {
            self.recipe.write(
                problem,
                probabilities,
                &self.peaks,
                settings.draws_permutations,
                random,
            );
            for group in &mut samples.groups {
                stop.spend(probabilities.len())?;
                self.recipe.draw(kernel, noise.draw(group.len()), group);
            }
        }
        for (member, digits) in (settings.samples..).zip(&self.kept) {
            samples.set(member, digits.iter().copied());
        }
        let members = settings.samples + self.kept.len();
        let costs = &settings.cost.of_population(kernel, problem, samples, stop)?[..members];
        self.best = cheapest(costs);
        self.iterations += 1;
        let elite = elite(costs, settings);
        if settings.keeps_elite {
            self.kept = elite.iter().map(|&member| samples.digits(member).collect()).collect();
        }
        self.learn(&elite, settings.alpha, stop)?;
        if settings.floor > 0.0 {
            self.raise_to_floor(settings);
        }
        self.find_peaks();
        Ok(costs[self.best])
    }

    fn learn(&mut self, elite: &[usize], alpha: f32, stop: &mut Stop) -> Result<(), Stopped> {
        for probability in &mut self.probabilities {
            *probability = if *probability < TINY { 0.0 } else { *probability * alpha };
        }
        let (side, share) = (self.problem.side(), (1.0 - alpha) / elite.len() as f32);
        for &member in elite {
            stop.spend(self.peaks.len())?;
            let cells = self.probabilities.chunks_exact_mut(side);
            cells
                .zip(self.samples.digits(member))
                .for_each(|(p, digit)| p[usize::from(digit)] += share);
        }
        Ok(())
    }

    /// Each cell's probabilities then add up to 1 again, which leaves the lowest a hair below the floor.
    fn raise_to_floor(&mut self, settings: &Reseda) {
        let rows = self.probabilities.chunks_exact_mut(self.problem.side());
        for (cell, probabilities) in self.problem.cells.iter().zip(rows) {
            for digit in set_bits(settings.digits_for(cell)) {
                probabilities[digit] = probabilities[digit].max(settings.floor);
            }
            let total = probabilities.iter().sum::<f32>().max(TINY);
            probabilities.iter_mut().for_each(|probability| *probability /= total);
        }
    }

    fn find_peaks(&mut self) {
        for (peak, cell) in
            self.peaks.iter_mut().zip(self.probabilities.chunks_exact(self.problem.side()))
        {
            // The bits of numbers that are not negative are in the numbers' order.
            *peak = f32::from_bits(cell.iter().fold(0, |peak, p| peak.max(p.to_bits())));
        }
    }

    /// The largest probability of the least certain cell.
    pub fn rho(&self) -> f32 {
        f32::from_bits(self.peaks.iter().fold(1_f32.to_bits(), |rho, peak| rho.min(peak.to_bits())))
    }

    pub fn has_settled(&self, settings: &Reseda) -> bool {
        self.is_refuted || self.rho() > settings.beta || self.iterations >= settings.iterations
    }

    /// The last iteration's cheapest grid.
    pub fn grid(&self) -> Grid {
        self.problem.grid(self.samples.digits(self.best))
    }

    pub fn shares(&self) -> Value {
        self.problem.shares(|cell, digit| self.probabilities[cell * self.problem.side() + digit])
    }
}

/// The samples are independent, so taking the first among equals favours no kind of grid. A new
/// sample comes before an equal one that was kept.
fn elite(costs: &[u16], settings: &Reseda) -> Vec<usize> {
    if settings.elite_by_groups {
        let start = |group| group * costs.len() / settings.elite;
        let best = |group| start(group) + cheapest(&costs[start(group)..start(group + 1)]);
        return (0..settings.elite).map(best).collect();
    }
    let mut members: Vec<usize> = (0..costs.len()).collect();
    sort_by_cost(&mut members, costs);
    members.truncate(settings.elite);
    members
}
