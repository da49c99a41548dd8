//! Puzzles pass through once: read, work, write.
//!
//! Each worker takes a [`Chunk`] of the input, works on it, writes a [`Page`] of results, and hands
//! that to the [`Queue`], which writes the pages in order. So reading, solving and writing all
//! overlap, and memory does not grow with the input. The main thread only watches.

mod destination;
mod exit;
mod files;
mod input;
mod interrupt;
mod page;
mod progress;
mod queue;
mod source;
mod table;
mod tally;

use std::io::{self, IsTerminal};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
pub use ninefold::internal::lock;
use ninefold::{Options, Record, Status};
use ninefold_data::Cells;

pub use destination::Destination;
pub use exit::Exit;
pub use files::Files;
use input::Input;
pub use input::{Chunk, read_each};
pub use interrupt::Interrupt;
pub use page::Page;
use progress::Progress;
use queue::Queue;
pub use source::{Source, shield_puzzle};
pub use table::Table;

use crate::arguments::Common;
use crate::present::{self, Format, Layout};

/// Longer chunks keep more lanes full; shorter ones let the threads finish together.
const CHUNK_TIME: Duration = Duration::from_millis(8);
const TICK: Duration = Duration::from_millis(50);

/// What a command does to each puzzle.
pub trait Job: Send + Sync + 'static {
    /// The CSV columns between the status and the label.
    const COLUMNS: &[&str];
    /// The statuses that count as the answer asked for.
    const ANSWERED: &[Status];
    /// A record takes several lines even in the line format, so empty lines part the records.
    const SPANS_LINES: bool = false;
    /// Work whose time varies widely takes few records at once, so that threads share the slow ones.
    const LONGEST_CHUNK: usize = 2048;
    /// Whether the summary counts the statuses.
    const TELLS_STATUSES: bool = true;

    /// It writes a document of its own, with no header and no place kept for an unreadable record.
    const OWNS_OUTPUT: bool = false;

    /// Whether it is shown the first record when it is opened.
    const SEES_FIRST: bool = Self::OWNS_OUTPUT;

    /// What stands before the first record.
    fn open(&mut self, _first: Option<&Record>) -> String {
        String::new()
    }

    /// More columns of CSV, which only some calls have. They come last, so that the others keep their
    /// places. This is asked once it is open.
    fn appended_columns(&self) -> &'static [&'static str] {
        &[]
    }

    /// What it puts into a NumPy array, if anything.
    fn array(&self) -> Option<Cells> {
        None
    }

    /// What stands after the last record.
    fn close(&self, _layout: Layout) -> io::Result<Ending> {
        Ok(Ending::default())
    }

    /// Files that it reads beside the input, and that the output must spare too.
    fn other_sources(&self) -> &[Source] {
        &[]
    }

    /// Whether a record that it refuses leaves no trace in the output, which is then incomplete.
    fn leaves_refused_out(&self) -> bool {
        false
    }

    /// Whether it needs the screen for itself, in place of the progress bar.
    fn draws_on_screen(&self) -> bool {
        false
    }

    fn work(&self, chunk: &Chunk, options: &Options, page: &mut Page) -> io::Result<()>;
}

#[derive(Default)]
pub struct Ending {
    pub text: Vec<u8>,
    /// The exit status is at least this.
    pub exit: Exit,
    /// The text lacks records, and must not take the place of a file.
    pub is_incomplete: bool,
}

struct Shared<J> {
    job: J,
    options: Options,
    layout: Layout,
    input: Mutex<Input>,
    queue: Queue,
}

