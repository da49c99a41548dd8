//! Counting solutions.

use std::num::NonZeroU64;

use ninefold::{Count, Error, Options, Puzzle};
use serde::{Deserialize, Serialize};

use crate::operation::{Operation, Subject};

pub const USUAL_LIMIT: u64 = 1_000_000;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "CountOptions", optional_fields))]
pub struct CountRequest {
    /// Stop at this many solutions; by default a million.
    pub limit: Option<NonZeroU64>,
}

pub struct CountSolutions {
    pub limit: u64,
}

impl CountSolutions {
    #[inline]
    pub fn run_batch<'a>(
        &self,
        puzzles: impl IntoIterator<Item = &'a Puzzle>,
        options: &Options,
    ) -> Vec<Count> {
        ninefold::count_batch(puzzles, self.limit, options)
    }
}

impl Operation for CountSolutions {
    type Request = CountRequest;
    type Output = Count;
    type Response<'a> = CountResponse;

    fn new(request: CountRequest) -> Result<Self, Error> {
        Ok(Self { limit: request.limit.map_or(USUAL_LIMIT, NonZeroU64::get) })
    }

    #[inline]
    fn run(&self, subject: &impl Subject, options: &Options) -> Result<Count, Error> {
        Ok(subject.puzzle().count_with(self.limit, options))
    }

    fn respond(&self, _: &impl Subject, count: &Count) -> CountResponse {
        CountResponse::from(*count)
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Count"))]
pub struct CountResponse {
    #[cfg_attr(test, ts(type = "Status"))]
    pub status: &'static str,
    pub count: u64,
    /// Whether those are all.
    pub complete: bool,
}

impl From<Count> for CountResponse {
    #[inline]
    fn from(count: Count) -> Self {
        let status = count.status().name();
        Self { status, count: count.solutions(), complete: count.is_complete() }
    }
}
