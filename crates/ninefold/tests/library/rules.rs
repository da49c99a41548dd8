//! The `rules` solver.

use ninefold::{Options, Puzzle, Random, Solver, Status};

use crate::corpus;
use crate::exact::assert_right;
use crate::samples::{CLASSIC, ESCARGOT, judged, mixed, rated, shapes};

fn solver(arguments: &str) -> Solver {
    format!("rules:{arguments}").parse().unwrap()
}

#[test]
fn with_guesses_any_rules_settle_any_puzzle() {
    let random = &mut Random::new(2, 0);
    let others = judged(shapes(12).flat_map(|shape| mixed(shape, 8, random)).collect());
    for list in
        ["basic", "naked-single", "x-wing+hidden-pair+hidden-single", "singles+w-wing+x-chain"]
    {
        let solver = solver(&format!("use={list},guess=true"));
        for (puzzle, status) in CLASSIC.iter().step_by(3).chain(&others) {
            assert_right(puzzle, &solver.solve(puzzle, &Options::new()), *status);
        }
    }
}

#[test]
fn assuming_uniqueness_never_gives_a_false_status() {
    let solver = solver("use=singles+unique-rectangle+unique-loop+bug,guess=true");
    for (puzzle, status) in CLASSIC.iter() {
        let outcome = solver.solve(puzzle, &Options::new());
        let is_solved = outcome.solution().is_some_and(|grid| puzzle.is_solved_by(grid));
        assert!(outcome.status() == *status || (outcome.status() == Status::Solved && is_solved));
    }
}

#[test]
fn without_guesses_the_rules_reach_as_far_as_their_rating() {
    for (list, top) in [("hidden-single", 1.5), ("basic", 4.0)] {
        for (puzzle, known) in rated().iter().filter(|(_, known)| !(4.1..5.5).contains(&known[0])) {
            let outcome = solver(&format!("use={list}")).solve(puzzle, &Options::new());
            let expected = if known[0] <= top { Status::Unique } else { Status::Unknown };
            assert_eq!(outcome.status(), expected, "{list} on {puzzle}");
        }
    }
    let puzzle: Puzzle = ESCARGOT.parse().unwrap();
    assert!(solver("guess=false").solve(&puzzle, &Options::new()).best_grid().is_some());
}

#[test]
fn an_unknown_technique_is_refused_by_name() {
    let error = "rules:use=singles+y-wong".parse::<Solver>().unwrap_err().to_string();
    assert!(error.contains("y-wong") && error.contains("xy-wing"), "{error}");
}

#[test]
#[ignore = "needs NINEFOLD_DATA"]
fn singles_solve_their_known_share_of_the_17_clue_puzzles() {
    let puzzles = corpus::load("exact/17clue.txt");
    let outcomes = solver("use=naked-single+hidden-single").solve_batch(&puzzles, &Options::new());
    let solved = outcomes.iter().filter(|outcome| outcome.status() == Status::Unique).count();
    assert_eq!(format!("{:.1}", 100.0 * solved as f64 / puzzles.len() as f64), "44.6");
}
