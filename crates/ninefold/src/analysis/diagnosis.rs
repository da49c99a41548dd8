//! What is wrong with a puzzle or a game, and what would mend it.

use super::tutor::{intended_puzzle, mistakes};
use super::{Mistake, examine};
use crate::exact::Exact;
use crate::grid::{Breach, Candidate, Cell, Clash, Game, Grid, Puzzle, Shape};
use crate::run::{Options, Outcome, Run, Status};

/// Each further clue is the best of this many, by the solutions that it leaves, counted this far.
const CLUES_TRIED: usize = 81;
const COUNTED: u64 = 200;

/// What is wrong with a puzzle or a player's work. It is the result of [`Game::diagnose`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnosis {
    status: Status,
    is_complete: bool,
    clashes: Vec<Clash>,
    breaches: Vec<Breach>,
    mistakes: Vec<Mistake>,
    suspects: Vec<Suspect>,
    suspect_rules: Vec<String>,
    doubtful_cells: Vec<Cell>,
    missing_clues: Vec<Candidate>,
    spare_clues: Vec<Candidate>,
}

/// A given that may be a typo: the puzzle has no solution with it, but has one without it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Suspect {
    given: Candidate,
    repairs: Vec<u8>,
}

impl Suspect {
    /// The given's cell, and the digit that it has now.
    pub const fn given(&self) -> Candidate {
        self.given
    }

    /// The digits that could replace it, and give the puzzle exactly one solution.
    pub fn repairs(&self) -> &[u8] {
        &self.repairs
    }
}

impl Diagnosis {
    /// The status of the puzzle itself. The player's entries and eliminations do not affect it.
    pub const fn status(&self) -> Status {
        self.status
    }

    /// `false` if time ran out. Everything in the lists is still true then, but they may be
    /// incomplete.
    pub const fn is_complete(&self) -> bool {
        self.is_complete
    }

    /// The pairs of equal digits that the rules forbid, among the givens and the player's entries.
    pub fn clashes(&self) -> &[Clash] {
        &self.clashes
    }

    /// The rules that the givens and entries break other than by repeating a digit, such as a cage
    /// with the wrong sum.
    pub fn breaches(&self) -> &[Breach] {
        &self.breaches
    }

    /// The entries and eliminations that no solution allows.
    pub fn mistakes(&self) -> &[Mistake] {
        &self.mistakes
    }

    /// If there is no solution: each given whose removal would allow one. Those that another digit
    /// could replace come first.
    pub fn suspects(&self) -> &[Suspect] {
        &self.suspects
    }

    /// If there is no solution, although the givens break no rule directly: the text of each rule
    /// whose removal would allow one.
    pub fn suspect_rules(&self) -> &[String] {
        &self.suspect_rules
    }

    /// If there are several solutions: the cells in which they differ.
    pub fn doubtful_cells(&self) -> &[Cell] {
        &self.doubtful_cells
    }

    /// If there are several solutions: clues to add, so that only one remains. This is a single
    /// clue if one is enough, and otherwise a set from which none can be dropped.
    pub fn missing_clues(&self) -> &[Candidate] {
        &self.missing_clues
    }

    /// If there is one solution: each given that could be removed with the solution still unique.
    /// Removing one of them may make the others necessary.
    pub fn spare_clues(&self) -> &[Candidate] {
        &self.spare_clues
    }

    /// Whether every given is needed. `None` if the puzzle does not have exactly one solution, or
    /// if time ran out first.
    pub fn is_minimal(&self) -> Option<bool> {
        let is_known = self.is_complete || !self.spare_clues.is_empty();
        (self.status == Status::Unique && is_known).then_some(self.spare_clues.is_empty())
    }
}

