//! The style of each role, on a screen and on paper.

use super::scene::{Part, Role};
use super::style::{Anchor, Cap, Colour, Style};

/// The side of a cell on a screen, in the units of the widths below.
pub(super) const SCREEN_CELL: f32 = 60.0;

/// In points, on a press.
pub(super) const THINNEST_LINE: f32 = 0.75;

/// Colours, with the classes that our page and users' style sheets rely on.
pub(super) fn screen(role: Role) -> Style {
    let filled = |class, colour| Style::filled(Colour(colour)).class(class);
    match role {
        Role::Paper => filled("paper", 0xffffff),
        Role::ThinLine => Style::line(Colour(0xb4bcc8), 1.0, Cap::Square).class("rule"),
        Role::ThickLine => Style::line(Colour(0x27303f), 2.5, Cap::Square).class("frame"),
        Role::Axis => filled("axis", 0x667080),
        Role::Given | Role::AnswerGiven => filled("given", 0x161c26).semibold(),
        Role::Entry => filled("entry", 0x2563b8),
        Role::Candidate => filled("mark", 0x596273),
        // These greys are translucent, so that a step's colours and a dark page show through.
        Role::Shade => filled("shade", 0x667080).opacity(0.16),
        Role::Badge => filled("badge", 0x667080).opacity(0.3),
        Role::Trail => Style::line(Colour(0x667080), 2.0, Cap::Butt).class("trail").opacity(0.55),
        Role::Outline => Style::line(Colour(0x667080), 1.5, Cap::Butt).class("outline"),
        Role::Letter => filled("letter", 0x667080).semibold().anchor(Anchor::Start),
        Role::CageLabel => filled("cage-label", 0x161c26).semibold().anchor(Anchor::Start),
        Role::Tube => Style::line(Colour(0x667080), 16.0, Cap::Round).class("tube").opacity(0.28),
        Role::Band => Style::line(Colour(0x4f8fa8), 9.0, Cap::Round).class("band").opacity(0.4),
        Role::Shaft => Style::line(Colour(0x667080), 2.5, Cap::Round).class("shaft").opacity(0.65),
        Role::WhiteMark => filled("white-mark", 0xffffff).outlined(Colour(0x161c26), 1.3),
        Role::BlackMark => filled("black-mark", 0x161c26).outlined(Colour(0x161c26), 1.3),
        Role::Backing => filled("backing", 0xffffff),
        Role::Pointer => Style::line(Colour(0x161c26), 2.0, Cap::Round).class("pointer"),
        Role::ClueText => filled("clue", 0x161c26).semibold(),
        Role::Caption => filled("rule-text", 0x667080),
        Role::House | Role::AnswerGivenCell => filled("house", 0xfdf5d9),
        Role::Target => filled("target", 0xdcf5e2),
        Role::Disc(Part::Pattern) => filled("pattern", 0x9ccbf5),
        Role::Disc(Part::Extra) => filled("extra", 0xd9b8f5),
        Role::Disc(Part::Denied) => filled("denied", 0xffd27f),
        // A placement has a ring, and a removal a strike, so that neither shows by colour alone.
        Role::Disc(Part::Placed) => filled("placed", 0x7fd99a).outlined(Colour(0x14692e), 1.6),
        Role::Disc(Part::Removed) => filled("removed", 0xffb0a8),
        Role::Strike => Style::line(Colour(0xc1271a), 1.3, Cap::Butt),
        Role::LitCandidate => filled("lit", 0x10141c).semibold(),
        Role::Link => Style::line(Colour(0x5b43c9), 1.4, Cap::Butt).class("link").opacity(0.8),
    }
}

/// As on paper, but for a press, which loses lines under 0.75 pt.
pub(super) fn press(role: Role, cell: f32, grid: f32) -> Style {
    let mut style = match role {
        Role::ThinLine => Style::line(Colour::grey(0.5), 0.0, Cap::Square),
        Role::ThickLine => Style::line(Colour::BLACK, (grid / 120.0).clamp(1.6, 2.8), Cap::Square),
        Role::AnswerGivenCell => Style::filled(Colour::grey(0.88)),
        Role::House => Style::filled(Colour::grey(0.82)),
        Role::Axis => Style::filled(Colour::grey(0.35)),
        _ => paper(role, cell, grid),
    };
    style.stroke.iter_mut().for_each(|stroke| stroke.width = stroke.width.max(THINNEST_LINE));
    style
}

/// Black and greys, for a cell and a grid of these widths in points. A role that books do not use
/// looks as on a screen.
pub(super) fn paper(role: Role, cell: f32, grid: f32) -> Style {
    let black = Style::filled(Colour::BLACK);
    match role {
        Role::ThinLine => {
            Style::line(Colour::grey(0.45), (cell / 60.0).clamp(0.3, 0.6), Cap::Square)
        }
        Role::ThickLine => Style::line(Colour::BLACK, (grid / 150.0).clamp(1.0, 2.4), Cap::Square),
        Role::Given | Role::Entry | Role::Candidate => black,
        Role::AnswerGiven => black.bold(),
        Role::AnswerGivenCell => Style::filled(Colour::grey(0.9)),
        Role::Shade => Style::filled(Colour::grey(0.88)),
        Role::Badge => Style::filled(Colour::grey(0.74)),
        Role::Trail => Style::line(Colour::grey(0.55), cell / 32.0, Cap::Butt),
        Role::Outline => Style::line(Colour::BLACK, cell / 45.0, Cap::Butt),
        Role::Letter | Role::CageLabel => black.anchor(Anchor::Start),
        Role::Tube => Style::line(Colour::grey(0.8), cell * 16.0 / SCREEN_CELL, Cap::Round),
        Role::Band => Style::line(Colour::grey(0.72), cell * 8.0 / SCREEN_CELL, Cap::Round),
        Role::Shaft => Style::line(Colour::grey(0.5), cell / 26.0, Cap::Round),
        Role::WhiteMark => Style::filled(Colour::WHITE).outlined(Colour::BLACK, cell / 45.0),
        Role::BlackMark => black.outlined(Colour::BLACK, cell / 45.0),
        Role::Backing => Style::filled(Colour::WHITE),
        Role::Pointer => Style::line(Colour::BLACK, cell / 28.0, Cap::Round),
        Role::ClueText => black,
        _ => screen(role),
    }
}
