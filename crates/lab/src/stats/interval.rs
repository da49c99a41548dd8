//! Confidence intervals. They are 95% ones unless a caller says otherwise.

use ninefold::Random;

use super::{Z, deviation, quantile, sorted};

const RESAMPLES: usize = 1000;
const GROUPS: usize = 256;

/// The interval of a success rate.
pub fn wilson(successes: u64, trials: u64) -> [f64; 2] {
    wilson_within(successes, trials, Z)
}

/// Newcombe's interval for one rate less another, each given as successes and trials. It reaches `z`
/// deviations to either side.
pub(crate) fn newcombe(first: [u64; 2], second: [u64; 2], z: f64) -> [f64; 2] {
    let [(a, [a_low, a_high]), (b, [b_low, b_high])] = [first, second]
        .map(|[hits, trials]| (hits as f64 / trials as f64, wilson_within(hits, trials, z)));
    [a - b - (a - a_low).hypot(b_high - b), a - b + (a_high - a).hypot(b - b_low)]
}

fn wilson_within(successes: u64, trials: u64, z: f64) -> [f64; 2] {
    let (hits, n) = (successes as f64, trials as f64);
    let reach = z * (hits * (n - hits) / n + z * z / 4.0).sqrt();
    let end = |reach: f64| (hits + z * z / 2.0 + reach) / (n + z * z);
    // Rounding would leave these a hair from their ends.
    [if successes == 0 { 0.0 } else { end(-reach) }, if hits == n { 1.0 } else { end(reach) }]
}

/// Deals many units at random into a few groups, and sums each. Resampling those estimates the same
/// spread of a sum, to about 5%, in a time that does not grow with the units.
pub(crate) fn group(units: &mut Vec<[f32; 2]>) {
    Random::new(0, 1).shuffle(units);
    let size = units.len().div_ceil(GROUPS).max(1);
    let count = units.len() / size;
    let mut sums = vec![[0.0_f64; 2]; count];
    for (sum, unit) in (0..count).cycle().zip(&*units) {
        (0..2).for_each(|side| sums[sum][side] += f64::from(unit[side]));
    }
    *units = sums.into_iter().map(|sum| sum.map(|side| side as f32)).collect();
}

/// A statistic's values on resampled data, in order.
pub(crate) struct Bootstrap(Vec<f64>);

impl Bootstrap {
    /// The draws are fixed, so that the same runs always give the same report.
    pub fn new(mut statistic: impl FnMut(&mut Random) -> f64) -> Self {
        let mut random = Random::new(0, 0);
        Self(sorted((0..RESAMPLES).map(|_| statistic(&mut random))))
    }

    /// The statistic gets each resample in order.
    pub fn of(values: &[f64], statistic: impl Fn(&[f64]) -> f64) -> Self {
        let count = values.len();
        Self::new(|random| statistic(&sorted((0..count).map(|_| values[random.below(count)]))))
    }

    /// For the ratio of two sums. Each stratum is resampled within itself.
    pub fn of_ratio(strata: &[Vec<[f32; 2]>]) -> Self {
        Self::new(|random| {
            let (mut above, mut below) = (0.0, 0.0);
            for units in strata {
                for _ in 0..units.len() {
                    let [a, b] = units[random.below(units.len())];
                    (above, below) = (above + f64::from(a), below + f64::from(b));
                }
            }
            if below > 0.0 { above / below } else { f64::INFINITY }
        })
    }

    pub fn interval(&self) -> [f64; 2] {
        [0.025, 0.975].map(|share| quantile(&self.0, share))
    }

    /// The standard error of the statistic's logarithm.
    pub fn log_error(&self) -> f64 {
        let logs = self.0.iter().map(|value| value.ln()).filter(|log| log.is_finite());
        deviation(&logs.collect::<Vec<_>>())
    }
}

#[cfg(test)]
#[test]
fn newcombes_interval_has_the_values_that_he_published() {
    let rounded = |first, second| newcombe(first, second, Z).map(|end| (end * 1e4).round());
    assert_eq!(rounded([56, 70], [48, 80]), [524.0, 3339.0]);
    assert_eq!(rounded([10, 10], [0, 20]), [6791.0, 10000.0]);
}

#[cfg(test)]
#[test]
fn groups_give_the_interval_of_their_units() {
    let mut random = Random::new(1, 0);
    // They come in order, as the puzzles of a file may.
    let mut units: Vec<[f32; 2]> =
        (0..5003).map(|at| [at as f32 * random.unit() as f32, 1.0]).collect();
    let [low, high] = Bootstrap::of_ratio(&[units.clone()]).interval();
    group(&mut units);
    let ends = Bootstrap::of_ratio(&[units.clone()]).interval();
    assert!(
        units.len() <= GROUPS
            && (ends[0] - low).abs().max((ends[1] - high).abs()) < 0.1 * (high - low)
    );
}
