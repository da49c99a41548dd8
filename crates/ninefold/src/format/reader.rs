use std::fmt;
use std::io::Read;

use super::bytes::Lines;
use super::cells::{Alphabet, Hints, symbols};
use super::detect::Detector;
use super::forms::{Context, FileFormat, variant_signs};
use super::record::{Entry, ReadError, Record};
use crate::Error;
use crate::grid::{Rules, Shape};

/// Reads puzzles from a stream, one record at a time, in constant memory.
///
/// The [format](FileFormat), size, rules, alphabet and encoding are detected, and gzip is unpacked. Empty
/// lines, `#` comments and titles are passed over. The reader buffers by itself.
///
/// ```
/// let text = "# two puzzles and a mistake\n1.3..4.22.4..3.1 first\n12345\n\n12|..\n..|..\n..|..\n..|34\n";
/// let records: Vec<_> = ninefold::Reader::new(text.as_bytes()).collect();
///
/// assert_eq!(records[0].as_ref().unwrap().label(), Some("first"));
/// assert_eq!(records[1].as_ref().unwrap_err().line(), 3);
/// assert_eq!(records[2].as_ref().unwrap().puzzle().to_string(), "12............34");
/// ```
pub struct Reader<R> {
    lines: Lines<R>,
    detector: Detector,
    /// To be added to every puzzle.
    rules: Rules,
    /// A line of 81 digits needs no detection, and nothing must come out before it.
    is_plain: bool,
    has_ended: bool,
}

impl<R: Read> Reader<R> {
    /// A reader that detects everything.
    pub fn new(source: R) -> Self {
        Self {
            lines: Lines::new(source),
            detector: Detector::new(Context {
                hints: Hints::default(),
                column: None,
                reader: read_field,
            }),
            rules: Rules::default(),
            is_plain: false,
            has_ended: false,
        }
    }

    /// Expect every puzzle to have this shape. A record of another size is an error.
    #[must_use]
    pub fn shape(mut self, shape: Shape) -> Self {
        self.detector.context.hints.allows_no_boxes |= !shape.has_boxes();
        self.size(shape)
    }

    /// The same, except that a grid without boxes still needs a rule that says so.
    #[doc(hidden)]
    #[must_use]
    pub fn size(mut self, shape: Shape) -> Self {
        (self.detector.context.hints.shape, self.is_plain) = (Some(shape), false);
        self
    }

    /// [Adds these rules](crate::Puzzle::with_rules) to every puzzle; one that they do not fit is an
    /// error. With `latin` or `regions`, grids of any side from 3 are read.
    #[must_use]
    pub fn rules(mut self, rules: Rules) -> Self {
        self.detector.context.hints.allows_no_boxes |= rules.has_no_boxes();
        Self { rules, is_plain: false, ..self }
    }

    /// Expect every puzzle to be written in this alphabet, instead of detecting it.
    #[must_use]
    pub fn alphabet(mut self, alphabet: Alphabet) -> Self {
        (self.detector.context.hints.alphabet, self.is_plain) = (Some(alphabet), false);
        self
    }

    /// Expect this format, instead of detecting it. Formats with the same layout are accepted too.
    #[must_use]
    pub fn format(mut self, format: FileFormat) -> Self {
        (self.detector.layout, self.is_plain) = (Some(format.form().layout), false);
        self
    }

    /// Takes the puzzle from this column of a table or field of a JSON object: a name in any letter
    /// case, or a number from 1.
    #[must_use]
    pub fn column(mut self, column: &str) -> Self {
        self.detector.context.column = Some(column.to_owned());
        self
    }

    /// Notes for the user on how the input was read, such as that a line was taken for a title.
    /// Each note names its line, and only a few are kept.
    pub fn remarks(&self) -> &[String] {
        &self.detector.remarks.all
    }

