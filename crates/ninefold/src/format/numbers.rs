//! A puzzle as numbers separated by spaces.

use super::alphabet::{is_blank, narrow};
use super::{Alphabet, Hints, Notation, Parsed};
use crate::grid::Grid;

/// The number that a word stands for, with 0 for a blank.
pub(super) fn value(word: &str) -> Option<usize> {
    let word = whole(word);
    if word == "-1" || blank_mark(word).is_some() {
        return Some(0);
    }
    // A longer run of digits is a row or a whole puzzle, not a cell.
    word.chars().map(narrow).enumerate().try_fold(0, |number, (index, symbol)| {
        symbol.to_digit(10).filter(|_| index < 3).map(|digit| number * 10 + digit as usize)
    })
}

/// Spreadsheets and NumPy write 5 as `5.0` or `5.`.
pub(super) fn whole(word: &str) -> &str {
    let number = [".0", ",0", ".00", "."].iter().find_map(|end| word.strip_suffix(end));
    let is_number =
        |text: &&str| matches!(text.as_bytes(), b"-1" | [b'0'..=b'9'] | [b'1'..=b'9', b'0'..=b'9']);
    number.filter(is_number).unwrap_or(word)
}

fn blank_mark(word: &str) -> Option<u8> {
    let symbol = narrow(word.parse().ok()?);
    is_blank(symbol).then_some(symbol as u8)
}

/// Every word has a [`value`].
pub(super) fn parse(words: &[&str], hints: Hints) -> Parsed {
    let shape = hints.shape_for(words.len(), "numbers")?;
    let mut grid = Grid::empty(shape);
    for (index, (digit, word)) in grid.digits_mut().iter_mut().zip(words).enumerate() {
        let Some(number) = value(word).filter(|&number| number <= shape.side()) else {
            let (cell, cells, side) = (shape.cell_at(index), shape.cell_count(), shape.side());
            return Err(format!(
                "{cell} is {word}, but {cells} numbers make a {shape} puzzle, which takes 1 to {side}"
            ));
        };
        *digit = number as u8;
    }
    let blank = words.iter().find_map(|word| blank_mark(word)).unwrap_or(b'0');
    Ok((grid.into(), Notation::new(Alphabet::Numbers, blank)))
}
