//! The words and colours around puzzles.

use std::borrow::Cow;

use super::{damage, link, one_line, ruled};

/// No title has a word this long, but a damaged puzzle may.
const LONGEST_WORD: usize = 40;

/// The line without colour codes, and without what no editor shows at its ends. Tabs stay, because
/// they may part empty cells.
pub(super) fn clean(line: &str) -> Cow<'_, str> {
    // Joined files have byte-order marks in the middle, and DOS ended files with Ctrl-Z.
    let is_unseen = |symbol: char| {
        (symbol.is_whitespace() && symbol != '\t') || "\u{FEFF}\u{200B}\x1A".contains(symbol)
    };
    let mut parts = line.split("\x1B[");
    let first = parts.next().unwrap_or("");
    if first.len() == line.len() {
        return line.trim_matches(is_unseen).into();
    }
    let text = parts.fold(first.to_owned(), |text, part| {
        let code = part.trim_start_matches(|symbol: char| symbol.is_ascii_digit() || symbol == ';');
        code.strip_prefix(['m', 'K'])
            .map_or_else(|| ["\x1B[", part], |rest| ["", rest])
            .into_iter()
            .fold(text, |text, part| text + part)
    });
    text.trim_matches(is_unseen).to_owned().into()
}

/// Words, with nothing among them that might have been a puzzle.
pub(super) fn is_prose(line: &str) -> bool {
    if let Some(address) = link::find(line) {
        return !link::has_key(address)
            && address != line
            && line.split(address).all(|rest| !has_suspect(rest));
    }
    is_date(line)
        || (line.contains(|symbol: char| symbol.is_alphabetic() && !"xX".contains(symbol))
            && !has_suspect(line)
            && !is_mostly_numbers(line))
}

fn has_suspect(text: &str) -> bool {
    ruled::find(text).is_some()
        || one_line::fields(text).any(|field| {
            one_line::looks_like_a_grid(field)
                || damage::is_scientific(field)
                || (field.len() >= LONGEST_WORD && field.is_ascii())
        })
}

fn is_mostly_numbers(line: &str) -> bool {
    let numbers = one_line::fields(line)
        .filter(|field| field.chars().all(one_line::is_digit_or_blank))
        .count();
    numbers >= 8 && numbers * 2 > one_line::fields(line).count()
}

pub(super) fn is_date(line: &str) -> bool {
    let lengths = |separator| {
        line.split(separator)
            .map(|part: &str| part.parse::<u16>().map_or(0, |_| part.len()))
            .collect::<Vec<_>>()
    };
    line.len() == 10
        && ['-', '.', '/']
            .into_iter()
            .any(|separator| matches!(lengths(separator)[..], [4, 2, 2] | [2, 2, 4]))
}

/// Such as `Grid 01` or `Puzzle #2:`.
pub(super) fn is_numbered_heading(line: &str) -> bool {
    let line = line.trim_end_matches([':', '.']);
    let name = line.trim_end_matches(|symbol: char| symbol.is_ascii_digit());
    let is_named = |own: &&str| name.trim_end_matches([' ', '#']).eq_ignore_ascii_case(own);
    (1..8).contains(&(line.len() - name.len()))
        && ["grid", "puzzle", "sudoku", "game", "board"].iter().any(is_named)
}

/// Fences around pasted text, the brackets that end a call, and what qqwing prints beside its puzzles.
pub(super) fn is_chatter(line: &str) -> bool {
    const STARTS: [&str; 8] = [
        "```",
        "Number of ",
        "Difficulty: ",
        "Time: ",
        "The solution to the puzzle is",
        "There are ",
        "Puzzle is not possible",
        "Puzzle has no solution",
    ];
    const AFTER_NUMBER: [&str; 5] = [
        ". Round: ",
        " puzzle generated",
        " puzzles generated",
        " puzzle solved",
        " puzzles solved",
    ];
    let rest = line.trim_start_matches(|symbol: char| symbol.is_ascii_digit());
    let is_known = STARTS.iter().any(|start| line.starts_with(start))
        || AFTER_NUMBER.iter().any(|start| rest.starts_with(start));
    (is_known && !has_suspect(line))
        || ["[code]", "[/code]", ")", ");"].iter().any(|own| line.eq_ignore_ascii_case(own))
}
