//! What the runs so far say of each choice. A lower score is better.

use std::collections::BTreeMap;

use crate::Measure;
use crate::experiment::Budget;
use crate::store::Run;

/// A failure counts as this many times the whole budget, as a logarithm.
const FAILURE: f64 = 1.0;
/// How much a failure's best cost counts. It guides the search while nothing succeeds.
const NEARNESS: f64 = 0.3;
/// For a failure that shows no best cost.
const FAR: u32 = 1000;
const FITTING_ROUNDS: usize = 20;

/// The logarithm of what a run spent, so that one hard puzzle does not outweigh all others.
pub(super) fn score(run: &Run, measure: Measure, budget: Budget) -> f64 {
    let (spent, limit) = match measure {
        Measure::Time => (run.seconds, budget.timeout),
        Measure::Evaluations => {
            (run.evaluations.unwrap_or(0).max(1) as f64, budget.evaluations() as f64)
        }
    };
    if run.ending.is_success() {
        return libm::log(spent);
    }
    libm::log(limit.min(1e12))
        + FAILURE
        + NEARNESS * libm::log(1.0 + f64::from(run.cost.unwrap_or(FAR)))
}

/// A choice's number, a trial's number, and the score of that run.
pub(super) type Scored = (usize, u32, f64);

/// Each choice's mean score and its number of runs, and the variance of one run. Choices meet different trials, so the trials' own
/// difficulties are estimated too, and taken out.
pub(super) fn means(scored: &[Scored], choices: usize) -> (Vec<(f64, usize)>, f64) {
    let (mut means, mut difficulties) = (Vec::new(), BTreeMap::<u32, (f64, f64)>::new());
    for _ in 0..FITTING_ROUNDS {
        means = vec![(0.0, 0); choices];
        for &(choice, trial, score) in scored {
            // The added 1 draws the difficulty of a trial with few runs towards the average.
            let difficulty =
                difficulties.get(&trial).map_or(0.0, |(sum, count)| sum / (count + 1.0));
            means[choice] = (means[choice].0 + score - difficulty, means[choice].1 + 1);
        }
        means.iter_mut().for_each(|(sum, count)| *sum /= (*count).max(1) as f64);
        difficulties.clear();
        for &(choice, trial, score) in scored {
            let (sum, count) = difficulties.entry(trial).or_default();
            (*sum, *count) = (*sum + score - means[choice].0, *count + 1.0);
        }
    }
    let error = |&(choice, trial, score): &Scored| {
        let (sum, count) = difficulties[&trial];
        score - means[choice].0 - sum / (count + 1.0)
    };
    let squares: f64 = scored.iter().map(error).map(|error| error * error).sum();
    let freedom = scored.len().saturating_sub(choices).max(1);
    (means, squares / freedom as f64)
}
