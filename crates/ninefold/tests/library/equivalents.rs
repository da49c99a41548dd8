//! Canonical forms and shuffling.

use std::collections::HashSet;

use ninefold::{Grid, Puzzle, Random, Shape};

use crate::reference;
use crate::samples::{ESCARGOT, dug, equivalent, full_grid, mixed, shapes};

fn permutations(items: &[usize]) -> Vec<Vec<usize>> {
    let after = |&first: &usize| {
        let rest: Vec<_> = items.iter().copied().filter(|&item| item != first).collect();
        permutations(&rest).into_iter().map(move |tail| [vec![first], tail].concat())
    };
    if items.is_empty() { vec![vec![]] } else { items.iter().flat_map(after).collect() }
}

/// Every order of the lines that keeps their groups together.
fn line_orders(groups: usize, size: usize) -> Vec<Vec<usize>> {
    let extend = |heads: Vec<Vec<usize>>, group: usize| {
        let tails = permutations(&Vec::from_iter(group * size..(group + 1) * size));
        heads
            .iter()
            .flat_map(|head| tails.iter().map(move |tail| [&head[..], tail].concat()))
            .collect()
    };
    let orders = permutations(&Vec::from_iter(0..groups)).into_iter();
    orders.flat_map(|order| order.into_iter().fold(vec![vec![]], extend)).collect()
}

/// Tries every equivalent.
fn least(grid: &Grid) -> Vec<u8> {
    let (shape, side) = (grid.shape(), grid.shape().side());
    let (height, width) = (shape.box_height(), shape.box_width());
    let (mut least, column_orders) = (vec![u8::MAX; side * side], line_orders(height, width));
    for (down, across) in [(side, 1), (1, side)].into_iter().take(1 + usize::from(height == width))
    {
        for rows in line_orders(width, height) {
            for columns in &column_orders {
                let cells =
                    rows.iter().flat_map(|r| columns.iter().map(move |c| r * down + c * across));
                let form = cells.scan(([0; 10], 0), |(labels, last), cell| {
                    let digit = usize::from(grid.digits()[cell]);
                    if digit != 0 && labels[digit] == 0 {
                        *last += 1;
                        labels[digit] = *last;
                    }
                    Some(labels[digit])
                });
                if form.clone().lt(least.iter().copied()) {
                    least = form.collect();
                }
            }
        }
    }
    least
}

fn canonical(grid: &Grid) -> Grid {
    Puzzle::new(grid.clone()).canonical().unwrap().givens().clone()
}

#[test]
fn the_canonical_form_is_the_least_equivalent() {
    let random = &mut Random::new(3, 0);
    for shape in shapes(9) {
        for percent in
            [0, 3, 8, 15, 22, 30, 45, 70, 97, 100].repeat(if shape.side() < 8 { 20 } else { 1 })
        {
            let grid = dug(&full_grid(shape, random), percent, random);
            assert_eq!(canonical(&grid).digits(), least(&grid), "{grid}");
        }
    }
}

#[test]
fn equivalents_share_their_canonical_form() {
    let random = &mut Random::new(4, 0);
    for percent in (0..1000).map(|n| [100, n % 101, n % 30][n % 3]) {
        let grid = dug(&full_grid(Shape::CLASSIC, random), percent, random);
        let shuffled = Puzzle::new(grid.clone()).shuffled(random);
        assert_eq!(canonical(&equivalent(&grid, random)), canonical(&grid), "{grid}");
        assert_eq!(canonical(shuffled.givens()), canonical(&grid), "{grid}");
    }
}

#[test]
fn the_288_small_grids_fall_into_two_classes() {
    let grids = reference::solutions(&Grid::empty(Shape::with_side(4).unwrap()).into(), 1000);
    assert_eq!(grids.iter().map(canonical).collect::<HashSet<_>>().len(), 2);
    let (first, random) = (Puzzle::new(grids[0].clone()), &mut Random::new(1, 0));
    let reached: HashSet<_> = (0..3000).map(|_| first.shuffled(random)).collect();
    let class = grids.iter().filter(|grid| canonical(grid) == canonical(&grids[0]));
    assert_eq!(reached.len(), class.count());
}

#[test]
fn shuffling_keeps_the_number_of_solutions_with_pencil_marks_too() {
    let random = &mut Random::new(5, 0);
    for puzzle in shapes(16).flat_map(|shape| mixed(shape, 6, &mut Random::new(6, 0))) {
        assert_eq!(puzzle.shuffled(random).count(50), puzzle.count(50), "{puzzle}");
    }
}

#[test]
fn what_has_no_canonical_form_is_refused() {
    let mut marked: Puzzle = ESCARGOT.parse().unwrap();
    marked.restrict(ninefold::Cell::new(1, 2), [6]).unwrap();
    let large = Grid::empty(Shape::with_side(10).unwrap()).into();
    for (puzzle, cause) in
        [(marked, "pencil"), (large, "9x9"), ("1".repeat(81).parse().unwrap(), "r1c2")]
    {
        assert!(puzzle.canonical().unwrap_err().to_string().contains(cause));
    }
}
