//! Pictures and books, for every front end.
//!
//! Everything is drawn in three stages:
//!
//! 1. [`board`], [`markings`], [`clues`] and [`step`] describe a grid as a [`scene`]: figures and text, measured in
//!    cells, each with a role such as "given" or "thick line".
//! 2. A [`theme`] gives each role a [`style`], and the scene is scaled and put in its place: alone in a
//!    [`Picture`], or by [`layout`] on the pages of a [`Book`].
//! 3. [`svg`] or [`pdf`] writes the result. Those two know nothing of sudoku.
//!
//! [`terminal`] draws the same markings in characters.

mod board;
mod book;
mod clues;
mod contents;
mod layout;
mod markings;
mod pdf;
mod picture;
mod scene;
mod section;
mod signs;
mod step;
mod style;
mod svg;
mod terminal;
mod theme;
mod typeface;
mod wrap;

pub use book::Book;
pub use contents::Paper;
pub use picture::Picture;
pub use terminal::text_picture;
pub use typeface::Typeface;
