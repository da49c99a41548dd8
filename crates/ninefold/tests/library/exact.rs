//! Every exact search against the reference.

use ninefold::{Grid, Options, Outcome, Puzzle, Random, Shape, Solver, Status};

use crate::reference;
use crate::samples::{self, CLASSIC, back_ends};

const SPECS: [&str; 5] =
    ["exact", "exact:patience=0", "exact:patience=3", "sat", "sat:triads=false"];

pub fn assert_right(puzzle: &Puzzle, outcome: &Outcome, expected: Status) {
    assert_eq!(outcome.status(), expected, "{puzzle}");
    let grids: Vec<_> = outcome.solution().into_iter().chain(outcome.other_solution()).collect();
    let wanted = match expected {
        Status::Unique | Status::Solved => 1,
        Status::Multiple => 2,
        _ => 0,
    };
    assert_eq!(grids.len(), wanted, "{puzzle}");
    assert!(grids.iter().all(|grid| reference::is_solution(puzzle, grid)), "{puzzle}");
    assert!(wanted < 2 || grids[0] != grids[1], "{puzzle}");
}

fn check(solver: &Solver, options: &Options, cases: &[(Puzzle, Status)]) {
    for first in [false, true] {
        let options = options.clone().first(first);
        let outcomes = solver.solve_batch(cases.iter().map(|(puzzle, _)| puzzle), &options);
        assert_eq!(outcomes.len(), cases.len());
        for ((puzzle, status), outcome) in cases.iter().zip(&outcomes) {
            let is_solvable = matches!(status, Status::Unique | Status::Multiple);
            assert_right(
                puzzle,
                outcome,
                if first && is_solvable { Status::Solved } else { *status },
            );
        }
    }
}

#[test]
fn the_samples_hold_every_kind_of_puzzle() {
    for kind in [Status::Unique, Status::Multiple, Status::Impossible, Status::Invalid] {
        assert!(CLASSIC.iter().filter(|(_, status)| *status == kind).count() >= 10, "{kind}");
    }
}

#[test]
fn every_back_end_agrees_with_the_reference() {
    for options in back_ends() {
        check(&Solver::default(), &options, &CLASSIC);
    }
}

#[test]
fn every_solver_agrees_with_the_reference() {
    for spec in SPECS {
        check(&spec.parse().unwrap(), &Options::new(), &CLASSIC);
    }
}

#[test]
fn every_path_walks_the_same_tree() {
    let (solver, puzzles) = (Solver::default(), || CLASSIC.iter().map(|(puzzle, _)| puzzle));
    let expected: Vec<_> = puzzles().map(Puzzle::solve).collect();
    for options in back_ends() {
        let lone: Vec<_> = puzzles().map(|puzzle| solver.solve(puzzle, &options)).collect();
        assert_eq!(lone, expected, "{options:?}");
        for threads in [1, 3] {
            let options = options.clone().threads(threads);
            assert_eq!(solver.solve_batch(puzzles(), &options), expected, "{options:?}");
        }
    }
}

#[test]
fn every_small_shape_agrees_with_the_reference() {
    for shape in samples::shapes(16) {
        let count = if shape.side() <= 9 { 60 } else { 12 };
        let cases = samples::judged(samples::mixed(shape, count, &mut Random::new(1, 0)));
        for spec in ["exact", "sat", "sat:triads=false"] {
            check(&spec.parse().unwrap(), &Options::new(), &cases);
        }
    }
}

#[test]
fn a_batch_may_mix_sizes() {
    let small =
        samples::judged(samples::mixed(Shape::new(3, 2).unwrap(), 50, &mut Random::new(2, 0)));
    let cases: Vec<_> =
        small.iter().zip(&*CLASSIC).flat_map(|(a, b)| [a.clone(), b.clone()]).collect();
    check(&Solver::default(), &Options::new(), &cases);
}

#[test]
fn the_largest_shapes_are_solved() {
    for (height, width) in [(5, 5), (6, 6), (8, 8), (2, 32), (32, 2), (7, 9)] {
        let (shape, random) = (Shape::new(height, width).unwrap(), &mut Random::new(3, 0));
        let puzzle = Puzzle::new(samples::dug(&samples::full_grid(shape, random), 75, random));
        for spec in ["exact", "sat"] {
            let outcome =
                spec.parse::<Solver>().unwrap().solve(&puzzle, &Options::new().first(true));
            assert_right(&puzzle, &outcome, Status::Solved);
        }
    }
}

#[test]
fn an_empty_grid_has_several_solutions() {
    for side in [4, 9, 16, 25] {
        let puzzle = Puzzle::new(Grid::empty(Shape::with_side(side).unwrap()));
        assert_right(&puzzle, &puzzle.solve(), Status::Multiple);
    }
}

/// The lanes see a clash only as a contradiction, so each kind must lead to one, even in a full grid.
#[test]
fn a_full_grid_with_any_fault_is_invalid() {
    let random = &mut Random::new(4, 0);
    let solution = samples::full_grid(Shape::CLASSIC, random);
    let mut cases = vec![(solution.clone().into(), Status::Unique)];
    for _ in 0..300 {
        let mut digits = solution.digits().to_vec();
        let (a, b) = (random.below(81), random.below(81));
        if random.below(2) == 0 {
            digits.swap(a, b)
        } else {
            digits[a] = digits[b]
        }
        let status = if digits == solution.digits() { Status::Unique } else { Status::Invalid };
        cases.push((Grid::from_digits(Shape::CLASSIC, &digits).unwrap().into(), status));
    }
    let latin: Vec<u8> = (0..81).map(|cell| (cell / 9 + cell % 9) % 9 + 1).collect();
    cases.push((Grid::from_digits(Shape::CLASSIC, &latin).unwrap().into(), Status::Invalid));
    for options in back_ends() {
        check(&Solver::default(), &options, &cases);
        check(&Solver::default(), &options, &cases[cases.len() - 20..]);
    }
}

#[test]
fn inputs_that_broke_other_programs_are_answered() {
    let (random, mut lines) = (&mut Random::new(5, 0), 0);
    for line in include_str!("../data/reports.txt").lines() {
        let words: Vec<&str> = line.split(' ').collect();
        let (status, count) = match words[1] {
            "invalid" => (Status::Invalid, "0"),
            "many" => (Status::Multiple, "200+"),
            "0" => (Status::Impossible, "0"),
            "1" => (Status::Unique, "1"),
            count => (Status::Multiple, count),
        };
        let grid: Grid = words[0].parse().unwrap();
        let equivalents = (0..49).map(|_| samples::equivalent(&grid, random)).chain([grid.clone()]);
        let cases: Vec<_> = equivalents.map(|grid| (Puzzle::new(grid), status)).collect();
        let (puzzle, limit) = (Puzzle::new(grid), if words[1] == "many" { 200 } else { 20_000 });
        for options in back_ends() {
            check(&Solver::default(), &options, &cases);
            assert_eq!(puzzle.count_with(limit, &options).to_string(), count, "{line}");
        }
        for spec in SPECS {
            assert_right(
                &puzzle,
                &spec.parse::<Solver>().unwrap().solve(&puzzle, &Options::new()),
                status,
            );
        }
        let listed = puzzle.solutions().take(limit as usize).count();
        assert_eq!(listed.to_string(), count.trim_end_matches('+'), "{line}");
        lines += 1;
    }
    assert_eq!(lines, 13);
}
