//! Data sets: a header, and a row for each puzzle.

use std::collections::HashSet;
use std::ops::Range;
use std::sync::Arc;

use csv_core::{ReadFieldResult, ReaderBuilder, Terminator};

use super::fields::{self, LABEL, PUZZLE};
use super::{Context, prose, ruled};
use crate::escape::write_csv_row;
use crate::format::cells::{damage, symbols};
use crate::format::limits::LONGEST;
use crate::format::record::columns::{self, Header, SEPARATOR};
use crate::format::record::{ReadError, Ready, Record};

const DELIMITERS: [u8; 4] = [b'|', b'\t', b';', b','];

pub struct Table {
    header: Arc<Header>,
    puzzle: usize,
    delimiter: u8,
    /// If there is a column for each cell, they are joined into one, at the place of the first.
    cells: Option<Range<usize>>,
    splitter: Box<Splitter>,
    context: Context,
    /// A row that is inside quotes at the end of a line.
    open: Option<(u64, String)>,
}

struct Splitter(csv_core::Reader);

impl Splitter {
    fn new(delimiter: u8) -> Self {
        Self(ReaderBuilder::new().delimiter(delimiter).terminator(Terminator::Any(b'\n')).build())
    }

    /// The fields, and whether the last one's quotes are still open.
    fn split(&mut self, text: &str) -> (Vec<String>, bool) {
        let (text, spaces) = (format!("{text}\n"), [' ', '\u{A0}', '\u{FEFF}']);
        let (mut rest, mut fields, mut field) = (text.as_str(), Vec::new(), vec![0; text.len()]);
        self.0.reset();
        loop {
            // People put a space between the comma and the quote, which strict CSV does not allow.
            rest = rest.trim_start_matches(spaces);
            let (result, read, written) = self.0.read_field(rest.as_bytes(), &mut field);
            // Only quotes were taken out, so it is still UTF-8.
            fields.push(
                str::from_utf8(&field[..written])
                    .unwrap_or_default()
                    .trim_end_matches(spaces)
                    .to_owned(),
            );
            match result {
                ReadFieldResult::Field { record_end: false } => rest = &rest[read..],
                ReadFieldResult::Field { record_end: true } => return (fields, false),
                _ => return (fields, rest.starts_with('"')),
            }
        }
    }
}

/// The separator that stands most often outside quotes.
fn likeliest_delimiter(text: &str) -> u8 {
    let unquoted = || text.split('"').step_by(2).flat_map(str::bytes);
    let count = |delimiter: &u8| unquoted().filter(|byte| byte == delimiter).count();
    DELIMITERS.into_iter().max_by_key(count).unwrap_or(b',')
}

