pub(super) struct Ranks {
    /// Each value's rank from 1. Equal values share the mean of theirs.
    pub ranks: Vec<f64>,
    /// The sum of t³ - t over the groups of t equal values.
    pub ties: f64,
}

impl Ranks {
    pub fn of(values: impl IntoIterator<Item = f64>) -> Self {
        let mut order: Vec<(f64, usize)> = values.into_iter().zip(0..).collect();
        order.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        let (mut ranks, mut ties, mut below) = (vec![0.0; order.len()], 0.0, 0.0);
        for equals in order.chunk_by(|a, b| a.0 == b.0) {
            let count = equals.len() as f64;
            equals.iter().for_each(|&(_, index)| ranks[index] = below + (count + 1.0) / 2.0);
            (ties, below) = (ties + count.powi(3) - count, below + count);
        }
        Self { ranks, ties }
    }
}

pub(crate) fn ranks(values: impl IntoIterator<Item = f64>) -> Vec<f64> {
    Ranks::of(values).ranks
}

/// The ranks of the values' sizes, with the values' signs. Zeros take the lowest ranks, and stay zero.
pub(crate) fn signed_ranks(values: &[f64]) -> Vec<f64> {
    let ranks = ranks(values.iter().map(|value| value.abs())).into_iter().zip(values);
    ranks.map(|(rank, &value)| if value == 0.0 { 0.0 } else { rank.copysign(value) }).collect()
}
