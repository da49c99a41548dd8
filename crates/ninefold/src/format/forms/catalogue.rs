//! The formats that can be named and written, and what each of them can hold.

use std::fmt;
use std::str::FromStr;

use super::{
    csv, hodoku, iss, json, line, lloyd_amos, marks, opensudoku, packed, sdk, spreadsheet, ss,
    sudokuwiki,
};
use crate::Error;
use crate::format::record::Record;
use crate::grid::Shape;

/// A way to keep puzzles in a file. It reads and prints as its name, such as `sdk` or `pencil-marks`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FileFormat {
    /// One puzzle a line, with its label.
    Line,
    /// One puzzle a line, with zeros for blanks.
    Sdm,
    /// A line for each row, as SadMan Sudoku has it; entries are a `[State]`.
    Sdk,
    /// Simple Sudoku's rows with bars and rules.
    Ss,
    /// A group of digits for each cell; `u3` is an entry.
    Sdx,
    /// A grid with borders and a group of candidates in each cell, as posted on forums.
    PencilMarks,
    /// HoDoKu's line, which holds all of a 9x9 game.
    Hodoku,
    /// 729 characters: the candidates of a 9x9 puzzle.
    Sukaku,
    /// A data set, with a header and a row for each puzzle.
    Csv,
    /// A row of comma-separated cells for each row of the grid.
    Spreadsheet,
    /// An array of objects.
    Json,
    /// One object a line.
    Jsonl,
    /// The XML of OpenSudoku.
    OpenSudoku,
    /// The instances of Lloyd and Amos: one puzzle to a file, with square boxes.
    LloydAmos,
    /// A link to SudokuWiki's solver.
    Link,
    /// A link to f-puzzles, with most rules. SudokuPad opens the same data.
    FPuzzles,
    /// A link to the Interactive Sudoku Solver, with most rules.
    Iss,
}

/// Formats that are laid out alike are read alike.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    Lines,
    Grids,
    Table,
    Code,
    Xml,
}

/// What a format may keep beside the givens.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Part {
    Labels,
    Columns,
    Entries,
    /// A group of digits for each cell, which cannot show a cell that has none left.
    Groups,
    /// The state of every candidate.
    Candidates,
    /// Boxes of an unusual shape.
    Boxes,
    /// The puzzle's own line, with its rules, boxes and pencil marks.
    Rules,
    /// Pencil marks, and rules in the format's own words. It refuses those that it has no words for.
    OwnRules,
}

#[derive(Clone, Copy)]
pub enum Sizes {
    All,
    Classic,
    To16,
    To25,
    SquareBoxes,
}

impl Sizes {
    /// The limit that this shape is past, in words.
    pub fn refusal(self, shape: Shape) -> Option<&'static str> {
        match self {
            Self::Classic if shape != Shape::CLASSIC => Some("holds only 9x9 puzzles"),
            Self::To16 if shape.side() > 16 => Some("holds puzzles up to 16x16"),
            Self::To25 if shape.side() > 25 => Some("holds puzzles up to 25x25"),
            Self::SquareBoxes if shape.box_height() != shape.box_width() => {
                Some("holds only square boxes")
            }
            _ => None,
        }
    }
}

