//! The records of all sources, in chunks.

use std::collections::VecDeque;
use std::io::{self, Read};

use ninefold::{Alphabet, Puzzle, ReadError, Reader, Record, Shape};

use super::Source;

type Entry = Result<Record, ReadError>;

/// A larger puzzle can take so long that no other should wait behind it.
const LARGEST_SIDE_IN_COMPANY: usize = 16;

/// Records that follow each other in one source.
#[derive(Default)]
pub struct Chunk {
    pub(super) source_name: String,
    /// The number of records before this chunk, readable or not.
    pub(super) first_index: u64,
    pub(super) entries: Vec<Entry>,
    /// There is one record and no other in sight, so it may as well have all threads.
    pub(super) is_lone: bool,
}

impl Chunk {
    pub(super) fn len(&self) -> usize {
        self.entries.len()
    }

    /// The readable records' puzzles, with their indices in the whole input.
    pub fn puzzles(&self) -> impl Iterator<Item = (u64, &Puzzle)> {
        let entries = (self.first_index..).zip(&self.entries);
        entries.filter_map(|(index, entry)| Some((index, entry.as_ref().ok()?.puzzle())))
    }
}

pub(super) struct Input {
    unopened: VecDeque<Source>,
    source: Source,
    reader: Reader<Box<dyn Read + Send>>,
    /// Taken from the reader, but not yet handed out.
    ahead: VecDeque<Entry>,
    records: u64,
    shape: Option<Shape>,
    alphabet: Option<Alphabet>,
}

impl Input {
    pub fn new(sources: &[Source], shape: Option<Shape>, alphabet: Option<Alphabet>) -> Self {
        Self {
            unopened: sources.iter().cloned().collect(),
            source: Source::StandardInput,
            reader: Reader::new(Box::new(io::empty())),
            ahead: VecDeque::new(),
            records: 0,
            shape,
            alphabet,
        }
    }

    /// Whether there is just one record, as far as that can be told without waiting for a second.
    pub fn seems_single(&mut self) -> bool {
        let first = self.next();
        let second =
            if self.source.is_stored() { self.reader.next() } else { self.next_buffered() };
        self.ahead.extend(first.into_iter().chain(second));
        self.ahead.len() == 1 && self.unopened.is_empty()
    }

    /// Waits for one record, and adds those that are at hand, up to `length` in all. So a program
    /// that writes one puzzle and waits gets its answer. `false` means that the input has ended.
    pub fn read(&mut self, length: usize, chunk: &mut Chunk) -> bool {
        let mut next = self.next();
        chunk.entries.clear();
        while let Some(entry) = next {
            let is_large =
                |record: &Record| record.puzzle().shape().side() > LARGEST_SIDE_IN_COMPANY;
            let closes_chunk = entry.as_ref().is_ok_and(is_large);
            chunk.entries.push(entry);
            next = if closes_chunk || chunk.len() >= length { None } else { self.next_buffered() };
        }
        if chunk.len() == 1 && self.ahead.is_empty() {
            let second = if self.source.is_stored() {
                self.reader.next()
            } else {
                self.reader.next_buffered()
            };
            self.ahead.extend(second);
        }
        chunk.is_lone = chunk.len() == 1 && self.ahead.is_empty();
        (chunk.source_name, chunk.first_index) = (self.source.name(), self.records);
        self.records += chunk.len() as u64;
        chunk.len() > 0
    }

    #[inline]
    fn next_buffered(&mut self) -> Option<Entry> {
        if self.ahead.is_empty() { self.reader.next_buffered() } else { self.ahead.pop_front() }
    }

    fn next(&mut self) -> Option<Entry> {
        loop {
            if let Some(entry) = self.ahead.pop_front().or_else(|| self.reader.next()) {
                return Some(entry);
            }
            self.source = self.unopened.pop_front()?;
            let stream = self.source.open().unwrap_or_else(|error| Box::new(Failed(Some(error))));
            let mut reader = Reader::new(stream);
            if let Some(shape) = self.shape {
                reader = reader.shape(shape);
            }
            if let Some(alphabet) = self.alphabet {
                reader = reader.alphabet(alphabet);
            }
            self.reader = reader;
        }
    }
}

/// Stands in for a file that has gone since it was checked, so that the reader reports it.
struct Failed(Option<io::Error>);

impl Read for Failed {
    fn read(&mut self, _buffer: &mut [u8]) -> io::Result<usize> {
        self.0.take().map_or(Ok(0), Err)
    }
}
