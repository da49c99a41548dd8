//! Pictures and books, for every front end.
//!
//! [`layout`] turns a [`Book`] into pages of [`ink`], which [`pdf`] and [`svg`] write out.

mod book;
mod ink;
mod layout;
mod pdf;
mod position;
mod svg;
mod typeface;

pub use book::{Book, Paper};
pub use position::Picture;
