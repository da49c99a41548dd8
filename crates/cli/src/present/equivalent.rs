//! A canonical form or a random equivalent, in each format.

use std::collections::BTreeMap;
use std::io::{self, Write};

use ninefold::{Puzzle, Record, Status};
use serde::Serialize;

use super::{Answer, Drawing, Styles};

/// The puzzle, or the status of a record that has none. No solver has looked at it, so its own status
/// is written as `ok`.
pub struct Equivalent<const IS_CANONICAL: bool> {
    pub puzzle: Result<Puzzle, Status>,
    /// The one that came with the record, if that has been replaced.
    pub original_solution: Option<String>,
}

#[derive(Serialize)]
struct Fields {
    status: &'static str,
    /// One field, named as the column of CSV is.
    #[serde(flatten)]
    puzzle: BTreeMap<&'static str, Option<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    original_solution: Option<String>,
}

impl<const IS_CANONICAL: bool> Equivalent<IS_CANONICAL> {
    pub const fn new(puzzle: Result<Puzzle, Status>) -> Self {
        Self { puzzle, original_solution: None }
    }

    fn text(&self, record: &Record) -> Option<String> {
        self.puzzle.as_ref().ok().map(|puzzle| record.notation().puzzle(puzzle).to_string())
    }
}

impl<const IS_CANONICAL: bool> Answer for Equivalent<IS_CANONICAL> {
    const COLUMNS: &[&str] = &[if IS_CANONICAL { "canonical" } else { "shuffled" }];

    fn status(&self) -> Status {
        *self.puzzle.as_ref().err().unwrap_or(&Status::Solved)
    }

    fn status_name(&self) -> &'static str {
        self.puzzle.as_ref().map_or_else(|status| status.name(), |_| "ok")
    }

    fn write_line(&self, record: &Record, out: &mut Vec<u8>) -> io::Result<()> {
        match &self.puzzle {
            Ok(puzzle) => write!(out, "{}", record.notation().puzzle(puzzle)),
            Err(status) => write!(out, "{status}"),
        }
    }

    fn write_grid(&self, record: &Record, styles: Styles, out: &mut Vec<u8>) -> io::Result<()> {
        match &self.puzzle {
            Ok(puzzle) => {
                write!(out, "{}", Drawing::of_puzzle(puzzle, record.notation(), styles))
            }
            Err(status) => writeln!(out, "{status}"),
        }
    }

    fn json_fields(&self, record: &Record) -> impl Serialize {
        let puzzle = BTreeMap::from([(Self::COLUMNS[0], self.text(record))]);
        Fields {
            status: self.status_name(),
            puzzle,
            original_solution: self.original_solution.clone(),
        }
    }

    fn csv_fields(&self, record: &Record) -> Vec<String> {
        let text = |puzzle| record.notation().for_tables().puzzle(puzzle).to_string();
        vec![
            self.puzzle.as_ref().map(text).unwrap_or_default(),
            self.original_solution.clone().unwrap_or_default(),
        ]
    }
}
