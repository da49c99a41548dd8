//! `ninefold hint`.

use std::io;

use anyhow::Result;
use clap::{Args, ValueEnum};
use ninefold::{Options, Status};
use ninefold_operations::explain::Hint;

use crate::arguments::{Common, TutorArguments};
use crate::pipeline::{self, Chunk, Exit, Job, Page};
use crate::present::{Answer, Lesson};

/// Give the next step from a player's position, or say what is already wrong
#[derive(Args)]
#[command(after_help = "\
To give your position, put the puzzle's grid in a file, and below it the grid as you have it \
now. In a hint, r3c7 means row 3, column 7.

A pencil-mark grid or a HoDoKu line can also hold the candidates that you have crossed out. In \
a HoDoKu line, a + marks a digit that you entered, and 213 removes the 2 from row 1, column 3:
  :0000:x:1+6...7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3..:213::

Example:
  ninefold hint examples/game.txt --depth where")]
pub struct Arguments {
    /// How much to give away
    #[arg(long, default_value = "move")]
    depth: Depth,

    #[command(flatten)]
    tutor: TutorArguments,

    #[command(flatten)]
    common: Common,
}

#[derive(Clone, Copy, ValueEnum)]
enum Depth {
    /// Where to look
    #[value(alias = "1")]
    Where,
    /// Also which technique
    #[value(alias = "2")]
    Technique,
    /// Also the reasoning and the move
    #[value(alias = "3")]
    Move,
}

pub fn run(Arguments { depth, tutor, common }: Arguments) -> Result<Exit> {
    let depth = match depth {
        Depth::Where => ninefold_operations::Depth::Where,
        Depth::Technique => ninefold_operations::Depth::Technique,
        Depth::Move => ninefold_operations::Depth::Move,
    };
    let job = Hinting { hint: Hint::with_tutor(tutor.tutor()?), depth };
    pipeline::run(job, &common, common.run.options(false)?)
}

struct Hinting {
    hint: Hint,
    depth: ninefold_operations::Depth,
}

impl Job for Hinting {
    const COLUMNS: &[&str] = Lesson::COLUMNS;
    const ANSWERED: &[Status] = &[Status::Unique];
    const LONGEST_CHUNK: usize = 64;

    fn work(&self, chunk: &Chunk, options: &Options, page: &mut Page) -> io::Result<()> {
        page.write_each(chunk, |record, page| {
            let lesson = Lesson::hint(self.hint.teach(record, options), self.depth);
            page.write_answer(record, &lesson)
        })
    }
}
