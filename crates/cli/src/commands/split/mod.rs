//! `ninefold split`.

mod dealer;

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use anyhow::{Context, Result, ensure};
use clap::{Args, ValueHint};
use dealer::{Dealer, SIDES};
use ninefold::internal::{family_key, printable};
use ninefold::{FileFormat, Options, Rater, Record, Solver, Status, Writer};
use ninefold_data::Cells;
use ninefold_operations::solve::the_solution;

use crate::arguments::{Common, InputArguments, OutputArguments, RunArguments, has_extension};
use crate::pipeline::{
    self, Chunk, Destination, Ending, Exit, Files, Job, Page, Source, Table, lock,
};
use crate::present::{self, Format, Layout, counted, grouped};

const NAMES: [&str; SIDES] = ["train", "validation", "test"];
const EXTENSIONS: [&str; 5] = ["txt", "csv", "jsonl", "parquet", "npy"];
const MOST_STRATA: usize = 1000;

/// Split a data set into train, validation and test sets that share no solution
#[derive(Args)]
#[command(mut_arg("seed", |arg| arg.help("The seed [default: drawn and reported]")))]
#[command(after_help = "\
Puzzles are a family if their solutions differ only by renaming digits and moving rows and \
columns. Each family stays within one set, and each set gets the same mixture of grades.

Example:
  ninefold split puzzles.csv --out data --to parquet --seed 1")]
pub struct Arguments {
    /// The folder for the files train, validation and test
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    out: PathBuf,

    /// The relative sizes of train, validation and test. A set of size 0 gets no file
    #[arg(long, value_name = "A,B,C", default_value = "80,10,10", value_parser = parse_shares)]
    shares: [f64; SIDES],

    /// The files' format [default: that of the first INPUT, if it is one of these, or else csv]
    #[arg(long, value_name = "FORMAT", value_parser = EXTENSIONS)]
    to: Option<String>,

    /// Stratify by this column: split the rows of each value in the same shares [default: a column
    /// named grade, or else grades that Ninefold works out]
    #[arg(long, value_name = "COLUMN")]
    by: Option<String>,

    /// If there is no column to stratify by, grade only this many rows. Grading is slow, and chance
    /// evens out the grades of the rest
    #[arg(long, value_name = "ROWS", default_value_t = 20_000)]
    graded: u64,

    /// Show no progress
    #[arg(short, long)]
    quiet: bool,

    #[command(flatten)]
    input: InputArguments,

    #[command(flatten)]
    run: RunArguments,
}

fn parse_shares(text: &str) -> Result<[f64; SIDES]> {
    let share = |part: &str| part.trim().parse().ok().filter(|share| (0.0..1e15).contains(share));
    let shares = text
        .split(',')
        .map(share)
        .collect::<Option<Vec<f64>>>()
        .and_then(|all| all.try_into().ok());
    shares
        .filter(|all: &[f64; SIDES]| all.iter().sum::<f64>() > 0.0)
        .context("expected three sizes, such as 80,10,10 or 0.9,0,0.1")
}

pub fn run(
    Arguments { out, shares, to, by, graded, quiet, input, run }: Arguments,
) -> Result<Exit> {
    let files = Files::reading(&Source::resolve(&input.inputs)?);
    let of_input = || {
        EXTENSIONS.into_iter().find(|own| {
            input.inputs.first().is_some_and(|first| has_extension(Path::new(first), &[own]))
        })
    };
    let extension = to.as_deref().or_else(of_input).unwrap_or("csv");
    std::fs::create_dir_all(&out)
        .with_context(|| format!("cannot make the folder {}", out.display()))?;
    let mut sides = Vec::new();
    for (name, share) in NAMES.iter().zip(shares) {
        let path = out.join(name).with_extension(extension);
        // Rows of an earlier split would leak into this one.
        ensure!(
            share > 0.0 || !path.exists(),
            "{} is left from another split; remove it",
            path.display()
        );
        let open = || {
            Destination::open(Some(&path), &files)?
                .converting_to(Table::named(Some(&path), Some(Cells::Puzzle))?)
        };
        sides.push((share > 0.0).then(open).transpose()?);
    }
    let format = match extension {
        "txt" => FileFormat::Line,
        "jsonl" => FileFormat::Jsonl,
        _ => FileFormat::Csv,
    };
    let state = Arc::new(Mutex::new(State {
        dealer: Dealer::new(shares, run.seed()),
        sides,
        drops: BTreeSet::new(),
    }));
    let job =
        Split { format, writer: Writer::new(format, None), by, graded, state: Arc::clone(&state) };
    let common = Common {
        input,
        output: OutputArguments { format: Some(Format::Line), output: None, quiet },
        run,
    };
    let exit = pipeline::run(job, &common, common.run.options(false)?);

    let state = &mut *lock(&state);
    let (sides, exit) = (state.sides.drain(..).flatten().collect(), exit?);
    if exit == Exit::Success && state.dealer.families() > 0 {
        Destination::finish_all(sides, true)?;
    } else {
        present::tell("no file is written, since the split is not whole");
    }
    Ok(exit)
}

