//! `ninefold explain`.

use std::io;

use anyhow::{Result, ensure};
use clap::Args;
use ninefold::{Options, Record, Status};
use ninefold_data::Cells;
use ninefold_operations::explain::Explain;

use crate::arguments::{Common, TutorArguments, has_extension};
use crate::pipeline::{self, Chunk, Ending, Exit, Job, Page};
use crate::present::{Answer, Format, Layout, Lesson, walkthrough};

/// Explain every step from a position to the solution
#[derive(Args)]
#[command(after_help = "\
Examples:
  ninefold explain examples/game.txt
  ninefold explain examples/game.txt -o steps.html")]
pub struct Arguments {
    /// Write one self-contained web page that draws each step [default: if -o ends in .html]
    #[arg(long)]
    html: bool,

    /// Add the grid and the candidates as they stand before each step, for training a model
    #[arg(long, conflicts_with = "html")]
    states: bool,

    #[command(flatten)]
    tutor: TutorArguments,

    #[command(flatten)]
    common: Common,
}

pub fn run(Arguments { html, states, tutor, mut common }: Arguments) -> Result<Exit> {
    let output = &mut common.output;
    ensure!(!html || output.format.is_none(), "--html and --format exclude each other");
    let is_html = html
        || (output.format.is_none()
            && output.output.iter().any(|path| has_extension(path, &["html", "htm"])));
    if is_html {
        output.format = Some(Format::Line);
    }
    let job =
        Explaining { explain: Explain::with_tutor(tutor.tutor()?), is_html, has_states: states };
    pipeline::run(job, &common, common.run.options(false)?)
}

struct Explaining {
    explain: Explain,
    is_html: bool,
    has_states: bool,
}

impl Job for Explaining {
    const COLUMNS: &[&str] = Lesson::COLUMNS;
    const ANSWERED: &[Status] = &[Status::Unique];
    const SPANS_LINES: bool = true;
    const LONGEST_CHUNK: usize = 16;

    fn open(&mut self, _first: Option<&Record>) -> String {
        if self.is_html { walkthrough::FRAME[0] } else { "" }.to_owned()
    }

    fn appended_columns(&self) -> &'static [&'static str] {
        if self.has_states { &["grid", "candidates"] } else { &[] }
    }

    fn array(&self) -> Option<Cells> {
        self.has_states.then_some(Cells::Step)
    }

    fn leaves_refused_out(&self) -> bool {
        self.is_html
    }

    fn close(&self, _layout: Layout) -> io::Result<Ending> {
        let text = if self.is_html { walkthrough::FRAME[1] } else { "" }.into();
        Ok(Ending { text, ..Ending::default() })
    }

    fn work(&self, chunk: &Chunk, options: &Options, page: &mut Page) -> io::Result<()> {
        page.write_each(chunk, |record, page| {
            if self.is_html
                && let Err(refusal) = walkthrough::check(record)
            {
                page.refuse(chunk, record, refusal);
                return Ok(Status::Unknown);
            }
            let lesson = Lesson::explanation(self.explain.teach(record, options), self.has_states);
            if self.is_html {
                walkthrough::write(record, &lesson, &mut page.text)?;
            } else {
                page.write_answer(record, &lesson)?;
            }
            page.send_if_due()?;
            Ok(lesson.status())
        })
    }
}
