//! The rows of one or more folders, merged.

use std::path::Path;

use super::{
    Folder, Journal, Made, Manifest, Row, Run, STUDY_FILE, Scaling, TUNING_FILE, TracePoint,
    puzzle_table,
};
use crate::Error;
use crate::beside::beside;
use crate::error::{Result, ensure};
use crate::experiment::{Design, Puzzles};

/// Each kind of row is sorted by its key, and no key stands twice.
pub(crate) struct Results {
    /// It names a shard only if all rows are from that one.
    pub manifest: Manifest,
    pub puzzles: Puzzles,
    pub runs: Vec<Run>,
    pub traces: Vec<TracePoint>,
    pub made: Vec<Made>,
    pub scalings: Vec<Scaling>,
    /// The rows that were planned, and are not there. A merger plans none that its parts did not.
    pub missing: usize,
}

impl Results {
    pub fn read(folders: &[&Path]) -> Result<Self> {
        let mut experiments: Vec<(&Path, Self)> = Vec::new();
        for &folder in folders {
            let manifest = read_manifest(folder)?;
            match experiments.iter_mut().find(|(_, own)| *own.design() == manifest.design) {
                Some((_, own)) => own.add(folder, &manifest)?,
                None => experiments.push((folder, Self::of(folder, manifest)?)),
            }
        }
        experiments.iter_mut().for_each(|(_, own)| own.sort());
        let mut experiments = experiments.into_iter();
        let none = || Error::new("there is no folder to report on");
        let (first, mut all) = experiments.next().ok_or_else(none)?;
        for (folder, other) in experiments {
            all.merge(other).map_err(|why| {
                let (folder, first) = (folder.display(), first.display());
                Error::new(format!("{folder} holds a different experiment from {first}: {why}"))
            })?;
        }
        Ok(all)
    }

    fn of(folder: &Path, manifest: Manifest) -> Result<Self> {
        let design = &manifest.design;
        let (puzzles, rows) =
            beside(|| puzzle_table::read(folder, design), || read_rows(folder, design));
        let (puzzles, (runs, traces, made, scalings)) = (puzzles?, rows?);
        Ok(Self { manifest, puzzles, runs, traces, made, scalings, missing: 0 })
    }

    pub const fn design(&self) -> &Design {
        &self.manifest.design
    }

    /// One solver's runs.
    pub fn runs_of(&self, solver: usize) -> &[Run] {
        let [start, end] = [solver, solver + 1]
            .map(|solver| self.runs.partition_point(|run| (run.solver as usize) < solver));
        &self.runs[start..end]
    }

    pub const fn row_count(&self) -> usize {
        self.runs.len() + self.made.len() + self.scalings.len()
    }

    /// Writes all into one folder, together with the rows that it has already.
    pub fn store(&mut self, path: &Path) -> Result<Folder> {
        if let Some(stored) = Manifest::read(path)?.filter(|stored| stored.design != *self.design())
        {
            // The folder's own numbers for its puzzles must stay.
            let mut all = Self::of(path, stored)?;
            all.sort();
            std::mem::swap(self, &mut all);
            self.merge(all).map_err(|why| {
                Error::new(format!("{} holds a different experiment: {why}", path.display()))
            })?;
        }
        let folder = Folder::claim_for_merging(path, &self.manifest, &self.puzzles)?;
        let missing = self.missing;
        self.add(path, &read_manifest(path)?)?;
        self.sort();
        self.missing = self.missing.min(missing);
        folder.sign(&self.manifest.machines)?;
        super::align(&mut self.traces);
        self.store_rows(&folder, &self.traces)?;
        self.store_rows(&folder, &self.runs)?;
        self.store_rows(&folder, &self.made)?;
        self.store_rows(&folder, &self.scalings)?;
        Ok(folder)
    }

    fn store_rows<R: Row<Context = Design>>(&self, folder: &Folder, rows: &[R]) -> Result<()> {
        if rows.is_empty() { Ok(()) } else { Journal::replace(folder.path(), rows, self.design()) }
    }

    /// For a folder of the very same experiment.
    fn add(&mut self, folder: &Path, manifest: &Manifest) -> Result<()> {
        self.manifest.add_machines(&manifest.machines);
        self.manifest.shard = self.manifest.shard.filter(|&shard| manifest.shard == Some(shard));
        let (runs, traces, made, scalings) = read_rows(folder, &manifest.design)?;
        self.runs.extend(runs);
        self.traces.extend(traces);
        self.made.extend(made);
        self.scalings.extend(scalings);
        Ok(())
    }

    /// Where folders overlap, the first one's row counts.
    pub(super) fn sort(&mut self) {
        fn by_key<R: Row>(rows: &mut Vec<R>) {
            rows.sort_by_key(R::key);
            rows.dedup_by_key(|row| row.key());
        }
        by_key(&mut self.runs);
        by_key(&mut self.made);
        by_key(&mut self.scalings);
        self.traces.retain(|point| self.runs.binary_search_by_key(&point.key(), Run::key).is_ok());
        self.traces.sort_by_key(|point| (point.key(), point.evaluations));
        self.traces.dedup_by_key(|point| (point.key(), point.evaluations));
        self.missing = self.design().planned().saturating_sub(self.row_count());
    }
}

type Rows = (Vec<Run>, Vec<TracePoint>, Vec<Made>, Vec<Scaling>);

fn read_rows(folder: &Path, design: &Design) -> Result<Rows> {
    Ok((
        Journal::read(folder, design)?,
        Journal::read(folder, design)?,
        Journal::read(folder, design)?,
        Journal::read(folder, design)?,
    ))
}

fn read_manifest(folder: &Path) -> Result<Manifest> {
    ensure!(folder.is_dir(), "{} is not a folder", folder.display());
    ensure!(
        !folder.join(STUDY_FILE).exists(),
        "{} holds a study; name a folder inside it, or call reproduce again, which makes only the runs that are missing",
        folder.display()
    );
    ensure!(
        !folder.join(TUNING_FILE).exists(),
        "{} holds a tuning; call tune again, which makes only the runs that are missing",
        folder.display()
    );
    let none =
        || Error::new(format!("{} holds no experiment: it has no manifest.json", folder.display()));
    Manifest::read(folder)?.ok_or_else(none)
}
