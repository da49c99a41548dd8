//! Records in the formats that other programs import.

pub(super) mod fields;
pub(super) mod rows;

use std::borrow::Cow;

use super::{Alphabet, FileFormat, Notation, Record, damage, opensudoku, sukaku};
use crate::escape::printable;
use crate::grid::{Game, Grid, Shape};
use crate::{Error, ErrorKind};

/// Makes the text of a file: a [head](Self::head), the records with a [separator](Self::separator)
/// between them, and a [tail](Self::tail).
///
/// ```
/// use ninefold::{FileFormat, Reader, Writer};
///
/// let record = Reader::new("1.3..4.22.4..3.1 tiny".as_bytes()).next().unwrap()?;
/// let writer = Writer::new(FileFormat::Sdm, Some(&record));
/// assert_eq!(writer.write(&record)?, "1030040220400301\n");
/// assert_eq!(writer.drops(&record), ["labels"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Writer {
    format: FileFormat,
    /// Those of a table, after its puzzle.
    columns: Vec<String>,
}

impl Writer {
    /// A table gets the columns of the `first` record.
    pub fn new(format: FileFormat, first: Option<&Record>) -> Self {
        Self { format, columns: fields::columns(first) }
    }

    /// What stands before the first record.
    pub fn head(&self) -> String {
        match self.format {
            FileFormat::Csv => fields::csv_header(&self.columns),
            FileFormat::Json => "[\n".to_owned(),
            FileFormat::OpenSudoku => opensudoku::HEAD.to_owned(),
            _ => String::new(),
        }
    }

