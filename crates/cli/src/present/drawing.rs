//! A grid drawn with box-drawing characters.

use std::collections::HashSet;
use std::fmt::{self, Display, Formatter};

use anstyle::Style;
use ninefold::{Cell, Grid, Notation, Record};

use super::Styles;

/// A puzzle with its givens set apart, and its solution or a try at one. Clashes stand out. Where
/// the `other` solution differs, a cell shows both digits.
pub struct Drawing<'a> {
    pub givens: &'a Grid,
    pub notation: Notation,
    pub solution: Option<&'a Grid>,
    pub other: Option<&'a Grid>,
    pub styles: Styles,
}

impl<'a> Drawing<'a> {
    pub const fn new(record: &'a Record, styles: Styles) -> Self {
        Self::of_givens(record.puzzle().givens(), record.notation(), styles)
    }

    pub const fn of_givens(givens: &'a Grid, notation: Notation, styles: Styles) -> Self {
        Self { givens, notation, solution: None, other: None, styles }
    }

    /// Each cell's text and style, in reading order.
    fn cells(&self) -> Vec<(String, Style)> {
        let (givens, notation) = (self.givens, self.notation);
        let clashes = self.solution.unwrap_or(givens).clashes();
        let clashing: HashSet<Cell> = clashes.iter().flat_map(|clash| clash.cells()).collect();
        let describe = |cell| {
            let [solved, other] = [self.solution, self.other].map(|grid| grid?.get(cell));
            let symbol = |digit| notation.digit(digit).to_string();
            match (givens.get(cell), solved, other) {
                (Some(digit), None, _) | (None, Some(digit), _) if clashing.contains(&cell) => {
                    (symbol(digit), self.styles.alarm)
                }
                (Some(given), ..) => (symbol(given), self.styles.strong),
                (_, Some(first), Some(second)) if first != second => {
                    (format!("{}/{}", symbol(first), symbol(second)), self.styles.alarm)
                }
                (_, Some(digit), _) => (symbol(digit), self.styles.accent),
                (None, None, _) => (".".to_owned(), Style::new()),
            }
        };
        givens.shape().cells().map(describe).collect()
    }
}

impl Display for Drawing<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (shape, cells) = (self.givens.shape(), self.cells());
        let width = cells.iter().map(|(text, _)| text.len()).max().unwrap_or(1);
        let rule = |f: &mut Formatter<'_>, [left, middle, right]: [&str; 3]| {
            let stretch = "─".repeat(shape.box_width() * (width + 1) + 1);
            writeln!(f, "{left}{}{right}", vec![stretch; shape.box_height()].join(middle))
        };
        for (index, row) in cells.chunks(shape.side()).enumerate() {
            if index % shape.box_height() == 0 {
                rule(f, if index == 0 { ["┌", "┬", "┐"] } else { ["├", "┼", "┤"] })?;
            }
            for triad in row.chunks(shape.box_width()) {
                write!(f, "│ ")?;
                for (text, style) in triad {
                    write!(f, "{style}{}{style:#} ", padded(text, width))?;
                }
            }
            writeln!(f, "│")?;
        }
        rule(f, ["└", "┴", "┘"])
    }
}

/// Numbers line up at the right; beside pairs of digits, single ones stand in the middle.
fn padded(text: &str, width: usize) -> String {
    if width <= 2 { format!("{text:>width$}") } else { format!("{text:^width$}") }
}
