//! The progress bar, which shows only once the work has proved long.

use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use ninefold::Reader;

use super::Source;

const DELAY: Duration = Duration::from_millis(500);
const COUNTING: &str = "{spinner} {human_pos} done in {elapsed}";
const MEASURED: &str = "{bar:30} {human_pos}/{human_len} in {elapsed}, about {eta} left";

#[derive(Clone)]
pub(super) struct Progress {
    /// `None` if nobody is watching.
    bar: Option<ProgressBar>,
    sources: Vec<Source>,
}

impl Progress {
    pub fn new(is_watched: bool, sources: &[Source]) -> Self {
        let bar = is_watched.then(|| ProgressBar::hidden().with_style(style(COUNTING)));
        Self { bar, sources: sources.to_vec() }
    }

    pub fn advance(&self, records: u64) {
        if let Some(bar) = &self.bar {
            bar.inc(records);
        }
    }

    pub fn tick(&mut self) {
        let Some(bar) = self.bar.as_ref().filter(|bar| bar.elapsed() >= DELAY) else { return };
        let sources = std::mem::take(&mut self.sources);
        if !sources.is_empty() {
            bar.set_draw_target(ProgressDrawTarget::stderr());
            let bar = bar.clone();
            let _ = thread::Builder::new().spawn(move || measure(&bar, &sources));
        }
        bar.tick();
    }

    /// Takes the bar off the screen while `write` runs, if that `shares_screen` with it.
    pub fn make_way<T>(&self, shares_screen: bool, write: impl FnOnce() -> T) -> T {
        match &self.bar {
            Some(bar) if shares_screen => bar.suspend(write),
            _ => write(),
        }
    }

    pub fn clear(&self) {
        if let Some(bar) = &self.bar {
            bar.finish_and_clear();
            bar.set_draw_target(ProgressDrawTarget::hidden());
        }
    }
}

/// Gives the bar its length, if the records can be counted beforehand.
fn measure(bar: &ProgressBar, sources: &[Source]) {
    if sources.iter().all(Source::is_stored) {
        let readers = sources.iter().filter_map(|source| source.open().ok()).map(Reader::new);
        if let records @ 2.. = readers.flatten().count() {
            bar.set_length(records as u64);
            bar.set_style(style(MEASURED));
        }
    }
}

fn style(template: &str) -> ProgressStyle {
    ProgressStyle::with_template(template).expect("the templates are sound")
}
