//! `rate`, `hint` and `explain`.

use serde_json::json;

use crate::harness::*;

const SMALL: &str = "1.3..4.22.4..3.1";

/// Sudoku Explainer gives it 7.2, 1.2 and 1.2.
const FIENDISH: &str =
    "46..2......2.3..4.5....8.9....34..2....2..86.....97....86........3.....7.....41..";

#[test]
fn each_puzzle_gets_a_rating_or_its_status() {
    let finished = run(&["rate", FIENDISH, SMALL, FOUR_WAYS, IMPOSSIBLE, CLASHING]);
    let small = "1.2/1.2/1.2 easy (not Explainer's scale)";
    assert_eq!(
        finished.out,
        lines(&["7.2/1.2/1.2 fiendish", small, "multiple", "none", "invalid"])
    );
    assert_eq!(finished.status, 1);

    let object = run(&["rate", "--format", "json", FIENDISH]).objects().remove(0);
    let fields = ["status", "er", "ep", "ed", "grade", "scale"].map(|name| &object[name]);
    assert_eq!(json!(fields), json!(["unique", 7.2, 1.2, 1.2, "fiendish", "explainer"]));
    assert!(object["human_seconds"].as_u64().unwrap() > 300);
    assert!(object["techniques"].as_array().unwrap().contains(&json!("forcing-chain")));
}

#[test]
fn a_ceiling_or_a_timeout_gives_a_lower_bound() {
    let finished = run(&["rate", "--ceiling", "4", ESCARGOT]);
    assert_eq!((finished.out.as_str(), finished.status), ("4.2+\n", 0));
    assert_eq!(run(&["rate", "--ceiling", "nan", ESCARGOT]).status, 2);
    let finished = run(&["rate", "--timeout", "0.01", "--format", "json", ESCARGOT]);
    let object = finished.objects().remove(0);
    assert_eq!(
        json!([object["status"], object["er"], finished.status]),
        json!(["unknown", null, 1])
    );
}

#[test]
fn a_hint_gives_away_only_what_is_asked() {
    let hint = |depth| run(&["hint", "--depth", depth, SMALL]).out;
    assert_eq!(hint("where"), "Look at box 1.\n");
    assert_eq!(
        hint("technique"),
        "Look at box 1. Hidden single: A digit has one place in a house.\n"
    );
    assert_eq!(
        hint("move"),
        "Hidden single (1.2): In box 1, 2 fits in only one cell. So r1c2 is 2.\n"
    );
    let object = run(&["hint", "--depth", "1", "--format", "json", SMALL]).objects().remove(0);
    assert_eq!(object["steps"], json!([{"where": "Look at box 1."}]));
}

#[test]
fn a_hint_names_mistakes_first() {
    let line = format!(":0000:x:1+2{}:213::", &ESCARGOT[2..]);
    let text = "Mistake: The 2 entered in r1c2 is wrong. 2 was wrongly eliminated from r1c3.\n";
    assert_eq!(run(&["hint", &line]).out, text);
    let object = run(&["hint", "--format", "json", "--depth", "where", &line]).objects().remove(0);
    assert_eq!(
        json!([object["mistakes"][0]["digit"], object["mistakes"][1]["digit"]]),
        json!([2, null])
    );
}

#[test]
fn the_steps_of_an_explanation_lead_to_the_solution() {
    let object = run(&["explain", "--format", "json", FIENDISH]).objects().remove(0);
    let (mut grid, steps) = (FIENDISH.as_bytes().to_vec(), object["steps"].as_array().unwrap());
    for placed in steps.iter().flat_map(|step| step["placements"].as_array().unwrap()) {
        let [row, column, digit] =
            ["row", "column", "digit"].map(|key| placed[key].as_u64().unwrap());
        grid[(row * 9 + column - 10) as usize] = b'0' + digit as u8;
    }
    assert_eq!(String::from_utf8(grid).unwrap() + "\n", run(&["solve", FIENDISH]).out);

    let text = run(&["explain", FIENDISH]).out;
    assert_eq!(text.lines().filter(|line| !line.starts_with(' ')).count(), steps.len());
    assert!(text.contains("    (1) Suppose "));
    assert_eq!(run(&["explain", "--format", "csv", FIENDISH]).out.lines().count(), steps.len() + 1);
    let stalled = run(&["explain", "--use", "singles", FIENDISH]);
    assert!(stalled.out.ends_with("\nunknown\n") && stalled.status == 1);
}

#[test]
fn the_page_draws_each_step_and_keeps_a_label_as_text() {
    let folder = Folder::new();
    let finished =
        feed(&["explain", "-o", &folder.path("steps.html")], format!("{SMALL} <script>&"));
    let page = folder.read("steps.html");
    assert_eq!((finished.status, page.matches("<svg").count()), (0, 8 + 2));
    assert!(page.starts_with("<!doctype html>") && page.ends_with("</html>\n"));
    assert!(
        page.contains("&lt;script&gt;&amp;") && !page.contains("<script") && !page.contains("src=")
    );
    let large = feed(&["explain", "--html"], "0 ".repeat(36 * 36));
    assert!(large.err.contains("up to 25x25") && large.status == 2);
}
