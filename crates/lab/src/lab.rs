use std::fmt;
use std::path::Path;
use std::sync::Arc;

use ninefold::{Cancel, Options, Simd};

use crate::error::{Result, ensure};
use crate::experiment::Plan;
use crate::store::{Folder, Machine, Manifest, Results};
use crate::{Error, Experiment, Report, Study, running};

/// Runs experiments and writes their reports. Its settings change how quickly results come, but not
/// which.
#[derive(Clone)]
pub struct Lab {
    /// The threads, the instruction set and the cancellation.
    pub(crate) options: Options,
    simd: Simd,
    pub(crate) cancel: Cancel,
    pub(crate) progress: Arc<Progress>,
    pub(crate) note: Arc<dyn Fn(&str) + Send + Sync>,
}

type Progress = dyn Fn(&str, u64, u64) + Send + Sync;

impl Lab {
    /// A silent lab on all cores.
    pub fn new() -> Self {
        Self {
            options: Options::new(),
            simd: Simd::Auto,
            cancel: Cancel::new(),
            progress: Arc::new(|_, _, _| ()),
            note: Arc::new(|_| ()),
        }
    }

    /// Make this many runs at a time, each on one thread; 0 means one for each core.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self { options: self.options.threads(threads), ..self }
    }

    /// Use this instruction set. It is an error if the processor lacks it.
    pub fn simd(self, simd: Simd) -> std::result::Result<Self, Error> {
        Ok(Self { options: self.options.simd(simd)?, simd, ..self })
    }

    /// Stop with an error when this flag is raised. The finished runs are kept.
    #[must_use]
    pub fn cancel(self, cancel: &Cancel) -> Self {
        Self { options: self.options.cancel(cancel), cancel: cancel.clone(), ..self }
    }

    /// Tell this function, several times a second, the stage's name, its finished runs and its total.
    #[must_use]
    pub fn on_progress(self, progress: impl Fn(&str, u64, u64) + Send + Sync + 'static) -> Self {
        Self { progress: Arc::new(progress), ..self }
    }

    /// Tell this function what people should know, such as a seed that was drawn.
    #[must_use]
    pub fn on_note(self, note: impl Fn(&str) + Send + Sync + 'static) -> Self {
        Self { note: Arc::new(note), ..self }
    }

    /// Makes the runs that the folder lacks, and writes the report into it.
    ///
    /// A folder that holds a different experiment, or is in use, is refused.
    pub fn run(
        &self,
        experiment: &Experiment,
        folder: impl AsRef<Path>,
    ) -> std::result::Result<Report, Error> {
        let folder = self.fill(experiment, folder.as_ref())?;
        Report::write(&Results::read(&[folder.path()])?, folder.path(), self)
    }

    /// Writes the report on stored runs, which may be the shards of one experiment.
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

    /// Reruns a paper. Each of its experiments gets a folder inside this one, and resumes as any does.
    pub fn reproduce(
        &self,
        study: &Study,
        folder: impl AsRef<Path>,
    ) -> std::result::Result<Report, Error> {
        study.run(self, folder.as_ref())
    }

    /// Makes the runs. The folder stays locked for as long as the result lives.
    pub(crate) fn fill(&self, experiment: &Experiment, path: &Path) -> Result<Folder> {
        let plan = self.plan(experiment, path)?;
        let folder = Folder::claim(path, &plan.manifest, &plan.puzzles)?;
        running::complete(&plan, &folder, self)?;
        Ok(folder)
    }

    pub(crate) fn plan(&self, experiment: &Experiment, path: &Path) -> Result<Plan> {
        let entrants = experiment.entrants()?;
        let stored_seed = Manifest::read(path)?.map(|manifest| manifest.design.seed);
        Plan::new(experiment, entrants, self.seed(experiment.seed.or(stored_seed)), self)
    }

    pub(crate) fn seed(&self, known: Option<u64>) -> u64 {
        known.unwrap_or_else(|| {
            let seed = ninefold_present::draw_seed();
            (self.note)(&format!("seed {seed}; repeat this run with --seed {seed}"));
            seed
        })
    }

    pub(crate) fn machine(&self) -> Machine {
        Machine::this(self.simd, self.options.thread_count())
    }

    pub(crate) fn go_on(&self) -> Result<()> {
        ensure!(!self.cancel.is_cancelled(), "interrupted; the same call resumes the work");
        Ok(())
    }
}

impl Default for Lab {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Lab {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Lab").field("options", &self.options).finish_non_exhaustive()
    }
}
