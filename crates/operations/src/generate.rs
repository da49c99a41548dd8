//! New puzzles.

use std::ops::RangeInclusive;

use ninefold::{Error, Generator, Grade, Options, Pattern, Rules, Shape, Variant};
use serde::Deserialize;

use crate::shared::settings::{RATINGS, Seed, shape_of};

/// The puzzles to make.
#[derive(Default, Deserialize)]
#[serde(default)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Order", optional_fields))]
pub struct GenerateRequest {
    pub seed: Option<Seed>,
    /// From 4 to 25, or from 3 without boxes; by default 9.
    pub size: Option<usize>,
    /// A box's rows and columns, if they are not the usual ones.
    #[serde(rename = "box")]
    #[cfg_attr(test, ts(optional, type = "Box"))]
    pub boxes: Option<[usize; 2]>,
    /// Rules that every puzzle has, such as `diagonal`.
    pub rules: Option<String>,
    /// Invent such clues too: `killer`, `jigsaw`, `kenken`, `futoshiki`, `skyscraper`, `thermo`, `arrow`,
    /// `kropki`, `xv` or `sandwich`; or several, joined with `+`.
    pub variant: Option<String>,
    #[cfg_attr(test, ts(optional, type = "Grade"))]
    pub difficulty: Option<String>,
    /// One value, or the lowest and the highest, of which one may be open.
    #[cfg_attr(test, ts(optional, type = "number | [number | null, number | null]"))]
    pub rating: Option<[Option<f64>; 2]>,
    /// One number, or the fewest and the most, of which one may be open.
    #[cfg_attr(test, ts(optional, type = "number | [number | null, number | null]"))]
    pub clues: Option<[Option<usize>; 2]>,
    /// As many clues as a newspaper gives at this `difficulty`; for classic 9x9.
    #[cfg_attr(test, ts(as = "Option<bool>", optional))]
    pub newspaper: bool,
    /// One that the puzzle needs, such as `x-wing`.
    pub technique: Option<String>,
    /// Such as `rotate-180`, `mirror` or `diagonal`.
    pub symmetry: Option<String>,
    /// The clues' places: `x` for a clue and `.` for a blank.
    pub pattern: Option<String>,
    #[cfg_attr(test, ts(as = "Option<bool>", optional))]
    pub minimal: bool,
    /// This and the next three let another solver make the puzzles.
    pub solver: Option<String>,
    #[cfg_attr(test, ts(optional, type = r#""dig" | "place" | "place-only""#))]
    pub method: Option<String>,
    pub agreement: Option<usize>,
    pub max_evaluations: Option<u64>,
}

impl GenerateRequest {
    /// It is an error if the request is known to be impossible.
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
        if self.newspaper {
            let fault = "newspaper clue counts are for classic 9x9 with a difficulty, and take no clues or pattern";
            generator = generator.clues(self.newspaper_clues()?.ok_or_else(|| Error::new(fault))?);
        }
        if let Some(pattern) = self.pattern()? {
            generator = generator.pattern(pattern.cells().iter().copied());
        }
        generator = self.variants()?.into_iter().fold(generator, Generator::variant);
        // A KenKen has boxes only if they are asked for.
        let boxes =
            self.boxes.map(|[height, width]| format!("box:{height}x{width}").parse()).transpose();
        generator = generator
            .shape(self.shape()?)
            .rules(boxes?.into_iter().chain([self.rules()?]).collect());
        generator.check()?;
        Ok(generator)
    }

    /// `None` if they do not apply to this request.
    pub fn newspaper_clues(&self) -> Result<Option<RangeInclusive<usize>>, Error> {
        let is_open = self.clues.is_none() && self.pattern.is_none() && !self.minimal;
        let is_classic =
            self.variant.is_none() && self.rules()?.is_empty() && self.shape()? == Shape::CLASSIC;
        let grade = self
            .difficulty
            .as_deref()
            .filter(|_| is_open && is_classic)
            .map(str::parse)
            .transpose()?;
        Ok(grade.map(Grade::newspaper_clues))
    }

    /// The options with this request's seed and budget, where it has them.
    pub fn options(&self, options: Options) -> Options {
        let options = self.seed.into_iter().fold(options, |options, seed| options.seed(seed.0));
        self.max_evaluations.into_iter().fold(options, Options::max_evaluations)
    }

    /// The grid, before the rules and the variants have changed it.
    pub fn shape(&self) -> Result<Shape, Error> {
        let has_no_boxes =
            self.rules()?.has_no_boxes() || self.variants()?.iter().any(|own| own.needs_no_boxes());
        let asked = match (shape_of(self.size, self.boxes), self.size) {
            (Err(_), Some(side)) if has_no_boxes && self.boxes.is_none() => {
                Some(Shape::latin(side)?)
            }
            (asked, _) => asked?,
        };
        match (self.pattern()?.map(|pattern| pattern.shape()), asked) {
            (Some(own), Some(asked)) if own.side() != asked.side() => {
                Err(Error::new(format!("the pattern is {own}, but the size is {asked}")))
            }
            (own, asked) => {
                Ok(asked.or(own).or(self.rules()?.implied_shape()).unwrap_or(Shape::CLASSIC))
            }
        }
    }

    fn rules(&self) -> Result<Rules, Error> {
        self.rules.as_deref().unwrap_or_default().parse()
    }

    fn variants(&self) -> Result<Vec<Variant>, Error> {
        self.variant
            .iter()
            .flat_map(|names| names.split('+'))
            .map(|name| name.trim().parse())
            .collect()
    }

    fn pattern(&self) -> Result<Option<Pattern>, Error> {
        self.pattern.as_deref().map(str::parse).transpose()
    }
}
