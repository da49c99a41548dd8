//! The conclusion and the main tables, as plain text.

use std::fmt;

use ninefold::internal::printable;

use super::{Document, Table};

const WIDTH: usize = 100;

impl fmt::Display for Document {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let warnings = self.warnings.iter().map(|warning| format!("Note: {warning}"));
        for paragraph in self.conclusion.iter().cloned().chain(warnings) {
            write_wrapped(&printable(&paragraph), f)?;
        }
        self.tables()
            .filter(|table| !table.brief.is_empty())
            .try_for_each(|table| write_table(table, f))
    }
}

fn write_wrapped(paragraph: &str, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let mut used = 0;
    for word in paragraph.split(' ') {
        let length = word.chars().count();
        if used > 0 && used + 1 + length > WIDTH {
            used = 1;
            f.write_str("\n ")?;
        }
        write!(f, "{}{word}", if used > 0 { " " } else { "" })?;
        used += usize::from(used > 0) + length;
    }
    writeln!(f)
}

fn write_table(table: &Table, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let header = table.brief.iter().map(|&column| printable(&table.columns[column])).collect();
    let rows = table
        .rows
        .iter()
        .map(|row| table.brief.iter().map(|&column| row[column].to_string()).collect());
    let lines: Vec<Vec<String>> = std::iter::once(header).chain(rows).collect();
    let width =
        |place: usize| lines.iter().map(|line| line[place].chars().count()).max().unwrap_or(0);
    let widths: Vec<usize> = (0..table.brief.len()).map(width).collect();

    writeln!(f, "\n{}", printable(&table.title))?;
    for line in &lines {
        let cells = line.iter().zip(&widths).zip(&table.brief).map(|((text, &width), &column)| {
            if table.is_numeric(column) {
                format!("{text:>width$}")
            } else {
                format!("{text:<width$}")
            }
        });
        writeln!(f, "  {}", cells.collect::<Vec<_>>().join("  ").trim_end())?;
    }
    Ok(())
}
