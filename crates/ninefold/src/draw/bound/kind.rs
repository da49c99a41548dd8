//! The kinds of puzzle in a book, each of which gets its instructions.

use std::collections::BTreeSet;

use crate::draw::contents::Entry;
use crate::draw::section::capitalised;
use crate::grid::Shape;

pub struct Kind<'a> {
    pub name: String,
    pub first: &'a Entry,
    /// The further rules of its puzzles, in sentences.
    pub rules: Vec<String>,
}

/// As a puzzle book calls it. Puzzles of one name are played alike.
pub fn name_of(entry: &Entry) -> String {
    let (rules, shape) = (entry.givens.rules(), entry.givens.shape());
    let is_latin = !entry.givens.topology().has_blocks();
    let word = |rule| match rule {
        "box" | "latin" => None,
        "cage" => Some("killer"),
        "regions" => Some("jigsaw"),
        "sum" | "product" | "difference" | "quotient" => {
            Some(if is_latin { "calcudoku" } else { "arithmetic" })
        }
        "thermo" if is_latin => Some("futoshiki"),
        "white" | "black" => Some("kropki"),
        "x" | "v" => Some("XV"),
        "odd" | "even" => Some("odd-even"),
        "only" => Some("pencil-mark"),
        "different" => Some("extra-region"),
        "negative" => Some("strict"),
        other => Some(other),
    };
    let marks = (!entry.marks.is_empty()).then_some("only");
    let mut words =
        Vec::from_iter(BTreeSet::from_iter(rules.names().chain(marks).filter_map(word)));
    match (is_latin, words.is_empty()) {
        (true, true) => words.push("Latin square"),
        (true, false) => {}
        (false, _) => words.push("sudoku"),
    }
    let (name, side) = (capitalised(&words.join(" ")), shape.side());
    if side == Shape::CLASSIC.side() { name } else { format!("{name}, {side} × {side}") }
}

/// In the order in which they first come, and for each entry the index of its kind.
pub fn kinds_of(entries: &[Entry]) -> (Vec<Kind<'_>>, Vec<usize>) {
    let mut kinds: Vec<Kind> = Vec::new();
    let mut index_of = |entry| {
        let name = name_of(entry);
        let index = kinds.iter().position(|kind| kind.name == name).unwrap_or_else(|| {
            kinds.push(Kind { name, first: entry, rules: Vec::new() });
            kinds.len() - 1
        });
        // A caption that lists cells belongs to its own puzzle.
        if entry.markings().listed_rule.is_none() {
            let known = &mut kinds[index].rules;
            known.extend(Vec::from_iter(
                entry.captions(false).into_iter().filter(|own| !known.contains(own)),
            ));
        }
        index
    };
    let indices = entries.iter().map(&mut index_of).collect();
    (kinds, indices)
}
