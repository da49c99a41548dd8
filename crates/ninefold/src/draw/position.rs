//! A game, and perhaps a step in it, as SVG.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::{self, Display, Formatter};

use crate::format::Notation;
use crate::grid::{Candidate, Cell, Game, Grid, Shape};
use crate::logic::Step;

/// The side of a cell, in the picture's units.
const CELL: f64 = 60.0;
/// The room for the numbers of the rows and columns.
const MARGIN: f64 = 22.0;
/// More arrows than this would hide the grid.
const MOST_ARROWS: usize = 80;

/// What a candidate is to a step. The later role wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Role {
    Pattern,
    Extra,
    Denied,
    Placed,
    Removed,
}

impl Role {
    const fn class_and_colour(self) -> (&'static str, &'static str) {
        match self {
            Self::Pattern => ("pattern", "#9ccbf5"),
            Self::Extra => ("extra", "#d9b8f5"),
            Self::Denied => ("denied", "#ffd27f"),
            Self::Placed => ("placed", "#7fd99a"),
            Self::Removed => ("removed", "#ffb0a8"),
        }
    }
}

/// A position on the pencil-mark grid. It prints as an SVG image that scales to any size.
///
/// ```
/// use ninefold::{Game, Options, Picture, Tutor};
///
/// let game: Game = "1.3..4.22.4..3.1".parse()?;
/// let hint = Tutor::new().hint(&game, &Options::new());
/// let svg = Picture::new(&game).step(&hint.steps()[0]).to_string();
/// assert!(svg.starts_with("<svg"));
/// # Ok::<(), ninefold::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Picture<'a> {
    game: &'a Game,
    step: Option<&'a Step>,
    notation: Notation,
    shape: Shape,
    shows_candidates: bool,
}

impl<'a> Picture<'a> {
    /// The givens, the entries and the candidates.
    pub const fn new(game: &'a Game) -> Self {
        let shape = game.givens().shape();
        Self { game, step: None, notation: Notation::usual(shape), shape, shows_candidates: true }
    }

    /// Also show a step from this position: its houses, its pattern or chains, and its move.
    #[must_use]
    pub const fn step(self, step: &'a Step) -> Self {
        Self { step: Some(step), ..self }
    }

    /// Write digits in this notation.
    #[must_use]
    pub const fn notation(self, notation: Notation) -> Self {
        Self { notation, ..self }
    }

    /// Whether the empty cells show their candidates, as they do by default.
    #[must_use]
    pub const fn candidates(self, shows_candidates: bool) -> Self {
        Self { shows_candidates, ..self }
    }

    fn corner(cell: Cell) -> (f64, f64) {
        ((cell.column() - 1) as f64 * CELL, (cell.row() - 1) as f64 * CELL)
    }

    /// Candidates stand in a square of this many columns.
    fn columns(&self) -> usize {
        (self.shape.side() - 1).isqrt() + 1
    }

    /// The distance between two candidates of a cell.
    fn pitch(&self) -> f64 {
        (CELL - 6.0) / self.columns().max(3) as f64
    }

    fn centre(&self, candidate: Candidate) -> (f64, f64) {
        let ((x, y), index) = (Self::corner(candidate.cell()), usize::from(candidate.digit()) - 1);
        let (columns, rows) = (self.columns(), self.shape.side().div_ceil(self.columns()));
        let offset =
            |place: usize, of: usize| (place as f64 - (of - 1) as f64 / 2.0) * self.pitch();
        let (dx, dy) = (offset(index % columns, columns), offset(index / columns, rows));
        (x + CELL / 2.0 + dx, y + CELL / 2.0 + dy)
    }

