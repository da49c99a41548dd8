//! Links that carry their puzzle, in a parameter or in the path. Nothing is fetched.

use percent_encoding::percent_decode_str;

use super::{
    foreign, iss, killer, line, packed, page_link, ruled, sudoku_exchange, sudokuwiki, tatham,
};
use crate::Error;
use crate::format::cells::words::{FEWEST_CELLS, fields, is_digit_or_blank, position};
use crate::format::cells::{Hints, regions, symbols};
use crate::format::record::Record;

/// The parameters that are known to hold a puzzle.
const KEYS: [&str; 4] = ["bd", "s", "p", "puzzle"];

/// The first link in a line.
pub fn find(line: &str) -> Option<&str> {
    memchr::memchr3(b'/', b'=', b'w', line.as_bytes())?;
    let has_key = |word: &str| {
        let query = word.split_once('?').map_or("", |(_, query)| query);
        query
            .split(['&', '#'])
            .any(|pair| pair.split_once('=').is_some_and(|(key, _)| KEYS.contains(&key)))
    };
    let is_link = |word: &&str| {
        let starts = ["www.", "f-puzzles.com/", "sudokupad.app/"];
        word.contains("://") || starts.iter().any(|own| word.starts_with(own)) || has_key(word)
    };
    line.split(|symbol: char| symbol.is_whitespace() || "\"<>()[]`".contains(symbol)).find(is_link)
}

/// `None` if the line has no link that was meant to carry a puzzle. A grid beside a link goes before it.
pub fn parse(line: &str, number: u64, hints: Hints) -> Option<Result<Record, Error>> {
    let address = find(line)?;
    let at = position(line, address);
    let (before, after) = (&line[..at.start], &line[at.end..]);
    let is_grid = |field: &str| field.len() >= FEWEST_CELLS && field.chars().all(is_digit_or_blank);
    let has_grid = |text: &str| fields(text).any(is_grid) || ruled::find(text).is_some();
    let is_in_label = line.starts_with('#')
        || (line[..at.end].contains(" #") && !before.starts_with(char::is_alphabetic));
    if is_in_label || has_grid(before) || has_grid(after) {
        return None;
    }
    let record = page_link::parse(address, number, hints)
        .or_else(|| packed::parse_link(address, number))
        .or_else(|| tatham::parse(&game_id(address)?, number))
        .or_else(|| Link::new(address).read(number, hints))
        .or_else(|| (address == line).then(|| Err(unknown())))?;
    // Without words beside it, the puzzle keeps its own title.
    let words = line::label(before, after).filter(|own| own.contains(char::is_alphanumeric));
    Some(record.map(|record| {
        let label = words.or_else(|| record.label().map(Into::into));
        record.labelled(label)
    }))
}

/// What follows the `#`, where Tatham's pages have their game id. It may hold slashes.
fn game_id(address: &str) -> Option<String> {
    let id = percent_decode_str(address.split_once('#')?.1).decode_utf8_lossy();
    Some(without_punctuation(&id).to_owned())
}

fn unknown() -> Error {
    Error::unreadable(
        "this link is not supported: it holds no puzzle that Ninefold can read, and Ninefold never \
         goes to the network; copy the puzzle itself from the page",
    )
}

struct Link {
    host: String,
    /// Each part of the path, with no key, and each parameter.
    parts: Vec<(String, String)>,
}

impl Link {
    fn new(address: &str) -> Self {
        let address = address.split_once("://").map_or(address, |(_, rest)| rest);
        let (host, rest) = address.split_once(['/', '?']).unwrap_or((address, ""));
        // A question mark after the first may be a blank.
        let (path, query) = rest.split_once('?').unwrap_or((rest, ""));
        let parts = path.split(['/', '#', '&']).chain(query.split(['&', '#'])).map(|part| {
            let (key, value) = part.split_once('=').unwrap_or(("", part));
            (
                key.to_owned(),
                without_punctuation(&percent_decode_str(value).decode_utf8_lossy()).to_owned(),
            )
        });
        Self { host: host.to_lowercase(), parts: parts.collect() }
    }

