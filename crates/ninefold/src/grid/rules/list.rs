//! Rules as text, apart from any grid.

use std::fmt;
use std::str::FromStr;

use super::rule::{Class, Kind};
use super::{RuleSet, catalogue, layout};
use crate::Error;
use crate::grid::Shape;

/// A list of a variant's rules. It parses from and prints as the rules joined with `+`, such as
/// `diagonal+odd:r1c1`.
///
/// Parsing checks only the rules' names. Whether they fit a grid is checked when they are
/// [added to a puzzle](crate::Puzzle::with_rules).
///
/// ```
/// use ninefold::{ErrorKind, Puzzle, Rules};
///
/// let rules: Rules = "latin+diagonal".parse()?;
/// let puzzle = "1234............".parse::<Puzzle>()?.with_rules(&rules)?;
/// assert_eq!(puzzle.to_string(), "1234............+latin+diagonal");
/// assert_eq!(puzzle.count(100).solutions(), 2);
///
/// assert_eq!("diagnal".parse::<Rules>().unwrap_err().kind(), ErrorKind::BadRule);
/// # Ok::<(), ninefold::Error>(())
/// ```
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Rules {
    texts: Vec<Box<str>>,
}

impl Rules {
    /// The name of every rule that Ninefold can solve.
    pub fn catalogue() -> impl Iterator<Item = &'static str> {
        catalogue::KINDS.iter().map(|kind| kind.name)
    }

    /// Each rule's name, in order.
    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        self.kinds().map(|kind| kind.name)
    }

    /// Whether there is no rule.
    pub const fn is_empty(&self) -> bool {
        self.texts.is_empty()
    }

    /// Whether they take the boxes away, so that the grid's side may be 3 or a prime.
    #[doc(hidden)]
    pub fn has_no_boxes(&self) -> bool {
        self.names().any(|name| name == layout::LATIN.name || name == layout::REGIONS.name)
    }

    /// A grid of the one size that a `box` or `regions` among them fits.
    #[doc(hidden)]
    pub fn implied_shape(&self) -> Option<Shape> {
        let text =
            self.texts().find(|text| layout::is_layout(text) && *text != layout::LATIN.name)?;
        let fits = |&side: &usize| RuleSet::read(side, None, &[text]).is_ok();
        let side = (Shape::MIN_SIDE..=Shape::MAX_SIDE).find(fits)?;
        Shape::with_side(side).or(Shape::latin(side)).ok()
    }

    /// The name of the first rule that depends on what the digits are worth, such as `cage`.
    #[doc(hidden)]
    pub fn first_numeric(&self) -> Option<&'static str> {
        self.kinds().find(|kind| kind.class == Class::Numeric).map(|kind| kind.name)
    }

    /// Whether the rule of this name leaves a puzzle classic: it shapes the boxes, or acts as pencil marks.
    pub(crate) fn is_classic(name: &str) -> bool {
        name == layout::BOX.name
            || catalogue::find(name).is_ok_and(|kind| kind.class == Class::Marks)
    }

    /// Whether houses, groups and restricted cells say all that the rule of this name demands.
    pub(crate) fn is_topological(name: &str) -> bool {
        catalogue::find(name)
            .is_ok_and(|kind| matches!(kind.class, Class::Differences | Class::Marks))
    }

    /// Those of a grid: what stands in place of the usual boxes, and then its set.
    pub(crate) fn of(shape: Shape, set: Option<&RuleSet>) -> Self {
        let layout = layout::layout_text(shape).filter(|_| !set.is_some_and(RuleSet::has_regions));
        let own = set.into_iter().flat_map(RuleSet::iter).map(|(_, text)| text.into());
        Self { texts: layout.map(Box::from).into_iter().chain(own).collect() }
    }

    pub(crate) fn texts(&self) -> impl Iterator<Item = &str> {
        self.texts.iter().map(|text| &**text)
    }

    /// The texts of these rules and then of `more`. A jigsaw is a Latin square with regions, so
    /// `latin` gives way to those.
    pub(crate) fn texts_with<'a>(&'a self, more: &'a Self) -> Vec<&'a str> {
        let gives_way = |text: &str| {
            text == layout::LATIN.name && more.names().any(|name| name == layout::REGIONS.name)
        };
        self.texts().filter(|text| !gives_way(text)).chain(more.texts()).collect()
    }

    fn kinds(&self) -> impl Iterator<Item = &'static Kind> {
        self.texts().filter_map(|text| catalogue::find(text).ok())
    }
}

/// A `+` may stand before the first rule too, and an empty text has no rules.
impl FromStr for Rules {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let text = text.trim();
        if text.is_empty() {
            return Ok(Self::default());
        }
        let texts = text.strip_prefix('+').unwrap_or(text).split('+').map(str::trim);
        let known = texts.map(|text| catalogue::find(text).map(|_| text.into()));
        Ok(Self { texts: known.collect::<Result<_, _>>()? })
    }
}

/// Joins several lists of rules.
impl FromIterator<Self> for Rules {
    fn from_iter<I: IntoIterator<Item = Self>>(lists: I) -> Self {
        Self { texts: lists.into_iter().flat_map(|list| list.texts).collect() }
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.texts.join("+"))
    }
}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Rules({self})")
    }
}
