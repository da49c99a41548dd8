use std::collections::HashMap;
use std::fs;
use std::path::Path;

use ninefold::{Generator, Options, Puzzle};
use ninefold_lab::{Experiment, Lab, Report};
pub use tempfile::{TempDir, tempdir};

pub type Row = HashMap<String, String>;

pub fn puzzles(count: u64) -> Vec<Puzzle> {
    Generator::new().clues(30..=34).generate(count, &Options::new().seed(7)).unwrap()
}

/// 2 solvers, 6 puzzles and 3 runs, of which some end by their budget.
pub fn small() -> Experiment {
    let experiment =
        Experiment::new().puzzles("small", puzzles(6)).solver("backtrack").solver("reseda");
    experiment.runs(3).max_evaluations(2000).seed(1)
}

pub fn run(experiment: &Experiment) -> (TempDir, Report) {
    let folder = tempdir().unwrap();
    let report = Lab::new().run(experiment, &folder).unwrap();
    (folder, report)
}

/// Also checks that no folder is left behind.
pub fn refusal(experiment: &Experiment) -> String {
    let parent = tempdir().unwrap();
    let error = Lab::new().run(experiment, parent.path().join("out")).unwrap_err();
    assert_eq!(fs::read_dir(&parent).unwrap().count(), 0, "{error}");
    error.to_string()
}

pub fn text(folder: impl AsRef<Path>, name: &str) -> String {
    fs::read_to_string(folder.as_ref().join(name)).unwrap()
}

pub fn rows(folder: impl AsRef<Path>, name: &str) -> Vec<Row> {
    let mut reader = csv::Reader::from_path(folder.as_ref().join(name)).unwrap();
    reader.deserialize().map(Result::unwrap).collect()
}

pub fn number(row: &Row, column: &str) -> f64 {
    row[column].parse().unwrap()
}

/// The runs without their times, in order.
pub fn repeatable(folder: impl AsRef<Path>) -> Vec<[String; 7]> {
    let columns = ["solver", "puzzle", "run", "status", "evaluations", "restarts", "cost"];
    let mut runs: Vec<_> =
        rows(folder, "runs.csv").iter().map(|row| columns.map(|name| row[name].clone())).collect();
    runs.sort();
    runs
}

pub fn sorted_lines(folder: impl AsRef<Path>, name: &str) -> Vec<String> {
    let mut lines: Vec<String> = text(folder, name).lines().map(str::to_owned).collect();
    lines.sort();
    lines
}
