//! The search for a solver's best parameters, and its trial on puzzles that the search never saw.

mod axis;
mod forest;
mod model;
mod plan;
pub(crate) mod remote;
mod request;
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
pub use request::Tuning;
use search::Search;
use trials::Trials;

use crate::{Error, Lab, Report};

/// The result of a search for a solver's best parameters. It prints as its report.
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

    /// The report, which compares the best SPEC with the default on puzzles that the search never
    /// saw.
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
