use std::fs;

use ninefold_lab::{Experiment, Lab};

use crate::harness::*;

fn read(settings: &str) -> Result<Experiment, String> {
    let folder = tempdir().unwrap();
    let lines: String = puzzles(6).iter().map(|puzzle| format!("{puzzle}\n")).collect();
    fs::write(folder.path().join("bad.txt"), format!("{lines}123\n")).unwrap();
    fs::write(folder.path().join("small"), lines).unwrap();
    fs::write(folder.path().join("e.toml"), settings).unwrap();
    Experiment::from_file(folder.path().join("e.toml")).map_err(|error| error.to_string())
}

#[test]
fn a_file_is_the_same_experiment_as_its_calls() {
    let folder = run(&small().sweep("alpha", [0.5, 1.0])).0;
    let settings = "\u{FEFF}puzzles = ['small']\r\nsolvers = ['backtrack', 'reseda']\nruns = 3\nseed = 1\n\
                    timeout = 60\nmax-evaluations = 2_000\n[sweep]\nalpha = [0.5, 1]";
    let before = text(&folder, "runs.csv");
    Lab::new().run(&read(settings).unwrap(), &folder).unwrap();
    assert_eq!(text(&folder, "runs.csv"), before);
}

#[test]
fn each_mistake_is_named_with_its_line() {
    for (line, words) in [
        ("run = 3", "unknown field `run`"),
        ("runs = 0", "nonzero"),
        ("runs = 'many'", "invalid type"),
        ("timeout = -1", "above zero"),
        ("timeout = nan", "above zero"),
        ("size = 7", "7"),
        ("version = 2", "version 2"),
        ("solvers = ['reseda:alpha=2']", "alpha takes 0..1"),
        ("solvers = ['exact'", "array"),
        ("puzzles = ['gone.txt']", "gone.txt"),
        ("puzzles = ['bad.txt']", "bad.txt, line 7"),
        ("sweep = { alpha = 0.5 }", "a list of values"),
        ("external = { own = 3 }", "a command in quotes"),
    ] {
        let error = read(&format!("# An experiment\nseed = 1\n{line}")).unwrap_err();
        assert!(
            error.contains(&format!("e.toml, line 3 ({line}): ")) && error.contains(words),
            "{error}"
        );
    }
    assert!(read(&format!("a = {}", "[".repeat(100_000))).is_err());
    assert!(read(&"#".repeat(2 << 20)).unwrap_err().contains("1 MiB"));
}

#[test]
fn the_manuals_example_runs() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/experiment.toml");
    let manual = include_str!("../../../../docs/lab.md");
    assert!(manual.contains(&fs::read_to_string(path).unwrap()));
    assert!(manual.contains(include_str!("../../../../examples/anneal.py")));
    assert!(run(&Experiment::from_file(path).unwrap().runs(1).sample(2)).1.is_complete());
}
