//! A sudoku engine: very fast solving, counting, rating and generating, on grids from 3x3 to 64x64.
//!
//! # Solve a puzzle
//!
//! ```
//! use ninefold::{Puzzle, Status};
//!
//! let puzzle: Puzzle =
//!     "1....7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3..".parse()?;
//! let outcome = puzzle.solve();
//!
//! assert_eq!(outcome.status(), Status::Unique);
//! assert!(outcome.solution().unwrap().to_string().starts_with("162857493"));
//! # Ok::<(), ninefold::Error>(())
//! ```
//!
//! # Count and list solutions
//!
//! ```
//! use ninefold::{Grid, Puzzle, Shape};
//!
//! let empty = Puzzle::new(Grid::empty(Shape::with_side(4)?));
//! assert_eq!(empty.count(1000).to_string(), "288");
//! assert_eq!(empty.count(100).to_string(), "100+");
//!
//! for solution in empty.solutions().take(3) {
//!     println!("{solution}");
//! }
//! # Ok::<(), ninefold::Error>(())
//! ```
//!
//! # Solve a variant
//!
//! [`Rules`] follow the grid, each after a `+`. What does not know a rule refuses it.
//!
//! ```
//! use ninefold::{Grade, Puzzle, Status};
//!
//! let jigsaw: Puzzle = "...2..3..4..3...+regions:1113133322442244".parse()?;
//! assert_eq!(jigsaw.solve().status(), Status::Unique);
//! assert_eq!(jigsaw.rate().grade(), Some(Grade::Easy));
//! # Ok::<(), ninefold::Error>(())
//! ```
//!
//! # Solve a file
//!
//! A batch runs many puzzles in each vector and uses all cores, so it beats a loop.
//!
//! ```
//! use ninefold::{Options, Reader, Solver, Status};
//!
//! let file = "1.3..4.22.4..3.1\n11..............\n".as_bytes(); // or a File
//! let records: Vec<_> = Reader::new(file).collect::<Result<_, _>>()?;
//!
//! let puzzles = records.iter().map(|record| record.puzzle());
//! let outcomes = Solver::default().solve_batch(puzzles, &Options::new());
//!
//! assert_eq!(outcomes[0].status(), Status::Unique);
//! assert_eq!(outcomes[1].status(), Status::Invalid);
//! # Ok::<(), ninefold::ReadError>(())
//! ```
//!
//! # Rate and explain
//!
//! ```
//! use ninefold::{Game, Grade, Options, Puzzle, Tutor};
//!
//! let puzzle: Puzzle =
//!     ".1.7.89..38.........9..56...9..7.....31....2....45..8..5..6249.673.49.51.4......3".parse()?;
//! assert_eq!(puzzle.rate().grade(), Some(Grade::Easy));
//!
//! for step in Tutor::new().explain(&Game::new(puzzle), &Options::new()).steps() {
//!     println!("{}: {}", step.technique().title(), step.text());
//! }
//! # Ok::<(), ninefold::Error>(())
//! ```
//!
//! # Where to go from here
//!
//! - [`Options`]: timeouts, cancellation, threads, seeds and instruction sets.
//! - [`Solver`]: backtracking, genetic and other solvers, by SPEC; [`Algorithm`]: your own.
//! - [`Generator`]: puzzles made to order; [`Puzzle::canonical`]: equivalence; [`Book`]: printing.
//! - [`Reader`] and [`Writer`]: files; [`Game::diagnose`]: what is wrong; [`Register`]: duplicates.
//! - [`Puzzle::score`]: a language model's answer, judged.
//! - [`Options::observer`]: a look at each iteration.
//! - [`Puzzle::restrict`]: pencil marks. [`Shape`]: other sizes and boxes.
//!
//! Rows, columns and digits count from 1. The kernels are hundreds of times slower without
//! optimisation, so give them some in debug builds too:
//!
//! ```toml
//! [profile.dev.package.ninefold]
//! opt-level = 2
//! ```

mod analysis;
mod belief;
mod draw;
mod error;
mod escape;
mod exact;
mod format;
mod generate;
mod grid;
mod logic;
mod run;
mod solver;
mod stepper;
mod stochastic;

pub use analysis::{
    Diagnosis, Explanation, Fingerprint, Grade, Mistake, Rater, Rating, Register, Score, Suspect,
    Tutor,
};
pub use draw::{Book, Paper, Picture, Trim};
pub use error::{Error, ErrorKind};
pub use exact::{Count, Solutions, TrueCandidates, count_batch};
pub use format::{Alphabet, FileFormat, Notation, Pattern, ReadError, Reader, Record, Writer};
pub use generate::{Generator, Method, Progress, Variant};
pub use grid::{Breach, Candidate, Cell, Clash, Game, Grid, House, Puzzle, Rules, Shape, Symmetry};
pub use logic::{Link, Step, Technique};
pub use run::{
    Algorithm, Cancel, Options, Outcome, Parameter, Random, Run, Simd, Snapshot, Status, Value,
    Work,
};
pub use solver::{Solver, SolverInfo};

/// Runs the examples of the manual's page on Rust as doctests.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/rust.md")]
struct Guide;

/// What Ninefold's own crates share. It is no part of the public interface, and may change at any time.
#[doc(hidden)]
pub mod internal {
    pub use crate::analysis::{LEAST_SIDE_WITH_MANY_FAMILIES, family_key};
    pub use crate::draw::{Chapter, Cutting, FrontMatter, Misfit, Typeface, text_picture};
    pub use crate::escape::{markup, printable, unguarded, write_csv_row};
    pub use crate::format::{
        cell_columns, final_answer, framed, only_record, only_record_under, position_text, spread,
    };
    pub use crate::generate::{Batch, instances};
    pub use crate::grid::refill;
    pub use crate::run::threads::{lock, run_on};
    pub use crate::run::{Gauge, InOrder, Reading, Stop};
    pub use crate::stepper::Stepper;
}
