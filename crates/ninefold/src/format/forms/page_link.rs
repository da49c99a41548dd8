//! The links of our own page: `#solve?puzzle=LINE`, and perhaps `&box=3x2`, `&entries=` and `&marks=`.
//!
//! `entries` has a symbol for each cell, with 0 for none. `marks` has a group of symbols for each cell,
//! with dots between them; an empty or missing group says nothing. Above 9, symbols are letters.

use percent_encoding::percent_decode_str;

use super::{line, ruled};
use crate::Error;
use crate::format::cells::Hints;
use crate::format::record::Record;
use crate::grid::{Candidate, Game, Shape};

/// `None` for any other link.
pub fn parse(address: &str, number: u64, hints: Hints) -> Option<Result<Record, Error>> {
    let query = address.split_once("#solve?")?.1;
    // A link may end a sentence.
    let query = query.trim_end_matches([',', ';', ':', '!', '\'']);
    let value =
        |key: &str| query.split('&').find_map(|pair| pair.strip_prefix(key)?.strip_prefix('='));
    let hints = Hints { shape: hints.shape.or_else(|| boxes(value("box")?)), ..hints };
    let text = decoded(value("puzzle")?);
    let read = |text: &str| match ruled::find(text) {
        Some(ruled) => ruled.parse(text, number, hints),
        None => line::parse(text, number, hints).map_err(Error::unreadable),
    };
    let record = read(&text).or_else(|error| read(text.strip_suffix('.').ok_or(error)?));
    Some(match (value("entries"), value("marks")) {
        (None, None) => record,
        (entries, marks) => record.and_then(|record| {
            let mut game = record.game();
            enter(&mut game, entries.unwrap_or(""))
                .map_err(|error| error.at("the link's entries"))?;
            mark(&mut game, marks.unwrap_or("")).map_err(|error| error.at("the link's marks"))?;
            Ok(Record { game: Some(game.into()), ..record })
        }),
    })
}

fn boxes(text: &str) -> Option<Shape> {
    let (height, width) = text.split_once('x')?;
    Shape::new(height.parse().ok()?, width.parse().ok()?).ok()
}

/// In a query a `+` is a space, but people also type it before a rule's name.
fn decoded(value: &str) -> String {
    let mut parts = value.split('+');
    let mut text = parts.next().unwrap_or("").to_owned();
    for part in parts {
        text.extend([if part.starts_with(char::is_alphabetic) { "+" } else { " " }, part]);
    }
    percent_decode_str(&text).decode_utf8_lossy().into_owned()
}

fn digits(symbols: &str, shape: Shape) -> Result<Vec<u8>, Error> {
    let digit = |symbol: char| {
        let digit = symbol.to_digit(36).filter(|&digit| digit as usize <= shape.side());
        let fault = || Error::unreadable(format!("{symbol:?} is no digit of a {shape} grid"));
        digit.map(|digit| digit as u8).ok_or_else(fault)
    };
    symbols.chars().map(digit).collect()
}

fn wrong_count(count: usize, shape: Shape) -> Error {
    Error::unreadable(format!("{count} cells, but a {shape} grid has {}", shape.cell_count()))
}

fn enter(game: &mut Game, entries: &str) -> Result<(), Error> {
    let shape = game.givens().shape();
    let entries = digits(entries.trim_end_matches('.'), shape)?;
    if ![0, shape.cell_count()].contains(&entries.len()) {
        return Err(wrong_count(entries.len(), shape));
    }
    let mut filled = shape.cells().zip(entries).filter(|&(_, digit)| digit != 0);
    filled.try_for_each(|(cell, digit)| game.enter(cell, Some(digit)))
}

fn mark(game: &mut Game, marks: &str) -> Result<(), Error> {
    let (shape, groups) = (game.givens().shape(), marks.trim_end_matches('.').split('.'));
    if groups.clone().count() > shape.cell_count() {
        return Err(wrong_count(groups.count(), shape));
    }
    for (cell, group) in shape.cells().zip(groups).filter(|(_, group)| !group.is_empty()) {
        let kept = digits(group, shape)?;
        for digit in (1..=shape.side() as u8).filter(|digit| !kept.contains(digit)) {
            game.eliminate(Candidate::new(cell, digit))?;
        }
    }
    Ok(())
}
