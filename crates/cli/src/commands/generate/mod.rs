//! `ninefold generate`.

mod instances;
mod request;
mod writing;

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use clap::{Args, ValueHint};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use ninefold::{Options, Progress, Puzzle, Rater, Shape};
use ninefold_data::Cells;
use request::Request;
use writing::Writer;

use crate::arguments::{InputArguments, OutputArguments, RunArguments};
use crate::pipeline::{Destination, Exit, Files, Interrupt, Source, Table, read_each};
use crate::present::{self, Format, grouped};

/// How often progress is shown on a terminal, and elsewhere.
const ON_SCREEN: Duration = Duration::from_millis(500);
const IN_A_LOG: Duration = Duration::from_secs(10);

/// Make new puzzles of a chosen difficulty, size or variant
#[derive(Args)]
#[command(after_help = "\
Examples:
  ninefold generate -n 200 --difficulty expert --symmetry rotate-180 -o book.txt
  ninefold generate --rating 9.3.. --timeout 60
  ninefold generate -n 20 --variant killer --difficulty medium | ninefold print -o killers.pdf
  ninefold generate --rules diagonal --variant thermo+kropki
  ninefold generate --technique x-wing --format json
  ninefold generate -n 10 --size 50 --rules latin --fill 70")]
#[command(mut_arg("timeout", |arg| arg.help("End the run after this long, and keep its puzzles")))]
#[command(mut_arg("size", |arg| arg.help("The grid's size, from 4 to 25; with --fill, to 64 [default: that of the pattern, or 9]")))]
#[command(mut_arg("rules", |arg| arg.help("Rules that every puzzle has, such as diagonal+anti-knight; with --fill, only box or latin")))]
#[command(mut_arg("seed", |arg| arg.help("The seed [default: drawn and reported]")))]
pub struct Arguments {
    /// How many puzzles to make
    #[arg(short = 'n', long, value_name = "N", default_value_t = 1)]
    count: u64,

    #[command(flatten)]
    request: Request,

    /// Make instances for benchmarks: random full grids, up to 64x64, of which this share of the
    /// cells is kept. They may have many solutions
    #[arg(long, value_name = "PERCENT", value_parser = instances::parse_percent)]
    #[arg(conflicts_with_all = ["difficulty", "rating", "technique", "clues", "symmetry", "pattern", "minimal"])]
    #[arg(conflicts_with_all = ["variant", "solver", "method", "agreement", "max_evaluations"])]
    fill: Option<f64>,

    /// Make no puzzle that is equivalent to one in this file. From 8x8 up, also avoid the solutions
    /// of its puzzles
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, conflicts_with = "fill")]
    exclude: Vec<OsString>,

    /// Limit the work of each run of the solver [default: about what it needs to fill a grid]
    #[arg(long, value_name = "N", help_heading = "Other solvers")]
    max_evaluations: Option<u64>,

    #[command(flatten)]
    output: OutputArguments,

    #[command(flatten)]
    run: RunArguments,
}

pub fn run(
    Arguments { count, request, fill, exclude, max_evaluations, output, run }: Arguments,
) -> Result<Exit> {
    if let Some(percent) = fill {
        let shape = request.shape.shape_to_make("generate --fill", &["box", "latin"])?;
        return write_instances(shape.unwrap_or(Shape::CLASSIC), percent, count, &output, &run);
    }
    let mut files = Files::default();
    request.pattern_file().into_iter().for_each(|path| files.add_input(path));
    let excluded = if exclude.is_empty() { Vec::new() } else { Source::resolve(&exclude)? };
    files.add_sources(&excluded);
    let reading = InputArguments::of_shape(request.shape.clone().boxes_alone());
    let (mut generator, destination) = (request.generator()?, open(&output, &files)?);
    // A record that cannot be read might be the very one that comes again.
    read_each(&excluded, &reading, |place, entry| {
        let record = entry.map_err(|error| anyhow!("{place}: {}", error.cause()))?;
        generator = std::mem::take(&mut generator).exclude([record.puzzle()]);
        Ok(())
    })?;
    let usual = if destination.is_terminal() && count == 1 { Format::Grid } else { Format::Line };
    let (options, interrupt) = (run.options(true)?, Interrupt::listen());
    let mut writer =
        Writer::new(destination, output.chosen_format()?.unwrap_or(usual), options.thread_count())?;
    let options =
        options.cancel(&interrupt.cancel).max_evaluations(max_evaluations.unwrap_or(u64::MAX));

    let (mut meter, mut written) = (Meter::new(count, output.quiet), Ok(()));
    let progress = generator.generate_with(count, &options, |puzzles, progress| {
        if written.is_ok() && !puzzles.is_empty() {
            written = meter.make_way(writer.is_terminal(), || writer.write(puzzles));
        }
        if written.is_err() {
            interrupt.cancel.cancel();
        }
        meter.show(progress);
    });
    meter.bar.finish_and_clear();
    let progress = written.and(progress.map_err(Into::into))?;
    writer.finish(progress.made() == count)?;

    if progress.audited() > 0 {
        let (ambiguous, audited) = (progress.ambiguous(), progress.audited());
        let share = 100.0 * ambiguous as f64 / audited as f64;
        meter.tell(format!(
            "the audit held back {ambiguous} of {audited} puzzles as ambiguous ({share:.1}%)"
        ));
    }
    if progress.made() < count {
        let exit = tell_missing(progress.made(), count, &interrupt);
        if let Some(puzzle) = progress.nearest() {
            meter.tell(format!(
                "the best try has {}: {puzzle}",
                describe(puzzle, Duration::from_secs(1))
            ));
        }
        return Ok(exit);
    } else if meter.is_watched && count > 1 {
        eprintln!("{} puzzles in {}", grouped(count), present::duration(meter.bar.elapsed()));
    }
    Ok(Exit::Success)
}

