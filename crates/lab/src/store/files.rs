//! Files that survive a kill at any moment.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::Error;
use crate::error::{Result, ensure};

/// Replaces a file all at once, or not at all, even if the power fails.
pub(crate) fn replace(path: &Path, content: &[u8]) -> Result<()> {
    replace_by_renaming(path, content, true)
}

/// For a report, which can be made again, and has too many files to wait for the disk with each.
pub(crate) fn replace_quickly(path: &Path, content: &[u8]) -> Result<()> {
    replace_by_renaming(path, content, false)
}

fn replace_by_renaming(path: &Path, content: &[u8], syncs: bool) -> Result<()> {
    let write = || -> io::Result<()> {
        let folder = path.parent().filter(|folder| *folder != "").unwrap_or(Path::new("."));
        fs::create_dir_all(folder)?;
        // Made as any other file is, so that it gets the usual permissions.
        let mut builder = tempfile::Builder::new();
        let mut file =
            builder.prefix(".ninefold-").make_in(folder, |path| File::create_new(path))?;
        file.as_file_mut().write_all(content)?;
        if syncs {
            file.as_file().sync_data()?;
        }
        Ok(file.persist(path).map(drop)?)
    };
    write().map_err(|error| Error::writing(path, error))
}

pub(crate) fn write_json(path: &Path, value: &impl Serialize) -> Result<()> {
    let text = serde_json::to_string_pretty(value).map_err(|error| Error::writing(path, error))?;
    replace(path, (text + "\n").as_bytes())
}

/// `None` if there is no such file.
pub(super) fn read(path: &Path) -> Result<Option<Vec<u8>>> {
    match fs::metadata(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        // A device or a pipe might never end.
        Ok(metadata) if !metadata.is_file() => Err(Error::reading(path, "it is not a plain file")),
        _ => fs::read(path).map(Some).map_err(|error| Error::reading(path, error)),
    }
}

/// Reads a JSON object whose `format` is this version or an earlier one.
pub(crate) fn read_versioned<T: DeserializeOwned>(path: &Path, format: u32) -> Result<Option<T>> {
    #[derive(serde::Deserialize)]
    struct Head {
        format: u32,
    }
    let Some(bytes) = read(path)? else { return Ok(None) };
    let (text, damaged) = (bytes.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(&bytes), Error::reading);
    let found = serde_json::from_slice::<Head>(text).map_err(|error| damaged(path, error))?.format;
    ensure!(
        (1..=format).contains(&found),
        "{} has format version {found}, but this Ninefold reads {format}; use a newer one",
        path.display()
    );
    serde_json::from_slice(text).map_err(|error| damaged(path, error))
}

/// For a folder that is not ours yet.
pub(crate) fn refuse_to_overwrite(folder: &Path, names: &[&str]) -> Result<()> {
    for name in names {
        ensure!(
            !folder.join(name).exists(),
            "{} holds {name} from other work; choose another folder",
            folder.display()
        );
    }
    Ok(())
}

/// Keeps other processes out of a folder. The system lifts it when its holder ends, however that comes.
pub(crate) struct Lock {
    file: File,
}

impl Lock {
    pub fn take(folder: &Path) -> Result<Self> {
        fs::create_dir_all(folder).map_err(|error| Error::writing(folder, error))?;
        let path = folder.join(".lock");
        // Windows cannot lock a file that is open only for appending.
        let opened =
            File::options().create(true).truncate(false).read(true).write(true).open(&path);
        let file = opened.map_err(|error| Error::writing(&path, error))?;
        match file.try_lock() {
            Ok(()) => Ok(Self { file }),
            Err(TryLockError::WouldBlock) => Err(Error::new(format!(
                "{} is in use by another process; wait for it, or choose another folder",
                folder.display()
            ))),
            Err(TryLockError::Error(error)) if has_no_locks(&error) => Ok(Self { file }),
            Err(TryLockError::Error(error)) => Err(Error::at(path.display(), error)),
        }
    }
}

/// Some clusters' file systems have no locks, and each says so in its own way.
fn has_no_locks(error: &io::Error) -> bool {
    #[cfg(unix)]
    {
        // Linux's own ENOTSUPP, which some file systems let out, has no name outside its kernel.
        let codes = [
            rustix::io::Errno::NOLCK.raw_os_error(),
            rustix::io::Errno::OPNOTSUPP.raw_os_error(),
            524,
        ];
        if error.raw_os_error().is_some_and(|code| codes.contains(&code)) {
            return true;
        }
    }
    error.kind() == ErrorKind::Unsupported
}

impl Drop for Lock {
    /// A child that another thread is just starting shares the file, so closing it is not enough.
    fn drop(&mut self) {
        let _ = self.file.unlock();
    }
}

#[cfg(all(test, target_os = "linux"))]
#[test]
fn only_a_lack_of_locks_is_passed_over() {
    let [no_locks, not_implemented, not_supported, in_kernel, denied] = [37, 38, 95, 524, 13];
    let has_none = |code| has_no_locks(&io::Error::from_raw_os_error(code));
    assert!([no_locks, not_implemented, not_supported, in_kernel].into_iter().all(has_none));
    assert!(!has_none(denied));
}
