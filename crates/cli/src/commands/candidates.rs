//! `ninefold candidates`.

use std::io::{self, Write};

use anyhow::Result;
use clap::Args;
use ninefold::internal::framed;
use ninefold::{Options, Record, Status, TrueCandidates};
use ninefold_operations::Operation;
use ninefold_operations::candidates::FindCandidates;
use serde::Serialize;

use crate::arguments::Common;
use crate::pipeline::{self, Chunk, Exit, Job, Page};
use crate::present::{Answer, Styles};

/// List the digits that each cell holds in at least one solution
#[derive(Args)]
#[command(after_help = "\
The output has a group of digits for each cell. If every group is a single digit, the puzzle \
has exactly one solution. If --timeout or Ctrl-C stops the work, the digits that are not yet \
decided follow a question mark, as in 12?79.

Example:
  ninefold candidates ................+cage:3:r1c1r1c2 --format grid")]
pub struct Arguments {
    #[command(flatten)]
    common: Common,
}

pub fn run(Arguments { common }: Arguments) -> Result<Exit> {
    pipeline::run(FindCandidates, &common, common.run.options(false)?)
}

impl Job for FindCandidates {
    const COLUMNS: &[&str] = TrueCandidates::COLUMNS;
    const ANSWERED: &[Status] = &[Status::Unique, Status::Multiple];
    const LONGEST_CHUNK: usize = 64;

    fn work(&self, chunk: &Chunk, options: &Options, page: &mut Page) -> io::Result<()> {
        page.write_each(chunk, |record, page| {
            page.write_answer(record, &record.puzzle().true_candidates(options))
        })
    }
}

/// Numbers that could run together are parted by commas.
fn group(digits: impl Iterator<Item = u8>, record: &Record) -> String {
    let notation = record.notation();
    let are_numbers = notation.digit(record.puzzle().shape().side() as u8).to_string().len() > 1;
    Vec::from_iter(digits.map(|digit| notation.digit(digit).to_string())).join(if are_numbers {
        ","
    } else {
        ""
    })
}

/// One for each cell; `None` if there is no solution.
fn groups(found: &TrueCandidates, record: &Record) -> Option<Vec<String>> {
    let cell =
        |cell| match (group(found.digits(cell), record), group(found.undecided(cell), record)) {
            (proved, undecided) if undecided.is_empty() && !proved.is_empty() => proved,
            (proved, undecided) => format!("{proved}?{undecided}"),
        };
    let has_none = matches!(found.status(), Status::Impossible | Status::Invalid);
    (!has_none).then(|| record.puzzle().shape().cells().map(cell).collect())
}

impl Answer for TrueCandidates {
    const COLUMNS: &[&str] = &["candidates"];

    fn status(&self) -> Status {
        self.status()
    }

    fn write_line(&self, record: &Record, out: &mut Vec<u8>) -> io::Result<()> {
        match groups(self, record) {
            Some(groups) if self.status() == Status::Unknown => {
                write!(out, "unknown: {}", groups.join(" "))
            }
            Some(groups) => write!(out, "{}", groups.join(" ")),
            None => write!(out, "{}", self.status()),
        }
    }

    fn write_grid(&self, record: &Record, _styles: Styles, out: &mut Vec<u8>) -> io::Result<()> {
        let Some(groups) = groups(self, record) else { return writeln!(out, "{}", self.status()) };
        write!(out, "{}", framed(&groups, record.puzzle().shape()))?;
        match self.status() {
            Status::Unknown => writeln!(out, "unknown: the digits after a ? are not yet decided"),
            _ => Ok(()),
        }
    }

    fn json_fields(&self, record: &Record) -> impl Serialize {
        FindCandidates.respond(record, self)
    }

    fn csv_fields(&self, record: &Record) -> Vec<String> {
        vec![groups(self, record).unwrap_or_default().join(" ")]
    }
}
