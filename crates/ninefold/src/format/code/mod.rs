//! JSON, JSON Lines, and the lists of programming languages.
//!
//! No JSON library takes `None`, single quotes or NumPy's lists without commas, so this reads them all
//! in one lenient way. [`tree`] finds the puzzles in a finished value. A long list is handed over item by
//! item, so that a file of any length takes little memory.

mod tokens;
mod tree;

use tokens::{Token, Tokens};
use tree::{Finder, Item, Value};

use super::{DEEPEST, Hints, LONGEST, ReadError, Ready, drawn, excerpt, one_line};

/// A list that holds more than this is no single puzzle.
const LARGEST_PUZZLE: usize = 1 << 17;

/// An empty cell for each language's word for nothing.
pub(super) fn blank_for_null(word: &str) -> &str {
    if ["null", "None", "nil", "NaN", "nan", "NA", "undefined"].contains(&word) { "" } else { word }
}

/// The inside of a line that is one flat list of cells. It may be a puzzle, or one row.
pub(super) fn unbracketed(line: &str) -> Option<&str> {
    let inside = line.trim().trim_end_matches(',').strip_prefix('[')?.strip_suffix(']')?.trim();
    let is_cell =
        |word: &str| drawn::is_cell(blank_for_null(word.trim().trim_matches(['"', '\''])));
    let is_flat = inside.split([',', ' ', '\u{A0}']).all(is_cell);
    (is_flat && inside.split([',', ' ', '\u{A0}']).count() >= 4).then_some(inside)
}

/// Where a value starts in the line: at its start, or after `name =` or `array(`.
pub(super) fn start(line: &str) -> Option<usize> {
    let head = &line[..line.floor_char_boundary(200)];
    let after_name = head
        .find('=')
        .filter(|&end| {
            !head[..end].contains(['{', '(', '"']) && !head.trim_start().starts_with('[')
        })
        .unwrap_or(0);
    let opens_value = |&(place, bracket): &(usize, &str)| {
        let rest = line[place + 1..].trim_start();
        let is_value = |symbol: char| symbol.is_ascii_digit() || "[{(\"'-#/".contains(symbol);
        match bracket {
            "{" => true,
            "[" => {
                rest.is_empty()
                    || rest.starts_with(is_value)
                    || rest.starts_with("None")
                    || rest.starts_with("null")
                    || line.trim() == "[]"
            }
            _ => {
                rest.starts_with('(')
                    || (rest.is_empty() && head[..place].trim_end().ends_with('='))
            }
        }
    };
    let brackets = head[after_name..]
        .match_indices(['[', '{', '('])
        .map(|(place, bracket)| (after_name + place, bracket));
    let (place, _) = brackets.into_iter().find(opens_value)?;
    let before = head[..place].trim();
    let is_introduced = before.is_empty()
        || before.ends_with(['=', '('])
        || (after_name > 0 && before.ends_with(']'));
    // As in `[7] PUZZLE`, or `PUZZLE tags=[1]`.
    let is_bare_grid = |word: &str| {
        let (grid, fewest) = word.split_once('+').map_or((word, 16), |(grid, _rules)| (grid, 9));
        grid.len() >= fewest && grid.chars().all(one_line::is_digit_or_blank)
    };
    (is_introduced && !head.split_whitespace().any(is_bare_grid)).then_some(place)
}

/// A list or an object that is still open.
struct Open {
    items: Vec<Item>,
    /// Its own name in its object.
    key: Option<String>,
    closer: char,
    line: u64,
    /// The bytes that it holds.
    size: usize,
    /// Its items have proved to be puzzles, or sets of them, and are handed over as they come.
    is_collection: bool,
}

pub(super) struct Code {
    tokens: Tokens,
    open: Vec<Open>,
    /// The name of the next value.
    key: Option<String>,
    finder: Finder,
    first_line: u64,
    /// The rest of this line is passed over.
    has_failed: bool,
}

impl Code {
    pub fn new(first_line: u64, hints: Hints, column: Option<String>) -> Self {
        let (tokens, open, key, has_failed) = Default::default();
        Self { tokens, open, key, finder: Finder { hints, column }, first_line, has_failed }
    }

    /// Whether this line starts the next record of JSON Lines, so that the one in hand lacks its end.
    pub fn is_cut_off_by(&self, line: &str, has_json_lines: bool) -> bool {
        let is_object = |open: &Open| open.items.first().is_some_and(|item| item.key.is_some());
        let wants_key = self.key.is_none() && self.open.last().is_some_and(is_object);
        let is_unfinished_line = !self.tokens.is_mid_line && self.tokens.lines == 1;
        is_unfinished_line
            && ((line.starts_with('{') && wants_key)
                || (line.starts_with(['{', '[']) && has_json_lines && self.open[0].size > 0))
    }

