//! The puzzles in a value: a string, a flat list, a list of rows, an object, or any collection of those.

use super::blank_for_null;
use crate::Error;
use crate::escape::json_string;
use crate::format::drawn::{self, Sheet};
use crate::format::text::parse_field;
use crate::format::{Hints, ReadError, Ready, Record, columns, damage, one_line, ruled};
use crate::grid::Shape;

pub(super) enum Value {
    Text(String),
    /// A number, or a word such as `null`.
    Word(String),
    /// An object's items have keys.
    List(Vec<Item>),
}

pub(super) struct Item {
    pub key: Option<String>,
    pub line: u64,
    pub value: Value,
}

impl Value {
    pub fn text(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text.trim()),
            Self::Word(word) => Some(blank_for_null(word)),
            Self::List(_) => None,
        }
    }

    /// Short enough for a cell, if perhaps a wrong one.
    pub fn is_cell(&self) -> bool {
        self.text().is_some_and(|text| {
            text.len() < 4
                || (matches!(self, Self::Word(_)) && text.len() < 9)
                || drawn::is_cell(text)
        })
    }

    /// The cells of a flat list.
    fn cells(&self) -> Option<Vec<&str>> {
        let Self::List(items) = self else { return None };
        let cell = |item| Item::cell(item);
        items.iter().map(cell).collect::<Option<Vec<_>>>().filter(|cells| !cells.is_empty())
    }

    /// Those of a flat list, or of a string that is short enough for a row.
    fn row(&self) -> Option<Vec<&str>> {
        let Self::Text(text) = self else {
            return self.cells().filter(|cells| cells.len() <= Shape::MAX_SIDE);
        };
        if ruled::find(text).is_some() {
            return None;
        }
        let symbols = text.trim().split_inclusive(|_| true).filter(|symbol| *symbol != " ");
        Some(symbols.take(36).collect()).filter(|cells: &Vec<_>| (4..36).contains(&cells.len()))
    }

    fn is_object(&self) -> bool {
        matches!(self, Self::List(items) if items.iter().any(|item| item.key.is_some()))
    }

    /// For a column: a list stays JSON.
    fn written(&self) -> String {
        let Self::List(items) = self else {
            return if let Self::Text(text) = self {
                text.clone()
            } else {
                self.text().unwrap_or("").to_owned()
            };
        };
        let items = items.iter().map(|item| {
            let key = item.key.as_deref().map_or(String::new(), |key| json_string(key) + ":");
            key + &match &item.value {
                Self::Text(text) => json_string(text),
                Self::Word(word) => word.clone(),
                list => list.written(),
            }
        });
        let items = items.collect::<Vec<_>>().join(",");
        if self.is_object() { format!("{{{items}}}") } else { format!("[{items}]") }
    }
}

impl Item {
    fn cell(&self) -> Option<&str> {
        self.value.text().filter(|_| self.key.is_none() && self.value.is_cell())
    }

    fn name(&self) -> &str {
        self.key.as_deref().unwrap_or("")
    }
}

pub(super) struct Finder {
    pub hints: Hints,
    pub column: Option<String>,
}

impl Finder {
    pub fn find(&self, item: &Item, ready: &mut Ready) {
        let entry = match (self.single(item), &item.value) {
            (Some(record), _) => record,
            (None, Value::List(items)) if item.value.is_object() => {
                return self.find_in_object(items, item.line, ready);
            }
            (None, Value::List(items)) => {
                return items.iter().for_each(|item| self.find_in_collection(item, ready));
            }
            (None, _) => Err(Error::unreadable("expected a puzzle")),
        };
        ready.push_back(entry.map_err(|error| ReadError::of(item.line, error)));
    }

    /// Beside its puzzles, an object may hold anything.
    pub fn find_in_collection(&self, item: &Item, ready: &mut Ready) {
        match &item.key {
            None => match self.tuple(item) {
                Some(record) => ready.push_back(Ok(record)),
                None => self.find(item, ready),
            },
            Some(key) if self.may_hold_puzzles(key) && self.has_grid(&item.value) => {
                let before = ready.len();
                self.find(item, ready);
                if let Some(Ok(record)) = ready.get_mut(before)
                    && record.text.is_none()
                    && self.single(item).is_some()
                {
                    record.text = Some(key.as_str().into());
                }
            }
            Some(_) => {}
        }
    }

