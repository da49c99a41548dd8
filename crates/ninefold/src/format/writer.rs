//! Records in the formats that other programs import.

use std::borrow::Cow;

use super::forms::catalogue::Part;
use super::forms::{FileFormat, csv, fields, marks};
use super::record::Record;
use crate::grid::Game;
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
    /// A writer for this format. If the format is a table, its columns are those of the `first`
    /// record.
    pub fn new(format: FileFormat, first: Option<&Record>) -> Self {
        Self { format, columns: fields::columns(first) }
    }

    /// The text that goes before the first record.
    pub fn head(&self) -> String {
        match self.format {
            FileFormat::Csv => csv::head(&self.columns),
            format => format.form().around[0].to_owned(),
        }
    }

    /// The text that goes between two records.
    pub const fn separator(&self) -> &'static str {
        self.format.form().around[1]
    }

    /// The text that goes after the last record.
    pub const fn tail(&self) -> &'static str {
        self.format.form().around[2]
    }

    /// Whether other programs expect one puzzle to a file. Ninefold reads back any number.
    #[doc(hidden)]
    pub fn is_for_one_puzzle(&self) -> bool {
        self.separator().contains('#')
    }

    /// The text of one record. It is an error if the format cannot hold the puzzle, or one of its
    /// rules.
    pub fn write(&self, record: &Record) -> Result<String, Error> {
        let record = &*self.adapted(record)?;
        self.check(record)?;
        (self.format.form().write)(record, &self.columns)
    }

    fn holds(&self, part: Part) -> bool {
        self.format.form().parts.contains(&part)
    }

    /// Refuses the rules that the format cannot hold. In a format for candidates, rules such as `odd`
    /// become pencil marks.
    fn adapted<'a>(&self, record: &'a Record) -> Result<Cow<'a, Record>, Error> {
        let refuse = |rule| Error::unsupported(format_args!("the format {}", self.format), rule);
        if self.holds(Part::Rules) || self.holds(Part::OwnRules) {
            return Ok(Cow::Borrowed(record));
        }
        record.puzzle.classic().map_err(refuse)?;
        match record.puzzle.givens().rule_set().and_then(|rules| rules.iter().next()) {
            None => Ok(Cow::Borrowed(record)),
            Some((kind, _)) if !self.holds(Part::Groups) && !self.holds(Part::Candidates) => {
                Err(refuse(kind.name))
            }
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
        let (format, shape) = (self.format, record.puzzle.shape());
        if let Some(limit) = format.form().sizes.refusal(shape) {
            return Err(Error::of_kind(
                ErrorKind::Limit,
                format!("{format} {limit}, and this one is {shape}"),
            ));
        } else if self.drops_marks(record) && record.puzzle.givens().clue_count() == 0 {
            let message = format!("{format} cannot hold this puzzle, which has only pencil marks");
            return Err(Error::of_kind(ErrorKind::Unsupported, message));
        }
        Ok(())
    }

    fn drops_marks(&self, record: &Record) -> bool {
        let are_held = self.holds(Part::Candidates)
            || (self.holds(Part::Groups) && marks::can_show(&record.game()))
            || ((self.holds(Part::Rules) || self.holds(Part::OwnRules))
                && record.puzzle.has_marks());
        !are_held && record.game.as_deref().map_or(&record.puzzle, Game::marked).has_eliminations()
    }

    /// The parts of this record that the format would lose, in words such as `labels`.
    pub fn drops(&self, record: &Record) -> Vec<&'static str> {
        let Ok(record) = self.adapted(record) else { return vec!["rules"] };
        let (record, puzzle) = (&*record, &record.puzzle);
        let has_entries = record.game.as_ref().is_some_and(|game| game.entries().clue_count() > 0);
        let is_sukaku = self.format == FileFormat::Sukaku
            || (self.holds(Part::Rules) && puzzle.has_marks() && puzzle.classic_9x9().is_some());
        let has_columns = || {
            record.columns().any(|(_, value)| !value.is_empty() && Some(value) != record.label())
        };
        let drops = [
            ("entries", !self.holds(Part::Entries) && has_entries),
            ("pencil marks", self.drops_marks(record)),
            ("which digits are givens", is_sukaku && puzzle.givens().clue_count() > 0),
            ("labels", !self.holds(Part::Labels) && record.label().is_some()),
            ("other columns", !self.holds(Part::Columns) && has_columns()),
            ("boxes of an unusual shape", !self.holds(Part::Boxes) && !puzzle.shape().is_usual()),
            // HoDoKu's deleted candidates are the player's, and may be wrong.
            (
                "which pencil marks are clues",
                self.format == FileFormat::Hodoku && puzzle.has_eliminations(),
            ),
        ];
        drops.into_iter().filter(|drop| drop.1).map(|drop| drop.0).collect()
    }
}