/// What stands before the records of a file, between them, and after them.
type Around = [&'static str; 3];

const BARE: Around = ["", "", ""];
/// A `#` line keeps a grid from being read as a player's progress on the one above it.
const SPACED: Around = ["", "\n#\n", ""];
/// The same where an empty line would be a row.
const TIGHT: Around = ["", "#\n", ""];

/// One record, for a table with these columns after its puzzle.
type Write = fn(&Record, &[String]) -> Result<String, Error>;

pub struct Form {
    format: FileFormat,
    name: &'static str,
    pub layout: Layout,
    pub sizes: Sizes,
    pub parts: &'static [Part],
    pub around: Around,
    pub write: Write,
}

const fn form(
    format: FileFormat,
    name: &'static str,
    layout: Layout,
    sizes: Sizes,
    parts: &'static [Part],
    around: Around,
    write: Write,
) -> Form {
    Form { format, name, layout, sizes, parts, around, write }
}

/// In the order of [`FileFormat`].
#[rustfmt::skip]
const FORMS: [Form; 17] = {
    use {FileFormat::*, Layout::*, Part::*, Sizes::*};
    [
        form(Line,        "line",         Lines, All,         &[Labels, Boxes, Rules],          BARE,               |own, _| Ok(line::write(own))),
        form(Sdm,         "sdm",          Lines, To25,        &[],                              BARE,               |own, _| Ok(line::with_zeros(own) + "\n")),
        form(Sdk,         "sdk",          Grids, To25,        &[Labels, Entries],               SPACED,             |own, _| Ok(sdk::write(own))),
        form(Ss,          "ss",           Grids, All,         &[Boxes],                         SPACED,             |own, _| Ok(ss::write(own))),
        form(Sdx,         "sdx",          Grids, To25,        &[Entries, Groups],               SPACED,             |own, _| Ok(marks::sdx(&own.game()))),
        form(PencilMarks, "pencil-marks", Grids, To25,        &[Entries, Groups, Boxes],        SPACED,             |own, _| Ok(marks::framed(&own.game()))),
        form(Hodoku,      "hodoku",       Lines, Classic,     &[Entries, Candidates],           BARE,               |own, _| Ok(format!("{}\n", hodoku::write(&own.game())))),
        form(Sukaku,      "sukaku",       Lines, Classic,     &[Entries, Candidates],           BARE,               |own, _| Ok(line::sukaku(own))),
        form(Csv,         "csv",          Table, All,         &[Labels, Columns, Boxes, Rules], BARE,               |own, columns| Ok(csv::write(own, columns))),
        form(Spreadsheet, "spreadsheet",  Grids, All,         &[],                              TIGHT,              |own, _| Ok(spreadsheet::write(own))),
        form(Json,        "json",         Code,  All,         &[Labels, Columns, Boxes, Rules], json::AROUND,       |own, _| Ok(json::write(own))),
        form(Jsonl,       "jsonl",        Code,  All,         &[Labels, Columns, Boxes, Rules], BARE,               |own, _| Ok(json::write(own) + "\n")),
        form(OpenSudoku,  "opensudoku",   Xml,   Classic,     &[],                              opensudoku::AROUND, |own, _| Ok(opensudoku::write(own))),
        form(LloydAmos,   "lloyd-amos",   Grids, SquareBoxes, &[],                              TIGHT,              |own, _| Ok(lloyd_amos::write(own))),
        form(Link,        "link",         Lines, Classic,     &[],                              BARE,               |own, _| Ok(sudokuwiki::write(own))),
        form(FPuzzles,    "f-puzzles",    Lines, To16,        &[Labels, Boxes, OwnRules],       BARE,               |own, _| packed::write(own)),
        form(Iss,         "iss",          Lines, To16,        &[Boxes, OwnRules],               BARE,               |own, _| iss::write(own)),
    ]
};

const OTHER_NAMES: [(FileFormat, &str); 4] = [
    (FileFormat::Ss, "grid"),
    (FileFormat::OpenSudoku, "xml"),
    (FileFormat::Line, "txt"),
    (FileFormat::FPuzzles, "fpuzzles"),
];

impl FileFormat {
    /// Every format.
    pub fn all() -> impl Iterator<Item = Self> {
        FORMS.iter().map(|form| form.format)
    }

    /// Its name as the `ninefold` command writes it, such as `sdk`.
    pub const fn name(self) -> &'static str {
        self.form().name
    }

    pub(crate) const fn form(self) -> &'static Form {
        &FORMS[self as usize]
    }
}

impl fmt::Display for FileFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Also takes `grid` for `ss`, `xml` for `opensudoku`, `txt` for `line`, and `fpuzzles`.
impl FromStr for FileFormat {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let mut named = Self::all().map(|format| (format, format.name())).chain(OTHER_NAMES);
        named.find(|(_, own)| own.eq_ignore_ascii_case(name)).map(|(format, _)| format).ok_or_else(
            || {
                Error::new(format!(
                    "unknown format {name:?}; the formats: {}",
                    FORMS.map(|form| form.name).join(", ")
                ))
            },
        )
    }
}
