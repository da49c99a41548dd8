//! Folders that gain solvers, runs and puzzles, and folders that are merged.

use std::fs;
use std::path::Path;

use ninefold::Puzzle;
use ninefold_lab::{Experiment, Lab};

use crate::harness::*;

fn on(puzzles: &[Puzzle], solvers: &[&str]) -> Experiment {
    let experiment =
        Experiment::new().puzzles("set", puzzles.to_vec()).max_evaluations(1500).seed(1);
    solvers.iter().fold(experiment, |all, spec| all.solver(spec))
}

/// Also checks that the stored rows stay where they are, times and all.
fn grow(folder: impl AsRef<Path>, experiment: &Experiment) {
    let before = text(&folder, "runs.csv");
    assert!(Lab::new().run(experiment, &folder).unwrap().is_complete());
    assert!(text(&folder, "runs.csv").starts_with(&before));
}

fn assert_equal(grown: &TempDir, fresh: &Experiment) {
    let fresh = run(fresh).0;
    assert_eq!(repeatable(grown), repeatable(&fresh));
    assert_eq!(sorted_lines(grown, "traces.csv"), sorted_lines(&fresh, "traces.csv"));
}

#[test]
fn a_grown_folder_equals_a_fresh_one() {
    let (all, both) = (puzzles(5), ["reseda", "annealing"]);
    let versions = |experiment: Experiment| experiment.add_clues([2, 9]);
    let folder = run(&versions(on(&all[1..4], &both[..1])).runs(2)).0;
    // The stored solver is not named again, and a new puzzle stands before the stored ones.
    grow(&folder, &versions(on(&all, &both[1..])).runs(2));
    let in_order = [1, 2, 3, 0, 4].map(|place| all[place].clone());
    assert_equal(&folder, &versions(on(&in_order, &both)).runs(2));

    grow(&folder, &versions(on(&all, &both)).runs(3));
    grow(&folder, &versions(on(&all, &both)).runs(4).generate(1));
    assert_equal(&folder, &versions(on(&in_order, &both)).runs(4).first_runs(2));
    let other =
        Lab::new().run(&versions(on(&all, &both)).runs(4).generate(1).first_runs(3), &folder);
    assert!(other.unwrap_err().to_string().contains("first-runs = 2, not 3"));

    // On one puzzle, the number of runs never changes a stream.
    let folder = run(&on(&all[..1], &both)).0;
    grow(&folder, &on(&all[..2], &both).runs(3));
    assert_equal(&folder, &on(&all[..2], &both).runs(3));
}

#[test]
fn a_folder_of_format_1_grows_and_one_of_format_2_opens() {
    let data = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data");
    let copy = tempdir().unwrap();
    Lab::new().report(&[data.join("format-1")], Some(copy.path())).unwrap();
    let (before, stored) = (
        repeatable(&copy).len(),
        Experiment::from_file(data.join("format-1/experiment.toml")).unwrap(),
    );
    grow(&copy, &stored.solver("sat").runs(5));
    assert!(
        repeatable(&copy).len() > before && text(&copy, "manifest.json").contains("\"format\": 2")
    );

    let (stored, copy) = (data.join("format-2"), tempdir().unwrap());
    Lab::new().report(&[&stored], Some(copy.path())).unwrap();
    for name in ["runs.csv", "traces.csv", "puzzles.csv", "manifest.json"] {
        assert_eq!(sorted_lines(&copy, name), sorted_lines(&stored, name));
    }
}

#[cfg(unix)]
#[test]
fn a_stored_command_is_neither_started_nor_changed() {
    let all = puzzles(2);
    let folder = run(&on(&all[..1], &[]).external("own", "echo unknown")).0;
    let changed = Lab::new().run(&on(&all, &[]).external("own", "echo none"), &folder);
    assert!(
        changed
            .unwrap_err()
            .to_string()
            .contains("its own is the external command \"echo unknown\"")
    );
    let report = Lab::new().run(&on(&all, &["exact"]), &folder).unwrap();
    assert!(!report.is_complete() && repeatable(&folder).len() == 3);
}

#[test]
fn a_growth_that_is_cut_before_its_manifest_loses_nothing() {
    let (all, solvers) = (puzzles(3), ["reseda"]);
    let (folder, larger) = (run(&on(&all[..2], &solvers)).0, run(&on(&all, &solvers)).0);
    fs::copy(larger.path().join("puzzles.csv"), folder.path().join("puzzles.csv")).unwrap();
    assert!(Lab::new().report(&[&folder], None).unwrap().is_complete());
    grow(&folder, &on(&all, &solvers));
    assert_eq!(repeatable(&folder), repeatable(&larger));
}

#[test]
fn folders_that_share_puzzles_merge() {
    let (all, merged) = (puzzles(5), tempdir().unwrap());
    let first = run(&on(&all[..3], &["backtrack", "reseda"]).runs(2)).0;
    let theirs = [4, 2, 1].map(|place| all[place].clone());
    let second = run(&on(&theirs, &["reseda", "annealing"]).runs(3).seed(2)).0;
    let report = Lab::new().report(&[&first, &second], Some(merged.path())).unwrap();
    assert!(report.is_complete() && report.to_string().contains("differ in their puzzles or runs"));

    // On a shared puzzle, a shared solver keeps the first folder's runs alone.
    let renumbered = repeatable(&second).into_iter().filter_map(|mut run| {
        run[1] = ["4", "3", "2"][run[1].parse::<usize>().unwrap() - 1].to_owned();
        (run[0] == "annealing" || run[1] == "4").then_some(run)
    });
    let mut wanted: Vec<_> = repeatable(&first).into_iter().chain(renumbered).collect();
    wanted.sort();
    assert_eq!(repeatable(&merged), wanted);
    // The folder keeps its numbers, whichever comes first.
    Lab::new().report(&[&second], Some(merged.path())).unwrap();
    assert_eq!(repeatable(&merged), wanted);

    for (other, words) in [
        (on(&all[3..], &["exact"]), "its puzzles differ"),
        (on(&all, &["exact"]).max_evaluations(7), "max-evaluations = 7, not 1500"),
        (on(&all, &["reseda", "backtrack"]).seed(3), "seed = 3, not 1"),
    ] {
        let error = Lab::new().report(&[&first, &run(&other).0], None).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
}
