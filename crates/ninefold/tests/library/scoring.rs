//! A model's final answer is found in any layout, and never by being right.

use ninefold::{Grid, Puzzle, Random, Shape};

use crate::samples::{ESCARGOT, dug, full_grid};

/// A grid's cells as text, with this for a blank.
struct Cells(Vec<String>);

impl Cells {
    fn of(grid: &Grid, blank: &str) -> Self {
        Self(
            grid.digits()
                .iter()
                .map(|&digit| if digit == 0 { blank.to_owned() } else { digit.to_string() })
                .collect(),
        )
    }

    /// Each row is set into the `frame` in place of `@`, with its number in place of `#`.
    fn rows(&self, between_cells: &str, frame: &str, between_rows: &str) -> String {
        let row = |(number, cells): (u32, &[String])| {
            frame.replace('#', &number.to_string()).replace('@', &cells.join(between_cells))
        };
        (1..)
            .zip(self.0.chunks(self.0.len().isqrt()))
            .map(row)
            .collect::<Vec<_>>()
            .join(between_rows)
    }

    fn layouts(&self) -> Vec<String> {
        let side = self.0.len().isqrt();
        let numbers = |before: &str| {
            (1..=side).map(|number| format!("{before}{number}")).collect::<Vec<_>>().join(" | ")
        };
        let rule = "|---".repeat(side);
        let mut all = vec![
            self.rows(" ", "@", "\n"),
            self.rows(" ", "@", "\r\n\r\n"),
            self.rows(" ", "@", " "),
            self.rows(", ", "Row #: @", "\n"),
            self.rows(" ", "- **Row #:** @", "\n"),
            self.rows(", ", "R# = [@]", "; "),
            self.rows(" ", "#. @", "\n"),
            self.rows(" ", "第#行：@", "\n"),
            self.rows(" ", "`@`", "<br>"),
            format!("```text\n{}\n```", self.rows(" ", "@", "\n")),
            format!("[{}]", self.rows(", ", "[@]", ", ")),
            format!(
                "{{\n  \"solution\": [\n{}\n  ]\n}}",
                self.rows(",\n      ", "    [\n      @\n    ]", ",\n")
            ),
            format!("{{\"grid\": \"{}\", \"confidence\": 0.95}}", self.rows(" ", "@", "\\n")),
            format!("{{{}}}", self.rows(", ", "\"row#\": [@]", ", ")),
            format!(
                "$$\\boxed{{\\begin{{array}}{{|ccc|ccc|ccc|}}\\hline\n{}\n\\end{{array}}}}$$",
                self.rows(" & ", "@ \\\\ \\hline", "\n")
            ),
            format!("\\[\\begin{{bmatrix}}{}\\end{{bmatrix}}\\]", self.rows("&", "@", "\\\\")),
            format!("| {} |\n{rule}|\n{}", numbers("C"), self.rows("** | **", "| **@** |", "\n")),
            format!("| {} |\n{rule}|\n{}", numbers(""), self.rows(" | ", "| @ |", "\n")),
            format!(
                "|   | {} |\n{rule}|---|\n{}",
                numbers(""),
                self.rows(" | ", "| **#** | @ |", "\n")
            ),
            format!("<table>{}</table>", self.rows("</td><td>", "<tr><td>@</td></tr>", "")),
            format!(
                "   {}\n{}",
                numbers("").replace('|', " "),
                ('A'..)
                    .zip(self.rows("  ", "@", "\n").lines())
                    .fold(String::new(), |all, row| { format!("{all}{}: {}\n", row.0, row.1) })
            ),
            format!("First row: {}", self.rows(" ", "@", "\nNext row: ")),
            self.rows(" │ ", "│ @ │", "\n├───┼───┤\n"),
            self.rows(" | ", "| @ |", "\n+---+---+\n"),
        ];
        if side <= 9 {
            let line = self.0.concat();
            all.extend([
                format!("**{line}**"),
                format!("\\boxed{{\\text{{{line}}}}}"),
                format!("<answer>{line}</answer>"),
                format!("{line}."),
                format!("<|begin_of_box|>{line}<|end_of_box|>"),
                format!("{}\n{}", &line[..line.len() / 2 - 1], &line[line.len() / 2 - 1..]),
                line,
            ]);
            all.extend([
                self.rows("", "@", "\n"),
                self.rows("", "@", " / "),
                self.rows("", "\"@\"", ", "),
            ]);
        }
        all
    }
}

fn spoilt(solution: &Grid, givens: &Grid) -> Grid {
    let (mut wrong, cell) = (solution.clone(), givens.differences(solution)[0]);
    wrong
        .set(cell, solution.get(cell).map(|digit| digit % solution.shape().side() as u8 + 1))
        .unwrap();
    wrong
}