    /// A table's row without names, such as `[7, "PUZZLE", "SOLUTION"]`.
    fn tuple(&self, item: &Item) -> Option<Record> {
        let Value::List(items) = &item.value else { return None };
        (items.len() <= 16 && !item.value.is_object() && self.single(item).is_none())
            .then_some(())?;
        let grids: Vec<_> = items
            .iter()
            .map(|item| self.has_grid(&item.value).then(|| self.single(item)))
            .collect();
        let is_full = |record: &Record| !record.puzzle.givens().digits().contains(&0);
        let (mut puzzle, mut others) = (None, Vec::new());
        for (number, (item, grid)) in (1..).zip(items.iter().zip(grids)) {
            let name = match grid {
                None => format!("column_{number}"),
                Some(Some(Ok(grid)))
                    if is_full(&grid) && others.iter().all(|(name, _)| name != "solution") =>
                {
                    "solution".to_owned()
                }
                Some(Some(Ok(grid))) if puzzle.is_none() && !is_full(&grid) => {
                    puzzle = Some(grid);
                    continue;
                }
                Some(_) => return None,
            };
            others.push((name, item.value.written()));
        }
        puzzle.map(|record| record.with_columns(others))
    }

    pub fn may_hold_puzzles(&self, key: &str) -> bool {
        !columns::is_named_as_solution(key)
            || self.column.as_ref().is_some_and(|column| columns::is_same(key, column))
    }

    /// Whether these are the fields of one puzzle, however large the others are.
    pub fn is_record(&self, items: &[Item]) -> bool {
        items.first().is_some_and(|item| item.key.is_some())
            && items.len() < 256
            && self.named(items).any(|place| self.single(&items[place]).is_some())
    }

    fn named(&self, items: &[Item]) -> impl Iterator<Item = usize> {
        let names: Vec<&str> = items.iter().map(Item::name).collect();
        let places: Vec<usize> = match &self.column {
            Some(column) => columns::find(&names, column).into_iter().collect(),
            None => columns::named_as_puzzle(&names).collect(),
        };
        places.into_iter()
    }

    /// Whether anything in it looks like a puzzle, sound or not.
    fn has_grid(&self, value: &Value) -> bool {
        match (value, value.cells()) {
            (_, Some(cells)) => cells.len() >= 16 && cells.len().isqrt().pow(2) == cells.len(),
            (Value::List(items), _) => {
                self.rows(items).is_some_and(|rows| rows.len() >= 4 && rows.len() == rows[0].len())
                    || items.iter().any(|item| self.has_grid(&item.value))
            }
            _ => value.text().is_some_and(|text| {
                damage::is_scientific(text)
                    || ruled::find(text).is_some()
                    || parse_field(text, 0, self.hints).is_ok()
                    || (text.len() > 60 && one_line::looks_like_a_grid(text))
            }),
        }
    }

    fn find_in_object(&self, items: &[Item], line: u64, ready: &mut Ready) {
        let single = |place: usize| Some((place, self.single(&items[place])?));
        let is_wanted = |place: &usize| {
            self.may_hold_puzzles(items[*place].name()) && self.has_grid(&items[*place].value)
        };
        let has_blanks = |(_, record): &(usize, Result<Record, Error>)| {
            !record.as_ref().is_ok_and(|record| !record.puzzle.givens().digits().contains(&0))
        };
        let mut found: Vec<_> = self.named(items).filter_map(single).collect();
        found.sort_by_key(|(_, record)| record.is_err());
        found.truncate(1);
        if found.iter().all(|(_, record)| record.is_err()) {
            // A name such as `data` or `game` may stand for something else.
            let grids: Vec<usize> = (0..items.len()).filter(is_wanted).collect();
            let unnamed: Vec<_> =
                grids.iter().copied().filter_map(single).filter(has_blanks).collect();
            let has_collection = grids.iter().any(|&place| single(place).is_none());
            let is_map = unnamed.len() > 1 && unnamed.len() == items.len() && self.column.is_none();
            if is_map || (has_collection && (unnamed.is_empty() || self.column.is_some())) {
                let named = self.named(items).find(|place| grids.contains(place));
                let chosen = items
                    .iter()
                    .enumerate()
                    .filter(|(place, _)| named.is_none_or(|named| named == *place));
                return chosen.for_each(|(_, item)| self.find_in_collection(item, ready));
            } else if found.is_empty() && self.column.is_none() {
                found = unnamed;
            }
        }
        let names = || columns::listed(&items.iter().map(Item::name).collect::<Vec<_>>());
        let entry = match (found.pop(), found.is_empty()) {
            _ if items.len() > columns::MOST => Err(Error::unreadable(columns::TOO_MANY)),
            (Some((place, Ok(record))), true) => {
                Ok(Record { line, ..record }.with_columns(other_fields(items, place)))
            }
            (Some((place, Err(error))), true) => {
                Err(error.at(format_args!("field {:?}", items[place].name())))
            }
            (Some(_), false) => Err(Error::unreadable(format!(
                "several of the fields {} hold puzzles; choose one with --column",
                names()
            ))),
            (None, _) => Err(Error::unreadable(format!(
                "the object has no puzzle; its fields are {}, and --column chooses one",
                names()
            ))),
        };
        ready.push_back(entry.map_err(|error| ReadError::of(line, error)));
    }

