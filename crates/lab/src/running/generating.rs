//! Each solver as a generator.

use std::time::Duration;

use ninefold::{Generator, Options, Progress, Puzzle, Random};

use super::bench::Bench;
use super::clock;
use super::fault::{note, survive};
use super::stage::Stage;
use crate::error::Result;
use crate::experiment::Key;
use crate::store::Made;

/// A quicker generator may work in batches, which one puzzle would not do justice.
const QUICK: Duration = Duration::from_millis(30);
const BATCHES: [u64; 4] = [8, 64, 512, 4096];
const LONGEST_BATCH: Duration = Duration::from_secs(1);

pub(super) fn complete(bench: Bench) -> Result<()> {
    let keys = || bench.plan.design().generating(bench.plan.manifest.shard);
    let threads = bench.lab.options.thread_count();
    Stage::open(bench, "generating")?.complete(keys, threads, |key| Ok(make(bench, key)))
}

fn make(bench: Bench, [solver, run, ..]: Key) -> Made {
    let generator = bench.plan.generator.clone().solver(bench.in_process(solver).clone());
    let options =
        bench.options().seed(Random::new(bench.plan.design().seed_of(solver), run.into()).bits());

    let (mut puzzle, mut ambiguous) = (None, 0);
    let receive = |puzzles: &[Puzzle], progress: &Progress| {
        (puzzle, ambiguous) = (puzzle.take().or(puzzles.first().cloned()), progress.ambiguous());
    };
    let (ended, time) = clock::time(|| survive(|| generator.generate_with(1, &options, receive)));
    let note = match ended {
        Ok(Ok(progress)) => {
            ambiguous = progress.ambiguous();
            "".into()
        }
        Ok(Err(error)) => note(&error.to_string()),
        Err(panic) => panic,
    };
    let mut timing = (time.as_secs_f64(), 1);
    if puzzle.is_some() && time < QUICK {
        timing = time_batch(&generator, time, &options.timeout(LONGEST_BATCH)).unwrap_or(timing);
    }
    let puzzle = puzzle.map(|puzzle| puzzle.to_string()).unwrap_or_default().into();
    Made {
        solver,
        run,
        seconds: timing.0,
        ambiguous: ambiguous as u32,
        repeats: timing.1,
        puzzle,
        note,
    }
}

/// The seconds for each puzzle, and their number. Batches grow until their time grows with them.
fn time_batch(generator: &Generator, mut last: Duration, options: &Options) -> Option<(f64, u32)> {
    let mut timing = None;
    for count in BATCHES {
        let (puzzles, time) = clock::time(|| survive(|| generator.generate(count, options)));
        if puzzles.ok()?.ok()?.len() as u64 != count {
            break;
        }
        timing = Some((time.as_secs_f64() / count as f64, count as u32));
        if time >= 4 * std::mem::replace(&mut last, time) {
            break;
        }
    }
    timing
}
