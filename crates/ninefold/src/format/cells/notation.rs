use std::fmt::{self, Display, Write};

use super::{Alphabet, damage};
use crate::grid::{Grid, Puzzle, Shape};

/// The characters of a Sukaku line: nine for each cell.
pub const SUKAKU_LENGTH: usize = 729;

/// A puzzle and the way it was written, or why the text is none.
pub type Parsed = Result<(Puzzle, Notation), String>;

/// How a puzzle was written: its alphabet, its letter case and its symbol for an empty cell. Use it
/// to write a solution in the same style as its puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Notation {
    pub(crate) alphabet: Alphabet,
    pub(crate) blank: u8,
    pub(crate) lowercase: bool,
}

impl Notation {
    pub(crate) const DIGITS: Self = Self::new(Alphabet::Digits, b'.');
    pub(crate) const NUMBERS: Self = Self::new(Alphabet::Numbers, b'0');

    pub(crate) const fn new(alphabet: Alphabet, blank: u8) -> Self {
        Self { alphabet, blank, lowercase: false }
    }

    /// The notation for new grids: digits and `.` up to 9x9, and numbers and `0` above.
    pub const fn usual(shape: Shape) -> Self {
        if shape.side() <= 9 { Self::DIGITS } else { Self::NUMBERS }
    }

    /// The symbol for a digit, or for an empty cell if `digit` is 0.
    pub fn digit(self, digit: u8) -> impl Display {
        fmt::from_fn(move |f| match self.symbol(digit) {
            Some(symbol) => char::from(symbol).fmt(f),
            None => digit.fmt(f),
        })
    }

    /// A grid on one line. If the alphabet has too few symbols for it, numbers are used.
    #[inline]
    pub fn grid(self, grid: &Grid) -> impl Display {
        fmt::from_fn(move |f| self.write(grid, f))
    }

    /// A puzzle on one line, which reads back with the same solutions. Its [rules](crate::Rules) follow
    /// the grid, each after a `+`; so do unusual boxes, as `box`, and pencil marks, as `only`. A classic
    /// 9x9 puzzle with pencil marks is written as a Sukaku line instead.
    pub fn puzzle(self, puzzle: &Puzzle) -> impl Display {
        fmt::from_fn(move |f| {
            let givens = puzzle.givens();
            if puzzle.has_marks() && puzzle.classic_9x9().is_some() {
                return self.sukaku(puzzle).fmt(f);
            }
            if givens.is_plain() && !puzzle.has_eliminations() {
                return self.write(givens, f);
            }
            // With one symbol a cell, a 27x27 grid would be read back as a Sukaku.
            if givens.digits().len() == SUKAKU_LENGTH { Self::NUMBERS } else { self }
                .write(givens, f)?;
            Self::rules_and_marks(puzzle).fmt(f)
        })
    }

    /// What follows the grid in [`Self::puzzle`]: each rule after a `+`, and the pencil marks as `only`.
    #[doc(hidden)]
    pub fn rules_and_marks(puzzle: &Puzzle) -> impl Display {
        fmt::from_fn(move |f| {
            let rules = puzzle.rules();
            let only = if puzzle.has_eliminations() { puzzle.marks_as_rules() } else { Vec::new() };
            let only =
                only.iter().map(String::as_str).filter(|&new| rules.texts().all(|own| own != new));
            rules.texts().chain(only).try_for_each(|rule| write!(f, "+{rule}"))
        })
    }

    /// The same notation, unless its blank is a minus sign: a spreadsheet would take a puzzle that
    /// began with one for a formula.
    #[doc(hidden)]
    #[must_use]
    pub const fn for_tables(self) -> Self {
        if self.blank == b'-' { Self { blank: b'.', ..self } } else { self }
    }

    /// For a format that has no notation of its own: one symbol a cell where that is usual, and else numbers.
    pub(crate) fn in_symbols(grid: &Grid, blank: u8) -> Self {
        // Sixteen zeros in a 16x16 would be read as a digit, and a long tail of them as damage.
        let is_like_hex =
            grid.shape().side() == 16 && grid.clue_count() == 240 && !grid.digits().contains(&16);
        let symbols = Self::new(Alphabet::Digits, blank);
        let is_like_damage = || damage::is_rounded(symbols.grid(grid).to_string().as_bytes());
        match grid.shape().side() {
            ..=25 if is_like_hex || is_like_damage() => Self::DIGITS,
            ..=25 => symbols,
            _ => Self::NUMBERS,
        }
    }

    /// The candidates of a 9x9 puzzle, as a Sukaku line.
    pub(crate) fn sukaku(self, puzzle: &Puzzle) -> impl Display {
        fmt::from_fn(move |f| {
            for cell in 0..81 {
                for digit in 1..=9 {
                    let is_marked = puzzle.allowed(cell).contains(digit);
                    f.write_char(char::from(if is_marked { b'0' + digit } else { self.blank }))?;
                }
            }
            Ok(())
        })
    }

    fn symbol(self, digit: u8) -> Option<u8> {
        let Some(index) = digit.checked_sub(1) else { return Some(self.blank) };
        let symbol = self.alphabet.symbols().get(usize::from(index))?;
        Some(if self.lowercase { symbol.to_ascii_lowercase() } else { *symbol })
    }

    /// Appends [`Self::grid`], without the cost of formatting in the common case.
    #[doc(hidden)]
    #[inline]
    pub fn push_grid(self, grid: &Grid, out: &mut Vec<u8>) {
        match self.classic_text(grid) {
            Some(text) => out.extend_from_slice(&text),
            None => out.extend_from_slice(self.grid(grid).to_string().as_bytes()),
        }
    }

    /// The common case, in a form that compiles to vector instructions.
    #[inline]
    fn classic_text(self, grid: &Grid) -> Option<[u8; 81]> {
        let digits = grid.as_classic().filter(|_| self.alphabet == Alphabet::Digits)?;
        let symbol = |digit: u8| if digit == 0 { self.blank } else { digit | b'0' };
        let mut text = [symbol(digits[80]); 81];
        for cell in 0..80 {
            text[cell] = symbol(digits[cell]);
        }
        Some(text)
    }

    fn write(self, grid: &Grid, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(text) = self.classic_text(grid) {
            return f.write_str(str::from_utf8(&text).map_err(|_| fmt::Error)?);
        }
        if grid.shape().side() <= self.alphabet.symbols().len() {
            let mut symbols = grid.digits().iter().filter_map(|&digit| self.symbol(digit));
            return symbols.try_for_each(|symbol| f.write_char(symbol.into()));
        }
        let numbers = if self.alphabet == Alphabet::Numbers { self } else { Self::NUMBERS };
        for (index, &digit) in grid.digits().iter().enumerate() {
            write!(f, "{}{}", if index == 0 { "" } else { " " }, numbers.digit(digit))?;
        }
        Ok(())
    }
}
