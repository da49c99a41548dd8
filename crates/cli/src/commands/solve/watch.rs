//! `--watch`: one puzzle's search as an animation on standard error.

use std::fmt::Write;
use std::io;
use std::sync::Mutex;
use std::thread::sleep;
use std::time::{Duration, Instant};

use anstream::{AutoStream, ColorChoice};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};
use ninefold::{Record, Snapshot, Solver, Value};

use crate::present::{self, Drawing, Styles, grouped};

const FRAME: Duration = Duration::from_millis(80);

/// A frame spans one iteration in this many of those so far, so the film speeds up as it goes.
const ACCELERATION: u64 = 20;

/// The frames whose costs are charted.
const HISTORY: usize = 48;

pub(super) struct Watch {
    record: Record,
    solver: String,
    styles: Styles,
    /// It redraws in place, fits the screen, and wipes itself off when dropped.
    screen: ProgressBar,
    film: Mutex<Film>,
}

struct Film {
    costs: Vec<u32>,
    next_iteration: u64,
    last_frame: Instant,
}

impl Watch {
    /// Says so if it is not.
    pub fn is_possible() -> bool {
        let is_possible = !ProgressDrawTarget::stderr().is_hidden();
        if !is_possible {
            present::tell("--watch needs a terminal on standard error; going on without it");
        }
        is_possible
    }

    pub fn new(record: &Record, solver: &Solver) -> Self {
        let style = ProgressStyle::with_template("{msg}").expect("the template is sound");
        let has_colour = AutoStream::choice(&io::stderr()) != ColorChoice::Never;
        let film = Film { costs: Vec::new(), next_iteration: 0, last_frame: Instant::now() };
        Self {
            record: record.clone(),
            solver: ninefold::internal::printable(&solver.to_string()),
            styles: if has_colour { Styles::COLOUR } else { Styles::MONOCHROME },
            screen: ProgressBar::no_length()
                .with_style(style)
                .with_finish(ProgressFinish::AndClear),
            film: film.into(),
        }
    }

    pub fn show(&self, snapshot: &Snapshot) {
        let mut film = crate::pipeline::lock(&self.film);
        let (iteration, is_solved) = (snapshot.work().iterations, snapshot.best_cost() == 0);
        let time_left = FRAME.saturating_sub(film.last_frame.elapsed());
        if iteration < film.next_iteration && !is_solved && !time_left.is_zero() {
            return;
        }
        sleep(time_left);
        film.costs.push(snapshot.grid().cost());
        if film.costs.len() > HISTORY {
            film.costs.remove(0);
        }
        self.screen.set_message(self.frame(snapshot, &film.costs));
        film.next_iteration = iteration + 1 + iteration / ACCELERATION;
        film.last_frame = Instant::now();
        if is_solved {
            sleep(4 * FRAME);
        }
    }

    fn frame(&self, snapshot: &Snapshot, costs: &[u32]) -> String {
        let (work, solution) = (snapshot.work(), Some(snapshot.grid()));
        let [iteration, restarts] = [work.iterations, work.restarts].map(grouped);
        let mut frame = format!("{}  iteration {iteration}  restarts {restarts}\n", self.solver);
        let (cost, best) = (snapshot.grid().cost(), snapshot.best_cost());
        let _ = write!(frame, "cost {cost}  best {best}");
        for (name, value) in snapshot.state() {
            let _ = match value {
                Value::Number(n) if n.fract() == 0.0 => write!(frame, "  {name} {n:.0}"),
                Value::Number(n) => write!(frame, "  {name} {n:.3}"),
                _ => Ok(()),
            };
        }
        let drawing = Drawing::new(&self.record, self.styles).solved(solution, None);
        format!("{frame}\n{}\n{}", chart(costs), drawing.to_string().trim_end())
    }
}

/// A bar for each cost.
fn chart(costs: &[u32]) -> String {
    const BARS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
    let highest = costs.iter().copied().max().unwrap_or(0).max(1);
    costs.iter().map(|cost| BARS[(cost * 7).div_ceil(highest) as usize]).collect()
}
