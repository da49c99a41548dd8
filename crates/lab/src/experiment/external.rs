//! A researcher's own program as a solver.

use std::path::PathBuf;
use std::process::{Command, Stdio};

use crate::Error;
use crate::error::{Result, ensure};

#[derive(Clone, Debug)]
pub(crate) struct External {
    /// For the shell.
    pub line: String,
    pub folder: Option<PathBuf>,
}

impl External {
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
            let found = self.shell(&format!("{test} {program}")).stdout(Stdio::null()).status();
            let found = found.map_err(|error| Error::at("cannot start a shell", error))?.success();
            ensure!(found, "there is no program {program}, or it may not be run");
        }
        Ok(())
    }

    pub fn shell(&self, line: &str) -> Command {
        let mut command = shell(line);
        if let Some(folder) = &self.folder {
            command.current_dir(folder);
        }
        command
    }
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