impl Game {
    /// Finds what is wrong with the puzzle or the player's work. The timeout covers the whole
    /// diagnosis.
    ///
    /// ```
    /// use ninefold::{Game, Options, Status};
    ///
    /// let game: Game = "....3412....4321".parse()?;
    /// let diagnosis = game.diagnose(&Options::new());
    /// assert_eq!(diagnosis.status(), Status::Multiple);
    /// assert_eq!((diagnosis.doubtful_cells().len(), diagnosis.missing_clues().len()), (8, 2));
    /// # Ok::<(), ninefold::Error>(())
    /// ```
    pub fn diagnose(&self, options: &Options) -> Diagnosis {
        let options = Run::start(options, 0).inner_options().threads(1);
        let (puzzle, outcome) = intended_puzzle(self, &options);
        let (mistakes, suspects, doubtful_cells, missing_clues, spare_clues) = Default::default();
        let (status, clashes) = (outcome.status(), self.filled().clashes());
        let found = Diagnosis {
            status,
            is_complete: false,
            clashes,
            breaches: self.filled().breaches(),
            mistakes,
            suspects,
            suspect_rules: Vec::new(),
            doubtful_cells,
            missing_clues,
            spare_clues,
        };
        let mut doctor = Doctor { game: self, puzzle, options, found };
        let ended = match (status, outcome.solution()) {
            (Status::Unique, Some(solution)) => doctor.examine_proper(solution),
            (_, Some(solution)) => doctor.examine_ambiguous(solution),
            (Status::Unknown, _) => None,
            _ => doctor.find_suspects().and_then(|()| doctor.find_suspect_rules()),
        };
        doctor.found.suspects.sort_by_cached_key(|suspect| usize::from(suspect.repairs.is_empty()));
        doctor.found.doubtful_cells.sort();
        Diagnosis { is_complete: ended.is_some(), ..doctor.found }
    }
}

/// Its methods give `None` when time runs out.
struct Doctor<'a> {
    game: &'a Game,
    puzzle: Puzzle,
    options: Options,
    found: Diagnosis,
}

fn digits(grid: &Grid) -> impl Iterator<Item = Candidate> {
    grid.shape().cells().filter_map(|cell| Some(Candidate::new(cell, grid.get(cell)?)))
}

/// Its pencil marks stay as they are.
fn with(puzzle: &Puzzle, cell: Cell, digit: Option<u8>) -> Puzzle {
    let mut changed = puzzle.clone();
    changed.givens_mut().set(cell, digit).expect("the cell and the digit are of this grid");
    changed
}

fn with_all(puzzle: &Puzzle, clues: impl IntoIterator<Item = Candidate>) -> Puzzle {
    clues
        .into_iter()
        .fold(puzzle.clone(), |puzzle, clue| with(&puzzle, clue.cell(), Some(clue.digit())))
}

fn without(puzzle: &Puzzle, candidate: Candidate) -> Puzzle {
    let (mut narrower, cell) = (puzzle.clone(), candidate.cell());
    let others = puzzle.candidates(cell).filter(|&digit| digit != candidate.digit());
    narrower.restrict(cell, others).expect("the cell and the digits are of this grid");
    narrower
}

