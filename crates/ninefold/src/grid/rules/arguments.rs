//! What follows a rule's name: words, digits and lists of cells, parted by colons.

use std::str::Split;

use crate::escape::excerpt;
use crate::grid::{Cell, DigitSet, Shape};

/// A rule's arguments, taken one by one. Each error is a cause, to which the caller adds the rule.
pub(super) struct Arguments<'a> {
    pub shape: Shape,
    parts: Split<'a, char>,
    example: &'static str,
    /// How many cells the lists have named.
    pub listed_cells: usize,
}

/// The name with which a rule's text begins.
pub(super) fn name_of(text: &str) -> &str {
    text.split_once(':').map_or(text, |(name, _)| name)
}

/// A whole number with no sign and no leading zero.
pub(super) fn number(text: &str) -> Option<usize> {
    let is_plain = text.bytes().all(|byte| byte.is_ascii_digit()) && !text.starts_with('0');
    text.parse().ok().filter(|_| is_plain || text == "0")
}

impl<'a> Arguments<'a> {
    pub fn new(text: &'a str, shape: Shape, example: &'static str) -> Self {
        let mut parts = text.split(':');
        parts.next();
        Self { shape, parts, example, listed_cells: 0 }
    }

    /// A cause that lies in how the rule is written, with an example of the right way.
    pub fn misspelt(&self, cause: &str) -> String {
        format!("{cause}; write it as {}", self.example)
    }

    pub fn optional_word(&mut self) -> Option<&'a str> {
        self.parts.next()
    }

    /// `what` is the argument's name in a message.
    pub fn word(&mut self, what: &str) -> Result<&'a str, String> {
        let word = self.parts.next().filter(|word| !word.is_empty());
        word.ok_or_else(|| self.misspelt(&format!("it lacks its {what}")))
    }

    /// Digits: packed up to 9x9, as `137`, and between dots above, as `1.12`.
    pub fn digits(&mut self) -> Result<DigitSet, String> {
        let (text, side) = (self.word("digits")?, self.shape.side());
        let words: Vec<&str> = match side {
            ..=9 => text.split_inclusive(|_| true).collect(),
            _ => text.split('.').collect(),
        };
        words.into_iter().try_fold(DigitSet::default(), |set, word| match number(word) {
            Some(digit) if (1..=side).contains(&digit) => {
                Ok(DigitSet(set.0 | DigitSet::only(digit as u8).0))
            }
            _ if side > 9 => Err(format!(
                "{} is no number from 1 to {side}; above 9x9, write numbers between dots, as 1.10",
                excerpt(word)
            )),
            Some(_) => Err(format!("a {} grid has digits 1 to {side}, not {word}", self.shape)),
            None => Err(self.misspelt(&format!("{} is no digit", excerpt(word)))),
        })
    }

    /// A list such as `r1c1r2c5`, with no cell twice, as indices in reading order.
    pub fn cells(&mut self) -> Result<Vec<u16>, String> {
        let text = self.word("cells")?;
        let no_cell = |word: &str| self.misspelt(&format!("{} is no cell", excerpt(word)));
        let list = text.strip_prefix('r').ok_or_else(|| no_cell(text))?;
        let (mut cells, mut is_listed) = (Vec::new(), [0_u64; Shape::MAX_SIDE]);
        for word in list.split('r') {
            let lines = word.split_once('c').and_then(|(r, c)| number(r).zip(number(c)));
            let (row, column) = lines.ok_or_else(|| no_cell(&format!("r{word}")))?;
            let cell = Cell::new(row, column);
            let index = self.shape.index_of(cell).map_err(|error| error.to_string())?;
            if is_listed[row - 1] >> (column - 1) & 1 == 1 {
                return Err(format!("{cell} is listed twice"));
            }
            is_listed[row - 1] |= 1 << (column - 1);
            cells.push(index as u16);
        }
        self.listed_cells += cells.len();
        Ok(cells)
    }

    /// Fails if an argument is left over.
    pub fn finish(&mut self) -> Result<(), String> {
        match self.parts.next() {
            Some(extra) => Err(self.misspelt(&format!("{} is one part too many", excerpt(extra)))),
            None => Ok(()),
        }
    }
}
