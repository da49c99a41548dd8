//! The options that the commands share.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueHint, value_parser};
use ninefold::{Alphabet, Error, FileFormat, Grid, Options, Puzzle, Rules, Shape, Simd, Tutor};
use ninefold_operations::{RATINGS, time_limit};

use crate::present::{self, Format};

/// The extensions of the files that are written as tables.
pub const TABLES: [&str; 2] = ["parquet", "npy"];

/// Everything that a command needs to turn puzzles into results.
#[derive(Args)]
pub struct Common {
    #[command(flatten)]
    pub input: InputArguments,
    #[command(flatten)]
    pub output: OutputArguments,
    #[command(flatten)]
    pub run: RunArguments,
}

#[derive(Args, Clone)]
#[command(next_help_heading = "Input")]
pub struct InputArguments {
    /// A file of puzzles, a puzzle typed on one line, or - for standard input [default: -]
    #[arg(value_name = "INPUT", value_hint = ValueHint::FilePath)]
    pub inputs: Vec<OsString>,

    /// The input's format [default: detected]
    #[arg(long, value_name = "FORMAT", value_parser = file_format())]
    pub from: Option<FileFormat>,

    /// The column or JSON field with the puzzles, by name or number [default: detected]
    #[arg(long, value_name = "NAME")]
    pub column: Option<String>,

    #[command(flatten)]
    pub shape: ShapeArguments,

    /// The symbols that stand for the digits: digits is 1-9A-Z, hex is 0-9A-Z, letters is A-Z, and
    /// numbers is numbers between spaces [default: detected]
    #[arg(long, value_parser = named::<Alphabet>(&["digits", "hex", "letters", "numbers"]))]
    pub alphabet: Option<Alphabet>,
}

impl InputArguments {
    /// For a file that a command reads beside its work.
    pub const fn of_shape(shape: ShapeArguments) -> Self {
        Self { inputs: Vec::new(), from: None, column: None, shape, alphabet: None }
    }
}

#[derive(Args, Clone)]
pub struct ShapeArguments {
    /// The number of cells in a row, such as 16 [default: detected]
    #[arg(long, value_name = "S", value_parser = parse_size)]
    size: Option<Shape>,

    /// The rows and columns of a box, such as 3x2 [default: near square, and wider than tall]
    #[arg(long = "box", value_name = "HxW", value_parser = parse_box)]
    boxes: Option<Shape>,

    #[arg(long, value_name = "RULE+RULE", help = rules_help())]
    rules: Vec<Rules>,
}

fn rules_help() -> String {
    let names: Vec<_> = Rules::catalogue().collect();
    format!("Add rules to every puzzle, such as diagonal+odd:r1c1. The rules: {}", names.join(", "))
}

impl ShapeArguments {
    pub fn shape(&self) -> Result<Option<Shape>> {
        if let (Some(size), Some(boxes)) = (self.size, self.boxes) {
            ensure!(
                size.side() == boxes.side(),
                "--box makes a {boxes} grid, but --size is {size}"
            );
        }
        Ok(self.boxes.or(self.size))
    }

    pub fn without_size(self) -> Self {
        Self { size: None, ..self }
    }

    pub fn boxes_alone(self) -> Self {
        Self { size: None, rules: Vec::new(), ..self }
    }

    /// Those of all `--rules` options together.
    pub fn rules(&self) -> Rules {
        self.rules.iter().cloned().collect()
    }

    pub fn side(&self) -> Option<usize> {
        self.size.map(Shape::side)
    }

    pub fn boxes(&self) -> Option<[usize; 2]> {
        self.boxes.map(|shape| [shape.box_height(), shape.box_width()])
    }

    /// The shape that is asked for, if any, by an `operation` that makes grids and takes only these rules.
    pub fn shape_to_make(&self, operation: &str, allowed: &[&str]) -> Result<Option<Shape>> {
        let rules = self.rules();
        if let Some(rule) = rules.names().find(|rule| !allowed.contains(rule)) {
            return Err(Error::unsupported(operation, rule).into());
        }
        let shape = self.shape()?.or(rules.implied_shape());
        let Some(shape) = shape.or((!rules.is_empty()).then_some(Shape::CLASSIC)) else {
            return Ok(None);
        };
        ensure!(
            self.boxes.is_none() || !rules.has_no_boxes(),
            "a Latin square has no boxes; give its side with --size"
        );
        if !rules.has_no_boxes() {
            Shape::with_side(shape.side()).context("--size")?;
        }
        Ok(Some(Puzzle::new(Grid::empty(shape)).with_rules(&rules)?.shape()))
    }
}

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub struct OutputArguments {
    /// How to write results [default: grid for one puzzle on a terminal, else line]
    #[arg(long)]
    pub format: Option<Format>,

    /// Write results to this file. An existing file is replaced only by complete results. A name
    /// that ends in .parquet makes a table with the columns of CSV, and .npy an array of the grids
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,

    /// Show no progress, summary or remarks. Faults in the input are still reported
    #[arg(short, long)]
    pub quiet: bool,
}

impl OutputArguments {
    /// A Parquet file or an array is made from CSV.
    pub fn chosen_format(&self) -> Result<Option<Format>> {
        let Some(path) = self.output.as_ref().filter(|path| has_extension(path, &TABLES)) else {
            return Ok(self.format);
        };
        ensure!(
            self.format.is_none_or(|own| own == Format::Csv),
            "{} is a table; leave out --format",
            path.display()
        );
        Ok(Some(Format::Csv))
    }
}

pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension()
        .is_some_and(|own| extensions.iter().any(|other| own.eq_ignore_ascii_case(other)))
}

#[derive(Args)]
pub struct TutorArguments {
    /// Use only these techniques, and try them in this order, such as singles+x-wing. `ninefold
    /// solvers` lists their names
    #[arg(long = "use", value_name = "TECHNIQUES")]
    techniques: Option<String>,
}

