//! Data files as text that [`ninefold::Reader`] reads: `.xlsx` as CSV, Parquet as JSON Lines, and `.npy` as a
//! puzzle on each line. So columns, labels and damage mean the same in all of them, and line N is row N.
//!
//! Parquet and `.npy` are also written, from CSV.
//!
//! The libraries for these formats are large, so they stay out of the library and the page.

mod guard;
mod lines;
mod npy;
mod open;
mod parquet;
mod write;
mod xlsx;

use std::io::Read;

pub use open::{open_file, open_stream};
pub use write::{Cells, write_npy, write_parquet};

/// A stream of text, or of whatever else the input was.
pub type Text = Box<dyn Read + Send>;

/// What an input holds.
#[derive(Default)]
pub struct Contents {
    /// Each with a sheet's name, if the input is a workbook with several sheets of puzzles.
    pub parts: Vec<(Option<String>, Text)>,
    /// What was left out, in words.
    pub remarks: Vec<String>,
}

impl Contents {
    /// One part, without a name.
    pub fn of(text: impl Read + Send + 'static) -> Self {
        Self { parts: vec![(None, Box::new(text))], remarks: Vec::new() }
    }

    /// Each part with the name that messages give it, if the input has this one.
    pub fn named_parts(self, name: &str) -> impl Iterator<Item = (String, Text)> {
        self.parts.into_iter().map(move |(sheet, text)| {
            (
                sheet.map_or_else(|| name.to_owned(), |sheet| format!("{name}, sheet {sheet:?}")),
                text,
            )
        })
    }
}
