use std::fmt;
use std::io::Read;

use super::lines::Lines;
use super::pencil_marks::{self, Rows};
use super::{Alphabet, Fault, Hints, ReadError, Record, hodoku, one_line, symbols};
use crate::grid::Shape;

/// Reads puzzles from a stream, one record at a time, in constant memory.
///
/// A record is a line with one character for each cell or with numbers separated by spaces, a
/// HoDoKu line, or a pencil-mark grid. Size, alphabet and encoding are detected. Empty lines and `#` comments are passed over. The
/// reader buffers by itself.
///
/// ```
/// let text = "# two puzzles and a mistake\n1....2....3....4 diagonal\n12345\n1 2 0 0 0 0 0 0 0 0 0 0 0 0 3 4\n";
/// let records: Vec<_> = ninefold::Reader::new(text.as_bytes()).collect();
///
/// assert_eq!(records[0].as_ref().unwrap().label(), Some("diagonal"));
/// assert_eq!(records[1].as_ref().unwrap_err().line(), 3);
/// assert_eq!(records[2].as_ref().unwrap().puzzle().to_string(), "12............34");
/// ```
pub struct Reader<R> {
    lines: Lines<R>,
    hints: Hints,
    /// The grid in hand.
    rows: Rows,
    /// A record that cut the grid before it short, and is handed out after that.
    waiting: Option<Result<Record, Fault>>,
    is_between_records: bool,
}

impl<R: Read> Reader<R> {
    /// A reader that detects everything.
    pub fn new(source: R) -> Self {
        let (hints, rows, waiting) = Default::default();
        Self { lines: Lines::new(source), hints, rows, waiting, is_between_records: true }
    }

    /// Takes every puzzle to have this shape; a record of another size is an error.
    #[must_use]
    pub fn shape(mut self, shape: Shape) -> Self {
        self.hints.shape = Some(shape);
        self
    }

    /// Takes every puzzle to be written in this alphabet.
    #[must_use]
    pub fn alphabet(mut self, alphabet: Alphabet) -> Self {
        self.hints.alphabet = Some(alphabet);
        self
    }

    /// The next record, if it can be had without waiting for the source.
    ///
    /// To work in batches and still answer a program that waits after each puzzle, take one record
    /// with `next`, and then as many as this gives.
    #[inline]
    pub fn next_buffered(&mut self) -> Option<Result<Record, ReadError>> {
        if self.is_between_records
            && symbols::allows_classic(self.hints)
            && let Some((puzzle, notation)) = self.lines.next_if(symbols::parse_classic)
        {
            let line = self.lines.count;
            return Some(Ok(Record { puzzle, notation, label: None, game: None, line }));
        }
        let record = self.next_in_any_form();
        self.is_between_records = self.rows.is_empty() && self.waiting.is_none();
        record.map(|record| record.map_err(ReadError::in_record))
    }

    fn next_in_any_form(&mut self) -> Option<Result<Record, Fault>> {
        while self.waiting.is_none() {
            let (number, hints) = (self.lines.count + 1, self.hints);
            let line = self.lines.next_buffered()?;
            // Joined files have byte-order marks in the middle, and DOS ended files with Ctrl-Z.
            let line = line.trim_matches(|c: char| c.is_whitespace() || "\u{FEFF}\x1A".contains(c));
            let record = match hodoku::parse(line, number, hints) {
                None => {
                    match pencil_marks::classify(line).filter(|_| symbols::allows_classic(hints)) {
                        Some(part) => {
                            self.waiting = self.rows.add(part, number);
                            continue;
                        }
                        None => one_line::parse(line, number, hints),
                    }
                }
                record => record,
            };
            self.waiting = record.map(|record| record.map_err(|cause| (number, cause)));
            if self.waiting.is_some() && !self.rows.is_empty() {
                return Some(self.rows.finish());
            }
        }
        self.waiting.take()
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Record, ReadError>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        loop {
            if let Some(record) = self.next_buffered() {
                return Some(record);
            }
            match self.lines.fill() {
                Ok(true) => {}
                Ok(false) if self.rows.is_empty() => return None,
                Ok(false) => return Some(self.rows.finish().map_err(ReadError::in_record)),
                Err(cause) => {
                    self.rows = Rows::default();
                    return Some(Err(ReadError { line: self.lines.count + 1, cause, fatal: true }));
                }
            }
        }
    }
}

impl<R> fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").field("lines_read", &self.lines.count).finish_non_exhaustive()
    }
}
