//! 9x9 puzzles in memory, on one thread, with uniqueness proved.

use std::hint::black_box;

use anyhow::{Result, ensure};
use ninefold::{Grid, Options, Puzzle, Shape, Simd, Solver, Status};
use sudoku::Sudoku;

use crate::race::{Race, figure, print_table};
use crate::{Setup, data};

/// Each set, and how many equivalents of its puzzles make a turn.
const SETS: [(&str, usize); 8] = [
    ("kaggle", 50_000),
    ("unbiased", 50_000),
    ("17clue", 50_000),
    ("top1465", 20_000),
    ("hard11", 5_000),
    ("hard1106", 5_000),
    ("serg", 50_000),
    ("sparse", 50_000),
];

/// The size of a batch, as the command would choose it.
const BATCH: usize = 2048;

pub fn run(setup: &Setup, wanted: &[String]) -> Result<()> {
    let (mut header, mut rows) = (vec!["µs a puzzle"], Vec::<Vec<String>>::new());
    let is_wanted = |name: &str| wanted.is_empty() || wanted.iter().any(|wanted| wanted == name);
    for (name, count) in SETS.into_iter().filter(|(name, _)| is_wanted(name)) {
        header.push(name);
        let originals = setup.load(&format!("exact/{name}"))?;
        for (index, (contestant, cell)) in race(setup, &originals, count)?.into_iter().enumerate() {
            if index == rows.len() {
                rows.push(vec![contestant]);
            }
            rows[index].push(cell);
        }
    }
    print_table(&header, &rows);
    Ok(())
}

/// Each contestant's time, and for ours the lead over the fastest peer.
fn race(setup: &Setup, originals: &[Puzzle], count: usize) -> Result<Vec<(String, String)>> {
    let theirs = equivalents(originals, count)?;
    let as_puzzle = |sudoku: &Sudoku| Grid::from_digits(Shape::CLASSIC, &sudoku.to_bytes());
    let ours: Vec<Puzzle> =
        theirs.iter().map(|sudoku| Ok(as_puzzle(sudoku)?.into())).collect::<Result<_>>()?;
    let (file, solver, mut race) = (data::store(&ours)?, Solver::default(), Race::default());

    race.enter_peers(&setup.peers, file.path());
    check_answers(&ours, &theirs)?;
    race.enter("`sudoku` crate", || {
        let mut solution = [[0; 81]];
        for sudoku in &theirs {
            black_box(sudoku.solutions_up_to_buffer(black_box(&mut solution), 2));
        }
    });
    let (ours, solver) = (&ours, &solver);
    for simd in Simd::available() {
        let options = Options::new().threads(1).simd(simd)?;
        let same = options.clone();
        race.enter(format!("Batch, {simd}"), move || {
            ours.chunks(BATCH).for_each(|batch| drop(black_box(solver.solve_batch(batch, &same))));
        });
        race.enter(format!("One a call, {simd}"), move || {
            ours.iter().for_each(|puzzle| drop(black_box(solver.solve(puzzle, &options))));
        });
    }

    let (times, peers) = (race.run(setup.rounds)?, setup.peers.len() + 1);
    let fastest = times[..peers].iter().map(|(_, seconds)| *seconds).reduce(f64::min);
    let cell = |(index, (name, seconds)): (usize, (String, f64))| {
        let lead =
            fastest.filter(|_| index >= peers).map(|peer| format!(" ({:.1}x)", peer / seconds));
        (name, figure(seconds * 1e6 / count as f64) + &lead.unwrap_or_default())
    };
    Ok(times.into_iter().enumerate().map(cell).collect())
}

/// Random equivalents, spread evenly over the set. Repeating a small set would teach the branch
/// predictor, and a set's own orientation could favour one solver's order of search.
fn equivalents(originals: &[Puzzle], count: usize) -> Result<Vec<Sudoku>> {
    let equivalent = |number: usize| {
        let length = originals.len();
        let index = if count < length { number * length / count } else { number % length };
        Ok(Sudoku::from_bytes_slice(originals[index].givens().digits())?.shuffled())
    };
    (0..count).map(equivalent).collect()
}

fn check_answers(ours: &[Puzzle], theirs: &[Sudoku]) -> Result<()> {
    for (outcome, sudoku) in Solver::default().solve_batch(ours, &Options::new()).iter().zip(theirs)
    {
        let unique = outcome.solution().filter(|_| outcome.status() == Status::Unique);
        let expected = sudoku.solution().map(Sudoku::to_bytes);
        ensure!(unique.map(Grid::digits) == expected.as_ref().map(|d| &d[..]), "wrong on {sudoku}");
    }
    Ok(())
}
