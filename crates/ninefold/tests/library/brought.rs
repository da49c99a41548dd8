//! What surrounds a puzzle in posts, chats, printed arrays and apps' files, and what must not pass for classic.

use ninefold::{Candidate, Cell, ErrorKind, Game, Random, Reader};

use crate::formats::{S, cells, drawn, nine_lines, only, read, read_with};
use crate::reading::Trickle;
use crate::samples::ESCARGOT as P;

const MAP: &str =
    "AAABBBCCCAADBBBCCCAADBBBCCCDADEEEEFFDADEEEFFFDDDEEFFFFGGGGGIIIIGGHHHHIIIGGHHHHHII";

/// `row` has a `#` for the label.
fn labelled(grid: &str, labels: &str, row: &str, rule: &str) -> String {
    labels.split(' ').fold(drawn(grid, ".", row, rule), |text, label| {
        text.replacen('#', label, row.matches('#').count())
    })
}

fn lists(blank: &str, cell: &str, after: &str) -> String {
    drawn(P, blank, &format!("[{}]", [cell; 9].join(",")), "").trim().replace('\n', after)
}

/// Each holds Escargot once, and may stand twice in a file.
pub fn forms() -> Vec<String> {
    let (numbers, letters) = ("1 2 3 4 5 6 7 8 9", "A B C D E F G H J");
    let (spaced, zeros) = (drawn(P, ".", &cells(" "), ""), P.replace('.', "0"));
    let bands = "------+-------+------\n";
    let markdown = format!("| {} |", cells(" | "));
    vec![
        format!("{numbers}\n{spaced}\n"),
        format!("0,1,2,3,4,5,6,7,8\n{}", drawn(P, "0", &cells(","), "")),
        format!(
            ",0,1,2,3,4,5,6,7,8\n{}",
            labelled(P, "0 1 2 3 4 5 6 7 8", &format!("#,{}", cells(",")), "")
        ),
        format!(
            "    1 2 3   4 5 6   7 8 9\n{}",
            labelled(P, letters, "# | ? ? ? | ? ? ? | ? ? ? |", bands)
        ),
        format!("  A B C D E F G H I\n{}", labelled(P, numbers, &format!("# {}", cells(" ")), "")),
        format!("c1 c2 c3 c4 c5 c6 c7 c8 c9\n{}", labelled(P, numbers, "r# ???|???|???", "")),
        labelled(P, numbers, "# | ? ? ? | ? ? ? | ? ? ? | #", bands),
        labelled(P, numbers, &format!("Row #: {}", cells(" ")), ""),
        labelled(P, numbers, &format!("Row #: [{}]", cells(", ")), "").replace('.', "0"),
        labelled(P, numbers, "#: ?????????", ""),
        format!(
            "| {} |\n|{}\n{}\n",
            numbers.replace(' ', " | "),
            ":-:|".repeat(9),
            drawn(P, " ", &markdown, "")
        ),
        drawn(P, "0", &markdown, "").replacen('\n', &format!("\n|{}\n", "---|".repeat(9)), 1)
            + "\n",
        drawn(P, ".", &format!("| {} |", ["**?**"; 9].join(" | ")), ""),
        drawn(P, ".", "? ? ? | ? ? ? | ? ? ?", "- - - - - - - - - - -\n"),
        drawn(P, " ", "| ? ? ? | ? ? ? | ? ? ? |", "+-------+-------+-------+\n"),
        drawn(P, " ", "? ? ? | ? ? ? | ? ? ?", bands),
        drawn(P, " ", "|???|???|???|", "|---+---+---|\n"),
        spaced.replace('.', "?"),
        spaced.replace('.', "·"),
        P.replace('.', "?") + "\n",
        format!("Puzzle: {spaced}"),
        format!("level_0001_b\n{spaced}"),
        format!("**Grid 7:** {}\n", nine_lines(P)),
        format!("Digits: 123456789\n{spaced}"),
        format!("[code]{}[/code]\n", nine_lines(P).trim()),
        format!("<answer>{}</answer>\n", spaced.trim()),
        format!("Bob wrote:\n{}", drawn(P, ".", &format!("> > {}", cells(" ")), ">\n")),
        format!("2026-03-04 10:22\n{spaced}:)\n-- \nBob\n__________________\n"),
        format!("9 9\n{}", drawn(P, "-", &cells(" "), "")),
        format!("`{P}`\n"),
        format!("Please solve this: {P}.\n"),
        format!("{zeros}?\n"),
        format!("Mine **{P}**!\n"),
        format!("[2026-03-04 10:15] Bob\n4.3.2026\n*********\n{}*********\n", nine_lines(P)),
        spaced.replacen('\n', "  <-- here\n", 2),
        format!("https://example.org/?solution={S}&puzzle={zeros}\n"),
        format!("Try https://www.sudokuwiki.org/sudoku.htm?bd={zeros}.\n"),
        format!("https://example.org/play/{P}.\n"),
        format!("https://example.org/#solve?puzzle={zeros}&box=3x3\n"),
        drawn(P, "0", &["?.000000000000000000e+00"; 9].join(" "), ""),
        drawn(P, "nan", &cells(" "), ""),
        format!("[{}]\n", lists("0", "np.int64(?)", ", ")),
        format!("[array({})]\n", lists("0", "?", ", dtype=int8),\n array(")),
        format!("tensor([{}], device='cuda:0')\n", lists("0", "?.", ",\n ")),
        format!("const grid = [{}];\n", lists("", "?", ",\n ")),
        format!("[{}]\n", lists("", "?", ",\n ").replace(",,,,", ", <3 empty items>,")),
        format!("Uint8Array(81) [\n{}]\n", drawn(P, "0", &(cells(", ") + ","), "")),
        format!("Please solve [{}] (don't guess).\n", lists("0", "?", ", ")),
        format!(
            "{{\"messages\": [{{\"role\": \"user\", \"content\": \"Solve:\\n{}Thanks!\"}}, {{\"role\": \"assistant\", \"content\": \"{S}\"}}]}}\n",
            spaced.replace('\n', "\\n")
        ),
        format!(
            "[{{\"from\": \"human\", \"value\": [{{\"type\": \"text\", \"text\": \"Solve {P} for me\"}}]}}]\n"
        ),
    ]
}

