//! A folder's runs with their puzzles, for a data frame.

#![allow(missing_docs)]

use std::path::Path;

use super::{Results, Run};
use crate::error::Result;
use crate::experiment::Entry;

pub enum Column {
    /// Texts, and for each row the place of its own.
    Texts(Vec<String>, Vec<usize>),
    Wholes(Vec<Option<u64>>),
    Reals(Vec<f64>),
    Flags(Vec<bool>),
}

pub struct Columns {
    pub seed: u64,
    /// Those of `runs.csv`, and then those of `puzzles.csv` that describe the run's puzzle.
    pub columns: Vec<(&'static str, Column)>,
}

impl Columns {
    pub fn read(folder: &Path) -> Result<Self> {
        let results = Results::read(&[folder])?;
        let (design, puzzles, runs) = (results.design(), &results.puzzles, || results.runs.iter());
        let wholes = |of: &dyn Fn(&Run) -> Option<u64>| Column::Wholes(runs().map(of).collect());
        let texts = |of: &dyn Fn(&Run) -> &str| {
            let (mut texts, mut places) = (Vec::new(), std::collections::HashMap::new());
            let place = |run| {
                *places.entry(of(run)).or_insert_with(|| {
                    texts.push(of(run).to_owned());
                    texts.len() - 1
                })
            };
            let places = runs().map(place).collect();
            Column::Texts(texts, places)
        };
        let of_puzzles = |text: &dyn Fn(&Entry) -> String| {
            let places = runs().map(|run| run.puzzle as usize).collect();
            Column::Texts(puzzles.entries.iter().map(text).collect(), places)
        };
        let entry = |run: &Run| &puzzles.entries[run.puzzle as usize];
        let added = |run: &Run| design.add_clues[run.puzzle as usize % design.add_clues.len()];
        let solvers = design.solvers.iter().map(|solver| solver.name.clone()).collect();
        let columns = vec![
            ("solver", Column::Texts(solvers, runs().map(|run| run.solver as usize).collect())),
            ("puzzle", wholes(&|run| Some(u64::from(run.puzzle) + 1))),
            ("run", wholes(&|run| Some(u64::from(run.run) + 1))),
            ("status", texts(&|run| run.ending.name())),
            ("success", Column::Flags(runs().map(|run| run.ending.is_success()).collect())),
            ("seconds", Column::Reals(runs().map(|run| run.seconds).collect())),
            ("evaluations", wholes(&|run| run.evaluations)),
            ("iterations", wholes(&|run| run.iterations)),
            ("restarts", wholes(&|run| run.restarts)),
            ("cost", wholes(&|run| run.cost.map(u64::from))),
            ("repeats", wholes(&|run| Some(run.repeats.into()))),
            ("note", texts(&|run| &run.note)),
            ("set", of_puzzles(&|entry| puzzles.sets[entry.set].clone())),
            ("added", wholes(&|run| Some(added(run) as u64))),
            ("clues", wholes(&|run| Some(entry(run).puzzle.givens().clue_count() as u64))),
            ("grid", of_puzzles(&|entry| entry.puzzle.to_string())),
            ("label", of_puzzles(&|entry| entry.label.to_string())),
        ];
        Ok(Self { seed: design.seed, columns })
    }
}
