//! A game as lists of numbers, as a page holds it.

use std::collections::BTreeSet;

use ninefold::{Candidate, Cell, Error, Game, Grid, Notation, Puzzle, Shape};
use serde::{Deserialize, Serialize};

use super::settings::shape_of;
use crate::operation::Subject;

/// A game. Each list has an item for each cell, in reading order.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Position {
    #[serde(rename = "box")]
    #[cfg_attr(test, ts(type = "Box"))]
    boxes: [usize; 2],
    givens: Vec<u8>,
    entries: Vec<u8>,
    /// The digits that a cell may still hold; an empty list says nothing.
    marks: Vec<Vec<u8>>,
}

impl Position {
    pub fn new(game: &Game) -> Self {
        let shape = game.givens().shape();
        let marks =
            if has_marks(game) { candidates(game) } else { vec![Vec::new(); shape.cell_count()] };
        Self {
            boxes: [shape.box_height(), shape.box_width()],
            givens: game.givens().digits().to_vec(),
            entries: game.entries().digits().to_vec(),
            marks,
        }
    }
}

/// A `Position` as a caller may give it: only the givens are needed.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct GivenPosition {
    #[serde(rename = "box")]
    #[cfg_attr(test, ts(optional, type = "Box"))]
    boxes: Option<[usize; 2]>,
    givens: Vec<u8>,
    entries: Option<Vec<u8>>,
    marks: Option<Vec<Vec<u8>>>,
}

impl GivenPosition {
    /// `shape` counts if the position names no box.
    pub fn game(self, shape: Option<Shape>) -> Result<Game, Error> {
        let usual = || Shape::with_side(self.givens.len().isqrt());
        let shape = shape_of(None, self.boxes)?.or(shape).map_or_else(usual, Ok)?;
        let grid = |name, digits| {
            Grid::from_digits(shape, digits).map_err(|error| Error::new(format!("{name}: {error}")))
        };
        let mut game = Game::new(grid("givens", &self.givens)?.into());
        if let Some(entries) = &self.entries {
            let entries = grid("entries", entries)?;
            for cell in shape.cells().filter(|&cell| entries.get(cell).is_some()) {
                game.enter(cell, entries.get(cell))?;
            }
        }
        self.marks.iter().try_for_each(|marks| eliminate_unmarked(&mut game, marks))?;
        Ok(game)
    }
}

fn eliminate_unmarked(game: &mut Game, marks: &[Vec<u8>]) -> Result<(), Error> {
    let shape = game.givens().shape();
    let (cells, side) = (shape.cell_count(), shape.side() as u8);
    if marks.len() != cells {
        let cause = format!("marks: a {shape} grid has {cells} cells, not {}", marks.len());
        return Err(Error::new(cause));
    }
    for (cell, marks) in shape.cells().zip(marks).filter(|(_, marks)| !marks.is_empty()) {
        if let Some(mark) = marks.iter().find(|mark| !(1..=side).contains(mark)) {
            let cause = format!("{cell} has {mark}, but a {shape} grid has digits 1 to {side}");
            return Err(Error::new(format!("marks: {cause}")));
        }
        for digit in (1..=side).filter(|digit| !marks.contains(digit)) {
            game.eliminate(Candidate::new(cell, digit))?;
        }
    }
    Ok(())
}

/// A puzzle with a game on it.
pub struct Played {
    pub puzzle: Puzzle,
    pub game: Game,
    pub notation: Notation,
}

impl Played {
    pub fn of(subject: &impl Subject) -> Self {
        Self {
            puzzle: subject.puzzle().clone(),
            game: subject.game(),
            notation: subject.notation(),
        }
    }

    /// The puzzle is the game's givens. If it has none, its marks are the puzzle: a Sukaku.
    pub fn of_game(game: Game) -> Result<Self, Error> {
        let mut puzzle = Puzzle::new(game.givens().clone());
        let shape = puzzle.shape();
        if puzzle.givens().clue_count() == 0 {
            let mut bare = game.clone();
            shape.cells().try_for_each(|cell| bare.enter(cell, None))?;
            if has_marks(&bare) {
                let mut all = shape.cells().zip(candidates(&bare));
                all.try_for_each(|(cell, marks)| puzzle.restrict(cell, marks))?;
            }
        }
        Ok(Self { puzzle, game, notation: Notation::usual(shape) })
    }
}

impl Subject for Played {
    fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    fn game(&self) -> Game {
        self.game.clone()
    }

    fn notation(&self) -> Notation {
        self.notation
    }
}

/// Whether candidates have been struck out, so that a picture must show the rest.
pub fn has_marks(game: &Game) -> bool {
    game.candidates() != Game::new(game.filled().into()).candidates()
}

/// For each cell, the digits that it may still hold.
pub fn candidates(game: &Game) -> Vec<Vec<u8>> {
    let shape = game.givens().shape();
    let mut all = vec![Vec::new(); shape.cell_count()];
    for candidate in game.candidates() {
        all[index(candidate.cell(), shape)].push(candidate.digit());
    }
    all
}

/// The indices of the cells that clash.
pub fn clashing(grid: &Grid) -> Vec<usize> {
    let cells = grid.clashes().into_iter().flat_map(|clash| clash.cells());
    let cells: BTreeSet<_> = cells.map(|cell| index(cell, grid.shape())).collect();
    cells.into_iter().collect()
}

fn index(cell: Cell, shape: Shape) -> usize {
    (cell.row() - 1) * shape.side() + cell.column() - 1
}
