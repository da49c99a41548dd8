//! One record of output, in each format.

use std::io::{self, Write};

use ninefold::escape::write_csv_row;
use ninefold::{Record, Status};
use serde::Serialize;

use super::{Format, Styles, printable};

const UNREADABLE: &str = "unreadable";

/// What a command has found out about one puzzle. The puzzle, status and label are written for it.
pub trait Answer {
    /// The names of the [`csv_fields`](Self::csv_fields).
    const COLUMNS: &[&str];

    fn status(&self) -> Status;

    fn status_name(&self) -> &'static str {
        self.status().name()
    }

    /// The answer in short, without a line end.
    fn write_line(&self, record: &Record, out: &mut Vec<u8>) -> io::Result<()>;

    fn write_grid(&self, record: &Record, styles: Styles, out: &mut Vec<u8>) -> io::Result<()>;

    fn json_fields(&self, record: &Record) -> impl Serialize;

    fn csv_fields(&self, record: &Record) -> Vec<String>;

    fn csv_rows(&self, record: &Record) -> Vec<Vec<String>> {
        vec![self.csv_fields(record)]
    }

    #[inline]
    fn write(
        &self,
        record: &Record,
        format: Format,
        styles: Styles,
        out: &mut Vec<u8>,
    ) -> io::Result<()> {
        match format {
            Format::Line => self.write_line(record, out).map(|()| out.push(b'\n')),
            Format::Grid => {
                if let Some(label) = record.label() {
                    writeln!(out, "# {}", printable(label))?;
                }
                self.write_grid(record, styles, out)
            }
            Format::Json => {
                let (puzzle, label) = (Some(puzzle_text(record)), record.label());
                let (status, fields) = (self.status_name(), self.json_fields(record));
                write_json(&Object { puzzle, status, fields, label }, out)
            }
            Format::Csv => (self.csv_rows(record).into_iter())
                .try_for_each(|row| write_csv_record(record, self.status_name(), row, out)),
        }
    }
}

#[derive(Serialize)]
struct Object<'a, T> {
    puzzle: Option<String>,
    status: &'a str,
    #[serde(flatten)]
    fields: T,
    #[serde(skip_serializing_if = "Option::is_none")]
    label: Option<&'a str>,
}

#[derive(Serialize)]
struct Fault<'a> {
    error: &'a str,
}

fn write_json(object: &impl Serialize, out: &mut Vec<u8>) -> io::Result<()> {
    serde_json::to_writer(&mut *out, object)?;
    writeln!(out)
}

fn puzzle_text(record: &Record) -> String {
    record.notation().puzzle(record.puzzle()).to_string()
}

pub fn write_csv_header(columns: &[&str], out: &mut Vec<u8>) -> io::Result<()> {
    write_csv_row(out, [&["puzzle", "status"], columns, &["label"]].concat())
}

pub fn write_csv_record(
    record: &Record,
    status: &str,
    fields: Vec<String>,
    out: &mut Vec<u8>,
) -> io::Result<()> {
    // A puzzle that began with a minus sign would look like a formula.
    let start = [puzzle_text(record).replace('-', "."), status.to_owned()];
    let label = record.label().unwrap_or_default().to_owned();
    write_csv_row(out, start.into_iter().chain(fields).chain([label]))
}

/// Keeps the place of a record that is no puzzle.
pub fn write_unreadable(
    error: &str,
    format: Format,
    columns: &[&str],
    out: &mut Vec<u8>,
) -> io::Result<()> {
    match format {
        Format::Line | Format::Grid => writeln!(out, "{UNREADABLE}"),
        Format::Json => {
            let fields = Fault { error };
            write_json(&Object { puzzle: None, status: UNREADABLE, fields, label: None }, out)
        }
        Format::Csv => {
            write_csv_row(out, [vec!["", UNREADABLE], vec![""; columns.len() + 1]].concat())
        }
    }
}
