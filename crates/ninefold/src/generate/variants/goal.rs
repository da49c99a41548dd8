//! What a variant must be like, and how a draft stands to that.

use super::regions;
use crate::Error;
use crate::exact::Exact;
use crate::generate::request::Request;
use crate::generate::scale::{OPEN, PLAYABLE, variant_span};
use crate::generate::variant::Variant;
use crate::grid::{Grid, Puzzle};
use crate::logic::{Board, Ladder, Technique};
use crate::run::{Run, Status};

/// The top of the grade `easy`.
const EASY: u8 = 15;
/// The exact solver's evaluations for one draft. A draft that needs more is dropped: no person would finish it.
const PATIENCE: u64 = 20_000;
/// The same for each cell, if the rating has a top. A draft that needs more is taken to be too hard.
const PATIENCE_FOR_A_CELL: u64 = 2;

pub(super) struct Goal {
    /// The range of ratings, in tenths.
    pub lowest: u8,
    pub highest: u8,
    technique: Option<Technique>,
    /// A clue goes whenever the solution stays unique, and not only while the rating stays in range.
    pub is_minimal: bool,
}

pub(super) enum Verdict {
    Fits,
    /// Its hardest step is so many tenths short.
    TooEasy(u8),
    /// It is too hard, or has several solutions. These cells are not settled.
    TooLoose(Vec<usize>),
    /// The exact solver gave up.
    Undecided,
}

/// What comes of taking a clue out.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Loss {
    Harmless,
    TooHard,
    /// There are several solutions, as there will be whatever else goes.
    Ambiguous,
}

impl Goal {
    pub fn new(request: &Request, blank: &Grid) -> Result<Self, Error> {
        let span = variant_span(request, blank.shape())?;
        if let Some(technique) = request.technique.filter(|&own| !may_need(request, blank, own)) {
            return Err(Error::new(format!("no puzzle with these rules needs {technique}")));
        }
        let usual =
            if blank.shape().side() > 9 && !request.is_minimal { 0..=PLAYABLE } else { 0..=OPEN };
        let (lowest, highest) = span.unwrap_or(usual).into_inner();
        Ok(Self {
            lowest,
            highest,
            technique: request.technique,
            is_minimal: request.is_minimal || highest == OPEN,
        })
    }

    pub const fn allows_hidden_singles(&self) -> bool {
        self.highest >= EASY
    }

    /// The same goal, for which no puzzle is too easy.
    pub const fn without_bottom(&self) -> Self {
        Self { lowest: 0, technique: None, ..*self }
    }

    /// That of being just too easy for this one, if it has a top, and there is such a puzzle.
    pub fn just_below(&self) -> Option<Self> {
        let is_banded = !self.is_minimal && self.lowest > EASY;
        is_banded.then(|| Self { highest: self.lowest - 1, ..self.without_bottom() })
    }

    /// Whether a puzzle that has lost a clue is still good. `None` if the exact solver gave up.
    pub fn judge_loss(&self, puzzle: &Puzzle, run: &Run) -> Option<Loss> {
        let ladder = (self.highest >= PLAYABLE && puzzle.classic().is_err()).then(Ladder::quickest);
        if self.is_minimal || self.proves_first(puzzle) {
            match self.prove(puzzle, run) {
                Verdict::TooLoose(_) => return Some(Loss::Ambiguous),
                Verdict::Undecided => return (!self.is_minimal).then_some(Loss::TooHard),
                _ if self.is_minimal => return Some(Loss::Harmless),
                _ => {}
            }
        }
        Some(match self.walk(ladder, puzzle, run) {
            Verdict::Fits | Verdict::TooEasy(_) => Loss::Harmless,
            Verdict::TooLoose(_) | Verdict::Undecided => Loss::TooHard,
        })
    }

    /// If the run is interrupted, the verdict means nothing.
    pub fn judge(&self, puzzle: &Puzzle, run: &Run) -> Verdict {
        match self.proves_first(puzzle).then(|| self.prove(puzzle, run)) {
            None | Some(Verdict::Fits) => self.judge_proper(puzzle, run),
            Some(verdict) => verdict,
        }
    }

    /// The same for a puzzle that is known to have one solution.
    pub fn judge_proper(&self, puzzle: &Puzzle, run: &Run) -> Verdict {
        self.walk(None, puzzle, run)
    }

