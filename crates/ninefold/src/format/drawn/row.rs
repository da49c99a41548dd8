//! One line as a row of cells. A damaged row is still a row, so that a damaged grid is one error.

use super::cells::marks;
use crate::format::alphabet::{is_blank, narrow};
use crate::format::{Record, code, numbers, prose};

/// The largest side, and a separator at the end.
const WIDEST: usize = 65;
/// One symbol a cell goes no further.
const WIDEST_PACKED: usize = 35;
/// In characters, with pencil marks and padding.
const LONGEST: usize = 4096;

pub(crate) struct Row {
    pub(super) cells: Vec<String>,
    pub(super) line: u64,
    is_framed: bool,
    /// The number of parts into which bars divide the line.
    pub(super) stacks: usize,
    pub(super) is_delimited: bool,
    /// What the line is by itself.
    pub(super) whole: Result<Record, String>,
}

pub(crate) fn is_bar(symbol: char) -> bool {
    matches!(symbol, '|' | '!' | ':' | '｜' | '\u{2500}'..='\u{257F}')
}

/// A line of dashes alone may be an empty puzzle.
pub(crate) fn is_rule(line: &str) -> bool {
    let is_frame = |symbol| is_bar(symbol) || "-=+*.'`~ \u{A0}".contains(symbol);
    let is_puzzle = line.len() >= 16
        && line.bytes().all(|byte| byte == b'-')
        && line.len().isqrt().pow(2) == line.len()
        && line.len() != 25;
    let has_stroke =
        ["---", "===", "--+", "-+-", "- +", "──", "══", "━━"].iter().any(|run| line.contains(run));
    line.chars().all(is_frame) && (has_stroke || line == "--|--") && !is_puzzle
}

/// A number, a single symbol, or one of the ways to write a blank.
pub(crate) fn is_cell(text: &str) -> bool {
    let is_symbol = text
        .parse()
        .map(narrow)
        .is_ok_and(|symbol: char| symbol.is_ascii_alphanumeric() || is_blank(symbol));
    is_symbol
        || text.is_empty()
        || (numbers::value(text).is_some() && numbers::whole(text).chars().count() <= 2)
}

/// Cells between tabs, commas, semicolons or bars. An empty one is a blank.
pub(crate) fn delimited(line: &str) -> Option<Vec<&str>> {
    let delimiter =
        ['\t', ';', ',', '|'].into_iter().find(|&delimiter| line.contains(delimiter))?;
    let framed = line.strip_prefix('|').and_then(|line| line.strip_suffix('|'));
    let fields = framed.filter(|_| delimiter == '|').unwrap_or(line).split(delimiter);
    let cells: Vec<&str> = fields
        .map(|field| field.trim().trim_matches(['"', '\'']).trim())
        .map(code::blank_for_null)
        .collect();
    let (odd, longest) = (
        cells.iter().filter(|cell| !is_cell(cell)).count(),
        cells.iter().map(|cell| cell.len()).max()?,
    );
    // Between bars, `3.0` and `12` are more likely several cells.
    let has_groups = delimiter == '|' && (cells.len() < 4 || (cells.len() < 10 && longest > 1));
    let is_damaged_row = odd == 1
        && longest < 12
        && (6..=WIDEST).contains(&cells.len())
        && cells.iter().filter(|cell| !cell.is_empty()).count() > 1;
    (cells.len() >= 4 && (odd == 0 || is_damaged_row) && !has_groups).then_some(cells)
}

fn count_stacks(line: &str) -> usize {
    line.split(is_bar).filter(|part| !part.trim().is_empty()).count()
}

fn words(line: &str) -> Vec<&str> {
    let words = line.split(|symbol: char| symbol.is_whitespace() || is_bar(symbol));
    words.filter(|word| !word.is_empty()).take(WIDEST + 1).collect()
}

impl Row {
    /// `width` is that of the grid in hand.
    pub fn classify(line: &str, number: u64, width: Option<usize>) -> Option<Self> {
        let line = &line.chars().take(LONGEST).map(narrow).collect::<String>();
        let is_comment = line.starts_with('#')
            && (width.is_none() || !line[1..].starts_with(|c: char| c.is_ascii_digit()));
        let is_marked_row =
            || line[1..].starts_with(|c: char| c.is_ascii_digit()) && words(line).len() == 9;
        if (is_comment && !is_marked_row())
            || (width.is_none() && prose::is_date(line))
            || line.matches('"').count() % 2 == 1
        {
            return None;
        }
        let fields = delimited(line);
        let cells: Vec<String> = match &fields {
            Some(fields) => fields.iter().copied().map(String::from).collect(),
            None if width.is_none() && line.contains([',', ';']) => return None,
            None => split(&words(line), width)?,
        };
        // Rows of a small grid have no letters, so these are the names of its columns.
        let letters = cells
            .iter()
            .filter(|cell| {
                cell.chars().all(|c| c.is_alphabetic() && !is_blank(c)) && !cell.is_empty()
            })
            .count();
        let is_row =
            (3..=WIDEST).contains(&cells.len()) && (cells.len() > 9 || letters * 4 <= cells.len());
        is_row.then(|| Self {
            cells,
            line: number,
            is_framed: line.contains(is_bar),
            stacks: count_stacks(line),
            is_delimited: fields.is_some(),
            whole: Err(String::new()),
        })
    }

