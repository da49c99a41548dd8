use serde_json::json;

use crate::harness::*;

#[test]
fn one_puzzle_gets_a_diagnosis() {
    let typo = ESCARGOT.replacen('7', "4", 1);
    let game = format!(":0000:x:1+2{}:213::", &ESCARGOT[2..]);
    for (puzzle, status, words) in [
        (ESCARGOT, 0, "It is minimal: all 23 clues are needed."),
        (SOLUTION, 0, "It is not minimal"),
        (&typo, 1, "r1c6=4 (proper with 7)"),
        (FOUR_WAYS, 1, "8 cells are in doubt"),
        (&game, 1, "The 2 entered in r1c2 is wrong.\n2 was wrongly eliminated from r1c3."),
    ] {
        let finished = run(&["check", puzzle]);
        assert!(finished.status == status && finished.out.contains(words), "{}", finished.out);
    }
    assert_eq!(
        run(&["check", CLASHING, "--format", "json"]).objects()[0]["clashes"][0][1],
        json!({"row": 1, "column": 2})
    );
}

fn data_set() -> String {
    let turned: String = ESCARGOT.chars().rev().collect();
    let rows = [
        "id,Puzzle,solution,prediction".to_owned(),
        format!("a,{ESCARGOT},{SOLUTION},{SOLUTION}"),
        format!("b,{turned},{SOLUTION},I give up"),
        format!("c,{FOUR_WAYS},1234341221434321,2143341212344321"),
        "d,123,,".to_owned(),
        format!("e,{IMPOSSIBLE},,1234341221434321"),
        format!("f,{CLASHING},,"),
    ];
    rows.join("\n")
}

#[test]
fn a_data_set_gets_counts_rows_and_a_score() {
    let folder = Folder::new();
    let other = folder.write("other.txt", lines(&["# training", "4321....3412...."]));
    let finished = feed(&["check", "--format", "json", "--against", &other], data_set());
    let summary = &finished.objects()[0];
    for (kind, rows) in [
        ("unreadable", json!([4])),
        ("invalid", json!([6])),
        ("impossible", json!([5])),
        ("ambiguous", json!([3])),
        ("wrong_solutions", json!([2])),
        ("duplicates", json!([2])),
        ("overlap", json!([3])),
        ("wrong_answers", json!([2, 5, 6])),
    ] {
        assert_eq!(summary[kind]["rows"], rows, "{kind}");
    }
    assert_eq!(summary["overlap"]["equivalents"], json!([{"row": 1, "line": 2}]));
    assert_eq!(
        (&summary["score"]["share"], &summary["records"], finished.status),
        (&json!(0.4), &json!(6), 2)
    );

    let text = feed(&["check"], data_set()).out;
    assert!(
        text.contains("line 3 (as 2)")
            && text.contains("line 5: column \"Puzzle\"")
            && text.contains("Score: 40%"),
        "{text}"
    );
    assert_eq!(feed(&["check", "--format", "csv"], data_set()).out.lines().count(), 7);
    assert!(feed(&["check", "--answers", "guess"], data_set()).err.contains("no column \"guess\""));
    assert!(
        run(&["check", ESCARGOT, "--against", &other, "-o", &other]).err.contains("also the input")
    );
}

#[test]
fn threads_change_no_summary() {
    let puzzles = run(&["generate", "-n", "3000", "--seed", "1"]).out;
    assert_eq!(feed(&["check"], puzzles.clone()).status, 0);
    let twice = puzzles.clone() + &feed(&["shuffle", "--seed", "2"], puzzles).out;
    let [one, many] = ["1", "4"]
        .map(|threads| feed(&["check", "--format", "json", "--threads", threads], twice.clone()));
    assert_eq!((&one.out, one.status), (&many.out, 1));
    assert_eq!(one.objects()[0]["duplicates"]["rows"], json!((3001..=6000).collect::<Vec<_>>()));
    assert_eq!(feed(&["check", "--no-duplicates"], twice).status, 0);
}

#[test]
fn the_first_record_decides_whether_answers_are_scored() {
    let with = json!({"puzzle": ESCARGOT, "prediction": SOLUTION}).to_string();
    let without = json!({"puzzle": ESCARGOT}).to_string();
    let text = lines(&[[&*with].as_slice(), &[&*without; 99]].concat());
    let summary = &feed(&["check", "--format", "json"], text.clone()).objects()[0];
    assert_eq!(summary["wrong_answers"]["count"], 99);
    let each = feed(&["check", "--each", "--format", "json"], text).objects();
    assert!(each[1..].iter().all(|record| record["model_score"] == "malformed"));
}