    fn read(&self, number: u64, hints: Hints) -> Option<Result<Record, Error>> {
        let value =
            |wanted: &str| self.parts.iter().find(|part| part.0 == wanted).map(|part| &part.1);
        let has_page =
            |name: &str| self.parts.iter().any(|part| part.1.to_lowercase().starts_with(name));
        if let Some(refusal) = foreign::refuse_link(&self.parts) {
            return Some(Err(refusal));
        } else if let Some(string) =
            value("q").filter(|own| has_page("interactive-sudoku-solver") || iss::starts(own))
        {
            return Some(iss::parse_link(string, number));
        } else if let Some(board) =
            value("bd").filter(|_| self.host.contains("sudokuwiki") && has_page("killersudoku"))
        {
            return Some(killer::parse_colours(board, number));
        }
        let found = (0..).zip(&self.parts).filter_map(|(place, (key, value))| {
            Some((place, self.read_part(key, value, number, hints)?))
        });
        // Other parameters may hold the player's state or the solution, which have more digits.
        let found = found.min_by_key(|(place, record): &(usize, Result<Record, Error>)| {
            let clues = record.as_ref().map_or(0, |record| record.puzzle.givens().clue_count());
            (!KEYS.contains(&&*self.parts[*place].0), clues)
        });
        let Some((place, record)) = found else {
            // In `?p=123` or `?s=1a2b`, forums number their posts and sessions.
            let is_meant = |(key, value): &(String, String)| {
                KEYS.contains(&&**key)
                    && (key.len() > 1 || self.host.contains("sudokuexchange") || value.len() > 40)
            };
            let refusal = || self.refuse_variant(usize::MAX, hints).unwrap_or_else(unknown);
            return self.parts.iter().any(is_meant).then(|| Err(refusal()));
        };
        Some(match (self.refuse_variant(place, hints), record) {
            (Some(refusal), _) => Err(refusal),
            (None, Ok(record)) if self.is_diagonal() => {
                record.with_rules(&"diagonal".parse().ok()?)
            }
            (None, record) => record,
        })
    }

    fn read_part(
        &self,
        key: &str,
        value: &str,
        number: u64,
        hints: Hints,
    ) -> Option<Result<Record, Error>> {
        let is_grid = value.chars().all(is_digit_or_blank)
            && match key {
                "puzzle" => {
                    value.len() >= 60 || (value.len() >= FEWEST_CELLS && is_square(value.len()))
                }
                _ if KEYS.contains(&key) => value.len() >= 60,
                _ => value.len() == 81 && !regions::is_map(value, 9),
            };
        let hints = Hints { shape: hints.shape.or_else(|| self.boxes()), ..hints };
        if key == "bd"
            && let Some(record) = sudokuwiki::unpack(value, number)
        {
            return Some(if self.is_diagonal() {
                Err(foreign::refuse_variant("a packed X sudoku"))
            } else {
                record
            });
        } else if is_grid {
            let parsed = symbols::parse(value, hints).map_err(Error::unreadable);
            return Some(parsed.map(|(puzzle, notation)| Record::new(puzzle, notation, number)));
        } else if key == "s" && self.host.contains("sudokuexchange") {
            return sudoku_exchange::unpack(value, number).map(Ok);
        }
        let ruled = ruled::find(value).filter(|_| key == "puzzle");
        ruled
            .map(|ruled| ruled.parse(value, number, hints))
            .or_else(|| tatham::parse(value, number))
    }

    /// As in `box=3x2`.
    fn boxes(&self) -> Option<crate::Shape> {
        let (height, width) = self.parts.iter().find(|(key, _)| key == "box")?.1.split_once('x')?;
        crate::Shape::new(height.parse().ok()?, width.parse().ok()?).ok()
    }

    fn is_diagonal(&self) -> bool {
        self.host.contains("sudokuwiki")
            && self.parts.iter().any(|(_, page)| page.to_lowercase().starts_with("sudokux"))
    }

    /// The page's name or another parameter may say that the puzzle at this place is not classic.
    fn refuse_variant(&self, puzzle: usize, hints: Hints) -> Option<Error> {
        let others = self.parts.iter().enumerate().filter(|&(place, _)| place != puzzle);
        let is_on = |value: &str| !["", "0", "false", "no", "off"].contains(&value);
        let name = others.map(|(_, part)| part).filter(|(_, value)| is_on(value)).find_map(
            |(key, value)| {
                let map = regions::is_map(value, 9).then_some(foreign::JIGSAW);
                foreign::variant_named_in(key).or_else(|| foreign::variant_named_in(value)).or(map)
            },
        );
        let name = name.or_else(|| foreign::variant_spoken_of(&self.host))?;
        // The user may have given a jigsaw's regions as a rule.
        let is_honoured = (name == foreign::JIGSAW && hints.allows_no_boxes) || self.is_diagonal();
        (!is_honoured).then(|| foreign::refuse_variant(name))
    }
}

fn is_square(cells: usize) -> bool {
    cells.isqrt().pow(2) == cells
}

/// A link may end a sentence. A dot or a question mark may also be its last blank.
fn without_punctuation(value: &str) -> &str {
    let value = value.trim_end_matches([',', ';', ':', '!', '\'']);
    let is_whole_grid = value.chars().all(is_digit_or_blank) && is_square(value.len());
    value.strip_suffix(['.', '?']).filter(|_| !is_whole_grid).unwrap_or(value)
}
