//! Standard output, or a file that is replaced only by a complete one.

use std::fs::{self, File};
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anstream::{AutoStream, ColorChoice};
use anyhow::{Context, Result, bail, ensure};
use same_file::Handle;
use tempfile::NamedTempFile;

use super::Source;
use crate::present::{self, Styles};

pub struct Destination {
    sink: Sink,
    name: String,
    is_terminal: bool,
}

enum Sink {
    Standard(AutoStream<io::Stdout>),
    /// A device or a named pipe, which cannot be replaced.
    Direct(File),
    Staged {
        file: NamedTempFile,
        target: PathBuf,
    },
}

impl Destination {
    /// Refuses to write over one of the `sources`.
    pub fn open(path: Option<&Path>, sources: &[Source]) -> Result<Self> {
        let is_input = |file: io::Result<Handle>| {
            file.is_ok_and(|file| {
                file.as_file().metadata().is_ok_and(|metadata| metadata.is_file())
                    && sources.iter().any(|source| source.is_same_file(&file))
            })
        };
        let Some(path) = path.filter(|path| *path != "-") else {
            // Reading its own results, the program would fill the disk.
            ensure!(!is_input(Handle::stdout()), "standard output goes to the input file");
            return Ok(Self::standard());
        };
        let name = path.display().to_string();
        if path.is_file() && is_input(Handle::from_path(path)) {
            bail!("cannot write {name}: it is also the input");
        }
        let sink = open_file(path).with_context(|| format!("cannot write {name}"))?;
        Ok(Self { sink, name, is_terminal: false })
    }

    fn standard() -> Self {
        let is_terminal = io::stdout().is_terminal();
        // On a terminal this lets old Windows consoles show styles; elsewhere it passes bytes on.
        let choice = if is_terminal { ColorChoice::Always } else { ColorChoice::AlwaysAnsi };
        let sink = Sink::Standard(AutoStream::new(io::stdout(), choice));
        Self { sink, name: "standard output".to_owned(), is_terminal }
    }

    /// Whether these two would be written to the same place; `None` is standard output.
    pub fn coincide(paths: [Option<&Path>; 2]) -> bool {
        let [first, second] = paths.map(|path| {
            let path = std::path::absolute(path.filter(|path| *path != "-")?).ok()?;
            let in_folder = || Some(fs::canonicalize(path.parent()?).ok()?.join(path.file_name()?));
            fs::canonicalize(&path).ok().or_else(in_folder).or(Some(path))
        });
        first == second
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
        let stream: &mut dyn Write = match &mut self.sink {
            Sink::Standard(stream) => stream,
            Sink::Direct(file) => file,
            Sink::Staged { file, .. } => file.as_file_mut(),
        };
        let written = stream.write_all(text).and_then(|()| stream.flush());
        written.with_context(|| format!("cannot write {}", self.name))
    }

    /// Puts the file in its place. Results that are not complete go beside an existing file.
    pub fn finish(self, is_complete: bool) -> Result<()> {
        let Sink::Staged { file, target } = self.sink else { return Ok(()) };
        let context = || format!("cannot write {}", self.name);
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
        if !metadata.is_file() || path.starts_with("/dev/stdout") || path.starts_with("/dev/fd") {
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

/// The first of `NAME`, `NAME.partial`, `NAME.partial.partial` and so on that is not taken.
fn free_place(target: &Path) -> PathBuf {
    let mut place = target.to_owned();
    while place.exists() {
        place.as_mut_os_string().push(".partial");
    }
    place
}
