//! Reading `GRID+RULE+RULE`, wherever a puzzle may stand.

use ninefold::{ErrorKind, Puzzle, ReadError, Reader, Record, Rules, Shape};

use super::puzzle;
use crate::samples::ESCARGOT;

const JIGSAW: &str = "...2..3..4..3...+regions:1113133322442244";
const LINES: [&str; 5] = [
    JIGSAW,
    "1...2....+latin",
    "1......................5.+latin+anti-knight",
    "1...................................+box:3x2+odd:r1c2r6c6",
    "1....7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3..+diagonal",
];

fn read(text: &str) -> Vec<Result<Record, ReadError>> {
    Reader::new(text.as_bytes()).collect()
}

fn lines(records: impl IntoIterator<Item = Result<Record, ReadError>>) -> Vec<String> {
    records.into_iter().map(|record| record.unwrap().puzzle().to_string()).collect()
}

#[test]
fn a_variant_stands_wherever_a_line_may() {
    for line in LINES {
        for (head, each, between, tail) in [
            ("", "@", "\n", ""),
            ("\u{FEFF}My puzzles\r\n", "  @\t", "\r\n", "\r\n"),
            ("", "@ easy one # note", "\n", "\n"),
            ("", "7,@,easy", "\n", "\n"),
            ("", "first: @", "\n", "\n"),
            ("", "[7] @ tags=[1]", "\n", "\n"),
            ("", "\"@\"", "\n", "\n"),
            ("id,puzzle\n", "1,@", "\n", "\n"),
            ("a;b\n", "x;\"@\"", "\n", "\n"),
            ("puzzle\n", "@", "\n", "\n"),
            ("", "{\"id\": 1, \"puzzle\": \"@\"}", "\n", "\n"),
            ("[", "\"@\"", ", ", "]"),
            ("{\"puzzles\": [\n", "{'p': '@'}", ",\n", "\n]}"),
        ] {
            for count in [1, 4, 16] {
                let body = vec![each.replace('@', line); count].join(between);
                let text = format!("{head}{body}{tail}");
                assert_eq!(lines(read(&text)), vec![line; count], "{text}");
            }
        }
    }
    let mixed = [ESCARGOT, ESCARGOT, LINES[4], LINES[1], ESCARGOT, JIGSAW];
    assert_eq!(lines(read(&mixed.join("\n"))), mixed);
}

#[test]
fn any_one_line_form_of_a_grid_takes_rules() {
    let digits: Vec<String> = ESCARGOT.replace('.', "0").chars().map(String::from).collect();
    let rows: Vec<String> = digits.chunks(9).map(<[_]>::concat).collect();
    for grid in [digits.join(" "), digits.join(","), rows.join(" "), digits.concat()] {
        assert_eq!(puzzle(&format!("{grid}+diagonal 12 label")), puzzle(LINES[4]), "{grid}");
    }
    assert_eq!(puzzle("1 0 0 0 2 0 0 0 0+latin"), puzzle(LINES[1]));
    let large = format!("11{}+latin+only:1.10:r1c2", " 0".repeat(120));
    assert_eq!(puzzle(&large).to_string(), large);
}

#[test]
fn a_label_after_a_space_or_comma_stays_a_label() {
    for grid in [ESCARGOT, "1.3..4.22.4..3.1"] {
        for label in ["diagonal", "+diagonal", "C++rocks", &format!("{grid}+diagonal")] {
            for gap in [" ", ",", "\t", " #"] {
                let text = format!("{grid}{gap}{label}\n").repeat(2);
                for record in read(&text).into_iter().map(Result::unwrap) {
                    assert_eq!(
                        (record.puzzle(), record.label()),
                        (&puzzle(grid), Some(label)),
                        "{text}"
                    );
                }
            }
        }
    }
    let text = format!("{JIGSAW} +odd:r1c1");
    let mut reader = Reader::new(text.as_bytes());
    assert_eq!(lines(&mut reader), [JIGSAW]);
    assert!(reader.remarks()[0].contains("\"+odd:r1c1\" was taken for a label"));
}

#[test]
fn a_solution_beside_a_variant_is_judged_by_its_rules() {
    let solution = puzzle(JIGSAW).solve().solution().unwrap().to_string();
    for text in
        [format!("{JIGSAW}\t{solution}\tname"), format!("puzzle,solution\n{JIGSAW},{solution}")]
    {
        let record = read(&text).remove(0).unwrap();
        assert_eq!(record.solution().unwrap().ok().as_ref(), record.puzzle().solve().solution());
    }
}

