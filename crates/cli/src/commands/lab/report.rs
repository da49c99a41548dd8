//! `ninefold report`.

use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, ValueHint};
use ninefold_lab::internal::is_own_file;

use super::{Common, Showing};
use crate::pipeline::{Exit, Files};

/// Write the report on an earlier experiment, or merge several into one report
#[derive(Args)]
#[command(after_help = "If runs are missing, the report says so, and the exit status is 1.")]
pub struct Arguments {
    /// The --out folder of `ninefold compare`. Several folders are merged: the shards of one
    /// experiment, or experiments with puzzles in common
    #[arg(value_name = "DIR", required = true, value_hint = ValueHint::DirPath)]
    folders: Vec<PathBuf>,

    /// The folder for the merged runs and the report [default: the report goes into the first DIR]
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    out: Option<PathBuf>,

    #[command(flatten)]
    showing: Showing,

    #[command(flatten)]
    common: Common,
}

pub fn run(Arguments { folders, out, showing, common }: Arguments) -> Result<Exit> {
    let mut files = Files::default();
    folders.iter().chain(&out).for_each(|folder| files.add_folder(folder, is_own_file));
    Ok(
        match common
            .conduct(&files, |lab| Ok(showing.apply(lab).report(&folders, out.as_deref())?))?
        {
            Some(report) if !report.is_complete() => Exit::Unanswered,
            report => super::exit(report),
        },
    )
}
