use std::fmt;
use std::io::Read;

use super::lines::Lines;
use super::{Alphabet, Hints, ReadError, Record, one_line, symbols};
use crate::grid::Shape;

/// Reads puzzles from a stream, one record at a time, in constant memory.
///
/// Each line holds a puzzle, as one character for each cell or as numbers separated by spaces.
/// Size, alphabet and encoding are detected. Empty lines and `#` comments are passed over. The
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
}

impl<R: Read> Reader<R> {
    /// A reader that detects everything.
    pub fn new(source: R) -> Self {
        Self { lines: Lines::new(source), hints: Hints::default() }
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
        if symbols::allows_classic(self.hints)
            && let Some((puzzle, notation)) = self.lines.next_if(symbols::parse_classic)
        {
            return Some(Ok(Record { puzzle, notation, label: None, line: self.lines.count }));
        }
        self.next_in_any_form()
    }

    fn next_in_any_form(&mut self) -> Option<Result<Record, ReadError>> {
        loop {
            let line = self.lines.count + 1;
            if let Some(record) = one_line::parse(&self.lines.next_buffered()?, line, self.hints) {
                return Some(record.map_err(|cause| ReadError { line, cause, fatal: false }));
            }
        }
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
                Ok(false) => return None,
                Err(cause) => {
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
