//! Experiment folders: a manifest, the puzzles, and a journal for each kind of row.

mod columns;
mod files;
mod folder;
mod journal;
mod machine;
mod manifest;
mod puzzle_table;
mod results;
mod rows;
mod sheet;

pub use columns::{Column, Columns};
pub(crate) use files::{Lock, read_versioned, refuse_to_overwrite, replace, write_json};
pub(crate) use folder::Folder;
pub(crate) use journal::{Journal, Row};
pub(crate) use machine::Machine;
pub(crate) use manifest::Manifest;
pub(crate) use results::Results;
pub(crate) use rows::{Ending, Made, Run, Scaling, TracePoint};

/// In the folder of a study, in place of a manifest.
pub(crate) const STUDY_FILE: &str = "study.json";

/// The files from which a report can be made again.
pub const STORED: [&str; 7] = [
    manifest::FILE,
    Run::FILE,
    TracePoint::FILE,
    Made::FILE,
    Scaling::FILE,
    STUDY_FILE,
    puzzle_table::FILE,
];
