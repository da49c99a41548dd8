//! A game as lists of numbers, as a page holds it.

use std::collections::BTreeSet;

use ninefold::{
    Candidate, Cell, Error, ErrorKind, Game, Grid, Notation, Options, Puzzle, Record, Shape,
    Solver, Status,
};
use serde::{Deserialize, Serialize};

use super::reading::ReadAs;
use super::settings::shape_of;
use crate::operation::Subject;

/// The work that may go into finding out whether a puzzle's givens settle it without its marks.
const MOST_EVALUATIONS: u64 = 100_000;

/// A game. Each list has an item for each cell, in reading order.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Position {
    /// A grid without boxes has its rows in their place, as `[1, 5]`.
    #[serde(rename = "box")]
    #[cfg_attr(test, ts(type = "Box"))]
    boxes: [usize; 2],
    givens: Vec<u8>,
    entries: Vec<u8>,
    /// The digits that a cell may still hold; an empty list says nothing.
    marks: Vec<Vec<u8>>,
    /// The puzzle's other rules, if it has any. Marks without which it is ambiguous are here too, as `only`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    rules: Option<String>,
}

impl Position {
    pub fn new(puzzle: &Puzzle, game: &Game) -> Self {
        Self::showing(puzzle, game, has_marks(game))
    }

    /// Marks that stood in the text are kept even if they are just the candidates.
    pub fn as_read(record: &Record) -> Self {
        let game = record.game();
        Self::showing(record.puzzle(), &game, game.marked().has_marks())
    }

    fn showing(puzzle: &Puzzle, game: &Game, has_marks: bool) -> Self {
        let shape = game.givens().shape();
        let shows_marks = has_marks || puzzle.rules().names().any(|rule| rule == "only");
        let marks = if shows_marks { marks(game) } else { vec![Vec::new(); shape.cell_count()] };
        let own = puzzle.rules().to_string();
        let own = own.split('+').filter(|rule| !rule.is_empty() && !rule.starts_with("box:"));
        let mut rules: Vec<_> = own.map(String::from).collect();
        if needs_marks_as_rules(puzzle) {
            rules.extend(puzzle.marks_as_rules());
        }
        Self {
            boxes: [shape.box_height(), shape.box_width()],
            givens: game.givens().digits().to_vec(),
            entries: game.entries().digits().to_vec(),
            marks,
            rules: (!rules.is_empty()).then(|| rules.join("+")),
        }
    }
}

/// The candidates. A cell whose marks are all ruled out keeps them, since an empty list says nothing.
fn marks(game: &Game) -> Vec<Vec<u8>> {
    let (filled, mut all) = (game.filled(), candidates(game));
    for (cell, marks) in filled.shape().cells().zip(&mut all) {
        let own = || game.marked().candidates(cell);
        if marks.is_empty() && filled.get(cell).is_none() && own().count() < filled.shape().side() {
            marks.extend(own());
        }
    }
    all
}

/// A position's `marks` are the player's, so they do not count when it is solved. That is right if the
/// givens alone settle the puzzle. It is also enough for a Sukaku, as [`Played::of_game`] has it,
/// unless a cell has no candidate, which an empty list cannot say.
fn needs_marks_as_rules(puzzle: &Puzzle) -> bool {
    if !puzzle.has_marks() {
        return false;
    } else if puzzle.givens().clue_count() == 0 {
        return puzzle.shape().cells().any(|cell| puzzle.candidates(cell).next().is_none());
    }
    let options = Options::new().max_evaluations(MOST_EVALUATIONS);
    let unmarked = Solver::default().solve(&puzzle.givens().clone().into(), &options);
    matches!(unmarked.status(), Status::Multiple | Status::Unknown)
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
    rules: Option<String>,
}

impl GivenPosition {
    /// The position's own box counts before that of `read_as`. The rules of both apply.
    pub fn game(self, read_as: &ReadAs) -> Result<Game, Error> {
        let mut read_as = read_as.and_rules(self.rules.as_deref().unwrap_or_default())?;
        read_as.shape = match self.boxes {
            Some([1, side]) if read_as.rules.has_no_boxes() => Some(Shape::latin(side)?),
            boxes => shape_of(None, boxes)?.or(read_as.shape),
        };
        let shape = read_as.shape_for(self.givens.len()).map_err(|error| error.at("givens"))?;
        let grid = |name, digits| {
            Grid::from_digits(shape, digits).map_err(|error| unreadable(format!("{name}: {error}")))
        };
        let mut game = Game::new(read_as.puzzle(grid("givens", &self.givens)?)?);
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

fn unreadable(cause: String) -> Error {
    Error::of_kind(ErrorKind::Unreadable, cause)
}

fn eliminate_unmarked(game: &mut Game, marks: &[Vec<u8>]) -> Result<(), Error> {
    let shape = game.givens().shape();
    let (cells, side) = (shape.cell_count(), shape.side() as u8);
    if marks.len() != cells {
        let cause = format!("marks: a {shape} grid has {cells} cells, not {}", marks.len());
        return Err(unreadable(cause));
    }
    for (cell, marks) in shape.cells().zip(marks).filter(|(_, marks)| !marks.is_empty()) {
        if let Some(mark) = marks.iter().find(|mark| !(1..=side).contains(mark)) {
            let cause = format!("{cell} has {mark}, but a {shape} grid has digits 1 to {side}");
            return Err(unreadable(format!("marks: {cause}")));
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
    indices(grid.clashes().into_iter().flat_map(|clash| clash.cells()), grid.shape())
}

/// The places of these cells in reading order, each once.
pub fn indices(cells: impl Iterator<Item = Cell>, shape: Shape) -> Vec<usize> {
    cells.map(|cell| index(cell, shape)).collect::<BTreeSet<_>>().into_iter().collect()
}

fn index(cell: Cell, shape: Shape) -> usize {
    (cell.row() - 1) * shape.side() + cell.column() - 1
}
