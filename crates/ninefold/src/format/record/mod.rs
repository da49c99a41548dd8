//! What the reader hands out: a puzzle with what stood beside it, or an error in its place.

pub mod columns;
mod error;

use std::borrow::Cow;
use std::collections::VecDeque;
use std::sync::Arc;

use columns::Header;
pub use error::ReadError;

use super::cells::{Notation, Sheet};
use crate::Error;
use crate::escape::unguarded;
use crate::grid::{Game, Puzzle, Rules};

pub type Entry = Result<Record, ReadError>;

/// Finished records, in order.
pub type Ready = VecDeque<Entry>;

/// A puzzle from a file, with what came with it: its label, other columns and a player's progress.
#[derive(Clone, Debug)]
pub struct Record {
    pub(crate) puzzle: Puzzle,
    pub(crate) notation: Notation,
    /// With a header, its values, parted by the separator; without one, the label.
    pub(crate) text: Option<Box<str>>,
    pub(crate) header: Option<Arc<Header>>,
    pub(crate) separator: u8,
    /// If the format holds a player's progress.
    pub(crate) game: Option<Box<Game>>,
    pub(crate) line: u64,
}

impl Record {
    #[inline]
    pub(crate) const fn new(puzzle: Puzzle, notation: Notation, line: u64) -> Self {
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
    pub(crate) fn of_game(game: Game, notation: Notation, line: u64) -> Self {
        let record = Self::new(game.givens().clone().into(), notation, line);
        Self { game: Some(game.into()), ..record }
    }

    /// The sheet's pencil marks limit its puzzle.
    pub(crate) fn of_sheet(sheet: &Sheet) -> Self {
        let game = sheet.game();
        let record = Self::new(game.marked().clone(), sheet.notation, sheet.line);
        let is_started = game.marked().has_marks() || game.entries().clue_count() > 0;
        Self { game: is_started.then(|| game.into()), ..record }
    }

    /// No row of a sound grid does, so a line that does is a small puzzle and not a row of a large one.
    pub(crate) fn repeats_a_digit(&self) -> bool {
        let digits = self.puzzle.givens().digits();
        digits
            .iter()
            .enumerate()
            .any(|(index, digit)| *digit != 0 && digits[..index].contains(digit))
    }

    #[inline]
    pub(crate) fn labelled(self, label: Option<impl Into<Box<str>>>) -> Self {
        Self { text: label.map(Into::into), header: None, ..self }
    }

    pub(crate) fn with_columns(self, columns: Vec<(String, String)>) -> Self {
        let (names, values): (Vec<_>, Vec<_>) = columns.into_iter().unzip();
        if names.is_empty() {
            return self;
        }
        let (text, header) = (Some(columns::joined(values)), Some(Header::new(names, None)));
        Self { text, header, separator: columns::SEPARATOR, ..self }
    }

    /// The same record, with these rules [added to its puzzle](Puzzle::with_rules).
    pub(crate) fn with_rules(self, rules: &Rules) -> Result<Self, Error> {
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

    /// Takes the puzzle, and drops the rest of the record.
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

    #[inline]
    pub(super) fn values(&self) -> impl Iterator<Item = &str> {
        let (text, mut start) = (self.text.as_deref().unwrap_or(""), 0);
        let ends = memchr::memchr_iter(self.separator, text.as_bytes()).chain([text.len()]);
        ends.map(move |end| unguarded(text[std::mem::replace(&mut start, end + 1)..end].trim()))
    }

    #[inline]
    pub(crate) fn value(&self, place: usize) -> Option<&str> {
        self.values().nth(place)
    }

    /// The line on which the record begins, from 1.
    #[inline]
    pub const fn line(&self) -> u64 {
        self.line
    }
}
