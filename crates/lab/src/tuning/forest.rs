//! Extremely randomised trees, after Geurts, Ernst and Wehenkel. They guess a choice's score from the
//! scores of others, so that no runs are spent on choices that look bad.

use ninefold::Random;

const TREES: usize = 40;
/// A node with fewer examples is a leaf.
const FEWEST_TO_SPLIT: usize = 4;

pub(super) struct Example {
    pub features: Vec<f64>,
    pub score: f64,
    pub weight: f64,
}

enum Tree {
    Leaf(f64),
    /// A feature, a threshold, and the trees below it and from it on.
    Split(usize, f64, Box<[Self; 2]>),
}

pub(super) struct Forest {
    trees: Vec<Tree>,
    /// For each feature, how much of the scores' spread its cuts explain.
    pub importance: Vec<f64>,
}

impl Forest {
    /// It needs at least one example.
    pub fn new(examples: &[Example], random: &mut Random) -> Self {
        let mut importance = vec![0.0; examples[0].features.len()];
        let trees = (0..TREES)
            .map(|_| Tree::new(examples.iter().collect(), &mut importance, random))
            .collect();
        Self { trees, importance }
    }

    /// The mean of the trees' guesses, and their deviation.
    pub fn guess(&self, features: &[f64]) -> [f64; 2] {
        let guesses: Vec<f64> = self.trees.iter().map(|tree| tree.guess(features)).collect();
        [crate::stats::mean(&guesses), crate::stats::deviation(&guesses)]
    }
}

/// The total weight, and the weighted sum of the scores.
fn totals<'a>(examples: impl Iterator<Item = &'a &'a Example>) -> [f64; 2] {
    examples
        .fold([0.0; 2], |[weight, sum], own| [weight + own.weight, sum + own.weight * own.score])
}

impl Tree {
    /// Of one random cut in most features, it takes the one that parts the scores best.
    fn new(examples: Vec<&Example>, importance: &mut [f64], random: &mut Random) -> Self {
        let [weight, sum] = totals(examples.iter());
        let features =
            if examples.len() < FEWEST_TO_SPLIT { 0 } else { examples[0].features.len() };
        let cuts = (0..features).filter_map(|feature| {
            let values = || examples.iter().map(|own| own.features[feature]);
            let (low, high) =
                (values().fold(f64::MAX, f64::min), values().fold(f64::MIN, f64::max));
            let threshold = high - random.unit() * (high - low);
            (low < threshold && (features < 3 || random.below(4) > 0)).then_some(())?;
            let [part, part_sum] =
                totals(examples.iter().filter(|own| own.features[feature] < threshold));
            let gain =
                part_sum * part_sum / part + (sum - part_sum) * (sum - part_sum) / (weight - part);
            Some((gain, feature, threshold))
        });
        let Some((gain, feature, threshold)) = cuts.max_by(|a, b| a.0.total_cmp(&b.0)) else {
            return Self::Leaf(sum / weight);
        };
        importance[feature] += (gain - sum * sum / weight).max(0.0);
        let (below, above) =
            examples.into_iter().partition(|own| own.features[feature] < threshold);
        Self::Split(
            feature,
            threshold,
            Box::new([below, above].map(|part| Self::new(part, importance, random))),
        )
    }

    fn guess(&self, features: &[f64]) -> f64 {
        match self {
            Self::Leaf(score) => *score,
            Self::Split(feature, threshold, sides) => {
                sides[usize::from(features[*feature] >= *threshold)].guess(features)
            }
        }
    }
}
