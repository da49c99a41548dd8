//! Solving as a person does.
//!
//! A [`Ladder`] tries techniques in order on a [`Board`]. A technique reports a
//! [`Finding`](finding::Finding), which becomes a [`Step`] with words only when somebody will read it.

mod board;
mod chains;
mod changes;
mod clue;
mod finding;
mod graph;
mod ladder;
mod layout;
mod memo;
mod patterns;
mod reach;
mod rules;
mod scan;
mod step;
mod story;
mod technique;
mod variants;
mod zones;

pub(crate) use board::Board;
pub(crate) use ladder::{Ladder, Stopped};
pub(crate) use memo::Memo;
pub(crate) use rules::Rules;
pub use step::{Link, Step};
pub(crate) use story::Words;
pub use technique::Technique;
pub(crate) use technique::Techniques;
