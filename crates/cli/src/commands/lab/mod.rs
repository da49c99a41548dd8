//! The commands of the lab, and what they share: threads, progress, and how a report is printed.

pub mod compare;
mod entering;
pub mod report;
pub mod reproduce;
pub mod tune;

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use ninefold_lab::{Lab, Measure, Report};

use crate::arguments::{HardwareArguments, named};
use crate::pipeline::{Destination, Exit, Files, Interrupt};
use crate::present::{self, Format};

const BAR: &str = "{msg} {bar:30} {human_pos}/{human_len} in {elapsed}, about {eta} left";

#[derive(Args)]
struct Common {
    /// `line` and `grid` print the conclusion and the main tables; `json` and `csv` print the first
    /// table
    #[arg(long, default_value = "line", help_heading = "Output")]
    format: Format,

    /// Print to this file instead of standard output; the report still goes into its folder
    #[arg(short, long, value_name = "FILE", help_heading = "Output")]
    output: Option<PathBuf>,

    /// Show no progress, and do not say where the report is
    #[arg(short, long, help_heading = "Output")]
    quiet: bool,

    #[command(flatten)]
    hardware: HardwareArguments,
}

/// How a report shows its runs.
#[derive(Args)]
#[command(next_help_heading = "Report")]
struct Showing {
    /// What to judge solvers by [default: evaluations if runs are limited by --max-evaluations,
    /// and otherwise time]
    #[arg(long, value_parser = named::<Measure>(&["time", "evaluations"]))]
    measure: Option<Measure>,

    /// Show only these columns of a table, named as in tables/*.csv; without TABLE, those of the
    /// summary tables
    #[arg(long, value_name = "[TABLE=]A,B,...")]
    columns: Vec<String>,
}

impl Showing {
    fn apply(&self, lab: &Lab) -> Lab {
        let lab = self.measure.into_iter().fold(lab.clone(), Lab::measure);
        self.columns.iter().fold(lab, |lab, choice| {
            let (table, columns) = choice.split_once('=').unwrap_or(("summary", choice));
            lab.columns(table, columns.split(','))
        })
    }
}

impl Common {
    /// Has `work` make a report, and prints it. `None` means that it was interrupted.
    fn conduct(
        &self,
        files: &Files,
        work: impl FnOnce(&Lab) -> Result<Report>,
    ) -> Result<Option<Report>> {
        let mut destination = Destination::open(self.output.as_deref(), files)?;
        let (interrupt, bar) = (Interrupt::listen(), ProgressBar::hidden());
        if !self.quiet && io::stderr().is_terminal() {
            bar.set_style(ProgressStyle::with_template(BAR)?);
            bar.set_draw_target(ProgressDrawTarget::stderr());
        }
        let (for_progress, for_notes) = (bar.clone(), bar.clone());
        let lab = Lab::new()
            .threads(self.hardware.threads())
            .simd(self.hardware.simd)?
            .cancel(&interrupt.cancel);
        let lab =
            lab.on_progress(move |stage, done, total| show(&for_progress, stage, done, total));
        let report = work(&lab.on_note(move |note| for_notes.suspend(|| present::tell(note))));
        bar.finish_and_clear();
        if report.is_err() && interrupt.was_asked() {
            present::tell("interrupted; the finished runs are kept, and the same command resumes");
            return Ok(None);
        }
        let report = report?;
        let text = match self.format {
            Format::Line | Format::Grid => report.to_string(),
            Format::Json => report.json(),
            Format::Csv => report.csv(),
        };
        destination.write(text.as_bytes())?;
        destination.finish(true)?;
        if !self.quiet {
            present::tell(format_args!("the report is {}", report.page().display()));
        }
        Ok(Some(report))
    }
}

fn show(bar: &ProgressBar, stage: &str, done: u64, total: u64) {
    bar.set_length(total);
    bar.set_position(done);
    if bar.message() != stage {
        bar.set_message(stage.to_owned());
        bar.reset_eta();
    }
}

/// A solver's failure is a result, and no failure of the command.
fn exit(report: Option<Report>) -> Exit {
    if report.is_some() { Exit::Success } else { Exit::Interrupted }
}
