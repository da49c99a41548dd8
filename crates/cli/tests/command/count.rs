//! `count`.

use serde_json::json;

use crate::harness::*;

#[test]
fn any_count_is_an_answer() {
    let finished = run(&["count", ESCARGOT, FOUR_WAYS, IMPOSSIBLE, &".".repeat(81)]);
    assert_eq!((finished.out.as_str(), finished.status), ("1\n4\n0\n1000000+\n", 0));
    assert_eq!(run(&["count", "--limit", "4", FOUR_WAYS]).out, "4+\n");
}

#[test]
fn what_cannot_be_counted_gets_a_word() {
    let finished = run(&["count", CLASHING]);
    assert_eq!((finished.out.as_str(), finished.status), ("invalid\n", 1));
    let endless = run(&["count", &".".repeat(81), "--limit", "1000000000000", "--timeout", "0.02"]);
    assert_eq!((endless.out.as_str(), endless.status), ("unknown\n", 1));
}

#[test]
fn a_list_parts_the_puzzles_with_empty_lines() {
    let finished = run(&["count", "--list", "--limit", "2", ESCARGOT, IMPOSSIBLE, FOUR_WAYS]);
    assert_eq!(
        finished.out,
        lines(&[SOLUTION, "", "none", "", "1234341221434321", "1243341221344321"])
    );
    assert!(finished.err.contains("argument 3, line 1: the list ends at the limit"));
}

#[test]
fn long_lists_stay_whole_and_in_order() {
    let empty = ".".repeat(81);
    let arguments = ["count", "--list", "--limit", "9000", "--format", "json", "--threads", "3"];
    let objects = feed(&arguments, lines(&[&empty, IMPOSSIBLE, &empty, FOUR_WAYS])).objects();
    let summary = |o: &serde_json::Value| {
        json!([o["solutions"].as_array().unwrap().len(), o["count"], o["complete"]])
    };
    let expected = json!([[9000, 9000, false], [0, 0, true], [9000, 9000, false], [4, 4, true]]);
    assert_eq!(json!(objects.iter().map(summary).collect::<Vec<_>>()), expected);
}

#[test]
fn tables_say_whether_a_count_is_complete() {
    let object = json!({"puzzle": FOUR_WAYS, "status": "multiple", "count": 3, "complete": false});
    assert_eq!(run(&["count", "--limit", "3", "--format", "json", FOUR_WAYS]).objects(), [object]);
    let table = run(&["count", "--format", "csv", FOUR_WAYS]).out;
    assert_eq!(table, "puzzle,status,count,complete,label\n....3412....4321,multiple,4,true,\n");
}
