//! The puzzle sets.

use std::fs::File;
use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use ninefold::{Puzzle, Reader};
use tempfile::NamedTempFile;

use crate::Setup;

impl Setup {
    pub fn path(&self, name: &str) -> Result<PathBuf> {
        let folder =
            self.data.as_ref().context("name the folder of puzzle sets in NINEFOLD_DATA")?;
        let path = folder.join(name).with_extension("txt");
        ensure!(path.is_file(), "there is no file {}", path.display());
        Ok(path)
    }

    pub fn load(&self, name: &str) -> Result<Vec<Puzzle>> {
        let records = Reader::new(File::open(self.path(name)?)?);
        let puzzles: Vec<Puzzle> = records
            .map(|record| Ok(record.with_context(|| name.to_owned())?.into_puzzle()))
            .collect::<Result<_>>()?;
        ensure!(!puzzles.is_empty(), "{name} holds no puzzle");
        Ok(puzzles)
    }
}

/// A file for the peers.
pub fn store(puzzles: &[Puzzle]) -> Result<NamedTempFile> {
    let mut file = NamedTempFile::new()?;
    let text: String = puzzles.iter().map(|puzzle| format!("{puzzle}\n")).collect();
    file.write_all(text.as_bytes())?;
    Ok(file)
}
