//! `ninefold shuffle`.

use std::io;

use anyhow::Result;
use clap::{Args, value_parser};
use ninefold::{Options, Random, Status};

use crate::arguments::Common;
use crate::pipeline::{self, Chunk, Exit, Job, Page};
use crate::present::{Answer, Equivalent};

/// Give random equivalents: digits relabelled, and lines, bands and stacks swapped
#[derive(Args)]
#[command(mut_arg("seed", |arg| arg.help("The seed [default: drawn and reported]")))]
pub struct Arguments {
    /// How many for each puzzle
    #[arg(short = 'n', long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = value_parser!(u64).range(1..=u64::MAX))]
    count: u64,

    #[command(flatten)]
    common: Common,
}

pub fn run(Arguments { count, common }: Arguments) -> Result<Exit> {
    pipeline::run(Shuffle { count, seed: common.run.seed() }, &common, common.run.options(false)?)
}

struct Shuffle {
    count: u64,
    seed: u64,
}

impl Job for Shuffle {
    const COLUMNS: &[&str] = Equivalent::<false>::COLUMNS;
    const ANSWERED: &[Status] = &[Status::Solved];
    const TELLS_STATUSES: bool = false;

    fn work(&self, chunk: &Chunk, _options: &Options, page: &mut Page) -> io::Result<()> {
        let mut indices = chunk.records().map(|(index, _)| index);
        page.write_each(chunk, |record, page| {
            let mut random =
                Random::new(self.seed, indices.next().expect("each record has an index"));
            for _ in 0..self.count {
                page.write_answer(
                    record,
                    &Equivalent::<false>(Ok(record.puzzle().shuffled(&mut random))),
                )?;
                if self.count > 1 {
                    page.send_if_due()?;
                }
            }
            Ok(Status::Solved)
        })
    }
}
