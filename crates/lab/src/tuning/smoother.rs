//! A Gaussian process over choices. It weighs each by its number of runs, and mostly takes a key's
//! effect to be the same whatever the other keys are. So it finds small effects in noisy scores, which a
//! forest misses.

use super::axis::Position;

/// Its work grows with the cube of these.
pub(super) const MOST_OBSERVATIONS: usize = 400;
/// Numbers that lie this share of their range apart are half alike.
const REACH: f64 = 0.3;
/// The share of the scores' spread that comes from single keys; the rest comes from their interplay.
const ADDITIVE: f64 = 0.5;

pub(super) struct Observation {
    pub positions: Vec<Position>,
    pub score: f64,
    /// Of that score.
    pub variance: f64,
}

pub(super) struct Smoother {
    observations: Vec<Observation>,
    /// For each axis; they add up to 1.
    relevance: Vec<f64>,
    mean: f64,
    /// For each observation.
    weights: Vec<f64>,
}

impl Smoother {
    pub fn new(observations: Vec<Observation>, relevance: &[f64]) -> Self {
        let scores: Vec<f64> = observations.iter().map(|own| own.score).collect();
        let (mean, total) = (crate::stats::mean(&scores), relevance.iter().sum::<f64>());
        let spread = scores.iter().map(|score| (score - mean) * (score - mean)).sum::<f64>()
            / scores.len() as f64
            + 1e-9;
        let relevance = relevance.iter().map(|own| own / total).collect();
        let smoother = Self { observations, relevance, mean, weights: Vec::new() };
        let row = |(place, own): (usize, &Observation)| {
            let earlier = smoother.observations[..place]
                .iter()
                .map(|other| smoother.likeness(&own.positions, other));
            // The added share stands for whatever the likeness does not explain.
            earlier.chain([1.0 + 0.02 + own.variance / spread]).collect()
        };
        let matrix = smoother.observations.iter().enumerate().map(row).collect();
        Self {
            weights: solve(matrix, scores.iter().map(|score| score - mean).collect()),
            ..smoother
        }
    }

    pub fn guess(&self, positions: &[Position]) -> f64 {
        let pulls = self
            .observations
            .iter()
            .zip(&self.weights)
            .map(|(own, weight)| weight * self.likeness(positions, own));
        self.mean + pulls.sum::<f64>()
    }

    /// From 0 to 1.
    fn likeness(&self, positions: &[Position], other: &Observation) -> f64 {
        let (mut sum, mut product) = (0.0, 1.0);
        for (pair, relevance) in positions.iter().zip(&other.positions).zip(&self.relevance) {
            let alike = match pair {
                (Position::Number(a), Position::Number(b)) => {
                    REACH * REACH / (REACH * REACH + (a - b) * (a - b))
                }
                (a, b) => f64::from(a == b),
            };
            sum += relevance * alike;
            product *= 1.0 - (3.0 * relevance).min(0.9) * (1.0 - alike);
        }
        ADDITIVE * sum + (1.0 - ADDITIVE) * product
    }
}

/// Solves a symmetric, positive definite system, given by its lower triangle, by Cholesky's method.
fn solve(mut lower: Vec<Vec<f64>>, mut values: Vec<f64>) -> Vec<f64> {
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    for row in 0..values.len() {
        for column in 0..=row {
            let rest = lower[row][column] - dot(&lower[row][..column], &lower[column][..column]);
            lower[row][column] =
                if column == row { rest.sqrt() } else { rest / lower[column][column] };
        }
        values[row] = (values[row] - dot(&lower[row][..row], &values)) / lower[row][row];
    }
    for row in (0..values.len()).rev() {
        values[row] /= lower[row][row];
        (0..row).for_each(|column| values[column] -= lower[row][column] * values[row]);
    }
    values
}

#[cfg(test)]
#[test]
fn it_solves_a_small_system() {
    let solution =
        solve(vec![vec![4.0], vec![2.0, 5.0], vec![1.0, 3.0, 6.0]], vec![11.0, 21.0, 25.0]);
    assert!(
        solution.iter().zip([1.0, 2.0, 3.0]).all(|(found, right)| (found - right).abs() < 1e-12)
    );
}
