//! What all the runs so far say of any choice, tried or not.

use ninefold::Random;

use super::forest::{Example, Forest};
use super::scores::{Scored, means};
use super::smoother::{MOST_OBSERVATIONS, Observation, Smoother};
use super::space::{Choice, Space};

/// A guess of a choice counts as so many of that choice's own runs.
const TRUST_IN_GUESS: f64 = 20.0;

pub(super) struct Model<'a> {
    space: &'a Space,
    forest: Forest,
    smoother: Smoother,
    /// For each axis, how much it has mattered.
    pub weights: Vec<f64>,
    /// The choices that may win, best first.
    pub standing: Vec<usize>,
}

impl<'a> Model<'a> {
    pub fn new(
        space: &'a Space,
        choices: &[Choice],
        scored: &[Scored],
        random: &mut Random,
    ) -> Self {
        let (means, noise) = means(scored, choices.len());
        let mut tried: Vec<usize> =
            (0..means.len()).filter(|&choice| means[choice].1 > 0).collect();
        let example = |&choice: &usize| Example {
            features: space.features(&choices[choice]),
            score: means[choice].0,
            weight: (means[choice].1 as f64).sqrt(),
        };
        let forest = Forest::new(&tried.iter().map(example).collect::<Vec<_>>(), random);
        let weights = space.weights(&forest.importance);
        let observation = |&choice: &usize| Observation {
            positions: space.positions(&choices[choice]),
            score: means[choice].0,
            variance: noise / means[choice].1 as f64,
        };
        tried.sort_by_key(|&choice| means[choice].1);
        let smoother = Smoother::new(
            tried.iter().rev().take(MOST_OBSERVATIONS).map(observation).collect(),
            &weights,
        );
        let mut model = Self { space, forest, smoother, weights, standing: Vec::new() };

        let estimate = |&choice: &usize| {
            let (guess, (mean, runs)) = (model.guess(&choices[choice])[0], means[choice]);
            let blend =
                (TRUST_IN_GUESS * guess + runs as f64 * mean) / (TRUST_IN_GUESS + runs as f64);
            // A choice with few runs may only have been lucky.
            (blend + 0.1 / (runs as f64).sqrt(), choice)
        };
        // The default may lie outside the user's ranges.
        let may_win = |&&choice: &&usize| space.holds(&choices[choice]) || tried.len() == 1;
        let mut order: Vec<(f64, usize)> = tried.iter().filter(may_win).map(estimate).collect();
        order.sort_by(|a, b| a.0.total_cmp(&b.0));
        model.standing = order.into_iter().map(|(_, choice)| choice).collect();
        model
    }

    /// A choice's score, and how much the forest's trees disagree on it.
    pub fn guess(&self, choice: &Choice) -> [f64; 2] {
        let [guess, doubt] = self.forest.guess(&self.space.features(choice));
        [(guess + 2.0 * self.smoother.guess(&self.space.positions(choice))) / 3.0, doubt]
    }
}
