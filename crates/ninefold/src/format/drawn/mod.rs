//! Grids of several lines: `.sdk`, `.ss`, `.sdx`, pencil marks, spreadsheets and drawings of any kind.
//!
//! A line becomes a [`Row`]; [`rows`] finds where a grid ends; [`cells`] reads what its cells show; and
//! [`paste`] joins the grids that show one game.

mod cells;
mod paste;
mod row;
mod rows;

pub(super) use cells::{Sheet, of_flat};
use paste::Paste;
pub(super) use row::{Row, delimited, is_bar, is_cell, is_rule};
use rows::{Found, Rows};

use super::{Hints, ReadError, Ready, Record};
use crate::grid::Rules;

#[derive(Default)]
pub(super) struct Grids {
    rows: Rows,
    paste: Paste,
    /// For the grid in hand, or the next one.
    heading: Option<String>,
    /// A line of dashes that was taken for a rule, and would be an empty row among dashes for blanks.
    dashes: Vec<Row>,
    section: Section,
}

/// Of an `.sdk` file.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Section {
    #[default]
    None,
    Puzzle,
    State,
    Other,
}

/// No row of a sound grid does.
pub(super) fn repeats_a_digit(record: &Record) -> bool {
    let digits = record.puzzle.givens().digits();
    digits.iter().enumerate().any(|(index, digit)| *digit != 0 && digits[..index].contains(digit))
}

impl Grids {
    #[inline]
    pub fn is_idle(&self) -> bool {
        self.rows.is_empty() && self.paste.is_empty() && self.section != Section::Other
    }

    /// That of the grid in hand.
    pub fn width(&self, hints: Hints) -> Option<usize> {
        (!self.rows.is_empty()).then(|| self.rows.side(hints))
    }

    /// Hands out what is held back only on a slim chance.
    pub fn release_doubtful(&mut self, hints: Hints, ready: &mut Ready) {
        self.paste.release_if_complete(ready);
        if self.rows.is_doubtful(hints) {
            self.flush(hints, ready);
        }
    }

    /// Takes a rule, an empty line, a comment or a section's name, and says whether it was one.
    pub fn take_frame(
        &mut self,
        line: &str,
        number: u64,
        is_row: bool,
        hints: Hints,
        ready: &mut Ready,
    ) -> bool {
        let name = line.strip_prefix('[').and_then(|line| line.strip_suffix(']'));
        let name = name.filter(|name| name.chars().all(char::is_alphabetic)).map(str::to_lowercase);
        match name.as_deref() {
            Some("puzzle") => self.start(Section::Puzzle, true, hints, ready),
            Some("state") => self.start(Section::State, false, hints, ready),
            Some(name) if self.section != Section::None && name != "code" => {
                self.start(Section::Other, false, hints, ready)
            }
            _ if line.starts_with('#') && !is_row => {
                if self.rows.waits_for_next_row(hints) {
                    self.take_words(true, hints, ready);
                }
                // Only those of `.sdk` are known to stand above their grid.
                if let Some(description) = line.strip_prefix("#D").filter(|_| self.rows.is_empty())
                {
                    self.heading = Some(description.trim().to_owned());
                }
                self.paste.close();
            }
            _ if self.section == Section::Other => {}
            _ if is_rule(line) => match Row::of_dashes(line, number) {
                Some(row) if self.rows.has_dashes_like(&row) => {
                    self.take_row(row, None, hints, ready)
                }
                row => {
                    self.dashes
                        .extend(row.filter(|_| self.rows.is_empty() && self.dashes.len() < 3));
                    self.rows.add_gap(true);
                }
            },
            _ if line.is_empty() && !is_row => {
                self.dashes.clear();
                self.rows.add_gap(false);
            }
            _ => return false,
        }
        true
    }

    fn start(&mut self, section: Section, is_new_puzzle: bool, hints: Hints, ready: &mut Ready) {
        self.take_words(is_new_puzzle, hints, ready);
        self.section = section;
    }

    /// Words end the grid in hand.
    pub fn take_words(&mut self, is_new_puzzle: bool, hints: Hints, ready: &mut Ready) {
        self.dashes.clear();
        if let Some(found) = self.rows.finish(hints) {
            self.pass_on(found, ready);
        }
        if is_new_puzzle {
            self.paste.close();
        }
    }

    pub fn take_row(&mut self, row: Row, heading: Option<String>, hints: Hints, ready: &mut Ready) {
        self.heading = heading.or(self.heading.take());
        let row = if self.section == Section::None { row } else { row.and_nothing_else() };
        let mut rows = std::mem::take(&mut self.dashes);
        rows.retain(|dashes| row.has_dashes_like(dashes));
        for row in rows.into_iter().chain([row]) {
            for found in self.rows.add(row, hints) {
                self.pass_on(found, ready);
            }
        }
    }

    /// Gives rules to the grid above them, and says whether one was still held back to take them.
    pub fn take_rules(
        &mut self,
        rules: &str,
        number: u64,
        hints: Hints,
        ready: &mut Ready,
    ) -> bool {
        let rules = rules.parse::<Rules>();
        let allows_no_boxes =
            hints.allows_no_boxes || rules.as_ref().is_ok_and(Rules::has_no_boxes);
        self.take_words(true, Hints { allows_no_boxes, ..hints }, ready);
        let Some(record) = self.paste.take_last(ready) else { return false };
        let record = rules.and_then(|rules| record.with_rules(&rules));
        ready.push_back(record.map_err(|error| ReadError::of(number, error)));
        true
    }

    fn pass_on(&mut self, found: Found, ready: &mut Ready) {
        let heading = self.heading.take();
        match found {
            Found::Grid(sheet) if self.section == Section::State => {
                self.paste.add_state(sheet, ready)
            }
            Found::Grid(sheet) => self.paste.add(sheet, heading, ready),
            Found::Others(entries) => {
                self.paste.release(ready);
                ready.extend(entries);
            }
        }
        if self.section == Section::State {
            self.section = Section::Puzzle;
        }
    }

    /// Hands out the whole grids that are held back.
    pub fn release(&mut self, ready: &mut Ready) {
        self.paste.release(ready);
    }

    pub fn flush(&mut self, hints: Hints, ready: &mut Ready) {
        self.take_words(true, hints, ready);
        self.release(ready);
    }

    pub fn remark(&self) -> Option<String> {
        let text = "this grid adds digits to the one above, and was taken as a player's progress on it; \
                    a # line between two grids keeps them apart";
        self.paste.first_state.map(|line| format!("line {line}: {text}"))
    }
}
