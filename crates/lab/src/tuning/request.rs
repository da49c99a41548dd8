//! What a user asks to have tuned.

use crate::Experiment;

/// A search of one solver's parameters. Mistakes are reported by [`Lab::tune`](crate::Lab::tune), before anything runs.
///
/// ```
/// use ninefold::{Generator, Options};
/// use ninefold_lab::{Experiment, Lab, Tuning};
///
/// let puzzles = Generator::new().clues(36..=40).generate(20, &Options::new().seed(1))?;
/// let experiment = Experiment::new().puzzles("easy", puzzles).solver("reseda");
/// let tuning = Tuning::new(experiment.max_evaluations(2000).seed(1), 100).range("samples", "10..200");
///
/// # let folder = tempfile::tempdir()?;
/// let tuned = Lab::new().tune(&tuning, &folder)?;
/// assert!(tuned.best().starts_with("reseda:samples="));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Tuning {
    pub(super) experiment: Experiment,
    pub(super) budget: u32,
    pub(super) ranges: Vec<(String, String)>,
    pub(super) unseen: f64,
}

impl Tuning {
    /// A search for the best parameters of the experiment's one solver. The experiment also gives
    /// the puzzles, the seed and the limit for each run, which is one second by default.
    ///
    /// `budget` is the most runs to make. It includes the final test of the best setting against
    /// the default.
    pub fn new(experiment: Experiment, budget: u32) -> Self {
        Self { experiment, budget, ranges: Vec::new(), unseen: 0.3 }
    }

    /// Search this key among these values: `0.1..0.9`, `sort,groups` or `auto,2..200`. Once a range is
    /// given, the keys without one keep their defaults.
    #[must_use]
    pub fn range(mut self, key: &str, values: &str) -> Self {
        self.ranges.retain(|(other, _)| other != key.trim());
        self.ranges.push((key.trim().to_owned(), values.to_owned()));
        self
    }

    /// Keep this share of the puzzles out of the search, for the final test; 0.3 by default.
    #[must_use]
    pub fn unseen(self, share: f64) -> Self {
        Self { unseen: share, ..self }
    }
}