pub fn run<J: Job>(mut job: J, arguments: &Common, options: Options) -> Result<Exit> {
    let sources = Source::resolve(&arguments.input.inputs)?;
    let mut input = Input::new(&sources, &arguments.input, arguments.output.quiet)?;
    let spared = [&sources, job.other_sources()].concat();
    let (path, format) = (arguments.output.output.as_deref(), arguments.output.chosen_format()?);
    let table = Table::named(path, job.array())?;
    let mut destination =
        Destination::open(path, &Files::reading(&spared))?.converting_to(table)?;
    let is_typing = sources.iter().any(Source::is_keyboard);
    let is_watched = !arguments.output.quiet && io::stderr().is_terminal();
    if is_typing && is_watched {
        present::tell("type or paste puzzles; Ctrl-D ends");
    }

    let format = format.unwrap_or_else(|| {
        if destination.is_terminal() && input.seems_single() { Format::Grid } else { Format::Line }
    });
    let first = if format == Format::Csv || J::SEES_FIRST { input.first() } else { None };
    let opening = job.open(first);
    let layout = Layout {
        format,
        styles: destination.styles(),
        columns: J::COLUMNS,
        // They last as long as the program does.
        carried: present::carried_columns(first).leak(),
        appended: job.appended_columns(),
        parts_records: !J::OWNS_OUTPUT
            && (format == Format::Grid || (format == Format::Line && J::SPANS_LINES)),
        keeps_places: !J::OWNS_OUTPUT,
        quiet: arguments.output.quiet,
    };
    if format == Format::Csv && !J::OWNS_OUTPUT {
        let mut header = Vec::new();
        present::write_csv_header(layout, &mut header)?;
        destination.write(&header)?;
    }
    destination.write(opening.as_bytes())?;

    let (interrupt, started) = (Interrupt::listen(), Instant::now());
    let mut progress = Progress::new(is_watched && !is_typing && !job.draws_on_screen(), &sources);
    let options = progress.follow(options.cancel(&interrupt.cancel));
    let queue = Queue::new(destination, progress.clone());
    let shared = Arc::new(Shared { job, options, layout, input: input.into(), queue });
    start_worker(&shared, 1).context("cannot start a thread")?;
    while !shared.queue.wait_until_done(TICK) {
        if interrupt.was_asked() {
            shared.queue.close();
        }
        progress.tick();
    }
    progress.clear();

    let (mut destination, tally) = shared.queue.finish()?;
    let ending = shared.job.close(layout)?;
    destination.write(&ending.text)?;
    let is_interrupted = interrupt.was_asked();
    let lacks_records =
        ending.is_incomplete || (shared.job.leaves_refused_out() && tally.has_refused);
    destination
        .finish(!is_interrupted && !tally.input_failed && !lacks_records && tally.has_read())?;
    if is_interrupted {
        present::tell(format_args!(
            "interrupted after {}",
            tally.summary(started.elapsed(), J::TELLS_STATUSES)
        ));
        return Ok(Exit::Interrupted);
    }
    if tally.records() == 0 && !tally.input_failed {
        present::tell("the input holds no puzzle");
    } else if is_watched && tally.records() > 0 {
        eprintln!("{}", tally.summary(started.elapsed(), J::TELLS_STATUSES));
    }
    Ok(tally.exit(J::ANSWERED).max(ending.exit))
}

/// Workers are never joined: after Ctrl-C, one may still be waiting for input.
fn start_worker<J: Job>(shared: &Arc<Shared<J>>, number: usize) -> io::Result<()> {
    let shared = Arc::clone(shared);
    thread::Builder::new().spawn(move || work(&shared, number)).map(drop)
}

fn work<J: Job>(shared: &Arc<Shared<J>>, number: usize) {
    let alone = shared.options.clone().threads(1);
    let mut owes_a_worker = number < shared.options.thread_count();
    let (mut chunk, mut length) = (Chunk::default(), 1);
    while let Some(ticket) = take(shared, length, &mut chunk) {
        // Each worker starts the next, so that one puzzle does not pay for all threads.
        if std::mem::take(&mut owes_a_worker) {
            let _ = start_worker(shared, number + 1);
        }
        let options = if chunk.is_last { &shared.options } else { &alone };
        let (started, mut page) = (Instant::now(), Page::new(shared.layout, &shared.queue, ticket));
        let worked = shared.job.work(&chunk, options, &mut page);
        let pace = CHUNK_TIME.div_duration_f64(started.elapsed()).min(16.0);
        length = ((chunk.len() as f64 * pace) as usize).clamp(1, J::LONGEST_CHUNK);
        page.finish(worked);
    }
    shared.queue.close();
}

/// Reads the next chunk, and gets it a place in the queue.
fn take<J>(shared: &Shared<J>, length: usize, chunk: &mut Chunk) -> Option<u64> {
    let mut input = lock(&shared.input);
    input.read(length, chunk).then(|| shared.queue.issue_ticket())?
}
