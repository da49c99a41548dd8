//! Pencil-mark grids: nine rows of nine groups of digits, with or without a frame.

use super::alphabet::{is_blank, narrow};
use super::{Fault, Notation, Record};
use crate::grid::{DigitSet, Game, Grid, Puzzle, Shape};

/// What one cell shows.
#[derive(Clone, Copy)]
enum Group {
    Blank,
    Digits(DigitSet),
    Entry(u8),
}

/// What a line is to a grid.
pub(super) enum Part {
    Row(Result<Row, String>),
    /// A rule of the frame, or an empty line.
    Gap,
}

pub(super) struct Row([Group; 9]);

pub(super) fn is_bar(symbol: char) -> bool {
    matches!(symbol, '|' | '!' | ':' | '\u{2500}'..='\u{257F}')
}

/// A line of dashes alone may be an empty puzzle.
pub(super) fn is_rule(line: &str) -> bool {
    let is_frame = |symbol| is_bar(symbol) || "-=+*.'` ".contains(symbol);
    let is_puzzle = line.len() >= 16
        && line.bytes().all(|byte| byte == b'-')
        && line.len().isqrt().pow(2) == line.len();
    let has_stroke = ["---", "===", "───", "═══", "━━━"].iter().any(|run| line.contains(run));
    has_stroke && line.chars().all(is_frame) && !is_puzzle
}

fn group(word: &str) -> Option<Group> {
    let word: String = word.chars().map(narrow).collect();
    if word.parse().is_ok_and(is_blank) {
        return Some(Group::Blank);
    }
    if let &[b'u', digit @ b'1'..=b'9'] = word.as_bytes() {
        return Some(Group::Entry(digit - b'0'));
    }
    // Forum posts point at candidates with signs, brackets and letters.
    let is_pointer = |symbol: char| "*#-+^@~'()[]<>".contains(symbol) || symbol.is_alphabetic();
    let mut digits = DigitSet::default();
    for symbol in word.chars().filter(|&symbol| !is_pointer(symbol)) {
        let digit = symbol.to_digit(10)? as u8;
        (digit != 0 && !digits.contains(digit)).then_some(())?;
        digits.0 |= DigitSet::only(digit).0;
    }
    (digits.0 != 0).then_some(Group::Digits(digits))
}

/// `None` if the line belongs to no grid. A damaged row is still a row, so that a grid is one record.
pub(super) fn classify(line: &str) -> Option<Part> {
    if line.is_empty() || is_rule(line) {
        return Some(Part::Gap);
    }
    let words = line.split(|symbol: char| symbol.is_whitespace() || is_bar(symbol));
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).take(12).collect();
    if !(7..=11).contains(&words.len()) || words[0] == "#" {
        return None;
    }
    // Nine words of nine characters are the rows of a whole puzzle.
    let is_long = |word: &&str| word.chars().count() >= 9;
    if words.iter().all(is_long) && words.iter().any(|&word| word != "123456789") {
        return None;
    }
    let groups: Vec<Group> = words.iter().filter_map(|word| group(word)).collect();
    let row = || match words.iter().find(|word| group(word).is_none()) {
        Some(word) => {
            let word: String = word.chars().take(40).collect();
            Err(format!("has {word:?}, which is no group of different digits from 1 to 9"))
        }
        None => (groups[..].try_into().map(Row))
            .map_err(|_| format!("has {} cells, but needs 9", groups.len())),
    };
    (groups.len() >= 7).then(|| Part::Row(row()))
}

/// The rows of a grid, as they come.
#[derive(Default)]
pub(super) struct Rows {
    groups: Vec<Group>,
    count: u32,
    first_line: u64,
    /// Bit `n` is set if a gap came after `n` rows.
    gaps: u32,
    fault: Option<Fault>,
}

const BETWEEN_BANDS: u32 = 1 << 3 | 1 << 6;
const BETWEEN_ROWS: u32 = (1 << 9) - 2;

impl Rows {
    #[inline]
    pub const fn is_empty(&self) -> bool {
        self.count == 0
    }

