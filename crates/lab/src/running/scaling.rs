//! Speed-ups: the same work on one thread and on several, with nothing else running.

use std::hint::black_box;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use ninefold::internal::lock;
use ninefold::{Options, Puzzle, Random, Solver, Status};

use super::bench::Bench;
use super::clock;
use super::fault::survive;
use super::stage::Stage;
use crate::error::Result;
use crate::experiment::Key;
use crate::store::Scaling;

/// A puzzle joins the work if it takes less than this, and less than the timeout.
const LONGEST_RUN: Duration = Duration::from_millis(500);
const MOST_PUZZLES: usize = 200_000;
/// Enough that threads can finish together.
const PUZZLES_FOR_A_THREAD: usize = 8;

/// Puzzles with their random streams.
type Workload<'a> = Vec<(u64, &'a Puzzle)>;

pub(super) fn complete(bench: Bench) -> Result<()> {
    let keys = || bench.plan.design().scaling(bench.plan.manifest.shard);
    let in_hand = Mutex::new((None, Workload::new()));
    Stage::open(bench, "speed-ups")?.complete(keys, 1, |key| {
        let (owner, workload) = &mut *lock(&in_hand);
        if owner.replace(key[0]) != Some(key[0]) {
            *workload = choose_workload(bench, bench.in_process(key[0]));
        }
        Ok(measure(bench, key, workload))
    })
}

/// Runs that end by the clock take as long on any number of threads, so they are left out.
fn choose_workload<'a>(bench: Bench<'a>, solver: &Solver) -> Workload<'a> {
    let (design, entries) = (bench.plan.design(), &bench.plan.puzzles.entries);
    let longest = design.budget.time_limit().min(LONGEST_RUN);
    let options = bench.options().timeout(longest);
    let most_threads = design.parallel.last().map_or(1, |&threads| threads as usize);
    let (mut random, started) = (Random::new(design.seed, u64::MAX), Instant::now());
    let (mut workload, mut total) = (Workload::new(), Duration::ZERO);
    for stream in 0.. {
        let task = (stream, &entries[random.below(entries.len())].puzzle);
        let (outcomes, time) = clock::time(|| survive(|| solver.solve_indexed([task], &options)));
        if outcomes.is_ok_and(|outcomes| outcomes[0].status() != Status::Unknown || time < longest)
        {
            workload.push(task);
            total += time;
        }
        let is_enough =
            total >= longest / 2 && workload.len() >= PUZZLES_FOR_A_THREAD * most_threads;
        let is_overdue = started.elapsed() > 6 * longest || bench.lab.go_on().is_err();
        if is_enough || is_overdue || workload.len() >= MOST_PUZZLES {
            break;
        }
    }
    workload
}

fn measure(bench: Bench, [solver, mode, threads, round]: Key, workload: &Workload) -> Scaling {
    let (engine, is_within) = (bench.in_process(solver), mode == 1);
    // These runs are known to end, and must not be cut short when the threads outnumber the cores.
    let options = bench.options().timeout(LONGEST_RUN * 4 * threads);
    let solve = |tasks: &[(u64, &Puzzle)], options: &Options| {
        black_box(engine.solve_indexed(tasks.iter().copied(), options));
    };
    let seconds_on = |threads: u32| {
        let options = options.clone().threads(threads as usize);
        let batches = workload.chunks(if is_within { 1 } else { MOST_PUZZLES });
        clock::time(|| survive(|| batches.for_each(|tasks| solve(tasks, &options)))).1.as_secs_f64()
    };
    // Each goes first in turn.
    let (seconds_alone, seconds) = if round % 2 == 0 {
        (seconds_on(1), seconds_on(threads))
    } else {
        let seconds = seconds_on(threads);
        (seconds_on(1), seconds)
    };
    Scaling {
        solver,
        is_within,
        threads,
        round,
        puzzles: workload.len() as u64,
        seconds_alone,
        seconds,
    }
}
