//! Grids, clashes and pencil marks.

use ninefold::{Cell, Grid, Puzzle, Shape};

#[test]
fn clashes_name_their_cells_and_house() {
    let grid: Grid = "1..1.1..2...2...".parse().unwrap();
    let clashes: Vec<String> = grid.clashes().iter().map(ToString::to_string).collect();
    let expected = [
        "r1c1 and r1c4 hold the same digit in one row",
        "r1c1 and r2c2 hold the same digit in one box",
        "r3c1 and r4c1 hold the same digit in one column",
    ];
    assert_eq!(clashes, expected);
}

#[test]
fn digits_and_cells_out_of_range_are_refused() {
    let shape = Shape::with_side(4).unwrap();
    let (mut grid, mut puzzle) = (Grid::empty(shape), Puzzle::new(Grid::empty(shape)));
    for (row, column, digit) in [(0, 1, 1), (1, 5, 1), (usize::MAX, 1, 1), (1, 1, 0), (1, 1, 5)] {
        assert!(grid.set(Cell::new(row, column), Some(digit)).is_err());
        assert!(puzzle.restrict(Cell::new(row, column), [digit]).is_err());
    }
    assert_eq!(puzzle, Puzzle::new(grid));
    let refusal = |digits: &[u8]| Grid::from_digits(shape, digits).unwrap_err().to_string();
    assert_eq!(refusal(&[0; 15]), "a 4x4 grid has 16 cells, not 15");
    assert_eq!(refusal(&[9; 16]), "r1c1 is 9, but a 4x4 grid has digits 1 to 4");
}

#[test]
fn pencil_marks_survive_a_round_trip_through_text() {
    let mut puzzle: Puzzle = crate::samples::ESCARGOT.parse().unwrap();
    puzzle.restrict(Cell::new(1, 2), [2, 6]).unwrap();
    let copy: Puzzle = puzzle.to_string().parse().unwrap();
    for cell in Shape::CLASSIC.cells() {
        assert!(copy.candidates(cell).eq(puzzle.candidates(cell)), "{cell}");
    }
    assert_eq!(copy.solve().solution(), puzzle.solve().solution());
}
