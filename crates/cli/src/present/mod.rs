//! Results and messages as text.

mod answer;
mod drawing;
mod equivalent;
mod lesson;
mod step;
pub mod walkthrough;

use std::fmt::Display;
use std::io::{self, Write};
use std::time::Duration;

use anstyle::{AnsiColor, Style};
use clap::ValueEnum;
use ninefold::Cell;
use ninefold::escape::printable;

pub use answer::{
    Answer, Layout, carried_columns, write_csv_header, write_csv_record, write_unreadable,
};
pub use drawing::Drawing;
pub use equivalent::Equivalent;
pub use lesson::{Depth, Lesson, MistakeFields};
pub use step::CandidateFields;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Line,
    Grid,
    Json,
    Csv,
}

/// How text is set off, as far as its destination can show it.
#[derive(Clone, Copy)]
pub struct Styles {
    pub strong: Style,
    pub accent: Style,
    pub alarm: Style,
}

impl Styles {
    pub const PLAIN: Self =
        Self { strong: Style::new(), accent: Style::new(), alarm: Style::new() };
    pub const MONOCHROME: Self =
        Self { strong: Style::new().bold(), accent: Style::new(), alarm: Style::new().invert() };
    pub const COLOUR: Self = Self {
        strong: Style::new().bold(),
        accent: AnsiColor::Cyan.on_default(),
        alarm: AnsiColor::Red.on_default().bold(),
    };
}

/// A message as a line for standard error.
pub fn message(text: impl Display) -> String {
    format!("ninefold: {}\n", printable(&text.to_string()))
}

/// Unlike `eprintln!`, this survives a closed standard error.
pub fn tell(text: impl Display) {
    let _ = io::stderr().write_all(message(text).as_bytes());
}

/// The first few of some items, and how many more there are.
pub fn abridged(items: &[impl Display], most: usize, separator: &str) -> String {
    let shown: Vec<String> = items.iter().take(most).map(ToString::to_string).collect();
    match items.len() - shown.len() {
        0 => shown.join(separator),
        more => format!("{}{separator}and {more} more", shown.join(separator)),
    }
}

pub fn cell_list(cells: &[Cell]) -> String {
    abridged(cells, 8, ", ")
}

pub fn duration(time: Duration) -> String {
    match time.as_secs_f64() {
        seconds @ ..1.0 => format!("{:.1} ms", seconds * 1000.0),
        seconds => format!("{seconds:.1} s"),
    }
}

/// A number with commas between its thousands.
pub fn grouped(number: u64) -> String {
    indicatif::HumanCount(number).to_string()
}

/// Such as "1 puzzle" or "2,000 puzzles".
pub fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}