impl Table {
    /// `None` if these are no header and first row. A table without a header needs a column's number.
    pub fn detect(
        header: Option<&str>,
        row: &str,
        context: &Context,
    ) -> Option<Result<Self, String>> {
        let column = context.column.as_deref();
        let delimiter = likeliest_delimiter(header.or(column.map(|_| row))?);
        // A title that no delimiter parts heads no table, unless its one column is asked for or spans lines.
        if column.is_none() && !header?.contains(char::from(delimiter)) && !row.contains('"') {
            return None;
        }
        let mut splitter = Box::new(Splitter::new(delimiter));
        let (mut fields, is_open) = splitter.split(row);
        let mut names: Vec<String> = match header {
            Some(header) => splitter.split(header).0,
            None => column?
                .parse::<usize>()
                .ok()
                .map(|_| (1..=fields.len()).map(|number| format!("column_{number}")).collect())?,
        };
        let cells = columns::of_cells(&names).filter(|_| header.is_some());
        if let Some(cells) = cells.clone() {
            join_cells(&mut fields, cells.clone());
            names.splice(cells, [PUZZLE.to_owned()]);
        }
        let is_puzzle = |place: &usize| {
            fields.get(*place).is_some_and(|field| match context.read_field(field, 0) {
                Ok(record) => record.puzzle.givens().digits().contains(&0),
                Err(_) => ruled::find(field).is_some(),
            })
        };
        let named = |names: &[String]| -> Vec<usize> {
            column.map_or_else(
                || columns::named_as_puzzle(names).collect(),
                |column| columns::find(names, column).into_iter().collect(),
            )
        };
        let (candidates, puzzles): (_, Vec<usize>) =
            (named(&names), (0..fields.len().min(64)).filter(is_puzzle).collect());
        // Then the line above was a title, and this one is the header or more of the title.
        let is_title =
            candidates.is_empty() || names.iter().filter(|name| !name.is_empty()).count() < 2;
        if puzzles.is_empty()
            && prose::is_prose(row.trim())
            && !is_open
            && (!named(&fields).is_empty() || is_title)
        {
            return None;
        }
        let is_header = match candidates.is_empty() {
            true => {
                names.len() == fields.len()
                    && (!puzzles.is_empty()
                        || fields.iter().any(|field| damage::check(field).is_err()))
            }
            false => {
                fields.len() >= 2 || cells.is_some() || is_open || candidates.iter().any(is_puzzle)
            }
        };
        if !is_header || (names.len() < 2 && column.is_none() && !is_open && cells.is_none()) {
            return None;
        } else if names.len() > columns::MOST {
            return Some(Err(columns::TOO_MANY.to_owned()));
        }
        let unnamed = || match (column, &puzzles[..]) {
            (Some(column), _) => Err(format!(
                "there is no column {column:?}; the columns are {}",
                columns::listed(&names)
            )),
            (None, &[only]) => Ok(only),
            (None, []) => {
                Ok(fields.iter().position(|field| damage::check(field).is_err()).unwrap_or(0))
            }
            (None, _) => Err(format!(
                "several of the columns {} hold puzzles; choose one with --column",
                columns::listed(&names)
            )),
        };
        let puzzle = candidates
            .iter()
            .copied()
            .find(is_puzzle)
            .or(candidates.first().copied())
            .map_or_else(unnamed, Ok);
        Some(puzzle.map(|puzzle| Self {
            header: Header::new(distinct(names, puzzle), Some(puzzle)),
            puzzle,
            delimiter,
            cells,
            splitter,
            context: context.clone(),
            open: None,
        }))
    }

    /// A row with no quotes, whose puzzle is 81 digits.
    #[inline]
    pub fn quickly(&self, line: &str, number: u64) -> Option<Record> {
        let bytes = line.as_bytes();
        let is_plain = self.open.is_none()
            && self.cells.is_none()
            && !line.starts_with('#')
            && memchr::memchr(b'"', bytes).is_none();
        (is_plain && self.context.hints.allows_classic()).then_some(())?;
        let start = match self.puzzle.checked_sub(1) {
            None => 0,
            Some(before) => memchr::memchr_iter(self.delimiter, bytes).nth(before)? + 1,
        };
        let (text, rest) = bytes[start..].split_first_chunk()?;
        rest.first().is_none_or(|&byte| byte == self.delimiter).then_some(())?;
        let (puzzle, notation) = symbols::parse_classic(text)?;
        Some(self.with_values(Record::new(puzzle, notation, number), line.into(), self.delimiter))
    }

    #[inline]
    fn with_values(&self, record: Record, text: Box<str>, separator: u8) -> Record {
        Record { text: Some(text), header: Some(Arc::clone(&self.header)), separator, ..record }
    }

