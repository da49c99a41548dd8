//! The three papers, rerun as ordinary experiments, with each published figure beside ours.

mod claim;
mod equivalence;
mod findings;
mod kth;
mod paper;
mod rerun;
mod reseda;
mod ret_ga;
mod sets;
mod verdict;

use std::fmt;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use findings::Findings;
use paper::Paper;
use rerun::{Rerun, Settings};
pub use sets::is_data_file;

use crate::error::{Result, ensure};
use crate::{Error, Lab, Report};

/// A paper to [rerun](Lab::reproduce). It reads and prints as `reseda`, `ret-ga` or `kth`.
///
/// ```no_run
/// use ninefold_lab::{Lab, Study};
///
/// let study = "reseda".parse::<Study>()?.quick(true);
/// println!("{}", Lab::new().reproduce(&study, "reseda-results")?);
/// # Ok::<(), ninefold_lab::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Study {
    paper: &'static Paper,
    settings: Settings,
}

const PAPERS: [&Paper; 3] = [&reseda::PAPER, &ret_ga::PAPER, &kth::PAPER];

impl Study {
    /// Whether to make only a small sample of the runs. That takes seconds, but leaves more results
    /// inconclusive.
    #[must_use]
    pub fn quick(mut self, is_quick: bool) -> Self {
        self.settings.is_quick = is_quick;
        self
    }

    /// The folder with the papers' original puzzles, which do not all come with Ninefold. Without
    /// it, the study uses generated puzzles, and gives no verdict on claims about the originals.
    #[must_use]
    pub fn data(mut self, folder: impl Into<PathBuf>) -> Self {
        self.settings.data = Some(folder.into());
        self
    }

    /// The random seed. By default, a resumed study uses its stored seed, and a new one gets a
    /// random seed.
    #[must_use]
    pub fn seed(mut self, seed: u64) -> Self {
        self.settings.seed = Some(seed);
        self
    }

    pub(crate) fn run(&self, lab: &Lab, folder: &Path) -> Result<Report> {
        if let Some(data) = &self.settings.data {
            ensure!(data.is_dir(), "the data folder {} is not there", data.display());
        }
        let Paper { name, title, source, caveat, experiments, .. } = *self.paper;
        let (mut rerun, mut findings) =
            (Rerun::new(name, experiments, &self.settings, lab, folder)?, Findings::default());
        (self.paper.rerun)(&mut rerun, &mut findings)?;
        Report::of(findings.into_document([title, source, caveat], &rerun), folder, lab)
    }
}

impl FromStr for Study {
    type Err = Error;

    fn from_str(name: &str) -> std::result::Result<Self, Error> {
        let paper =
            PAPERS.into_iter().find(|paper| paper.name == name.trim()).ok_or_else(|| {
                Error::new(format!(
                    "unknown study {name:?}; the studies: {}",
                    PAPERS.map(|paper| paper.name).join(", ")
                ))
            })?;
        Ok(Self { paper, settings: Settings::default() })
    }
}

impl fmt::Display for Study {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.paper.name)
    }
}

impl Lab {
    /// Repeats a paper's experiments, and reports which of its results were reproduced. Each
    /// experiment gets a folder inside this one. After an interruption, the same call resumes.
    pub fn reproduce(
        &self,
        study: &Study,
        folder: impl AsRef<Path>,
    ) -> std::result::Result<Report, Error> {
        study.run(self, folder.as_ref())
    }
}
