//! `ninefold count`.

use std::io::{self, Write};

use anyhow::Result;
use clap::{Args, value_parser};
use ninefold::{Count, Grid, Options, Record, Status};
use ninefold_operations::count::{CountResponse, CountSolutions, USUAL_LIMIT};
use serde::Serialize;

use crate::arguments::Common;
use crate::pipeline::{self, Chunk, Exit, Job, Page};
use crate::present::{Answer, Drawing, Format, Layout, Styles, write_csv_record};

/// Count or list each puzzle's solutions
#[derive(Args)]
pub struct Arguments {
    /// Stop at this many solutions, and print the count as N+
    #[arg(long, value_name = "N", default_value_t = USUAL_LIMIT)]
    #[arg(value_parser = value_parser!(u64).range(1..=u64::MAX))]
    limit: u64,

    /// Print the solutions themselves, with an empty line between puzzles
    #[arg(long)]
    list: bool,

    #[command(flatten)]
    common: Common,
}

const COUNTED: &[Status] = &[Status::Unique, Status::Solved, Status::Multiple, Status::Impossible];

pub fn run(Arguments { limit, list, common }: Arguments) -> Result<Exit> {
    let options = common.run.options(false)?;
    if list {
        pipeline::run(Listing { limit }, &common, options)
    } else {
        pipeline::run(CountSolutions { limit }, &common, options)
    }
}

impl Job for CountSolutions {
    const COLUMNS: &[&str] = Count::COLUMNS;
    const ANSWERED: &[Status] = COUNTED;

    fn work(&self, chunk: &Chunk, options: &Options, page: &mut Page) -> io::Result<()> {
        let puzzles = chunk.puzzles().map(|(_, puzzle)| puzzle);
        page.write_answers(chunk, &self.run_batch(puzzles, options))
    }
}

impl Answer for Count {
    const COLUMNS: &[&str] = &["count", "complete"];

    fn status(&self) -> Status {
        self.status()
    }

    fn write_line(&self, _record: &Record, out: &mut Vec<u8>) -> io::Result<()> {
        match self.status() {
            status @ (Status::Invalid | Status::Unknown) => write!(out, "{status}"),
            _ => write!(out, "{self}"),
        }
    }

    fn write_grid(&self, record: &Record, styles: Styles, out: &mut Vec<u8>) -> io::Result<()> {
        write!(out, "{}", Drawing::new(record, styles))?;
        match self.status() {
            Status::Invalid => writeln!(out, "invalid"),
            Status::Unknown => writeln!(out, "unknown: stopped at {self} solutions"),
            Status::Unique => writeln!(out, "1 solution"),
            _ => writeln!(out, "{self} solutions"),
        }
    }

    fn json_fields(&self, _record: &Record) -> impl Serialize {
        CountResponse::from(*self)
    }

    fn csv_fields(&self, _record: &Record) -> Vec<String> {
        vec![self.solutions().to_string(), self.is_complete().to_string()]
    }
}

/// Solutions are written as they are found, since there can be too many to hold.
struct Listing {
    limit: u64,
}

impl Job for Listing {
    const COLUMNS: &[&str] = &["solution"];
    const ANSWERED: &[Status] = COUNTED;
    const SPANS_LINES: bool = true;

    fn work(&self, chunk: &Chunk, options: &Options, page: &mut Page) -> io::Result<()> {
        page.write_each(chunk, |record, page| {
            let layout = page.layout();
            let mut solutions = record.puzzle().solutions_with(options);
            if layout.format == Format::Json {
                write!(page.text, r#"{{"solutions":["#)?;
            }
            for (number, solution) in (0..self.limit).zip(&mut solutions) {
                write_solution(record, number, &solution, layout, &mut page.text)?;
                page.send_if_due()?;
            }
            let count = solutions.so_far();
            write_ending(record, count, layout, &mut page.text)?;
            if count.solutions() == self.limit {
                page.note(chunk, record, "the list ends at the limit; --limit raises it");
            }
            Ok(count.status())
        })
    }
}

fn write_solution(
    record: &Record,
    number: u64,
    solution: &Grid,
    layout: Layout,
    out: &mut Vec<u8>,
) -> io::Result<()> {
    let line = record.notation().grid(solution);
    match layout.format {
        Format::Line => writeln!(out, "{line}"),
        Format::Grid => {
            write!(out, "{}", Drawing::new(record, layout.styles).solved(Some(solution), None))
        }
        Format::Json => write!(out, "{}\"{line}\"", if number == 0 { "" } else { "," }),
        Format::Csv => {
            write_csv_record(record, Status::Solved.name(), vec![line.to_string()], layout, out)
        }
    }
}

fn write_ending(
    record: &Record,
    count: Count,
    layout: Layout,
    out: &mut Vec<u8>,
) -> io::Result<()> {
    let status = count.status();
    match layout.format {
        Format::Json => {
            // The other fields join the object that is already open: a comma takes their brace's place.
            out.push(b']');
            let brace = out.len();
            count.write(record, layout, out)?;
            out[brace] = b',';
            Ok(())
        }
        _ if count.solutions() > 0 && status != Status::Unknown => Ok(()),
        Format::Csv => write_csv_record(record, status.name(), vec![String::new()], layout, out),
        Format::Line | Format::Grid => writeln!(out, "{status}"),
    }
}
