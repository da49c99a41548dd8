//! A solver of one's own: its progress, its parameters, and a program that stays running.

#![cfg(unix)]

use std::fs;
use std::time::Duration;

use ninefold::{Algorithm, Outcome, Puzzle, Run};
use ninefold_lab::{Experiment, Lab, Measure};

use crate::harness::*;

const SOLUTION: &str = "1234341221434321";
/// One digit is wrong, so a row, a column and a box each lack one.
const NEAR: &str = "1244341221434321";

fn tiny() -> Experiment {
    Experiment::new().puzzles("one", ["12.43.122143432.".parse().unwrap()]).seed(1)
}

fn spelt(command: &str) -> String {
    command.replace("GRID", SOLUTION).replace("NEAR", NEAR)
}

fn trace(folder: &TempDir) -> String {
    let points = rows(folder, "traces.csv").into_iter();
    points
        .map(|point| format!("{}:{}", point["neval"], point["fval"]))
        .collect::<Vec<_>>()
        .join(" ")
}

#[test]
fn progress_becomes_a_trace_and_a_cost() {
    for (lines, status, cost, points) in [
        (
            "evaluations=1 cost=6;evaluations=4 cost=7;evaluations=9 cost=0;GRID",
            "solved",
            "",
            "1:6 9:0",
        ),
        ("evaluations=1 cost=6.0;GRID;evaluations=20", "solved", "", "1:6 20:0"),
        ("evaluations=2 grid=NEAR;NEAR;evaluations=100", "unknown", "3", "2:3 100:3"),
        ("cost=5 evaluations=2;unknown", "unknown", "5", "2:5"),
        ("NEAR;unknown", "unknown", "3", ""),
        ("evaluations=2 cost=5;evaluations=101 cost=0;GRID", "unknown", "5", "2:5 101:5"),
    ] {
        let command = format!("echo {}", spelt(lines).replace(';', "; echo "));
        let (folder, report) = run(&tiny().external("own", &command).max_evaluations(100));
        let row = &rows(&folder, "runs.csv")[0];
        assert_eq!(
            [&*row["status"], &row["cost"], &trace(&folder)],
            [status, cost, points],
            "{lines}"
        );
        assert_eq!(report.to_string().contains("no convergence curve"), points.is_empty());
        assert_eq!(folder.path().join("plots/convergence.pdf").exists(), !points.is_empty());
    }
    // Neither much progress nor a timeout loses what was reported.
    let flood =
        tiny().external("own", "yes evaluations=3 cost=2").timeout(Duration::from_millis(300));
    let folder = run(&flood).0;
    assert_eq!([&*rows(&folder, "runs.csv")[0]["status"], &trace(&folder)], ["timeout", "3:2"]);
}

#[test]
fn malformed_progress_is_named() {
    for (line, words) in [
        (
            "evaluations=9 cost=low",
            "line 2 of its output (evaluations=9 cost=low): cost is no whole",
        ),
        ("evaluations=9 cost=-1", "cost is no whole"),
        ("evaluations=many cost=1", "evaluations is no count"),
        ("cost=1", "lacks evaluations=N"),
        ("evaluations=9 cost 1", "write evaluations=N cost=C"),
        ("evaluations=2 cost=1", "fall from 5 to 2"),
        ("evaluations=9 grid=123", "no grid"),
        ("evaluations=9 grid=2143432112343412", "givens"),
        ("evaluations=9 cost=1", "reported cost 1, but its last grid has cost 3"),
    ] {
        let command = format!("echo evaluations=5 cost=4; echo {line}; echo {NEAR}");
        let (folder, report) = run(&tiny().external("own", &command));
        let (row, report) = (&rows(&folder, "runs.csv")[0], report.to_string());
        assert!(row["status"] == "unknown" && row["note"].contains(words), "{row:?}");
        assert!(report.contains("own reported its progress badly in 1 run"), "{report}");
    }
}

#[test]
fn values_reach_a_program_as_data() {
    let scratch = tempdir().unwrap();
    let (log, trap) = (scratch.path().join("log"), scratch.path().join("trap"));
    let touch = format!("touch {}", trap.display());
    let values = ["0.3".to_owned(), format!("a; {touch}"), format!("$({touch}) '\"`{touch}` *")];
    let command = format!(
        "printf '%s|%s|%s\\n' {{T}} \"{{T}}\" {{n=7}} >> {}; echo {SOLUTION}",
        log.display()
    );
    let folder = run(&tiny().external("own", &command).sweep("T", &values)).0;
    let mut wanted = values.map(|value| format!("{value}|{value}|7"));
    wanted.sort();
    assert_eq!(sorted_lines(&scratch, "log"), wanted);
    assert!(
        !trap.exists()
            && rows(&folder, "tables/sweep-T.csv").iter().all(|row| row["solver"] == "own")
    );

    let own = || tiny().external("own", "echo {T}");
    assert_eq!(rows(run(&own().solver("own: T = 2")).0, "runs.csv")[0]["solver"], "own:T=2");
    for (experiment, words) in [
        (own(), "own: {T} has no value"),
        (own().solver("own:U=1"), "own has no key \"U\""),
        (own().sweep("T", [1]).sweep("U", [1]), "cannot sweep \"U\""),
        (own().sweep("T", [""]), "an empty value"),
        (tiny().external("own", "sh -c 'echo {T}'").sweep("T", ["a;b"]), "might run it"),
    ] {
        assert!(refusal(&experiment).contains(words), "{words}");
    }
}

