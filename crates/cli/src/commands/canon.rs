//! `ninefold canon`.

use std::io;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};

use anyhow::Result;
use clap::Args;
use ninefold::{Error, Fingerprint, Options, Record, Register, Status};
use ninefold_data::Cells;
use ninefold_operations::Operation;
use ninefold_operations::canonical::Canonical;

use crate::arguments::Common;
use crate::pipeline::{self, Chunk, Exit, Job, Page, lock};
use crate::present::{self, Answer, Equivalent, Format, grouped};

/// Give each puzzle's canonical form, which is the same for all equivalent puzzles
#[derive(Args)]
#[command(after_help = "\
Two puzzles are equivalent if renaming digits and moving rows and columns turns one into the \
other. The canonical form is the equivalent that sorts first as a string. Grids may be up to \
9x9.

Example:
  ninefold canon puzzles.txt --dedupe --original -o distinct.txt")]
pub struct Arguments {
    /// Drop each puzzle that is equivalent to an earlier one
    #[arg(long)]
    dedupe: bool,

    /// With --dedupe, write the puzzles as they came, and not in canonical form
    #[arg(long, requires = "dedupe")]
    original: bool,

    #[command(flatten)]
    common: Common,
}

pub fn run(Arguments { dedupe, original, common }: Arguments) -> Result<Exit> {
    let dropped = Arc::default();
    let job = Canon { known: dedupe.then(Mutex::default), original, dropped: Arc::clone(&dropped) };
    let exit = pipeline::run(job, &common, common.run.options(false)?)?;
    if dedupe && !common.output.quiet {
        present::tell(format_args!(
            "equivalent repeats dropped: {}",
            grouped(dropped.load(Ordering::Relaxed))
        ));
    }
    Ok(exit)
}

/// The status of a record that has no canonical form. Clashes are reported as for any command.
pub fn excuse(error: &Error, chunk: &Chunk, record: &Record, page: &mut Page) -> Status {
    if error.rule().is_none() && !record.puzzle().givens().clashes().is_empty() {
        return Status::Invalid;
    }
    page.refuse(chunk, record, error);
    if error.rule().is_some() { Status::Unsupported } else { Status::Unknown }
}

struct Canon {
    known: Option<Mutex<Register>>,
    original: bool,
    dropped: Arc<AtomicU64>,
}

impl Job for Canon {
    const COLUMNS: &[&str] = Equivalent::<true>::COLUMNS;
    const ANSWERED: &[Status] = &[Status::Solved];
    const TELLS_STATUSES: bool = false;

    fn array(&self) -> Option<Cells> {
        Some(Cells::Column("canonical"))
    }

    fn work(&self, chunk: &Chunk, options: &Options, page: &mut Page) -> io::Result<()> {
        let forms: Vec<_> =
            chunk.puzzles().map(|(_, puzzle)| Canonical.run(puzzle, options)).collect();
        let mut forms = forms.into_iter();
        // Of two equivalents the earlier one stays, so chunks take turns from here on.
        let mut known = self
            .known
            .as_ref()
            .map(|known| page.wait_for_turn().map(|()| lock(known)))
            .transpose()?;
        page.write_each(chunk, |record, page| {
            let form = forms.next().expect("each puzzle has a form or an error");
            let answer =
                Equivalent::<true>::new(form.map_err(|error| excuse(&error, chunk, record, page)));
            if let (Some(known), Ok(form)) = (&mut known, &answer.puzzle)
                && known.insert(&Fingerprint::of(form), 0).is_some()
            {
                self.dropped.fetch_add(1, Ordering::Relaxed);
                return Ok(answer.status());
            }
            let is_kept = self.original
                && answer.puzzle.is_ok()
                && matches!(page.format(), Format::Line | Format::Grid);
            let answer =
                if is_kept { Equivalent::new(Ok(record.puzzle().clone())) } else { answer };
            page.write_answer(record, &answer)
        })
    }
}