fn open(output: &OutputArguments, files: &Files) -> Result<Destination> {
    let path = output.output.as_deref();
    Destination::open(path, files)?.converting_to(Table::named(path, Some(Cells::Puzzle))?)
}

fn write_instances(
    shape: Shape,
    percent: f64,
    count: u64,
    output: &OutputArguments,
    run: &RunArguments,
) -> Result<Exit> {
    let destination = open(output, &Files::default())?;
    let (options, interrupt) = (run.options(true)?, Interrupt::listen());
    let mut writer = Writer::new(destination, output.chosen_format()?.unwrap_or(Format::Line), 1)?;
    let made = instances::write(
        shape,
        percent,
        count,
        run,
        &options.cancel(&interrupt.cancel),
        &mut writer,
    )?;
    writer.finish(made == count)?;
    Ok(if made < count { tell_missing(made, count, &interrupt) } else { Exit::Success })
}

fn tell_missing(made: u64, count: u64, interrupt: &Interrupt) -> Exit {
    let (cause, exit) = if interrupt.was_asked() {
        ("interrupted", Exit::Interrupted)
    } else {
        ("out of time", Exit::Unanswered)
    };
    present::tell(format_args!(
        "{cause}: {} made, {} missing",
        grouped(made),
        grouped(count - made)
    ));
    exit
}

/// Its clues, and what can be found out about it in this time.
fn describe(puzzle: &Puzzle, time: Duration) -> String {
    let (options, clues) = (Options::new().threads(1).timeout(time), puzzle.givens().clue_count());
    let rating = Rater::new().rate(puzzle, &options);
    match (rating.er(), rating.lower_bound()) {
        (Some(er), _) => format!("{clues} clues and rates {er:.1}"),
        (_, Some(bound)) => format!("{clues} clues and rates {bound:.1}+"),
        _ => format!("{clues} clues and {} solutions", puzzle.count_with(1000, &options)),
    }
}

/// Shows progress once the work has proved long.
struct Meter {
    bar: ProgressBar,
    is_quiet: bool,
    is_watched: bool,
    last_shown: Instant,
    /// The best try, and its description.
    nearest: Option<(Puzzle, String)>,
}

impl Meter {
    fn new(count: u64, is_quiet: bool) -> Self {
        let style =
            ProgressStyle::with_template("{bar:20} {wide_msg}").expect("the template is sound");
        let bar = ProgressBar::with_draw_target(Some(count), ProgressDrawTarget::hidden())
            .with_style(style);
        let is_watched = !is_quiet && io::stderr().is_terminal();
        Self { bar, is_quiet, is_watched, last_shown: Instant::now(), nearest: None }
    }

    fn tell(&self, text: String) {
        if !self.is_quiet {
            present::tell(text);
        }
    }

    fn make_way<T>(&self, shares_screen: bool, write: impl FnOnce() -> T) -> T {
        if shares_screen { self.bar.suspend(write) } else { write() }
    }

    fn show(&mut self, progress: &Progress) {
        if self.is_quiet
            || self.last_shown.elapsed() < if self.is_watched { ON_SCREEN } else { IN_A_LOG }
        {
            return;
        }
        if self.nearest.as_ref().map(|(puzzle, _)| puzzle) != progress.nearest() {
            let describe = |puzzle| format!("; the best has {}", describe(puzzle, ON_SCREEN / 5));
            self.nearest = progress.nearest().map(|puzzle| (puzzle.clone(), describe(puzzle)));
        }
        let [made, count, tried] =
            [progress.made(), self.bar.length().unwrap_or(0), progress.tried()].map(grouped);
        let (seconds, nearest) =
            (self.bar.elapsed().as_secs(), self.nearest.as_ref().map_or("", |nearest| &nearest.1));
        let text = format!("{made} of {count} in {seconds} s, {tried} tried{nearest}");
        if self.is_watched {
            self.bar.set_draw_target(ProgressDrawTarget::stderr());
            self.bar.set_position(progress.made());
            self.bar.set_message(text);
        } else {
            present::tell(text);
        }
        self.last_shown = Instant::now();
    }
}
