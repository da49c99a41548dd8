//! Reading our own CSV files, with their columns found by name.

use std::fmt::Display;
use std::path::Path;
use std::str::FromStr;

use csv::{ErrorKind, ReaderBuilder, StringRecord, Trim};
use ninefold::internal::unguarded;

use crate::Error;
use crate::error::Result;

/// One row's fields, which are taken in the order of the columns asked for.
pub(crate) struct Fields<'a> {
    record: &'a StringRecord,
    places: std::slice::Iter<'a, (usize, &'static str)>,
    column: &'static str,
}

impl<'a> Fields<'a> {
    pub fn text(&mut self) -> &'a str {
        let &(place, column) = self.places.next().expect("a row has as many fields as columns");
        self.column = column;
        unguarded(&self.record[place])
    }

    /// Makes sense of the next field, or says what was `expected`.
    pub fn take<T>(
        &mut self,
        expected: impl Display,
        read: impl FnOnce(&str) -> Option<T>,
    ) -> Result<T> {
        let text = self.text();
        read(text.trim()).ok_or_else(|| {
            let start: String = text.chars().take(40).collect();
            Error::new(format!("{} is {start:?}, but should be {expected}", self.column))
        })
    }

    pub fn whole<T: FromStr>(&mut self) -> Result<T> {
        self.take("a whole number", |text| text.parse().ok())
    }

    pub fn optional<T: FromStr>(&mut self) -> Result<Option<T>> {
        let read =
            |text: &str| if text.is_empty() { Some(None) } else { text.parse().ok().map(Some) };
        self.take("a whole number or empty", read)
    }

    pub fn seconds(&mut self) -> Result<f64> {
        self.take("a time above zero", |text| {
            text.parse().ok().filter(|s| (1e-12..1e12).contains(s))
        })
    }

    /// A number from 1 to `count`, as an index from 0.
    pub fn index(&mut self, count: u32) -> Result<u32> {
        self.take(format_args!("from 1 to {count}"), |text| index(text, count))
    }
}

pub(super) fn index(text: &str, count: u32) -> Option<u32> {
    text.parse::<u32>().ok()?.checked_sub(1).filter(|&index| index < count)
}

pub(super) fn parse<T>(
    path: &Path,
    text: &[u8],
    columns: &[&'static str],
    mut parse_row: impl FnMut(&mut Fields) -> Result<T>,
) -> Result<Vec<T>> {
    let fault = |line: u64, cause: &dyn Display| {
        Error::new(format!("{}, line {line}: {cause}", path.display()))
    };
    let malformed = |error: csv::Error| {
        let line = error.position().map_or(1, csv::Position::line);
        match error.kind() {
            ErrorKind::UnequalLengths { expected_len, len, .. } => {
                fault(line, &format!("{len} fields, but the header has {expected_len}"))
            }
            _ => fault(line, &"this is not UTF-8 text"),
        }
    };
    let mut reader = ReaderBuilder::new().trim(Trim::Headers).from_reader(text);
    let header = reader.headers().map_err(malformed)?;
    let find = |&column: &&'static str| match header.iter().position(|name| name == column) {
        Some(place) => Ok((place, column)),
        None => Err(fault(1, &format!("the header has no column {column:?} between commas"))),
    };
    let places: Vec<_> = columns.iter().map(find).collect::<Result<_>>()?;

    let (mut rows, mut record) = (Vec::new(), StringRecord::new());
    while reader.read_record(&mut record).map_err(malformed)? {
        let row = parse_row(&mut Fields { record: &record, places: places.iter(), column: "" });
        rows.push(
            row.map_err(|cause| fault(record.position().map_or(0, csv::Position::line), &cause))?,
        );
    }
    Ok(rows)
}
