//! The puzzles in a text of any format.

use ninefold::internal::position_text;
use ninefold::{Error, FileFormat, ReadError, Reader, Record, Writer};
use serde::{Deserialize, Serialize};

use crate::shared::position::Position;
use crate::shared::reading::ReadAs;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "ReadOptions", optional_fields))]
pub struct ReadRequest {
    /// Stop after so many puzzles.
    pub limit: Option<usize>,
    /// The column or JSON field with the puzzles: its name, or its number from 1.
    pub column: Option<String>,
}

impl ReadRequest {
    pub fn records<'a>(
        &self,
        text: &'a str,
        read_as: &ReadAs,
    ) -> impl Iterator<Item = Result<RecordFields, ReadError>> + use<'a> {
        let reader = read_as.reader(text.as_bytes());
        let reader = self.column.as_deref().into_iter().fold(reader, Reader::column);
        reader.take(self.limit.unwrap_or(usize::MAX)).map(|record| Ok(RecordFields::new(&record?)))
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "PuzzleRecord"))]
pub struct RecordFields {
    puzzle: String,
    /// The line on which it begins, from 1.
    line: u64,
    label: Option<String>,
    position: Position,
}

impl RecordFields {
    fn new(record: &Record) -> Self {
        Self {
            puzzle: record.notation().puzzle(record.puzzle()).to_string(),
            line: record.line(),
            label: record.label().map(String::from),
            position: Position::as_read(record),
        }
    }
}

/// A record with a player's progress, as text that reads back as the same puzzle. It is an error if
/// no format holds both that progress and the puzzle's rules.
pub fn progress_text(record: &Record) -> Result<String, Error> {
    let (puzzle, game) = (record.puzzle(), record.game());
    let rules = puzzle.rules();
    if rules.is_empty() && !puzzle.has_marks() {
        return Ok(position_text(&game));
    }
    // In a HoDoKu line, marks that limit the puzzle would become the player's. In rows of candidates
    // it is the other way round, so those do not suit a HoDoKu line with further rules.
    // Only a frame shows unusual boxes.
    let needs_frame = rules.names().any(|rule| rule == "box");
    let writer =
        Writer::new(if needs_frame { FileFormat::PencilMarks } else { FileFormat::Sdx }, None);
    let has_entries = game.entries().clue_count() > 0;
    let suits_rows = (puzzle.has_marks() || !puzzle.has_rules())
        && (has_entries || !writer.drops(record).contains(&"pencil marks"));
    if suits_rows && let Ok(rows) = writer.write(record) {
        return Ok(rows);
    }
    match rules.names().last() {
        Some(rule) if has_entries || !puzzle.has_marks() => {
            Err(Error::unsupported("the text of a game in progress", rule))
        }
        _ => Ok(record.notation().puzzle(puzzle).to_string()),
    }
}
