//! Gives a tuning its runs: from its folder if they are there, and else by making and storing them.

use std::collections::HashMap;
use std::ops::Range;
use std::path::Path;
use std::sync::Mutex;

use ninefold::internal::lock;

use super::plan::Plan;
use super::remote::{self, Remote};
use super::space::Choice;
use crate::error::{Result, ensure};
use crate::experiment::Key;
use crate::page::counted;
use crate::running::{Runner, Task, share_out};
use crate::store::{Ending, Fields, Journal, Row, Run, UNSEEN_FILE};
use crate::{Error, Lab, Measure};

/// Far above the streams of the search's trials.
const UNSEEN_STREAMS: u64 = 1 << 61;

/// A SPEC and its run, in the columns of an experiment's runs.
struct Tried<const UNSEEN: bool>(String, Run);

impl<const UNSEEN: bool> Row for Tried<UNSEEN> {
    /// The number of puzzles.
    type Context = u32;
    const FILE: &str = if UNSEEN { UNSEEN_FILE } else { Run::FILE };
    const COLUMNS: &[&str] = Run::COLUMNS;

    fn key(&self) -> Key {
        self.1.key()
    }

    fn fields(&self, _: &u32) -> Vec<String> {
        self.1.fields_as(self.0.clone())
    }

    fn parse(fields: &mut Fields, &puzzles: &u32) -> Result<Self> {
        Ok(Self(fields.text().to_owned(), Run::parse_after_name(fields, [0, puzzles, u32::MAX])?))
    }
}

/// The runs by SPEC, puzzle and run, and the file that they go to.
struct Store<const UNSEEN: bool> {
    runs: HashMap<(String, u32, u32), Run>,
    journal: Journal<Tried<UNSEEN>>,
}

/// Those of the search, or those on the unseen puzzles.
pub(super) struct Trials<'a, const UNSEEN: bool> {
    plan: &'a Plan<'a>,
    lab: &'a Lab,
    runner: Runner<'a>,
    remote: Option<&'a Remote<'a>>,
    store: Mutex<Store<UNSEEN>>,
}

fn is_broken(run: &Run) -> bool {
    matches!(run.ending, Ending::Crashed | Ending::Wrong)
}

impl<'a, const UNSEEN: bool> Trials<'a, UNSEEN> {
    pub fn open(
        plan: &'a Plan,
        folder: &Path,
        lab: &'a Lab,
        remote: Option<&'a Remote>,
    ) -> Result<Self> {
        let puzzles = plan.puzzles.entries.len() as u32;
        // A solver that never worked may have been mended since. Otherwise its crashes stay, since the
        // search has built on them.
        let has_worked =
            Journal::<Tried<UNSEEN>>::read(folder, &puzzles)?.iter().any(|row| !is_broken(&row.1));
        let (journal, rows) = Journal::resume(folder, &puzzles, |_| has_worked)?;
        if !rows.is_empty() && !UNSEEN {
            (lab.note)(&format!("resuming: {} has {}", Run::FILE, counted(rows.len(), "run")));
        }
        let runs =
            rows.into_iter().map(|Tried(spec, run)| ((spec, run.puzzle, run.run), run)).collect();
        Ok(Self {
            plan,
            lab,
            runner: Runner::new(lab),
            remote,
            store: Store { runs, journal }.into(),
        })
    }

    pub fn count(&self) -> usize {
        lock(&self.store).runs.len()
    }

    /// A trial's puzzle and run. Trials go round the puzzles.
    fn place(&self, trial: u32) -> [u32; 2] {
        let record = &self.plan.record;
        let (first, count) = if UNSEEN { (record.seen, record.unseen) } else { (0, record.seen) };
        [first + trial % count, trial / count]
    }

