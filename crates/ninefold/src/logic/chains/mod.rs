//! Techniques that follow an assumption from candidate to candidate.
//!
//! A candidate that is *on* turns its *rivals* off: the other members of its four constraints. When
//! all other members of a constraint are off, the last one is on. A statement keeps the reason by
//! which it was first reached, so the order of these rules decides a rating, and is the Explainer's.

pub(super) mod alternating;
pub(super) mod forcing;
mod nesting;
mod proof;
mod shortlist;
mod trail;
