//! What a user asks of the generator, not yet checked.

use std::ops::RangeInclusive;
use std::str::FromStr;
use std::sync::{Arc, Mutex};

use super::variant::Variant;
use crate::Error;
use crate::analysis::{Excluded, Grade};
use crate::grid::{Cell, Rules, Shape, Symmetry};
use crate::logic::Technique;
use crate::solver::Solver;

/// The settings of a [`Generator`](super::Generator), whose methods explain them.
#[derive(Clone, Debug)]
pub(super) struct Request {
    pub shape: Shape,
    pub rules: Rules,
    pub variants: Vec<Variant>,
    pub symmetry: Symmetry,
    pub grade: Option<Grade>,
    pub rating: Option<RangeInclusive<f64>>,
    pub technique: Option<Technique>,
    pub clues: Option<RangeInclusive<usize>>,
    pub pattern: Option<Vec<Cell>>,
    pub is_minimal: bool,
    pub solver: Solver,
    pub method: Method,
    pub agreement: usize,
    /// Looking a puzzle up may refile others, hence the lock.
    pub excluded: Option<Arc<Mutex<Excluded>>>,
}

/// How a [solver](crate::Generator::solver) makes a puzzle. It reads as `dig`, `place` or `place-only`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// It fills a grid, and judges the clues as they are taken out.
    #[default]
    Dig,
    /// Clues are placed at random until it judges the puzzle proper; then spare ones are taken out.
    Place,
    /// Clues are placed at random until it judges the puzzle proper, and all stay, as in the KTH thesis.
    PlaceOnly,
}

impl FromStr for Method {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        match name {
            "dig" => Ok(Self::Dig),
            "place" => Ok(Self::Place),
            "place-only" => Ok(Self::PlaceOnly),
            _ => Err(Error::new(format!(
                "unknown method {name:?}; the methods: dig, place, place-only"
            ))),
        }
    }
}
