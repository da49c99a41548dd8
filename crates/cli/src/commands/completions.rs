//! `ninefold completions`.

use std::io::{self, Write};

use anyhow::Result;
use clap::{Args, Command};
use clap_complete::Shell;

use crate::pipeline::Exit;

/// Print a shell's completion script
#[derive(Args)]
#[command(after_help = "Example:\n  source <(ninefold completions bash)")]
pub struct Arguments {
    /// The shell
    shell: Shell,
}

pub fn run(arguments: &Arguments, mut command: Command) -> Result<Exit> {
    // The generator panics if its writer fails, so it gets one that cannot.
    let mut script = Vec::new();
    clap_complete::generate(arguments.shell, &mut command, "ninefold", &mut script);
    io::stdout().write_all(&script)?;
    Ok(Exit::Success)
}
