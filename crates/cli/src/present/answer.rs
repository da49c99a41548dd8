//! One record of output, in each format.

use std::borrow::Cow;
use std::io::{self, Write};

use ninefold::internal::{spread, write_csv_row};
use ninefold::{Record, Status};
use serde::{Serialize, Serializer};

use super::{Format, Styles, printable};

const LABEL: &str = "label";

#[derive(Clone, Copy)]
pub struct Layout {
    pub format: Format,
    pub styles: Styles,
    /// The command's own columns of CSV, and those that it carries over from its input.
    pub columns: &'static [&'static str],
    pub carried: &'static [String],
    /// More of its own, which come last.
    pub appended: &'static [&'static str],
    /// An empty line stands between records.
    pub parts_records: bool,
    /// An unreadable record is written as such.
    pub keeps_places: bool,
    pub quiet: bool,
}

/// What a command has found out about one puzzle. The puzzle and its label are written for it.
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

    /// The status comes first.
    fn json_fields(&self, record: &Record) -> impl Serialize;

    fn csv_fields(&self, record: &Record) -> Vec<String>;

    fn csv_rows(&self, record: &Record) -> Vec<Vec<String>> {
        vec![self.csv_fields(record)]
    }

    #[inline]
    fn write(&self, record: &Record, layout: Layout, out: &mut Vec<u8>) -> io::Result<()> {
        match layout.format {
            Format::Line => self.write_line(record, out).map(|()| out.push(b'\n')),
            Format::Grid => {
                if let Some(label) = record.label() {
                    writeln!(out, "# {}", printable(label))?;
                }
                self.write_grid(record, layout.styles, out)
            }
            Format::Json => {
                let (puzzle, label) = (Some(puzzle_text(record)), record.label());
                let fields = self.json_fields(record);
                let columns = record.columns().filter(|(name, _)| name != LABEL).collect();
                write_json(&Object { puzzle, fields, label, columns }, out)
            }
            Format::Csv => (self.csv_rows(record).into_iter())
                .try_for_each(|row| write_csv_record(record, self.status_name(), row, layout, out)),
        }
    }
}

#[derive(Serialize)]
struct Object<'a, T> {
    puzzle: Option<String>,
    #[serde(flatten)]
    fields: T,
    #[serde(skip_serializing_if = "Option::is_none")]
    label: Option<&'a str>,
    #[serde(skip_serializing_if = "Vec::is_empty", serialize_with = "as_object")]
    columns: Vec<(Cow<'a, str>, &'a str)>,
}

fn as_object<S: Serializer>(columns: &[(Cow<str>, &str)], to: S) -> Result<S::Ok, S::Error> {
    to.collect_map(columns.iter().cloned())
}

#[derive(Serialize)]
struct Fault<'a> {
    status: &'a str,
    error: &'a str,
}

fn write_json(object: &impl Serialize, out: &mut Vec<u8>) -> io::Result<()> {
    serde_json::to_writer(&mut *out, object)?;
    writeln!(out)
}

fn puzzle_text(record: &Record) -> String {
    record.notation().puzzle(record.puzzle()).to_string()
}

/// The first record's columns are those of the whole output.
pub fn carried_columns(first: Option<&Record>) -> Vec<String> {
    let names = first.into_iter().flat_map(Record::columns).map(|(name, _)| name.into_owned());
    names.filter(|name| name != LABEL).collect()
}

pub fn write_csv_header(layout: Layout, out: &mut Vec<u8>) -> io::Result<()> {
    let mut names: Vec<String> = [&["puzzle", "status"], layout.columns, &[LABEL]]
        .concat()
        .into_iter()
        .map(String::from)
        .collect();
    let own = names.len();
    for name in layout.carried {
        let is_taken = names[..own]
            .iter()
            .map(String::as_str)
            .chain(layout.appended.iter().copied())
            .any(|other| other.eq_ignore_ascii_case(name));
        names.push(if is_taken { format!("input_{name}") } else { name.clone() });
    }
    write_csv_row(out, names.iter().map(String::as_str).chain(layout.appended.iter().copied()))
}

/// The `fields` are those of the command's own columns, and then of any appended ones.
pub fn write_csv_record(
    record: &Record,
    status: &str,
    mut fields: Vec<String>,
    layout: Layout,
    out: &mut Vec<u8>,
) -> io::Result<()> {
    let start =
        [record.notation().for_tables().puzzle(record.puzzle()).to_string(), status.to_owned()];
    let label = (Cow::from(LABEL), record.label().unwrap_or_default());
    let others = [label].into_iter().chain(record.columns().filter(|(name, _)| name != LABEL));
    let columns: Vec<_> =
        [LABEL].into_iter().chain(layout.carried.iter().map(String::as_str)).collect();
    fields.resize(layout.columns.len() + layout.appended.len(), String::new());
    let appended = fields.split_off(layout.columns.len());
    write_csv_row(
        out,
        start.into_iter().chain(fields).chain(spread(others, &columns)).chain(appended),
    )
}

/// Keeps the place of a record that is no puzzle, or has a rule that cannot be read.
pub fn write_unreadable(
    status: &str,
    error: &str,
    layout: Layout,
    out: &mut Vec<u8>,
) -> io::Result<()> {
    match layout.format {
        Format::Line | Format::Grid => writeln!(out, "{status}"),
        Format::Json => {
            let (fields, columns) = (Fault { status, error }, Vec::new());
            write_json(&Object { puzzle: None, fields, label: None, columns }, out)
        }
        Format::Csv => {
            let empty =
                vec![""; layout.columns.len() + 1 + layout.carried.len() + layout.appended.len()];
            write_csv_row(out, [vec!["", status], empty].concat())
        }
    }
}
