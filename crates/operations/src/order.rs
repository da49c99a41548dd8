//! What people ask for, checked in the same way everywhere.

use std::hash::{BuildHasher, RandomState};
use std::ops::RangeInclusive;
use std::time::{Duration, SystemTime};

use ninefold::{Error, Generator, Pattern, Rater, Shape};
use serde::Deserialize;

/// What an open end of a range of ratings stands for.
pub const RATINGS: RangeInclusive<f64> = 0.0..=20.0;

/// The puzzles to make. Names are as the library reads them, and either end of a range may be open.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Order {
    pub size: Option<usize>,
    #[serde(rename = "box")]
    pub boxes: Option<[usize; 2]>,
    pub difficulty: Option<String>,
    pub rating: Option<[Option<f64>; 2]>,
    pub technique: Option<String>,
    pub clues: Option<[Option<usize>; 2]>,
    pub symmetry: Option<String>,
    pub pattern: Option<String>,
    pub minimal: bool,
    pub solver: Option<String>,
    pub method: Option<String>,
    pub agreement: Option<usize>,
}

impl Order {
    /// It is an error if the order is known to be impossible.
    pub fn generator(&self) -> Result<Generator, Error> {
        let mut generator = Generator::new().minimal(self.minimal);
        macro_rules! set_by_name {
            ($($option:ident),*) => {
                $(if let Some(name) = &self.$option {
                    generator = generator.$option(name.parse()?);
                })*
            };
        }
        set_by_name!(difficulty, technique, symmetry, solver, method);
        generator = self.agreement.into_iter().fold(generator, Generator::agreement);
        if let Some([low, high]) = self.rating {
            generator =
                generator.rating(low.unwrap_or(*RATINGS.start())..=high.unwrap_or(*RATINGS.end()));
        }
        if let Some([fewest, most]) = self.clues {
            generator = generator.clues(fewest.unwrap_or(0)..=most.unwrap_or(usize::MAX));
        }
        if let Some(pattern) = self.pattern()? {
            generator = generator.pattern(pattern.cells().iter().copied());
        }
        generator = generator.shape(self.shape()?);
        generator.check()?;
        Ok(generator)
    }

    pub fn shape(&self) -> Result<Shape, Error> {
        match (self.pattern()?.map(|pattern| pattern.shape()), shape_of(self.size, self.boxes)?) {
            (Some(own), Some(asked)) if own.side() != asked.side() => {
                Err(Error::new(format!("the pattern is {own}, but the size is {asked}")))
            }
            (own, asked) => Ok(asked.or(own).unwrap_or(Shape::CLASSIC)),
        }
    }

    fn pattern(&self) -> Result<Option<Pattern>, Error> {
        self.pattern.as_deref().map(str::parse).transpose()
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

pub fn rater(ceiling: Option<f64>) -> Result<Rater, Error> {
    match ceiling {
        Some(ceiling) if !RATINGS.contains(&ceiling) => {
            Err(Error::new(format!("ceiling must be a rating from 0 to 20, not {ceiling}")))
        }
        _ => Ok(ceiling.into_iter().fold(Rater::new(), Rater::ceiling)),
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