    /// For each choice, its runs on these trials.
    pub fn run(&mut self, choices: &[Choice], trials: Range<u32>) -> Result<Vec<Vec<Run>>> {
        let names: Vec<String> =
            choices.iter().map(|choice| self.plan.identity(choice).name).collect();
        let key = |choice: usize, trial: u32| {
            let [puzzle, run] = self.place(trial);
            (names[choice].clone(), puzzle, run)
        };
        // The choices take turns at being first, so that neither drift nor a warm cache favours one.
        let all = trials
            .clone()
            .flat_map(|trial| (0..names.len()).map(move |turn| (turn + trial as usize, trial)));
        let all = all.map(|(turn, trial)| (turn % names.len(), trial));
        let missing: Vec<_> = all
            .filter(|&(choice, trial)| !lock(&self.store).runs.contains_key(&key(choice, trial)))
            .collect();
        self.make(choices, &missing, &|number, mut run| {
            let (spec, puzzle, turn) = key(missing[number].0, missing[number].1);
            // As it will be read again, so that a resumed search goes the same way.
            (run.puzzle, run.run, run.seconds) =
                (puzzle, turn, (1e9 * run.seconds).round().max(1.0) / 1e9);
            let (store, row) = (&mut *lock(&self.store), [Tried(spec.clone(), run.clone())]);
            store.journal.append(&row, &0)?;
            store.runs.insert((spec, puzzle, turn), run);
            store.journal.sync_now_and_then()
        })?;

        let store = lock(&self.store);
        let stored = |choice, trial| {
            store
                .runs
                .get(&key(choice, trial))
                .cloned()
                .ok_or_else(|| Error::new("a run did not come back"))
        };
        let runs_of = |choice| trials.clone().map(|trial| stored(choice, trial)).collect();
        let runs: Vec<Vec<Run>> = (0..names.len()).map(runs_of).collect::<Result<_>>()?;
        ensure!(
            UNSEEN || !store.runs.values().all(is_broken),
            "every run of {} failed; the first: {}",
            names[0],
            runs[0][0].note
        );
        let is_uncounted = |run: &Run| run.ending.is_success() && run.evaluations.is_none();
        ensure!(
            self.plan.measure == Measure::Time || !runs.iter().flatten().any(is_uncounted),
            "{} gives no count of evaluations; have it give one, or tune by time, in another folder",
            names[0]
        );
        Ok(runs)
    }

    /// `keep` gets each job's number with its run.
    fn make(
        &self,
        choices: &[Choice],
        jobs: &[(usize, u32)],
        keep: &(dyn Fn(usize, Run) -> Result<()> + Sync),
    ) -> Result<()> {
        let (plan, lab) = (self.plan, self.lab);
        let task = |trial: u32| Task {
            puzzle: &plan.puzzles.entries[self.place(trial)[0] as usize].puzzle,
            budget: plan.record.run,
            seed: plan.record.seed,
            stream: u64::from(trial) + if UNSEEN { UNSEEN_STREAMS } else { 0 },
            is_traced: false,
            keeps_grid: false,
        };
        if let Some(remote) = self.remote.filter(|_| !jobs.is_empty()) {
            let jobs =
                jobs.iter().map(|&(choice, trial)| (plan.identity(&choices[choice]), task(trial)));
            return remote::make(remote, jobs, keep);
        }
        let engines: Vec<_> =
            choices.iter().map(|choice| plan.engine(choice)).collect::<Result<_>>()?;
        let make = |(number, &(choice, trial)): (usize, &(usize, u32))| {
            let mut run = Run::new([0; 4]);
            self.runner.run(&engines[choice], &task(trial), &mut run)?;
            // A run that was cancelled says nothing about its solver.
            lab.go_on()?;
            keep(number, run)
        };
        let (stage, total) = if UNSEEN {
            ("unseen puzzles", choices.len() as u32 * plan.unseen_runs())
        } else {
            ("tuning", plan.search_runs())
        };
        share_out(jobs.iter().enumerate(), lab.options.thread_count().min(jobs.len()), make, || {
            (lab.progress)(stage, self.count() as u64, total.into());
            Ok(())
        })
    }
}
