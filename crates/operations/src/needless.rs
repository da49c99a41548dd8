//! The clues that a proper puzzle could do without.

use ninefold::{Error, Options};
use serde::Serialize;

use crate::operation::{Operation, Subject};
use crate::shared::settings::NoOptions;
use crate::shared::step::CandidateFields;

pub struct FindNeedless;

impl Operation for FindNeedless {
    type Request = NoOptions;
    type Output = Needless;
    type Response<'a> = &'a Needless;

    fn new(_: NoOptions) -> Result<Self, Error> {
        Ok(Self)
    }

    fn run(&self, subject: &impl Subject, options: &Options) -> Result<Needless, Error> {
        let found = subject.puzzle().spare_parts(options);
        Ok(Needless {
            status: found.status.name(),
            complete: found.is_complete,
            givens: found.givens.into_iter().map(Into::into).collect(),
            rules: found.rules,
        })
    }

    fn respond<'a>(&self, _: &impl Subject, found: &'a Needless) -> &'a Needless {
        found
    }
}

/// Any one of these could go, and the solution would stay the only one.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Needless {
    /// The lists are empty unless it is `unique`.
    #[cfg_attr(test, ts(type = "Status"))]
    status: &'static str,
    /// False if time ran out.
    complete: bool,
    givens: Vec<CandidateFields>,
    /// Each as it is written, such as `cage:7:r1c1r1c2`.
    rules: Vec<String>,
}
