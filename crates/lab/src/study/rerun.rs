//! A study's folder, with a folder inside for each of its experiments.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use ninefold::Random;
use serde::{Deserialize, Serialize};

use crate::Measure;
use crate::error::{Result, ensure};
use crate::page::{Block, Document, PAGE_FILE};
use crate::presentation::Presentation;
use crate::report::Sample;
use crate::store::{
    Lock, Machine, Results, Run, STUDY_FILE, read_versioned, refuse_to_overwrite, write_json,
};
use crate::{Experiment, Lab, Report};

const FORMAT: u32 = 1;

#[derive(PartialEq, Serialize, Deserialize)]
struct StudyFile {
    format: u32,
    study: String,
    quick: bool,
    data: bool,
    seed: u64,
}

/// What the user chose for a study.
#[derive(Clone, Debug, Default)]
pub(super) struct Settings {
    pub is_quick: bool,
    pub data: Option<PathBuf>,
    pub seed: Option<u64>,
}

pub(super) struct Rerun<'a> {
    name: &'a str,
    experiments: &'a [&'a str],
    pub settings: &'a Settings,
    pub lab: &'a Lab,
    folder: &'a Path,
    pub seed: u64,
    /// Taken with the first experiment, so that a missing file of puzzles leaves no folder behind.
    lock: Option<Lock>,
    /// Each experiment's title and page.
    pub links: Vec<(String, String)>,
    pub machines: Vec<Machine>,
    /// Says which puzzles are stand-ins, if any are.
    pub stand_ins: Option<String>,
}

/// A finished experiment.
pub(super) struct Part {
    name: String,
    pub results: Results,
    document: Document,
}

impl<'a> Rerun<'a> {
    pub fn new(
        name: &'a str,
        experiments: &'a [&'a str],
        settings: &'a Settings,
        lab: &'a Lab,
        folder: &'a Path,
    ) -> Result<Self> {
        let stored = read_versioned::<StudyFile>(&folder.join(STUDY_FILE), FORMAT)?;
        let seed = lab.seed(settings.seed.or(stored.map(|stored| stored.seed)));
        let (lock, links, machines, stand_ins) = Default::default();
        Ok(Self {
            name,
            experiments,
            settings,
            lab,
            folder,
            seed,
            lock,
            links,
            machines,
            stand_ins,
        })
    }

    /// The full study's value, or the quick one's.
    pub fn size<T>(&self, full: T, quick: T) -> T {
        if self.settings.is_quick { quick } else { full }
    }

    pub fn run(&mut self, name: &str, title: &str, experiment: Experiment) -> Result<Part> {
        if self.lock.is_none() {
            self.lock = Some(self.claim()?);
        }
        let (progress, prefix) = (Arc::clone(&self.lab.progress), name.to_owned());
        // A study quotes these reports, and expects them to speak of time.
        let presentation = Presentation { measure: Some(Measure::Time), columns: Vec::new() };
        let lab =
            Lab { presentation, ..self.lab.clone() }.on_progress(move |stage, done, total| {
                progress(&format!("{prefix}: {stage}"), done, total)
            });
        let stream = self.experiments.iter().position(|&own| own == name);
        let stream = stream.expect("a paper lists its experiments") as u64;
        let seed = Random::new(self.seed, stream).bits() % 1_000_000_000;
        let stand_ins = if self.stand_ins.is_some() { " (stand-ins)" } else { "" };
        let title = format!("{title}{stand_ins}");
        let mut experiment = experiment.title(&title).seed(seed);
        experiment.may_grow = false;
        let folder = lab.fill(&experiment, &self.folder.join(name))?;
        let results = Results::read(&[folder.path()])?;
        let document = Report::write(&results, folder.path(), &lab)?.into_document();
        self.links.push((title, format!("{name}/{PAGE_FILE}")));
        let is_new = |machine: &&Machine| !self.machines.contains(machine);
        self.machines
            .extend(results.manifest.machines.iter().filter(is_new).cloned().collect::<Vec<_>>());
        Ok(Part { name: name.to_owned(), results, document })
    }

    fn claim(&self) -> Result<Lock> {
        let (lock, path) = (Lock::take(self.folder)?, self.folder.join(STUDY_FILE));
        let Settings { is_quick, data, .. } = self.settings;
        let wanted = StudyFile {
            format: FORMAT,
            study: self.name.to_owned(),
            quick: *is_quick,
            data: data.is_some(),
            seed: self.seed,
        };
        match read_versioned::<StudyFile>(&path, FORMAT)? {
            Some(stored) => {
                ensure!(
                    stored == wanted,
                    "{} holds a different study: {}, {}, {} --data, seed {}; choose another folder",
                    self.folder.display(),
                    stored.study,
                    if stored.quick { "quick" } else { "full" },
                    if stored.data { "with" } else { "without" },
                    stored.seed
                );
            }
            None => {
                refuse_to_overwrite(self.folder, &["manifest.json", PAGE_FILE])?;
                write_json(&path, &wanted)?;
            }
        }
        Ok(lock)
    }
}

impl Part {
    pub fn runs(&self, solver: usize) -> &[Run] {
        self.results.runs_of(solver)
    }

    /// A solver's runs on one set.
    pub fn runs_on(&self, solver: usize, set: usize) -> &[Run] {
        let (runs, entries) = (self.runs(solver), &self.results.puzzles.entries);
        let start = |set| runs.partition_point(|run| entries[run.puzzle as usize].set < set);
        &runs[start(set)..start(set + 1)]
    }

    pub fn sample(&self, solver: usize, measure: Measure) -> Sample {
        Sample::of(&self.results, solver, measure)
    }

    /// A paragraph of its report's conclusion, by some of its words.
    pub fn conclusion(&self, words: &str) -> Option<String> {
        self.document.conclusion.iter().find(|paragraph| paragraph.contains(words)).cloned()
    }

    /// Copies of these tables and plots of its report.
    pub fn blocks(&self, names: &[&str]) -> Vec<Block> {
        let own = |name: &str| format!("{}-{name}", self.name);
        let find = |name: &&str| {
            self.document.blocks().find_map(|block| match block {
                Block::Table(table) if table.name == *name => {
                    Some(crate::page::Table { name: own(name), ..table.clone().brief([]) }.into())
                }
                Block::Plot(plot) if plot.name == *name => {
                    Some(crate::page::Plot { name: own(name), ..plot.clone() }.into())
                }
                _ => None,
            })
        };
        names.iter().filter_map(find).collect()
    }
}
