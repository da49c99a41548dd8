//! One run: the probabilities, and how they learn.

use std::borrow::Cow;

use super::propagating;
use super::sampler::Recipe;
use super::settings::{Propagate, Reseda};
use crate::grid::{Grid, set_bits};
use crate::run::{Random, Value};
use crate::stochastic::block::Kernel;
use crate::stochastic::costs::missing_digits;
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
    samples: Population,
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
            let digits = if settings.draws_candidates { cell.candidates } else { cell.marks };
            set_bits(digits)
                .for_each(|digit| probabilities[digit] = 1.0 / digits.count_ones() as f32);
        }
        let propagates = settings.propagate == Propagate::Sampler;
        let mut model = Self {
            network: propagates.then(|| Network::new(&problem, settings.hidden)),
            problem,
            probabilities,
            peaks: vec![0.0; cells],
            recipe: Recipe::default(),
            samples: Population::new(settings.samples, cells),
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
    ) -> u16 {
        let Self { problem, probabilities, samples, .. } = self;
        if let Some(network) = &self.network {
            propagating::draw(
                network,
                probabilities,
                problem.side(),
                settings.samples,
                samples,
                random,
            );
        } else {
            self.recipe.write(
                problem,
                probabilities,
                &self.peaks,
                settings.draws_permutations,
                random,
            );
            for group in &mut samples.groups {
                self.recipe.draw(kernel, noise.draw(group.len()), group);
            }
        }
        let costs = &missing_digits(kernel, &problem.houses, samples)[..settings.samples];
        self.best = cheapest(costs);
        self.iterations += 1;
        self.learn(&elite(costs, settings), settings.alpha);
        costs[self.best]
    }

    fn learn(&mut self, elite: &[usize], alpha: f32) {
        for probability in &mut self.probabilities {
            *probability = if *probability < TINY { 0.0 } else { *probability * alpha };
        }
        let (side, share) = (self.problem.side(), (1.0 - alpha) / elite.len() as f32);
        for &member in elite {
            let cells = self.probabilities.chunks_exact_mut(side);
            cells
                .zip(self.samples.digits(member))
                .for_each(|(p, digit)| p[usize::from(digit)] += share);
        }
        self.find_peaks();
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

/// The samples are independent, so taking the first among equals favours no kind of grid.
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
