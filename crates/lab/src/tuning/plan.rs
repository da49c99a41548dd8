//! A tuning that is known to be sound, and its folder.

use std::collections::HashSet;
use std::path::Path;

use ninefold::Random;
use serde::{Deserialize, Serialize};

use super::request::Tuning;
use super::space::{Choice, Space};
use crate::error::{Result, ensure};
use crate::experiment::{
    Budget, Engine, Experiment, Family, Identity, Puzzles, TIMEOUT, check_name, same,
};
use crate::page::{PAGE_FILE, grouped};
use crate::store::{
    Lock, STORED, TUNING_FILE, UNSEEN_FILE, puzzle_table, read_versioned, refuse_to_overwrite,
    write_json,
};
use crate::{Error, Lab, Measure};

/// The version of the whole folder.
const FORMAT: u32 = 1;
const BUDGETS: std::ops::RangeInclusive<u32> = 10..=1_000_000;
/// The seconds for a run that has no other limit. A search tries many choices that never succeed.
const USUAL_TIMEOUT: f64 = 1.0;
/// Far above the streams of trials.
const SPLIT_STREAM: u64 = (3 << 62) + 1;

/// `tuning.json`: all that a search follows from.
#[derive(Serialize, Deserialize)]
pub(super) struct Record {
    format: u32,
    solver: Identity,
    pub ranges: Vec<(String, String)>,
    pub budget: u32,
    pub seed: u64,
    #[serde(flatten)]
    pub run: Budget,
    measure: String,
    /// The unseen puzzles are the last ones of `puzzles.csv`.
    pub seen: u32,
    pub unseen: u32,
    digest: String,
}

pub(super) struct Plan<'a> {
    pub record: Record,
    pub title: Option<&'a str>,
    pub measure: Measure,
    pub space: Space,
    pub puzzles: Puzzles,
    family: Family<'a>,
}

impl<'a> Plan<'a> {
    pub fn new(tuning: &'a Tuning, folder: &Path, lab: &Lab) -> Result<Self> {
        let (experiment, budget) = (&tuning.experiment, tuning.budget);
        refuse_what_only_compares(experiment)?;
        ensure!(
            BUDGETS.contains(&budget),
            "the budget is from {} to {} runs, not {budget}",
            BUDGETS.start(),
            grouped((*BUDGETS.end()).into())
        );
        let families = <[Family; 1]>::try_from(experiment.families()?);
        let [family] = families
            .map_err(|all| Error::new(format!("a tuning takes one solver, not {}", all.len())))?;
        check_name(&family.identity.name)?;
        if family.own.is_none() {
            family.identity.engine(None)?;
        }
        let space = Space::new(&family, &tuning.ranges)?;

        let Experiment { max_evaluations, proves: prove, .. } = *experiment;
        let usual = max_evaluations.map_or(USUAL_TIMEOUT, |_| TIMEOUT.as_secs_f64());
        let run = Budget {
            timeout: experiment.timeout.map_or(usual, |own| own.as_secs_f64()),
            max_evaluations,
            prove,
        };
        run.check()?;
        let implied = max_evaluations.map_or(Measure::Time, |_| Measure::Evaluations);
        let measure = lab.presentation.measure.unwrap_or(implied);

        let stored = read_versioned::<Record>(&folder.join(TUNING_FILE), FORMAT)?;
        let seed = lab.seed(experiment.seed.or(stored.map(|stored| stored.seed)));
        let (puzzles, unseen) = split(experiment, tuning.unseen, seed)?;
        let record = Record {
            format: FORMAT,
            solver: family.identity.clone(),
            ranges: space.axes.iter().map(|axis| (axis.key.clone(), axis.to_string())).collect(),
            budget,
            seed,
            run,
            measure: measure.to_string(),
            seen: puzzles.entries.len() as u32 - unseen,
            unseen,
            digest: puzzles.digest(usize::MAX),
        };
        let plan =
            Self { record, title: experiment.title.as_deref(), measure, space, puzzles, family };
        plan.check_ranges()?;
        Ok(plan)
    }

    /// A built-in solver's ranges have been checked against its declarations.
    fn check_ranges(&self) -> Result<()> {
        let start = self.space.default_choice();
        self.engine(&start)?.check_fit(&self.puzzles)?;
        for (place, axis) in
            self.space.axes.iter().enumerate().filter(|_| self.family.own.is_some())
        {
            let with = |value: &String| {
                let mut choice = start.clone();
                choice[place].clone_from(value);
                self.engine(&choice).map(drop)
            };
            axis.words.iter().try_for_each(with)?;
        }
        Ok(())
    }

