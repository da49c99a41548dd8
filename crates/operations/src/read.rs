//! The puzzles in a text of any format.

use ninefold::{ReadError, Reader, Record, Shape};
use serde::{Deserialize, Serialize};

use crate::shared::position::Position;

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
        shape: Option<Shape>,
    ) -> impl Iterator<Item = Result<RecordFields, ReadError>> + use<'a> {
        let reader = shape.into_iter().fold(Reader::new(text.as_bytes()), Reader::shape);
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
            position: Position::new(&record.game()),
        }
    }
}