    /// The answer is whether the value is over.
    pub fn take(&mut self, text: &str, ends_line: bool, number: u64, ready: &mut Ready) -> bool {
        let mut tokens = std::mem::take(&mut self.tokens);
        let taken = match self.has_failed {
            true => Ok(()),
            false => tokens.split(text, ends_line, |token| self.take_token(token, number, ready)),
        };
        self.tokens = tokens;
        if let Err(cause) = taken {
            // Only in JSON Lines is it known where the next record starts.
            let is_fatal = number > self.first_line
                || !ends_line
                || self.open.iter().any(|open| open.is_collection);
            ready.push_back(Err(if is_fatal {
                ReadError::fatal(number, cause)
            } else {
                ReadError::at(number, cause)
            }));
            self.has_failed = true;
        }
        ends_line && (self.has_failed || self.open.is_empty())
    }

    fn take_token(&mut self, token: Token, line: u64, ready: &mut Ready) -> Result<(), String> {
        match token {
            Token::Open(_) if self.open.len() == DEEPEST => {
                return Err(format!("the brackets are nested deeper than the limit of {DEEPEST}"));
            }
            Token::Open(closer) => {
                self.check_key()?;
                let key = self.key.take();
                self.open.push(Open {
                    items: Vec::new(),
                    key,
                    closer,
                    line,
                    size: 0,
                    is_collection: false,
                });
            }
            // What follows the value, such as `, dtype=int);`.
            _ if self.open.is_empty() => {}
            Token::Close(closer) => {
                if self.open.last().is_some_and(|open| open.is_collection) {
                    self.hand_over(ready);
                }
                let Some(open) =
                    self.open.pop_if(|open| open.closer == closer && self.key.is_none())
                else {
                    return Err(format!("a {closer:?} comes too early"));
                };
                let item = Item { key: open.key, line: open.line, value: Value::List(open.items) };
                if !open.is_collection {
                    self.add(item, open.size + 2, ready)?;
                }
            }
            Token::Colon => {
                let name = self
                    .open
                    .last_mut()
                    .and_then(|open| open.items.pop_if(|item| item.key.is_none()));
                match name.map(|item| item.value) {
                    Some(Value::Text(name) | Value::Word(name)) if self.key.is_none() => {
                        self.key = Some(name)
                    }
                    _ => return Err("a colon follows no name".to_owned()),
                }
            }
            Token::Value(value) => {
                let (key, size) = (self.key.take(), value.text().map_or(0, str::len) + 2);
                self.add(Item { key, line, value }, size, ready)?;
            }
        }
        Ok(())
    }

    /// In an object, a list needs a name.
    fn check_key(&self) -> Result<(), String> {
        let last = self
            .open
            .last()
            .and_then(|open| open.items.last())
            .and_then(|item| item.key.as_deref());
        match last.filter(|_| self.key.is_none()) {
            Some(name) => {
                Err(format!("a name or a closing bracket is missing after {}", excerpt(name)))
            }
            None => Ok(()),
        }
    }

    fn add(&mut self, item: Item, size: usize, ready: &mut Ready) -> Result<(), String> {
        let Some(open) = self.open.last_mut() else {
            self.finder.find(&item, ready);
            return Ok(());
        };
        // A word in an object may yet prove to be a name.
        let is_whole = !item.value.is_cell()
            && (item.key.is_some() || open.closer != '}' || item.value.text().is_none());
        open.size += size + item.key.as_ref().map_or(0, String::len);
        open.items.push(item);
        let is_large = open.is_collection || open.size > LARGEST_PUZZLE;
        if is_large && is_whole && !self.open.iter().any(|open| self.finder.is_record(&open.items))
        {
            self.hand_over(ready);
        }
        match self.open.iter().map(|open| open.size).sum::<usize>() {
            ..=LONGEST => Ok(()),
            _ => Err("a record is larger than the limit of 1 MiB".to_owned()),
        }
    }

    /// Treats all that is open as collections, outermost first.
    fn hand_over(&mut self, ready: &mut Ready) {
        let mut is_wanted = true;
        for open in &mut self.open {
            is_wanted &= open.key.as_deref().is_none_or(|key| self.finder.may_hold_puzzles(key));
            (open.is_collection, open.size) = (true, 0);
            for item in open.items.drain(..).filter(|_| is_wanted) {
                self.finder.find_in_collection(&item, ready);
            }
        }
    }

    pub fn finish(self, ready: &mut Ready) {
        if let Some(open) = self.open.last().filter(|_| !self.has_failed) {
            let cause = format!("the bracket that opens here lacks its {:?}", open.closer);
            let is_fatal = self.tokens.lines > 1;
            ready.push_back(Err(if is_fatal {
                ReadError::fatal(open.line, cause)
            } else {
                ReadError::at(open.line, cause)
            }));
        }
    }
}
