use std::borrow::Cow;
use std::sync::Arc;

use super::columns::{self, Header};
use super::text::parse_field;
use super::{Hints, Notation, one_line};
use crate::escape::unguarded;
use crate::grid::{Game, Grid, Puzzle, Rules};
use crate::{Error, ErrorKind};

/// A puzzle as it was read.
#[derive(Clone, Debug)]
pub struct Record {
    pub(super) puzzle: Puzzle,
    pub(super) notation: Notation,
    /// With a header, its values, parted by the separator; without one, the label.
    pub(super) text: Option<Box<str>>,
    pub(super) header: Option<Arc<Header>>,
    pub(super) separator: u8,
    /// If the format holds a player's progress.
    pub(super) game: Option<Box<Game>>,
    pub(super) line: u64,
}

impl Record {
    #[inline]
    pub(super) const fn new(puzzle: Puzzle, notation: Notation, line: u64) -> Self {
        Self {
            puzzle,
            notation,
            text: None,
            header: None,
            separator: columns::SEPARATOR,
            game: None,
            line,
        }
    }

    /// Its puzzle is the game's givens alone.
    pub(super) fn of_game(game: Game, notation: Notation, line: u64) -> Self {
        let record = Self::new(game.givens().clone().into(), notation, line);
        Self { game: Some(game.into()), ..record }
    }

    #[inline]
    pub(super) fn labelled(self, label: Option<impl Into<Box<str>>>) -> Self {
        Self { text: label.map(Into::into), header: None, ..self }
    }

    pub(super) fn with_columns(self, columns: Vec<(String, String)>) -> Self {
        let (names, values): (Vec<_>, Vec<_>) = columns.into_iter().unzip();
        if names.is_empty() {
            return self;
        }
        let (text, header) = (Some(columns::joined(values)), Some(Header::new(names, None)));
        Self { text, header, separator: columns::SEPARATOR, ..self }
    }

    /// The same record, with these rules [added to its puzzle](Puzzle::with_rules).
    pub(super) fn with_rules(self, rules: &Rules) -> Result<Self, Error> {
        let game =
            self.game.as_ref().map(|game| game.with_rules(rules).map(Box::new)).transpose()?;
        Ok(Self { puzzle: self.puzzle.with_rules(rules)?, game, ..self })
    }

    /// Whether the player has entered or eliminated anything.
    #[inline]
    pub fn has_progress(&self) -> bool {
        self.game.as_deref().is_some_and(Game::has_progress)
    }

    /// The puzzle with the player's entries and eliminations, if the format holds any.
    pub fn game(&self) -> Game {
        self.game.as_deref().cloned().unwrap_or_else(|| Game::new(self.puzzle.clone()))
    }

    /// The puzzle, without a player's entries.
    #[inline]
    pub const fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The puzzle, without the rest.
    pub fn into_puzzle(self) -> Puzzle {
        self.puzzle
    }

    /// How the puzzle was written.
    #[inline]
    pub const fn notation(&self) -> Notation {
        self.notation
    }

    /// The other text on the puzzle's line, the heading of its grid, or its column `label`, `name` or
    /// `title`.
    #[inline]
    pub fn label(&self) -> Option<&str> {
        match &self.header {
            None => self.text.as_deref(),
            Some(header) => self.value(header.label?).filter(|label| !label.is_empty()),
        }
    }

    /// The names and values of the other columns of a table, or fields of a JSON object.
    pub fn columns(&self) -> impl Iterator<Item = (Cow<'_, str>, &str)> {
        self.header.iter().flat_map(|header| {
            let values = self.values().map(Some).chain(std::iter::repeat(None));
            let all = (0..).zip(values).map_while(|(place, value)| {
                match (header.names.get(place), value) {
                    (Some(name), value) => Some((place, Cow::from(name), value.unwrap_or(""))),
                    (None, value) => Some((place, format!("column_{}", place + 1).into(), value?)),
                }
            });
            // Some programs end each row with a separator.
            let is_kept = |place, value: &str| {
                Some(place) != header.puzzle && (place < header.names.len() || !value.is_empty())
            };
            all.filter(move |(place, _, value)| is_kept(*place, value))
                .map(|(_, name, value)| (name, value))
        })
    }

