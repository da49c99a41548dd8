//! Marks, boxes and rules stay on a puzzle from one command to the next.

use ninefold::{Cell, Grid, Puzzle, Random, Shape};

use crate::harness::*;

/// The four cells of the first box have only two digits among them.
const MARKS_WITH_NO_SOLUTION: &str =
    "12 12 34 34\n12 12 34 34\n1234 1234 1234 1234\n1234 1234 1234 1234\n";

/// A file of seeded puzzles: grids of pencil marks, unusual boxes and rules. With each one's count.
fn travellers() -> (String, String) {
    let (random, mut text, mut counts) =
        (&mut Random::new(1, 0), MARKS_WITH_NO_SOLUTION.to_owned(), "0\n".to_owned());
    let rules =
        ["", "box:3x2", "latin", "diagonal", "anti-king+odd:r1c1", "box:3x2+different:r1c1r6c6"];
    for rules in rules.into_iter().cycle().take(24) {
        let empty = Puzzle::new(Grid::empty(Shape::with_side(6).unwrap()));
        let empty = empty.with_rules(&rules.parse().unwrap()).unwrap();
        let mut givens = empty.solutions().nth(random.below(20)).unwrap();
        let solution = givens.clone();
        let blanks: Vec<Cell> = empty.shape().cells().filter(|_| random.below(10) < 7).collect();
        blanks.iter().for_each(|&cell| givens.set(cell, None).unwrap());
        let mut puzzle = Puzzle::new(givens);
        let mut cells: Vec<String> = solution.digits().iter().map(u8::to_string).collect();
        for cell in blanks {
            let marks: Vec<u8> =
                (1..=6).filter(|&d| solution.get(cell) == Some(d) || random.below(5) > 0).collect();
            puzzle.restrict(cell, marks.iter().copied()).unwrap();
            cells[(cell.row() - 1) * 6 + cell.column() - 1] =
                marks.iter().map(u8::to_string).collect();
        }
        text += &match rules {
            "" => cells.chunks(6).fold("#\n".to_owned(), |text, row| text + &row.join(" ") + "\n"),
            _ => format!("{puzzle}\n"),
        };
        counts += &format!("{}\n", puzzle.count(10_000));
    }
    (text, counts)
}

#[test]
fn what_one_command_writes_has_the_same_solutions_in_the_next() {
    let (text, counts) = travellers();
    let listed = |text: &str| {
        let sorted = |record: serde_json::Value| {
            let mut all: Vec<String> = serde_json::from_value(record["solutions"].clone()).unwrap();
            all.sort();
            all
        };
        feed(&["count", "--list", "--format", "json"], text)
            .objects()
            .into_iter()
            .map(sorted)
            .collect::<Vec<_>>()
    };
    assert_eq!(feed(&["count"], &*text).out, counts);
    let expected = listed(&text);
    for road in [
        "solve --format json",
        "solve --format csv",
        "count --format json",
        "check --each --format json",
        "rate --format csv",
        "hint --format json",
        "convert --to line",
        "convert --to csv",
        "convert --to json",
        "convert --to jsonl",
    ] {
        let written = feed(&road.split(' ').collect::<Vec<_>>(), &*text).out;
        assert_eq!(listed(&written), expected, "{road}");
    }
    for (format, column) in
        [("line", "1"), ("grid", "1"), ("json", "shuffled"), ("csv", "shuffled")]
    {
        let shuffled = feed(&["shuffle", "--seed", "1", "--format", format], &*text).out;
        let choice = ["--column", column].into_iter().filter(|_| column != "1");
        let call: Vec<&str> = ["count"].into_iter().chain(choice).collect();
        assert_eq!(feed(&call, shuffled).out, counts, "{format}");
    }
}

#[test]
fn made_puzzles_keep_their_unusual_boxes() {
    for boxes in ["3x2", "4x2", "2x6"] {
        for format in ["line", "json", "csv", "grid"] {
            let made =
                run(&["generate", "-n", "3", "--box", boxes, "--seed", "1", "--format", format]);
            assert_eq!(feed(&["count"], made.out).out, "1\n1\n1\n", "{boxes}, {format}");
        }
    }
}

#[cfg(unix)]
#[test]
fn the_lab_hands_on_and_stores_whole_puzzles() {
    let ((text, counts), folder) = (travellers(), Folder::new());
    let (input, out) = (folder.write("p.txt", &text), folder.path("out"));
    let own = format!("own='{}' solve --first || true", env!("CARGO_BIN_EXE_ninefold"));
    let call =
        ["compare", &input, "--solver", "exact", "--external", &own, "--seed", "1", "--out", &out];
    assert_eq!(run(&call).status, 0);
    let runs = folder.read("out/runs.csv");
    let statuses =
        |status: &str| runs.lines().filter(|row| row.split(',').nth(3) == Some(status)).count();
    assert_eq!(
        [statuses("none"), statuses("solved")],
        [2, 2 * (counts.lines().count() - 1)],
        "{runs}"
    );
    assert_eq!(run(&["report", &out]).status, 0);
    assert_eq!(run(&["count", &folder.path("out/puzzles.csv"), "--column", "grid"]).out, counts);
    assert_eq!(run(&call).status, 0);

    for (old, new) in [
        ("12 12 34 34\n1234", "34 34 12 12\n1234"),
        ("+diagonal", "+diagonal:main"),
        ("+box:3x2", ""),
    ] {
        folder.write("p.txt", text.replacen(old, new, 1));
        assert!(run(&call).err.contains("its puzzles differ"), "{new}");
    }
}
