//! Seeded puzzles of every kind.

use std::sync::LazyLock;

use ninefold::{Grid, Options, Puzzle, Random, Reader, Record, Shape, Simd, Status};

use crate::reference;

pub const ESCARGOT: &str =
    "1....7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3..";

/// 9x9 puzzles, with their statuses by the reference.
pub static CLASSIC: LazyLock<Vec<(Puzzle, Status)>> = LazyLock::new(|| {
    let mut random = Random::new(9, 0);
    let mut puzzles = mixed(Shape::CLASSIC, 400, &mut random);
    puzzles.extend((0..8).map(|_| minimal(Shape::CLASSIC, &mut random)));
    puzzles.extend((0..8).map(|_| equivalent(&ESCARGOT.parse().unwrap(), &mut random).into()));
    judged(puzzles)
});

/// The puzzles with this label among the papers' figures and Kennett's classes.
pub fn named(label: &str) -> Vec<Puzzle> {
    let text = concat!(include_str!("../data/figures.txt"), include_str!("../data/kennett.txt"));
    labelled(text.as_bytes(), label)
}

pub fn labelled(text: impl std::io::Read, label: &str) -> Vec<Puzzle> {
    let records = Reader::new(text).map(Result::unwrap);
    let puzzles: Vec<_> =
        records.filter(|record| record.label() == Some(label)).map(Record::into_puzzle).collect();
    assert!(!puzzles.is_empty(), "{label}");
    puzzles
}

pub fn judged(puzzles: Vec<Puzzle>) -> Vec<(Puzzle, Status)> {
    puzzles.into_iter().map(|puzzle| (puzzle.clone(), reference::status(&puzzle))).collect()
}

/// Every shape with up to this many digits.
pub fn shapes(largest: usize) -> impl Iterator<Item = Shape> {
    (2..=largest / 2).flat_map(move |h| (2..=largest / h).map(move |w| Shape::new(h, w).unwrap()))
}

/// Options for each instruction set that this processor has.
pub fn back_ends() -> impl Iterator<Item = Options> {
    Simd::available().map(|simd| Options::new().simd(simd).unwrap())
}

/// Proper, ambiguous, impossible and invalid puzzles; a third have pencil marks.
pub fn mixed(shape: Shape, count: usize, random: &mut Random) -> Vec<Puzzle> {
    // Large sparse grids would take the reference too long.
    let fewest = match shape.side() {
        ..=6 => 10,
        7..=9 => 32,
        _ => 55,
    };
    let puzzle = |number| {
        let solution = full_grid(shape, random);
        let mut givens = dug(&solution, fewest + random.below(25), random);
        if number % 4 == 1 {
            add_wrong_given(&mut givens, &solution, number % 16 == 1, random);
        }
        let mut puzzle = Puzzle::new(givens);
        if number % 3 == 2 {
            strike_marks(&mut puzzle, random);
        }
        puzzle
    };
    (0..count).map(puzzle).collect()
}

pub fn full_grid(shape: Shape, random: &mut Random) -> Grid {
    let (side, height, width) = (shape.side(), shape.box_height(), shape.box_width());
    let digit = |cell: usize| {
        let (row, column) = (cell / side, cell % side);
        ((row % height * width + row / height + column) % side + 1) as u8
    };
    let digits: Vec<u8> = (0..side * side).map(digit).collect();
    let pattern = equivalent(&Grid::from_digits(shape, &digits).unwrap(), random);
    if side > 9 {
        return pattern;
    }
    // Another completion of a few of its cells is rid of the pattern's regularity.
    reference::solutions(&dug(&pattern, 20, random).into(), 1).remove(0)
}

/// Keeps about this percentage of the cells.
pub fn dug(solution: &Grid, percent: usize, random: &mut Random) -> Grid {
    let keep = |&digit: &u8| if random.below(100) < percent { digit } else { 0 };
    let digits: Vec<u8> = solution.digits().iter().map(keep).collect();
    Grid::from_digits(solution.shape(), &digits).unwrap()
}

/// The same grid with its digits, bands, stacks and the lines within them shuffled.
pub fn equivalent(grid: &Grid, random: &mut Random) -> Grid {
    let shape = grid.shape();
    let mut order = |groups: usize, size: usize| {
        let mut lines: Vec<Vec<usize>> =
            (0..groups).map(|group| (group * size..(group + 1) * size).collect()).collect();
        lines.iter_mut().for_each(|group| random.shuffle(group));
        random.shuffle(&mut lines);
        lines.concat()
    };
    let rows = order(shape.box_width(), shape.box_height());
    let columns = order(shape.box_height(), shape.box_width());
    let labels = order(1, shape.side());
    let digit = |row, column| match grid.digits()[row * shape.side() + column] {
        0 => 0,
        digit => labels[usize::from(digit) - 1] as u8 + 1,
    };
    let digits: Vec<u8> =
        rows.iter().flat_map(|row| columns.iter().map(move |column| digit(row, column))).collect();
    Grid::from_digits(shape, &digits).unwrap()
}

/// A proper puzzle that needs each of its givens.
pub fn minimal(shape: Shape, random: &mut Random) -> Puzzle {
    thinned(full_grid(shape, random), shape.cell_count(), random)
}

/// Tries to take out this many digits, one at a time.
pub fn thinned(mut givens: Grid, tries: usize, random: &mut Random) -> Puzzle {
    let mut cells: Vec<_> = givens.shape().cells().collect();
    random.shuffle(&mut cells);
    for &cell in &cells[..tries] {
        let mut fewer = givens.clone();
        fewer.set(cell, None).unwrap();
        if reference::solutions(&fewer.clone().into(), 2).len() == 1 {
            givens = fewer;
        }
    }
    givens.into()
}

/// Puzzles with Sudoku Explainer's ER, EP and ED.
pub fn rated() -> Vec<(Puzzle, Vec<f64>)> {
    with_figures(include_str!("../data/rated.txt").as_bytes())
}

pub fn with_figures(text: impl std::io::Read) -> Vec<(Puzzle, Vec<f64>)> {
    let split = |record: Record| {
        let figures =
            record.label().unwrap().split(' ').map_while(|word| word.parse().ok()).collect();
        (record.into_puzzle(), figures)
    };
    Reader::new(text).map(Result::unwrap).map(split).collect()
}

fn add_wrong_given(givens: &mut Grid, solution: &Grid, may_clash: bool, random: &mut Random) {
    let cells: Vec<_> = givens.shape().cells().collect();
    for _ in 0..100 {
        let cell = cells[random.below(cells.len())];
        let digit = Some(random.below(givens.shape().side()) as u8 + 1);
        let mut changed = givens.clone();
        changed.set(cell, digit).unwrap();
        if digit != solution.get(cell) && (may_clash || changed.clashes().is_empty()) {
            return *givens = changed;
        }
    }
}

fn strike_marks(puzzle: &mut Puzzle, random: &mut Random) {
    let (side, cells) = (puzzle.shape().side(), puzzle.shape().cells().collect::<Vec<_>>());
    for _ in 0..side {
        let (cell, struck) = (cells[random.below(cells.len())], random.below(side) as u8 + 1);
        puzzle.restrict(cell, (1..=side as u8).filter(|&digit| digit != struck)).unwrap();
    }
}
