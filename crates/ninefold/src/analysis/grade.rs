use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::Error;

/// A level of difficulty, defined by a range of ratings. It parses from and prints as its name in
/// lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Grade {
    /// Up to 1.5: hidden singles.
    Easy,
    /// Up to 2.5: no pencil marks are needed.
    Medium,
    /// Up to 4.0: locked candidates, pairs, triples and small fish.
    Hard,
    /// Up to 6.2: wings, quads and uniqueness.
    Expert,
    /// Up to 7.9: single chains.
    Fiendish,
    /// Above 7.9.
    Extreme,
}

/// Each grade's name, and its highest rating in tenths.
const GRADES: [(Grade, &str, u8); 6] = [
    (Grade::Easy, "easy", 15),
    (Grade::Medium, "medium", 25),
    (Grade::Hard, "hard", 40),
    (Grade::Expert, "expert", 62),
    (Grade::Fiendish, "fiendish", 79),
    (Grade::Extreme, "extreme", u8::MAX),
];

impl Grade {
    /// Every grade, from the easiest to the hardest.
    pub fn all() -> impl Iterator<Item = Self> {
        GRADES.iter().map(|grade| grade.0)
    }

    pub(super) fn of(tenths: u8) -> Self {
        GRADES.iter().find(|grade| tenths <= grade.2).map_or(Self::Extreme, |grade| grade.0)
    }

    pub(crate) fn tenths(self) -> RangeInclusive<u8> {
        let below = (self as usize).checked_sub(1).map_or(0, |easier| GRADES[easier].2);
        below + 1..=GRADES[self as usize].2
    }

    /// Its name as the `ninefold` command writes it, such as `easy`.
    pub const fn name(self) -> &'static str {
        GRADES[self as usize].1
    }
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Grade {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        GRADES.iter().find(|grade| grade.1 == name).map(|grade| grade.0).ok_or_else(|| {
            let names = GRADES.map(|grade| grade.1).join(", ");
            Error::new(format!("unknown grade {name:?}; the grades: {names}"))
        })
    }
}

impl Grade {
    /// How many clues a 9x9 puzzle of this grade has in a newspaper. Readers expect an easy puzzle to look
    /// full, though a sparse one can be as easy.
    pub const fn newspaper_clues(self) -> RangeInclusive<usize> {
        match self {
            Self::Easy => 36..=40,
            Self::Medium => 33..=35,
            Self::Hard => 29..=32,
            Self::Expert => 26..=28,
            Self::Fiendish | Self::Extreme => 23..=27,
        }
    }
}
