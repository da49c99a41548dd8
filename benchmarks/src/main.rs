//! Times Ninefold beside other programs. `docs/performance.md` has the method and the results.

mod audit;
mod bindings;
mod data;
mod exact;
mod explaining;
mod generating;
mod human_time;
mod jobs;
mod lab;
mod large;
mod papers;
mod pipe;
mod process;
mod race;
mod rating;
mod variants;
mod worst_case;

use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, Parser, Subcommand};

use crate::race::Peer;

/// Times Ninefold beside other programs, and prints Markdown tables.
#[derive(Parser)]
struct Cli {
    #[command(subcommand)]
    benchmark: Benchmark,
    #[command(flatten)]
    setup: Setup,
}

#[derive(Subcommand)]
enum Benchmark {
    /// 9x9 puzzles in memory, on one thread
    Exact {
        /// Only these sets, such as 17clue
        sets: Vec<String>,
    },
    /// The whole command, from file to file, on one thread and two
    Process {
        #[arg(long, default_value = "auto")]
        simd: String,
    },
    /// The slowest of many sparse and impossible 9x9 grids
    WorstCase {
        #[arg(long, default_value_t = 2_000_000)]
        grids: u64,
    },
    /// Large grids and Latin squares, a puzzle at a time, with a seed for each round
    Large(large::Arguments),
    /// Killers and other variants, a puzzle at a time
    Variants(variants::Arguments),
    /// True candidates of killers that lack some cages
    Candidates,
    /// Explaining and rating variants
    Explaining(explaining::Arguments),
    /// The stochastic solvers
    Papers {
        /// Only these parts
        parts: Vec<papers::Part>,
    },
    /// Ratings: agreement with Sudoku Explainer, and speed
    Rating {
        /// Also the puzzles above 10.5, which take some minutes
        #[arg(long)]
        hardest: bool,
    },
    /// Fit the estimate of a person's time
    HumanTime,
    /// Making puzzles and canonical forms
    Generating {
        /// Only these parts
        parts: Vec<generating::Part>,
    },
    /// The lab: its own time for a run, a large report, and tuning
    Lab(lab::Arguments),
    /// Time and memory for millions of puzzles through a pipe
    Pipe,
    /// Checking a large data set, beside solving plain lines
    Audit {
        #[arg(long, default_value = "auto")]
        simd: String,
    },
    /// Scoring replies from Python, splitting a data set, and making a book
    Jobs {
        /// An interpreter that has the package
        #[arg(default_value = "python3")]
        interpreter: PathBuf,
    },
    /// The Python package beside the library
    Python {
        /// An interpreter that has the package
        #[arg(default_value = "python3")]
        interpreter: PathBuf,
    },
    /// The JavaScript module, in Node.js, beside the library; `cargo xtask web` builds it
    Javascript,
    /// The `sudoku` crate as a program, which `process` runs
    #[command(hide = true)]
    CrateSolve { input: PathBuf, output: PathBuf },
    /// The same, for `generating`
    #[command(hide = true)]
    CrateGenerate { count: u64, output: PathBuf },
}

#[derive(Args)]
struct Setup {
    /// The folder of puzzle sets
    #[arg(long, env = "NINEFOLD_DATA", global = true)]
    data: Option<PathBuf>,

    /// Another program, as NAME=COMMAND. It gets a file of puzzles as its last argument, and prints
    /// the seconds that its work took as its last line
    #[arg(long = "peer", value_name = "NAME=COMMAND", global = true)]
    peers: Vec<Peer>,

    /// The turns that each contestant takes; the best one counts
    #[arg(long, default_value_t = 7, global = true, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
}

fn main() -> Result<()> {
    let Cli { benchmark, setup } = Cli::parse();
    match benchmark {
        Benchmark::Exact { sets } => exact::run(&setup, &sets),
        Benchmark::Process { simd } => process::run(&setup, &simd),
        Benchmark::WorstCase { grids } => worst_case::run(grids),
        Benchmark::Large(arguments) => large::run(&setup, &arguments),
        Benchmark::Variants(arguments) => variants::run(&setup, &arguments),
        Benchmark::Candidates => variants::candidates(&setup),
        Benchmark::Explaining(arguments) => explaining::run(&setup, &arguments),
        Benchmark::Papers { parts } => papers::run(&setup, &parts),
        Benchmark::Rating { hardest } => rating::run(&setup, hardest),
        Benchmark::HumanTime => human_time::run(&setup),
        Benchmark::Generating { parts } => generating::run(&setup, &parts),
        Benchmark::CrateGenerate { count, output } => generating::crate_generate(count, &output),
        Benchmark::Lab(arguments) => lab::run(&setup, &arguments),
        Benchmark::Audit { simd } => audit::run(&setup, &simd),
        Benchmark::Python { interpreter } => bindings::python(&setup, &interpreter),
        Benchmark::Jobs { interpreter } => jobs::run(&setup, &interpreter),
        Benchmark::Javascript => bindings::javascript(&setup),
        Benchmark::Pipe => pipe::run(&setup),
        Benchmark::CrateSolve { input, output } => process::crate_solve(&input, &output),
    }
}
