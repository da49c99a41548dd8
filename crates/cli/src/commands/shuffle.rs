//! `ninefold shuffle`.

use std::io;

use anyhow::Result;
use clap::{Args, value_parser};
use ninefold::internal::Stop;
use ninefold::{Options, Puzzle, Record, Status};
use ninefold_data::Cells;
use ninefold_operations::shuffle::Shuffle;

use super::canon::excuse;
use crate::arguments::Common;
use crate::pipeline::{self, Chunk, Exit, Job, Page};
use crate::present::{Answer, Equivalent, grouped};

/// Make equivalent puzzles, by renaming digits and moving rows and columns at random
#[derive(Args)]
#[command(after_help = "\
In CSV and JSON, a solution that came with a puzzle is shuffled in the same way. The old \
solution moves to the field original_solution.")]
#[command(mut_arg("seed", |arg| arg.help("The seed [default: drawn and reported]")))]
pub struct Arguments {
    /// How many equivalents to make of each puzzle
    #[arg(short = 'n', long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = value_parser!(u64).range(1..=u64::MAX))]
    count: u64,

    #[command(flatten)]
    common: Common,
}

pub fn run(Arguments { count, common }: Arguments) -> Result<Exit> {
    let job =
        Shuffling { shuffle: Shuffle { seed: common.run.seed() }, count, has_solutions: false };
    pipeline::run(job, &common, common.run.options(false)?)
}

struct Shuffling {
    shuffle: Shuffle,
    count: u64,
    has_solutions: bool,
}

impl Job for Shuffling {
    const COLUMNS: &[&str] = Equivalent::<false>::COLUMNS;
    const ANSWERED: &[Status] = &[Status::Solved];
    const TELLS_STATUSES: bool = false;
    const SEES_FIRST: bool = true;

    fn open(&mut self, first: Option<&Record>) -> String {
        self.has_solutions = first.is_some_and(|first| first.solution().is_some());
        String::new()
    }

    fn appended_columns(&self) -> &'static [&'static str] {
        if self.has_solutions { &["original_solution"] } else { &[] }
    }

    fn array(&self) -> Option<Cells> {
        Some(Cells::Column("shuffled"))
    }

    fn work(&self, chunk: &Chunk, options: &Options, page: &mut Page) -> io::Result<()> {
        let mut indices = chunk.records().map(|(index, _)| index);
        page.write_each(chunk, |record, page| {
            let index = indices.next().expect("each record has an index");
            let mut next = self.shuffle.equivalents(index, record.puzzle());
            // A solution that cannot be read cannot be shuffled, and is left empty.
            let solution = record.solution().map(|grid| grid.ok().map(Puzzle::new));
            let mut next_solution =
                solution.iter().flatten().map(|grid| self.shuffle.equivalents(index, grid)).next();
            let text =
                |grid: &Puzzle| record.notation().for_tables().grid(grid.givens()).to_string();
            let original_solution = solution.iter().flatten().map(text).next();
            let mut stop = Stop::new(options);
            for made in 0..self.count {
                if stop.spend(10 * record.puzzle().shape().cell_count()).is_err() {
                    let (made, count) = (grouped(made), grouped(self.count));
                    page.note(
                        chunk,
                        record,
                        &format!("stopped after {made} of {count} equivalents"),
                    );
                    return Ok(Status::Unknown);
                }
                let shuffled = next().map_err(|error| excuse(&error, chunk, record, page));
                let carried = (solution.is_some() && shuffled.is_ok()).then(|| {
                    let grid = next_solution.as_mut().and_then(|next| next().ok());
                    record.with_solution(&grid.as_ref().map(text).unwrap_or_default())
                });
                let answer = Equivalent::<false> {
                    puzzle: shuffled,
                    original_solution: original_solution.clone(),
                };
                let status = page.write_answer(carried.as_ref().unwrap_or(record), &answer)?;
                if status != Status::Solved {
                    return Ok(status);
                }
                if self.count > 1 {
                    page.send_if_due()?;
                }
            }
            Ok(Status::Solved)
        })
    }
}
