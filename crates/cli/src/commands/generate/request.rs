//! What is to be made.

use std::fs::File;
use std::io::Read;
use std::ops::RangeInclusive;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use clap::{Args, ValueEnum};
use ninefold::{Generator, Grade, Pattern, Solver, Symmetry, Technique};

use crate::arguments::{ShapeArguments, named, parse_rating};

/// A pattern of 25x25 needs 2 kB.
const LARGEST_PATTERN_FILE: u64 = 1 << 16;

#[derive(Args)]
pub struct Request {
    /// The grade
    #[arg(long, value_name = "GRADE")]
    #[arg(value_parser = named::<Grade>(&["easy", "medium", "hard", "expert", "fiendish", "extreme"]))]
    difficulty: Option<Grade>,

    /// The rating, such as 7.2, 4..5.5 or 9.3..
    #[arg(long, value_name = "A..B", value_parser = |text: &str| range(text, 0.0..=20.0, parse_rating))]
    rating: Option<RangeInclusive<f64>>,

    /// A technique that is needed, such as x-wing; with no grade or rating, nothing harder is
    #[arg(long, value_name = "NAME")]
    technique: Option<Technique>,

    /// The number of clues, such as 24 or 19..20
    #[arg(long, value_name = "A..B", value_parser = |text: &str| range(text, 0..=usize::MAX, parse_count))]
    clues: Option<RangeInclusive<usize>>,

    /// none, rotate-180, rotate-90, mirror (left and right), flip (top and bottom), mirrors,
    /// diagonal, anti-diagonal, diagonals or full
    #[arg(long, value_name = "KIND", default_value = "none")]
    symmetry: Symmetry,

    /// The clues' places, or a file with them: x or a digit for a clue, . for a blank
    #[arg(long, allow_hyphen_values = true)]
    pattern: Option<String>,

    /// Insist on minimal puzzles above 9x9, with many clues or on a pattern; that can take very long
    #[arg(long)]
    minimal: bool,

    #[command(flatten)]
    shape: ShapeArguments,

    /// Let this solver fill the grids and judge the clues; the exact solver audits the result
    #[arg(long, value_name = "SPEC", default_value = "exact", help_heading = "Other solvers")]
    solver: Solver,

    /// How it comes by a puzzle
    #[arg(long, default_value = "dig", help_heading = "Other solvers")]
    method: Method,

    /// The runs that must agree, if it cannot prove uniqueness
    #[arg(long, value_name = "N", default_value_t = 8, help_heading = "Other solvers")]
    agreement: usize,
}

#[derive(Clone, Copy, ValueEnum)]
enum Method {
    /// Fill a grid, and take clues out
    Dig,
    /// Place clues at random until the puzzle seems proper, and take spare ones out
    Place,
}

impl Request {
    pub fn generator(self) -> Result<Generator> {
        let method = match self.method {
            Method::Dig => ninefold::Method::Dig,
            Method::Place => ninefold::Method::Place,
        };
        let mut generator = Generator::new().symmetry(self.symmetry).minimal(self.minimal);
        generator = generator.solver(self.solver).method(method).agreement(self.agreement);
        generator = self.difficulty.into_iter().fold(generator, Generator::difficulty);
        generator = self.rating.into_iter().fold(generator, Generator::rating);
        generator = self.technique.into_iter().fold(generator, Generator::technique);
        generator = self.clues.into_iter().fold(generator, Generator::clues);
        let mut shape = self.shape.shape()?;
        if let Some(pattern) = self.pattern.as_deref().map(read_pattern).transpose()? {
            let (own, asked) = (pattern.shape(), *shape.get_or_insert(pattern.shape()));
            ensure!(own.side() == asked.side(), "the pattern is {own}, but the size is {asked}");
            generator = generator.pattern(pattern.cells().iter().copied());
        }
        generator = shape.into_iter().fold(generator, Generator::shape);
        generator.check()?;
        Ok(generator)
    }
}

fn read_pattern(argument: &str) -> Result<Pattern> {
    let is_like_a_path = argument.contains(['/', '\\']) || argument.ends_with(".txt");
    if !is_like_a_path && !Path::new(argument).is_file() {
        return argument.parse().context("--pattern is no file, and no pattern");
    }
    let (mut bytes, context) = (Vec::new(), || format!("cannot read a pattern in {argument}"));
    let file = File::open(argument).with_context(context)?;
    file.take(LARGEST_PATTERN_FILE + 1).read_to_end(&mut bytes).with_context(context)?;
    ensure!(bytes.len() as u64 <= LARGEST_PATTERN_FILE, "{}: it is above 64 KiB", context());
    encoding_rs::UTF_8.decode(&bytes).0.parse().with_context(context)
}

/// `A..B`, in which either end may be left out, or one value. Both ends belong to it.
fn range<T: Copy>(
    text: &str,
    all: RangeInclusive<T>,
    parse: fn(&str) -> Result<T>,
) -> Result<RangeInclusive<T>> {
    let Some((low, high)) = text.split_once("..") else {
        return parse(text).map(|only| only..=only);
    };
    let end = |text: &str, open: &T| if text.is_empty() { Ok(*open) } else { parse(text) };
    ensure!(!high.starts_with('.'), "expected two dots between the ends");
    Ok(end(low, all.start())?..=end(high.trim_start_matches('='), all.end())?)
}

fn parse_count(text: &str) -> Result<usize> {
    text.trim().parse().ok().context("expected a whole number, or a range such as 19..20")
}