    pub fn take(&mut self, line: &str, number: u64, ready: &mut Ready) {
        let (number, text) = match self.open.take() {
            Some((start, mut text)) => {
                text.extend(["\n", line]);
                if text.len() > LONGEST {
                    let cause = "a quote that opens here is not closed within the limit of 1 MiB";
                    return ready.push_back(Err(ReadError::fatal(start, cause)));
                } else if line.matches('"').count().is_multiple_of(2) {
                    return self.open = Some((start, text));
                }
                (start, text)
            }
            None => (number, prose::clean(line).into_owned()),
        };
        let (mut fields, is_open) = self.splitter.split(&text);
        if is_open && !text.starts_with('#') {
            return self.open = Some((number, text));
        }
        if let Some(cells) = self.cells.clone() {
            join_cells(&mut fields, cells);
        }
        let name = &self.header.names[self.puzzle];
        let field = fields.get(self.puzzle).map_or("", |field| field.trim_matches(' '));
        match self.context.read_field(field, number) {
            Ok(record) => {
                ready.push_back(Ok(self.with_values(record, columns::joined(&fields), SEPARATOR)))
            }
            // A row that holds a puzzle is no comment, since # may begin an id.
            Err(_) if text.starts_with('#') || prose::is_chatter(&text) || field == name => {}
            // Words may follow a Markdown table.
            Err(_) if self.delimiter == b'|' && !text.contains('|') && prose::is_prose(&text) => {}
            Err(_) if fields.iter().all(|field| field.trim().is_empty()) => {}
            Err(_) if field.is_empty() => {
                ready.push_back(Err(ReadError::at(number, format!("the column {name:?} is empty"))))
            }
            Err(error) => ready
                .push_back(Err(ReadError::of(number, error.at(format_args!("column {name:?}"))))),
        }
    }

    pub fn finish(self, ready: &mut Ready) {
        let unclosed =
            |(line, _)| Err(ReadError::fatal(line, "a quote that opens here is never closed"));
        ready.extend(self.open.map(unclosed));
    }
}

fn join_cells(fields: &mut Vec<String>, cells: Range<usize>) {
    let cells = cells.start.min(fields.len())..cells.end.min(fields.len());
    let joined = fields[cells.clone()].join(",");
    fields.splice(cells, [joined]);
}

/// Columns without a name of their own get their number, so that none hides another.
fn distinct(mut names: Vec<String>, puzzle: usize) -> Vec<String> {
    while names.len() > puzzle + 1 && names.last().is_some_and(String::is_empty) {
        names.pop();
    }
    let mut seen = HashSet::new();
    let own = |(number, name): (usize, String)| match crate::escape::unguarded(&name) {
        "" => format!("column_{number}"),
        name if !seen.insert(name.to_owned()) => format!("{name}_{number}"),
        name => name.to_owned(),
    };
    (1..).zip(names).map(own).collect()
}

/// Whether the line is a header, though it does not look like words. In ours, the other names came from the
/// user and may be anything. That of a table with a column for each cell may be bare numbers.
pub fn is_sure_header(line: &str) -> bool {
    let names =
        || line.split(char::from(likeliest_delimiter(line))).map(|name| name.trim_matches('"'));
    let is_ours = line.starts_with("puzzle,") && names().any(|name| name == LABEL);
    let counts_up = |names: Vec<&str>| {
        columns::of_cells(&names).is_some_and(|cells| {
            names[cells.clone()].iter().collect::<HashSet<_>>().len() == cells.len()
        })
    };
    is_ours || (line.len() > 200 && counts_up(names().take(columns::MOST + 1).collect()))
}

pub fn head(columns: &[String]) -> String {
    row(std::iter::once(PUZZLE).chain(columns.iter().map(String::as_str)))
}

pub fn write(record: &Record, columns: &[String]) -> String {
    let columns: Vec<&str> = columns.iter().map(String::as_str).collect();
    let puzzle = record.notation.for_tables().puzzle(&record.puzzle).to_string();
    // A table's rows nearly always have just its columns, and then no field need look for its place.
    let mut values = Vec::with_capacity(columns.len() + 1);
    values.push(&*puzzle);
    let is_in_place = record.columns().enumerate().all(|(place, (name, value))| {
        values.push(value);
        columns.get(place) == Some(&&*name)
    });
    if is_in_place && record.header.is_some() {
        values.resize(columns.len() + 1, "");
        return row(values.into_iter());
    }
    row(std::iter::once(puzzle).chain(fields::spread(fields::others(record), &columns)))
}

fn row(fields: impl Iterator<Item = impl AsRef<str>>) -> String {
    let mut line = Vec::with_capacity(256);
    write_csv_row(&mut line, fields).expect("memory takes every write");
    String::from_utf8(line).expect("it was made of text")
}