    /// Easier techniques prove uniqueness by themselves. Without clues, the exact solver refuses sooner.
    fn proves_first(&self, puzzle: &Puzzle) -> bool {
        let is_quick = puzzle.shape().side() <= 9 && !puzzle.givens().topology().has_constraints();
        is_quick || self.highest >= Technique::UniqueRectangle.tenths()
    }

    /// It fits if it has one solution.
    pub fn prove(&self, puzzle: &Puzzle, run: &Run) -> Verdict {
        let patience = if self.is_minimal {
            PATIENCE
        } else {
            PATIENCE_FOR_A_CELL * puzzle.shape().cell_count() as u64
        };
        let outcome = Exact::WEIGHTED.solve(puzzle, &run.inner_options().max_evaluations(patience));
        match outcome.solution().zip(outcome.other_solution()) {
            Some((first, second)) => {
                let differs = |&cell: &usize| first.digits()[cell] != second.digits()[cell];
                Verdict::TooLoose((0..first.digits().len()).filter(differs).collect())
            }
            None if outcome.status() == Status::Unique => Verdict::Fits,
            None => Verdict::Undecided,
        }
    }

    /// Takes the steps that the rating does, or else those of this ladder.
    fn walk(&self, ladder: Option<&Ladder>, puzzle: &Puzzle, run: &Run) -> Verdict {
        // With no top, it is enough to know that nothing below `lowest` will do.
        let ends_at_a_stall = self.highest == OPEN && self.technique.is_none();
        if ends_at_a_stall && self.lowest == 0 {
            return Verdict::Fits;
        }
        let ceiling = if ends_at_a_stall { self.lowest - 1 } else { self.highest };
        let (mut board, mut hardest, mut lacks_technique) =
            (Board::new(puzzle), 0, self.technique.is_some());
        let ladder = ladder.or(Ladder::of_variant(&board)).unwrap_or(Ladder::rating());
        while board.blanks() > 0 {
            match ladder.next(&board, ceiling, run) {
                Ok(Some(finding)) if finding.tenths <= ceiling => {
                    hardest = hardest.max(finding.tenths);
                    lacks_technique &= Some(finding.technique) != self.technique;
                    finding.apply(&mut board);
                }
                _ if ends_at_a_stall => return Verdict::Fits,
                _ => {
                    return Verdict::TooLoose(
                        (0..board.layout.cells).filter(|&cell| board.digits(cell) != 0).collect(),
                    );
                }
            }
        }
        if hardest < self.lowest || lacks_technique {
            Verdict::TooEasy(self.lowest.saturating_sub(hardest))
        } else {
            Verdict::Fits
        }
    }
}

/// `false` if the technique is certain not to be tried, or to find nothing, on such puzzles.
fn may_need(request: &Request, blank: &Grid, technique: Technique) -> bool {
    let asks = |variants: &[Variant]| variants.iter().any(|own| request.variants.contains(own));
    let has = |names: &[&str]| blank.rules().names().any(|name| names.contains(&name));
    // Each variant's stand-in has the topology of its kind.
    let mut rules = Vec::from_iter(blank.rules().texts().map(str::to_owned));
    if asks(&[Variant::Jigsaw]) {
        let side = blank.shape().side();
        rules.retain(|rule| rule != "latin");
        rules
            .push(regions::text(&Vec::from_iter((0..side * side).map(|cell| (cell / side) as u8))));
    }
    rules.extend(
        request
            .variants
            .iter()
            .any(|&own| own != Variant::Jigsaw)
            .then(|| "cage:3:r1c1r2c3".to_owned()),
    );
    let stand_in = blank.under(&Vec::from_iter(rules.iter().map(String::as_str)), None);
    stand_in.is_ok_and(|grid| Board::new(&grid.into()).tries(technique))
        && match technique {
            Technique::ThermometerBounds => {
                asks(&[Variant::Thermo, Variant::Futoshiki]) || has(&["thermo"])
            }
            Technique::ArrowBounds => asks(&[Variant::Arrow]) || has(&["arrow"]),
            Technique::CageCombinations => {
                asks(&[Variant::Killer, Variant::Kenken])
                    || has(&["cage", "sum", "product", "difference", "quotient"])
            }
            _ => true,
        }
}