#[test]
fn each_form_gives_its_puzzle_alone_and_repeated() {
    let wrong: Vec<_> = (forms().into_iter())
        .flat_map(|form| [1, 3].map(|count| (count, form.repeat(count))))
        .filter(|(count, text)| read(text) != vec![P; *count])
        .map(|(_, text)| format!("{text}{:?}", read(&text)))
        .collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n\n"));
}

#[test]
fn spaces_are_blanks_without_a_frame_too() {
    for text in [drawn(P, " ", &cells(""), ""), drawn(P, " ", &cells(" "), ""), P.replace('.', " ")]
    {
        assert_eq!(read(&text), [P], "{text}");
    }
}

#[test]
fn digits_that_count_up_are_cells_unless_the_grid_is_whole_without_them() {
    let relabel =
        |symbol: char| S[..9].find(symbol).map_or(symbol, |place| (b'1' + place as u8) as char);
    for grid in [S.chars().map(relabel).collect::<String>(), format!("123456789{}", &P[9..])] {
        let transposed: String =
            (0..81).map(|index| &grid[index % 9 * 9 + index / 9..][..1]).collect();
        for grid in [&grid, &transposed] {
            for (row, between) in [(cells(" "), ""), (cells(","), "\n"), (cells(""), "#\n")] {
                let (text, other) = (drawn(grid, "0", &row, ""), drawn(P, "0", &row, ""));
                assert_eq!(read(&text), [&**grid], "{text}");
                assert_eq!(&read(&format!("{text}\n{}", text.lines().next().unwrap()))[0], grid);
                assert_eq!(read(&[&*text, &text, &other].join(between)), [grid, grid, P], "{text}");
            }
        }
    }
}

