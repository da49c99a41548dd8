//! `ninefold man`.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::{Args, Command, ValueHint};

use crate::pipeline::Exit;

/// Write the man pages into a folder
#[derive(Args)]
#[command(after_help = "\
There is one page for ninefold, and one for each command, such as ninefold-solve.

Example:
  ninefold man ~/.local/share/man/man1")]
pub struct Arguments {
    /// The folder; it is made if it is missing
    #[arg(value_hint = ValueHint::DirPath)]
    folder: PathBuf,
}

pub fn run(Arguments { folder }: &Arguments, command: Command) -> Result<Exit> {
    fs::create_dir_all(folder)
        .and_then(|()| clap_mangen::generate_to(command, folder))
        .with_context(|| format!("cannot write into {}", folder.display()))?;
    Ok(Exit::Success)
}
