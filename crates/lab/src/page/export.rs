//! A table for other programs.

use std::borrow::Cow;

use ninefold::internal::{printable, write_csv_row};
use serde_json::{Map, Value, json};

use super::table::key;
use super::{Cell, Table};

impl Table {
    /// Times are in seconds, and shares from 0 to 1. An interval gets two more columns.
    pub fn csv(&self) -> String {
        let as_text = |value: Plain| match value {
            Plain::Text(text) => text.to_owned(),
            Plain::Number(number) if number.is_nan() => String::new(),
            Plain::Number(number) if number != 0.0 && number.abs() < 1e-9 => format!("{number:e}"),
            Plain::Number(number) => number.to_string(),
        };
        let table = self.with_retired_column();
        let (keys, rows) = table.plain();
        let mut text = Vec::new();
        for row in
            std::iter::once(keys).chain(rows.map(|row| row.into_iter().map(as_text).collect()))
        {
            write_csv_row(&mut text, row).expect("memory takes every write");
        }
        String::from_utf8_lossy(&text).into_owned()
    }

    /// One object a line, with the keys of the CSV form.
    pub fn json(&self) -> String {
        let as_value = |value: Plain| match value {
            Plain::Text(text) => json!(text),
            Plain::Number(number) if number as u64 as f64 == number => json!(number as u64),
            Plain::Number(number) => json!(number),
        };
        let table = self.with_retired_column();
        let (keys, rows) = table.plain();
        let objects = rows.map(|row| {
            keys.iter().cloned().zip(row.into_iter().map(as_value)).collect::<Map<_, _>>()
        });
        objects.map(|object| format!("{}\n", Value::Object(object))).collect()
    }

    fn with_retired_column(&self) -> Cow<'_, Self> {
        let Some((place, title)) = self.retired else { return Cow::Borrowed(self) };
        let mut table = self.clone();
        table.columns.insert(place, title.to_owned());
        table.rows.iter_mut().for_each(|row| row.insert(place, 0.into()));
        Cow::Owned(table)
    }

    fn plain(&self) -> (Vec<String>, impl Iterator<Item = Vec<Plain<'_>>>) {
        let interval =
            |cell: &Cell| if let Cell::Figure(figure, _) = cell { figure.interval } else { None };
        let is_wide: Vec<bool> = (0..self.columns.len())
            .map(|column| self.rows.iter().any(|row| interval(&row[column]).is_some()))
            .collect();
        let width = |is_wide: bool| if is_wide { 3 } else { 1 };
        let keys = self.columns.iter().zip(&is_wide).flat_map(|(title, &is_wide)| {
            let key = key(title);
            ["", "_low", "_high"].map(|end| format!("{key}{end}")).into_iter().take(width(is_wide))
        });
        let keys = keys.collect();
        let rows = self.rows.iter().map(move |row| {
            let values = row.iter().zip(&is_wide).flat_map(|(cell, &is_wide)| {
                let [low, high] = interval(cell).unwrap_or([f64::NAN; 2]).map(Plain::Number);
                let own = match cell {
                    Cell::Text(text, _) => Plain::Text(text),
                    Cell::Figure(figure, _) => Plain::Number(figure.value),
                };
                [own, low, high].into_iter().take(width(is_wide))
            });
            values.collect()
        });
        (keys, rows)
    }

    pub fn markdown(&self) -> String {
        let line = |cells: Vec<String>| format!("| {} |\n", cells.join(" | "));
        let rules = (0..self.columns.len())
            .map(|column| if self.is_numeric(column) { "---:" } else { "---" });
        let mut text = line(self.columns.iter().map(|title| for_markdown(title)).collect());
        text += &line(rules.map(str::to_owned).collect());
        for row in &self.rows {
            text += &line(row.iter().map(|cell| for_markdown(&cell.to_string())).collect());
        }
        text
    }
}

enum Plain<'a> {
    Text(&'a str),
    Number(f64),
}

fn for_markdown(text: &str) -> String {
    let escape = |symbol: char| match symbol {
        '<' => "&lt;".to_owned(),
        '&' => "&amp;".to_owned(),
        '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '$' => format!("\\{symbol}"),
        _ => symbol.to_string(),
    };
    printable(text).chars().map(escape).collect()
}
