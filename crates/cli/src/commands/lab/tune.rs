//! `ninefold tune`.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, bail};
use clap::{Args, ValueHint};
use ninefold_lab::internal::is_own_file;
use ninefold_lab::{Experiment, Tuning};

use super::entering::Entering;
use super::{Common, Showing};
use crate::arguments::parse_seconds;
use crate::pipeline::{Exit, Files};

/// Search a solver's parameters, and set the best beside the default on unseen puzzles
#[derive(Args)]
#[command(after_help = "\
Examples:
  ninefold tune puzzles.txt --solver ret-ga --budget 1500 --max-evaluations 100000 --out tuned
  ninefold tune puzzles.txt --solver reseda:propagate=off --range alpha=0..1 --budget 500 --out alpha
  ninefold tune puzzles.txt --external 'mine=./sa {T}' --range T=0.1..2 --budget 500 --out mine

A key that the SPEC sets is left alone. With --format json, `best` is the SPEC that was found. After an \
interruption, the same command resumes.")]
pub struct Arguments {
    /// The most runs to make, with those on the unseen puzzles
    #[arg(long, value_name = "RUNS")]
    budget: u32,

    /// The folder for runs.csv and report.html
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    out: PathBuf,

    #[command(flatten)]
    entering: Entering,

    #[command(flatten)]
    settings: Settings,

    #[command(flatten)]
    showing: Showing,

    #[command(flatten)]
    common: Common,
}

#[derive(Args)]
#[command(next_help_heading = "Tuning")]
struct Settings {
    /// Search only the keys that have a range, such as alpha=0.5..0.9 or selection=sort,groups
    /// [default: every open key, around its default]
    #[arg(long, value_name = "KEY=VALUES")]
    range: Vec<String>,

    /// The share of the puzzles that the search never sees [default: 0.3]
    #[arg(long, value_name = "SHARE", allow_negative_numbers = true)]
    unseen: Option<f64>,

    /// The time for one run [default: 1, or 60 with --max-evaluations]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds, allow_negative_numbers = true)]
    timeout: Option<Duration>,

    /// The evaluations for one run; the search then repeats exactly
    #[arg(long, value_name = "N")]
    max_evaluations: Option<u64>,

    /// The seed [default: the folder's, or drawn and reported]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// Take this many puzzles of each INPUT, at random
    #[arg(long, value_name = "N")]
    sample: Option<usize>,
}

pub fn run(
    Arguments { budget, out, mut entering, settings, showing, common }: Arguments,
) -> Result<Exit> {
    let mut files = Files::default();
    files.add_folder(&out, is_own_file);
    let mut experiment = entering.experiment(false, &mut files)?;
    experiment = settings.timeout.into_iter().fold(experiment, Experiment::timeout);
    experiment = settings.max_evaluations.into_iter().fold(experiment, Experiment::max_evaluations);
    experiment = settings.seed.into_iter().fold(experiment, Experiment::seed);
    experiment = settings.sample.into_iter().fold(experiment, Experiment::sample);
    let mut tuning =
        settings.unseen.into_iter().fold(Tuning::new(experiment, budget), Tuning::unseen);
    for range in &settings.range {
        let Some((key, values)) = range.split_once('=') else {
            bail!("--range takes a key and its values, such as alpha=0.5..0.9, not {range:?}");
        };
        tuning = tuning.range(key, values);
    }
    common
        .conduct(&files, |lab| Ok(showing.apply(lab).tune(&tuning, &out)?.into_report()))
        .map(super::exit)
}
