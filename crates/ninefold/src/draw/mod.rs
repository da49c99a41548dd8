//! Pictures and books, for every front end.
//!
//! Everything is drawn in three stages:
//!
//! 1. [`board`], [`markings`], [`clues`] and [`step`] describe a grid as a [`scene`]: figures and text, measured in
//!    cells, each with a role such as "given" or "thick line".
//! 2. A [`theme`] gives each role a [`style`], and the scene is scaled and put in its place: alone in a
//!    [`Picture`] or a [`cutting`], or on the pages of a [`Book`]: loose [`sheets`], or [`bound`] ones.
//! 3. [`svg`], [`pdf`] or `png` writes the result. Those know nothing of sudoku.
//!
//! [`terminal`] draws the same markings in characters.

mod board;
mod book;
mod bound;
mod clues;
mod contents;
mod cutting;
mod markings;
mod pdf;
mod picture;
#[cfg(feature = "png")]
mod png;
mod scene;
mod section;
mod sheets;
mod signs;
mod step;
mod style;
mod svg;
mod terminal;
mod theme;
mod trim;
mod typeface;
mod wrap;

pub use book::Book;
pub use bound::Misfit;
pub use contents::{Chapter, FrontMatter, Paper};
pub use cutting::Cutting;
pub use picture::Picture;
pub use terminal::text_picture;
pub use trim::Trim;
pub use typeface::Typeface;
