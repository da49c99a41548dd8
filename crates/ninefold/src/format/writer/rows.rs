//! The formats that have a line for each row.

use super::in_symbols;
use crate::escape::printable;
use crate::format::{Notation, Record};
use crate::grid::{DigitSet, Game, Grid, Shape};

fn cells(grid: &Grid) -> Vec<String> {
    let notation = in_symbols(grid, b'.');
    grid.digits().iter().map(|&digit| notation.digit(digit).to_string()).collect()
}

fn lines(cells: &[String], shape: Shape, between: &str, end: &str) -> String {
    cells.chunks(shape.side()).map(|row| row.join(between) + end).collect()
}

pub(super) fn sdk(record: &Record) -> String {
    let (game, shape) = (record.game(), record.puzzle.shape());
    let description =
        record.label().map_or(String::new(), |label| format!("#D{}\n", printable(label)));
    let [givens, state] =
        [game.givens(), &game.filled()].map(|grid| lines(&cells(grid), shape, "", "\n"));
    match givens == state {
        true if shape.side() < 16 => description + &givens,
        // The name tells a sparse row from a 4x4 puzzle.
        true => format!("{description}[Puzzle]\n{givens}"),
        false => format!("{description}[Puzzle]\n{givens}[State]\n{state}"),
    }
}

pub(super) fn ss(givens: &Grid) -> String {
    let (shape, cells) = (givens.shape(), cells(givens));
    if shape != Shape::CLASSIC {
        return framed(&cells, shape);
    }
    let row =
        |row: &[String]| row.chunks(3).map(<[_]>::concat).collect::<Vec<_>>().join("|") + "\n";
    let bands: Vec<String> =
        cells.chunks(27).map(|band| band.chunks(9).map(row).collect()).collect();
    bands.join("-----------\n")
}

pub(super) fn spreadsheet(givens: &Grid) -> String {
    // At these sizes, an empty last column would pass for a comma after each row of a smaller grid.
    let blank = if [10, 26, 50].contains(&givens.shape().side()) { "0" } else { "" };
    lines(&numbers(givens, blank), givens.shape(), ",", "\n")
}

pub(super) fn lloyd_amos(givens: &Grid) -> String {
    format!(
        "{}\n1\n{}",
        givens.shape().box_width(),
        lines(&numbers(givens, "-1"), givens.shape(), "\t", "\t\n")
    )
}

fn numbers(grid: &Grid, blank: &str) -> Vec<String> {
    grid.digits()
        .iter()
        .map(|&digit| if digit == 0 { blank.to_owned() } else { digit.to_string() })
        .collect()
}

/// Whether [`candidates`] keeps the game's marks. It has no way to show a cell with no candidate left,
/// or a given that its own cell's marks exclude.
pub(in crate::format) fn can_show(game: &Game) -> bool {
    let (position, open) = (game.position(), game.filled().open_digits());
    let is_shown = |(index, open): (usize, DigitSet)| match position.givens().digits()[index] {
        0 => open.0 == 0 || open.0 & position.allowed(index).0 != 0,
        _ => position.allowed(index).0 != 0,
    };
    open.into_iter().enumerate().all(is_shown)
}

pub(in crate::format) fn candidates(game: &Game, is_framed: bool) -> String {
    let (shape, open) = (game.givens().shape(), game.filled().open_digits());
    let symbol = |digit| Notation::DIGITS.digit(digit).to_string();
    let cell = |index: usize| match (game.givens().digits()[index], game.entries().digits()[index])
    {
        (0, 0) => match (open[index].0, open[index].0 & game.marked().allowed(index).0) {
            // A lone digit may be read as placed, so it is written only where it is the player's doing.
            (open, left) if left == 0 || (left == open && left.count_ones() == 1) => ".".to_owned(),
            (_, left) => DigitSet(left).iter().map(symbol).collect(),
        },
        (0, entry) => format!("u{}", symbol(entry)),
        (given, _) => symbol(given),
    };
    let cells: Vec<String> = (0..shape.cell_count()).map(cell).collect();
    if is_framed { framed(&cells, shape) } else { lines(&cells, shape, " ", "\n") }
}

fn framed(cells: &[String], shape: Shape) -> String {
    let side = shape.side();
    let widths: Vec<usize> = (0..side)
        .map(|column| cells[column..].iter().step_by(side).map(String::len).max().unwrap_or(1))
        .collect();
    let stretch = |widths: &[usize]| {
        "-".repeat(widths.iter().map(|width| width + 1).sum::<usize>() + 1) + "+"
    };
    let rule = format!("+{}\n", widths.chunks(shape.box_width()).map(stretch).collect::<String>());
    let mut text = rule.clone();
    for (index, row) in cells.chunks(side).enumerate() {
        for (column, (cell, &width)) in row.iter().zip(&widths).enumerate() {
            text += &format!(
                "{}{cell:width$} ",
                if column % shape.box_width() == 0 { "| " } else { "" }
            );
        }
        text += "|\n";
        text += if (index + 1) % shape.box_height() == 0 { &rule } else { "" };
    }
    text
}
