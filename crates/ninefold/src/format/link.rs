//! Links that carry their puzzle, as those of SudokuWiki and Sudoku Exchange do. Nothing is fetched.

use super::one_line::is_digit_or_blank;

const KEYS: [&str; 4] = ["bd", "s", "p", "puzzle"];

pub(super) fn find(line: &str) -> Option<&str> {
    let is_link = |word: &&str| {
        word.contains("://") || word.starts_with("www.") || values(word).next().is_some()
    };
    line.split(|symbol: char| symbol.is_whitespace() || "\"<>()[]".contains(symbol)).find(is_link)
}

/// Whether it was meant to carry a puzzle.
pub(super) fn has_key(address: &str) -> bool {
    values(address).next().is_some()
}

fn values(address: &str) -> impl Iterator<Item = &str> {
    let query = address.split_once('?').map_or("", |(_, query)| query);
    let pairs = query.split(['&', '#']).filter_map(|pair| pair.split_once('='));
    pairs.filter(|(key, _)| KEYS.contains(key)).map(|(_, value)| value)
}

pub(super) fn puzzle(address: &str) -> Result<&str, String> {
    values(address).find(|value| value.len() >= 60 && value.chars().all(is_digit_or_blank)).ok_or_else(|| {
        "this link is not supported: only one with 81 digits after bd= or s= is, and Ninefold never \
         goes to the network; copy the puzzle itself from the page"
            .to_owned()
    })
}
