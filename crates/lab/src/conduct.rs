//! From an experiment, or its stored runs, to its report.

use std::path::Path;

use crate::error::Result;
use crate::running::{self, Plan};
use crate::store::{Folder, Results};
use crate::{Error, Experiment, Lab, Report};

impl Lab {
    /// Runs an experiment, and writes its runs and its report into the folder. Runs that are
    /// already there are kept, and only the missing ones are made.
    ///
    /// So the same call resumes an interrupted experiment, and you may add solvers, runs or
    /// puzzles. It is an error to change something that the stored runs depend on, such as the seed
    /// or the budget, or to use a folder that is being written.
    pub fn run(
        &self,
        experiment: &Experiment,
        folder: impl AsRef<Path>,
    ) -> std::result::Result<Report, Error> {
        let lab = self.presenting(&experiment.presentation);
        Report::check(&lab.presentation)?;
        let folder = lab.fill(experiment, folder.as_ref())?;
        Report::write(&Results::read(&[folder.path()])?, folder.path(), &lab)
    }

    /// Writes the report on stored runs, which may be the shards of one experiment, or experiments that
    /// share puzzles and a budget.
    ///
    /// `out` gets the merged runs and the report. Without it, the report goes into the first folder.
    pub fn report(
        &self,
        folders: &[impl AsRef<Path>],
        out: Option<&Path>,
    ) -> std::result::Result<Report, Error> {
        let folders: Vec<&Path> = folders.iter().map(AsRef::as_ref).collect();
        let mut results = Results::read(&folders)?;
        let merged = out.map(|out| results.store(out)).transpose()?;
        Report::write(&results, merged.as_ref().map_or(folders[0], Folder::path), self)
    }

    /// Makes the runs. The folder stays locked for as long as the result lives.
    pub(crate) fn fill(&self, experiment: &Experiment, path: &Path) -> Result<Folder> {
        let plan = Plan::new(experiment, path, self)?;
        let folder = Folder::claim(path, &plan.manifest, &plan.puzzles)?;
        running::complete(&plan, &folder, self)?;
        Ok(folder)
    }
}