#[test]
fn a_bad_rule_is_named_with_its_cause() {
    for (rules, cause) in [
        ("diagnal", "unknown rule \"diagnal\"; the nearest is diagonal"),
        ("AntiKnight", "the nearest is anti-knight"),
        ("anti_king", "the nearest is anti-king"),
        ("jigsaw:1122", "the nearest is regions"),
        ("2egions:1113133322442244+odd:r1c1", "the nearest is regions"),
        ("oddr1c1", "the nearest is odd"),
        ("latin+", "a rule has no name"),
        ("odd:r1c5", "rule \"odd:r1c5\": a 4x4 grid has no cell r1c5"),
        ("odd:r0c1", "has no cell r0c1"),
        ("odd:r01c1", "\"r01c1\" is no cell"),
        ("odd:R1C1", "\"R1C1\" is no cell; write it as odd:r1c1r5c5"),
        ("odd:r99999999999999999999c1", "is no cell"),
        ("odd", "it lacks its cells"),
        ("different:r1c1r2c2r1c1", "r1c1 is listed twice"),
        ("only:15:r1c1", "has digits 1 to 4, not 5"),
        ("only:r1c1", "\"r\" is no digit"),
        ("diagonal:up", "\"up\" is no diagonal"),
        ("windoku:2", "\"2\" is one part too many"),
        ("regions:1111222233334445", "region 4, at r4c1, has 3 cells, but needs 4"),
        ("regions:111122223333444", "it has 15 symbols, but a 4x4 grid has 16 cells"),
        ("regions:111122223333éééé", "'é' cannot name a region"),
        ("box:2x3", "the boxes of a 4x4 grid hold 4 cells"),
        ("box:1x4", "a box is at least 2x2"),
        ("box:22", "write it as box:3x2"),
        ("latin+box:2x2", "both replace the boxes"),
        ("cage:r1c1r1c2", "it lacks its sum; write it as cage:7:r1c1r1c2"),
        ("cage:07:r1c1", "its sum begins with a zero"),
        ("sum:0:r1c1", "its sum must be at least 1, not 0"),
        ("sum:-3:r1c1", "\"-3\" is no whole number"),
        ("product:1000000000000000000:r1c1", "more figures than the limit of 18"),
        ("thermo:r1c1", "it needs at least 2 cells, but has 1"),
        ("between:r1c1r1c2", "it needs at least 3 cells, but has 2"),
        ("renban:r1c1r1c2r1c1", "r1c1 is listed twice"),
        ("difference:1:r1c1r1c2r1c3", "it needs 2 cells, but has 3"),
        ("white:r1c4r2c1", "r1c4 and r2c1 share no edge"),
        ("negative:red", "\"red\" is no mark"),
        ("arrow:4:r1c1r1c2", "a head has 1 to 3 cells"),
        ("arrow:2:r1c1r1c2", "it needs at least 3 cells"),
        ("entropic:r1c1r1c2", "a side that 3 divides"),
        ("modular:5:r1c1r1c2", "from 2 to 4, not 5"),
        ("index:r1c1", "\"r1c1\" is no direction"),
        ("sandwich:2:r1c2r1c3r1c4r2c1", "a whole row or column"),
        ("skyscraper:2:r1c1r3c1r2c1r4c1", "a whole row or column"),
        ("latin+region-sum:r1c1r1c2", "it needs boxes or regions"),
        ("region-sum:r4c3r4c4+regions:11", "it has 2 symbols"),
        ("latin+disjoint", "rule \"disjoint\": it needs boxes"),
    ] {
        let error = format!("{}+{rules}", ".".repeat(16)).parse::<Puzzle>().unwrap_err();
        assert_eq!(error.kind(), ErrorKind::BadRule, "{rules}");
        assert!(error.to_string().contains(cause), "{rules}: {error}");
    }
    for (cells, rules, cause) in [
        (25, "+diagonal", "needs the rule latin or regions"),
        (25, "", "needs the rule latin or regions"),
        (36, "+windoku", "needs a side such as 4, 9 or 16"),
        (80, "+diagonal", "80 characters, but a 9x9 puzzle has 81"),
    ] {
        let error = format!("{}{rules}", ".".repeat(cells)).parse::<Puzzle>().unwrap_err();
        assert!(error.to_string().contains(cause), "{rules}: {error}");
    }
}

#[test]
fn a_bad_rule_is_reported_in_every_form() {
    let line = "................+diagonal+cage:0:r1c1r1c2";
    for form in ["@", "id,puzzle\n1,@", "a,b\n1,@", "{\"p\": \"@\"}", "[\"@\"]"] {
        let errors: Vec<_> =
            read(&form.replace('@', line)).into_iter().map(Result::unwrap_err).collect();
        assert_eq!((errors.len(), errors[0].kind()), (1, ErrorKind::BadRule), "{form}");
        assert_eq!(errors[0].rule(), Some("cage"));
    }
}

#[test]
fn rules_past_the_limit_are_refused() {
    let column = |n: usize| {
        (1..=9)
            .map(|row| format!("r{row}c{}", n / 9_usize.pow(row % 4) % 9 + 1))
            .collect::<String>()
    };
    let line =
        |count: usize| (0..count).fold(".".repeat(81), |line, n| line + "+different:" + &column(n));
    assert_eq!(puzzle(&line(2222)).count(1).solutions(), 0);
    assert_eq!(line(2223).parse::<Puzzle>().unwrap_err().kind(), ErrorKind::Limit);
}

