//! `ninefold convert`.

use std::collections::BTreeMap;
use std::io;
use std::sync::Mutex;

use anyhow::{Context, Result, ensure};
use clap::Args;
use ninefold::{FileFormat, Options, Record, Status, Writer};

use ninefold_data::Cells;

use crate::arguments::{Common, Target, target};
use crate::pipeline::{self, Chunk, Ending, Exit, Job, Page, lock};
use crate::present::{self, Format, Layout, counted};

/// Write puzzles in a format that other programs import
#[derive(Args)]
#[command(after_help = "\
If the format cannot hold part of a puzzle, such as its label or pencil marks, a message says \
what was lost. If it cannot hold a puzzle at all, that is an error, and -o does not replace an \
existing file.

Examples:
  ninefold convert puzzles.csv -o puzzles.sdm
  ninefold convert killer.txt --to f-puzzles")]
pub struct Arguments {
    /// The format to write [default: by the extension of -o]
    #[arg(long, value_name = "FORMAT", value_parser = target())]
    to: Option<Target>,

    #[command(flatten)]
    common: Common,
}

pub fn run(Arguments { to, mut common }: Arguments) -> Result<Exit> {
    ensure!(common.output.format.is_none(), "convert takes --to, not --format");
    let by_name = common.output.output.as_deref().and_then(Target::of_file);
    let to = to.or(by_name).context("name the format with --to, such as --to sdk")?;
    let is_table = |own: Option<Target>| matches!(own, Some(Target::Table(_)));
    ensure!(
        by_name == Some(to) || !(is_table(by_name) || is_table(Some(to))),
        "Parquet and NumPy go into a file of their own kind: give -o NAME.parquet or -o NAME.npy, and leave out --to"
    );
    let format = to.text_format();
    common.output.format = Some(if is_table(by_name) { Format::Csv } else { Format::Line });
    let job = Convert { format, writer: Writer::new(format, None), counts: Mutex::default() };
    pipeline::run(job, &common, common.run.options(false)?)
}

struct Convert {
    format: FileFormat,
    writer: Writer,
    counts: Mutex<Counts>,
}

#[derive(Default)]
struct Counts {
    records: u64,
    written: u64,
    /// For each thing that the format cannot hold, the records that had it.
    dropped: BTreeMap<&'static str, u64>,
}

impl Job for Convert {
    const COLUMNS: &[&str] = &[];
    const ANSWERED: &[Status] = &[Status::Solved];
    const TELLS_STATUSES: bool = false;
    const OWNS_OUTPUT: bool = true;

    fn open(&mut self, first: Option<&Record>) -> String {
        self.writer = Writer::new(self.format, first);
        self.writer.head()
    }

    fn array(&self) -> Option<Cells> {
        Some(Cells::Puzzle)
    }

    fn work(&self, chunk: &Chunk, _options: &Options, page: &mut Page) -> io::Result<()> {
        let write = |(_, record)| (self.writer.write(record), self.writer.drops(record));
        let mut texts = chunk.records().map(write).collect::<Vec<_>>().into_iter();
        // Only the very first record has no separator before it.
        page.wait_for_turn()?;
        let counts = &mut *lock(&self.counts);
        counts.records += chunk.entries().count() as u64;
        page.write_each(chunk, |record, page| {
            match texts.next().expect("each record has a text or an error") {
                (Ok(text), drops) => {
                    page.text.extend(
                        if counts.written > 0 { self.writer.separator() } else { "" }.bytes(),
                    );
                    page.text.extend(text.bytes());
                    drops
                        .into_iter()
                        .for_each(|what| *counts.dropped.entry(what).or_default() += 1);
                    counts.written += 1;
                }
                (Err(error), _) => page.refuse(chunk, record, error),
            }
            Ok(Status::Solved)
        })
    }

    fn close(&self, _layout: Layout) -> io::Result<Ending> {
        let (counts, format) = (lock(&self.counts), self.format);
        for (what, &records) in &counts.dropped {
            present::tell(format_args!(
                "{format} cannot hold {what}; lost in {}",
                counted(records, "record")
            ));
        }
        if counts.written > 1 && self.writer.is_for_one_puzzle() {
            present::tell(format_args!(
                "other programs may read only the first puzzle of a file in {format}"
            ));
        }
        let is_incomplete = counts.written < counts.records;
        Ok(Ending { text: self.writer.tail().into(), is_incomplete, ..Ending::default() })
    }
}
