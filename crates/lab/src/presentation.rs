//! How a report shows its runs. None of this changes a run, so no folder records it.

use std::fmt;
use std::str::FromStr;

use crate::Error;

/// What a report judges solvers by. It reads and prints as `time` or `evaluations`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Measure {
    /// The seconds that a run took.
    Time,
    /// The steps that a solver counted, such as the grids that it scored.
    Evaluations,
}

impl Measure {
    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::Time => "time",
            Self::Evaluations => "evaluations",
        }
    }
}

impl fmt::Display for Measure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Measure {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let found = [Self::Time, Self::Evaluations].into_iter().find(|own| own.name() == text);
        found.ok_or_else(|| Error::new(format!("the measure is time or evaluations, not {text:?}")))
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Presentation {
    pub measure: Option<Measure>,
    /// Tables by name, each with the columns to show. A later choice replaces an earlier one.
    pub columns: Vec<(String, Vec<String>)>,
}

impl Presentation {
    /// This, with what the other has where this is silent.
    pub fn over(&self, other: &Self) -> Self {
        let columns = [&other.columns[..], &self.columns].concat();
        Self { measure: self.measure.or(other.measure), columns }
    }
}
