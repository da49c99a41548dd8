//! The Python package and the JavaScript module beside the library. Their times include their loop, and
//! their way from text to text or from array to array; the library's include no reading or writing.

use std::hint::black_box;
use std::path::Path;

use anyhow::Result;
use ninefold::{Generator, Options, Puzzle, Random, Simd, Solver};

use crate::Setup;
use crate::data::store;
use crate::race::{Peer, Race, figure, print_table, seconds};

const HERE: &str = env!("CARGO_MANIFEST_DIR");

/// Each side's turn is the best of this many calls, the first of which is cold.
const REPEATS: usize = 3;

/// A row of the table: `work` beside a `command` that does the same with a file of the puzzles.
fn row(
    setup: &Setup,
    name: &str,
    command: &str,
    puzzles: &[Puzzle],
    work: impl Fn(&[Puzzle]),
) -> Result<Vec<String>> {
    let (peer, file) = (format!("other={command} {REPEATS}").parse::<Peer>()?, store(puzzles)?);
    let mut race = Race::default();
    race.enter_timed("Rust", || {
        Ok((0..REPEATS).map(|_| seconds(|| work(puzzles))).fold(f64::MAX, f64::min))
    });
    race.enter_timed(name, || peer.time(file.path()));
    let times = race.run(setup.rounds)?;
    let [rust, other] = [0, 1].map(|place| times[place].1 * 1e6 / puzzles.len() as f64);
    let (share, added) = (format!("{:.0}%", 100.0 * rust / other), format!("{:.2}", other - rust));
    Ok(vec![name.to_owned(), figure(rust), figure(other), share, added])
}

fn each<T>(work: impl Fn(&Puzzle) -> T) -> impl Fn(&[Puzzle]) {
    move |puzzles| puzzles.iter().for_each(|puzzle| _ = black_box(work(puzzle)))
}

pub fn python(setup: &Setup, interpreter: &Path) -> Result<()> {
    let (all, mut rows) = (setup.load("exact/17clue")?, Vec::new());
    // NumPy's own threads would spin for a while after it is imported, and take a core.
    let script =
        format!("OPENBLAS_NUM_THREADS=1 '{}' '{HERE}/src/time_calls.py'", interpreter.display());
    for (kind, threads) in [("uint8", 1), ("uint8", 2), ("int64", 1), ("int64", 2)] {
        let (name, options) = (
            format!("`solve_batch`, {kind}, `threads={threads}`"),
            Options::new().threads(threads),
        );
        let work =
            |puzzles: &[Puzzle]| _ = black_box(Solver::default().solve_batch(puzzles, &options));
        rows.push(row(setup, &name, &format!("{script} {kind} {threads}"), &all, work)?);
    }
    let single = |call: &str, puzzles: &[Puzzle], work: &dyn Fn(&[Puzzle])| {
        row(setup, &format!("`{call}`"), &format!("{script} {call} 1"), puzzles, work)
    };
    rows.extend([
        single("solve", &all, &each(Puzzle::solve))?,
        single("count", &all, &each(|puzzle| puzzle.count(1_000_000)))?,
        single("shuffle", &all, &each(|puzzle| puzzle.shuffled(&mut Random::new(1, 0))))?,
        single("canonical", &all, &each(Puzzle::canonical))?,
        single("rate", &all[..2000], &each(Puzzle::rate))?,
    ]);
    print_table(&["µs a puzzle", "Rust", "Python", "Its rate", "Added"], &rows);
    Ok(())
}

pub fn javascript(setup: &Setup) -> Result<()> {
    let script = |call: &str| format!("node '{HERE}/../crates/web/time-calls.js' {call}");
    let (easy, hard) = (setup.load("exact/17clue")?, setup.load("exact/hard11")?);
    let rated: Vec<_> = setup.load("rated/se")?.into_iter().step_by(10).collect();
    // With AVX2 where there is that, so that machines with and without AVX-512 give like ratios.
    let simd = Simd::available().into_iter().find(|&own| own == Simd::Avx2).unwrap_or(Simd::Auto);
    let options = Options::new().threads(1).simd(simd)?;
    let solver = Solver::default();
    let solve = || each(|puzzle| solver.solve(puzzle, &options));
    let batch =
        |puzzles: &[Puzzle]| _ = black_box(Solver::default().solve_batch(puzzles, &options));
    let generate = |puzzles: &[Puzzle]| {
        _ = black_box(Generator::new().generate(puzzles.len() as u64, &options))
    };
    let rows = [
        row(setup, "`solveBatch`, 17clue", &script("solveBatch"), &easy, batch)?,
        row(setup, "`solve`, 17clue", &script("solve"), &easy, solve())?,
        row(setup, "`solve`, hard11", &script("solve"), &hard[..10_000], solve())?,
        row(
            setup,
            "`rate`, se",
            &script("rate"),
            &rated,
            each(|puzzle| puzzle.rate().human_seconds()),
        )?,
        row(setup, "`generate`", &script("generate"), &easy[..10_000], generate)?,
    ];
    print_table(&["µs a puzzle", "Rust", "JavaScript", "Its rate", "Added"], &rows);
    Ok(())
}
