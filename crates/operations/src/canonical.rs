//! The least of a puzzle's equivalents.

use ninefold::{Error, Options, Puzzle};

use crate::operation::{Operation, Subject};
use crate::shared::settings::NoOptions;

pub struct Canonical;

impl Operation for Canonical {
    const IS_TIMED: bool = false;

    type Request = NoOptions;
    type Output = Puzzle;
    type Response<'a> = String;

    fn new(_: NoOptions) -> Result<Self, Error> {
        Ok(Self)
    }

    #[inline]
    fn run(&self, subject: &impl Subject, _: &Options) -> Result<Puzzle, Error> {
        subject.puzzle().canonical()
    }

    fn respond(&self, subject: &impl Subject, form: &Puzzle) -> String {
        subject.notation().puzzle(form).to_string()
    }
}
