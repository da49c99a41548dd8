//! A person's time, as a product of powers of five terms. The `human-time` benchmark fits them.

use super::players::{Habits, Sheet};
use crate::grid::Grid;
use crate::run::Random;

/// The logarithm of the factor, and then each term's power.
const WEIGHTS: [f64; 6] = [3.198, 0.315, 0.115, 0.146, 0.183, 0.220];

/// Enough that chance moves an estimate by only a few percent.
const GAMES: u32 = 48;

const SCANNER: Habits = Habits { nearly_full: 1, sees_pointing: true };
const FILLER: Habits = Habits { nearly_full: 3, sees_pointing: false };

/// The terms' logarithms, for a 9x9 puzzle with a blank.
pub(super) fn terms(givens: &Grid, solution: &Grid, rating: f64) -> [f64; 5] {
    let (sheet, random) = (Sheet::new(givens.digits(), solution.digits()), &mut Random::new(0, 0));
    let [mut looks, mut turns, mut scarcity, mut full_houses] = [0.0; 4];
    for _ in 0..GAMES {
        looks += sheet.clone().go_round(&SCANNER, random).looks;
        turns += sheet.clone().go_round(&FILLER, random).turns;
        let openings = sheet.clone().count_openings(random);
        scarcity += openings.scarcity;
        full_houses += openings.full_houses;
    }
    let [looks, turns, scarcity, full_houses] =
        [looks, turns, scarcity, full_houses].map(|sum| sum / f64::from(GAMES));
    [looks + 1.0, turns + 1.0, scarcity, full_houses + 0.1, rating].map(libm::log)
}

pub(super) fn seconds(terms: [f64; 5]) -> f64 {
    let powers = WEIGHTS[1..].iter().zip(terms).map(|(weight, term)| weight * term);
    libm::exp(WEIGHTS[0] + powers.sum::<f64>()).round()
}
