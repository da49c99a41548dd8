//! The released interface of `ninefold`, item by item. It stops compiling if an item is removed
//! or changed; additions leave it alone. Never edit a line to make it compile.

#![allow(dead_code, reason = "the compiler checks these items, and nothing calls them")]

use std::borrow::Cow;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::io::Read;
use std::iter::FusedIterator;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::time::Duration;

use ninefold::{
    Algorithm, Alphabet, Book, Cancel, Candidate, Cell, Clash, Count, Diagnosis, Error,
    Explanation, FileFormat, Fingerprint, Game, Generator, Grade, Grid, House, Link, Method,
    Mistake, Notation, Options, Outcome, Paper, Parameter, Pattern, Picture, Progress, Puzzle,
    Random, Rater, Rating, ReadError, Reader, Record, Register, Run, Shape, Simd, Snapshot,
    Solutions, Solver, SolverInfo, Status, Step, Suspect, Symmetry, Technique, Tutor, Value, Work,
    Writer, count_batch,
};

include!("../released_macros/mod.rs");

/// A user's solver, with only the methods that were required at the release.
struct Mine;

impl Algorithm for Mine {
    fn solve(&self, puzzle: &Puzzle, _: &mut Run) -> Outcome {
        puzzle.solve()
    }
}

const _: &(dyn Algorithm + 'static) = &Mine;
implements! { [] Box<dyn Algorithm>: Send + Sync }

variants! { Alphabet:
    Digits Hex Letters Numbers
}
implements! { [] Alphabet:
    AutoTraits + Clone + Copy + Debug + PartialEq + Eq + Hash + Display + FromStr<Err = Error>
}

implements! { [] Book: AutoTraits + Clone + Default + Debug }
methods! { Book;
    fn new() -> Book;
    fn title(this: Book, title: &str) -> Result<Book, Error>;
    fn paper(this: Book, paper: Paper) -> Book;
    fn per_page(this: Book, puzzles: usize) -> Result<Book, Error>;
    fn cover(this: Book, has_cover: bool) -> Book;
    fn answers(this: Book, has_answers: bool) -> Book;
    fn font(this: Book, file: Vec<u8>) -> Result<Book, Error>;
    fn add(this: &mut Book, givens: &Grid, notation: Notation, options: &Options) -> Result<Status, Error>;
    fn pdf(this: &Book) -> Result<Vec<u8>, Error>;
    fn svg_pages(this: &Book) -> Result<Vec<String>, Error>;
    fn svg(this: &Book) -> Result<String, Error>;
}

implements! { [] Cancel: AutoTraits + Clone + Default + Debug }
methods! { Cancel;
    fn new() -> Cancel;
    fn cancel(this: &Cancel);
    fn is_cancelled(this: &Cancel) -> bool;
}

implements! { [] Candidate:
    AutoTraits + Clone + Copy + Debug + PartialEq + Eq + Hash + PartialOrd + Ord + Display
}
methods! { Candidate;
    const fn new(cell: Cell, digit: u8) -> Candidate;
    const fn cell(this: Candidate) -> Cell;
    const fn digit(this: Candidate) -> u8;
}

implements! { [] Cell:
    AutoTraits + Clone + Copy + Debug + PartialEq + Eq + Hash + PartialOrd + Ord + Display
}
methods! { Cell;
    const fn new(row: usize, column: usize) -> Cell;
    const fn row(this: Cell) -> usize;
    const fn column(this: Cell) -> usize;
}

implements! { [] Clash: AutoTraits + Clone + Copy + Debug + PartialEq + Eq + Hash + Display }
methods! { Clash;
    const fn cells(this: &Clash) -> [Cell; 2];
    const fn digit(this: &Clash) -> u8;
}

implements! { [] Count: AutoTraits + Clone + Copy + Debug + PartialEq + Eq + Hash + Display }
methods! { Count;
    const fn solutions(this: &Count) -> u64;
    const fn is_complete(this: &Count) -> bool;
    const fn status(this: &Count) -> Status;
}

implements! { [] Diagnosis: AutoTraits + Clone + Debug + PartialEq + Eq }
methods! { Diagnosis;
    const fn status(this: &Diagnosis) -> Status;
    const fn is_complete(this: &Diagnosis) -> bool;
    fn clashes(this: &Diagnosis) -> &[Clash];
    fn mistakes(this: &Diagnosis) -> &[Mistake];
    fn suspects(this: &Diagnosis) -> &[Suspect];
    fn doubtful_cells(this: &Diagnosis) -> &[Cell];
    fn missing_clues(this: &Diagnosis) -> &[Candidate];
    fn spare_clues(this: &Diagnosis) -> &[Candidate];
    fn is_minimal(this: &Diagnosis) -> Option<bool>;
}

implements! { [] Error: AutoTraits + Clone + Debug + PartialEq + Eq + std::error::Error + Display }

implements! { [] Explanation: AutoTraits + Clone + Debug + PartialEq + Eq }
methods! { Explanation;
    const fn status(this: &Explanation) -> Status;
    const fn start(this: &Explanation) -> &Game;
    fn mistakes(this: &Explanation) -> &[Mistake];
    fn steps(this: &Explanation) -> &[Step];
}

variants! { FileFormat:
    Line Sdm Sdk Ss Sdx PencilMarks Hodoku Sukaku Csv Spreadsheet Json Jsonl OpenSudoku LloydAmos
    Link
}
implements! { [] FileFormat:
    AutoTraits + Clone + Copy + Debug + PartialEq + Eq + Hash + Display + FromStr<Err = Error>
}
methods! { FileFormat;
    fn all() -> impl Iterator<Item = FileFormat>;
    const fn name(this: FileFormat) -> &'static str;
}

implements! { [] Fingerprint: AutoTraits + Clone + Copy + Debug }
methods! { Fingerprint;
    fn of(puzzle: &Puzzle) -> Fingerprint;
}

implements! { [] Game:
    AutoTraits + FromStr<Err = Error> + Display + Clone + Debug + PartialEq + Eq + Hash +
    From<Puzzle>
}
methods! { Game;
    fn diagnose(this: &Game, options: &Options) -> Diagnosis;
    fn apply(this: &mut Game, step: &Step);
    fn new(puzzle: Puzzle) -> Game;
    const fn givens(this: &Game) -> &Grid;
    const fn entries(this: &Game) -> &Grid;
    fn has_progress(this: &Game) -> bool;
    fn filled(this: &Game) -> Grid;
    fn candidates(this: &Game) -> Vec<Candidate>;
    fn enter(this: &mut Game, cell: Cell, digit: Option<u8>) -> Result<(), Error>;
    fn eliminate(this: &mut Game, candidate: Candidate) -> Result<(), Error>;
}

implements! { [] Generator: Send + Sync + Unpin + Clone + Debug + Default }
methods! { Generator;
    fn new() -> Generator;
    fn shape(this: Generator, shape: Shape) -> Generator;
    fn symmetry(this: Generator, symmetry: Symmetry) -> Generator;
    fn difficulty(this: Generator, grade: Grade) -> Generator;
    fn rating(this: Generator, range: RangeInclusive<f64>) -> Generator;
    fn technique(this: Generator, technique: Technique) -> Generator;
    fn clues(this: Generator, range: RangeInclusive<usize>) -> Generator;
    fn pattern(this: Generator, cells: impl IntoIterator<Item = Cell>) -> Generator;
    fn minimal(this: Generator, is_minimal: bool) -> Generator;
    fn solver(this: Generator, solver: Solver) -> Generator;
    fn method(this: Generator, method: Method) -> Generator;
    fn agreement(this: Generator, runs: usize) -> Generator;
    fn check(this: &Generator) -> Result<(), Error>;
    fn generate(this: &Generator, count: u64, options: &Options) -> Result<Vec<Puzzle>, Error>;
    fn generate_with(this: &Generator, count: u64, options: &Options, receive: impl FnMut(&[Puzzle], &Progress) + Send) -> Result<Progress, Error>;
}

variants! { Grade:
    Easy Medium Hard Expert Fiendish Extreme
}
implements! { [] Grade:
    AutoTraits + Clone + Copy + Debug + PartialEq + Eq + Hash + PartialOrd + Ord + Display +
    FromStr<Err = Error>
}
methods! { Grade;
    fn all() -> impl Iterator<Item = Grade>;
    const fn name(this: Grade) -> &'static str;
}

implements! { [] Grid:
    AutoTraits + FromStr<Err = Error> + Display + Debug + Clone + PartialEq + Eq + Hash
}
methods! { Grid;
    fn cost(this: &Grid) -> u32;
    fn clashes(this: &Grid) -> Vec<Clash>;
    fn empty(shape: Shape) -> Grid;
    fn from_digits(shape: Shape, digits: &[u8]) -> Result<Grid, Error>;
    const fn shape(this: &Grid) -> Shape;
    fn digits(this: &Grid) -> &[u8];
    fn clue_count(this: &Grid) -> usize;
    fn get(this: &Grid, cell: Cell) -> Option<u8>;
    fn set(this: &mut Grid, cell: Cell, digit: Option<u8>) -> Result<(), Error>;
    fn differences(this: &Grid, other: &Grid) -> Vec<Cell>;
}

const _: fn(usize) -> House = House::Row;
const _: fn(usize) -> House = House::Column;
const _: fn(usize) -> House = House::Box;
implements! { [] House:
    AutoTraits + Clone + Copy + Debug + PartialEq + Eq + Hash + PartialOrd + Ord + Display
}
methods! { House;
    fn cells(this: House, shape: Shape) -> impl Iterator<Item = Cell>;
}

implements! { [] Link: AutoTraits + Clone + Debug + PartialEq + Eq }
methods! { Link;
    const fn candidate(this: &Link) -> Candidate;
    const fn holds(this: &Link) -> bool;
    fn causes(this: &Link) -> &[usize];
    fn text(this: &Link) -> &str;
    fn inner_step(this: &Link) -> Option<&Step>;
}

variants! { Method:
    Dig Place
}
implements! { [] Method:
    AutoTraits + Clone + Copy + Debug + Default + PartialEq + Eq + Hash + FromStr<Err = Error>
}

const _: fn(Candidate) -> Mistake = Mistake::Entry;
const _: fn(Candidate) -> Mistake = Mistake::Elimination;
implements! { [] Mistake: AutoTraits + Clone + Copy + Debug + PartialEq + Eq + Hash }
methods! { Mistake;
    const fn candidate(this: Mistake) -> Candidate;
}

implements! { [] Notation: AutoTraits + Clone + Copy + Debug + PartialEq + Eq }
methods! { Notation;
    const fn usual(shape: Shape) -> Notation;
    fn digit(this: Notation, digit: u8) -> impl Display;
    fn grid(this: Notation, grid: &Grid) -> impl Display;
    fn puzzle(this: Notation, puzzle: &Puzzle) -> impl Display;
}

implements! { [] Options: Send + Sync + Unpin + Clone + Debug + Default }
methods! { Options;
    fn new() -> Options;
    fn first(this: Options, first: bool) -> Options;
    fn seed(this: Options, seed: u64) -> Options;
    fn timeout(this: Options, timeout: Duration) -> Options;
    fn max_evaluations(this: Options, max_evaluations: u64) -> Options;
    fn cancel(this: Options, cancel: &Cancel) -> Options;
    fn observer(this: Options, observer: impl Fn(&Snapshot<'_>) + Send + Sync + 'static) -> Options;
    fn on_improvement(this: Options, observer: impl Fn(&Snapshot<'_>) + Send + Sync + 'static) -> Options;
    fn threads(this: Options, threads: usize) -> Options;
    fn simd(this: Options, simd: Simd) -> Result<Options, Error>;
    fn thread_count(this: &Options) -> usize;
}

implements! { [] Outcome: AutoTraits + Clone + Debug + PartialEq + Eq }
methods! { Outcome;
    fn unique(solution: Grid) -> Outcome;
    fn solved(solution: Grid) -> Outcome;
    fn multiple(solution: Grid, other: Grid) -> Outcome;
    fn impossible() -> Outcome;
    fn unknown() -> Outcome;
    const fn status(this: &Outcome) -> Status;
    const fn solution(this: &Outcome) -> Option<&Grid>;
    fn other_solution(this: &Outcome) -> Option<&Grid>;
    fn best_grid(this: &Outcome) -> Option<&Grid>;
    const fn work(this: &Outcome) -> Work;
}

variants! { Paper:
    A4 Letter
}
implements! { [] Paper:
    AutoTraits + Clone + Copy + Debug + Default + PartialEq + Eq + Hash + FromStr<Err = Error>
}

implements! { [] Parameter: AutoTraits + Debug }
methods! { Parameter;
    const fn name(this: &Parameter) -> &'static str;
    const fn default_value(this: &Parameter) -> &'static str;
    fn range(this: &Parameter) -> String;
    const fn help(this: &Parameter) -> &'static str;
}

implements! { [] Pattern: AutoTraits + Clone + Debug + PartialEq + Eq + FromStr<Err = Error> }
methods! { Pattern;
    const fn shape(this: &Pattern) -> Shape;
    fn cells(this: &Pattern) -> &[Cell];
}

implements! { ['a] Picture<'a>: AutoTraits + Clone + Copy + Debug }
implements! { [] Picture<'_>: Display }
methods! { Picture<'a>;
    const fn new['a](game: &'a Game) -> Picture<'a>;
    const fn step['a](this: Picture<'a>, step: &'a Step) -> Picture<'a>;
    const fn notation['a](this: Picture<'a>, notation: Notation) -> Picture<'a>;
    const fn candidates['a](this: Picture<'a>, shows_candidates: bool) -> Picture<'a>;
}

implements! { [] Progress: AutoTraits + Clone + Debug + Default }
methods! { Progress;
    const fn made(this: &Progress) -> u64;
    const fn tried(this: &Progress) -> u64;
    const fn audited(this: &Progress) -> u64;
    const fn ambiguous(this: &Progress) -> u64;
    fn nearest(this: &Progress) -> Option<&Puzzle>;
}

implements! { [] Puzzle:
    AutoTraits + FromStr<Err = Error> + Display + Debug + Clone + PartialEq + Eq + Hash +
    From<Grid>
}
methods! { Puzzle;
    fn rate(this: &Puzzle) -> Rating;
    fn count(this: &Puzzle, limit: u64) -> Count;
    fn count_with(this: &Puzzle, limit: u64, options: &Options) -> Count;
    fn solutions(this: &Puzzle) -> Solutions;
    fn solutions_with(this: &Puzzle, options: &Options) -> Solutions;
    fn shuffled(this: &Puzzle, random: &mut Random) -> Puzzle;
    fn canonical(this: &Puzzle) -> Result<Puzzle, Error>;
    const fn new(givens: Grid) -> Puzzle;
    const fn shape(this: &Puzzle) -> Shape;
    const fn givens(this: &Puzzle) -> &Grid;
    fn restrict(this: &mut Puzzle, cell: Cell, digits: impl IntoIterator<Item = u8>) -> Result<(), Error>;
    fn candidates(this: &Puzzle, cell: Cell) -> impl Iterator<Item = u8> + use<>;
    fn is_solved_by(this: &Puzzle, grid: &Grid) -> bool;
    fn solve(this: &Puzzle) -> Outcome;
}

implements! { [] Random: AutoTraits + Clone + Debug }
methods! { Random;
    fn new(seed: u64, stream: u64) -> Random;
    fn bits(this: &mut Random) -> u64;
    fn below(this: &mut Random, bound: usize) -> usize;
    fn unit(this: &mut Random) -> f64;
    fn shuffle[T](this: &mut Random, items: &mut [T]);
}

implements! { [] Rater: AutoTraits + Clone + Copy + Debug + Default }
methods! { Rater;
    const fn new() -> Rater;
    fn ceiling(this: Rater, rating: f64) -> Rater;
    fn rate(this: &Rater, puzzle: &Puzzle, options: &Options) -> Rating;
    fn rate_batch['a](this: &Rater, puzzles: impl IntoIterator<Item = &'a Puzzle>, options: &Options) -> Vec<Rating>;
}

implements! { [] Rating: AutoTraits + Clone + Debug + PartialEq }
methods! { Rating;
    const fn status(this: &Rating) -> Status;
    fn er(this: &Rating) -> Option<f64>;
    fn ep(this: &Rating) -> Option<f64>;
    fn ed(this: &Rating) -> Option<f64>;
    fn lower_bound(this: &Rating) -> Option<f64>;
    fn grade(this: &Rating) -> Option<Grade>;
    fn is_explainers(this: &Rating) -> bool;
    fn techniques(this: &Rating) -> impl Iterator<Item = Technique> + use<>;
    fn human_seconds(this: &Rating) -> Option<f64>;
}

implements! { [] ReadError:
    AutoTraits + Clone + Debug + PartialEq + Eq + std::error::Error + Display
}
methods! { ReadError;
    const fn line(this: &ReadError) -> u64;
    fn cause(this: &ReadError) -> &str;
    const fn is_fatal(this: &ReadError) -> bool;
}

implements! { [R: Send] Reader<R>: Send }
implements! { [R: Sync] Reader<R>: Sync }
implements! { [R: Unpin] Reader<R>: Unpin }
implements! { [R: Read] Reader<R>: Iterator<Item = Result<Record, ReadError>> }
implements! { [R] Reader<R>: Debug }
methods! { Reader<R>;
    fn new[R: Read](source: R) -> Reader<R>;
    fn shape[R: Read](this: Reader<R>, shape: Shape) -> Reader<R>;
    fn alphabet[R: Read](this: Reader<R>, alphabet: Alphabet) -> Reader<R>;
    fn format[R: Read](this: Reader<R>, format: FileFormat) -> Reader<R>;
    fn column[R: Read](this: Reader<R>, column: &str) -> Reader<R>;
    fn remarks[R: Read](this: &Reader<R>) -> &[String];
    fn next_buffered[R: Read](this: &mut Reader<R>) -> Option<Result<Record, ReadError>>;
}

implements! { [] Record: AutoTraits + Clone + Debug }
methods! { Record;
    fn has_progress(this: &Record) -> bool;
    fn game(this: &Record) -> Game;
    const fn puzzle(this: &Record) -> &Puzzle;
    fn into_puzzle(this: Record) -> Puzzle;
    const fn notation(this: &Record) -> Notation;
    fn label(this: &Record) -> Option<&str>;
    fn columns(this: &Record) -> impl Iterator<Item = (Cow<'_, str>, &str)>;
    fn solution(this: &Record) -> Option<Result<Grid, Error>>;
    fn grid_in(this: &Record, column: &str) -> Option<Result<Grid, Error>>;
    const fn line(this: &Record) -> u64;
}

implements! { [] Register: AutoTraits + Clone + Debug + Default }
methods! { Register;
    fn new() -> Register;
    fn insert(this: &mut Register, print: &Fingerprint, id: u64) -> Option<u64>;
    fn find(this: &mut Register, print: &Fingerprint) -> Option<u64>;
}

implements! { [] Run: Send + Sync + Unpin + Clone + Debug }
methods! { Run;
    const fn first_is_enough(this: &Run) -> bool;
    fn random(this: &Run) -> Random;
    fn evaluate(this: &mut Run, evaluations: u64) -> bool;
    fn count_iteration(this: &mut Run);
    fn count_restart(this: &mut Run);
    fn show(this: &mut Run, grid: &Grid);
}

const _: Shape = Shape::CLASSIC;
implements! { [] Shape:
    AutoTraits + Clone + Copy + Debug + PartialEq + Eq + Hash + Display + FromStr<Err = Error>
}
methods! { Shape;
    fn new(box_height: usize, box_width: usize) -> Result<Shape, Error>;
    fn with_side(side: usize) -> Result<Shape, Error>;
    const fn box_height(this: Shape) -> usize;
    const fn box_width(this: Shape) -> usize;
    const fn side(this: Shape) -> usize;
    const fn cell_count(this: Shape) -> usize;
    fn cells(this: Shape) -> impl Iterator<Item = Cell>;
}

variants! { Simd:
    Auto Avx512 Avx2 Neon Portable
}
implements! { [] Simd:
    AutoTraits + Clone + Copy + Debug + Default + PartialEq + Eq + Hash + Display +
    FromStr<Err = Error>
}
methods! { Simd;
    fn available() -> impl Iterator<Item = Simd>;
}

implements! { ['a] Snapshot<'a>: Unpin }
implements! { [] Snapshot<'_>: Debug }
methods! { Snapshot<'_>;
    const fn index(this: &Snapshot<'_>) -> u64;
    const fn work(this: &Snapshot<'_>) -> Work;
    const fn grid['s](this: &'s Snapshot<'_>) -> &'s Grid;
    const fn best_grid['s](this: &'s Snapshot<'_>) -> &'s Grid;
    const fn best_cost(this: &Snapshot<'_>) -> u32;
    fn state(this: &Snapshot<'_>) -> Vec<(&'static str, Value)>;
}

implements! { [] Solutions: Send + Unpin + Iterator<Item = Grid> + FusedIterator + Debug }
methods! { Solutions;
    fn so_far(this: &Solutions) -> Count;
}

implements! { [] Solver:
    Send + Sync + Unpin + Clone + Default + FromStr<Err = Error> + Display + Debug
}
methods! { Solver;
    fn catalogue() -> &'static [SolverInfo];
    fn custom(name: &str, algorithm: impl Algorithm + 'static) -> Solver;
    const fn is_seeded(this: &Solver) -> bool;
    fn check(this: &Solver, puzzle: &Puzzle) -> Result<(), Error>;
    fn solve(this: &Solver, puzzle: &Puzzle, options: &Options) -> Outcome;
    fn solve_batch['a](this: &Solver, puzzles: impl IntoIterator<Item = &'a Puzzle>, options: &Options) -> Vec<Outcome>;
    fn solve_indexed['a](this: &Solver, puzzles: impl IntoIterator<Item = (u64, &'a Puzzle)>, options: &Options) -> Vec<Outcome>;
}

implements! { [] SolverInfo: AutoTraits + Debug }
methods! { SolverInfo;
    const fn name(this: &SolverInfo) -> &'static str;
    const fn summary(this: &SolverInfo) -> &'static str;
    const fn parameters(this: &SolverInfo) -> &'static [Parameter];
}

variants! { Status:
    Unique Solved Multiple Impossible Invalid Unknown
}
implements! { [] Status:
    AutoTraits + Clone + Copy + Debug + PartialEq + Eq + Hash + PartialOrd + Ord + Display
}
methods! { Status;
    const fn name(this: Status) -> &'static str;
}

implements! { [] Step: AutoTraits + Clone + Debug + PartialEq + Eq }
methods! { Step;
    const fn technique(this: &Step) -> Technique;
    fn rating(this: &Step) -> f64;
    fn where_to_look(this: &Step) -> &str;
    fn text(this: &Step) -> &str;
    fn houses(this: &Step) -> &[House];
    fn cells(this: &Step) -> Vec<Cell>;
    fn candidates(this: &Step) -> &[Candidate];
    fn extras(this: &Step) -> &[Candidate];
    fn chains(this: &Step) -> &[Vec<Link>];
    fn placements(this: &Step) -> &[Candidate];
    fn eliminations(this: &Step) -> &[Candidate];
}

implements! { [] Suspect: AutoTraits + Clone + Debug + PartialEq + Eq }
methods! { Suspect;
    const fn given(this: &Suspect) -> Candidate;
    fn repairs(this: &Suspect) -> &[u8];
}

variants! { Symmetry:
    None Rotate180 Rotate90 Mirror Flip Mirrors Diagonal AntiDiagonal Diagonals Full
}
implements! { [] Symmetry:
    AutoTraits + Clone + Copy + Debug + Default + PartialEq + Eq + Hash + Display +
    FromStr<Err = Error>
}
methods! { Symmetry;
    fn all() -> impl Iterator<Item = Symmetry>;
    const fn name(this: Symmetry) -> &'static str;
}

variants! { Technique:
    FullHouse HiddenSingle DirectPointing DirectClaiming DirectHiddenPair NakedSingle
    DirectHiddenTriple Pointing Claiming NakedPair XWing HiddenPair NakedTriple Swordfish
    HiddenTriple XyWing XyzWing UniqueRectangle UniqueLoop NakedQuad Jellyfish HiddenQuad
    Squirmbag Bug AlignedPairExclusion Skyscraper TwoStringKite EmptyRectangle FinnedXWing WWing
    SimpleColouring FinnedSwordfish FinnedJellyfish XCycle YCycle XChain XyCycle ForcingChain
    AlignedTripleExclusion Nishio CellForcingChains RegionForcingChains DynamicChains
    DynamicChainsPlus NestedChains NestedMultipleChains NestedDynamicChains TwiceNestedChains
}
implements! { [] Technique:
    AutoTraits + Clone + Copy + Debug + PartialEq + Eq + Hash + Display + FromStr<Err = Error>
}
methods! { Technique;
    fn all() -> impl Iterator<Item = Technique>;
    const fn name(this: Technique) -> &'static str;
    const fn title(this: Technique) -> &'static str;
    const fn summary(this: Technique) -> &'static str;
    fn lowest_rating(this: Technique) -> f64;
    const fn applies_to(this: Technique, shape: Shape) -> bool;
}

implements! { [] Tutor: AutoTraits + Clone + Debug + Default }
methods! { Tutor;
    fn new() -> Tutor;
    fn techniques(this: Tutor, list: &str) -> Result<Tutor, Error>;
    fn notation(this: Tutor, notation: Notation) -> Tutor;
    fn explain(this: &Tutor, game: &Game, options: &Options) -> Explanation;
    fn hint(this: &Tutor, game: &Game, options: &Options) -> Explanation;
    fn alternatives(this: &Tutor, game: &Game, options: &Options) -> Explanation;
}

const _: fn(f64) -> Value = Value::Number;
const _: fn(Vec<f64>) -> Value = Value::Numbers;
const _: fn(Vec<Vec<f32>>) -> Value = Value::Shares;
const _: fn(Vec<Cell>) -> Value = Value::Cells;
implements! { [] Value: AutoTraits + Clone + Debug + PartialEq }

const _: fn(Work) -> (u64, u64, u64) =
    |Work { evaluations, iterations, restarts, .. }| (evaluations, iterations, restarts);
implements! { [] Work: AutoTraits + Clone + Copy + Debug + Default + PartialEq + Eq + Hash }

implements! { [] Writer: AutoTraits + Clone + Debug }
methods! { Writer;
    fn new(format: FileFormat, first: Option<&Record>) -> Writer;
    fn head(this: &Writer) -> String;
    const fn separator(this: &Writer) -> &'static str;
    const fn tail(this: &Writer) -> &'static str;
    fn write(this: &Writer, record: &Record) -> Result<String, Error>;
    fn drops(this: &Writer, record: &Record) -> Vec<&'static str>;
}

function! { count_batch, fn count_batch['a](puzzles: impl IntoIterator<Item = &'a Puzzle>, limit: u64, options: &Options) -> Vec<Count> }
