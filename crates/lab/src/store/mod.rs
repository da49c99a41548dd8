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
pub use folder::STORED;
pub(crate) use folder::{Folder, STUDY_FILE};
pub(crate) use journal::Journal;
pub(crate) use machine::Machine;
pub(crate) use manifest::Manifest;
pub(crate) use results::Results;
pub(crate) use rows::{Ending, Made, Row, Run, Scaling, TracePoint};
