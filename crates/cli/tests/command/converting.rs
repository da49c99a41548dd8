use serde_json::json;

use crate::harness::*;

#[test]
fn columns_are_carried_to_csv_and_json() {
    let table = format!("id;puzzle;solution;note\n1;{ESCARGOT};{SOLUTION};=cmd\n2;x;;\n");
    let csv = feed(&["solve", "--format", "csv"], table.clone()).out;
    let rows: Vec<_> = csv.lines().collect();
    assert!(
        rows[0].ends_with(",label,id,input_solution,note")
            && rows[1].ends_with(&format!(",1,{SOLUTION},'=cmd"))
    );
    assert!(rows.iter().all(|row| row.matches(',').count() == rows[0].matches(',').count()));
    let columns = json!({"id": "1", "solution": SOLUTION, "note": "=cmd"});
    assert_eq!(
        feed(&["rate", "--ceiling", "2", "--format", "json"], table).objects()[0]["columns"],
        columns
    );
}

#[test]
fn every_output_reads_back() {
    let puzzles = run(&["generate", "-n", "3", "--seed", "1"]).out;
    for format in ["grid", "json", "csv"] {
        let text = run(&["generate", "-n", "3", "--seed", "1", "--format", format]).out;
        let read = feed(&["convert", "--to", "sdm"], text).out;
        assert_eq!(read, puzzles.replace('.', "0"));
    }
    let array = feed(&["convert", "--to", "json"], format!("123\n{puzzles}"));
    assert_eq!(
        (serde_json::from_str::<Vec<serde_json::Value>>(&array.out).unwrap().len(), array.status),
        (3, 2)
    );
}

#[test]
fn losses_are_named_and_a_refusal_spares_the_old_file() {
    let folder = Folder::new();
    let target = folder.write("out.xml", "good");
    let refused = feed(&["convert", "-o", &target], lines(&[ESCARGOT, FOUR_WAYS]));
    assert!(
        refused.status == 2 && refused.err.contains("line 2: opensudoku holds only 9x9"),
        "{}",
        refused.err
    );
    assert_eq!(feed(&["solve", "-o", &target], "no puzzle").status, 2);
    assert_eq!(folder.read("out.xml"), "good");

    let lossy = feed(&["convert", "-o", &target], format!("{ESCARGOT} snail"));
    assert_eq!(
        (lossy.err.as_str(), lossy.status),
        ("ninefold: opensudoku cannot hold labels; lost in 1 record\n", 0)
    );
    assert_eq!(run(&["solve", &target]).out, lines(&[SOLUTION]));
    assert!(run(&["convert", &target, "-o", &target]).err.contains("also the input"));
}