    /// The next record, if it can be had without waiting for the source.
    ///
    /// To work in batches and still answer a program that waits after each line, take one record with
    /// `next`, and then as many as this gives. A grid of several lines is held back until what follows
    /// shows that it is complete.
    #[inline]
    pub fn next_buffered(&mut self) -> Option<Result<Record, ReadError>> {
        if self.is_plain
            && let Some((puzzle, notation)) = self.lines.next_if(symbols::parse_classic)
        {
            return Some(Ok(Record::new(puzzle, notation, self.lines.count)));
        }
        let entry = self.next_in_any_form();
        self.is_plain =
            self.rules.is_empty() && !self.has_ended && self.detector.is_between_lines();
        match entry {
            Some(Ok(record)) if !self.rules.is_empty() || variant_signs::are_possible(&record) => {
                Some(self.with_rules(record))
            }
            entry => entry,
        }
    }

    #[inline(never)]
    fn with_rules(&self, record: Record) -> Entry {
        let line = record.line;
        let record =
            variant_signs::honour(record, self.detector.context.hints, !self.rules.is_empty());
        let with_own = |record: Record| {
            if self.rules.is_empty() { Ok(record) } else { record.with_rules(&self.rules) }
        };
        record.and_then(with_own).map_err(|error| ReadError::of(line, error))
    }

    fn next_in_any_form(&mut self) -> Option<Entry> {
        while self.detector.ready.is_empty() && !self.has_ended {
            let number = self.lines.count + 1;
            if let Some(line) = self.lines.next_buffered() {
                match self.detector.quickly(&line, number) {
                    Some(record) => return Some(Ok(record)),
                    None => self.detector.take_line(&line, number),
                }
            } else if let Some(piece) =
                self.lines.next_piece(|start| self.detector.takes_pieces(start))
            {
                self.detector.take_piece(&piece, number);
            } else {
                if self.lines.is_dry() {
                    self.detector.before_waiting();
                }
                break;
            }
        }
        let entry = self.detector.ready.pop_front()?;
        if entry.as_ref().is_err_and(ReadError::is_fatal) {
            self.has_ended = true;
            self.detector.ready.clear();
        }
        Some(entry)
    }

    #[cold]
    fn end(&mut self, failure: Option<String>) {
        (self.has_ended, self.is_plain) = (true, false);
        match failure {
            None => self.detector.finish(),
            Some(cause) => self.detector.fail(ReadError::fatal(self.lines.count + 1, cause)),
        }
    }
}

impl Reader<&[u8]> {
    /// The one puzzle in the text.
    pub(super) fn only(mut self) -> Result<Record, Error> {
        match (self.next(), self.next()) {
            (None, _) => Err(Error::unreadable("the text holds no puzzle")),
            (Some(Ok(record)), None) => Ok(record),
            (Some(Err(error)), None) => Err(*error.error),
            (Some(Err(error)), _) | (_, Some(Err(error))) => Err(error.with_place()),
            (_, Some(Ok(second))) => Err(Error::unreadable(format!(
                "line {}: the text holds a second puzzle",
                second.line()
            ))),
        }
    }
}

/// The one puzzle in a table's field or in a string, in whatever form.
#[inline]
pub(super) fn read_field(text: &str, line: u64, hints: Hints) -> Result<Record, Error> {
    match classic_record(text, line, hints) {
        Some(record) => Ok(record),
        None => read_nested(text, hints).map(|record| Record { line, ..record }),
    }
}

fn read_nested(text: &str, hints: Hints) -> Result<Record, Error> {
    if hints.depth >= 3 {
        return Err(Error::unreadable("the text lies within too many strings"));
    }
    // Spreadsheets write ="..." to keep digits as text.
    let text = text.strip_prefix("=\"").and_then(|rest| rest.strip_suffix('"')).unwrap_or(text);
    let mut reader = Reader::new(text.as_bytes());
    reader.detector.context.hints = Hints { depth: hints.depth + 1, ..hints };
    reader.only()
}

#[inline]
pub(super) fn classic_record(text: &str, line: u64, hints: Hints) -> Option<Record> {
    let text = text.as_bytes().try_into().ok().filter(|_| hints.allows_classic())?;
    symbols::parse_classic(text).map(|(puzzle, notation)| Record::new(puzzle, notation, line))
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Record, ReadError>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        loop {
            if let Some(record) = self.next_buffered() {
                return Some(record);
            } else if self.has_ended {
                return None;
            }
            match self.lines.fill() {
                Ok(true) => {}
                ended => self.end(ended.err()),
            }
        }
    }
}

impl<R> fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").field("lines_read", &self.lines.count).finish_non_exhaustive()
    }
}
