//! The one list of rules.

use super::arguments::name_of;
use super::rule::Kind;
use super::{chess, houses, layout, marks};
use crate::escape::excerpt;
use crate::{Error, ErrorKind};

pub(super) const KINDS: &[Kind] = &[
    layout::LATIN,
    layout::BOX,
    layout::REGIONS,
    houses::DIAGONAL,
    houses::WINDOKU,
    houses::DISJOINT,
    houses::DIFFERENT,
    chess::ANTI_KNIGHT,
    chess::ANTI_KING,
    marks::ONLY,
    marks::ODD,
    marks::EVEN,
];

/// Rules of the notation that Ninefold cannot solve. They are refused as unsupported, not as misspelt.
const UNSUPPORTED: &str = "sum product cage difference quotient arrow white black x v negative \
    thermo whisper renban palindrome between region-sum entropic modular zipper quad index sandwich \
    x-sum skyscraper";

/// What setters call some rules, where no likeness of spelling would lead to the rule's name.
const OTHER_NAMES: [(&str, &str); 7] = [
    ("jigsaw", "regions"),
    ("irregular", "regions"),
    ("hyper", "windoku"),
    ("knight", "anti-knight"),
    ("king", "anti-king"),
    ("killer", "cage"),
    ("kropki", "white"),
];

/// The kind of the rule with this text.
pub(super) fn find(text: &str) -> Result<&'static Kind, Error> {
    let name = name_of(text);
    if let Some(kind) = KINDS.iter().find(|kind| kind.name == name) {
        return Ok(kind);
    } else if let Some(rule) = UNSUPPORTED.split(' ').find(|&rule| rule == name) {
        return Err(Error::unsupported("Ninefold", rule));
    }
    let message = match name {
        "" => "a rule has no name; a + stands only before a rule".to_owned(),
        _ => format!("unknown rule {}; the nearest is {}", excerpt(name), nearest(name)),
    };
    Err(Error::of_kind(ErrorKind::BadRule, message))
}

fn nearest(name: &str) -> &'static str {
    let name: String = name.chars().take(40).flat_map(char::to_lowercase).collect();
    let names = KINDS.iter().map(|kind| kind.name).chain(UNSUPPORTED.split(' '));
    let spellings = names.map(|own| (own, own)).chain(OTHER_NAMES);
    // A rule whose colon was left out, such as `oddr1c1`, still begins with its name.
    let distance = |spelling: &str| match spelling.len() > 2 && name.starts_with(spelling) {
        true => 1,
        false => strsim::osa_distance(&name, spelling),
    };
    spellings.min_by_key(|(spelling, _)| distance(spelling)).map_or("", |(_, rule)| rule)
}
