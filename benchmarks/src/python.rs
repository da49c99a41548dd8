//! The Python package beside the library, on 17-clue puzzles. Python's times include its loop, and its
//! way from text to text or from array to array; the library's include no reading or writing.

use std::fs;
use std::hint::black_box;
use std::path::Path;

use anyhow::Result;
use ninefold::{Options, Puzzle, Random, Solver};

use crate::Setup;
use crate::race::{Peer, Race, figure, print_table, seconds};

const SCRIPT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src/time_calls.py");

pub fn run(setup: &Setup, interpreter: &Path) -> Result<()> {
    let path = setup.path("exact/17clue")?;
    let puzzles =
        fs::read_to_string(&path)?.lines().map(str::parse).collect::<Result<Vec<Puzzle>, _>>()?;
    let row = |name: String, call: &str, threads: usize, count: usize, work: &dyn Fn()| {
        let peer: Peer =
            format!("Python='{}' '{SCRIPT}' {call} {threads}", interpreter.display()).parse()?;
        let mut race = Race::default();
        race.enter_timed("Rust", || Ok((0..5).map(|_| seconds(work)).fold(f64::MAX, f64::min)));
        race.enter_timed("Python", || peer.time(&path));
        let times = race.run(setup.rounds)?;
        let [rust, python] = [0, 1].map(|place| times[place].1 * 1e6 / count as f64);
        let (share, added) =
            (format!("{:.0}%", 100.0 * rust / python), format!("{:.2}", python - rust));
        anyhow::Ok(vec![name, figure(rust), figure(python), share, added])
    };
    let mut rows = Vec::new();
    for (kind, threads) in [("uint8", 1), ("uint8", 2), ("int64", 1), ("int64", 2)] {
        let options = Options::new().threads(threads);
        let work = || drop(black_box(Solver::default().solve_batch(&puzzles, &options)));
        let name = format!("`solve_batch`, {kind}, `threads={threads}`");
        rows.push(row(name, kind, threads, puzzles.len(), &work)?);
    }
    let mut single = |call: &str, count: usize, work: fn(&Puzzle)| {
        let all = || puzzles[..count].iter().for_each(work);
        row(format!("`{call}`"), call, 1, count, &all).map(|row| rows.push(row))
    };
    single("solve", puzzles.len(), |puzzle| _ = black_box(puzzle.solve()))?;
    single("count", puzzles.len(), |puzzle| _ = black_box(puzzle.count(1_000_000)))?;
    single("shuffle", puzzles.len(), |puzzle| {
        _ = black_box(puzzle.shuffled(&mut Random::new(1, 0)))
    })?;
    single("canonical", puzzles.len(), |puzzle| _ = black_box(puzzle.canonical()))?;
    single("rate", 2000, |puzzle| _ = black_box(puzzle.rate()))?;
    print_table(&["µs a puzzle", "Rust", "Python", "Its rate", "Added"], &rows);
    Ok(())
}
