use std::collections::HashMap;
use std::fs;
use std::path::Path;
use std::sync::{Arc, Mutex};

use ninefold::{Algorithm, Cancel, Outcome, Puzzle, Random, Run};
use ninefold_lab::{Experiment, Lab, Shard};

use crate::harness::*;

#[test]
fn a_folder_that_is_cut_anywhere_resumes_with_nothing_lost_or_doubled() {
    let (folder, mut random) = (run(&small()).0, Random::new(1, 0));
    let (runs, traces) = (repeatable(&folder), sorted_lines(&folder, "traces.csv"));
    for round in 0..12 {
        let whole = text(&folder, "runs.csv");
        let kept = &whole[..if round < 2 { 20 * round } else { random.below(whole.len()) }];
        fs::write(folder.path().join("runs.csv"), [kept, ["", "\0\0\0"][round % 2]].concat())
            .unwrap();
        Lab::new().run(&small(), &folder).unwrap();

        assert!(text(&folder, "runs.csv").starts_with(&kept[..kept.rfind('\n').unwrap_or(0)]));
        assert_eq!(repeatable(&folder), runs);
        assert_eq!(sorted_lines(&folder, "traces.csv"), traces);
    }
}

struct Cancels(Cancel);

impl Algorithm for Cancels {
    fn solve(&self, puzzle: &Puzzle, _run: &mut Run) -> Outcome {
        if *puzzle == puzzles(4)[3] {
            self.0.cancel();
        }
        puzzle.solve()
    }
}

#[test]
fn a_cancelled_run_is_not_recorded_and_the_drawn_seed_is_kept() {
    let (folder, cancel, notes) =
        (tempdir().unwrap(), Cancel::new(), Arc::new(Mutex::new(Vec::new())));
    let experiment =
        Experiment::new().puzzles("set", puzzles(6)).custom("own", Cancels(cancel.clone()));
    let log = Arc::clone(&notes);
    let lab = Lab::new().threads(1).on_note(move |note| log.lock().unwrap().push(note.to_owned()));
    assert!(lab.clone().cancel(&cancel).run(&experiment, &folder).is_err());
    assert!(!lab.report(&[&folder], None).unwrap().is_complete());
    assert!(lab.run(&experiment, &folder).unwrap().is_complete());

    let notes = notes.lock().unwrap();
    assert!(notes.len() == 2 && notes[0].starts_with("seed "), "{notes:?}");
    assert_eq!(notes[1], "resuming: runs.csv has 3 of its 6 rows");
}

#[test]
fn shards_merge_into_what_one_run_gives() {
    let experiment = small().generate(2).shape(ninefold::Shape::with_side(4).unwrap());
    let (whole, merged) = (run(&experiment).0, tempdir().unwrap());
    let shards =
        [1, 2, 3].map(|index| run(&experiment.clone().shard(Shard::new(index, 3).unwrap())).0);
    assert!(shards.iter().all(|shard| repeatable(shard).len() == 12));

    Lab::new().report(&[&shards[2]], Some(merged.path())).unwrap();
    let partial =
        Lab::new().report(&[&shards[2], &shards[0], &shards[2]], Some(merged.path())).unwrap();
    assert!(!partial.is_complete() && partial.to_string().contains("incomplete"));
    assert!(
        Lab::new().report(&[&shards[1], &shards[0]], Some(merged.path())).unwrap().is_complete()
    );
    assert_eq!(repeatable(&merged), repeatable(&whole));
    assert_eq!(sorted_lines(&merged, "traces.csv"), sorted_lines(&whole, "traces.csv"));
    for name in ["tables/evaluations.csv", "tables/evaluations-tests.csv", "plots/convergence.svg"]
    {
        assert_eq!(text(&merged, name), text(&whole, name));
    }
    let stranger = run(&small().solver("exact").seed(2)).0;
    assert!(
        Lab::new()
            .report(&[&shards[0], &stranger], None)
            .unwrap_err()
            .to_string()
            .contains("different experiment")
    );
}

/// IOHanalyzer's table has a row for each count that any run has, and takes a gap for a run's end.
#[test]
fn a_trace_has_no_gap_where_another_run_has_a_point() {
    let mut tables = HashMap::<_, HashMap<_, Vec<u64>>>::new();
    for point in rows(run(&small()).0, "traces.csv") {
        let runs =
            tables.entry([&point["algname"], &point["fname"]].map(String::clone)).or_default();
        runs.entry(point["run"].clone()).or_default().push(number(&point, "neval") as u64);
    }
    assert_eq!(tables.len(), 12);
    for runs in tables.values() {
        let longest = runs.values().max_by_key(|counts| counts.len()).unwrap();
        assert!(runs.len() == 3 && runs.values().all(|counts| longest.starts_with(counts)));
    }
}

