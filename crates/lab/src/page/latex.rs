//! A table for a paper: a `tabular` that fits a given width, and needs no package.

use ninefold::internal::printable;

use super::table::key;
use super::wrap::{words, wrap};
use super::{Cell, Table};

/// In points. The standard classes have the narrowest columns of the usual styles.
pub(super) const ONE_COLUMN: f64 = 226.0;
pub(super) const TWO_COLUMNS: f64 = 465.0;
/// On each side of a column, but for the outer ones.
const PADDING: f64 = 3.0;
/// A longer word may be broken, so that one name does not drive out the figures.
const LONGEST_WORD: f64 = 100.0;

/// In Computer Modern at 8 points, which is wider than Times.
fn width(text: &str) -> f64 {
    let of = |symbol: char| match symbol {
        '.' | ',' | ':' | ';' | '!' | '\'' | 'i' | 'l' => 2.4,
        ' ' | '-' | 'f' | 'j' => 2.9,
        '(' | ')' | 'r' | 's' | 't' => 3.4,
        '0'..='9' | '–' | 'a' | 'c' | 'e' | 'g' | 'o' | 'z' | '/' => 4.25,
        'm' | '%' | '@' | '#' | 'M' => 7.3,
        'W' | '∞' => 8.7,
        'w' | 'A'..='Z' => 6.2,
        'a'..='z' | 'µ' => 4.75,
        // Its code stands for a character that LaTeX lacks.
        _ if !symbol.is_ascii() && for_latex(&symbol.to_string()).contains("[U+") => 42.0,
        _ => 6.7,
    };
    text.chars().map(of).sum()
}

/// A figure and its interval are never broken, but may stand one above the other.
fn lines(cell: &Cell, most: f64) -> Vec<String> {
    let Cell::Figure(figure, _) = cell else { return wrap(&cell.to_string(), most, width) };
    let dashed = |text: String| if text.contains('-') { text } else { text.replace(" to ", "–") };
    let parts: Vec<String> =
        [figure.main_text()].into_iter().chain(figure.interval_text().map(dashed)).collect();
    if width(&parts.join(" ")) <= most { vec![parts.join(" ")] } else { parts }
}

/// The least width and the full one.
fn widths(cell: &Cell) -> [f64; 2] {
    let widest = |lines: Vec<String>| lines.iter().map(|line| width(line)).fold(0.0, f64::max);
    let least = match cell {
        Cell::Figure(..) => widest(lines(cell, 0.0)),
        Cell::Text(..) => {
            widest(words(&cell.to_string()).map(|word| word.trim_end().to_owned()).collect())
                .min(LONGEST_WORD)
        }
    };
    [least, widest(lines(cell, f64::INFINITY))]
}

impl Table {
    /// Columns that do not fit are left out, the least needed first, unless the user chose them.
    pub(super) fn latex(&self, room: f64) -> String {
        let header: Vec<Cell> = self.columns.iter().map(|title| title.as_str().into()).collect();
        let rows = || std::iter::once(&header).chain(&self.rows);
        let fitted = self.fit(&rows().collect::<Vec<_>>(), room);
        let side = |column: usize| if self.is_numeric(column) { 'r' } else { 'l' };
        // The braces keep a line that starts with a bracket or a star from joining the line break.
        let cell = |cell: &Cell, &(column, most): &(usize, f64), place: char| {
            let lines: Vec<String> =
                lines(cell, most + 0.01).iter().map(|line| for_latex(line)).collect();
            match &lines[..] {
                [line] => line.clone(),
                _ => format!(
                    "\\begin{{tabular}}[{place}]{{@{{}}{}@{{}}}}{}\\end{{tabular}}",
                    side(column),
                    lines.join("\\\\{}")
                ),
            }
        };
        let line = |row: &[Cell], place: char| {
            let cells: Vec<String> =
                fitted.iter().map(|own| cell(&row[own.0], own, place)).collect();
            format!("{{}}{} \\\\\n", cells.join(" & "))
        };

        let is_left_out = |column: &usize| fitted.iter().all(|own| own.0 != *column);
        let left_out: Vec<String> = (0..header.len())
            .filter(is_left_out)
            .map(|column| key(&self.columns[column]))
            .collect();
        let mut text = String::new();
        if !left_out.is_empty() {
            text += &format!(
                "% Left out for lack of room: {}. --columns chooses.\n",
                left_out.join(", ")
            );
        }
        let sides: String = fitted.iter().map(|&(column, _)| side(column)).collect();
        text += &format!("{{\\footnotesize\\setlength{{\\tabcolsep}}{{{PADDING}pt}}%\n");
        text += &format!(
            "\\begin{{tabular}}{{@{{}}{sides}@{{}}}}\n\\hline\n{}\\hline\n",
            line(&header, 'b')
        );
        let body: Vec<String> = self.rows.iter().map(|row| line(row, 't')).collect();
        // Rows of several lines would run together.
        let has_tall_rows = body.iter().any(|row| row.contains("\\begin{tabular}"));
        text += &body.join(if has_tall_rows { "\\noalign{\\smallskip}\n" } else { "" });
        text + "\\hline\n\\end{tabular}}\n"
    }