impl TutorArguments {
    pub fn tutor(&self) -> Result<Tutor> {
        Ok(self.techniques.iter().try_fold(Tutor::new(), |tutor, list| tutor.techniques(list))?)
    }
}

#[derive(Args)]
#[command(next_help_heading = "Running")]
pub struct RunArguments {
    /// Give up on a puzzle after this long; its status is then unknown
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds, allow_negative_numbers = true)]
    pub timeout: Option<Duration>,

    /// Fix the random numbers, if any are used, so that the run can be repeated [default: a random
    /// seed, which is reported]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    #[command(flatten)]
    hardware: HardwareArguments,
}

#[derive(Args)]
#[command(next_help_heading = "Running")]
pub struct HardwareArguments {
    /// The number of threads [default: all cores]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,

    /// The processor's instruction set. It changes the speed, but never a result
    #[arg(long, default_value = "auto")]
    #[arg(value_parser = named::<Simd>(&["auto", "avx512", "avx2", "neon", "portable"]))]
    pub simd: Simd,
}

impl HardwareArguments {
    /// 0 stands for all cores.
    pub fn threads(&self) -> usize {
        self.threads.unwrap_or(0).into()
    }
}

impl RunArguments {
    /// Draws and reports a seed if the work `is_seeded` and none was given.
    pub fn options(&self, is_seeded: bool) -> Result<Options> {
        let mut options = Options::new().threads(self.hardware.threads());
        options = options.simd(self.hardware.simd)?;
        if let Some(timeout) = self.timeout {
            options = options.timeout(timeout);
        }
        Ok(if is_seeded { options.seed(self.seed()) } else { options })
    }

    pub const fn given_seed(&self) -> Option<u64> {
        self.seed
    }

    /// Draws and reports one, if none was given.
    pub fn seed(&self) -> u64 {
        self.seed.unwrap_or_else(draw_seed)
    }
}

fn draw_seed() -> u64 {
    let seed = ninefold_operations::draw_seed();
    present::tell(format_args!("seed {seed}; repeat this run with --seed {seed}"));
    seed
}

/// Parses as the library does, but lets help and completion list the names.
pub fn named<T>(names: &'static [&'static str]) -> impl TypedValueParser<Value = T>
where
    T: std::str::FromStr<Err: std::error::Error + Send + Sync> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(names).try_map(|name| name.parse::<T>())
}

fn format_names() -> impl Iterator<Item = PossibleValue> {
    let names = FileFormat::all().map(|format| PossibleValue::new(format.name()));
    let others = ["grid", "xml", "txt"].map(|name| PossibleValue::new(name).hide(true));
    names.chain(others)
}

fn file_format() -> impl TypedValueParser<Value = FileFormat> {
    PossibleValuesParser::new(format_names()).try_map(|name| name.parse::<FileFormat>())
}

/// A format that puzzles can be written in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Target {
    Text(FileFormat),
    /// By its extension.
    Table(&'static str),
}

impl Target {
    fn named(name: &str) -> Result<Self, Error> {
        let table = TABLES.into_iter().find(|own| name.eq_ignore_ascii_case(own));
        table.map_or_else(|| name.parse().map(Self::Text), |own| Ok(Self::Table(own)))
    }

    pub fn of_file(path: &Path) -> Option<Self> {
        Self::named(path.extension()?.to_str()?).ok()
    }

    /// A table is made from CSV.
    pub const fn text_format(self) -> FileFormat {
        if let Self::Text(format) = self { format } else { FileFormat::Csv }
    }
}

pub fn target() -> impl TypedValueParser<Value = Target> {
    PossibleValuesParser::new(format_names().chain(TABLES.map(PossibleValue::new)))
        .try_map(|name| Target::named(&name))
}

/// A side that no boxes fit is let through, since a rule may take the boxes away.
fn parse_size(text: &str) -> Result<Shape, Error> {
    let (height, width) = text.split_once(['x', 'X']).unwrap_or((text, text));
    let side = height.trim().parse().ok().filter(|_| height.trim() == width.trim());
    text.parse().or_else(|error| side.map_or(Err(error), Shape::latin))
}

fn parse_box(text: &str) -> Result<Shape> {
    match text.split_once(['x', 'X']).map(|(height, width)| (height.parse(), width.parse())) {
        Some((Ok(height), Ok(width))) => Ok(Shape::new(height, width)?),
        _ => bail!("expected a box's rows and columns, such as 2x3"),
    }
}

pub fn parse_rating(text: &str) -> Result<f64> {
    match text.trim().parse() {
        Ok(rating) if RATINGS.contains(&rating) => Ok(rating),
        _ => bail!("expected a rating from 0 to 20, such as 4.2"),
    }
}

pub fn parse_seconds(text: &str) -> Result<Duration> {
    match text.parse().map(time_limit) {
        Ok(Ok(limit)) => Ok(limit),
        _ => bail!("expected a number of seconds above zero, such as 0.5"),
    }
}

/// `A..B`, in which either end may be left out, or one value. Both ends belong to it.
pub fn parse_range<T: Copy>(text: &str, parse: fn(&str) -> Result<T>) -> Result<[Option<T>; 2]> {
    let Some((low, high)) = text.split_once("..") else { return Ok([Some(parse(text)?); 2]) };
    let end = |text: &str| (!text.is_empty()).then(|| parse(text)).transpose();
    ensure!(!high.starts_with('.'), "expected two dots between the ends");
    Ok([end(low)?, end(high.trim_start_matches('='))?])
}

pub fn parse_count(text: &str) -> Result<usize> {
    text.trim().parse().ok().context("expected a whole number, or a range such as 19..20")
}