#[test]
fn a_readers_rules_join_those_of_every_puzzle() {
    let under = |rules: &str, text: &str| -> Vec<_> {
        Reader::new(text.as_bytes()).rules(rules.parse().unwrap()).collect()
    };
    assert_eq!(lines(under("diagonal", &format!("{ESCARGOT}\n").repeat(3))), [LINES[4]; 3]);
    assert_eq!(lines(under("diagonal", LINES[4])), [LINES[4]]);
    let five = ["1....", ".....", ".....", ".....", "...5."];
    for text in
        [five.concat(), five.join("\n"), format!("{five:?}"), five.concat() + "+anti-knight"]
    {
        assert_eq!(lines(under("latin+anti-knight", &text)), [LINES[2]], "{text}");
    }
    for text in ["1...2....", "1..\n.2.\n...", "[[1,0,0],[0,2,0],[0,0,0]]"] {
        assert_eq!(lines(under("latin", text)), [LINES[1]], "{text}");
    }
    assert_eq!(lines(under("regions:123231312", LINES[1])), ["1...2....+regions:123231312"]);
    let results = under("odd:r5c5", &format!("1.3..4.22.4..3.1\n{ESCARGOT}"));
    assert_eq!(
        results[0].as_ref().unwrap_err().to_string(),
        "line 1: rule \"odd:r5c5\": a 4x4 grid has no cell r5c5"
    );
    assert!(results[1].is_ok());
    assert!(puzzle(JIGSAW).with_rules(&"latin".parse::<Rules>().unwrap()).is_err());
    assert_eq!(puzzle(LINES[1]).shape(), Shape::latin(3).unwrap());
}

#[test]
fn rules_beside_any_other_form_are_taken_or_refused() {
    let (rows, expected) = ("1...\n....\n....\n....\n", ["1...............+odd:r1c2"]);
    for text in [
        format!("{rows}+odd:r1c2 hard\n"),
        format!("{rows}+odd:r1c2\t# a comment"),
        format!("[Puzzle]\n{rows}[State]\n13..\n....\n....\n....\n+odd:r1c2\n"),
        "1,0,0,0\n0,0,0,0\n0,0,0,0\n0,0,0,0\n'+odd:r1c2,,,\n".to_owned(),
        "[[1,0,0,0],[0,0,0,0],\n[0,0,0,0],[0,0,0,0]]+odd:r1c2".to_owned(),
        "{\"puzzle\": \"1...............\"}+odd:r1c2".to_owned(),
    ] {
        assert_eq!(lines(read(&text)), expected, "{text}");
    }
    for text in [
        format!("{rows}+odd:r1c2 r1c3"),
        format!("{rows}+cage:r1c1r1c2 hard"),
        format!(":0000:x:{ESCARGOT}:::+diagonal"),
    ] {
        assert!(matches!(read(&text)[..], [Err(_)]), "{text}");
    }
    assert_eq!(lines(read(&format!("{rows}+one more soon"))), [&expected[0][..16]]);

    let packed = format!("1{}+latin", ".".repeat(728));
    let record = Reader::new(packed.as_bytes()).shape(Shape::with_side(27).unwrap()).next();
    let record = record.unwrap().unwrap();
    assert_eq!(&puzzle(&record.notation().puzzle(record.puzzle()).to_string()), record.puzzle());
}

#[test]
fn rules_under_a_drawn_grid_belong_to_it() {
    let grid = "..|.2\n..|3.\n--+--\n.4|..\n3.|..\n";
    let text = format!("{grid}+regions:1113133322442244\n\n{grid}\n{grid}+diagonl\n");
    let mut records = read(&text);
    assert!(records.pop().unwrap().unwrap_err().cause().contains("the nearest is diagonal"));
    assert_eq!(lines(records), [JIGSAW, &JIGSAW[..16]]);
    let marks = "12 12 34 34\n34 34 12 12\n1234 1234 1234 1234\n1234 1234 1234 1234\n";
    let (plain, diagonal) = (puzzle(marks), "diagonal".parse().unwrap());
    for end in ["", "\n"] {
        let records = read(&format!("{marks}{marks}+diagonal{end}"));
        assert_eq!(
            lines(records),
            [plain.to_string(), plain.with_rules(&diagonal).unwrap().to_string()]
        );
    }
    let listed = read(&format!("{grid}+diagonal\n+odd:r1c1\n\n+even:r4c4\n{grid}"));
    let all = puzzle(&format!("{}+diagonal+odd:r1c1+even:r4c4", &JIGSAW[..16]));
    assert_eq!(lines(listed), [&all.to_string(), &JIGSAW[..16]]);
    let stray = read(&format!("{ESCARGOT}\n+diagonal\n")).pop().unwrap().unwrap_err();
    assert!(stray.cause().contains("belong to no grid"));
}
