use std::fmt;
use std::sync::Arc;

use super::Work;
use crate::grid::{Cell, Grid};

/// What an [observer](crate::Options::observer) sees of one iteration.
pub struct Snapshot<'a> {
    pub(super) index: u64,
    pub(super) work: Work,
    pub(super) grid: &'a Grid,
    pub(super) best: &'a Best,
    pub(super) state: &'a dyn Fn() -> State,
}

/// A solver's own state, as named values.
pub(crate) type State = Vec<(&'static str, Value)>;

/// A part of a solver's own state.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// One figure, such as a temperature.
    Number(f64),
    /// A figure for each member of a population.
    Numbers(Vec<f64>),
    /// For each cell in reading order, a share from 0 to 1 for each digit.
    Shares(Vec<Vec<f32>>),
    /// Some of the cells.
    Cells(Vec<Cell>),
}

/// The first grid that had the lowest cost.
#[derive(Clone, Debug)]
pub(crate) struct Best {
    pub cost: u32,
    pub grid: Grid,
}

impl Snapshot<'_> {
    /// The puzzle's index in its batch.
    pub const fn index(&self) -> u64 {
        self.index
    }

    /// The work so far, this iteration's included.
    pub const fn work(&self) -> Work {
        self.work
    }

    /// This iteration's best grid. It may break rules, or have blanks.
    pub const fn grid(&self) -> &Grid {
        self.grid
    }

    /// The best grid of the run so far.
    pub const fn best_grid(&self) -> &Grid {
        &self.best.grid
    }

    /// That grid's [cost](Grid::cost).
    pub const fn best_cost(&self) -> u32 {
        self.best.cost
    }

    /// The solver's inner state by name, such as RESEDA's `probabilities`. It is built only when
    /// you call this, so an observer that does not need it pays nothing.
    pub fn state(&self) -> Vec<(&'static str, Value)> {
        (self.state)()
    }
}

impl fmt::Debug for Snapshot<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Snapshot");
        fields.field("work", &self.work).field("best", self.best).finish_non_exhaustive()
    }
}

#[derive(Clone)]
pub(crate) struct Observer {
    pub show: Arc<dyn Fn(&Snapshot) + Send + Sync>,
    pub sees_every_iteration: bool,
}

impl fmt::Debug for Observer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Observer")
    }
}
