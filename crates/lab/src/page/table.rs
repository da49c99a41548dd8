use std::fmt;

use super::{Figure, Unit};
use crate::Error;
use crate::error::{Result, ensure};

/// Names the two tables of success, by time and by evaluations, at once.
const SUMMARY: &str = "summary";

#[derive(Clone, Debug)]
pub(crate) struct Table {
    /// The stem of its files.
    pub name: String,
    pub title: String,
    /// How to read it.
    pub caption: String,
    pub columns: Vec<String>,
    pub rows: Vec<Vec<Cell>>,
    /// The terminal shows these columns of it; none means that it is left out there.
    pub brief: Vec<usize>,
    /// The columns that a paper needs most, in that order; none means all, from the left.
    pub needed: Vec<usize>,
    /// The user chose its columns, so none is left out.
    pub is_chosen: bool,
    /// If it is long, the page shows it only on request.
    pub is_folded: bool,
    /// The place and title of a count that a release printed, and that is now always 0. CSV and JSON
    /// keep it for the programs that read it.
    pub retired: Option<(usize, &'static str)>,
}

#[derive(Clone, Debug)]
pub(crate) enum Cell {
    Text(String, Tone),
    Figure(Figure, Tone),
}

/// A colour behind a cell. It only repeats what the text says.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Tone {
    Plain,
    Good,
    Fair,
    Bad,
    /// From -1 to 1.
    Heat(f64),
}

impl Table {
    pub fn new(name: &str, title: &str, columns: impl IntoIterator<Item = impl ToString>) -> Self {
        Self {
            name: name.to_owned(),
            title: title.to_owned(),
            caption: String::new(),
            columns: columns.into_iter().map(|column| column.to_string()).collect(),
            rows: Vec::new(),
            brief: Vec::new(),
            needed: Vec::new(),
            is_chosen: false,
            is_folded: false,
            retired: None,
        }
    }

    pub fn caption(self, caption: impl Into<String>) -> Self {
        Self { caption: caption.into(), ..self }
    }

    pub fn brief(self, columns: impl IntoIterator<Item = usize>) -> Self {
        Self { brief: columns.into_iter().collect(), ..self }
    }

    pub fn needed(self, columns: impl IntoIterator<Item = usize>) -> Self {
        Self { needed: columns.into_iter().collect(), ..self }
    }

    /// Keeps only these columns. `expected` names that of either measure.
    pub fn choose(&mut self, names: &[String]) -> Result<()> {
        let plain = |name: &str| {
            if name.starts_with("expected") && self.is_summary() {
                "expected".to_owned()
            } else {
                name.to_owned()
            }
        };
        let keys: Vec<String> = self.columns.iter().map(|title| plain(&key(title))).collect();
        let place = |name: &String| {
            keys.iter().position(|own| *own == plain(&key(name))).ok_or_else(|| {
                let table = if self.is_summary() { SUMMARY } else { &self.name };
                Error::new(format!(
                    "the table {table} has no column {name:?}; its columns: {}",
                    keys.join(", ")
                ))
            })
        };
        let places: Vec<usize> = names.iter().map(place).collect::<Result<_>>()?;
        ensure!(!places.is_empty(), "no column is chosen for the table {}", self.name);
        self.columns = places.iter().map(|&place| self.columns[place].clone()).collect();
        for row in &mut self.rows {
            *row = places.iter().map(|&place| row[place].clone()).collect();
        }
        self.brief = (0..places.len()).filter(|_| !self.brief.is_empty()).collect();
        (self.needed, self.is_chosen, self.retired) = (Vec::new(), true, None);
        Ok(())
    }

    pub fn is_called(&self, name: &str) -> bool {
        self.name == name || (name == SUMMARY && self.is_summary())
    }

    fn is_summary(&self) -> bool {
        ["time", "evaluations"].contains(&&*self.name)
    }

    pub fn folded(self) -> Self {
        Self { is_folded: true, ..self }
    }

    pub fn rows(mut self, rows: impl IntoIterator<Item = Vec<Cell>>) -> Self {
        self.rows.extend(rows);
        debug_assert!(self.rows.iter().all(|row| row.len() == self.columns.len()), "{}", self.name);
        self
    }

    pub(super) fn is_numeric(&self, column: usize) -> bool {
        self.rows.iter().any(|row| matches!(row[column], Cell::Figure(..)))
    }
}

impl Cell {
    pub const NONE: Self = Self::Figure(Unit::Number.of(f64::NAN), Tone::Plain);
}

impl From<&str> for Cell {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl From<String> for Cell {
    fn from(text: String) -> Self {
        Self::Text(text, Tone::Plain)
    }
}

impl From<Figure> for Cell {
    fn from(figure: Figure) -> Self {
        Self::Figure(figure, Tone::Plain)
    }
}

impl From<usize> for Cell {
    fn from(count: usize) -> Self {
        Unit::Number.of(count as f64).into()
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Text(text, _) => f.write_str(&ninefold::internal::printable(text)),
            Self::Figure(figure, _) => figure.fmt(f),
        }
    }
}

/// A table's row from values of any kind.
macro_rules! row {
    ($($cell:expr),* $(,)?) => { vec![$($crate::page::Cell::from($cell)),*] };
}
pub(crate) use row;

/// `Expected time` becomes `expected_time`.
pub(super) fn key(title: &str) -> String {
    let words =
        title.split(|symbol: char| !symbol.is_alphanumeric()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("_").to_lowercase()
}
