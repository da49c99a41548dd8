//! The ways of writing a puzzle, each in a file with what reads it and what writes it.
//!
//! [`catalogue`] has a row for each one that can be written. Those on one line are tried in turn by
//! [`one_line`]; those with a line for each row are all read by [`drawn`].

pub mod catalogue;
mod context;
pub mod csv;
mod draft;
pub mod drawn;
pub mod fields;
pub mod foreign;
pub mod hodoku;
pub mod iss;
pub mod json;
pub mod killer;
pub mod line;
mod link;
pub mod lloyd_amos;
pub mod marks;
pub mod one_line;
pub mod opensudoku;
mod packed;
mod page_link;
pub mod prose;
pub mod rows;
pub mod ruled;
pub mod sdk;
mod spreadsheet;
pub mod ss;
mod stated;
mod sudoku_exchange;
mod sudokuwiki;
mod tatham;
pub mod variant_signs;

pub use catalogue::FileFormat;
pub use context::Context;