    /// The solution that came with the puzzle, right or wrong: in a column such as `solution` or
    /// `answer`, on its line, or as the next grid.
    #[inline]
    pub fn solution(&self) -> Option<Result<Grid, Error>> {
        let text = match &self.header {
            Some(header) => self.value(header.solution?).filter(|text| !text.is_empty())?,
            None => self.solution_in_label()?,
        };
        Some(self.read_grid(text))
    }

    /// The grid in another column, named in any letter case; `None` if there is no such column.
    pub fn grid_in(&self, column: &str) -> Option<Result<Grid, Error>> {
        let place = columns::find(&self.header.as_ref()?.names, column)?;
        Some(self.read_grid(self.value(place).unwrap_or("")))
    }

    fn solution_in_label(&self) -> Option<&str> {
        let (label, cells) = (self.text.as_deref()?, self.puzzle.shape().cell_count());
        if label.len() == cells && label.bytes().all(|byte| byte.is_ascii_digit()) {
            return Some(label);
        }
        // A hash is no solution, but one with a digit too few or too many is meant as one.
        let is_grid = |field: &&str| {
            field.len().abs_diff(cells) <= cells / 16 && one_line::looks_like_a_grid(field)
        };
        one_line::fields(label).find(is_grid)
    }

    #[inline]
    fn read_grid(&self, text: &str) -> Result<Grid, Error> {
        let shape = self.puzzle.shape();
        // A full grid of one symbol a cell is in its puzzle's alphabet.
        let alphabet = Some(self.notation.alphabet)
            .filter(|_| shape.side() > 9 && text.len() == shape.cell_count());
        let hints = Hints {
            shape: Some(shape),
            alphabet: alphabet.filter(|own| !own.symbols().is_empty()),
            allows_no_boxes: true,
            depth: 0,
        };
        parse_field(text, self.line, hints)
            .map(|record| self.puzzle.adopt(record.puzzle.into_givens()))
    }

    #[inline]
    fn values(&self) -> impl Iterator<Item = &str> {
        let (text, mut start) = (self.text.as_deref().unwrap_or(""), 0);
        let ends = memchr::memchr_iter(self.separator, text.as_bytes()).chain([text.len()]);
        ends.map(move |end| unguarded(text[std::mem::replace(&mut start, end + 1)..end].trim()))
    }

    #[inline]
    fn value(&self, place: usize) -> Option<&str> {
        self.values().nth(place)
    }

    /// The line on which the record begins, from 1.
    #[inline]
    pub const fn line(&self) -> u64 {
        self.line
    }
}

/// A record that is not a puzzle, or an input that cannot be read any further.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {error}")]
pub struct ReadError {
    pub(super) line: u64,
    /// Boxed, so that a result is no larger than its record.
    pub(super) error: Box<Error>,
    pub(super) fatal: bool,
}

impl ReadError {
    pub(super) fn at(line: u64, cause: impl Into<String>) -> Self {
        Self::of(line, Error::unreadable(cause))
    }

    pub(super) fn of(line: u64, error: Error) -> Self {
        Self { line, error: error.into(), fatal: false }
    }

    /// The same as an [`Error`], with the line in its message.
    pub(super) fn with_place(self) -> Error {
        self.error.at(format_args!("line {}", self.line))
    }

    pub(super) fn fatal(line: u64, cause: impl Into<String>) -> Self {
        Self { fatal: true, ..Self::at(line, cause) }
    }

    /// The line, from 1.
    pub const fn line(&self) -> u64 {
        self.line
    }

    /// What is wrong, without the place.
    pub fn cause(&self) -> &str {
        self.error.message()
    }

    /// What sort of error it is: unreadable text, a bad rule, a rule that Ninefold does not support, or
    /// rules past their limit.
    pub const fn kind(&self) -> ErrorKind {
        self.error.kind()
    }

    /// The name of the rule that is bad or unsupported, as in [`Error::rule`].
    pub const fn rule(&self) -> Option<&'static str> {
        self.error.rule()
    }

    /// Whether reading ends here: the input failed, is not text, or is past a limit.
    /// Otherwise this error takes the place of one record, and the next may be sound.
    pub const fn is_fatal(&self) -> bool {
        self.fatal
    }
}
