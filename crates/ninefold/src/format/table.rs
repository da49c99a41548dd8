//! Data sets: a header, and a row for each puzzle.

use std::sync::Arc;

use super::columns::{self, Header, SEPARATOR};
use super::text::parse_field;
use super::{Hints, LONGEST, ReadError, Ready, Record, damage, prose, ruled, symbols};

const DELIMITERS: [u8; 4] = [b'|', b'\t', b';', b','];

pub(super) struct Table {
    header: Arc<Header>,
    puzzle: usize,
    delimiter: u8,
    /// A row that is inside quotes at the end of a line.
    open: Option<(u64, String)>,
}

/// The fields, and whether the last one's quotes are still open. Unlike a strict reader of CSV, this
/// allows a space between the comma and the quote.
fn split(mut text: &str, delimiter: u8) -> (Vec<String>, bool) {
    let (mut fields, spaces) = (Vec::new(), [' ', '\u{A0}', '\u{FEFF}']);
    loop {
        let mut field = String::new();
        text = text.trim_start_matches(spaces);
        // Two quotes in a row stand for one.
        for turn in 0.. {
            let Some(inside) = text.strip_prefix('"') else { break };
            let Some((part, rest)) = inside.split_once('"') else {
                fields.push(field + inside);
                return (fields, true);
            };
            field.extend([if turn > 0 { "\"" } else { "" }, part]);
            text = rest;
        }
        let next = text.split_once(char::from(delimiter));
        fields.push(field + next.map_or(text, |(own, _)| own).trim_end_matches(spaces));
        match next {
            Some((_, rest)) => text = rest,
            None => return (fields, false),
        }
    }
}

impl Table {
    /// `None` if these are no header and first row. A table without a header needs a column's number.
    pub fn detect(
        header: Option<&str>,
        row: &str,
        column: Option<&str>,
        hints: Hints,
    ) -> Option<Result<Self, String>> {
        let likeliest =
            |text| DELIMITERS.into_iter().max_by_key(|&delimiter| split(text, delimiter).0.len());
        let delimiter = likeliest(header.or(column.map(|_| row))?)?;
        let (fields, is_open) = split(row, delimiter);
        let names = match header {
            Some(header) => split(header, delimiter).0,
            None => column?
                .parse::<usize>()
                .ok()
                .map(|_| (1..=fields.len()).map(|number| format!("column_{number}")).collect())?,
        };
        let is_puzzle = |place: &usize| {
            fields.get(*place).is_some_and(|field| match parse_field(field, 0, hints) {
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
        // Then the line above was a title, and this one is the header.
        if puzzles.is_empty()
            && prose::is_prose(row.trim())
            && !is_open
            && (!named(&fields).is_empty() || candidates.is_empty())
        {
            return None;
        }
        let is_header = match candidates.is_empty() {
            true => {
                names.len() == fields.len()
                    && (!puzzles.is_empty()
                        || fields.iter().any(|field| damage::check(field).is_err()))
            }
            false => fields.len() >= 2 || is_open || candidates.iter().any(is_puzzle),
        };
        if !is_header || (names.len() < 2 && column.is_none() && !is_open) {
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
            open: None,
        }))
    }

    /// A row with no quotes, whose puzzle is 81 digits.
    #[inline]
    pub fn quickly(&self, line: &str, number: u64, hints: Hints) -> Option<Record> {
        let bytes = line.as_bytes();
        let is_plain =
            self.open.is_none() && !line.starts_with('#') && memchr::memchr(b'"', bytes).is_none();
        (is_plain && symbols::allows_classic(hints)).then_some(())?;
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

    pub fn take(&mut self, line: &str, number: u64, hints: Hints, ready: &mut Ready) {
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
        let (fields, is_open) = split(&text, self.delimiter);
        if is_open && !text.starts_with('#') {
            return self.open = Some((number, text));
        }
        let name = &self.header.names[self.puzzle];
        let field = fields.get(self.puzzle).map_or("", |field| field.trim_matches(' '));
        match parse_field(field, number, hints) {
            Ok(record) => {
                ready.push_back(Ok(self.with_values(record, columns::joined(&fields), SEPARATOR)))
            }
            // A row that holds a puzzle is no comment, since # may begin an id.
            Err(_) if text.starts_with('#') || prose::is_chatter(&text) || field == name => {}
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

/// Columns without a name of their own get their number, so that none hides another.
fn distinct(mut names: Vec<String>, puzzle: usize) -> Vec<String> {
    while names.len() > puzzle + 1 && names.last().is_some_and(String::is_empty) {
        names.pop();
    }
    let mut seen = std::collections::HashSet::new();
    let own = |(number, name): (usize, String)| match crate::escape::unguarded(&name) {
        "" => format!("column_{number}"),
        name if !seen.insert(name.to_owned()) => format!("{name}_{number}"),
        name => name.to_owned(),
    };
    (1..).zip(names).map(own).collect()
}
