//! Settings that several requests have, checked in the same way everywhere.

use std::hash::{BuildHasher, RandomState};
use std::ops::RangeInclusive;
use std::time::{Duration, SystemTime};

use ninefold::{Error, Shape};
use serde::Deserialize;

/// The ratings that a request may name. An open end of a range stands for an end of this one.
pub const RATINGS: RangeInclusive<f64> = 0.0..=20.0;

/// The request of an operation that has no options of its own.
#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct NoOptions {}

/// Up to 2^64 - 1; above 2^53, as a bigint or text. By default one is drawn.
// It arrives as text, since JSON's numbers are too short.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "String")]
#[cfg_attr(test, derive(ts_rs::TS), ts(type = "number | bigint | string"))]
pub struct Seed(pub u64);

impl Seed {
    #[inline]
    pub fn or_drawn(seed: Option<Self>) -> u64 {
        seed.map_or_else(draw_seed, |seed| seed.0)
    }
}

impl TryFrom<String> for Seed {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let wrong = |_| format!("a seed is a whole number from 0 to {}, not {text:?}", u64::MAX);
        text.parse().map(Self).map_err(wrong)
    }
}

/// The shape that a size, a box's rows and columns, or both ask for.
pub fn shape_of(size: Option<usize>, boxes: Option<[usize; 2]>) -> Result<Option<Shape>, Error> {
    let Some([height, width]) = boxes else { return size.map(Shape::with_side).transpose() };
    let shape = Shape::new(height, width)?;
    match size.filter(|&size| size != shape.side()) {
        Some(size) => Err(Error::new(format!(
            "a box of {height}x{width} makes a {shape} grid, but the size is {size}x{size}"
        ))),
        None => Ok(Some(shape)),
    }
}

pub fn time_limit(seconds: f64) -> Result<Duration, Error> {
    if seconds > 0.0 {
        return Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX));
    }
    Err(Error::new(format!("a timeout is a number of seconds above zero, not {seconds}")))
}

/// Short enough to type again.
pub fn draw_seed() -> u64 {
    // A forked process inherits the hasher's keys.
    RandomState::new().hash_one((std::process::id(), SystemTime::now())) % 1_000_000_000
}