    /// The record, if this line ends it.
    pub fn add(&mut self, part: Part, line: u64) -> Option<Result<Record, Fault>> {
        match part {
            Part::Gap if self.is_empty() => return None,
            Part::Gap => self.gaps |= 1 << self.count,
            Part::Row(row) => {
                self.first_line = if self.is_empty() { line } else { self.first_line };
                self.count += 1;
                match row {
                    Ok(Row(groups)) => self.groups.extend(groups),
                    Err(cause) => {
                        self.blame(line, format!("row {} of the grid {cause}", self.count))
                    }
                }
                return (self.count == 9).then(|| self.finish());
            }
        }
        // Gaps come after every row or after every band. Any other shows that rows are missing, and
        // those must not be taken from the next grid.
        let so_far = (2 << self.count) - 1;
        if [BETWEEN_BANDS, BETWEEN_ROWS].iter().all(|gaps| gaps & so_far != self.gaps) {
            self.blame(line, format!("the grid breaks off after {} of its 9 rows", self.count));
            let has_bands = self.gaps != 1 << self.count || self.count < 5;
            self.count = if has_bands { self.count.next_multiple_of(3) } else { 9 };
            self.gaps = BETWEEN_BANDS & ((2 << self.count) - 1);
        }
        (self.count == 9).then(|| self.finish())
    }

    fn blame(&mut self, line: u64, cause: String) {
        self.fault.get_or_insert((line, cause));
    }

    /// Ends the grid here.
    pub fn finish(&mut self) -> Result<Record, Fault> {
        let Self { groups, count, first_line: line, gaps, fault } = std::mem::take(self);
        if let Some(fault) = fault {
            return Err(fault);
        } else if count < 9 {
            return Err((line, format!("the grid that begins here has only {count} of 9 rows")));
        } else if ![0, BETWEEN_BANDS, BETWEEN_ROWS].contains(&gaps) {
            return Err((line, "the grid that begins here is unevenly divided".to_owned()));
        }
        let game = to_game(&groups);
        let (puzzle, notation) = (game.marked().clone(), Notation::DIGITS);
        Ok(Record { puzzle, notation, label: None, game: Some(game.into()), line })
    }
}

/// A lone digit is a given, unless it is still a candidate in one of its houses.
fn to_game(groups: &[Group]) -> Game {
    let shape = Shape::CLASSIC;
    let mut listed = [0; 27];
    for (group, houses) in groups.iter().zip(shape.houses_of_cells()) {
        if let Group::Digits(digits) = group
            && digits.0.count_ones() > 1
        {
            houses.iter().for_each(|&house| listed[house] |= digits.0);
        }
    }
    let (mut givens, mut entries, mut marks) = ([0; 81], [0; 81], [DigitSet::all(shape); 81]);
    for (cell, (&group, houses)) in groups.iter().zip(shape.houses_of_cells()).enumerate() {
        let is_open = |digits: u64| houses.iter().any(|&house| listed[house] & digits != 0);
        match group {
            Group::Blank => {}
            Group::Entry(digit) => entries[cell] = digit,
            Group::Digits(digits) if is_open(digits.0) => marks[cell] = digits,
            Group::Digits(digit) => givens[cell] = digit.0.trailing_zeros() as u8 + 1,
        }
    }
    let (givens, entries) = (Grid::classic(givens), Grid::classic(entries));
    if marks.iter().all(|&marks| marks == DigitSet::all(shape)) {
        return Game::with_entries(givens.into(), entries);
    }
    // A digit that only an entry rules out was not struck by the player.
    let mut entered = [0; 27];
    for (&digit, houses) in entries.digits().iter().zip(shape.houses_of_cells()) {
        houses.iter().for_each(|&house| entered[house] |= 1 << digit >> 1);
    }
    for (marks, houses) in marks.iter_mut().zip(shape.houses_of_cells()) {
        houses.iter().for_each(|&house| marks.0 |= entered[house]);
    }
    Game::with_entries(Puzzle::from_marks(shape, marks.into()).with_givens(givens), entries)
}
