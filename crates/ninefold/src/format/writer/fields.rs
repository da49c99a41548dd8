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

/// A value for each of the `columns`. A field that is none of them joins the label.
pub fn spread<'a>(
    fields: impl IntoIterator<Item = (impl AsRef<str>, &'a str)>,
    columns: &[&str],
) -> Vec<String> {
    let place_of = |name: &str| columns.iter().position(|&own| own == name);
    let mut values = vec![String::new(); columns.len()];
    for (name, value) in fields.into_iter().filter(|(_, value)| !value.is_empty()) {
        let (place, text) = match place_of(name.as_ref()) {
            Some(place) => (place, value.to_owned()),
            None => (place_of(LABEL).unwrap_or(0), format!("{}={value}", name.as_ref())),
        };
        let space = if values[place].is_empty() { "" } else { " " };
        values[place].extend([space, &text]);
    }
    values
}

pub(super) fn csv_row(record: &Record, columns: &[String]) -> String {
    let values = spread(fields(record), &columns.iter().map(String::as_str).collect::<Vec<_>>());
    let puzzle = record.notation.for_tables().puzzle(&record.puzzle).to_string();
    csv_line(std::iter::once(puzzle).chain(values))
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
    let puzzle = record.notation.puzzle(&record.puzzle);
    format!("{{\"{PUZZLE}\":\"{puzzle}\"{}}}", others.collect::<String>())
}
