//! Experiment folders: a manifest, the puzzles, and a journal for each kind of row.

mod alignment;
mod columns;
mod files;
mod folder;
mod journal;
mod machine;
mod manifest;
mod merging;
pub(crate) mod puzzle_table;
mod results;
mod rows;
mod sheet;

pub(crate) use alignment::align;
pub use columns::{Column, Columns};
pub(crate) use files::{Lock, read_versioned, refuse_to_overwrite, replace_quickly, write_json};
pub(crate) use folder::{Folder, STUDY_FILE, TUNING_FILE, UNSEEN_FILE, another_experiment};
pub use folder::{STORED, is_own_file};
pub(crate) use journal::Journal;
pub(crate) use machine::Machine;
pub(crate) use manifest::Manifest;
pub(crate) use results::Results;
pub(crate) use rows::{BAD_PROGRESS, Ending, Made, Row, Run, Scaling, TracePoint};
pub(crate) use sheet::Fields;
