//! The folder's own copy of its puzzles, so that a report needs no other file.

use std::path::Path;

use ninefold::internal::{printable, write_csv_row};
use ninefold::{Puzzle, Reader, Record, Shape};

use super::{files, sheet};
use crate::Error;
use crate::error::{Result, ensure};
use crate::experiment::{Design, Entry, Puzzles};

pub(super) const FILE: &str = "puzzles.csv";

pub(crate) fn write(folder: &Path, puzzles: &Puzzles, add_clues: &[usize]) -> Result<()> {
    let (path, mut text) =
        (folder.join(FILE), b"puzzle,set,line,added,clues,box,grid,label\n".to_vec());
    let versions = puzzles.entries.iter().zip(add_clues.iter().cycle());
    for (number, (entry, added)) in (1_u64..).zip(versions) {
        let fields = [
            number.to_string(),
            printable(&puzzles.sets[entry.set]),
            entry.line.to_string(),
            added.to_string(),
            entry.puzzle.givens().clue_count().to_string(),
            boxes(entry.puzzle.shape()),
            entry.puzzle.to_string(),
            printable(&entry.label),
        ];
        write_csv_row(&mut text, fields).map_err(|error| Error::writing(&path, error))?;
    }
    files::replace(&path, &text)
}

pub(crate) fn read(folder: &Path, design: &Design) -> Result<Puzzles> {
    let path = folder.join(FILE);
    let missing = || Error::reading(&path, "it is missing; run the experiment again to restore it");
    let (text, mut puzzles) = (files::read(&path)?.ok_or_else(missing)?, Puzzles::default());
    let mut entries =
        sheet::parse(&path, &text, &["set", "line", "box", "grid", "label"], |fields| {
            let set = puzzles.set(fields.text());
            let (line, shape) = (fields.whole()?, fields.take("such as 3x3", parse_box)?);
            let puzzle = fields.take("a puzzle", |text| parse_puzzle(text, shape))?;
            Ok(Entry { set, line, puzzle, label: fields.text().into() })
        })?;
    // A growth that was cut short may have left more.
    entries.truncate(design.puzzles as usize);
    puzzles.entries = entries;
    ensure!(
        puzzles.entries.len() == design.puzzles as usize
            && puzzles.digest(usize::MAX) == design.digest,
        "{} does not hold the manifest's puzzles; run the experiment again to restore it",
        path.display()
    );
    Ok(puzzles)
}

/// A grid without boxes has its rows in their place, as `1x5`.
pub(crate) fn boxes(shape: Shape) -> String {
    format!("{}x{}", shape.box_height(), shape.box_width())
}

pub(crate) fn parse_box(text: &str) -> Option<Shape> {
    let (height, width) = text.split_once('x')?;
    match (height.parse().ok()?, width.parse().ok()?) {
        (1, side) => Shape::latin(side).ok(),
        (height, width) => Shape::new(height, width).ok(),
    }
}

pub(crate) fn parse_puzzle(text: &str, shape: Shape) -> Option<Puzzle> {
    if shape == Shape::CLASSIC {
        return text.parse().ok();
    }
    Reader::new(text.as_bytes()).shape(shape).next()?.ok().map(Record::into_puzzle)
}
