//! The puzzles of an experiment, and samples of them.

use std::fs::File;
use std::path::Path;

use ninefold::{Puzzle, Random, ReadError, Reader, Record};

use crate::Error;
use crate::error::Result;

/// Solvers take the streams from 0 up; these lie far above any of theirs.
const SAMPLE_STREAMS: u64 = 1 << 62;

#[derive(Clone, Debug, Default)]
pub(crate) struct Puzzles {
    pub sets: Vec<String>,
    /// Set after set, unless a folder has gained some.
    pub entries: Vec<Entry>,
}

#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub set: usize,
    pub line: u64,
    pub puzzle: Puzzle,
    pub label: Box<str>,
}

impl Entry {
    /// All that tells one puzzle from another. The boxes stand before its line and not in it, since
    /// the digest must stay that of stored folders.
    pub fn text(&self) -> String {
        let line = self.puzzle.to_string();
        let parts: Vec<&str> = line.split('+').filter(|part| !part.starts_with("box:")).collect();
        format!("{} {}\n", self.puzzle.shape().box_height(), parts.join("+"))
    }
}

pub(super) fn parts(record: Record) -> (u64, Puzzle, Box<str>) {
    // Long values are solutions and the like, which no report needs.
    let short = record.columns().filter(|(_, value)| (1..64).contains(&value.len()));
    let named = short
        .map(|(name, value)| format!("{}={}", name.replace(' ', "_"), value.replace(' ', "_")));
    let named = named.collect::<Vec<_>>().join(" ");
    let label = if named.is_empty() { record.label().unwrap_or("") } else { &named }.into();
    (record.line(), record.into_puzzle(), label)
}

/// All of a file's records, or its first fault.
pub(crate) fn read_file(path: &Path) -> Result<Vec<Record>> {
    let file = File::open(path).map_err(|error| Error::reading(path, error))?;
    let records: std::result::Result<_, ReadError> = Reader::new(file).collect();
    records
        .map_err(|error| Error::new(format!("{}, {error}", path.display())).of_kind(error.kind()))
}

impl Puzzles {
    pub(super) fn add(
        &mut self,
        name: &str,
        puzzles: impl Iterator<Item = (u64, Puzzle, Box<str>)>,
    ) {
        let set = self.set(name);
        self.entries.extend(puzzles.map(|(line, puzzle, label)| Entry {
            set,
            line,
            puzzle,
            label,
        }));
        if set + 1 < self.sets.len() {
            self.entries.sort_by_key(|entry| entry.set);
        }
    }

    /// The number of the set of this name, which is added if it is new.
    pub fn set(&mut self, name: &str) -> usize {
        self.sets.iter().rposition(|other| other == name).unwrap_or_else(|| {
            self.sets.push(name.to_owned());
            self.sets.len() - 1
        })
    }

    pub fn place(&self, entry: &Entry) -> String {
        format!("{}, line {}", self.sets[entry.set], entry.line)
    }

    /// At most `most` of each set, in their order.
    pub fn sample(&self, most: usize, seed: u64) -> Vec<&Entry> {
        let sets = self.entries.chunk_by(|a, b| a.set == b.set).zip(SAMPLE_STREAMS..);
        let chosen = sets.flat_map(|(entries, stream)| {
            let mut indices: Vec<usize> = (0..entries.len()).collect();
            if most < indices.len() {
                Random::new(seed, stream).shuffle(&mut indices);
                indices.truncate(most);
                indices.sort_unstable();
            }
            indices.into_iter().map(|index| &entries[index])
        });
        chosen.collect()
    }

    /// FNV-1a of the first puzzles, their rules, marks and order. Names and labels may change between two
    /// calls.
    pub fn digest(&self, count: usize) -> String {
        let texts = self.entries.iter().take(count).map(|entry| entry.text().into_bytes());
        let mix = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3);
        format!("fnv1a-{:016x}", texts.flatten().fold(0xCBF2_9CE4_8422_2325, mix))
    }
}
