use crate::grid::{Candidate, Game};
use crate::logic::Step;
use crate::run::Status;

/// Steps from a position; or the mistakes that must be put right first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Explanation {
    pub(super) status: Status,
    pub(super) start: Game,
    pub(super) mistakes: Vec<Mistake>,
    pub(super) steps: Vec<Step>,
}

impl Explanation {
    /// The puzzle's status; there are steps only if it has one solution. It is unknown if time ran
    /// out, or if the techniques stalled; the steps up to there stand.
    pub const fn status(&self) -> Status {
        self.status
    }

    /// The position before the first step.
    pub const fn start(&self) -> &Game {
        &self.start
    }

    /// The player's wrong entries and eliminations, in reading order. If there are any, there are no
    /// steps.
    pub fn mistakes(&self) -> &[Mistake] {
        &self.mistakes
    }

    /// The steps.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }
}

/// Something that the player did, and that the solution contradicts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Mistake {
    /// This digit was entered, and does not belong there.
    Entry(Candidate),
    /// This candidate was struck out, and is the right one.
    Elimination(Candidate),
}

impl Mistake {
    /// The digit that was entered or struck out.
    pub const fn candidate(self) -> Candidate {
        match self {
            Self::Entry(candidate) | Self::Elimination(candidate) => candidate,
        }
    }
}

impl Game {
    /// Makes a step's placements and eliminations. Those that do not fit this game are left out.
    pub fn apply(&mut self, step: &Step) {
        step.eliminations().iter().for_each(|&candidate| drop(self.eliminate(candidate)));
        step.placements()
            .iter()
            .for_each(|placed| drop(self.enter(placed.cell(), Some(placed.digit()))));
    }
}
