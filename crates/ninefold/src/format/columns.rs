//! The names of a data set's columns, and what they usually mean.

use std::sync::Arc;

/// Likeliest first.
const PUZZLE_NAMES: [&str; 17] = [
    "puzzle",
    "puzzles",
    "quiz",
    "quizzes",
    "question",
    "questions",
    "problem",
    "givens",
    "mission",
    "board",
    "grid",
    "sudoku",
    "game",
    "input",
    "inputs",
    "value",
    "data",
];
const SOLUTION_NAMES: [&str; 8] =
    ["solution", "solutions", "answer", "answers", "solved", "target", "targets", "output"];
const LABEL_NAMES: [&str; 3] = ["label", "name", "title"];

pub(super) const MOST: usize = 1000;
pub(super) const TOO_MANY: &str = "there are more columns or fields than the limit of 1,000";

/// Parts the values of a record that had quotes, or came from no table. No value holds it.
pub(super) const SEPARATOR: u8 = 0;

#[derive(Debug)]
pub(super) struct Header {
    pub names: Vec<String>,
    /// That of the puzzle itself, which is not among a record's other columns.
    pub puzzle: Option<usize>,
    pub solution: Option<usize>,
    pub label: Option<usize>,
}

impl Header {
    pub fn new(names: Vec<String>, puzzle: Option<usize>) -> Arc<Self> {
        let find = |wanted: &[&str]| places(&names, wanted).find(|&place| Some(place) != puzzle);
        Arc::new(Self { solution: find(&SOLUTION_NAMES), label: find(&LABEL_NAMES), puzzle, names })
    }
}

/// Letter case, spaces at the ends and the way in which words are joined do not matter.
pub(super) fn is_same(name: &str, other: &str) -> bool {
    let letters = |name: &str| name.trim().to_lowercase().replace(['_', '-'], " ");
    name.eq_ignore_ascii_case(other) || letters(name) == letters(other)
}

fn places<'a>(
    names: &'a [impl AsRef<str>],
    wanted: &'a [&str],
) -> impl Iterator<Item = usize> + 'a {
    wanted.iter().filter_map(|wanted| {
        names.iter().position(|name| name.as_ref().trim().eq_ignore_ascii_case(wanted))
    })
}

/// The columns whose names suggest a puzzle, likeliest first.
pub(super) fn named_as_puzzle(names: &[impl AsRef<str>]) -> impl Iterator<Item = usize> {
    places(names, &PUZZLE_NAMES)
}

pub(super) fn is_named_as_solution(name: &str) -> bool {
    places(&[name], &SOLUTION_NAMES).next().is_some()
}

/// A column by its name, or by its number from 1.
pub(super) fn find(names: &[impl AsRef<str>], wanted: &str) -> Option<usize> {
    let by_number =
        || wanted.trim().parse::<usize>().ok()?.checked_sub(1).filter(|&place| place < names.len());
    names.iter().position(|name| is_same(name.as_ref(), wanted)).or_else(by_number)
}

/// For a message.
pub(super) fn listed(names: &[impl AsRef<str>]) -> String {
    let shown: Vec<String> =
        names.iter().take(12).map(|name| super::excerpt(name.as_ref())).collect();
    shown.join(", ") + if names.len() > shown.len() { " and more" } else { "" }
}

pub(super) fn joined(values: impl IntoIterator<Item = impl AsRef<str>>) -> Box<str> {
    let separator = char::from(SEPARATOR).to_string();
    let values: Vec<String> =
        values.into_iter().map(|value| value.as_ref().replace(&separator, "\u{FFFD}")).collect();
    values.join(&separator).into()
}