impl Doctor<'_> {
    fn prove(&self, puzzle: &Puzzle) -> Option<Outcome> {
        Some(examine(puzzle, &self.options)).filter(|outcome| outcome.status() != Status::Unknown)
    }

    fn is_proper(&self, puzzle: &Puzzle) -> Option<bool> {
        self.prove(puzzle).map(|outcome| outcome.status() == Status::Unique)
    }

    fn solve(&self, puzzle: &Puzzle) -> Option<Option<Grid>> {
        let outcome = Exact::WEIGHTED
            .solve(puzzle, &self.options.clone().first(true).max_evaluations(u64::MAX));
        (outcome.status() != Status::Unknown).then_some(outcome.solution)
    }

    fn examine_proper(&mut self, solution: &Grid) -> Option<()> {
        self.found.mistakes = mistakes(self.game, solution);
        for given in digits(self.game.givens()) {
            if self.solve(&without(&with(&self.puzzle, given.cell(), None), given))?.is_none() {
                self.found.spare_clues.push(given);
            }
        }
        Some(())
    }

    fn find_suspects(&mut self) -> Option<()> {
        for given in digits(self.game.givens()) {
            let (cell, mut repairs) = (given.cell(), Vec::new());
            if self.solve(&with(&self.puzzle, cell, None))?.is_some() {
                for digit in 1..=self.puzzle.shape().side() as u8 {
                    repairs.extend(
                        self.is_proper(&with(&self.puzzle, cell, Some(digit)))?.then_some(digit),
                    );
                }
                self.found.suspects.push(Suspect { given, repairs });
            }
        }
        Some(())
    }

    fn find_suspect_rules(&mut self) -> Option<()> {
        if self.found.status == Status::Impossible && self.game.givens().breaches().is_empty() {
            for (text, others) in self.puzzle.without_each_rule() {
                let is_solvable = self.solve(&others)?.is_some();
                self.found.suspect_rules.extend(is_solvable.then(|| text.to_owned()));
            }
        }
        Some(())
    }

    fn examine_ambiguous(&mut self, solution: &Grid) -> Option<()> {
        // The player's own solution, if there is one, is the one to keep.
        let solution = &self.solve(&self.game.position())?.unwrap_or_else(|| solution.clone());
        for mistake in mistakes(self.game, solution) {
            let trial = match mistake {
                Mistake::Entry(entry) => with_all(&self.puzzle, [entry]),
                Mistake::Elimination(struck) => without(&self.puzzle, struck),
            };
            self.found.mistakes.extend(self.solve(&trial)?.is_none().then_some(mistake));
        }
        let mut is_doubtful = vec![false; solution.digits().len()];
        for (index, own) in digits(solution).enumerate() {
            if !is_doubtful[index]
                && self.puzzle.givens().digits()[index] == 0
                && let Some(other) = self.solve(&without(&self.puzzle, own))?
            {
                let cells = digits(&other).zip(solution.digits()).zip(&mut is_doubtful);
                let new =
                    cells.filter(|((other, own), is_known)| other.digit() != **own && !**is_known);
                self.found.doubtful_cells.extend(new.map(|((other, _), is_known)| {
                    *is_known = true;
                    other.cell()
                }));
            }
        }
        self.found.missing_clues = match self.single_clue(solution)? {
            Some(clue) => vec![clue],
            None => self.pruned(self.enough_clues(solution)?),
        };
        (!self.options.is_cancelled()).then_some(())
    }

    /// Those of this solution are tried first.
    fn single_clue(&self, solution: &Grid) -> Option<Option<Candidate>> {
        let is_doubtful = |clue: &Candidate| self.found.doubtful_cells.contains(&clue.cell());
        let others = Game::new(self.puzzle.clone()).candidates();
        for clue in digits(solution).chain(others).filter(is_doubtful) {
            if self.is_proper(&with_all(&self.puzzle, [clue]))? {
                return Some(Some(clue));
            }
        }
        Some(None)
    }

    fn enough_clues(&self, solution: &Grid) -> Option<Vec<Candidate>> {
        let (mut puzzle, mut clues) = (self.puzzle.clone(), Vec::new());
        loop {
            let outcome = self.prove(&puzzle)?;
            let rivals = [outcome.solution(), outcome.other_solution()].into_iter().flatten();
            let Some(rival) = rivals.into_iter().find(|rival| *rival != solution) else {
                return Some(clues);
            };
            // One of these is needed anyway.
            let choices =
                digits(solution).filter(|clue| rival.get(clue.cell()) != Some(clue.digit()));
            let tried =
                if solution.shape().side() <= Shape::CLASSIC.side() { CLUES_TRIED } else { 1 };
            let left = |clue: &Candidate| {
                if tried > 1 {
                    with_all(&puzzle, [*clue]).count_with(COUNTED, &self.options).solutions()
                } else {
                    0
                }
            };
            let best = choices.take(tried).min_by_key(left)?;
            puzzle = with_all(&puzzle, [best]);
            clues.push(best);
        }
    }

    fn pruned(&self, mut clues: Vec<Candidate>) -> Vec<Candidate> {
        let mut puzzle = with_all(&self.puzzle, clues.iter().copied());
        for clue in std::mem::take(&mut clues) {
            let fewer = with(&puzzle, clue.cell(), None);
            // If time runs out, the clues still do their job.
            if self.solve(&without(&fewer, clue)) == Some(None) {
                puzzle = fewer
            } else {
                clues.push(clue)
            }
        }
        clues.sort();
        clues
    }
}
