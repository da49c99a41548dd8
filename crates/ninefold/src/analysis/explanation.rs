use crate::grid::{Candidate, Game};
use crate::logic::Step;
use crate::run::Status;

/// A tutor's answer: the logical steps from a position, or the player's mistakes if there are any.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Explanation {
    pub(super) status: Status,
    pub(super) start: Game,
    pub(super) mistakes: Vec<Mistake>,
    pub(super) steps: Vec<Step>,
}

impl Explanation {
    /// The puzzle's status. There are steps only if it has exactly one solution. The status is
    /// unknown if time ran out or no technique applied; the steps found until then are still valid.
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

    /// The steps, in order.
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
