#![cfg(unix)]

use std::time::Duration;

use ninefold_lab::Experiment;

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
        ("cat", "wrong", "blanks"),
        ("echo 2134341221434321", "wrong", "breaks a rule"),
        ("echo 2143432112343412", "wrong", "givens"),
        ("echo none", "wrong", "there is a solution"),
        ("printf '\\377\\033[2J'", "wrong", "no grid"),
        ("yes", "wrong", "more than 1 MiB"),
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
    let command =
        format!("(trap '' TERM; while :; do echo . >> {}; sleep 0.02; done) & wait", log.display());
    assert_eq!(outcome(&command, 0.3)["status"], "timeout");
    let length = || {
        std::thread::sleep(Duration::from_millis(150));
        std::fs::read(&log).unwrap_or_default().len()
    };
    assert_eq!(length(), length());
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
    assert!(
        refusal(&small().external("own", "./no-such-solver --fast"))
            .contains("own: there is no program")
    );
}
