//! Data sets that do not leak, and models' scores.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::harness::{ESCARGOT, Folder, SOLUTION, feed, run_in};

fn summary(folder: &Folder, line: &str) -> Value {
    run_in(folder, &format!("check --format json {line}")).objects().remove(0)
}

/// The puzzles of `a.txt` and `b.txt` have the same solutions, and those of `c.txt` equivalent ones.
fn relatives() -> Folder {
    let folder = Folder::new();
    run_in(&folder, "generate -n 100 --seed 1 --clues 36 -o @a.txt");
    run_in(&folder, "generate -n 100 --seed 1 --clues 37 -o @b.txt");
    run_in(&folder, "shuffle @b.txt --seed 2 -o @c.txt");
    folder
}

#[test]
fn equivalent_solutions_are_found_and_can_be_excluded() {
    let folder = relatives();
    let found = summary(&folder, "@c.txt --against @a.txt");
    assert_eq!(
        json!([found["fault"], found["overlap"]["count"], found["solution_overlap"]["count"]]),
        json!([true, 0, 100])
    );
    let within = summary(&folder, "@a.txt @c.txt");
    assert_eq!(json!([within["fault"], within["shared_solutions"]["count"]]), json!([false, 100]));

    run_in(&folder, "generate -n 100 --seed 1 --clues 36 --exclude @c.txt -o @new.txt");
    let found = summary(&folder, "@new.txt --against @a.txt");
    assert_eq!(json!([found["records"], found["fault"]]), json!([100, false]));
}

#[test]
fn excluding_every_puzzle_ends_with_an_error() {
    let folder = Folder::new();
    run_in(&folder, "generate -n 3000 --size 4 --clues 4 --seed 1 -o @all.txt");
    let finished = run_in(&folder, "generate --size 4 --clues 4 --seed 2 --exclude @all.txt");
    assert!(finished.status == 2 && finished.err.contains("excluded"), "{}", finished.err);
}

#[test]
fn a_split_keeps_families_together_and_repeats() {
    let folder = relatives();
    for (out, threads) in [("one", 1), ("two", 2)] {
        assert_eq!(run_in(&folder, &format!("split @a.txt @b.txt @c.txt --out @{out} --shares 60,20,20 --seed 3 --threads {threads}")).status, 0);
    }
    let sides =
        |out| ["train", "validation", "test"].map(|name| folder.read(&format!("{out}/{name}.txt")));
    assert_eq!(sides("one"), sides("two"));
    let rows =
        |texts: [String; 3]| texts.concat().lines().map(str::to_owned).collect::<BTreeSet<_>>();
    assert_eq!(rows(sides("one")), rows(["a.txt", "b.txt", "c.txt"].map(|name| folder.read(name))));
    assert!(
        sides("one").iter().zip([180, 60, 60]).all(|(text, share)| text
            .lines()
            .count()
            .abs_diff(share)
            <= 9)
    );
    for pair in [
        "test.txt --against @one/train.txt",
        "test.txt --against @one/validation.txt",
        "validation.txt --against @one/train.txt",
    ] {
        let found = summary(&folder, &format!("@one/{pair}"));
        assert_eq!(
            json!([found["overlap"]["count"], found["solution_overlap"]["count"]]),
            json!([0, 0])
        );
    }
}

#[test]
fn each_grade_is_split_in_the_same_shares() {
    let folder = Folder::new();
    run_in(&folder, "generate -n 400 --seed 1 -o @all.csv --format csv");
    run_in(&folder, "split @all.csv --out @set --shares 3,0,1 --seed 1");
    for grade in ["easy", "medium", "hard", "fiendish"] {
        let [train, test] = ["train", "test"]
            .map(|name| folder.read(&format!("set/{name}.csv")).matches(grade).count());
        assert!(test > 0 && train.abs_diff(3 * test) <= 6, "{grade}: {train} and {test}");
    }
}

