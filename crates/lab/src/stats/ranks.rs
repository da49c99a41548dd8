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