#[test]
fn a_row_that_has_lost_its_first_digit_has_no_space_for_a_blank() {
    let rows = drawn(S, ".", "???|???|???", "");
    for text in [rows[1..].to_owned(), rows[1..].replacen('9', ".", 3).replacen('.', "9", 1)] {
        assert_eq!(read(&text), ["line 1: row 1 of the grid has 8 cells, but needs 9"]);
    }
}

#[test]
fn the_padding_of_pencil_marks_is_no_blank() {
    let text = "| 1   2   | 3   4   |\n| 34  34  | 12  12  |\n| 234 134 | 124 123 |\n| 234 134 | 124 123 |";
    assert_eq!(only(text).puzzle().givens().to_string(), "1234............");
}

#[test]
fn words_after_a_lone_puzzle_are_passed_over_but_not_among_several() {
    assert_eq!(read(&format!("Hello,\n{P}\nI am stuck :(\n--\nBob")), [P]);
    assert_eq!(read(&format!("{P}\nwords\nmore\n{P}\nwords")).len(), 5);
}

#[test]
fn a_jigsaw_keeps_its_regions_wherever_they_stand() {
    let digits: String = MAP.bytes().map(|letter| char::from(letter - b'A' + b'0')).collect();
    let jigsaw = only(&format!("{P}+regions:{MAP}")).into_puzzle();
    let boxes: String =
        (0..81u8).map(|cell| char::from(b'1' + cell / 27 * 3 + cell % 9 / 3)).collect();
    let places: Vec<Vec<usize>> =
        ('A'..='I').map(|own| MAP.match_indices(own).map(|at| at.0).collect()).collect();
    for map in [MAP, &digits] {
        let zeros = P.replace('.', "0");
        for text in [
            format!("{P} {map}"),
            format!("{zeros}{map}"),
            format!("{map};{P}"),
            format!("{P}\n{map}\n{P}\n{map}"),
            format!("{{\"grid\": \"{P}\", \"type\": \"jigsaw\", \"regions\": {places:?}}}"),
            format!("{S}\n{S}\n{P},{S},{map},name"),
            format!("id,puzzle,regions\n1,{P},{map}"),
            format!("{{\"puzzle\": \"{P}\", \"layout\": {:?}}}", map.chars().collect::<Vec<_>>()),
            format!("{}\nRegions:\n{}", nine_lines(P), drawn(map, ".", &cells(" "), "")),
        ] {
            let last = Reader::new(text.as_bytes())
                .last()
                .unwrap()
                .unwrap_or_else(|error| panic!("{text}\n{error}"));
            let topology = |puzzle: &ninefold::Puzzle| {
                (puzzle.shape(), puzzle.givens().digits().to_vec(), puzzle.count(5).to_string())
            };
            assert_eq!(topology(last.puzzle()), topology(&jigsaw), "{text}");
        }
    }
    assert_eq!(read(&format!("{P} {boxes}\n{P} {S}\n{P} {P}")), [P; 3]);
    for first in ["B", ""] {
        assert!(read(&format!("{P} {first}{}", &MAP[1..]))[0].contains("regions"));
    }
}

