//! Random equivalents.

use crate::grid::{DigitSet, Grid, Puzzle, Shape};
use crate::run::Random;

type Lines = [u8; Shape::MAX_SIDE];

/// One of the ways to turn a grid into an equivalent, all with the same chance.
pub(super) struct Shuffle {
    rows: Lines,
    columns: Lines,
    /// By digit, and 0 for a blank.
    labels: [u8; Shape::MAX_SIDE + 1],
    is_transposed: bool,
    side: usize,
}

fn lines(groups: usize, size: usize, random: &mut Random) -> Lines {
    let mut order: Lines = std::array::from_fn(|group| group as u8);
    random.shuffle(&mut order[..groups]);
    let mut lines = [0; _];
    for (lines, &group) in lines.chunks_exact_mut(size).zip(&order[..groups]) {
        (group * size as u8..).zip(lines.iter_mut()).for_each(|(number, line)| *line = number);
        random.shuffle(lines);
    }
    lines
}

impl Shuffle {
    pub fn new(shape: Shape, random: &mut Random) -> Self {
        let (height, width, side) = (shape.box_height(), shape.box_width(), shape.side());
        let (rows, columns) = (lines(width, height, random), lines(height, width, random));
        let mut labels = std::array::from_fn(|digit| digit as u8);
        random.shuffle(&mut labels[1..=side]);
        Self { rows, columns, labels, is_transposed: height == width && random.below(2) == 1, side }
    }

    fn copy<T: Copy>(&self, from: &[T], to: &mut [T], relabel: impl Fn(T) -> T) {
        let (down, across) = if self.is_transposed { (1, self.side) } else { (self.side, 1) };
        for (cells, &row) in to.chunks_exact_mut(self.side).zip(&self.rows) {
            for (cell, &column) in cells.iter_mut().zip(&self.columns) {
                *cell = relabel(from[usize::from(row) * down + usize::from(column) * across]);
            }
        }
    }

    pub fn apply(&self, grid: &Grid) -> Grid {
        let mut shuffled = grid.clone();
        self.copy(grid.digits(), shuffled.digits_mut(), |digit| self.labels[usize::from(digit)]);
        shuffled
    }
}

impl Puzzle {
    /// A random one of the puzzle's [equivalents](Self::canonical), at any size and with its pencil
    /// marks.
    #[must_use]
    pub fn shuffled(&self, random: &mut Random) -> Self {
        let shuffle = Shuffle::new(self.shape(), random);
        let mut shuffled = Self::new(shuffle.apply(self.givens()));
        if let Some(marks) = self.marks() {
            let label = |digit: u8| DigitSet::only(shuffle.labels[usize::from(digit)]).0;
            shuffle.copy(marks, shuffled.marks_mut(), |set| DigitSet(set.iter().map(label).sum()));
        }
        shuffled
    }
}
