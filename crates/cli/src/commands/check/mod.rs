//! `ninefold check`.

mod accuracy;
mod audit;
mod each;
mod inspector;
mod known;
mod summary;

use std::time::Duration;

use anyhow::{Result, ensure};
use audit::Audit;
use clap::Args;
use each::Each;
use inspector::{Checks, Inspector};

use crate::arguments::Common;
use crate::pipeline::{self, Exit};
use crate::present::Format;

const USUAL_TIMEOUT: Duration = Duration::from_secs(30);

/// Find what is wrong with a puzzle, a game in progress, or a whole data set
#[derive(Args)]
#[command(after_help = "\
For one puzzle, check reports clashing digits, the player's mistakes, a likely typo if there is \
no solution, clues to add if there are several, and clues that are not needed. For several \
puzzles, it counts each kind of fault and says on which lines it is. The default --timeout is \
30 seconds.

Two puzzles are equivalent if renaming digits and moving rows and columns turns one into the \
other.

Examples:
  ninefold check game.sdk
  ninefold check test.csv --against train.csv.gz
  ninefold check results.csv --answers prediction --format json")]
pub struct Arguments {
    #[command(flatten)]
    checks: Checks,

    /// Report on each puzzle, in place of a summary; --format csv does so too
    #[arg(long, conflicts_with = "summary")]
    each: bool,

    /// Write a summary even if there is only one puzzle
    #[arg(long)]
    summary: bool,

    /// In the summary, list at most this many records for each kind of fault [default: 10, and
    /// 10000 in JSON]
    #[arg(long, value_name = "N")]
    limit: Option<usize>,

    #[command(flatten)]
    common: Common,
}

pub fn run(arguments: Arguments) -> Result<Exit> {
    let (common, format) = (&arguments.common, arguments.common.output.chosen_format()?);
    ensure!(
        !arguments.summary || format != Some(Format::Csv),
        "a summary is text or JSON, not CSV"
    );
    let options = common.run.options(false)?.timeout(common.run.timeout.unwrap_or(USUAL_TIMEOUT));
    let inspector = Inspector::new(&arguments.checks, &common.input, &options)?;
    if arguments.each || format == Some(Format::Csv) {
        return pipeline::run(Each(inspector), common, options);
    }
    let limit = arguments.limit.unwrap_or(if format == Some(Format::Json) { 10_000 } else { 10 });
    pipeline::run(Audit::new(inspector, limit, arguments.summary), common, options)
}