#[test]
fn what_cannot_be_honoured_is_refused_by_name() {
    let zeros = P.replace('.', "0");
    let samurai = |gap: &str| -> String {
        let row = |row: usize| match (&P[row % 9 * 9..][..9], row) {
            (own, 0..6 | 15..) => format!("{own}{}{own}\n", gap.repeat(3)),
            (own, 9..12) => format!("{0}{own}{0}\n", gap.repeat(6)),
            (own, _) => format!("{own}.1.{own}\n"),
        };
        (0..21).map(row).collect()
    };
    for (text, name) in [
        (format!("https://www.sudokuwiki.org/jigsaw.aspx?shape=4&bd={zeros}"), "jigsaw"),
        (format!("See https://example.org/play?type=Hyper&p={zeros} now"), "windoku"),
        (format!("https://example.org/anti-knight/{zeros}"), "chess"),
        (format!("{{\"puzzle\": \"{P}\", \"cages\": [[15, [0, 1]], [7, [2, 3]]]}}"), "killer"),
        (format!("puzzle,Variant\n{P},Killer"), "killer"),
        (format!("{{\"puzzle\": \"{P}\", \"antiKnight\": true}}"), "chess"),
        (
            format!("{{\"puzzle\": \"{P}\", \"metadata\": {{\"killer_cages\": [[3, 0, 1]]}}}}"),
            "killer",
        ),
        (format!("{{\"cages\": [[3, 0, 1]], \"data\": {{\"grid\": \"{P}\"}}}}"), "killer"),
        (samurai("."), "samurai"),
        (samurai(" "), "samurai"),
        (samurai("0").replace('\n', ""), "samurai"),
    ] {
        let entries: Vec<_> = Reader::new(text.as_bytes()).collect();
        let is_refused = |error: &ninefold::ReadError| {
            error.kind() == ErrorKind::Unsupported && error.cause().contains(name)
        };
        assert!(matches!(&entries[..], [Err(error)] if is_refused(error)), "{text}\n{entries:?}");
    }
}

#[test]
fn a_link_keeps_the_rules_that_it_names() {
    let zeros = P.replace('.', "0");
    for link in [
        format!("https://www.sudokuwiki.org/SudokuX.aspx?bd={zeros}"),
        format!("https://example.org/#solve?puzzle={zeros}%2Bdiagonal"),
    ] {
        assert_eq!(read(&link), [format!("{P}+diagonal")]);
    }
    // Under its own name, even a grid that looks like a jigsaw's map is the puzzle.
    let map: String = MAP.bytes().map(|letter| char::from(letter - b'A' + b'1')).collect();
    assert_eq!(read(&format!("https://example.org/?bd={map}")), [map]);
    assert_eq!(read("2x2x:1a3b4a2_2a4b3a1"), ["1.3..4.22.4..3.1+diagonal"]);
}

#[test]
fn a_damaged_record_of_a_map_keeps_its_place() {
    let short = &P[..50];
    for [sound, damaged] in [
        [format!("\"{P}\""), format!("\"{short}\"")],
        [format!("\"{P}\""), "null".to_owned()],
        [format!("[\"{P}\"]"), format!("[\"{short}\"]")],
        [format!("{{\"quiz\": \"{P}\"}}"), "null".to_owned()],
        [format!("{{\"quiz\": \"{P}\"}}"), "{\"quiz\": \"TODO\"}".to_owned()],
        [format!("{{\"quiz\": \"{P}\"}}"), "{\"quiz\": null}".to_owned()],
        [
            format!("[{}]", lists("0", "?", ",")),
            format!("[{}]", lists("0", "?", ",").split_once("],").unwrap().1),
        ],
    ] {
        for [a, b, c] in [["0", "1", "2"], ["easy", "medium", "hard"]] {
            let map = format!("{{\"{a}\": {sound}, \"{b}\": {damaged},\n\"{c}\": {sound}}}");
            for text in [format!("{{\"count\": 3, \"puzzles\": {map}}}"), map] {
                let entries = read(&text);
                assert!(
                    entries.len() == 3 && entries[1].starts_with("line "),
                    "{text}\n{entries:?}"
                );
            }
        }
    }
    // A long map is handed over as it comes.
    let field = |number| {
        format!(
            "\"{number}\": {}",
            if number % 1000 == 7 { "null".to_owned() } else { format!("\"{P}\"") }
        )
    };
    let entries = read(&format!(
        "{{\"puzzle\": {{{}}}}}",
        (0..4000).map(field).collect::<Vec<_>>().join(",")
    ));
    assert_eq!((entries.len(), entries.iter().filter(|entry| *entry != P).count()), (4000, 4));
}

