//! The search for a solver's best parameters, and its trial on puzzles that the search never saw.

mod axis;
mod forest;
mod model;
mod plan;
pub(crate) mod remote;
mod scores;
mod search;
mod smoother;
mod space;
mod trials;
mod verdict;

use std::fmt;
use std::path::Path;

use plan::Plan;
use remote::Remote;
use search::Search;
use trials::Trials;

use crate::{Error, Experiment, Lab, Report};

/// A search of one solver's parameters. Mistakes are reported by [`Lab::tune`], before anything runs.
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
    experiment: Experiment,
    budget: u32,
    ranges: Vec<(String, String)>,
    unseen: f64,
}

impl Tuning {
    /// The experiment gives the one solver, the puzzles, the seed and what ends a run: by default one
    /// second. `budget` is the most runs to make, with those on the unseen puzzles.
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

    /// Keep this share of the puzzles from the search; by default 0.3.
    #[must_use]
    pub fn unseen(self, share: f64) -> Self {
        Self { unseen: share, ..self }
    }
}

/// What a tuning found. It prints as its report.
#[derive(Debug)]
pub struct Tuned {
    best: String,
    values: Vec<(String, String)>,
    report: Report,
}

impl Tuned {
    /// The SPEC that won the search.
    pub fn best(&self) -> &str {
        &self.best
    }

    /// Each key that was searched, with its best value.
    #[doc(hidden)]
    pub fn values(&self) -> &[(String, String)] {
        &self.values
    }

    /// The best SPEC beside the default, on the unseen puzzles.
    pub fn into_report(self) -> Report {
        self.report
    }
}

impl fmt::Display for Tuned {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.report.fmt(f)
    }
}

impl Lab {
    /// Searches a solver's parameters, and writes the runs and a report into the folder. The same call
    /// resumes there.
    pub fn tune(&self, tuning: &Tuning, folder: impl AsRef<Path>) -> Result<Tuned, Error> {
        tune(self, tuning, folder.as_ref(), None)
    }
}

/// With `remote`, that makes the runs.
pub fn tune(
    lab: &Lab,
    tuning: &Tuning,
    folder: &Path,
    remote: Option<&Remote>,
) -> Result<Tuned, Error> {
    let lab = &lab.presenting(&tuning.experiment.presentation);
    let plan = Plan::new(tuning, folder, lab)?;
    let _lock = plan.claim(folder)?;

    let mut trials = Trials::<false>::open(&plan, folder, lab, remote)?;
    let found = Search::new(&plan, &mut trials).run()?;
    let spent = trials.count();
    drop(trials);

    let mut rivals = vec![found.finalists[0].0.clone(), plan.space.default_choice()];
    rivals.dedup();
    let mut trials = Trials::<true>::open(&plan, folder, lab, remote)?;
    let runs = trials.run(&rivals, 0..plan.unseen_runs())?;
    let (document, for_programs) = verdict::compose(&plan, &found, &runs, spent);
    let report = Report::of(document, folder, lab)?.for_programs(Some(for_programs));
    let values =
        plan.space.axes.iter().map(|axis| axis.key.clone()).zip(rivals[0].clone()).collect();
    Ok(Tuned { best: plan.identity(&rivals[0]).name, values, report })
}
