//! `ninefold compare`.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, bail};
use clap::{Args, ValueHint, value_parser};
use ninefold_lab::internal::is_own_file;
use ninefold_lab::{Experiment, Shard};

use super::entering::Entering;
use super::{Common, Showing};
use crate::arguments::parse_seconds;
use crate::pipeline::{Exit, Files};

/// Run solvers on puzzles, and write a report with statistics
#[derive(Args)]
#[command(after_help = "\
Examples:
  ninefold compare puzzles.txt --solver backtrack --solver reseda --runs 20 --out results
  ninefold compare puzzles.txt --solver reseda --sweep alpha=0.5,0.7,0.9 --out sweep
  ninefold compare puzzles.txt --external 'mine=./sa {T}' --sweep T=0.3,0.5 --out mine
  ninefold compare experiment.toml --shard 2/8 --out shard-2

An INPUT that ends in .toml is an experiment file, whose keys have the names of these options. \
Options add to the file's puzzles and solvers, and replace its other settings.

To resume after an interruption, repeat the command. You can also repeat it with more solvers, \
runs or puzzles and the same --out; only the missing runs are made.")]
pub struct Arguments {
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
#[command(next_help_heading = "Experiment")]
struct Settings {
    /// How many times each solver runs on each puzzle [default: 1]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    runs: Option<u32>,

    /// To repeat an experiment whose --runs was raised later: the --runs that it began with
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    first_runs: Option<u32>,

    /// The time limit for one run [default: 60]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds, allow_negative_numbers = true)]
    timeout: Option<Duration>,

    /// Limit each run to N evaluations (a solver's units of work, such as grids scored); unlike a
    /// timeout, this gives the same result every time
    #[arg(long, value_name = "N")]
    max_evaluations: Option<u64>,

    /// The random seed [default: the one stored in --out, or a new one, which is printed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// Try each of these values for a parameter, in every solver that has it; several sweeps give
    /// all combinations
    #[arg(long, value_name = "KEY=A,B,...")]
    sweep: Vec<String>,

    /// Make easier versions of each puzzle by adding N clues from its solution; 0 is the puzzle
    /// itself
    #[arg(long, value_name = "N,...", value_delimiter = ',')]
    add_clues: Option<Vec<usize>>,

    /// Take this many puzzles of each INPUT, at random
    #[arg(long, value_name = "N")]
    sample: Option<usize>,

    /// Make solvers prove the solution unique if they can, instead of stopping at the first one
    #[arg(long)]
    prove: bool,

    /// Record how the best cost falls in N runs of each solver, in traces.csv [default: 100]
    #[arg(long, value_name = "N")]
    traces: Option<u64>,

    /// Also time each solver as a generator, by having it make N puzzles; this needs no INPUT
    #[arg(long, value_name = "N")]
    generate: Option<u32>,

    /// Also measure each solver's speed-up on these numbers of threads
    #[arg(long, value_name = "N,...", value_delimiter = ',')]
    parallel: Option<Vec<u32>>,

    /// Do only part I of N, counting from 1; each part needs the same --seed and its own --out
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,

    /// The report's heading
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
}

pub fn run(mut arguments: Arguments) -> Result<Exit> {
    let Arguments { out, entering, settings, showing, common } = &mut arguments;
    let mut files = Files::default();
    files.add_folder(&*out, is_own_file);
    let shape = if settings.generate.is_some() {
        entering.input.shape.shape_to_make("compare --generate", &["box"])?
    } else {
        entering.input.shape.shape()?
    };
    let experiment =
        settings.apply(entering.experiment(settings.generate.is_some(), &mut files)?)?;
    let experiment = shape.into_iter().fold(experiment, Experiment::shape);
    common.conduct(&files, |lab| Ok(showing.apply(lab).run(&experiment, &*out)?)).map(super::exit)
}

impl Settings {
    fn apply(&self, mut experiment: Experiment) -> Result<Experiment> {
        for sweep in &self.sweep {
            let Some((key, values)) = sweep.split_once('=') else {
                bail!("--sweep takes a key and its values, such as alpha=0.5,0.7, not {sweep:?}");
            };
            experiment = experiment.sweep(key, values.split(','));
        }
        macro_rules! set {
            ($($option:ident),*) => {
                $(experiment = self.$option.clone().into_iter().fold(experiment, Experiment::$option);)*
            };
        }
        set!(
            runs,
            first_runs,
            timeout,
            max_evaluations,
            seed,
            add_clues,
            sample,
            traces,
            generate,
            parallel,
            shard
        );
        experiment = self.title.as_deref().into_iter().fold(experiment, Experiment::title);
        Ok(if self.prove { experiment.prove(true) } else { experiment })
    }
}