    /// `None` if the value is an object or a collection.
    fn single(&self, item: &Item) -> Option<Result<Record, Error>> {
        match &item.value {
            Value::List(items) => Some(self.listed(item, items)?.map_err(Error::unreadable)),
            value => Some(parse_field(value.text()?, item.line, self.hints)),
        }
    }

    /// The puzzle that a list of cells, or of rows, is.
    fn listed(&self, item: &Item, items: &[Item]) -> Option<Result<Record, String>> {
        if let Some(cells) = item.value.cells() {
            return Some(drawn::of_flat(&cells, item.line, self.hints));
        }
        let rows = self.rows(items)?;
        let mut counts = [0; Shape::MAX_SIDE + 1];
        rows.iter().for_each(|row| counts[row.len()] += 1);
        let side = self
            .hints
            .shape
            .map_or((0..counts.len()).max_by_key(|&width| counts[width])?, Shape::side);
        if let Some((number, row)) = (1..).zip(&rows).find(|(_, row)| row.len() != side) {
            return Some(Err(format!(
                "row {number} of the grid has {} cells, but needs {side}",
                row.len()
            )));
        } else if rows.len() != side {
            return Some(Err(format!("the grid has {} rows, but needs {side}", rows.len())));
        }
        let read = |shape| {
            Sheet::read(&rows.concat(), shape, item.line, false, self.hints)
                .map_err(|(_, cause)| cause)
        };
        Some(self.hints.shape_for(side * side, "cells").and_then(read).map(|sheet| sheet.record()))
    }

    /// `None` unless the items are the rows of one grid. Those of 16, 36 or 64 cells may be puzzles.
    fn rows<'a>(&self, items: &'a [Item]) -> Option<Vec<Vec<&'a str>>> {
        let rows: Vec<_> = items
            .iter()
            .map(|item| item.value.row().filter(|_| item.key.is_none()))
            .collect::<Option<_>>()?;
        let width = rows.first()?.len();
        let small: Vec<Record> =
            rows.iter().filter_map(|row| drawn::of_flat(row, 0, self.hints).ok()).collect();
        let is_large = rows.len() == width
            && self.hints.shape.is_none()
            && !small.iter().any(drawn::repeats_a_digit);
        (small.is_empty() || is_large).then_some(rows)
    }
}

/// Ninefold's own output keeps the columns that it carries in an object, which is opened again.
fn other_fields(items: &[Item], puzzle: usize) -> Vec<(String, String)> {
    let others =
        items.iter().enumerate().filter(|&(place, _)| place != puzzle).map(|(_, item)| item);
    let opened = others.flat_map(|item| match &item.value {
        Value::List(inner) if item.name() == "columns" && item.value.is_object() => {
            inner.as_slice()
        }
        _ => std::slice::from_ref(item),
    });
    let mut seen = std::collections::HashSet::new();
    let name =
        |name: &str, is_new: bool| if is_new { name.to_owned() } else { format!("input_{name}") };
    opened.map(|item| (name(item.name(), seen.insert(item.name())), item.value.written())).collect()
}
