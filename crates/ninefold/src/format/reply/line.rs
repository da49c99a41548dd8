//! The stretches of cells on one line of a reply, without the markup between them.

use std::ops::Range;

use crate::format::cells::alphabet::narrow;
use crate::format::cells::{Alphabet, Notation};

/// A mark such as `.` or `-`, which is a blank only if the row needs it to be.
pub(super) const FAINT: u8 = u8::MAX;
/// A number too large for any grid.
const TOO_LARGE: u8 = u8::MAX - 1;

/// The weight of a letter that makes its word prose.
const PROSE: u8 = u8::MAX;
/// By byte: the most cells that it can stand for. Markup may hide any number of them.
const WEIGHTS: [u8; 256] = {
    let (mut weights, mut byte) = ([0; 256], 0);
    while byte < weights.len() {
        weights[byte] = match byte as u8 {
            b'\\' | b'<' | b'&' => PROSE - 1,
            // With the letters of x, null and None, which are blanks.
            b'n' | b'N' | b'u' | b'o' => 0,
            b'0'..=b'9'
            | b'.'
            | b'-'
            | b'_'
            | b'*'
            | b'?'
            | b'|'
            | b'x'
            | b'X'
            | b'l'
            | b'e'
            | 0x80.. => 1,
            b'a'..=b'z' | b'A'..=b'Z' => PROSE,
            _ => 0,
        };
        byte += 1;
    }
    weights
};

/// Cells with no word between them.
#[derive(Default)]
pub(super) struct Stretch {
    /// In the [`Scanner`]'s list.
    pub cells: Range<usize>,
    /// Those that are not faint.
    pub firm: usize,
    /// In the reply.
    pub span: Range<usize>,
    pub lead: Lead,
}

/// What stands before a stretch, since the last one or the start of its row.
#[derive(Clone, Copy, Default)]
pub(super) struct Lead {
    pub words: usize,
    /// As in `Row 3:` or `3.`.
    pub number: Option<u8>,
    pub names_a_row: bool,
    /// It names something other than the answer's rows: a column, a box, or a jigsaw's regions.
    pub is_other: bool,
}

