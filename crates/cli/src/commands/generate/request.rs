//! What is to be made.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use clap::Args;
use clap::builder::PossibleValuesParser;
use ninefold::{Generator, Grade, Pattern};
use ninefold_operations::generate::GenerateRequest;

use crate::arguments::{ShapeArguments, parse_count, parse_range, parse_rating};

/// A pattern of 25x25 needs 2 kB.
const LARGEST_PATTERN_FILE: u64 = 1 << 16;

/// An end may be open.
type Range<T> = [Option<T>; 2];

#[derive(Args)]
pub struct Request {
    /// Make a variant, with new cages, lines or other clues in each puzzle: killer, jigsaw, kenken,
    /// futoshiki, skyscraper, thermo, arrow, kropki, xv or sandwich. Join several with +
    #[arg(long, value_name = "NAME")]
    variant: Vec<String>,

    /// How hard the puzzles are for a person
    #[arg(long, value_name = "GRADE")]
    #[arg(value_parser = PossibleValuesParser::new(Grade::all().map(Grade::name)))]
    difficulty: Option<String>,

    /// The rating of the hardest step, or a range of ratings, such as 7.2, 4..5.5 or 9.3..
    #[arg(long, value_name = "A..B", value_parser = |text: &str| parse_range(text, parse_rating))]
    rating: Option<Range<f64>>,

    /// A technique that each puzzle needs, such as x-wing. Without --difficulty or --rating, it
    /// needs no harder one
    #[arg(long, value_name = "NAME")]
    technique: Option<String>,

    /// The number of given digits, or a range, such as 24 or 19..20
    #[arg(long, value_name = "A..B", value_parser = |text: &str| parse_range(text, parse_count))]
    clues: Option<Range<usize>>,

    /// Give as many clues as a newspaper does for the --difficulty: from 36 to 40 if easy, down to
    /// 23 to 27 for the hardest
    #[arg(long, requires = "difficulty")]
    newspaper: bool,

    /// The symmetry of the clues: none, rotate-180, rotate-90, mirror (left and right), flip (top
    /// and bottom), mirrors, diagonal, anti-diagonal, diagonals or full
    #[arg(long, value_name = "KIND", default_value = "none")]
    symmetry: String,

    /// Which cells have clues, as text or in a file: x or a digit for a clue, . for an empty cell
    #[arg(long, allow_hyphen_values = true)]
    pattern: Option<String>,

    /// Make only puzzles that need every clue, even above 9x9, with many --clues or with a
    /// --pattern. That can take very long
    #[arg(long)]
    minimal: bool,

    #[command(flatten)]
    pub shape: ShapeArguments,

    /// Let this solver fill the grids and judge whether a puzzle has one solution. The exact solver
    /// then checks each puzzle
    #[arg(long, value_name = "SPEC", default_value = "exact", help_heading = "Other solvers")]
    solver: String,

    /// How the solver makes a puzzle. With dig, it fills a grid and removes clues. With place, it
    /// adds random clues until there seems to be one solution, and then removes the spare ones.
    /// With place-only, the spare ones stay
    #[arg(long, value_parser = ["dig", "place", "place-only"], default_value = "dig", help_heading = "Other solvers")]
    method: String,

    /// If the solver cannot prove a solution unique, this many of its runs must find the same one
    #[arg(long, value_name = "N", default_value_t = 8, help_heading = "Other solvers")]
    agreement: usize,
}

impl Request {
    pub fn pattern_file(&self) -> Option<&Path> {
        self.pattern.as_deref().map(Path::new).filter(|path| path.is_file())
    }

    pub fn generator(self) -> Result<Generator> {
        self.shape.shape()?;
        let request = GenerateRequest {
            size: self.shape.side(),
            boxes: self.shape.boxes(),
            rules: Some(self.shape.rules().to_string()),
            variant: (!self.variant.is_empty()).then(|| self.variant.join("+")),
            difficulty: self.difficulty,
            rating: self.rating,
            technique: self.technique,
            clues: self.clues,
            newspaper: self.newspaper,
            symmetry: Some(self.symmetry),
            pattern: self.pattern.as_deref().map(read_pattern).transpose()?,
            minimal: self.minimal,
            solver: Some(self.solver),
            method: Some(self.method),
            agreement: Some(self.agreement),
            ..GenerateRequest::default()
        };
        Ok(request.generator()?)
    }
}

fn read_pattern(argument: &str) -> Result<String> {
    let is_like_a_path = argument.contains(['/', '\\']) || argument.ends_with(".txt");
    if !is_like_a_path && !Path::new(argument).is_file() {
        argument.parse::<Pattern>().context("--pattern is no file, and no pattern")?;
        return Ok(argument.to_owned());
    }
    let (mut bytes, context) = (Vec::new(), || format!("cannot read a pattern in {argument}"));
    let file = File::open(argument).with_context(context)?;
    file.take(LARGEST_PATTERN_FILE + 1).read_to_end(&mut bytes).with_context(context)?;
    ensure!(bytes.len() as u64 <= LARGEST_PATTERN_FILE, "{}: it is above 64 KiB", context());
    let text = encoding_rs::UTF_8.decode(&bytes).0.into_owned();
    text.parse::<Pattern>().with_context(context)?;
    Ok(text)
}