#[test]
fn a_table_keeps_its_columns_under_any_title() {
    for above in [
        "Spring list,,,\n,,,\n",
        "Spring, 2026\n,,\n",
        "Sudoku,,,\nby Bob,,,\n\n",
        "sep=,\n",
        "2026,,\n",
    ] {
        for below in ["", ",,,\n"] {
            let record = only(&format!("{above}id,name,puzzle,rating\n{below}1,First,{P},4.5\n"));
            assert_eq!((record.label(), record.columns().count()), (Some("First"), 3), "{above}");
        }
    }
}

#[test]
fn a_table_may_have_a_column_for_each_cell() {
    let row = drawn(P, "0", &cells(","), "").replace('\n', ",");
    for prefix in ["", "cell_"] {
        let names: String = (0..81).map(|number| format!("{prefix}{number},")).collect();
        let record = only(&format!(",{names}name\n0,{row}snail\n"));
        assert_eq!((&*record.puzzle().to_string(), record.label()), (P, Some("snail")));
    }
}

#[test]
fn a_label_may_look_like_another_form() {
    let numbers = "0 2 0 0 0 0 3 0 0 0 0 4 1 0 0 0";
    for label in [".Cage~3~R1C1".to_owned(), format!("https://example.org/?p={P}")] {
        for puzzle in [".2....3....41...", numbers] {
            assert_eq!(read(&format!("{puzzle} #{label}")), [".2....3....41..."]);
        }
    }
}

#[test]
fn a_column_may_be_named_like_a_grid_or_hold_code() {
    assert_eq!(read(&format!("puzzle,label\n{P},\"board = [[1, 2\"\n")), [P]);
    assert_eq!(read(&format!("puzzle,{},label\n{P},x,\n", &P[..30])), [P]);
}

#[test]
fn every_app_gives_the_same_saved_game() {
    let mut game: Game = P.parse().unwrap();
    game.enter(Cell::new(1, 2), Some(6)).unwrap();
    game.eliminate(Candidate::new(Cell::new(1, 3), 4)).unwrap();
    let left = game.candidates().into_iter().filter(|own| own.cell() == Cell::new(1, 3));
    let notes: Vec<u8> = left.map(|own| own.digit()).collect();
    let mask: u32 = notes.iter().map(|digit| 1 << (digit - 1)).sum();
    let listed =
        |between: &str| notes.iter().map(|digit| format!("{digit}{between}")).collect::<String>();
    // The four are a given, the entry, the cell with notes, and any other blank.
    let packed = |given: &dyn Fn(u32) -> String, [entry, noted, blank]: [String; 3]| -> String {
        let cell = |(index, symbol): (usize, char)| match (index, symbol.to_digit(10)) {
            (_, Some(digit)) => given(digit),
            (1, _) => entry.clone(),
            (2, _) => noted.clone(),
            _ => blank.clone(),
        };
        P.chars().enumerate().map(cell).collect()
    };
    let pair = |number: u32, base| {
        [number / base, number % base]
            .map(|digit| char::from_digit(digit, base).unwrap())
            .iter()
            .collect::<String>()
    };
    let export = |version, data| {
        format!(
            "<opensudoku version=\"2\"><game data=\"version: {version}&#10;{data}\"/></opensudoku>"
        )
    };
    let (entered, empty) = (P.replacen("1.", "1+6", 1), ",,,,,,,,\n".repeat(8));
    let marks = ninefold::Writer::new(ninefold::FileFormat::PencilMarks, None)
        .write(&only(&game.to_string()))
        .unwrap();
    for text in [
        format!("{entered}:413"),
        format!("{}\nI016\nE02004\n", drawn(P, ".", "???|???|???", "-----------\n")),
        format!("{}E02004\n", nine_lines(P).replacen("1.", "1+6", 1)),
        format!(
            "[Puzzle]\n{}[State]\n{}[PencilMarks]\n,,{},,,,,,\n{empty}[Colours]\n1,2\n",
            nine_lines(P),
            nine_lines(&entered.replace('+', "")),
            listed("")
        ),
        format!("{P}\n\nAfter the singles:\n{}", marks.replace('u', " ")),
        format!("{P}\n\n{}\n{}", nine_lines(P), marks.replace('u', " ")),
        export(
            1,
            packed(
                &|digit| format!("{digit}|-|0|"),
                ["6|-|1|".into(), format!("0|{}|1|", listed(",")), "0|-|1|".into()],
            ),
        ),
        export(
            3,
            packed(
                &|digit| format!("{digit}|0|0|"),
                ["6|0|1|".into(), format!("0|{mask}|1|"), "0|0|1|".into()],
            ),
        ),
        export(
            4,
            packed(
                &|digit| format!("{digit}|0|0|0|"),
                ["6|0|0|1|".into(), format!("0|0|{mask}|1|"), "0|0|0|1|".into()],
            ),
        ),
        format!(
            "https://www.sudokuwiki.org/sudoku.htm?bd=S9B{}.",
            packed(&|digit| pair(digit, 36), [15, mask + 18, 529].map(|own| pair(own, 36)))
        ),
        format!(
            "https://www.sudokuwiki.org/sudoku.htm?bd={}",
            packed(
                &|digit| pair((1 << digit) + 1, 32),
                [64, 2 * mask, 1022].map(|own| pair(own, 32))
            )
        ),
    ] {
        assert_eq!(only(&text).game().to_string(), game.to_string(), "{text}");
    }
    assert!(
        read(&format!("[Puzzle]\n{}[PencilMarks]\n1,2\n", nine_lines(P)))[0]
            .contains("pencil marks")
    );
}

