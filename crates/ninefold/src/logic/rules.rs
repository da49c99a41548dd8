//! The rule-based solver of the KTH thesis.

use super::board::{Board, lowest};
use super::ladder::Ladder;
use super::layout::Mark;
use super::technique::WORDS;
use crate::Error;
use crate::grid::{Grid, Puzzle};
use crate::run::{Algorithm, Arguments, Outcome, Parameter, Run, State};

const USE: Parameter = Parameter::list(
    "use",
    "basic",
    WORDS,
    "The techniques, joined with +, in the order in which they are tried.",
);
const GUESS: Parameter = Parameter::flag(
    "guess",
    "false",
    "When the techniques find no step, try a digit in a cell with the fewest candidates.",
);

pub(crate) struct Rules {
    ladder: Ladder,
    guesses: bool,
}

impl Rules {
    pub const PARAMETERS: &[Parameter] = &[USE, GUESS];

    pub fn new(arguments: &Arguments) -> Result<Self, Error> {
        Ok(Self { ladder: Ladder::parse(arguments.text(&USE))?, guesses: arguments.flag(&GUESS) })
    }
}

impl Algorithm for Rules {
    fn supports(&self, _rule: &str) -> bool {
        true
    }

    fn solve(&self, puzzle: &Puzzle, run: &mut Run) -> Outcome {
        let (mut ladder, sound) = (
            &self.ladder,
            self.ladder.assumes_uniqueness().then(|| self.ladder.without_uniqueness()),
        );
        loop {
            let mut descent = Descent {
                ladder,
                guesses: self.guesses,
                solutions: Vec::new(),
                has_assumed: false,
            };
            let is_finished = descent.run(Board::new(puzzle), run).is_some();
            let mut solutions = descent.solutions.into_iter();
            return match (solutions.next(), solutions.next(), &sound) {
                _ if !is_finished => Outcome::unknown(),
                (Some(first), Some(second), _) => Outcome::multiple(first, second),
                (Some(first), ..) if descent.has_assumed || run.first_is_enough() => {
                    Outcome::solved(first)
                }
                (Some(first), ..) => Outcome::unique(first),
                // The puzzle may have had several solutions, and lost them all to the assumption.
                (None, _, Some(sound)) if descent.has_assumed => {
                    run.count_restart();
                    ladder = sound;
                    continue;
                }
                (None, ..) => Outcome::impossible(),
            };
        }
    }
}

struct Descent<'a> {
    ladder: &'a Ladder,
    guesses: bool,
    solutions: Vec<Grid>,
    /// Some step has taken the solution to be unique.
    has_assumed: bool,
}

impl Descent<'_> {
    /// `None` if the rules stall or the budget runs out.
    fn run(&mut self, mut board: Board, run: &mut Run) -> Option<()> {
        // Each guess, with the number of steps before it; and all steps, to go back by replaying.
        // A board for each guess would take gigabytes on a large grid.
        let (root, mut guesses, mut moves) =
            (self.guesses.then(|| board.clone()), Vec::new(), Vec::new());
        loop {
            run.evaluate(1).then_some(())?;
            run.count_iteration();
            if run.options.observer.is_some() {
                show(&board, run);
            }
            if !board.is_broken() && board.blanks() > 0 {
                let Ok(Some(finding)) = self.ladder.next(&board, u8::MAX, run) else {
                    offer(&board, run);
                    let mark = guess(&board).filter(|_| self.guesses)?;
                    guesses.push((moves.len(), mark));
                    moves.push((mark, true));
                    board.place(mark);
                    continue;
                };
                self.has_assumed |= finding.technique.assumes_uniqueness();
                finding.apply(&mut board);
                if self.guesses {
                    moves.extend(finding.eliminations.iter().map(|&mark| (mark, false)));
                    moves.extend(finding.placement.map(|mark| (mark, true)));
                }
                continue;
            }
            // The techniques in use may not have heeded every clue.
            if !board.is_broken() && (!board.has_clues() || board.grid().cost() == 0) {
                self.solutions.push(board.grid().clone());
            }
            let is_enough = self.solutions.len() as u64 == run.options.solutions_sought();
            let (Some((length, mark)), Some(root), false) = (guesses.pop(), &root, is_enough)
            else {
                return Some(());
            };
            moves.truncate(length);
            moves.push((mark, false));
            board = root.clone();
            moves.iter().for_each(|&(mark, is_placed)| {
                if is_placed { board.place(mark) } else { board.eliminate(mark) }
            });
        }
    }
}

/// In a classic grid each blank is missing from three houses, which spares counting.
fn offer(board: &Board, run: &mut Run) {
    let cost =
        if board.layout.is_variant { board.grid().cost() } else { 3 * board.blanks() as u32 };
    run.keep_if_best(cost, || board.grid().clone());
}

fn show(board: &Board, run: &mut Run) {
    offer(board, run);
    run.notify(|| board.grid().clone(), &State::new);
}

/// The lowest digit of the first cell with the fewest.
fn guess(board: &Board) -> Option<Mark> {
    let open = (0..board.layout.cells).filter(|&cell| board.digits(cell) != 0);
    let cell = open.min_by_key(|&cell| board.digits(cell).count_ones())?;
    Some(Mark::new(cell, lowest(board.digits(cell))))
}
