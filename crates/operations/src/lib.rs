//! Results as fields and sentences, so that the command, Python and the page all say the same.
//!
//! Ninefold's own crates share this one. It is no part of the public interface.

#![allow(missing_docs)]

mod catalogue;
mod diagnosis;
mod explanation;
mod order;
mod outcome;
mod rating;
mod snapshot;
mod step;
mod words;

pub use catalogue::SolverFields;
pub use diagnosis::{DiagnosisFields, clues, diagnosis_sentences};
pub use explanation::{ExplanationFields, MistakeFields, end_of, has_marks, status_sentence};
pub use order::{Order, RATINGS, draw_seed, rater, shape_of, time_limit};
pub use outcome::{CountFields, OutcomeFields, WorkFields, the_solution};
pub use rating::{RatingFields, minutes};
pub use snapshot::SnapshotFields;
pub use step::{CandidateFields, CellFields, Depth, StepFields, link_text};
pub use words::{abridged, counted, grouped};