    /// Starts the folder, or takes it up. No other process may write it while the lock lives.
    pub fn claim(&self, folder: &Path) -> Result<Lock> {
        let (lock, path) = (Lock::take(folder)?, folder.join(TUNING_FILE));
        if let Some(stored) = read_versioned::<Record>(&path, FORMAT)? {
            stored.agrees(&self.record).map_err(|why| {
                Error::new(format!(
                    "{} holds a different tuning: {why}; choose another folder",
                    folder.display()
                ))
            })?;
        } else {
            refuse_to_overwrite(folder, &STORED)?;
            refuse_to_overwrite(folder, &[PAGE_FILE, UNSEEN_FILE])?;
            write_json(&path, &self.record)?;
        }
        puzzle_table::write(folder, &self.puzzles, &[0])?;
        Ok(lock)
    }

    /// Its name is the SPEC, which leaves out the values that are defaults.
    pub fn identity(&self, choice: &Choice) -> Identity {
        let changed = self
            .space
            .axes
            .iter()
            .zip(choice)
            .filter(|(axis, value)| axis.default.as_ref() != Some(value));
        changed.fold(self.family.identity.clone(), |identity, (axis, value)| {
            identity.with(&axis.key, value)
        })
    }

    pub fn engine(&self, choice: &Choice) -> Result<Engine> {
        self.identity(choice).engine(self.family.own)
    }

    /// Two values may each be allowed, and yet not together, or not on these puzzles.
    pub fn is_valid(&self, choice: &Choice) -> bool {
        self.engine(choice).is_ok_and(|engine| engine.check_fit(&self.puzzles).is_ok())
    }

    /// For the best SPEC, and as many for the default.
    pub fn unseen_runs(&self) -> u32 {
        let budget = self.record.budget;
        (budget / 15).max((budget / 5).min(20))
    }

    pub fn search_runs(&self) -> u32 {
        self.record.budget - 2 * self.unseen_runs()
    }
}

impl Record {
    fn agrees(&self, wanted: &Self) -> std::result::Result<(), String> {
        same("solver", &self.solver.name, &wanted.solver.name)?;
        same("command", &self.solver.source, &wanted.solver.source)?;
        same("kind", self.solver.kind, wanted.solver.kind)?;
        same("ranges", &self.ranges, &wanted.ranges)?;
        same("budget", self.budget, wanted.budget)?;
        same("seed", self.seed, wanted.seed)?;
        self.run.agrees(&wanted.run)?;
        same("measure", &self.measure, &wanted.measure)?;
        if self.digest != wanted.digest {
            return Err("its puzzles differ".to_owned());
        }
        same("unseen puzzles", self.unseen, wanted.unseen)
    }
}

fn refuse_what_only_compares(experiment: &Experiment) -> Result<()> {
    let settings = [
        ("sweep", !experiment.sweeps.is_empty()),
        ("runs", experiment.runs != 1 || experiment.first_runs.is_some()),
        ("add-clues", experiment.added_clues != [0]),
        ("generate", experiment.generate > 0),
        ("parallel", !experiment.parallel.is_empty()),
        ("shard", experiment.shard.is_some()),
    ];
    let set = settings.into_iter().find(|&(_, is_set)| is_set);
    set.map_or(Ok(()), |(key, _)| Err(Error::new(format!("a tuning takes no setting {key}"))))
}

/// The puzzles in a random order, and how many at their end stay unseen. Each stands once, or it might
/// be both seen and unseen.
fn split(experiment: &Experiment, share: f64, seed: u64) -> Result<(Puzzles, u32)> {
    ensure!(share > 0.0 && share < 1.0, "unseen is a share between 0 and 1, not {share}");
    ensure!(experiment.sample != Some(0), "the sample must be at least 1");
    let (all, mut texts) = (&experiment.puzzles, HashSet::new());
    let sampled = all.sample(experiment.sample.unwrap_or(usize::MAX), seed).into_iter();
    let mut entries: Vec<_> = sampled.filter(|entry| texts.insert(entry.text())).cloned().collect();
    ensure!(
        entries.len() >= 2,
        "a tuning needs at least 2 different puzzles, so that one stays unseen"
    );
    Random::new(seed, SPLIT_STREAM).shuffle(&mut entries);
    let unseen = ((share * entries.len() as f64).round() as usize).clamp(1, entries.len() - 1);
    Ok((Puzzles { sets: all.sets.clone(), entries }, unseen as u32))
}
