//! Random equivalents.

use ninefold::{Error, Options, Puzzle, Random};
use serde::Deserialize;

use crate::operation::{Operation, Subject};
use crate::shared::settings::Seed;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "ShuffleOptions", optional_fields))]
pub struct ShuffleRequest {
    pub seed: Option<Seed>,
}

pub struct Shuffle {
    pub seed: u64,
}

impl Shuffle {
    /// A function that gives one equivalent after another. They depend on the seed and on the
    /// puzzle's index in its input alone, so a solution with its puzzle's index is shuffled alike.
    #[inline]
    pub fn equivalents<'a>(
        &self,
        index: u64,
        puzzle: &'a Puzzle,
    ) -> impl FnMut() -> Result<Puzzle, Error> + use<'a> {
        let mut random = Random::new(self.seed, index);
        // Under such a rule every shuffle would give the puzzle itself.
        let numeric = puzzle.has_rules().then(|| puzzle.rules().first_numeric()).flatten();
        move || match numeric {
            Some(rule) => Err(Error::unsupported("shuffle", rule)),
            None => Ok(puzzle.shuffled(&mut random)),
        }
    }
}

impl Operation for Shuffle {
    const IS_TIMED: bool = false;
    const IS_SEEDED: bool = true;

    type Request = ShuffleRequest;
    type Output = Puzzle;
    type Response<'a> = String;

    fn new(request: ShuffleRequest) -> Result<Self, Error> {
        Ok(Self { seed: Seed::or_drawn(request.seed) })
    }

    #[inline]
    fn run(&self, subject: &impl Subject, _: &Options) -> Result<Puzzle, Error> {
        self.equivalents(0, subject.puzzle())()
    }

    fn respond(&self, subject: &impl Subject, equivalent: &Puzzle) -> String {
        subject.notation().puzzle(equivalent).to_string()
    }
}
