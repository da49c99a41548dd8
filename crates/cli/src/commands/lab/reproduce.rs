//! `ninefold reproduce`.

use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, ValueHint};
use ninefold_lab::Study;
use ninefold_lab::internal::{is_data_file, is_own_file};

use super::Common;
use crate::arguments::named;
use crate::pipeline::{Exit, Files};

/// Repeat a paper's experiments, and compare each published figure with ours
#[derive(Args)]
#[command(after_help = "\
A full study takes up to 40 minutes on two cores. After an interruption, the same command resumes.

--data looks for these files in DIR, and in its subfolders papers/, exact/ and rated/:
  ret-ga  mantere-koljonen.txt
  kth     17clue.txt, and human-times.txt if it is there")]
pub struct Arguments {
    /// The paper
    #[arg(value_parser = named::<Study>(&["reseda", "ret-ga", "kth"]))]
    study: Study,

    /// The folder for the runs and report.html
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    out: PathBuf,

    /// Make only a small sample of the runs, which takes seconds
    #[arg(long)]
    quick: bool,

    /// The folder with the paper's original puzzles; see below [default: use generated puzzles]
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    data: Option<PathBuf>,

    /// The random seed [default: the one stored in --out, or a new one, which is printed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    #[command(flatten)]
    common: Common,
}

pub fn run(arguments: Arguments) -> Result<Exit> {
    let mut files = Files::default();
    files.add_folder(&arguments.out, is_own_file);
    arguments.data.iter().for_each(|folder| files.add_folder(folder, is_data_file));
    let study = arguments.study.quick(arguments.quick);
    let study = arguments
        .seed
        .into_iter()
        .fold(arguments.data.into_iter().fold(study, Study::data), Study::seed);
    arguments
        .common
        .conduct(&files, |lab| Ok(lab.reproduce(&study, &arguments.out)?))
        .map(super::exit)
}
