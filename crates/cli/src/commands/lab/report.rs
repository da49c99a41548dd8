//! `ninefold report`.

use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, ValueHint};

use super::Common;
use crate::pipeline::Exit;

/// Write the report on stored runs, and merge shards
#[derive(Args)]
#[command(after_help = "If runs are missing, the report says so, and the exit status is 1.")]
pub struct Arguments {
    /// The folder of an experiment, or those of its shards
    #[arg(value_name = "DIR", required = true, value_hint = ValueHint::DirPath)]
    folders: Vec<PathBuf>,

    /// The folder for the merged runs and the report [default: the report goes into the first DIR]
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    out: Option<PathBuf>,

    #[command(flatten)]
    common: Common,
}

pub fn run(Arguments { folders, out, common }: Arguments) -> Result<Exit> {
    folders.iter().chain(&out).try_for_each(|folder| common.spare(folder))?;
    Ok(match common.conduct(&[], |lab| Ok(lab.report(&folders, out.as_deref())?))? {
        Some(report) if !report.is_complete() => Exit::Unanswered,
        report => super::exit(report),
    })
}
