use std::fmt;
use std::str::FromStr;

use crate::Error;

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
    /// Such groups in a frame, as forums have them.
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
}

/// Formats that are laid out alike are read alike.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Layout {
    Lines,
    Grids,
    Table,
    Code,
    Xml,
}

const FORMATS: [(FileFormat, &str, Layout); 15] = [
    (FileFormat::Line, "line", Layout::Lines),
    (FileFormat::Sdm, "sdm", Layout::Lines),
    (FileFormat::Sdk, "sdk", Layout::Grids),
    (FileFormat::Ss, "ss", Layout::Grids),
    (FileFormat::Sdx, "sdx", Layout::Grids),
    (FileFormat::PencilMarks, "pencil-marks", Layout::Grids),
    (FileFormat::Hodoku, "hodoku", Layout::Lines),
    (FileFormat::Sukaku, "sukaku", Layout::Lines),
    (FileFormat::Csv, "csv", Layout::Table),
    (FileFormat::Spreadsheet, "spreadsheet", Layout::Grids),
    (FileFormat::Json, "json", Layout::Code),
    (FileFormat::Jsonl, "jsonl", Layout::Code),
    (FileFormat::OpenSudoku, "opensudoku", Layout::Xml),
    (FileFormat::LloydAmos, "lloyd-amos", Layout::Grids),
    (FileFormat::Link, "link", Layout::Lines),
];

const OTHER_NAMES: [(FileFormat, &str); 3] =
    [(FileFormat::Ss, "grid"), (FileFormat::OpenSudoku, "xml"), (FileFormat::Line, "txt")];

impl FileFormat {
    /// Every format.
    pub fn all() -> impl Iterator<Item = Self> {
        FORMATS.into_iter().map(|format| format.0)
    }

    /// The word that the command uses.
    pub const fn name(self) -> &'static str {
        FORMATS[self as usize].1
    }

    pub(super) const fn layout(self) -> Layout {
        FORMATS[self as usize].2
    }
}

impl fmt::Display for FileFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Also takes `grid` for `ss`, `xml` for `opensudoku`, and `txt` for `line`.
impl FromStr for FileFormat {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let mut named = Self::all().map(|format| (format, format.name())).chain(OTHER_NAMES);
        named.find(|(_, own)| own.eq_ignore_ascii_case(name)).map(|(format, _)| format).ok_or_else(
            || {
                Error::new(format!(
                    "unknown format {name:?}; the formats: {}",
                    FORMATS.map(|format| format.1).join(", ")
                ))
            },
        )
    }
}
