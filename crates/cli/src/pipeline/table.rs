//! An output file whose name asks for Parquet or a NumPy array. The command writes CSV, which is converted
//! at the end.

use std::fs::File;
use std::io;
use std::path::Path;

use anyhow::{Context, Result};
use ninefold_data::{Cells, write_npy, write_parquet};

use crate::arguments::{TABLES, has_extension};

#[derive(Clone, Copy)]
pub enum Table {
    Parquet,
    Array(Cells),
}

impl Table {
    /// `cells` is what the command puts into an array, if it can make one.
    pub fn named(path: Option<&Path>, cells: Option<Cells>) -> Result<Option<Self>> {
        let Some(path) = path.filter(|path| has_extension(path, &TABLES)) else { return Ok(None) };
        let fault = "only grids go into a .npy file: those of solve, generate, convert, split, shuffle, canon and explain --states; write .parquet";
        Ok(Some(if has_extension(path, &["npy"]) {
            Self::Array(cells.context(fault)?)
        } else {
            Self::Parquet
        }))
    }

    /// From each CSV file to its partner.
    pub(super) fn convert(self, files: &[(&File, &File)]) -> io::Result<()> {
        match self {
            Self::Parquet => write_parquet(files),
            Self::Array(cells) => {
                files.iter().try_for_each(|(table, file)| write_npy(table, file, cells))
            }
        }
    }
}
