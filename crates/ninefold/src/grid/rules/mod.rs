//! The rules of variants, written as `GRID+RULE+RULE`.
//!
//! A family of rules is one file, which holds all that is particular to it: how its text is read, its
//! plain check, what it adds to the [topology](super::topology), and its [markings](super::marking) in a
//! drawing. `catalogue.rs` lists them.

mod arguments;
mod catalogue;
mod chess;
mod houses;
mod layout;
mod list;
mod marks;
mod rule;
mod set;

pub use list::Rules;
pub(crate) use marks::as_only_rules;
pub(crate) use rule::Class;
pub(crate) use set::RuleSet;
