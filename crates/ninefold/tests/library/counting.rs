//! Counting and listing against the reference.

use std::collections::HashSet;

use ninefold::{Grid, Options, Puzzle, Random, Shape, Status, count_batch};

use crate::reference;
use crate::samples::{self, CLASSIC, back_ends};

const LIMIT: usize = 40;

fn expected(puzzle: &Puzzle, limit: usize) -> String {
    let count = reference::solutions(puzzle, limit).len();
    format!("{count}{}", if count == limit { "+" } else { "" })
}

#[test]
fn every_back_end_counts_as_the_reference_does() {
    let puzzles = || CLASSIC.iter().map(|(puzzle, _)| puzzle);
    let counts: Vec<String> = puzzles().map(|puzzle| expected(puzzle, LIMIT)).collect();
    for options in back_ends() {
        let batch = count_batch(puzzles(), LIMIT as u64, &options);
        for (((puzzle, status), count), in_batch) in CLASSIC.iter().zip(&counts).zip(batch) {
            assert_eq!(
                (in_batch.to_string(), in_batch.status()),
                (count.clone(), *status),
                "{puzzle}"
            );
            assert_eq!(puzzle.count_with(LIMIT as u64, &options), in_batch, "{puzzle}");
        }
    }
}

#[test]
fn every_small_shape_lists_the_solutions_of_the_reference() {
    for shape in samples::shapes(12) {
        for puzzle in samples::mixed(shape, 24, &mut Random::new(6, 0)) {
            let expected: HashSet<Grid> =
                reference::solutions(&puzzle, LIMIT).into_iter().collect();
            let listed: Vec<Grid> = puzzle.solutions().take(LIMIT).collect();
            let distinct: HashSet<Grid> = listed.iter().cloned().collect();
            assert_eq!(
                (listed.len(), distinct.len()),
                (expected.len(), expected.len()),
                "{puzzle}"
            );
            assert!(listed.iter().all(|grid| reference::is_solution(&puzzle, grid)), "{puzzle}");
            assert_eq!(puzzle.count(LIMIT as u64).solutions(), expected.len() as u64, "{puzzle}");
        }
    }
}

/// These trees are large enough to be split over lanes and threads.
#[test]
fn a_split_tree_is_counted_once() {
    for (shape, percent) in [(Shape::CLASSIC, 30), (Shape::new(2, 4).unwrap(), 30)] {
        let random = &mut Random::new(7, 0);
        let puzzles = std::iter::repeat_with(|| {
            Puzzle::new(samples::dug(&samples::full_grid(shape, random), percent, random))
        });
        for puzzle in
            puzzles.filter(|p| (3000..12_000).contains(&p.count(12_000).solutions())).take(2)
        {
            let count = reference::solutions(&puzzle, usize::MAX).len() as u64;
            assert_eq!(puzzle.solutions().collect::<HashSet<_>>().len() as u64, count);
            for (options, threads) in back_ends().flat_map(|o| [(o.clone(), 1), (o, 4)]) {
                let counted = |limit| puzzle.count_with(limit, &options.clone().threads(threads));
                assert_eq!(counted(u64::MAX).to_string(), format!("{count}"));
                assert_eq!(counted(count + 1).to_string(), format!("{count}"));
                assert_eq!(counted(count).to_string(), format!("{count}+"));
                assert_eq!(counted(count - 1).to_string(), format!("{}+", count - 1));
            }
        }
    }
}

/// Past 200 solutions such grids are counted by templates, but listed by the usual search.
#[test]
fn small_grids_with_many_solutions_count_what_they_list() {
    let (random, mut large) = (&mut Random::new(3, 0), 0);
    for (side, percent) in [(6, 12), (8, 27)] {
        for rules in ["", "+odd:r1c1r4c4", "+diagonal", "+latin", "+disjoint", "+anti-knight"] {
            for _ in 0..6 {
                let start = format!("{}{rules}", ".".repeat(side * side));
                let start = start.parse::<Puzzle>().unwrap();
                let grid = start.solutions().nth(random.below(50)).unwrap();
                let percent = percent + if rules == "+latin" { 15 } else { 0 };
                let text = format!("{}{rules}", samples::dug(&grid, percent, random));
                let puzzle = text.parse::<Puzzle>().unwrap();
                let listed = puzzle.solutions().take(5000).count() as u64;
                assert_eq!(puzzle.count(5000).solutions(), listed, "{text}");
                large += usize::from((201..5000).contains(&listed));
            }
        }
    }
    assert!(large >= 12, "{large}");
}

#[test]
fn known_totals_come_out() {
    let empty = |side| Grid::empty(Shape::with_side(side).unwrap());
    assert_eq!(Puzzle::new(empty(4)).count(u64::MAX).to_string(), "288");
    // There are 28,200,960 grids of 6x6, and each of the 720 first rows has an equal share.
    let first_row: Puzzle = format!("123456{}", ".".repeat(30)).parse().unwrap();
    assert_eq!(first_row.count(u64::MAX).solutions(), 28_200_960 / 720);
    assert_eq!(Puzzle::new(empty(6)).count(u64::MAX).solutions(), 28_200_960);
    let total = |side: usize, rules| {
        format!("{}+{rules}", ".".repeat(side * side)).parse::<Puzzle>().unwrap().count(u64::MAX)
    };
    assert_eq!(total(5, "latin").solutions(), 161_280);
    assert_eq!(total(5, "latin+diagonal").solutions(), 960);
    assert_eq!(Puzzle::new(empty(9)).count(100_000).to_string(), "100000+");
}

#[test]
fn a_limit_tells_only_what_was_proved() {
    let puzzle: Puzzle = samples::ESCARGOT.parse().unwrap();
    let told = |limit| (puzzle.count(limit).to_string(), puzzle.count(limit).status());
    assert_eq!(told(0), ("0+".to_owned(), Status::Unknown));
    assert_eq!(told(1), ("1+".to_owned(), Status::Solved));
    assert_eq!(told(2), ("1".to_owned(), Status::Unique));
}

#[test]
fn solutions_come_in_one_order_on_every_back_end() {
    let puzzle = Puzzle::new(Grid::empty(Shape::CLASSIC));
    let listed = |options: &Options| puzzle.solutions_with(options).take(300).collect::<Vec<_>>();
    for options in back_ends() {
        assert_eq!(listed(&options), listed(&Options::new()));
    }
}
