#![cfg(unix)]

use std::time::Duration;

use ninefold_lab::{Experiment, Lab};

use crate::harness::*;

const SOLUTION: &str = "1234341221434321";

fn outcome(command: &str, timeout: f64) -> Row {
    let experiment =
        Experiment::new().puzzles("one", ["12.43.122143432.".parse().unwrap()]).seed(1);
    let experiment = experiment.external("own", &command.replace("GRID", SOLUTION));
    rows(run(&experiment.timeout(Duration::from_secs_f64(timeout))).0, "runs.csv").remove(0)
}

#[test]
fn each_way_to_end_is_recorded_as_such() {
    for (command, status, note) in [
        ("cat; echo GRID", "solved", ""),
        ("printf '1 2 3 4 3 4 1 2 2 1 4 3 4 3 2 1'", "solved", ""),
        ("fold -w4; echo; echo GRID | fold -w4", "solved", ""),
        ("sleep 600 & echo GRID", "solved", ""),
        ("echo unknown; exit 1", "unknown", ""),
        ("echo unknown; echo GRID", "solved", ""),
        ("echo GRID; echo unknown", "unknown", ""),
        ("echo unknown; cat", "unknown", ""),
        ("cat", "unknown", "blanks"),
        ("cat; exit 1", "crashed", "1"),
        ("echo 1244341221434321; exit 1", "unknown", "breaks a rule"),
        ("echo 1244341221434321; echo oops >&2; exit 1", "crashed", "oops"),
        ("echo 2134341221434321", "wrong", "givens"),
        ("echo 2143432112343412", "wrong", "givens"),
        ("echo none", "wrong", "there is a solution"),
        ("printf '\\377\\033[2J'", "wrong", "no grid"),
        ("yes", "wrong", "more than 1 MiB"),
        ("cat /dev/zero", "wrong", "more than 1 MiB"),
        ("echo GRID; echo 'no memory' >&2; exit 3", "crashed", "3; no memory"),
        ("kill -SEGV $$", "crashed", "signal"),
    ] {
        let row = outcome(command, 60.0);
        assert!(row["status"] == status && row["note"].contains(note), "{command}: {row:?}");
    }
}

#[test]
fn one_that_hangs_is_stopped_with_its_children() {
    let folder = tempdir().unwrap();
    let log = folder.path().join("log");
    let looping =
        format!("trap '' TERM; while :; do echo . >> {}; sleep 0.02; done", log.display());
    // `timeout` starts a process group of its own.
    let starts = if cfg!(target_os = "linux") { &["", "timeout 9"][..] } else { &[""] };
    for start in starts {
        assert_eq!(
            outcome(&format!("{start} sh -c \"{looping}\" & wait"), 0.2)["status"],
            "timeout"
        );
        let length = || {
            std::thread::sleep(Duration::from_millis(100));
            std::fs::read(&log).unwrap().len()
        };
        assert_eq!(length(), length(), "{start}");
    }
    assert_eq!(outcome("yes >&2", 0.2)["status"], "timeout");
}

#[test]
fn it_gets_a_seed_and_may_give_its_own_figures() {
    let row = outcome("echo GRID; echo seconds=0.000002 evaluations=$NINEFOLD_SEED", 60.0);
    assert!(
        row["status"] == "solved"
            && number(&row, "seconds") == 2e-6
            && number(&row, "evaluations") > 0.0
    );
    assert_eq!(outcome("echo GRID; echo evaluations=9.0e3", 60.0)["evaluations"], "9000");
    assert!(
        refusal(&small().external("own", "./no-such-solver --fast"))
            .contains("own: there is no program")
    );
}

#[test]
fn runs_that_crashed_are_made_again_once_the_program_is_mended() {
    let scripts = tempdir().unwrap();
    let script = scripts.path().join("own.sh");
    std::fs::write(&script, "exit 3").unwrap();
    let experiment = Experiment::new().puzzles("one", ["12.43.122143432.".parse().unwrap()]);
    let experiment =
        experiment.solver("exact").external("own", &format!("sh {}", script.display()));
    let folder = run(&experiment).0;
    let before = rows(&folder, "runs.csv");
    assert!(before.iter().any(|run| run["status"] == "crashed"));

    std::fs::write(&script, format!("echo {SOLUTION}")).unwrap();
    Lab::new().run(&experiment, &folder).unwrap();
    let after = rows(&folder, "runs.csv");
    assert!(after.len() == 2 && after.iter().all(|run| run["success"] == "1"));
    assert!(after[0]["solver"] == "exact" && before.contains(&after[0]));
}
