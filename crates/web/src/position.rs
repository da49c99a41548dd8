//! Puzzles and games, from and to JavaScript.

use anyhow::{Context, Result, bail, ensure};
use ninefold::internal::{only_record, position_text};
use ninefold::{Candidate, Cell, Game, Grid, Notation, Picture, Puzzle, Reader, Shape};
use ninefold_operations::{has_marks, shape_of};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::request::{Request, parse};

/// A game as a page holds it. Each list has an item for each cell, in reading order.
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Position {
    #[serde(rename = "box")]
    boxes: Option<[usize; 2]>,
    givens: Vec<u8>,
    entries: Option<Vec<u8>>,
    /// The digits that a cell may still hold; none if the player has not said.
    marks: Option<Vec<Vec<u8>>>,
}

/// What a call is about.
pub struct Subject {
    pub puzzle: Puzzle,
    pub game: Game,
    pub notation: Notation,
}

impl Subject {
    pub fn new(value: Value, shape: Option<Shape>) -> Result<Self> {
        let game = match value {
            Value::String(text) => {
                let record = only_record(&text, shape)?;
                let (game, notation) = (record.game(), record.notation());
                return Ok(Self { puzzle: record.into_puzzle(), game, notation });
            }
            Value::Array(_) => only_record(&value.to_string(), shape)?.game(),
            Value::Object(_) => parse::<Position>(value)?.game(shape)?,
            _ => bail!("a puzzle is text, an array or a position, not {value}"),
        };
        let puzzle = Puzzle::new(game.givens().clone());
        // Without givens, the marks are the puzzle: a Sukaku.
        let puzzle = if puzzle.givens().clue_count() == 0 { marks_alone(&game)? } else { puzzle };
        Ok(Self { notation: Notation::usual(puzzle.shape()), puzzle, game })
    }

    pub fn of(request: &mut Request) -> Result<Self> {
        Self::new(request.subject.take(), request.shape()?)
    }
}

fn marks_alone(game: &Game) -> Result<Puzzle> {
    let (mut puzzle, mut bare) = (Puzzle::new(game.givens().clone()), game.clone());
    puzzle.shape().cells().try_for_each(|cell| bare.enter(cell, None))?;
    for (cell, marks) in puzzle.shape().cells().zip(candidates(&bare)).filter(|_| has_marks(&bare))
    {
        puzzle.restrict(cell, marks)?;
    }
    Ok(puzzle)
}

impl Position {
    pub fn new(game: &Game) -> Self {
        let shape = game.givens().shape();
        let marks =
            if has_marks(game) { candidates(game) } else { vec![Vec::new(); shape.cell_count()] };
        Self {
            boxes: Some([shape.box_height(), shape.box_width()]),
            givens: game.givens().digits().to_vec(),
            entries: Some(game.entries().digits().to_vec()),
            marks: Some(marks),
        }
    }

    fn game(self, shape: Option<Shape>) -> Result<Game> {
        let shape = shape_of(None, self.boxes)?
            .or(shape)
            .map_or_else(|| Shape::with_side(self.givens.len().isqrt()), Ok)?;
        let mut game = Game::new(Grid::from_digits(shape, &self.givens).context("givens")?.into());
        if let Some(entries) = self.entries {
            let entries = Grid::from_digits(shape, &entries).context("entries")?;
            for cell in shape.cells().filter(|&cell| entries.get(cell).is_some()) {
                game.enter(cell, entries.get(cell))?;
            }
        }
        let Some(marks) = self.marks else { return Ok(game) };
        let (cells, digits) = (shape.cell_count(), 1..=shape.side() as u8);
        ensure!(
            marks.len() == cells,
            "marks: a {shape} grid has {cells} cells, not {}",
            marks.len()
        );
        for (cell, marks) in shape.cells().zip(marks).filter(|(_, marks)| !marks.is_empty()) {
            if let Some(mark) = marks.iter().find(|mark| !digits.contains(mark)) {
                bail!(
                    "marks: {cell} has {mark}, but a {shape} grid has digits 1 to {}",
                    shape.side()
                );
            }
            for digit in digits.clone().filter(|digit| !marks.contains(digit)) {
                game.eliminate(Candidate::new(cell, digit))?;
            }
        }
        Ok(game)
    }
}

fn index(cell: Cell, shape: Shape) -> usize {
    (cell.row() - 1) * shape.side() + cell.column() - 1
}

fn candidates(game: &Game) -> Vec<Vec<u8>> {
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
    let cells: std::collections::BTreeSet<_> =
        cells.map(|cell| index(cell, grid.shape())).collect();
    cells.into_iter().collect()
}

pub fn read(mut request: Request) -> Result<String> {
    let text: String = parse(request.subject.take()).context("the text")?;
    let (limit, shape) = (request.take("limit")?, request.shape()?);
    let column: Option<String> = request.take("column")?;
    request.end()?;
    let reader = shape.into_iter().fold(Reader::new(text.as_bytes()), Reader::shape);
    let reader = column.as_deref().into_iter().fold(reader, Reader::column);
    let mut records = Vec::new();
    for record in reader.take(limit.unwrap_or(usize::MAX)) {
        let record = record?;
        records.push(crate::json(json!({
            "puzzle": record.notation().puzzle(record.puzzle()).to_string(),
            "line": record.line(),
            "label": record.label(),
            "position": Position::new(&record.game()),
        }))?);
    }
    Ok(format!("[{}]", records.join(",")))
}

pub fn describe(mut request: Request) -> Result<String> {
    let Subject { puzzle, game, notation } = Subject::of(&mut request)?;
    request.end()?;
    let filled = game.filled();
    crate::json(json!({
        "puzzle": notation.puzzle(&puzzle).to_string(),
        "text": position_text(&game),
        "position": Position::new(&game),
        "candidates": candidates(&game),
        "clashing": clashing(&filled),
        "finished": filled.cost() == 0,
    }))
}

pub fn draw(mut request: Request) -> Result<String> {
    let Subject { game, notation, .. } = Subject::of(&mut request)?;
    let shows_candidates = request.take("candidates")?.unwrap_or_else(|| has_marks(&game));
    request.end()?;
    crate::json(Picture::new(&game).notation(notation).candidates(shows_candidates).to_string())
}
