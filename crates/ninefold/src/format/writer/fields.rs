//! The formats that have a field for the puzzle, and one for each other column.

use crate::escape::{json_string, write_csv_row};
use crate::format::Record;

const PUZZLE: &str = "puzzle";
const LABEL: &str = "label";

/// A plain line's label is a column too.
fn fields(record: &Record) -> Vec<(String, &str)> {
    let own = |name: &str| {
        if name.eq_ignore_ascii_case(PUZZLE) { format!("input_{name}") } else { name.to_owned() }
    };
    let label =
        record.label().filter(|_| record.header.is_none()).map(|label| (LABEL.to_owned(), label));
    record.columns().map(|(name, value)| (own(&name), value)).chain(label).collect()
}

/// There is always a label, which takes whatever later records have beside the first one's columns.
pub(super) fn columns(first: Option<&Record>) -> Vec<String> {
    let mut names: Vec<String> = first.into_iter().flat_map(fields).map(|(name, _)| name).collect();
    if !names.iter().any(|name| name == LABEL) {
        names.push(LABEL.to_owned());
    }
    names
}

pub(super) fn csv_header(columns: &[String]) -> String {
    csv_line(std::iter::once(PUZZLE).chain(columns.iter().map(String::as_str)))
}

pub(super) fn csv_row(record: &Record, columns: &[String]) -> String {
    let (mut values, label) =
        (vec![String::new(); columns.len()], columns.iter().position(|name| name == LABEL));
    for (name, value) in fields(record).into_iter().filter(|(_, value)| !value.is_empty()) {
        let (place, text) = match columns.iter().position(|own| *own == name) {
            Some(place) => (place, value.to_owned()),
            None => (label.unwrap_or(0), format!("{name}={value}")),
        };
        let space = if values[place].is_empty() { "" } else { " " };
        values[place].extend([space, &text]);
    }
    // A puzzle that began with a minus sign would look like a formula.
    csv_line(std::iter::once(puzzle(record).replace('-', ".")).chain(values))
}

fn csv_line(fields: impl Iterator<Item = impl AsRef<str>>) -> String {
    let mut line = Vec::new();
    write_csv_row(&mut line, fields).expect("memory takes every write");
    String::from_utf8_lossy(&line).into_owned()
}

pub(super) fn json(record: &Record) -> String {
    let others = fields(record)
        .into_iter()
        .map(|(name, value)| format!(",{}:{}", json_string(&name), json_string(value)));
    format!("{{\"{PUZZLE}\":\"{}\"{}}}", puzzle(record), others.collect::<String>())
}

fn puzzle(record: &Record) -> String {
    record.notation.puzzle(&record.puzzle).to_string()
}
