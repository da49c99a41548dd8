//! CSV files that grow by whole lines. A line without its end was cut off, and does not count.

use std::fs::File;
use std::io::Write;
use std::marker::PhantomData;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use ninefold::internal::write_csv_row;

use super::sheet;
use super::{Row, files};
use crate::Error;
use crate::error::Result;

/// A power cut costs at most this much work.
const SYNC_INTERVAL: Duration = Duration::from_secs(10);

pub(crate) struct Journal<R> {
    path: PathBuf,
    file: File,
    /// After a failure the last line may be torn, and nothing may follow it.
    failure: Option<Error>,
    synced: Instant,
    rows: PhantomData<fn(R)>,
}

impl<R: Row> Journal<R> {
    pub fn read(folder: &Path, context: &R::Context) -> Result<Vec<R>> {
        Ok(Self::read_whole_lines(&folder.join(R::FILE), context)?.0)
    }

    fn read_whole_lines(path: &Path, context: &R::Context) -> Result<(Vec<R>, usize)> {
        let text = files::read(path)?.unwrap_or_default();
        let Some(last) = text.iter().rposition(|byte| b"\n\r".contains(byte)) else {
            return Ok((Vec::new(), 0));
        };
        let rows =
            sheet::parse(path, &text[..=last], R::COLUMNS, |fields| R::parse(fields, context))?;
        // A spreadsheet may have moved the columns, and then new rows would not fit under them.
        let is_as_written = text.starts_with(&Self::header());
        Ok((rows, if is_as_written { last + 1 } else { 0 }))
    }

    /// Opens the file for more rows. Of those that it has, the ones that `stays` accepts are returned.
    pub fn resume(
        folder: &Path,
        context: &R::Context,
        stays: impl Fn(&R) -> bool,
    ) -> Result<(Self, Vec<R>)> {
        let path = folder.join(R::FILE);
        let (mut rows, length) = Self::read_whole_lines(&path, context)?;
        let failed = |error| Error::writing(&path, error);
        if length > 0 && rows.iter().all(&stays) {
            let file = File::options().write(true).open(&path);
            file.and_then(|file| file.set_len(length as u64)).map_err(failed)?;
        } else {
            rows.retain(stays);
            Self::replace(folder, &rows, context)?;
        }
        let file = File::options().append(true).open(&path).map_err(failed)?;
        Ok((Self { path, file, failure: None, synced: Instant::now(), rows: PhantomData }, rows))
    }

    pub fn replace(folder: &Path, rows: &[R], context: &R::Context) -> Result<()> {
        files::replace(&folder.join(R::FILE), &Self::lines(Self::header(), rows, context))
    }

    pub fn append(&mut self, rows: &[R], context: &R::Context) -> Result<()> {
        if self.failure.is_none() {
            let written = self.file.write_all(&Self::lines(Vec::new(), rows, context));
            self.failure = written.err().map(|error| self.stopped_by(error));
        }
        self.failure.clone().map_or(Ok(()), Err)
    }

    /// Waits until the rows would survive a power cut.
    pub fn sync(&mut self) -> Result<()> {
        self.synced = Instant::now();
        self.file.sync_data().map_err(|error| self.stopped_by(error))
    }

    pub fn sync_now_and_then(&mut self) -> Result<()> {
        if self.synced.elapsed() < SYNC_INTERVAL { Ok(()) } else { self.sync() }
    }

    fn stopped_by(&self, error: std::io::Error) -> Error {
        Error::writing(
            &self.path,
            format!("{error}; the rows so far are kept, and the same call resumes"),
        )
    }

    fn header() -> Vec<u8> {
        (R::COLUMNS.join(",") + "\n").into_bytes()
    }

    fn lines(mut text: Vec<u8>, rows: &[R], context: &R::Context) -> Vec<u8> {
        for row in rows {
            write_csv_row(&mut text, row.fields(context)).expect("memory takes every write");
        }
        text
    }
}
