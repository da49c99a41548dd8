use super::{Explanation, Mistake, examine};
use crate::Error;
use crate::format::Notation;
use crate::grid::{Candidate, Game, Grid, Puzzle};
use crate::logic::{Board, Ladder, Step, Words};
use crate::run::{Options, Outcome, Run, Status};

/// Explains puzzles step by step, and gives hints.
///
/// ```
/// use ninefold::{Game, Options, Puzzle, Tutor};
///
/// let game = Game::new("1.3..4.22.4..3.1".parse::<Puzzle>()?);
/// let hint = Tutor::new().hint(&game, &Options::new());
/// assert_eq!(hint.steps()[0].where_to_look(), "Look at box 1.");
/// assert_eq!(hint.steps()[0].text(), "In box 1, 2 fits in only one cell. So r1c2 is 2.");
/// # Ok::<(), ninefold::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Tutor {
    /// `None` stands for every technique that suits the puzzle.
    ladder: Option<Ladder>,
    notation: Option<Notation>,
}

impl Tutor {
    /// A tutor that knows every technique. It keeps to Sudoku Explainer's order, but tries the
    /// patterns that players know by name before any chain.
    pub fn new() -> Self {
        Self { ladder: None, notation: None }
    }

    /// Use only these techniques, in this order. The list is as for the `rules` solver: names of
    /// [techniques](crate::Technique) and groups, joined with `+`.
    pub fn techniques(self, list: &str) -> Result<Self, Error> {
        Ok(Self { ladder: Some(Ladder::parse(list)?), ..self })
    }

    /// Write digits in this notation, and not as numbers.
    #[must_use]
    pub fn notation(self, notation: Notation) -> Self {
        Self { notation: Some(notation), ..self }
    }

    /// Every step from the game's position to the solution. Only the timeout and the cancellation
    /// in `options` are used.
    pub fn explain(&self, game: &Game, options: &Options) -> Explanation {
        self.teach(game, options, |board, symbols, run, steps| {
            while board.blanks() > 0 {
                let finding = self.ladder(board).next(board, u8::MAX, run).ok()??;
                steps.push(finding.to_step(&Words { board, symbols }));
                finding.apply(board);
            }
            Some(())
        })
    }

    /// The next step, or the player's mistakes if there are any. There is no step if the game is
    /// finished.
    pub fn hint(&self, game: &Game, options: &Options) -> Explanation {
        self.teach(game, options, |board, symbols, run, steps| {
            let finding = self.ladder(board).next(board, u8::MAX, run).ok()??;
            steps.push(finding.to_step(&Words { board, symbols }));
            Some(())
        })
    }

    /// All the moves that the first applicable technique offers in this position. The steps are
    /// alternatives and not a sequence: each starts from the game's position, and makes a different
    /// move.
    pub fn alternatives(&self, game: &Game, options: &Options) -> Explanation {
        self.teach(game, options, |board, symbols, run, steps| {
            let mut moves = std::collections::HashSet::new();
            let all = self
                .ladder(board)
                .all(board, run)
                .ok()?
                .into_iter()
                .map(|f| f.to_step(&Words { board, symbols }));
            steps.extend(
                all.filter(|s| moves.insert([s.placements().to_vec(), s.eliminations().to_vec()])),
            );
            steps.first().map(drop)
        })
    }

    fn ladder(&self, board: &Board) -> &Ladder {
        self.ladder.as_ref().or(Ladder::of_variant(board)).unwrap_or(Ladder::explaining())
    }

    /// `find` gets a sound position that is not yet solved, and fails if it does not get through.
    fn teach(
        &self,
        game: &Game,
        options: &Options,
        find: impl FnOnce(&mut Board, &[String], &Run, &mut Vec<Step>) -> Option<()>,
    ) -> Explanation {
        let (run, position) = (Run::start(options, 0), game.position());
        let (mut status, mistakes) = check(game, options);
        let (mut board, mut steps) = (Board::new(&position), Vec::new());
        if status == Status::Unique && mistakes.is_empty() && board.blanks() > 0 {
            let shape = game.givens().shape();
            let notation = self.notation.unwrap_or(Notation::usual(shape));
            let symbols: Vec<_> =
                (1..=shape.side() as u8).map(|digit| notation.digit(digit).to_string()).collect();
            status =
                find(&mut board, &symbols, &run, &mut steps).map_or(Status::Unknown, |()| status);
        }
        Explanation { status, start: game.clone(), mistakes, steps }
    }
}

impl Default for Tutor {
    fn default() -> Self {
        Self::new()
    }
}

/// The puzzle's status, and what the player has got wrong.
fn check(game: &Game, options: &Options) -> (Status, Vec<Mistake>) {
    let outcome = intended_puzzle(game, options).1;
    let solution = outcome.solution().filter(|_| outcome.status() == Status::Unique);
    (outcome.status(), solution.map_or_else(Vec::new, |solution| mistakes(game, solution)))
}

/// The givens; or, where they do not settle it, as in a Sukaku, the givens with the pencil marks.
pub(super) fn intended_puzzle(game: &Game, options: &Options) -> (Puzzle, Outcome) {
    let givens = Puzzle::new(game.givens().clone());
    match examine(&givens, options) {
        outcome if outcome.status() == Status::Multiple && game.marked().has_marks() => {
            (game.marked().clone(), examine(game.marked(), options))
        }
        outcome => (givens, outcome),
    }
}

pub(super) fn mistakes(game: &Game, solution: &Grid) -> Vec<Mistake> {
    let cells = solution.shape().cells().zip(solution.digits());
    let mistake = |(cell, &right)| match game.entries().get(cell) {
        Some(entry) => (entry != right).then_some(Mistake::Entry(Candidate::new(cell, entry))),
        None => {
            let is_struck = game.marked().candidates(cell).all(|digit| digit != right);
            is_struck.then_some(Mistake::Elimination(Candidate::new(cell, right)))
        }
    };
    cells.filter_map(mistake).collect()
}