struct Split {
    format: FileFormat,
    writer: Writer,
    by: Option<String>,
    graded: u64,
    state: Arc<Mutex<State>>,
}

struct State {
    dealer: Dealer,
    sides: Vec<Option<Destination>>,
    /// What the format cannot hold.
    drops: BTreeSet<&'static str>,
}

fn column<'a>(record: &'a Record, wanted: &str) -> Option<&'a str> {
    record
        .columns()
        .find(|(name, _)| name.trim().eq_ignore_ascii_case(wanted))
        .map(|(_, value)| value)
}

impl Split {
    fn stratum<'a>(
        &self,
        index: u64,
        record: &'a Record,
        options: &Options,
    ) -> io::Result<Cow<'a, str>> {
        let Some(name) = &self.by else {
            let grade = || {
                Rater::for_grades()
                    .rate(record.puzzle(), options)
                    .grade()
                    .map_or("improper", |own| own.name())
            };
            return Ok(if index < self.graded { grade() } else { "not graded" }.into());
        };
        let missing = || {
            io::Error::other(format!("the record on line {} has no column {name:?}", record.line()))
        };
        column(record, name).map(Cow::from).ok_or_else(missing)
    }
}

impl Job for Split {
    const COLUMNS: &[&str] = &[];
    const ANSWERED: &[Status] = &[Status::Solved];
    const TELLS_STATUSES: bool = false;
    const OWNS_OUTPUT: bool = true;

    fn open(&mut self, first: Option<&Record>) -> String {
        self.writer = Writer::new(self.format, first);
        self.by = self.by.take().or_else(|| column(first?, "grade").map(|_| "grade".to_owned()));
        String::new()
    }

    fn work(&self, chunk: &Chunk, options: &Options, page: &mut Page) -> io::Result<()> {
        let outcomes = Solver::default().solve_indexed(chunk.puzzles(), options);
        let (mut rows, mut drops) = (Vec::with_capacity(outcomes.len()), BTreeSet::new());
        for ((index, record), outcome) in chunk.records().zip(&outcomes) {
            let family = (outcome.status() != Status::Unknown)
                .then(|| family_key(record.puzzle(), the_solution(outcome)));
            rows.push((family, self.stratum(index, record, options)?, self.writer.write(record)));
            drops.extend(self.writer.drops(record));
        }
        // A side depends on the rows before, so chunks take turns from here on.
        page.wait_for_turn()?;
        let (state, mut rows) = (&mut *lock(&self.state), rows.into_iter());
        let head = if state.dealer.families() == 0 && !outcomes.is_empty() {
            self.writer.head()
        } else {
            String::new()
        };
        let mut texts = [(); SIDES].map(|()| head.clone());
        state.drops.append(&mut drops);
        page.write_each(chunk, |record, page| {
            match rows.next().expect("each record has a row") {
                (Some(family), stratum, Ok(text)) => {
                    texts[state.dealer.deal(family, &stratum)] += &text
                }
                (None, ..) => {
                    page.refuse(chunk, record, "time ran out before its solution was found")
                }
                (.., Err(error)) => page.refuse(chunk, record, error),
            }
            Ok(Status::Solved)
        })?;
        if state.dealer.counts.len() > MOST_STRATA {
            return Err(io::Error::other(
                "--by takes a column with at most 1,000 different values",
            ));
        }
        let mut files = state
            .sides
            .iter_mut()
            .zip(texts)
            .filter_map(|(side, text)| Some((side.as_mut()?, text)));
        files.try_for_each(|(side, text)| {
            side.write(text.as_bytes()).map_err(|error| io::Error::other(format!("{error:#}")))
        })
    }

    fn close(&self, _layout: Layout) -> io::Result<Ending> {
        let (State { dealer, drops, .. }, mut text) = (&*lock(&self.state), Vec::new());
        drops.iter().for_each(|what| {
            present::tell(format_args!("{} cannot hold {what}; --to csv can", self.format))
        });
        if dealer.is_lopsided() {
            present::tell(
                "the sides are far from their shares, since a few families hold many of the rows",
            );
        }
        let totals = dealer.totals();
        writeln!(
            text,
            "{} in {} families",
            counted(totals.iter().sum::<u64>(), "row"),
            grouped(dealer.families() as u64)
        )?;
        writeln!(text, "  {:<12}{:>12}{:>12}{:>12}", "", NAMES[0], NAMES[1], NAMES[2])?;
        let mut strata: Vec<_> =
            dealer.counts.iter().map(|(name, counts)| (name.as_str(), *counts)).collect();
        strata.sort_by_key(|(name, _)| {
            name.parse::<ninefold::Grade>().map_or(u8::MAX, |grade| grade as u8)
        });
        for (name, counts) in strata.into_iter().chain([("all", totals)]) {
            let [train, validation, test] = counts.map(grouped);
            writeln!(text, "  {:<12}{train:>12}{validation:>12}{test:>12}", printable(name))?;
        }
        Ok(Ending { text, ..Ending::default() })
    }
}
