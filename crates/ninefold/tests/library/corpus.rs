//! Other people's puzzles, from the folder that `NINEFOLD_DATA` names: `cargo test -- --ignored`.

use std::fs::File;
use std::path::PathBuf;

use ninefold::{Options, Puzzle, Reader, Solver, Status};

use crate::samples::back_ends;

pub fn open(name: &str) -> File {
    let folder = PathBuf::from(std::env::var_os("NINEFOLD_DATA").expect("set NINEFOLD_DATA"));
    File::open(folder.join(name)).unwrap()
}

pub fn load(name: &str) -> Vec<Puzzle> {
    Reader::new(open(name)).map(|record| record.unwrap().into_puzzle()).collect()
}

fn tally(puzzles: &[Puzzle], options: &Options) -> [usize; 3] {
    let outcomes = Solver::default().solve_batch(puzzles, options);
    for (puzzle, outcome) in puzzles.iter().zip(&outcomes) {
        assert!(outcome.solution().is_none_or(|grid| puzzle.is_solved_by(grid)), "{puzzle}");
    }
    [Status::Unique, Status::Multiple, Status::Impossible]
        .map(|status| outcomes.iter().filter(|outcome| outcome.status() == status).count())
}

#[test]
#[ignore = "needs NINEFOLD_DATA"]
fn the_benchmark_sets_have_their_known_statuses() {
    for (name, expected) in [
        ("exact/17clue.txt", [49_158, 0, 0]),
        ("exact/top1465.txt", [1_465, 0, 0]),
        ("exact/hard11.txt", [48_766, 0, 0]),
        ("exact/hard1106.txt", [375, 0, 0]),
        ("exact/kaggle.txt", [10_000, 0, 0]),
        ("exact/unbiased.txt", [21_375, 0, 0]),
        ("exact/serg.txt", [0, 10_000, 0]),
        ("exact/sparse.txt", [0, 41_420, 8_580]),
        ("big/gecode-16x16.txt", [55, 0, 0]),
    ] {
        let puzzles = load(name);
        for options in back_ends() {
            assert_eq!(tally(&puzzles, &options), expected, "{name}");
        }
    }
}