#[test]
fn a_folder_takes_no_other_experiment_and_no_second_writer() {
    let folder = run(&small()).0;
    let before = [text(&folder, "runs.csv"), text(&folder, "manifest.json")];
    let refused =
        |experiment: Experiment| Lab::new().run(&experiment, &folder).unwrap_err().to_string();
    assert!(refused(small().runs(2)).contains("it has runs = 3, not 2"));
    assert!(refused(small().seed(2)).contains("seed = 1, not 2"));
    assert!(refused(small().max_evaluations(9)).contains("max-evaluations = 2000, not 9"));
    assert!(refused(small().add_clues([0, 1])).contains("add-clues"));
    assert!(refused(small().sample(5)).contains("its puzzles differ"));
    assert!(refused(small().shard(Shard::new(1, 2).unwrap())).contains("not a shard"));

    let lock = fs::File::open(folder.path().join(".lock")).unwrap();
    lock.lock().unwrap();
    assert!(refused(small()).contains("in use by another process"));
    lock.unlock().unwrap();
    assert_eq!(before, [text(&folder, "runs.csv"), text(&folder, "manifest.json")]);

    fs::remove_file(folder.path().join("manifest.json")).unwrap();
    assert!(refused(small()).contains("runs.csv from other work"));
}

#[test]
fn damage_is_named_with_its_place() {
    let folder = run(&small()).0;
    for (name, old, new, words) in [
        ("runs.csv", ",solved,1,", ",solved,1,x", ": seconds is \"x0."),
        (
            "runs.csv",
            "backtrack,1,1,",
            "backtrack,7,1,",
            "puzzle is \"7\", but should be from 1 to 6",
        ),
        ("runs.csv", "reseda,", "reseda,,", "13 fields"),
        ("runs.csv", "status", "state", "runs.csv, line 1: the header has no column \"status\""),
        ("puzzles.csv", "\n6,", "\n#6,,", "puzzles.csv, line 7"),
        ("manifest.json", "\"format\": 1", "\"format\": 3", "format version 3"),
        ("manifest.json", "\"runs\": 3", "\"runs\": 4000000000", "the limit"),
        ("manifest.json", "fnv1a-", "fnv1a-0", "does not hold the manifest's puzzles"),
    ] {
        let sound = text(&folder, name);
        fs::write(folder.path().join(name), sound.replacen(old, new, 1)).unwrap();
        let error = Lab::new().report(&[&folder], None).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
        fs::write(folder.path().join(name), sound).unwrap();
    }
}

/// Users keep such folders, so this one must open in every release.
#[test]
fn a_folder_of_format_1_opens_whole() {
    let (stored, copy) =
        (Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/format-1"), tempdir().unwrap());
    let report = Lab::new().report(&[&stored], Some(copy.path())).unwrap();
    assert!(report.is_complete());
    for name in ["runs.csv", "traces.csv", "generation.csv", "parallel.csv", "puzzles.csv"] {
        assert_eq!(sorted_lines(&copy, name), sorted_lines(&stored, name));
    }
    // Its experiment file still means the same experiment, so nothing is left to run.
    Lab::new().run(&Experiment::from_file(stored.join("experiment.toml")).unwrap(), &copy).unwrap();
    assert_eq!(sorted_lines(&copy, "runs.csv"), sorted_lines(&stored, "runs.csv"));
}

#[test]
fn so_do_the_runs_of_python_functions_and_a_study() {
    let (data, copy) =
        (Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data"), tempdir().unwrap());
    let stored = data.join("format-1-function");
    assert!(Lab::new().report(&[&stored], Some(copy.path())).unwrap().is_complete());
    assert_eq!(sorted_lines(&copy, "runs.csv"), sorted_lines(&stored, "runs.csv"));

    // The refusal shows what was read, without the minutes that the study would take.
    let folder = tempdir().unwrap();
    fs::copy(data.join("format-1-study/study.json"), folder.path().join("study.json")).unwrap();
    let error = Lab::new().reproduce(&"reseda".parse().unwrap(), &folder).unwrap_err().to_string();
    assert!(error.contains("a different study") && error.contains("kth"), "{error}");
}
