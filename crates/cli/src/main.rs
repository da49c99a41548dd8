//! The `ninefold` command.

mod arguments;
mod commands;
mod pipeline;
mod present;

use std::io::{self, ErrorKind};
use std::process::{self, ExitCode};

use clap::{CommandFactory, Parser, Subcommand};

use crate::commands::lab::{compare, report, reproduce, tune};
use crate::commands::{
    candidates, canon, check, completions, convert, count, explain, generate, hint, man, print,
    rate, shuffle, solve, solvers, split,
};
use crate::pipeline::Exit;

const EXAMPLES: &str = "\
Examples:
  ninefold solve puzzles.txt -o solutions.txt
  ninefold solve 1....7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3..
  ninefold solve ...2..3..4..3...+regions:1113133322442244
  ninefold count --limit 1000 < puzzles.txt
  ninefold candidates ................+cage:7:r1c1r1c2+thermo:r1c1r2c1
  ninefold check test.csv --against train.csv
  ninefold rate puzzles.txt
  ninefold explain puzzle.txt -o steps.html
  ninefold generate -n 40 --difficulty hard | ninefold print -o book.pdf
  ninefold compare puzzles.txt --solver backtrack --solver reseda --runs 20 --out results

Exit status:
  0  every puzzle got the answer asked for
  1  a puzzle was multiple, none, invalid or unknown, or check found a fault
  2  a wrong call, unreadable input, or an unsupported rule";

/// A very fast sudoku engine, for grids from 3x3 to 64x64.
#[derive(Parser)]
#[command(name = "ninefold", version, after_help = EXAMPLES, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Solve(solve::Arguments),
    Count(count::Arguments),
    Candidates(candidates::Arguments),
    Check(check::Arguments),
    Hint(hint::Arguments),
    Explain(explain::Arguments),
    Rate(rate::Arguments),
    Generate(generate::Arguments),
    Canon(canon::Arguments),
    Shuffle(shuffle::Arguments),
    Split(split::Arguments),
    Convert(convert::Arguments),
    Print(print::Arguments),
    Compare(compare::Arguments),
    Tune(tune::Arguments),
    Report(report::Arguments),
    Reproduce(reproduce::Arguments),
    Solvers(solvers::Arguments),
    Completions(completions::Arguments),
    Man(man::Arguments),
}

fn main() -> ExitCode {
    // The main thread would wait for ever for the results of a thread that has died.
    let report_panic = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        report_panic(panic);
        process::exit(101);
    }));

    let result = match Cli::parse_from(std::env::args_os().map(pipeline::shield_puzzle)).command {
        Command::Solve(arguments) => solve::run(arguments),
        Command::Count(arguments) => count::run(arguments),
        Command::Candidates(arguments) => candidates::run(arguments),
        Command::Check(arguments) => check::run(arguments),
        Command::Hint(arguments) => hint::run(arguments),
        Command::Explain(arguments) => explain::run(arguments),
        Command::Rate(arguments) => rate::run(arguments),
        Command::Generate(arguments) => generate::run(arguments),
        Command::Canon(arguments) => canon::run(arguments),
        Command::Shuffle(arguments) => shuffle::run(arguments),
        Command::Split(arguments) => split::run(arguments),
        Command::Convert(arguments) => convert::run(arguments),
        Command::Print(arguments) => print::run(arguments),
        Command::Compare(arguments) => compare::run(arguments),
        Command::Report(arguments) => report::run(arguments),
        Command::Tune(arguments) => tune::run(arguments),
        Command::Reproduce(arguments) => reproduce::run(arguments),
        Command::Solvers(arguments) => solvers::run(&arguments),
        Command::Completions(arguments) => completions::run(&arguments, Cli::command()),
        Command::Man(arguments) => man::run(&arguments, Cli::command()),
    };
    let exit = result.unwrap_or_else(|error| {
        if error.downcast_ref().map(io::Error::kind) == Some(ErrorKind::BrokenPipe) {
            return Exit::Success;
        }
        present::tell(format_args!("{error:#}"));
        Exit::Error
    });
    ExitCode::from(exit as u8)
}
