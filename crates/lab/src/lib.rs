//! Experiments on sudoku solvers, from the runs to a report with statistics.
//!
//! ```
//! use ninefold::{Generator, Options};
//! use ninefold_lab::{Experiment, Lab};
//!
//! let puzzles = Generator::new().generate(12, &Options::new().seed(1))?;
//! let experiment = Experiment::new()
//!     .puzzles("minimal", puzzles)
//!     .solver("exact")
//!     .solver("reseda")
//!     .sweep("alpha", [0.5, 0.9])
//!     .runs(3)
//!     .max_evaluations(20_000)
//!     .seed(1);
//!
//! # let folder = tempfile::tempdir()?;
//! let report = Lab::new().run(&experiment, &folder)?;
//! println!("{report}");
//! assert!(report.conclusion()[0].starts_with("exact needs the fewest evaluations"));
//! assert!(report.page().ends_with("report.html"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`Experiment::custom`], [`Experiment::configurable`] and [`Experiment::external`] enter a solver of
//! your own. [`Lab::tune`] searches a solver's parameters, [`Lab::report`] merges [shards](Shard) and
//! other folders, and [`Lab::reproduce`] reruns a paper.

mod beside;
mod cluster;
mod conduct;
mod error;
mod experiment;
mod lab;
mod page;
mod presentation;
mod report;
mod running;
mod stats;
mod store;
mod study;
mod tuning;

pub use error::Error;
pub use experiment::{Experiment, Shard, Values};
pub use lab::Lab;
pub use presentation::Measure;
pub use report::Report;
pub use study::Study;
pub use tuning::{Tuned, Tuning};

/// What Ninefold's own crates share. It is no part of the public interface, and may change at any time.
#[doc(hidden)]
pub mod internal {
    pub use crate::cluster::{finish, merge, prepare, run_shard};
    pub use crate::experiment::{
        Answer, Call, Function, Progress, Reply, external_commands, read_experiment,
    };
    pub use crate::running::cost_of;
    pub use crate::stats::wilson;
    pub use crate::store::{Column, Columns, STORED, is_own_file};
    pub use crate::study::is_data_file;
    pub use crate::tuning::remote::{Receive, Remote, run_jobs};
    pub use crate::tuning::tune;
}