#[test]
fn the_last_grid_counts_in_every_layout() {
    let (mut random, mut missed) = (Random::new(21, 0), Vec::new());
    for side in [4, 6, 9, 9, 16] {
        let solution = full_grid(Shape::with_side(side).unwrap(), &mut random);
        let puzzle = Puzzle::new(dug(&solution, 60, &mut random));
        let wrong = spoilt(&solution, puzzle.givens());
        let [rights, wrongs] = [&solution, &wrong].map(|grid| Cells::of(grid, "").layouts());
        let restated =
            [".", "0", "_"].map(|blank| Cells::of(puzzle.givens(), blank).layouts()).concat();
        for (final_ones, earlier_ones, meant) in
            [(&rights, &wrongs, &solution), (&wrongs, &rights, &wrong)]
        {
            for last in final_ones {
                // A box or a tag would declare these to be the answer.
                let mut pick = |all: &[String]| loop {
                    let own = &all[random.below(all.len())];
                    if !["boxed", "<answer", "solution"].iter().any(|mark| own.contains(mark)) {
                        break own.clone();
                    }
                };
                let (earlier, given) = (pick(earlier_ones), pick(&restated));
                let replies = [
                    last.clone(),
                    format!(
                        "The puzzle is:\n{given}\nIn row 3, only 2 fits at r3c1, so 1, 2 and 4 are left.\n\nThe solution:\n{last}\n\nAll 27 houses check out!"
                    ),
                    format!(
                        "My attempt:\n{earlier}\nWait, column 2 repeats a digit. Here is the corrected grid:\n\n{last}"
                    ),
                    format!(
                        "Answer:\n{earlier}\nNo. I solve the original puzzle once more:\n{last}"
                    ),
                    format!("<think>\n{earlier}\n</think>\n{last}"),
                    format!("Final answer:\n{last}\nIt keeps the clues of the puzzle:\n{given}"),
                    format!(
                        "**Final answer**\n\n{last}\n\nFor comparison, my earlier attempt was:\n{earlier}"
                    ),
                ];
                let is_missed = |reply: &String| {
                    puzzle.score(reply).grid().map(Grid::digits) != Some(meant.digits())
                };
                missed.extend(replies.into_iter().filter(is_missed));
            }
        }
    }
    assert!(missed.is_empty(), "{} replies: {missed:#?}", missed.len());
}

#[test]
fn a_right_grid_that_is_not_the_final_answer_earns_nothing() {
    let puzzle: Puzzle = ESCARGOT.parse().unwrap();
    let right = puzzle.solve().solution().unwrap().to_string();
    for reply in [
        String::new(),
        ESCARGOT.to_owned(),
        format!("<think>{right}</think> I could not finish."),
        format!("<think>{right}"),
        format!("{right}\nFinal answer: there is no solution."),
        format!("{right}\nNo. <answer>impossible</answer>"),
        format!("{right}\nActually it is {}", &right[1..]),
        format!("{right}1"),
    ] {
        let score = puzzle.score(&reply);
        assert_eq!(
            (score.is_correct(), score.grid(), score.credit()),
            (false, None, 0.0),
            "{reply}"
        );
    }
}

#[test]
fn a_check_by_columns_is_no_new_answer() {
    let puzzle: Puzzle = ESCARGOT.parse().unwrap();
    let right = Cells::of(puzzle.solve().solution().unwrap(), "");
    let turned = Cells((0..81).map(|at| right.0[at % 9 * 9 + at / 9].clone()).collect());
    for check in [turned.rows(", ", "Column #: @ ✓", "\n"), turned.rows(" ", "@", "\n")] {
        assert!(
            puzzle
                .score(&format!("{}\nChecking the columns.\n{check}", right.rows(" ", "@", "\n")))
                .is_correct(),
            "{check}"
        );
    }
}

#[test]
fn partial_credit_counts_cells_givens_and_rules() {
    let puzzle: Puzzle = "1.3..4.22.4..3.1".parse().unwrap();
    let figures = |puzzle: &Puzzle, reply| {
        let score = puzzle.score(reply);
        (score.cells_right(), score.givens_changed(), score.rules_broken(), score.credit())
    };
    assert_eq!(figures(&puzzle, "1234341221434321"), (Some(8), 0, 0, 1.0));
    assert_eq!(figures(&puzzle, "12343412214..3.1"), (Some(5), 0, 0, 0.625));
    assert_eq!(figures(&puzzle, "2234341221434321"), (Some(8), 1, 2, 0.875));
    let cage: Puzzle = "................+cage:7:r1c1r1c2".parse().unwrap();
    assert_eq!(figures(&cage, "1234341221434321"), (None, 0, 1, 0.0));
    assert!(cage.score("3412 1234 2143 4321").is_correct());
}

#[test]
fn no_reply_panics_and_a_long_one_is_read() {
    let pieces = [
        "1",
        "23",
        "123456789",
        " ",
        "\n",
        "|",
        "&",
        "\\",
        "\\\\",
        "<",
        ">",
        "<think>",
        "</think>",
        "Row ",
        ":",
        ".",
        "é",
        "９",
        "\\boxed{",
        "}",
        "\\begin{array}",
        "final answer:",
        "first ",
        "x",
        "AB",
        "-",
        "**",
        "[",
        "255",
    ];
    let (mut random, sides) = (Random::new(22, 0), [4, 9, 16]);
    let puzzles = sides.map(|side| Puzzle::new(Grid::empty(Shape::with_side(side).unwrap())));
    for round in 0..6000 {
        let own: Vec<_> = (0..2 + round % 7).map(|_| pieces[random.below(pieces.len())]).collect();
        let reply: String = (0..random.below(300)).map(|_| own[random.below(own.len())]).collect();
        assert!((0.0..=1.0).contains(&puzzles[round % 3].score(&reply).credit()));
    }
    for piece in pieces {
        let reply = piece.repeat(50_000) + "\nSo.</think>\n1234341221434321";
        assert!(puzzles[0].score(&reply).is_correct(), "{piece}");
    }
}
