use std::path::{Path, PathBuf};

use super::{
    Lock, Machine, Made, Manifest, Row, Run, Scaling, TracePoint, manifest, puzzle_table,
    refuse_to_overwrite,
};
use crate::Error;
use crate::error::Result;
use crate::experiment::Puzzles;

/// In the folder of a study, in place of a manifest.
pub(crate) const STUDY_FILE: &str = "study.json";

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

/// An experiment's folder, which no other process may write while this lives.
pub(crate) struct Folder {
    path: PathBuf,
    _lock: Lock,
}

impl Folder {
    /// Starts a folder, or takes up one that holds this very experiment.
    pub fn claim(path: &Path, manifest: &Manifest, puzzles: &Puzzles) -> Result<Self> {
        let lock = Lock::take(path)?;
        let mut fresh = manifest.clone();
        if let Some(stored) = Manifest::read(path)? {
            if let Some(difference) = difference(&stored, manifest) {
                return Err(Error::new(format!(
                    "{} holds a different experiment: {difference}; choose another folder",
                    path.display()
                )));
            }
            fresh.machines = stored.machines;
        } else {
            refuse_to_overwrite(path, &STORED)?;
            refuse_to_overwrite(path, &["report.html"])?;
        }
        // The manifest comes first, because it marks the other files as ours.
        fresh.write(path)?;
        puzzle_table::write(path, puzzles, &manifest.design)?;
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

fn difference(stored: &Manifest, wanted: &Manifest) -> Option<String> {
    stored.design.difference(&wanted.design).or_else(|| match stored.shard {
        shard if shard == wanted.shard => None,
        Some(shard) => Some(format!("it is shard {shard}")),
        None => Some("it is not a shard".to_owned()),
    })
}