    pub(super) fn of_dashes(line: &str, number: u64) -> Option<Self> {
        let cells: Vec<String> = words(line).concat().chars().map(String::from).collect();
        let is_row = cells.len() <= WIDEST_PACKED && cells.iter().all(|cell| cell == "-");
        is_row.then(|| Self {
            cells,
            line: number,
            is_framed: line.contains(is_bar),
            stacks: count_stacks(line),
            is_delimited: false,
            whole: Err("a row of blanks".to_owned()),
        })
    }

    /// Whether it has dashes for blanks, and is laid out as that line of dashes is.
    pub(super) fn has_dashes_like(&self, dashes: &Self) -> bool {
        self.cells.iter().any(|cell| cell == "-")
            && (self.width(), self.is_framed) == (dashes.width(), dashes.is_framed)
    }

    pub fn or_whole(self, whole: Result<Record, String>) -> Self {
        Self { whole, ..self }
    }

    /// For a line that is known to be no puzzle by itself.
    pub fn and_nothing_else(self) -> Self {
        Self {
            whole: self.whole.and(Err("the grid that begins here lacks rows".to_owned())),
            ..self
        }
    }

    pub(super) fn is_blank(&self) -> bool {
        self.cells.iter().all(String::is_empty)
    }

    pub fn has_empty_cell(&self) -> bool {
        self.cells.iter().any(String::is_empty)
    }

    pub fn width(&self) -> usize {
        self.cells.len()
    }

    pub const fn is_framed(&self) -> bool {
        self.is_framed
    }

    pub fn is_all_candidates(&self) -> bool {
        self.cells.iter().all(|cell| cell == "123456789")
    }
}

/// The words are either cells, or runs of cells.
fn split(words: &[&str], width: Option<usize>) -> Option<Vec<String>> {
    let lengths = || words.iter().map(|word| word.chars().count());
    let (count, longest) = (words.len(), lengths().max()?);
    let is_mostly = |sound: usize, all: usize| sound * 4 >= all * 3;
    if (2..=6).contains(&count) && longest >= 16 {
        return None;
    }
    let is_group = |word: &&str| marks(word, count).is_some();
    let are_runs = count <= 3
        || (count <= 6
            && !words.iter().all(is_group)
            && longest >= 3
            && !words.iter().all(|word| is_cell(word))
            && Some(count) != width
            && (lengths().all(|length| length == longest)
                || words.iter().any(|word| word.len() > 2 && word.contains(['.', '_', '0']))));
    if !are_runs {
        let side = width.unwrap_or(count);
        let sound =
            words.iter().filter(|word| is_cell(word) || marks(word, side.max(9)).is_some()).count();
        let is_puzzle = count == 9
            && longest == 9
            && lengths().all(|length| length == 9)
            && words.iter().any(|&word| word != "123456789");
        let cells = words.iter().copied().map(String::from);
        return (is_mostly(sound, count) && !is_puzzle && longest <= 2 * side.max(9))
            .then(|| cells.collect());
    }
    let symbols: Vec<char> = words.iter().flat_map(|word| word.chars()).take(WIDEST).collect();
    let side = width.unwrap_or(symbols.len());
    let is_plain = |symbol: &char| symbol.is_ascii_digit() || is_blank(*symbol);
    let is_value = |symbol: &&char| {
        is_plain(symbol)
            || (side > 9 && symbol.to_digit(36).is_some_and(|value| value < 10 + side as u32))
    };
    // A word has no blank and no digit, and repeats letters.
    let is_word = symbols.len() > 9
        && symbols.iter().any(|symbol| symbol.is_alphabetic() && !is_blank(*symbol))
        && (symbols.iter().any(char::is_ascii_lowercase)
            && symbols.iter().any(|symbol| symbol.is_ascii_uppercase() && *symbol != 'X')
            || lengths().min() < Some(longest - 1)
            || !symbols.iter().any(is_plain)
                && (1..symbols.len()).any(|index| symbols[..index].contains(&symbols[index])));
    let is_row = symbols.len() <= WIDEST_PACKED
        && is_mostly(symbols.iter().filter(is_value).count(), symbols.len());
    (is_row && !is_word).then(|| symbols.into_iter().map(String::from).collect())
}
