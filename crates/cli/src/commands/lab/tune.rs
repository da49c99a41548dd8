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

/// Search for a solver's best parameters, and test them against its defaults
#[derive(Args)]
#[command(after_help = "\
Examples:
  ninefold tune puzzles.txt --solver ret-ga --budget 1500 --max-evaluations 100000 --out tuned
  ninefold tune puzzles.txt --solver reseda --range alpha=0..1 --budget 500 --out alpha
  ninefold tune puzzles.txt --external 'mine=./sa {T}' --range T=0.1..2 --budget 500 --out mine

A parameter that the SPEC sets is not searched. With --format json, the field `best` is the SPEC \
that was found. To resume after an interruption, repeat the command.")]
pub struct Arguments {
    /// The most runs to make, including those of the final test against the defaults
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
    /// A parameter to search, with its values, such as alpha=0.5..0.9 or selection=sort,groups
    /// [default: all parameters that the SPEC does not set, each around its default]
    #[arg(long, value_name = "KEY=VALUES")]
    range: Vec<String>,

    /// The share of the puzzles to keep out of the search, for the final test [default: 0.3]
    #[arg(long, value_name = "SHARE", allow_negative_numbers = true)]
    unseen: Option<f64>,

    /// The time limit for one run [default: 1, or 60 with --max-evaluations]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds, allow_negative_numbers = true)]
    timeout: Option<Duration>,

    /// Limit each run to N evaluations; a seed then gives the same search every time
    #[arg(long, value_name = "N")]
    max_evaluations: Option<u64>,

    /// The random seed [default: the one stored in --out, or a new one, which is printed]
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