pub(super) struct Scanner<'a> {
    text: &'a str,
    side: usize,
    notation: Notation,
    pub cells: Vec<u8>,
    pub stretches: Vec<Stretch>,
    /// All the words of the last line.
    pub line: Lead,
    open: Stretch,
    /// The numbers or groups of symbols in the open stretch.
    tokens: usize,
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a str, side: usize, notation: Notation) -> Self {
        let (stretches, line, open) = Default::default();
        Self {
            text,
            side,
            notation,
            cells: Vec::with_capacity(256),
            stretches,
            line,
            open,
            tokens: 0,
        }
    }

    /// A quick look, which spares most of a model's reasoning the scan. It is `true` only of a line that has
    /// words other than a row's label, and fewer than `cells` cells between any two of them.
    pub fn is_plainly_prose(&self, line: Range<usize>, cells: usize) -> bool {
        let (mut run, mut longest, mut letters) = (0, 0, 0);
        for &byte in &self.text.as_bytes()[line] {
            let weight = WEIGHTS[usize::from(byte)];
            run = if weight == PROSE { 0 } else { run + usize::from(weight) };
            (longest, letters) = (longest.max(run), letters + usize::from(weight == PROSE));
        }
        longest < cells && letters > "band".len() && self.has_plain_digits()
    }

    /// Adds the stretches of the line at this place.
    pub fn scan(&mut self, line: Range<usize>) {
        let (bytes, mut at) = (&self.text.as_bytes()[..line.end], line.start);
        self.line = Lead::default();
        self.open = Stretch { cells: self.cells.len()..0, ..Stretch::default() };
        while let Some(&byte) = bytes.get(at) {
            let rest = &bytes[at + 1..];
            at += match byte {
                b' ' | b',' => 1,
                b'0' if self.side < 7 && self.is_fraction(at) => {
                    2 + length(&rest[1..], u8::is_ascii_digit)
                }
                _ if byte.is_ascii_alphanumeric() => {
                    self.word(at, 1 + length(rest, u8::is_ascii_alphanumeric))
                }
                b'\\' => 1 + self.command(rest),
                b'<' => 1 + self.tag(rest),
                b'*' if rest.first() == Some(&b'*') => 2,
                b'|' | b'&' => {
                    let gap = length(rest, |&own| own == b' ');
                    if gap > 0 && rest.get(gap) == Some(&byte) {
                        self.cells.push(FAINT);
                    }
                    1 + gap
                }
                // A list's numbers stand first, and have a space after their mark.
                b'.' | b')'
                    if rest.first() == Some(&b' ') && self.is_list_number(at, line.start) =>
                {
                    self.label()
                }
                b':' | b'=' => self.label(),
                b'.' | b'-' | b'_' | b'*' | b'?' => {
                    self.cells.push(FAINT);
                    1
                }
                0x80.. => self.other_symbol(at),
                _ => 1,
            };
        }
        self.close();
    }

    /// Such as a confidence of 0.95, which is long enough to pass for a small grid's row.
    fn is_fraction(&self, at: usize) -> bool {
        self.open.firm == 0 && matches!(self.text.as_bytes()[at..], [b'0', b'.', b'0'..=b'9', ..])
    }

    fn is_list_number(&self, mark: usize, line_start: usize) -> bool {
        mark - line_start < 8
            && self.tokens == 1
            && self.open.firm == 1
            && self.open.span.end == mark
            && self.text[line_start..self.open.span.start].trim().is_empty()
    }

    /// Ends the open stretch. One that is a lone number labels the next.
    fn label(&mut self) -> usize {
        if self.open.firm == 1 {
            self.open.lead.number =
                self.cells.drain(self.open.cells.start..).find(|&cell| cell != FAINT);
            (self.open.firm, self.tokens) = (0, 0);
        }
        self.close();
        1
    }

    fn close(&mut self) {
        let start = self.open.cells.start;
        if self.open.firm == 0 && self.cells.len() - start != self.side {
            return self.cells.truncate(start);
        }
        let end = self.cells.len();
        let closed =
            std::mem::replace(&mut self.open, Stretch { cells: end..0, ..Stretch::default() });
        self.stretches.push(Stretch { cells: start..end, ..closed });
        self.tokens = 0;
    }

    fn break_row(&mut self) {
        self.close();
        self.open.lead = Lead::default();
    }

    /// The answer is its length.
    fn word(&mut self, at: usize, length: usize) -> usize {
        let word = &self.text.as_bytes()[at..at + length];
        let is_whole_grid = length == self.side * self.side;
        if self.is_cells(word) {
            if is_whole_grid {
                self.close();
            }
            self.add_cells(word, at..at + length);
            let lead = self.open.lead;
            // The number in `Row 3` needs no colon.
            if is_whole_grid
                || (lead.names_a_row
                    && lead.number.is_none()
                    && self.open.firm == 1
                    && self.text[..at].trim_end_matches([' ', '_']).ends_with(['w', 'W']))
            {
                self.label();
            }
        } else if matches!(word, b"x" | b"X" | b"null" | b"None") {
            self.cells.push(FAINT);
        } else if word != b"nbsp" {
            self.add_prose(word);
        }
        length
    }

    fn digit(&self, symbol: u8) -> Option<u8> {
        let alphabet = if self.notation.alphabet == Alphabet::Numbers {
            Alphabet::Digits
        } else {
            self.notation.alphabet
        };
        let symbol = if self.notation.lowercase { symbol.to_ascii_uppercase() } else { symbol };
        let place = alphabet.symbols().iter().take(self.side).position(|&own| own == symbol);
        place
            .map(|place| place as u8 + 1)
            .or_else(|| symbol.is_ascii_digit().then(|| symbol - b'0'))
    }

    fn has_plain_digits(&self) -> bool {
        self.side <= 9 && matches!(self.notation.alphabet, Alphabet::Digits | Alphabet::Numbers)
    }

    /// Letters are cells only in a word of a fitting length, since "FACE" is also English.
    fn is_cells(&self, word: &[u8]) -> bool {
        let is_long = || word.len() == self.side || word.len() == self.side * self.side;
        if word.iter().all(u8::is_ascii_digit) {
            true
        } else if self.has_plain_digits() {
            is_long() && word.iter().all(|symbol| symbol.is_ascii_digit() || *symbol == b'x')
        } else {
            let is_group = word.len() == 1
                || self.side.is_multiple_of(word.len()) && (self.open.firm > 0 || word.len() > 2)
                || word.len() >= self.side;
            is_group && word.iter().all(|&symbol| self.digit(symbol).is_some())
        }
    }

    fn add_cells(&mut self, word: &[u8], span: Range<usize>) {
        let before = self.cells.len();
        if self.has_plain_digits() {
            self.cells
                .extend(word.iter().map(|&symbol| if symbol == b'x' { 0 } else { symbol - b'0' }));
        } else if self.side > 9
            && (2..=3).contains(&word.len())
            && word.iter().all(u8::is_ascii_digit)
            && self.notation.alphabet != Alphabet::Hex
        {
            let number =
                word.iter().fold(0, |number, symbol| 10 * number + usize::from(symbol - b'0'));
            self.cells.push(number.min(TOO_LARGE.into()) as u8);
        } else {
            word.iter()
                .for_each(|&symbol| self.cells.push(self.digit(symbol).unwrap_or(TOO_LARGE)));
        }
        self.open.span = if self.open.firm == 0 { span } else { self.open.span.start..span.end };
        self.open.firm += self.cells.len() - before;
        self.tokens += 1;
    }

    fn add_prose(&mut self, word: &[u8]) {
        self.close();
        let (letters, digits) = word.split_at(length(word, u8::is_ascii_alphabetic));
        let is_one_of =
            |names: &[&str]| names.iter().any(|name| letters.eq_ignore_ascii_case(name.as_bytes()));
        let names_a_row = is_one_of(&["row", "band"]);
        let is_other = is_one_of(&["col", "column", "box", "block", "regions"]);
        for lead in [&mut self.open.lead, &mut self.line] {
            (lead.words, lead.names_a_row, lead.is_other) = (lead.words + 1, names_a_row, is_other);
        }
        self.open.lead.number = str::from_utf8(digits).ok().and_then(|digits| digits.parse().ok());
    }

    /// The answer is its length in bytes.
    fn other_symbol(&mut self, at: usize) -> usize {
        let symbol = self.text[at..].chars().next().unwrap_or(' ');
        match narrow(symbol) {
            digit @ '0'..='9' => self.add_cells(&[digit as u8], at..at + symbol.len_utf8()),
            ':' | '→' => _ = self.label(),
            '.' | '-' | '_' => self.cells.push(FAINT),
            // A letter of another script counts for nothing, so that its "row 3:" is a label too.
            letter if letter.is_alphabetic() => {
                self.label();
                self.line.words += 1;
            }
            _ => {}
        }
        symbol.len_utf8()
    }

    /// Skips a command of LaTeX, or an escape in a JSON string. The answer is its length after the backslash.
    fn command(&mut self, rest: &[u8]) -> usize {
        let name = &rest[..length(rest, u8::is_ascii_alphabetic)];
        let group = |from: usize| from + braced(&rest[from..]);
        match name {
            [] if rest.first() == Some(&b'\\') => {
                self.break_row();
                // As in `\\[2pt]`.
                let skip = length(&rest[1..], |own| b"[.0123456789ptemx".contains(own));
                if skip > 3 && rest[1] == b'[' && rest[skip].is_ascii_alphabetic() {
                    1 + skip
                } else {
                    1
                }
            }
            [b'n'] | [b'n', b'A'..=b'Z', ..] => {
                self.break_row();
                1
            }
            b"begin"
                if [&b"{array}"[..], b"{tabular}"].iter().any(|own| rest[5..].starts_with(own)) =>
            {
                group(group(5))
            }
            b"begin" | b"end" | b"cline" | b"color" | b"textcolor" | b"cellcolor" | b"hspace" => {
                group(name.len())
            }
            b"cdot" | b"square" => {
                self.cells.push(FAINT);
                name.len()
            }
            _ => name.len(),
        }
    }

    /// Skips a tag of HTML or XML. The answer is its length after the `<`.
    fn tag(&mut self, rest: &[u8]) -> usize {
        let inside = length(rest, |own| !b"<>".contains(own));
        // A bar begins a model's own token, such as `<|begin_of_box|>`.
        let is_name = |first: u8| first.is_ascii_alphabetic() || b"/|".contains(&first);
        if rest.get(inside) != Some(&b'>') || !is_name(rest[0]) {
            return 0;
        }
        if ["/tr", "br", "/row", "/li", "/p", "/answer"]
            .iter()
            .any(|name| rest.starts_with(name.as_bytes()))
        {
            self.break_row();
        }
        inside + 1
    }
}

fn length(bytes: &[u8], holds: impl Fn(&u8) -> bool) -> usize {
    bytes.iter().position(|byte| !holds(byte)).unwrap_or(bytes.len())
}

/// The length of a short group in braces at the start, or 0.
fn braced(bytes: &[u8]) -> usize {
    let mut depth = 0;
    let ends = |byte: &u8| {
        depth += i32::from(*byte == b'{') - i32::from(*byte == b'}');
        depth <= 0
    };
    bytes.iter().take(200).position(ends).filter(|&end| end > 0).map_or(0, |end| end + 1)
}
