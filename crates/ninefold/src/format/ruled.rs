//! A variant on one line: `GRID+RULE+RULE`, perhaps among other fields, which become its label.

use std::ops::Range;

use super::alphabet::{is_blank, narrow};
use super::one_line::{self, is_digit_or_blank, looks_like_a_grid, position};
use super::{Hints, Record, numbers, symbols};
use crate::Error;
use crate::grid::{Rules, Shape};

const FEWEST_CELLS: usize = Shape::MIN_SIDE * Shape::MIN_SIDE;

/// Where a line has its grid and its rules. A `+` stands between the two.
pub(super) struct Ruled {
    grid: Range<usize>,
    rules: Range<usize>,
}

/// Colons are left out, because rules hold them.
fn ends_a_field(symbol: char) -> bool {
    symbol.is_whitespace() || matches!(symbol, ',' | ';' | '|' | '"' | '\'')
}

/// A field's text before and after the `+` with which its rules begin. HoDoKu's `+5` and a
/// spreadsheet's `E+80` begin none.
fn split_at_rules(field: &str) -> Option<(&str, &str)> {
    let mut signs = field.match_indices('+').map(|(at, _)| at);
    let at = signs.find(|&at| field[at + 1..].starts_with(char::is_alphabetic))?;
    Some((&field[..at], &field[at + 1..]))
}

/// `None` if no grid in the line is followed directly by a rule.
pub(super) fn find(line: &str) -> Option<Ruled> {
    memchr::memchr(b'+', line.as_bytes())?;
    let body = line.split('#').next().unwrap_or(line);
    let is_cells =
        |field: &str| numbers::value(field).is_some() || field.chars().all(is_digit_or_blank);
    // The characters of the fields so far, while they can all be parts of one grid.
    let (mut run, mut earlier_puzzle) = (Some(0), None);
    for field in body.split(ends_a_field).filter(|field| !field.is_empty()) {
        if let Some((head, rules)) = split_at_rules(field) {
            let head = head.rsplit(':').next().unwrap_or(head);
            let (at, length) = (position(line, head), head.chars().count());
            let is_alone = looks_like_a_grid(head) || (length >= FEWEST_CELLS && is_cells(head));
            let is_last_part = length > 0 && is_cells(head) && run >= Some(FEWEST_CELLS - 1);
            let start = match (is_alone, is_last_part) {
                // A label stays a label, whatever it holds.
                _ if earlier_puzzle == Some(81) || earlier_puzzle == Some(length) && length > 9 => {
                    return None;
                }
                (true, true) if run == Some(81 - length.min(81)) && length < 81 => Some(0),
                (true, _) => Some(at.start),
                (false, true) => Some(0),
                (false, false) => None,
            };
            if let Some(start) = start {
                return Some(Ruled { grid: start..at.end, rules: position(line, rules) });
            }
        }
        let length = field.chars().count();
        run = run.filter(|_| is_cells(field)).map(|run| run + length);
        if length >= 16 && is_cells(field) && field.chars().map(narrow).any(is_blank) {
            earlier_puzzle = earlier_puzzle.filter(|&own| own == 81).or(Some(length));
        }
    }
    None
}

/// The rules of a line that holds nothing else, as stands under a drawn grid.
pub(super) fn alone(line: &str) -> Option<&str> {
    split_at_rules(line)
        .filter(|(head, _)| head.is_empty() && !line.contains(ends_a_field))
        .map(|_| line)
}

impl Ruled {
    pub fn parse(&self, line: &str, number: u64, hints: Hints) -> Result<Record, Error> {
        let (grid, texts) = (&line[self.grid.clone()], line[self.rules.clone()].split('+'));
        let any_side = Hints { allows_no_boxes: true, ..hints };
        let words: Vec<&str> = grid.split_whitespace().collect();
        let record = match words[..] {
            [_] if !grid.contains(ends_a_field) => symbols::parse(grid, any_side)
                .map(|(puzzle, notation)| Record::new(puzzle, notation, number)),
            _ if words.len() == FEWEST_CELLS && words.iter().all(|word| word.len() == 1) => {
                numbers::parse(&words, any_side)
                    .map(|(puzzle, notation)| Record::new(puzzle, notation, number))
            }
            _ => one_line::parse(grid, number, any_side),
        };
        let mut record = record.map_err(Error::unreadable)?;
        // A grid that no boxes fit is taken for a Latin square only on the user's word.
        let is_meant =
            |shape: &Shape| shape.has_boxes() || hints.allows_no_boxes || hints.shape.is_some();
        let fallback = Some(record.puzzle.shape()).filter(is_meant);
        *record.puzzle.givens_mut() =
            record.puzzle.givens().under(&texts.collect::<Vec<_>>(), fallback)?;
        Ok(record
            .labelled(one_line::label(&line[..self.grid.start], line[self.rules.end..].trim_end())))
    }
}

/// Whether a label may have been meant as rules, or as the rest of a rule's cells.
pub(super) fn is_like_rules(label: &str) -> bool {
    let first = label.split(ends_a_field).next().unwrap_or(label);
    let is_cells = first.starts_with('r')
        && first.contains('c')
        && first.ends_with(|symbol: char| symbol.is_ascii_digit())
        && first.chars().all(|symbol| symbol.is_ascii_digit() || "rc".contains(symbol));
    is_cells || label.starts_with('+') && label.parse::<Rules>().is_ok()
}