#[test]
fn a_split_with_a_bad_row_writes_nothing() {
    let folder = Folder::new();
    folder.write("bad.txt", format!("{ESCARGOT}\n{}\n", &ESCARGOT[1..]));
    let finished = run_in(&folder, "split @bad.txt --out @set --seed 1");
    assert!(finished.status == 2 && finished.err.contains("line 2"), "{}", finished.err);
    assert_eq!(std::fs::read_dir(folder.path("set")).unwrap().count(), 0);
}

#[test]
fn a_solution_is_shuffled_with_its_puzzle() {
    let (folder, table) = (Folder::new(), format!("puzzle,solution\n{ESCARGOT},{SOLUTION}\n"));
    folder.write(
        "new.csv",
        feed(&["shuffle", "-n", "5", "--seed", "1", "--format", "csv"], table).out,
    );
    for column in ["shuffled", "puzzle"] {
        let found = summary(&folder, &format!("@new.csv --column {column}"));
        assert_eq!(json!([found["records"], found["wrong_solutions"]["count"]]), json!([5, 0]));
    }
}

#[test]
fn each_step_has_the_position_before_it() {
    let explanation =
        feed(&["explain", "--states", "--format", "json"], "1.3..4.22.4..3.1").objects().remove(0);
    let mut grid = "1.3..4.22.4..3.1".to_owned();
    for step in explanation["steps"].as_array().unwrap() {
        let [row, column, digit] = ["row", "column", "digit"]
            .map(|key| step["placements"][0][key].as_u64().unwrap() as usize);
        let cell = 4 * (row - 1) + column - 1;
        assert_eq!(step["before"]["grid"], grid);
        assert!(step["before"]["candidates"][cell].as_array().unwrap().contains(&digit.into()));
        grid.replace_range(cell..=cell, &digit.to_string());
    }
    assert_eq!(grid, "1234341221434321");
}

#[test]
fn tables_read_back() {
    let folder = relatives();
    for name in ["a.parquet", "a.npy"] {
        run_in(&folder, &format!("convert @a.txt -o @{name}"));
        assert_eq!(
            run_in(&folder, &format!("solve @{name}")).out,
            run_in(&folder, "solve @a.txt").out
        );
    }
    run_in(&folder, "generate --variant killer --seed 1 -o @killer.parquet");
    assert_eq!(run_in(&folder, "count @killer.parquet").out, "1\n");
    assert!(
        run_in(&folder, "convert @killer.parquet -o @killer.npy")
            .err
            .contains("cannot hold its rules")
    );
}

#[test]
fn replies_are_scored_by_grade() {
    let easy = "1.3..4.22.4..3.1";
    let replies = [
        (ESCARGOT, format!("So:\n\\boxed{{{SOLUTION}}}")),
        (easy, "1234341221434321, no: 1234341221434311".to_owned()),
        (easy, "I give up".to_owned()),
    ];
    let lines: String = replies
        .iter()
        .map(|(puzzle, reply)| json!({"puzzle": puzzle, "response": reply}).to_string() + "\n")
        .collect();
    let score = feed(&["check", "--format", "json"], &*lines).objects().remove(0)["score"].take();
    assert_eq!(
        json!([
            score["right"],
            score["malformed"],
            score["by_grade"]["easy"]["answers"],
            score["by_grade"]["extreme"]["share"]
        ]),
        json!([1, 1, 2, 1.0])
    );
    let each = feed(&["check", "--each", "--format", "json"], lines).objects();
    assert_eq!(
        json!(each.iter().map(|own| &own["score"]["credit"]).collect::<Vec<_>>()),
        json!([1.0, 0.875, 0.0])
    );
}

#[test]
fn newspaper_puzzles_have_more_clues_the_easier_they_are() {
    for (grade, clues) in
        [("easy", 36..=40), ("medium", 33..=35), ("hard", 29..=32), ("expert", 26..=28)]
    {
        let made = feed(
            &[
                "generate",
                "-n",
                "3",
                "--newspaper",
                "--difficulty",
                grade,
                "--seed",
                "1",
                "--format",
                "json",
            ],
            "",
        )
        .objects();
        assert!(
            made.len() == 3
                && made
                    .iter()
                    .all(|own| own["grade"] == grade
                        && clues.contains(&own["clues"].as_u64().unwrap()))
        );
    }
}
