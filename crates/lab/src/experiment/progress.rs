//! What a solver outside the library says of its progress.

/// The counts of evaluations and the costs that one run has reported.
#[derive(Clone, Debug, Default)]
pub struct Progress {
    /// Each report that lowered the cost.
    pub(crate) improvements: Vec<(u64, u32)>,
    /// The latest count.
    pub(crate) evaluations: Option<u64>,
}

impl Progress {
    /// The error says why this cannot follow the earlier reports.
    pub fn report(&mut self, evaluations: u64, cost: u32) -> Result<(), String> {
        if let Some(earlier) = self.evaluations.filter(|&earlier| earlier > evaluations) {
            return Err(format!("its evaluations fall from {earlier} to {evaluations}"));
        }
        self.evaluations = Some(evaluations);
        if self.improvements.last().is_none_or(|&(_, best)| cost < best) {
            self.improvements.push((evaluations, cost));
        }
        Ok(())
    }
}
