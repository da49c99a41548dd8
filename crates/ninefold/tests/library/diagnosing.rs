//! Diagnoses and duplicates, against plain ways to find the same.

use std::collections::HashMap;
use std::time::Duration;

use ninefold::{
    Candidate, Cell, Fingerprint, Game, Grid, Mistake, Options, Puzzle, Random, Register, Shape,
    Status,
};

use crate::{reference, samples};

fn with(grid: &Grid, clues: impl IntoIterator<Item = (Cell, Option<u8>)>) -> Puzzle {
    let mut grid = grid.clone();
    clues.into_iter().for_each(|(cell, digit)| grid.set(cell, digit).unwrap());
    grid.into()
}

fn solutions(puzzle: &Puzzle) -> usize {
    if puzzle.givens().clashes().is_empty() { reference::solutions(puzzle, 2).len() } else { 0 }
}

#[test]
fn each_finding_is_the_plain_solvers() {
    let (random, mut seen) = (&mut Random::new(9, 0), HashMap::new());
    for (side, round) in
        [4, 6, 9].into_iter().flat_map(|side| (0..60).map(move |round| (side, round)))
    {
        let shape = Shape::with_side(side).unwrap();
        let mut givens = samples::dug(&samples::full_grid(shape, random), 48, random);
        let cells: Vec<Cell> = shape.cells().filter(|&cell| givens.get(cell).is_some()).collect();
        for _ in 0..(round % 3).min(cells.len()) {
            givens
                .set(cells[random.below(cells.len())], Some(1 + random.below(side) as u8))
                .unwrap();
        }
        let diagnosis = Game::new(givens.clone().into()).diagnose(&Options::new());
        let given = |&cell: &Cell| Candidate::new(cell, givens.get(cell).unwrap());
        let changed = |cell: Cell, digit| solutions(&with(&givens, [(cell, digit)]));
        *seen.entry(diagnosis.status()).or_insert(0) += 1;
        match solutions(&givens.clone().into()) {
            0 => {
                let repairs = |cell| {
                    (1..=side as u8)
                        .filter(|&digit| changed(cell, Some(digit)) == 1)
                        .collect::<Vec<_>>()
                };
                let expected: Vec<_> = cells
                    .iter()
                    .filter(|&&cell| changed(cell, None) > 0)
                    .map(|cell| (given(cell), repairs(*cell)))
                    .collect();
                let mut found: Vec<_> = diagnosis
                    .suspects()
                    .iter()
                    .map(|suspect| (suspect.given(), suspect.repairs().to_vec()))
                    .collect();
                found.sort();
                assert_eq!(found, expected);
            }
            1 => {
                let spare: Vec<_> =
                    cells.iter().filter(|&&cell| changed(cell, None) == 1).map(given).collect();
                assert_eq!(
                    (diagnosis.spare_clues(), diagnosis.is_minimal()),
                    (&spare[..], Some(spare.is_empty()))
                );
            }
            _ => {
                let counts =
                    |cell: Cell| (1..=side as u8).map(move |digit| changed(cell, Some(digit)));
                let blanks = || shape.cells().filter(|cell| !cells.contains(cell));
                let doubtful: Vec<_> = blanks()
                    .filter(|&cell| counts(cell).filter(|&count| count > 0).count() > 1)
                    .collect();
                assert_eq!(diagnosis.doubtful_cells(), doubtful);

                let clues: Vec<_> = diagnosis
                    .missing_clues()
                    .iter()
                    .map(|clue| (clue.cell(), Some(clue.digit())))
                    .collect();
                let proper = with(&givens, clues.iter().copied());
                assert_eq!(solutions(&proper), 1);
                assert!(
                    clues
                        .iter()
                        .all(|&(cell, _)| solutions(&with(proper.givens(), [(cell, None)])) > 1)
                );
                assert_eq!(clues.len() == 1, blanks().flat_map(counts).any(|count| count == 1));
            }
        }
    }
    assert!(seen.len() == 4 && seen.values().all(|&count| count >= 3), "{seen:?}");
}

#[test]
fn an_entry_in_an_ambiguous_puzzle_is_wrong_only_if_no_solution_has_it() {
    let mut game: Game = "....3412....4321".parse().unwrap();
    let (right, wrong) = (Candidate::new(Cell::new(1, 1), 2), Candidate::new(Cell::new(3, 4), 1));
    [right, wrong].iter().for_each(|entry| game.enter(entry.cell(), Some(entry.digit())).unwrap());
    let diagnosis = game.diagnose(&Options::new());
    assert_eq!(
        (diagnosis.mistakes(), diagnosis.clashes().len()),
        (&[Mistake::Entry(wrong)][..], 1)
    );
}

#[test]
fn a_diagnosis_that_runs_out_of_time_says_so() {
    let empty = Game::new(Grid::empty(Shape::with_side(25).unwrap()).into());
    let diagnosis = empty.diagnose(&Options::new().timeout(Duration::from_millis(50)));
    assert!(
        !diagnosis.is_complete()
            && [Status::Multiple, Status::Unknown].contains(&diagnosis.status())
    );
}

#[test]
fn a_register_agrees_with_the_canonical_forms() {
    let (random, mut register, mut plain) =
        (&mut Random::new(10, 0), Register::new(), HashMap::new());
    let mut pool: Vec<Puzzle> = Vec::new();
    let grids =
        [9, 9, 9, 4, 6].map(|side| samples::full_grid(Shape::with_side(side).unwrap(), random));
    for id in 0..3000 {
        let puzzle = match random.below(3) {
            0 if id > 0 => pool[random.below(pool.len())].shuffled(random),
            // Nearly full and nearly empty grids have the same rough hashes.
            _ => samples::dug(&grids[id % 5], [6, 30, 30, 97][random.below(4)], random).into(),
        };
        let (print, id) = (Fingerprint::of(&puzzle), id as u64 * 0x1_0000_0001);
        let first = *plain.entry(puzzle.canonical().unwrap()).or_insert(id);
        let expected = Some(first).filter(|&first| first != id);
        assert_eq!((register.find(&print), register.insert(&print, id)), (expected, expected));
        pool.push(puzzle);
    }
    assert!((700..2000).contains(&plain.len()));
}