/// It spends so many evaluations, and solves the puzzle unless that is its whole budget.
struct Spends(u64);

impl Algorithm for Spends {
    fn solve(&self, puzzle: &Puzzle, run: &mut Run) -> Outcome {
        run.show(puzzle.givens());
        let has_enough = (0..self.0).all(|_| run.evaluate(1));
        if has_enough { puzzle.solve() } else { Outcome::solved(NEAR.parse().unwrap()) }
    }
}

#[test]
fn a_rust_solver_shares_a_sweep_and_is_judged_by_evaluations() {
    let own = |experiment: Experiment| {
        experiment
            .configurable("own", [("samples", 1)], |values| Ok(Spends(values.get("samples")?)))
    };
    let experiment = own(tiny().solver("reseda")).custom("fixed", Spends(5)).max_evaluations(50);
    let (folder, report) = run(&experiment.clone().sweep("samples", [20, 90]));
    let sweep = rows(&folder, "tables/sweep-samples.csv");
    assert_eq!([&*sweep[2]["solver"], &sweep[2]["expected_evaluations"]], ["own", "20"]);
    assert!(folder.path().join("plots/sweep-samples-evaluations.pdf").exists());
    let failed =
        rows(&folder, "runs.csv").into_iter().find(|run| run["solver"] == "own:samples=90");
    assert_eq!(
        failed.map(|run| format!("{} {}", run["status"], run["cost"])).unwrap(),
        "unknown 3"
    );
    assert!(report.to_string().contains("The sweep of samples leaves out fixed"));
    assert!(
        report.conclusion()[1].contains("fixed solved 1 of 1 run, with an expected 5 evaluations")
    );
    assert!(
        ["expected_time", "expected_evaluations"].iter().all(|key| report.json().contains(key))
    );

    let by_time = Lab::new().measure(Measure::Time).report(&[&folder], None).unwrap();
    assert!(
        by_time.conclusion()[1].contains("expected time")
            && !by_time.json().contains("evaluations")
    );
    let silent = run(&experiment.external("silent", &spelt("echo GRID"))).1.to_string();
    assert!(
        silent.contains("silent gave no count of evaluations")
            && silent.contains("Success and time")
    );
    assert!(
        refusal(&own(tiny()).sweep("samples", ["x"]))
            .contains("own:samples=x: samples cannot be \"x\"")
    );
}

#[test]
fn a_persistent_program_is_started_again_only_after_a_fault() {
    let scratch = tempdir().unwrap();
    let (log, folder) = (scratch.path().join("log"), scratch.path().join("out"));
    // The third request of all hangs, and the fifth crashes.
    let script = "echo start >> LOG; while echo ready; read seed time most puzzle; do
        echo $time $most $puzzle >> LOG
        case $(grep -c -v start LOG) in 3) sleep 60;; 5) echo broken >&2; exit 3;; esac
        echo GRID; echo evaluations=$((seed % 9)); done; echo end >> LOG";
    let script = spelt(script).replace("LOG", log.to_str().unwrap());
    let experiment = tiny().persistent("own", &script).runs(7).max_evaluations(50);
    Lab::new().threads(1).run(&experiment.timeout(Duration::from_secs(1)), &folder).unwrap();
    let runs = rows(&folder, "runs.csv");
    let statuses: Vec<&str> = runs.iter().map(|run| &*run["status"]).collect();
    assert_eq!(statuses, ["solved", "solved", "timeout", "solved", "crashed", "solved", "solved"]);
    assert!(runs[4]["note"].contains("broken"));
    let heard =
        fs::read_to_string(log).unwrap().replace("1 50 12.43.122143432.", "run").replace('\n', " ");
    assert_eq!(heard, "start run run run start run run start run run end ");

    let row = &rows(run(&tiny().persistent("own", "echo no module >&2")).0, "runs.csv")[0];
    assert!(
        row["status"] == "crashed" && row["note"].contains("before it printed ready"),
        "{row:?}"
    );
}

#[test]
fn the_example_in_c_is_a_sound_entrant() {
    let (scratch, source) =
        (tempdir().unwrap(), concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/anneal.c"));
    let program = scratch.path().join("anneal");
    // Rust needs this compiler too, as its linker.
    let built =
        std::process::Command::new("cc").arg("-o").arg(&program).args([source, "-lm"]).status();
    assert!(built.unwrap().success());
    let experiment = Experiment::new().puzzles("few", puzzles(3)).max_evaluations(30_000).seed(1);
    let (folder, report) = run(&experiment
        .persistent("c", &format!("{} {{T}}", program.display()))
        .sweep("T", [0.3, 9.0]));
    let runs = rows(&folder, "runs.csv");
    assert!(
        ["solved", "unknown"].iter().all(|status| runs.iter().any(|run| run["status"] == *status))
    );
    assert!(!report.to_string().contains("Note:"), "{report}");
}
