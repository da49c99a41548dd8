//! `solve`, `solvers`, `completions` and `man`.

use serde_json::json;

use crate::harness::*;

#[test]
fn each_status_has_its_word_and_exit_status() {
    for (puzzle, word, status) in [
        (ESCARGOT, SOLUTION, 0),
        (FOUR_WAYS, "multiple", 1),
        (IMPOSSIBLE, "none", 1),
        (CLASHING, "invalid", 1),
        (&ESCARGOT[1..], "unreadable", 2),
    ] {
        for finished in
            [run(&["solve", puzzle]), feed(&["solve"], puzzle), feed(&["solve", "-"], puzzle)]
        {
            assert_eq!((finished.out, finished.status), (lines(&[word]), status));
        }
    }
    let stopped = run(&["solve", ESCARGOT, "--max-evaluations", "2"]);
    assert_eq!((stopped.out.as_str(), stopped.status), ("unknown\n", 1));
}

#[test]
fn first_settles_for_any_solution() {
    let finished = run(&["solve", "--first", "--format", "json", FOUR_WAYS]);
    assert_eq!((&finished.objects()[0]["status"], finished.status), (&json!("solved"), 0));
}

#[test]
fn a_puzzle_may_begin_with_a_minus_sign() {
    let finished = run(&["solve", "--343412214343-1", "--format", "csv"]);
    assert!(
        finished.out.contains("\n..343412214343.1,unique,1234341221434321,"),
        "{}",
        finished.out
    );
}

#[test]
fn numbers_are_answered_in_numbers() {
    let finished = run(&["solve", "0 2 3 4 3 4 1 2 2 1 4 3 4 3 2 0"]);
    assert_eq!(finished.out, "1 2 3 4 3 4 1 2 2 1 4 3 4 3 2 1\n");
}

#[test]
fn box_and_size_set_the_shape() {
    let tall = "142536253614361425415263526341634152";
    assert_eq!(run(&["solve", tall]).out, "invalid\n");
    assert_eq!(run(&["solve", tall, "--box", "3x2", "--size", "6"]).out, lines(&[tall]));
    assert_eq!(run(&["solve", tall, "--size", "9"]).out, "unreadable\n");
}

#[test]
fn json_has_an_object_for_every_record() {
    let input = lines(&[&format!("{ESCARGOT} a \"snail\""), FOUR_WAYS, "what?"]);
    let [unique, multiple, bad] =
        feed(&["solve", "--format", "json"], input).objects().try_into().unwrap();
    let work = &unique["work"];
    assert!(work["evaluations"].as_u64() > work["iterations"].as_u64() && work["restarts"] == 0);
    let label = "a \"snail\"";
    assert_eq!(
        unique,
        json!({"puzzle": ESCARGOT, "status": "unique", "solution": SOLUTION, "work": work, "label": label})
    );
    assert!(multiple["solution"].is_null() && multiple["solutions"][0] != multiple["solutions"][1]);
    assert_eq!(bad["status"], "unreadable");
    assert!(bad["error"].as_str().unwrap().starts_with("standard input, line 3: "));
}

#[test]
fn csv_has_a_header_and_no_formula() {
    let finished =
        feed(&["solve", "--format", "csv"], lines(&[&format!("{CLASHING} =A1,B1"), "12?"]));
    let expected = [
        "puzzle,status,solution,evaluations,iterations,restarts,best_grid,best_cost,label",
        "11..............,invalid,,0,0,0,,,\"'=A1,B1\"",
        ",unreadable,,,,,,,",
    ];
    assert_eq!(finished.out, lines(&expected));
}

#[test]
fn the_grid_shows_where_two_solutions_differ() {
    let finished = run(&["solve", "--format", "grid", "12..341221..4321 two\x1B[2J"]);
    let expected = [
        "# two\\u{1b}[2J",
        "┌─────────┬─────────┐",
        "│  1   2  │ 3/4 4/3 │",
        "│  3   4  │  1   2  │",
        "├─────────┼─────────┤",
        "│  2   1  │ 4/3 3/4 │",
        "│  4   3  │  2   1  │",
        "└─────────┴─────────┘",
        "multiple: two of the solutions differ in r1c3, r1c4, r3c3, r3c4",
    ];
    assert_eq!(finished.out, lines(&expected));
}

#[test]
fn every_listed_solver_takes_its_listed_defaults() {
    let solvers = run(&["solvers", "--format", "json"]).objects();
    assert!(solvers.len() >= 2);
    let prose = run(&["solvers"]).out;
    for solver in solvers {
        let text = |value: &serde_json::Value| value.as_str().unwrap().to_owned();
        let keys = solver["parameters"].as_array().unwrap().iter();
        let pairs: Vec<_> =
            keys.map(|key| text(&key["name"]) + "=" + &text(&key["default"])).collect();
        assert!(pairs.iter().all(|pair| prose.contains(pair)));
        let spec = format!("{}:{}", text(&solver["name"]), pairs.join(","));
        let finished = run(&["solve", "--solver", &spec, "--seed", "1", "1.3..4.22.4..3.1"]);
        assert_eq!(
            (finished.out.as_str(), finished.err.as_str()),
            ("1234341221434321\n", ""),
            "{spec}"
        );
    }
}

#[test]
fn completions_know_the_options() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(run(&["completions", shell]).out.contains("timeout"), "{shell}");
    }
}

#[test]
fn each_command_has_a_man_page() {
    let folder = Folder::new();
    assert_eq!(run(&["man", &folder.path("man1")]).status, 0);
    assert!(folder.read("man1/ninefold.1").contains("ninefold\\-solve(1)"));
    assert!(folder.read("man1/ninefold-solve.1").contains("timeout"));
    let refused = run(&["man", &folder.write("file", "")]);
    assert!(refused.status == 2 && refused.err.contains("cannot write into"));
}
