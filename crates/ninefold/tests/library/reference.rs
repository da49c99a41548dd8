//! A plain solver that shares no code with the ones that it checks.

use ninefold::{Grid, Puzzle, Shape, Status};

/// Up to `limit` solutions. It tries each digit of the cell that has fewest.
pub fn solutions(puzzle: &Puzzle, limit: usize) -> Vec<Grid> {
    let shape = puzzle.shape();
    let candidates: Vec<Vec<u8>> = shape.cells().map(|c| puzzle.candidates(c).collect()).collect();
    let mut found = Vec::new();
    search(shape, &peers(shape), candidates.into_iter().map(Open).collect(), limit, &mut found);
    found
}

pub fn status(puzzle: &Puzzle) -> Status {
    let (digits, peers) = (puzzle.givens().digits(), peers(puzzle.shape()));
    let clashes = |a: usize| digits[a] != 0 && peers[a].iter().any(|&b| digits[a] == digits[b]);
    if (0..digits.len()).any(clashes) {
        return Status::Invalid;
    }
    [Status::Impossible, Status::Unique, Status::Multiple][solutions(puzzle, 2).len()]
}

pub fn is_solution(puzzle: &Puzzle, grid: &Grid) -> bool {
    let (shape, digits) = (puzzle.shape(), grid.digits());
    shape.cells().zip(digits).all(|(cell, digit)| puzzle.candidates(cell).any(|d| d == *digit))
        && (0..digits.len()).all(|a| (0..a).all(|b| digits[a] != digits[b] || !sees(shape, a, b)))
}

#[derive(Clone)]
enum Cell {
    Open(Vec<u8>),
    Placed(u8),
}
use Cell::{Open, Placed};

fn search(
    shape: Shape,
    peers: &[Vec<usize>],
    cells: Vec<Cell>,
    limit: usize,
    found: &mut Vec<Grid>,
) {
    let open = cells.iter().enumerate().filter_map(|(index, cell)| match cell {
        Open(digits) => Some((index, digits)),
        Placed(_) => None,
    });
    let Some((index, digits)) = open.min_by_key(|(_, digits)| digits.len()) else {
        let digits: Vec<u8> =
            cells.iter().map(|cell| if let Placed(d) = cell { *d } else { 0 }).collect();
        return found.push(Grid::from_digits(shape, &digits).unwrap());
    };
    let (digits, mut cells) = (digits.clone(), Some(cells));
    for (number, &digit) in (1..).zip(&digits) {
        if found.len() == limit {
            return;
        }
        let mut next = if number == digits.len() { cells.take() } else { cells.clone() }.unwrap();
        next[index] = Placed(digit);
        for &peer in &peers[index] {
            if let Open(digits) = &mut next[peer] {
                digits.retain(|&other| other != digit);
            }
        }
        search(shape, peers, next, limit, found);
    }
}

fn peers(shape: Shape) -> Vec<Vec<usize>> {
    let cells = 0..shape.cell_count();
    cells
        .clone()
        .map(|a| cells.clone().filter(|&b| a != b && sees(shape, a, b)).collect())
        .collect()
}

fn sees(shape: Shape, a: usize, b: usize) -> bool {
    let houses = |cell: usize| {
        let (row, column) = (cell / shape.side(), cell % shape.side());
        (row, column, (row / shape.box_height(), column / shape.box_width()))
    };
    let (a, b) = (houses(a), houses(b));
    a.0 == b.0 || a.1 == b.1 || a.2 == b.2
}