    /// What stands between two records.
    pub const fn separator(&self) -> &'static str {
        match self.format {
            FileFormat::Json => ",\n",
            FileFormat::Sdk | FileFormat::Ss | FileFormat::Sdx | FileFormat::PencilMarks => "\n#\n",
            FileFormat::Spreadsheet | FileFormat::LloydAmos => "#\n",
            _ => "",
        }
    }

    /// What stands after the last record.
    pub const fn tail(&self) -> &'static str {
        match self.format {
            FileFormat::Json => "\n]\n",
            FileFormat::OpenSudoku => opensudoku::TAIL,
            _ => "",
        }
    }

    /// Whether other programs expect one puzzle to a file. Ninefold reads back any number.
    #[doc(hidden)]
    pub fn is_for_one_puzzle(&self) -> bool {
        self.separator().contains('#')
    }

    /// One record. It is an error if the format cannot hold the puzzle itself, or one of its rules.
    pub fn write(&self, record: &Record) -> Result<String, Error> {
        let record = &*self.adapted(record)?;
        self.check(record)?;
        let (givens, notation) = (record.puzzle.givens(), record.notation);
        let zeros = || in_symbols(givens, b'0').grid(givens).to_string();
        Ok(match self.format {
            FileFormat::Line => match record.label() {
                // After numbers, a bare number would be another cell.
                Some(label) => {
                    format!("{} #{}\n", notation.puzzle(&record.puzzle), printable(label))
                }
                None => format!("{}\n", notation.puzzle(&record.puzzle)),
            },
            FileFormat::Sdm => zeros() + "\n",
            FileFormat::Sdk => rows::sdk(record),
            FileFormat::Ss => rows::ss(givens),
            FileFormat::Sdx => rows::candidates(&record.game(), false),
            FileFormat::PencilMarks => rows::candidates(&record.game(), true),
            FileFormat::Hodoku => format!("{}\n", record.game()),
            FileFormat::Sukaku => format!("{}\n", as_sukaku(&record.game())),
            FileFormat::Csv => fields::csv_row(record, &self.columns),
            FileFormat::Spreadsheet => rows::spreadsheet(givens),
            FileFormat::Json => fields::json(record),
            FileFormat::Jsonl => fields::json(record) + "\n",
            FileFormat::OpenSudoku => format!("  <game data=\"{}\"/>\n", zeros()),
            FileFormat::LloydAmos => rows::lloyd_amos(givens),
            FileFormat::Link => format!("https://www.sudokuwiki.org/sudoku.htm?bd={}\n", zeros()),
        })
    }

    /// Whether the format writes a puzzle as [`Notation::puzzle`] does, and so holds all of it.
    const fn holds_lines(&self) -> bool {
        use FileFormat::*;
        matches!(self.format, Line | Csv | Json | Jsonl)
    }

    const fn holds_candidates(&self) -> bool {
        use FileFormat::*;
        matches!(self.format, Sdx | PencilMarks | Hodoku | Sukaku)
    }

    /// Refuses the rules that the format cannot hold. In a format for candidates, rules such as `odd`
    /// become pencil marks.
    fn adapted<'a>(&self, record: &'a Record) -> Result<Cow<'a, Record>, Error> {
        let refuse = |rule| Error::unsupported(format_args!("the format {}", self.format), rule);
        if self.holds_lines() {
            return Ok(Cow::Borrowed(record));
        }
        record.puzzle.classic().map_err(refuse)?;
        match record.puzzle.givens().rule_set().and_then(|rules| rules.iter().next()) {
            None => Ok(Cow::Borrowed(record)),
            Some((kind, _)) if !self.holds_candidates() => Err(refuse(kind.name)),
            Some(_) => {
                let game = record.game.as_ref().map(|game| {
                    Game::with_entries(game.marked().with_rules_as_marks(), game.entries().clone())
                        .into()
                });
                Ok(Cow::Owned(Record {
                    puzzle: record.puzzle.with_rules_as_marks(),
                    game,
                    ..record.clone()
                }))
            }
        }
    }

    fn check(&self, record: &Record) -> Result<(), Error> {
        use FileFormat::*;
        let (format, shape) = (self.format, record.puzzle.shape());
        let limit = match format {
            Hodoku | Sukaku | OpenSudoku | Link if shape != Shape::CLASSIC => {
                "holds only 9x9 puzzles"
            }
            Sdm | Sdk | Sdx | PencilMarks if shape.side() > 25 => "holds puzzles up to 25x25",
            LloydAmos if shape.box_height() != shape.box_width() => "holds only square boxes",
            _ if self.drops_marks(record) && record.puzzle.givens().clue_count() == 0 => {
                let message =
                    format!("{format} cannot hold this puzzle, which has only pencil marks");
                return Err(Error::of_kind(ErrorKind::Unsupported, message));
            }
            _ => return Ok(()),
        };
        Err(Error::of_kind(ErrorKind::Limit, format!("{format} {limit}, and this one is {shape}")))
    }

    fn drops_marks(&self, record: &Record) -> bool {
        use FileFormat::*;
        let are_held = match self.format {
            Sdx | PencilMarks => rows::can_show(&record.game()),
            Hodoku | Sukaku => true,
            _ => self.holds_lines() && record.puzzle.has_marks(),
        };
        !are_held && record.game.as_deref().map_or(&record.puzzle, Game::marked).has_eliminations()
    }

    /// What the format cannot hold of this record, in words such as `labels`.
    pub fn drops(&self, record: &Record) -> Vec<&'static str> {
        use FileFormat::*;
        let Ok(record) = self.adapted(record) else { return vec!["rules"] };
        let (record, format, shape) = (&*record, self.format, record.puzzle.shape());
        let has_entries = record.game.as_ref().is_some_and(|game| game.entries().clue_count() > 0);
        let has_fields = matches!(format, Csv | Json | Jsonl);
        let is_sukaku = format == Sukaku
            || (self.holds_lines()
                && record.puzzle.has_marks()
                && record.puzzle.classic_9x9().is_some());
        let keeps_boxes =
            shape.is_usual() || self.holds_lines() || matches!(format, Ss | PencilMarks);
        let has_columns = || {
            record.columns().any(|(_, value)| !value.is_empty() && Some(value) != record.label())
        };
        let drops = [
            (
                "entries",
                has_entries && !matches!(format, Sdk | Sdx | PencilMarks | Hodoku | Sukaku),
            ),
            ("pencil marks", self.drops_marks(record)),
            ("which digits are givens", is_sukaku && record.puzzle.givens().clue_count() > 0),
            ("labels", !has_fields && !matches!(format, Line | Sdk) && record.label().is_some()),
            ("other columns", !has_fields && has_columns()),
            ("boxes of an unusual shape", !keeps_boxes),
            // HoDoKu's deleted candidates are the player's, and may be wrong.
            ("which pencil marks are clues", format == Hodoku && record.puzzle.has_eliminations()),
        ];
        drops.into_iter().filter(|drop| drop.1).map(|drop| drop.0).collect()
    }
}

/// One symbol a cell where that is usual, and else numbers.
fn in_symbols(grid: &Grid, blank: u8) -> Notation {
    // Sixteen zeros in a 16x16 would be read as a digit, and a long tail of them as damage.
    let is_like_hex =
        grid.shape().side() == 16 && grid.clue_count() == 240 && !grid.digits().contains(&16);
    let is_like_damage = || {
        damage::is_rounded(Notation::new(Alphabet::Digits, blank).grid(grid).to_string().as_bytes())
    };
    match grid.shape().side() {
        ..=25 => Notation::new(
            Alphabet::Digits,
            if is_like_hex || is_like_damage() { b'.' } else { blank },
        ),
        _ => Notation::NUMBERS,
    }
}

fn as_sukaku(game: &Game) -> impl std::fmt::Display {
    let position = game.position();
    std::fmt::from_fn(move |f| sukaku::write(&position, b'.', f))
}
