use std::path::{Path, PathBuf};

use super::{
    Lock, Machine, Made, Manifest, Row, Run, Scaling, TracePoint, manifest, puzzle_table,
    refuse_to_overwrite,
};
use crate::Error;
use crate::error::Result;
use crate::experiment::{Puzzles, same};

/// In the folder of a study, in place of a manifest.
pub(crate) const STUDY_FILE: &str = "study.json";

/// The same for a tuning, and its runs on the unseen puzzles.
pub(crate) const TUNING_FILE: &str = "tuning.json";
pub(crate) const UNSEEN_FILE: &str = "unseen.csv";

/// The files from which a report can be made again.
pub const STORED: [&str; 7] = [
    manifest::FILE,
    Run::FILE,
    TracePoint::FILE,
    Made::FILE,
    Scaling::FILE,
    STUDY_FILE,
    puzzle_table::FILE,
];

/// Whether an experiment, a study or a tuning writes this path, which is given from its folder on.
pub fn is_own_file(path: &Path) -> bool {
    let is_one_of = |path: Option<&Path>, names: &[&str]| {
        path.and_then(Path::file_name).is_some_and(|own| names.iter().any(|name| own == *name))
    };
    let has_report_ending = path
        .extension()
        .is_some_and(|end| ["csv", "md", "tex", "svg", "pdf"].iter().any(|own| end == *own));
    is_one_of(Some(path), &STORED)
        || is_one_of(Some(path), &["report.html", ".lock", TUNING_FILE, UNSEEN_FILE])
        || (has_report_ending && is_one_of(path.parent(), &["tables", "plots"]))
}

/// An experiment's folder, which no other process may write while this lives.
pub(crate) struct Folder {
    path: PathBuf,
    _lock: Lock,
}

impl Folder {
    /// Starts a folder, or takes up one that holds this experiment or a part of it.
    pub fn claim(path: &Path, manifest: &Manifest, puzzles: &Puzzles) -> Result<Self> {
        Self::open(path, manifest, puzzles, false)
    }

    /// The same for merged runs. Whichever shards come first, the folder is there for all of them.
    pub fn claim_for_merging(path: &Path, manifest: &Manifest, puzzles: &Puzzles) -> Result<Self> {
        Self::open(path, manifest, puzzles, true)
    }

    fn open(path: &Path, manifest: &Manifest, puzzles: &Puzzles, merges: bool) -> Result<Self> {
        let (lock, mut stored) = (Lock::take(path)?, Manifest::read(path)?);
        let mut fresh = manifest.clone();
        if merges && stored.as_ref().is_none_or(|stored| stored.shard != fresh.shard) {
            fresh.shard = None;
            stored.iter_mut().for_each(|stored| stored.shard = None);
        }
        if let Some(stored) = stored {
            check_part(&stored, &fresh, puzzles).map_err(|why| another_experiment(path, &why))?;
            fresh.machines = stored.machines;
            fresh.title = fresh.title.or(stored.title);
        } else {
            refuse_to_overwrite(path, &STORED)?;
            refuse_to_overwrite(path, &["report.html", TUNING_FILE])?;
            // The manifest comes first, because it marks the other files as ours.
            fresh.write(path)?;
        }
        // A manifest must not count puzzles that the table lacks.
        puzzle_table::write(path, puzzles, &manifest.design.add_clues)?;
        fresh.write(path)?;
        Ok(Self { path: path.to_owned(), _lock: lock })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Records who is about to add rows.
    pub fn sign(&self, machines: &[Machine]) -> Result<()> {
        let gone = || Error::reading(&self.path, "its manifest has gone");
        let mut manifest = Manifest::read(&self.path)?.ok_or_else(gone)?;
        manifest.add_machines(machines);
        manifest.write(&self.path)
    }
}

pub(crate) fn another_experiment(folder: &Path, obstacle: &str) -> Error {
    let folder = folder.display();
    Error::new(format!(
        "{folder} holds a different experiment: {obstacle}; choose another folder, or give its settings to add to it"
    ))
}

/// `Err` unless all stored rows mean the same under the wanted manifest.
fn check_part(
    stored: &Manifest,
    wanted: &Manifest,
    puzzles: &Puzzles,
) -> std::result::Result<(), String> {
    if stored.design != wanted.design {
        let grown = stored.design.grown_to(&wanted.design, puzzles)?;
        if grown.solvers != wanted.design.solvers {
            return Err("its solvers differ".to_owned());
        }
        same("first-runs", grown.first_runs, wanted.design.first_runs)?;
    }
    match stored.shard {
        shard if shard == wanted.shard => Ok(()),
        Some(shard) => Err(format!("it is shard {shard}")),
        None => Err("it is not a shard".to_owned()),
    }
}
