//! The thesis's backtracking, in each of its orders.

use ninefold::{Options, Puzzle, Random, Shape, Solver, Status};

use crate::exact::assert_right;
use crate::samples::{self, CLASSIC, ESCARGOT};

fn variations() -> impl Iterator<Item = Solver> {
    ["reading", "random", "fewest", "fullest"].into_iter().flat_map(|cell| {
        ["ascending", "random", "least-constraining"]
            .map(|digit| format!("backtrack:cell={cell},digit={digit}").parse().unwrap())
    })
}

#[test]
fn every_order_agrees_with_the_reference() {
    let mut random = Random::new(3, 0);
    let small = samples::shapes(6).flat_map(|shape| samples::mixed(shape, 40, &mut random));
    let mut cases = samples::judged(small.collect());
    // A random order of cells needs many givens to finish at all.
    let givens = |puzzle: &Puzzle| puzzle.givens().digits().iter().filter(|&&d| d > 0).count();
    cases.extend(CLASSIC.iter().filter(|(puzzle, _)| givens(puzzle) >= 40).cloned());
    for solver in variations() {
        let outcomes = solver.solve_batch(cases.iter().map(|case| &case.0), &Options::new());
        for ((puzzle, status), outcome) in cases.iter().zip(&outcomes) {
            assert_right(puzzle, outcome, *status);
        }
    }
}

#[test]
fn reading_order_with_ascending_digits_finds_the_least_solution() {
    let solver: Solver = "backtrack:cell=reading".parse().unwrap();
    let outcome = solver.solve(&".".repeat(16).parse().unwrap(), &Options::new().first(true));
    assert_eq!(outcome.solution().unwrap().to_string(), "1234341221434321");
}

#[test]
fn each_order_walks_a_tree_of_its_own() {
    let (puzzle, options) = (&ESCARGOT.parse().unwrap(), Options::new().first(true));
    let work = |solver: Solver| solver.solve(puzzle, &options).work().evaluations;
    let informed = variations().filter(|solver| !solver.to_string().contains("cell=random"));
    let sizes: std::collections::HashSet<u64> = informed.map(work).collect();
    assert!(sizes.len() >= 8, "{sizes:?}");
}

#[test]
fn a_tree_that_is_split_over_threads_gives_the_same_outcome() {
    let mut random = Random::new(4, 0);
    let sparse = samples::dug(&samples::full_grid(Shape::CLASSIC, &mut random), 25, &mut random);
    let mut statuses = Vec::new();
    for puzzle in [ESCARGOT.parse().unwrap(), samples::named("fiendish").remove(15), sparse.into()]
    {
        for solver in variations() {
            for budget in [100_000, 700_000] {
                let options = Options::new().seed(5).max_evaluations(budget);
                let alone = solver.solve(&puzzle, &options.clone().threads(1));
                assert_eq!(solver.solve(&puzzle, &options.threads(4)), alone, "{solver}");
                // A tree is split only when it has proved large.
                statuses.extend((alone.work().evaluations > 50_000).then_some(alone.status()));
            }
        }
    }
    assert!([Status::Unique, Status::Unknown].iter().all(|status| statuses.contains(status)));
}
