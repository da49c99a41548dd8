//! A researcher's own program as a solver.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use super::placeholder;
use super::values::{Declared, Pairs};
use crate::Error;
use crate::error::{Result, ensure};

#[derive(Clone, Debug)]
pub(crate) struct External {
    /// For the shell, with placeholders for its parameters.
    pub line: String,
    pub folder: Option<PathBuf>,
    /// It stays running, and takes one puzzle after another.
    pub is_persistent: bool,
}

/// A command whose parameters have their values.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Program {
    pub line: String,
    variables: Pairs,
    folder: Option<PathBuf>,
    pub is_persistent: bool,
}

impl Program {
    pub fn command(&self) -> Command {
        let mut command = shell_in(self.folder.as_deref(), &self.line);
        command.envs(self.variables.iter().cloned());
        command
    }
}

impl External {
    pub(super) fn parameters(&self) -> Declared {
        let mut declared = Declared::new();
        for own in placeholder::find(&self.line) {
            let default = own.default.map(str::to_owned);
            match declared.iter_mut().find(|(key, _)| key == own.key) {
                Some((_, known)) => *known = known.take().or(default),
                None => declared.push((own.key.to_owned(), default)),
            }
        }
        declared
    }

    pub(super) fn with(&self, given: &Pairs) -> Result<Program> {
        let (line, variables) = placeholder::fill(&self.line, given)?;
        Ok(Program {
            line,
            variables,
            folder: self.folder.clone(),
            is_persistent: self.is_persistent,
        })
    }

    /// Refuses a program that is plainly not there.
    pub fn check(&self) -> Result<()> {
        let program = self.line.split_whitespace().next().unwrap_or("");
        ensure!(
            !program.is_empty() && !self.line.contains('\0'),
            "the command is empty or not text"
        );
        let is_plain =
            program.chars().all(|symbol| symbol.is_alphanumeric() || "/._-".contains(symbol));
        if cfg!(unix) && is_plain {
            let test = if program.contains('/') { "test -x" } else { "command -v --" };
            let mut asking = shell_in(self.folder.as_deref(), &format!("{test} {program}"));
            let found = asking.stdout(Stdio::null()).status();
            let found = found.map_err(|error| Error::at("cannot start a shell", error))?.success();
            ensure!(found, "there is no program {program}, or it may not be run");
        }
        Ok(())
    }
}

fn shell_in(folder: Option<&Path>, line: &str) -> Command {
    let mut command = shell(line);
    if let Some(folder) = folder {
        command.current_dir(folder);
    }
    command
}

#[cfg(unix)]
fn shell(line: &str) -> Command {
    let mut command = Command::new("sh");
    std::os::unix::process::CommandExt::process_group(command.args(["-c", line]), 0);
    command
}

#[cfg(windows)]
fn shell(line: &str) -> Command {
    let mut command = Command::new("cmd");
    std::os::windows::process::CommandExt::raw_arg(&mut command, format!("/S /C \"{line}\""));
    command
}