#[test]
fn labels_in_old_encodings_keep_their_letters() {
    let western = [
        "café",
        "née",
        "Müller",
        "£5",
        "Sábado nº 3",
        "Ærø",
        "“hard” – 2",
        "größer",
        "Å",
        "à",
        "niño",
        "25°",
        "\u{A0}x",
        "½ €",
        "Þór",
        "São João",
    ];
    let others = [
        (encoding_rs::SHIFT_JIS, "とても難しい数独の問題です"),
        (encoding_rs::WINDOWS_1251, "Очень сложная головоломка"),
    ];
    for (encoding, label) in
        western.map(|label| (encoding_rs::WINDOWS_1252, label)).into_iter().chain(others)
    {
        let text = format!("{P} {label}\n");
        let record = Reader::new(&*encoding.encode(&text).0).next().unwrap().unwrap();
        assert_eq!(record.label(), Some(label.trim()));
    }
}

#[test]
fn gzip_may_have_several_members_and_padding() {
    let member = crate::formats::gzip(format!("{P}\n").as_bytes());
    let bytes = [&member[..], &member, &[0; 700]].concat();
    assert_eq!(read_with(Reader::new(Trickle(&bytes, Random::new(1, 0)))), [P; 2]);
}

#[test]
fn a_link_of_the_page_has_its_entries_and_marks() {
    let link = |rest: &str| {
        let text = format!("https://example.org/#solve?puzzle=1.3..4.22.4..3.1{rest}");
        Reader::new(text.as_bytes()).next().unwrap()
    };
    let game = link("&entries=0200000000000000&marks=...14").unwrap().game();
    assert_eq!(game.filled().to_string(), "123..4.22.4..3.1");
    let in_r1c4 = |game: &Game| {
        game.candidates().iter().filter(|own| own.cell().to_string() == "r1c4").count()
    };
    assert_eq!([in_r1c4(&game), in_r1c4(&link("&marks=...12").unwrap().game())], [1, 0]);
    assert!(link("&entries=02").unwrap_err().cause().contains("the link's entries"));
    assert!(link("&marks=9").unwrap_err().cause().contains("the link's marks"));
}
