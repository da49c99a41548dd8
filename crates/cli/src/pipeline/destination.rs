//! Standard output, or a file that is replaced only by a complete one.

use std::fs::{self, File};
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anstream::{AutoStream, ColorChoice};
use anyhow::{Context, Result, bail};
use same_file::Handle;
use tempfile::NamedTempFile;

use super::Table;
use super::files::{Files, named};
use crate::present::{self, Styles};

pub struct Destination {
    sink: Sink,
    name: String,
    is_terminal: bool,
    /// With the file that takes the CSV until then.
    table: Option<(Table, File)>,
}

enum Sink {
    Standard(AutoStream<io::Stdout>),
    /// A device, a named pipe or an open stream, which cannot be replaced.
    Direct(File),
    Staged {
        file: NamedTempFile,
        target: PathBuf,
    },
}

impl Destination {
    /// Refuses to write over one of the call's other `files`.
    pub fn open(path: Option<&Path>, files: &Files) -> Result<Self> {
        files.check(path)?;
        let Some(path) = named(path) else { return Ok(Self::standard()) };
        let name = path.display().to_string();
        let sink = open_file(path).with_context(|| format!("cannot write {name}"))?;
        Ok(Self { sink, name, is_terminal: false, table: None })
    }

    /// What is written to it is then CSV, and it becomes this kind of table.
    pub fn converting_to(self, table: Option<Table>) -> Result<Self> {
        let Some(table) = table else { return Ok(self) };
        let Sink::Staged { file, .. } = &self.sink else {
            bail!("cannot write {}: a table needs a plain file", self.name)
        };
        // Beside the output, since the folder for temporary files may be small.
        let text = tempfile::tempfile_in(file.path().parent().unwrap_or(Path::new(".")));
        let text = text.with_context(|| format!("cannot write {}", self.name))?;
        Ok(Self { table: Some((table, text)), ..self })
    }

    /// For outputs that belong together. None is put in its place unless all could be converted.
    pub fn finish_all(all: Vec<Self>, is_complete: bool) -> Result<()> {
        let files = all.iter().filter_map(|own| match (&own.table, &own.sink) {
            (Some((_, text)), Sink::Staged { file, .. }) => Some((text, file.as_file())),
            _ => None,
        });
        if let Some(Self { table: Some((table, _)), name, .. }) = all.first() {
            table
                .convert(&files.collect::<Vec<_>>())
                .with_context(|| format!("cannot write {name}"))?;
        }
        all.into_iter().try_for_each(|own| own.put_in_place(is_complete))
    }

    fn standard() -> Self {
        let is_terminal = io::stdout().is_terminal();
        // On a terminal this lets old Windows consoles show styles; elsewhere it passes bytes on.
        let choice = if is_terminal { ColorChoice::Always } else { ColorChoice::AlwaysAnsi };
        let sink = Sink::Standard(AutoStream::new(io::stdout(), choice));
        Self { sink, name: "standard output".to_owned(), is_terminal, table: None }
    }

    pub const fn is_terminal(&self) -> bool {
        self.is_terminal
    }

    pub fn styles(&self) -> Styles {
        match self.sink {
            Sink::Standard(_) if AutoStream::choice(&io::stdout()) != ColorChoice::Never => {
                Styles::COLOUR
            }
            _ if self.is_terminal && std::env::var("TERM").is_ok_and(|term| term != "dumb") => {
                Styles::MONOCHROME
            }
            _ => Styles::PLAIN,
        }
    }

    pub fn write(&mut self, text: &[u8]) -> Result<()> {
        let stream: &mut dyn Write = match (&mut self.sink, &mut self.table) {
            (_, Some((_, file))) | (Sink::Direct(file), _) => file,
            (Sink::Standard(stream), _) => stream,
            (Sink::Staged { file, .. }, _) => file.as_file_mut(),
        };
        let written = stream.write_all(text).and_then(|()| stream.flush());
        written.with_context(|| format!("cannot write {}", self.name))
    }

    /// Puts the file in its place. Results that are not complete go beside an existing file.
    pub fn finish(self, is_complete: bool) -> Result<()> {
        Self::finish_all(vec![self], is_complete)
    }

    fn put_in_place(self, is_complete: bool) -> Result<()> {
        let Sink::Staged { file, target } = self.sink else { return Ok(()) };
        let context = || format!("cannot write {}", self.name);
        if target.exists() {
            // Otherwise a power cut soon after could leave an empty file in place of the old one.
            file.as_file().sync_data().with_context(context)?;
        }
        if is_complete {
            file.persist(&target).map_err(io::Error::from).with_context(context)?;
        } else if file.as_file().metadata().with_context(context)?.len() > 0 {
            let place = free_place(&target);
            file.persist(&place).map_err(io::Error::from).with_context(context)?;
            present::tell(format_args!("the results so far are in {}", place.display()));
        }
        Ok(())
    }
}

fn open_file(path: &Path) -> io::Result<Sink> {
    let existing = fs::metadata(path).ok();
    if let Some(metadata) = &existing {
        // This refuses a folder or a read-only file now, before any work.
        let file = File::options().append(true).open(path)?;
        if !metadata.is_file() || is_open_stream(path) {
            return Ok(Sink::Direct(file));
        }
    }
    // A link keeps pointing at the file, which is what gets replaced.
    let target = if path.is_symlink() { fs::canonicalize(path)? } else { path.to_owned() };
    let folder = target.parent().filter(|folder| *folder != "").unwrap_or(Path::new("."));
    // Made as any other file is, so that it gets the usual permissions.
    let file = tempfile::Builder::new()
        .prefix(".ninefold-")
        .make_in(folder, |path| File::create_new(path))?;
    if let Some(metadata) = existing {
        file.as_file().set_permissions(metadata.permissions())?;
    }
    Ok(Sink::Staged { file, target })
}

/// Whether the name stands for a stream that the caller has opened, such as a log that standard error
/// is appended to. Replacing that file would wipe it.
fn is_open_stream(path: &Path) -> bool {
    let file = Handle::from_path(path).ok();
    let is_standard = [Handle::stdout(), Handle::stderr()].into_iter().any(|own| own.ok() == file);
    is_standard || path.starts_with("/dev/fd") || path.starts_with("/proc")
}

/// The first of `NAME`, `NAME.partial`, `NAME.partial.partial` and so on that is not taken.
fn free_place(target: &Path) -> PathBuf {
    let mut place = target.to_owned();
    while place.exists() {
        place.as_mut_os_string().push(".partial");
    }
    place
}