    /// The columns to show, in order, each with its width. The first row is the header.
    fn fit(&self, rows: &[&Vec<Cell>], room: f64) -> Vec<(usize, f64)> {
        let widest = |rows: &[&Vec<Cell>], column: usize| {
            let all = rows.iter().map(|row| widths(&row[column]));
            all.fold([0.0_f64; 2], |a, b| [a[0].max(b[0]), a[1].max(b[1])])
        };
        let (mut fitted, mut spare) = (Vec::<(usize, f64)>::new(), room + 2.0 * PADDING);
        // The other columns come all or none, since a part of them, such as wins without losses, misleads.
        let all = 0..self.columns.len();
        let all_fit =
            all.clone().map(|column| widest(rows, column)[0] + 2.0 * PADDING).sum::<f64>() <= spare;
        for column in
            if all_fit || self.needed.is_empty() { all.collect() } else { self.needed.clone() }
        {
            let least = widest(rows, column)[0];
            if least + 2.0 * PADDING <= spare || self.is_chosen {
                spare -= least + 2.0 * PADDING;
                fitted.push((column, least));
            }
        }
        fitted.sort_by_key(|own| own.0);
        // Spare room spares text its breaks first, then the figures of all columns or of none, and then
        // the header.
        let is_text = |column: usize| !self.is_numeric(column);
        let lack =
            |&(column, width): &(usize, f64), rows| (widest(rows, column)[1] - width).max(0.0);
        for (of_text, rows) in [(Some(true), &rows[1..]), (Some(false), &rows[1..]), (None, rows)] {
            let is_meant = |own: &(usize, f64)| of_text.is_none_or(|text| text == is_text(own.0));
            let wanted: f64 =
                fitted.iter().filter(|own| is_meant(own)).map(|own| lack(own, rows)).sum();
            let share = if wanted <= spare {
                1.0
            } else if of_text == Some(true) {
                spare.max(0.0) / wanted.max(1.0)
            } else {
                0.0
            };
            spare -= share * wanted;
            fitted
                .iter_mut()
                .filter(|own| is_meant(own))
                .for_each(|own| own.1 += share * lack(own, rows));
        }
        fitted
    }
}

fn for_latex(text: &str) -> String {
    let mut safe = String::new();
    for symbol in printable(text).chars() {
        match symbol {
            // Braces keep two hyphens from becoming a dash, and the like.
            '-' | '`' | '\'' | ',' if safe.ends_with([symbol, '!', '?']) => {
                safe.extend(['{', '}', symbol])
            }
            '"' => safe += "\\texttt{\\char34}",
            '“' => safe += "``",
            '”' => safe += "''",
            '&' | '%' | '$' | '#' | '_' | '{' | '}' => safe.extend(['\\', symbol]),
            '<' | '>' | '|' => safe.extend(['$', symbol, '$']),
            '\\' => safe += "\\textbackslash{}",
            '~' => safe += "\\textasciitilde{}",
            '^' => safe += "\\textasciicircum{}",
            'µ' => safe += "$\\mu$",
            '≥' => safe += "$\\geq$",
            '×' => safe += "$\\times$",
            '∞' => safe += "$\\infty$",
            '–' => safe += "--",
            _ => match greek(symbol) {
                Some(name) => safe += &format!("${name}$"),
                // pdfLaTeX sets these letters without a package, and stops at most others.
                None if symbol.is_ascii()
                    || (('À'..='ÿ').contains(&symbol) && !"ÐÞðþ".contains(symbol)) =>
                {
                    safe.push(symbol)
                }
                None => safe += &format!("{{[U+{:04X}]}}", u32::from(symbol)),
            },
        }
    }
    safe
}

/// A Greek letter in LaTeX's mathematics, where those that look like Latin ones have no name.
fn greek(letter: char) -> Option<&'static str> {
    const SMALL: &str = r"\alpha \beta \gamma \delta \varepsilon \zeta \eta \theta \iota \kappa \lambda \mu \nu \xi
        o \pi \rho \varsigma \sigma \tau \upsilon \varphi \chi \psi \omega";
    const CAPITAL: &str = r"A B \Gamma \Delta E Z H \Theta I K \Lambda M N \Xi O \Pi P \Sigma \Sigma T \Upsilon \Phi
        X \Psi \Omega";
    let names =
        ('α'..).zip(SMALL.split_whitespace()).chain(('Α'..).zip(CAPITAL.split_whitespace()));
    names.into_iter().find(|(own, _)| *own == letter).map(|(_, name)| name)
}

#[cfg(test)]
#[test]
fn latex_shows_a_name_as_it_was_written() {
    assert_eq!(for_latex("α=1, Ω --fast"), r"$\alpha$=1, $\Omega$ -{}-fast");
    assert_eq!(for_latex("ω é 数"), r"$\omega$ é {[U+6570]}");
}
