//! The names of a data set's columns, and what they usually mean.

use std::ops::Range;
use std::sync::Arc;

use arrayvec::ArrayString;

use crate::escape::excerpt;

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
const SOLUTION_NAMES: [&str; 9] = [
    "solution",
    "solutions",
    "answer",
    "answers",
    "solved",
    "target",
    "targets",
    "output",
    "ideal",
];
const LABEL_NAMES: [&str; 3] = ["label", "name", "title"];

/// These say for certain that a field is a puzzle; the rest of the names may stand for something else.
const SURE_NAMES: usize = 8;

pub const MOST: usize = 1000;
pub const TOO_MANY: &str = "there are more columns or fields than the limit of 1,000";

/// Parts the values of a record that had quotes, or came from no table. No value holds it.
pub const SEPARATOR: u8 = 0;

/// What a column may say about a variant, by its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sign {
    /// A jigsaw's regions.
    Map,
    /// Cages and the like, which each data set writes in its own way.
    Clues,
    /// Whether a rule holds.
    Switch,
    /// The variant's name.
    Kind,
    /// An object, which may have such fields.
    Holder,
}

impl Sign {
    pub fn of(name: &str) -> Option<Self> {
        let letters = name
            .bytes()
            .filter(u8::is_ascii_alphabetic)
            .map(|byte| char::from(byte.to_ascii_lowercase()));
        let name: ArrayString<24> =
            letters.take(24).fold(ArrayString::new(), |mut name, letter| {
                name.push(letter);
                name
            });
        Some(match name.trim_end_matches('s') {
            "region" | "regionmap" | "jigsaw" | "layout" | "shape" | "area" | "zone" | "boxe"
            | "block" => Self::Map,
            "cage" | "killercage" | "thermo" | "thermometer" | "arrow" | "inequalitie"
            | "kropki" => Self::Clues,
            "antiknight" | "antiking" | "diagonal" | "windoku" | "killer" | "nonconsecutive" => {
                Self::Switch
            }
            "variant" | "type" | "puzzletype" | "sudokutype" | "gametype" => Self::Kind,
            "metadata" | "meta" | "constraint" | "rule" => Self::Holder,
            _ => return None,
        })
    }
}

#[derive(Debug)]
pub struct Header {
    pub names: Vec<String>,
    /// That of the puzzle itself, which is not among a record's other columns.
    pub puzzle: Option<usize>,
    pub solution: Option<usize>,
    pub label: Option<usize>,
    /// The columns that may show the puzzle to be a variant.
    pub signs: Vec<(usize, Sign)>,
}

impl Header {
    pub fn new(names: Vec<String>, puzzle: Option<usize>) -> Arc<Self> {
        let bare: Vec<&str> = names.iter().map(|name| name.trim()).collect();
        let place_of =
            |wanted: &&str| bare.iter().position(|name| name.eq_ignore_ascii_case(wanted));
        let find = |wanted: &[&str]| {
            wanted.iter().filter_map(place_of).find(|&place| Some(place) != puzzle)
        };
        // In the output of `shuffle`, the plain solution is that of the shuffled puzzle.
        let original = find(&["shuffled"]).and(find(&["original_solution"]));
        let (solution, label) = (original.or_else(|| find(&SOLUTION_NAMES)), find(&LABEL_NAMES));
        let signs =
            (0..).zip(&bare).filter_map(|(place, name)| Some((place, Sign::of(name)?))).collect();
        Arc::new(Self { names, puzzle, solution, label, signs })
    }
}

/// Letter case, spaces at the ends and the way in which words are joined do not matter.
pub fn is_same(name: &str, other: &str) -> bool {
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
pub fn named_as_puzzle(names: &[impl AsRef<str>]) -> impl Iterator<Item = usize> {
    places(names, &PUZZLE_NAMES)
}

pub fn is_surely_named_as_puzzle(name: &str) -> bool {
    places(&[name], &PUZZLE_NAMES[..SURE_NAMES]).next().is_some()
}

pub fn is_named_as_solution(name: &str) -> bool {
    places(&[name], &SOLUTION_NAMES).next().is_some()
}

/// The columns of a table that has one for each cell. Their names differ only in their numbers, as `r1c1` does
/// from `r9c9`. Fewer than 81 might be the columns of one grid.
pub fn of_cells(names: &[impl AsRef<str>]) -> Option<Range<usize>> {
    let letters = |name: &str| {
        let is_digit = |symbol: char| symbol.is_ascii_digit();
        name.contains(is_digit).then(|| name.trim().replace(is_digit, ""))
    };
    let runs = names
        .chunk_by(|a, b| letters(a.as_ref()).is_some_and(|own| Some(own) == letters(b.as_ref())));
    runs.scan(0, |end, run| {
        *end += run.len();
        Some(*end - run.len()..*end)
    })
    .find(|run| run.len() >= 81 && run.len().isqrt().pow(2) == run.len())
}

/// A column by its name, or by its number from 1.
pub fn find(names: &[impl AsRef<str>], wanted: &str) -> Option<usize> {
    let by_number =
        || wanted.trim().parse::<usize>().ok()?.checked_sub(1).filter(|&place| place < names.len());
    names.iter().position(|name| is_same(name.as_ref(), wanted)).or_else(by_number)
}

/// For a message.
pub fn listed(names: &[impl AsRef<str>]) -> String {
    let shown: Vec<String> = names.iter().take(12).map(|name| excerpt(name.as_ref())).collect();
    shown.join(", ") + if names.len() > shown.len() { " and more" } else { "" }
}

pub fn joined(values: impl IntoIterator<Item = impl AsRef<str>>) -> Box<str> {
    let (mut text, separator) = (String::new(), char::from(SEPARATOR));
    for value in values {
        match value.as_ref() {
            value if value.contains(separator) => text += &value.replace(separator, "\u{FFFD}"),
            value => text += value,
        }
        text.push(separator);
    }
    text.pop();
    text.into()
}
