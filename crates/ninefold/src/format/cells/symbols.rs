//! A puzzle as one character for each cell.

use super::alphabet::{is_blank, narrow};
use super::notation::{Parsed, SUKAKU_LENGTH};
use super::{Alphabet, Hints, Notation, damage, sukaku};
use crate::grid::{Grid, Puzzle, Shape};

/// Reads 81 digits and dots, the form that comes by the million, with vector instructions.
#[inline]
pub fn parse_classic(text: &[u8; 81]) -> Option<(Puzzle, Notation)> {
    let dot = |symbol: u8| u8::from(symbol == b'.').wrapping_neg();
    let digit = |symbol: u8| (symbol ^ b'0') & !dot(symbol);
    // A build for size uses vectors only on a loop that they cover exactly, so the last cell goes first.
    let (mut digits, mut highest, mut dots) =
        ([digit(text[80]); 81], digit(text[80]), dot(text[80]));
    for cell in 0..80 {
        digits[cell] = digit(text[cell]);
        (highest, dots) = (highest.max(digits[cell]), dots | dot(text[cell]));
    }
    let notation = Notation::new(Alphabet::Digits, if dots == 0 { b'0' } else { b'.' });
    (highest <= 9 && !damage::is_rounded(text)).then(|| (Grid::classic(digits).into(), notation))
}

pub fn parse(text: &str, hints: Hints) -> Parsed {
    if let Ok(text) = text.as_bytes().try_into()
        && hints.allows_classic()
        && let Some(parsed) = parse_classic(text)
    {
        return Ok(parsed);
    }
    damage::check(text)?;
    let symbols: Vec<char> = text.chars().map(narrow).collect();
    let is_letter = |&symbol: &char| symbol.is_ascii_alphabetic() && !is_blank(symbol);
    if symbols.len() == SUKAKU_LENGTH && hints.allows_classic() && !symbols.iter().any(is_letter) {
        return sukaku::parse(&symbols);
    }

    let shape =
        hints.shape_for(symbols.len(), "characters").map_err(|cause| cause + damage::hint(text))?;
    let alphabet = hints.alphabet.unwrap_or_else(|| detect(&symbols, shape));
    let Some(values) = alphabet.symbols().get(..shape.side()) else {
        return Err(format!("a {shape} puzzle must be written as numbers separated by spaces"));
    };
    let mut notation = Notation::new(alphabet, b'.');
    let mut grid = Grid::empty(shape);
    for (index, (digit, &symbol)) in grid.digits_mut().iter_mut().zip(&symbols).enumerate() {
        let uppercase = symbol.to_ascii_uppercase();
        if let Some(value) = values.iter().position(|&value| char::from(value) == uppercase) {
            *digit = value as u8 + 1;
            notation.lowercase |= symbol != uppercase;
        } else if is_blank(symbol) {
            notation.blank = symbol as u8;
        } else {
            let (cell, cells) = (shape.cell_at(index), shape.cell_count());
            let (first, last) = (char::from(values[0]), char::from(values[values.len() - 1]));
            return Err(format!(
                "{cell} is {symbol:?}, but {cells} characters make a {shape} puzzle, \
                 which takes {first} to {last} or a blank"
            ));
        }
    }
    Ok((grid.into(), notation))
}

fn detect(symbols: &[char], shape: Shape) -> Alphabet {
    let has = |wanted: fn(char) -> bool| symbols.iter().any(|&symbol| wanted(symbol));
    if shape.side() <= 9 {
        return Alphabet::Digits;
    }
    if !has(|symbol| matches!(symbol, '1'..='9')) && has(|symbol| symbol.is_ascii_alphabetic()) {
        return Alphabet::Letters;
    }
    // Zero is a value beside another mark for blanks, and in a full grid that has no G.
    let zeros = symbols.iter().filter(|&&symbol| symbol == '0').count();
    let zero_is_value =
        zeros > 0 && (has(|symbol| symbol != '0' && is_blank(symbol)) || zeros == 16);
    if shape.side() == 16 && zero_is_value && !has(|symbol| matches!(symbol, 'G' | 'g')) {
        Alphabet::Hex
    } else {
        Alphabet::Digits
    }
}
