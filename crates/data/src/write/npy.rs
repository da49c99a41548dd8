//! One column of a table's grids as a NumPy array of bytes, with a row for each.

use std::fs::File;
use std::io::{self, BufWriter, Seek};

use ninefold::{Reader, Record};
use npyz::{WriteOptions, WriterBuilder};

/// What a row of the array holds.
#[derive(Clone, Copy)]
pub enum Cells {
    /// The givens.
    Puzzle,
    /// The grid in this column, or zeros where there is none.
    Column(&'static str),
    /// A step of an explanation: its grid, and for each cell and digit, first whether that is a candidate,
    /// and then 1 if the step places it or 2 if it eliminates it.
    Step,
}

impl Cells {
    /// `None` if the record has no row.
    fn of(self, record: &Record) -> Result<Option<Vec<u8>>, String> {
        let (puzzle, shape) = (record.puzzle(), record.puzzle().shape());
        let is_puzzle = !matches!(self, Self::Column("solution"));
        if is_puzzle && (!puzzle.rules().is_empty() || puzzle.has_marks()) {
            return Err(
                "an array cannot hold its rules, boxes or pencil marks; write Parquet".to_owned()
            );
        }
        let grid = |column| record.grid_in(column)?.ok().map(|grid| grid.digits().to_vec());
        Ok(match self {
            Self::Puzzle => Some(puzzle.givens().digits().to_vec()),
            Self::Column(name) => Some(grid(name).unwrap_or_else(|| vec![0; shape.cell_count()])),
            Self::Step => grid("grid").map(|digits| [digits, step_planes(record)].concat()),
        })
    }
}

fn step_planes(record: &Record) -> Vec<u8> {
    let side = record.puzzle().shape().side();
    let mut planes = vec![0; 2 * side.pow(3)];
    let column = |wanted: &str| {
        record.columns().find(|(name, _)| name == wanted).map_or("", |(_, value)| value)
    };
    let numbers = |text: &str| -> Vec<usize> {
        text.split(|symbol: char| !symbol.is_ascii_digit())
            .filter_map(|part| part.parse().ok())
            .collect()
    };
    for (cell, digits) in column("candidates").split(' ').enumerate() {
        let single =
            || digits.chars().filter_map(|digit| Some(digit.to_digit(10)? as usize)).collect();
        let digits: Vec<usize> = if side <= 9 { single() } else { numbers(digits) };
        digits.into_iter().for_each(|digit| planes[cell * side + digit - 1] = 1);
    }
    for (name, mark) in [("placements", 1), ("eliminations", 2)] {
        for &[row, column, digit] in numbers(column(name)).as_chunks().0 {
            planes[((side + row - 1) * side + column - 1) * side + digit - 1] = mark;
        }
    }
    planes
}

/// Every row must be of one size, since a row's place is all that ties it to its puzzle.
pub fn write_npy(mut table: &File, file: &File, cells: Cells) -> io::Result<()> {
    table.rewind()?;
    let mut rows = Reader::new(table).column("puzzle").zip(1..).filter_map(|(record, number)| {
        let row =
            record.map_err(|_| "it is no puzzle".to_owned()).and_then(|record| cells.of(&record));
        row.map_err(|cause| io::Error::other(format!("row {number}: {cause}"))).transpose()
    });
    let first = rows.next().transpose()?;
    let width = first.as_ref().map_or(81, Vec::len);
    let mut array = WriteOptions::<u8>::new()
        .default_dtype()
        .writer(BufWriter::new(file))
        .begin_2d(width as u64)?;
    for row in first.map(Ok).into_iter().chain(rows) {
        let row = row?;
        if row.len() != width {
            return Err(io::Error::other(
                "an array cannot hold grids of several sizes; write Parquet",
            ));
        }
        array.extend(row)?;
    }
    array.finish()
}
