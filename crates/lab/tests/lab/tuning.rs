use std::collections::HashSet;
use std::fs;
use std::path::Path;

use ninefold::{Algorithm, Outcome, Puzzle, Run};
use ninefold_lab::{Experiment, Lab, Tuning};

use crate::harness::*;

/// It needs about so many evaluations.
struct Needs(f64);

impl Algorithm for Needs {
    fn solve(&self, puzzle: &Puzzle, run: &mut Run) -> Outcome {
        let needed = self.0 * (0.5 + run.random().unit());
        if run.evaluate(needed as u64) { puzzle.solve() } else { Outcome::unknown() }
    }
}

/// It is best at x = 8 and mode = b, and its third key does nothing.
fn bowl() -> Experiment {
    let experiment = Experiment::new().puzzles("set", puzzles(40)).max_evaluations(100_000).seed(1);
    experiment.configurable("bowl", [("x", "1.5"), ("mode", "a"), ("idle", "5")], |values| {
        let (x, mode): (f64, String) = (values.get("x")?, values.get("mode")?);
        Ok(Needs(100.0 * (1.0 + (x - 8.0).powi(2)) * if mode == "b" { 1.0 } else { 3.0 }))
    })
}

fn tuning() -> Tuning {
    Tuning::new(bowl(), 300).range("x", "0.1..20").range("mode", "a,b,c").range("idle", "1..9")
}

#[test]
fn it_finds_the_best_within_its_budget_and_judges_it_on_unseen_puzzles() {
    let folder = tempdir().unwrap();
    let tuned = Lab::new().tune(&tuning(), &folder).unwrap();
    let best = tuned.best().to_owned();
    let x: f64 = best.split(['=', ',']).nth(1).unwrap().parse().unwrap();
    assert!(best.contains("mode=b") && (x - 8.0).abs() < 1.0, "{best}");

    let [seen, unseen] = ["runs.csv", "unseen.csv"].map(|name| rows(&folder, name));
    let of = |runs: &[Row], column: &str| {
        runs.iter().map(|run| run[column].clone()).collect::<HashSet<_>>()
    };
    assert!((290..=300).contains(&(seen.len() + unseen.len())));
    assert!(
        of(&seen, "puzzle").is_disjoint(&of(&unseen, "puzzle"))
            && of(&unseen, "puzzle").len() == 12
    );
    assert_eq!(of(&unseen, "solver"), [best.clone(), "bowl".to_owned()].into());

    let summary: serde_json::Value = serde_json::from_str(&tuned.into_report().json()).unwrap();
    let spent = |spec: &str| {
        unseen
            .iter()
            .filter(|run| run["solver"] == spec)
            .map(|run| number(run, "evaluations"))
            .sum::<f64>()
    };
    let [gain, low, high] =
        ["gain", "gain_low", "gain_high"].map(|key| summary[key].as_f64().unwrap());
    assert!(summary["best"] == best && (gain / (spent("bowl") / spent(&best)) - 1.0).abs() < 1e-9);
    assert!(1.0 < low && low <= gain && gain <= high);
}

#[test]
fn it_resumes_to_the_same_end_on_any_number_of_threads() {
    let folder = tempdir().unwrap();
    let best = Lab::new().threads(3).tune(&tuning(), &folder).unwrap().best().to_owned();
    let (runs, whole) = (repeatable(&folder), text(&folder, "runs.csv"));
    fs::write(folder.path().join("runs.csv"), &whole[..whole.len() / 2]).unwrap();
    fs::remove_file(folder.path().join("unseen.csv")).unwrap();
    assert_eq!(Lab::new().threads(1).tune(&tuning(), &folder).unwrap().best(), best);
    assert!(
        repeatable(&folder) == runs
            && text(&folder, "runs.csv").starts_with(&whole[..whole.len() / 3])
    );

    let other = Lab::new().tune(&tuning().range("x", "1..2"), &folder).unwrap_err().to_string();
    assert!(other.contains("a different tuning: it has ranges"), "{other}");
    assert!(Lab::new().run(&small(), &folder).unwrap_err().to_string().contains("from other work"));
}

/// Users keep such folders, and the same seed must lead to the same runs in every release.
#[test]
fn a_stored_tuning_of_format_1_needs_no_new_run() {
    let (stored, copy) =
        (Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/tuning-1"), tempdir().unwrap());
    let names = ["tuning.json", "runs.csv", "unseen.csv", "puzzles.csv"];
    for name in names {
        fs::copy(stored.join(name), copy.path().join(name)).unwrap();
    }
    let experiment = Experiment::from_file(stored.join("experiment.toml")).unwrap();
    Lab::new().tune(&Tuning::new(experiment, 60), &copy).unwrap();
    assert!(names.iter().all(|name| text(&copy, name) == text(&stored, name)));
}

#[test]
fn small_budgets_and_small_spaces_end_well() {
    for (budget, range) in [(10, "2..30"), (11, "4,9"), (17, "1.5"), (90, "7"), (90, "1.5,8")] {
        let folder = tempdir().unwrap();
        let tuned =
            Lab::new().tune(&Tuning::new(bowl(), budget).range("x", range), &folder).unwrap();
        assert!(
            rows(&folder, "runs.csv").len() + rows(&folder, "unseen.csv").len() <= budget as usize
        );
        assert_eq!(tuned.best() == "bowl", range == "1.5", "{}", tuned.best());
    }
}

#[test]
fn mistakes_are_named_before_anything_is_written() {
    let of = |spec: &str| Experiment::new().puzzles("set", puzzles(3)).solver(spec).seed(1);
    let reseda = || Tuning::new(of("reseda:beta=0.5"), 50);
    for (tuning, words) in [
        (reseda().range("alfa", "0..1"), "cannot tune \"alfa\""),
        (reseda().range("beta", "0..1"), "cannot tune \"beta\""),
        (reseda().range("alpha", "0..2"), "alpha takes 0..1, not \"0..2\""),
        (reseda().range("alpha", "1..0"), "the lower one first"),
        (reseda().range("alpha", "nan..1"), "two numbers"),
        (reseda().range("alpha", ""), "should be like"),
        (reseda().range("samples", "1.5..9"), "samples takes"),
        (reseda().range("selection", "sort,srot"), "selection takes"),
        (reseda().unseen(1.0), "between 0 and 1"),
        (Tuning::new(of("reseda"), 9), "the budget is from 10"),
        (Tuning::new(of("resida"), 50), "unknown solver"),
        (Tuning::new(of("reseda").solver("exact"), 50), "one solver, not 2"),
        (Tuning::new(of("reseda").runs(3), 50), "no setting runs"),
        (Tuning::new(of("reseda").sample(1), 50), "at least 2 different puzzles"),
        (Tuning::new(bowl(), 50).range("x", "1,wide"), "x cannot be \"wide\""),
        (Tuning::new(of("own").external("own", "echo {T}"), 50), "{T} has no value"),
        (Tuning::new(of("own").external("own", "echo"), 50), "no parameter to tune"),
    ] {
        let parent = tempdir().unwrap();
        let error = Lab::new().tune(&tuning, parent.path().join("out")).unwrap_err().to_string();
        assert!(error.contains(words) && !parent.path().join("out").exists(), "{error}");
    }
}