    fn shade(f: &mut Formatter, class: &str, colour: &str, cells: BTreeSet<Cell>) -> fmt::Result {
        write!(f, r#"<path class="{class}" fill="{colour}" d="M0 0"#)?;
        for (x, y) in cells.into_iter().map(Self::corner) {
            write!(f, "M{x} {y}h{CELL}v{CELL}h-{CELL}z")?;
        }
        f.write_str(r#""/>"#)
    }

    fn rules(&self, f: &mut Formatter) -> fmt::Result {
        let (side, length) = (self.shape.side(), self.shape.side() as f64 * CELL);
        let thick = ("frame", "#27303f", 2.5, self.shape.box_height(), self.shape.box_width());
        for (class, colour, width, down, across) in [("rule", "#b4bcc8", 1.0, 1, 1), thick] {
            write!(f, r#"<path class="{class}" stroke="{colour}" stroke-width="{width}" "#)?;
            f.write_str(r#"stroke-linecap="square" d=""#)?;
            (0..=side)
                .step_by(down)
                .try_for_each(|n| write!(f, "M0 {}h{length}", n as f64 * CELL))?;
            (0..=side)
                .step_by(across)
                .try_for_each(|n| write!(f, "M{} 0v{length}", n as f64 * CELL))?;
            f.write_str(r#""/>"#)?;
        }
        let places = (1..=side).flat_map(|number| {
            let along = (number as f64 - 0.5) * CELL;
            [((along, -MARGIN / 2.0), number), ((-MARGIN / 2.0, along), number)]
        });
        texts(f, r##"class="axis" fill="#667080""##, 12.0, places)
    }

    fn digits(&self, f: &mut Formatter, style: &str, grid: &Grid) -> fmt::Result {
        let placed = self.shape.cells().filter_map(|cell| {
            let (x, y) = Self::corner(cell);
            Some(((x + CELL / 2.0, y + CELL / 2.0), self.notation.digit(grid.get(cell)?)))
        });
        texts(f, style, 34.0, placed)
    }

    fn discs(&self, f: &mut Formatter, roles: &BTreeMap<Candidate, Role>) -> fmt::Result {
        let radius = self.pitch() / 2.0;
        for (&candidate, &role) in roles {
            let ((x, y), (class, colour)) = (self.centre(candidate), role.class_and_colour());
            write!(f, r#"<circle class="{class}" fill="{colour}" cx="{x:.1}" cy="{y:.1}" "#)?;
            // The move has a ring or a stroke, so that it does not show by colour alone.
            let ring =
                if role == Role::Placed { r##" stroke="#14692e" stroke-width="1.6""## } else { "" };
            write!(f, r#"r="{radius:.1}"{ring}/>"#)?;
            if role == Role::Removed {
                let (reach, length) = (radius * 0.75, radius * 1.5);
                write!(f, r##"<path stroke="#c1271a" stroke-width="1.3" "##)?;
                write!(f, r#"d="M{:.1} {:.1}l{length:.1} -{length:.1}"/>"#, x - reach, y + reach)?;
            }
        }
        Ok(())
    }

    fn arrows(&self, f: &mut Formatter, step: &Step) -> fmt::Result {
        let mut arrows = BTreeSet::new();
        for (chain, link) in step.chains().iter().flat_map(|c| c.iter().map(move |link| (c, link)))
        {
            let causes = link.causes().iter().map(|&cause| chain[cause].candidate());
            let apart = causes.filter(|cause| cause.cell() != link.candidate().cell());
            arrows.extend(apart.map(|cause| (cause, link.candidate(), link.holds())));
        }
        if arrows.len() > MOST_ARROWS {
            return Ok(());
        }
        f.write_str(
            r##"<g class="link" stroke="#5b43c9" fill="none" stroke-width="1.4" opacity=".8">"##,
        )?;
        for (from, to, holds) in arrows {
            arrow(f, self.centre(from), self.centre(to), self.pitch() / 2.0, holds)?;
        }
        f.write_str("</g>")
    }
}

fn roles(step: &Step) -> BTreeMap<Candidate, Role> {
    let links = || step.chains().iter().flatten();
    let held: BTreeSet<_> = links().filter(|l| l.holds()).map(|l| l.candidate()).collect();
    let denied: Vec<_> = links().map(|l| l.candidate()).filter(|c| !held.contains(c)).collect();
    let parts = [
        (step.candidates(), Role::Pattern),
        (step.extras(), Role::Extra),
        (&denied, Role::Denied),
        (step.placements(), Role::Placed),
        (step.eliminations(), Role::Removed),
    ];
    let mut roles = BTreeMap::new();
    for (candidates, role) in parts {
        roles.extend(candidates.iter().map(|&candidate| (candidate, role)));
    }
    roles
}

fn texts(
    f: &mut Formatter,
    style: &str,
    size: f64,
    texts: impl Iterator<Item = ((f64, f64), impl Display)>,
) -> fmt::Result {
    write!(f, r#"<g {style} font-size="{size:.1}">"#)?;
    for ((x, y), text) in texts {
        // Digits are about 0.7 of the size tall; not every viewer can centre text by itself.
        let [x, y] = [x, y + size * 0.35].map(|number| (number * 10.0).round() / 10.0);
        write!(f, r#"<text x="{x}" y="{y}">{text}</text>"#)?;
    }
    f.write_str("</g>")
}

/// It bends, so that it does not run through the candidates in line with its ends.
fn arrow(
    f: &mut Formatter,
    from: (f64, f64),
    to: (f64, f64),
    gap: f64,
    solid: bool,
) -> fmt::Result {
    let (dx, dy) = (to.0 - from.0, to.1 - from.1);
    let bend = f64::min(0.2, 26.0 / libm::hypot(dx, dy));
    let (mx, my) = (from.0 + dx / 2.0 + dy * bend, from.1 + dy / 2.0 - dx * bend);
    let inward = |(x, y): (f64, f64)| {
        let length = libm::hypot(mx - x, my - y);
        let (ux, uy) = ((mx - x) / length, (my - y) / length);
        (x + ux * gap, y + uy * gap, ux, uy)
    };
    let ((x0, y0, ..), (x, y, ux, uy)) = (inward(from), inward(to));
    let dashes = if solid { "" } else { r#" stroke-dasharray="4 3""# };
    write!(f, r#"<path{dashes} d="M{x0:.1} {y0:.1}Q{mx:.1} {my:.1} {x:.1} {y:.1}"/>"#)?;
    let [(x1, y1), (x2, y2)] = [3.0, -3.0].map(|w| (x + 7.0 * ux + w * uy, y + 7.0 * uy - w * ux));
    write!(f, r#"<path d="M{x1:.1} {y1:.1}L{x:.1} {y:.1}L{x2:.1} {y2:.1}"/>"#)
}

impl Display for Picture<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let inner = self.shape.side() as f64 * CELL;
        let (outer, size) = (inner + MARGIN + 2.0, self.shape);
        write!(f, r#"<svg xmlns="http://www.w3.org/2000/svg" class="ninefold" role="img" "#)?;
        write!(
            f,
            r#"aria-label="A {size} sudoku" viewBox="-{MARGIN} -{MARGIN} {outer} {outer}" "#
        )?;
        f.write_str(r#"font-family="system-ui,sans-serif" text-anchor="middle">"#)?;
        write!(f, r##"<rect class="paper" fill="#fff" width="{inner}" height="{inner}"/>"##)?;
        if let Some(step) = self.step {
            let houses = step.houses().iter().flat_map(|house| house.cells(self.shape));
            Self::shade(f, "house", "#fdf5d9", houses.collect())?;
            let filled = step.placements().iter().map(|placed| placed.cell());
            Self::shade(f, "target", "#dcf5e2", filled.collect())?;
        }
        self.rules(f)?;
        self.digits(f, r##"class="given" fill="#161c26" font-weight="600""##, self.game.givens())?;
        self.digits(f, r##"class="entry" fill="#2563b8""##, self.game.entries())?;

        let roles = self.step.map(roles).unwrap_or_default();
        self.discs(f, &roles)?;
        let is_wide = self.notation.digit(self.shape.side() as u8).to_string().len() > 1;
        let size = self.pitch() * if is_wide { 0.66 } else { 0.76 };
        let (lit, mut plain): (Vec<_>, Vec<_>) =
            self.game.candidates().into_iter().partition(|mark| roles.contains_key(mark));
        plain.retain(|_| self.shows_candidates);
        let place = |mark: Candidate| (self.centre(mark), self.notation.digit(mark.digit()));
        texts(f, r##"class="mark" fill="#596273""##, size, plain.into_iter().map(place))?;
        texts(
            f,
            r##"class="lit" fill="#10141c" font-weight="600""##,
            size,
            lit.into_iter().map(place),
        )?;
        self.step.map_or(Ok(()), |step| self.arrows(f, step))?;
        f.write_str("</svg>")
    }
}
