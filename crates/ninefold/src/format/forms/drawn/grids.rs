//! The grid in hand, and those that are held back because more may belong to them.

use super::frame::Frame;
use super::paste::Paste;
use super::row::Row;
use super::rows::{Found, Rows};
use crate::Error;
use crate::format::cells::Hints;
use crate::format::forms::sdk::{self, Section};
use crate::format::forms::ss::Move;
use crate::format::record::{ReadError, Ready, Record};
use crate::grid::{Rules, Shape};

#[derive(Default)]
pub struct Grids {
    rows: Rows,
    paste: Paste,
    /// For the grid in hand, or the next one.
    heading: Option<String>,
    /// A line of dashes that was taken for a rule, and would be an empty row among dashes for blanks.
    dashes: Vec<Row>,
    pub section: Section,
    /// The line of `[PencilMarks]`, and those under it.
    pencil_marks: (u64, Vec<String>),
}

impl Grids {
    #[inline]
    pub fn is_idle(&self) -> bool {
        self.rows.is_empty()
            && self.paste.is_empty()
            && !matches!(self.section, Section::Other | Section::PencilMarks)
    }

    /// Whether the next row would be a grid's first, but for a spreadsheet's empty rows.
    pub fn is_between_grids(&self) -> bool {
        self.rows.is_blank() && !matches!(self.section, Section::Other | Section::PencilMarks)
    }

    /// That of a whole grid that has just ended.
    pub fn last_shape(&self) -> Option<Shape> {
        self.paste.shape().filter(|_| self.rows.is_empty())
    }

    /// After [`Self::flush`].
    pub fn hold_line(&mut self, record: Record) {
        self.paste.hold_line(record);
    }

    pub fn take_line(&mut self) -> Option<Record> {
        self.paste.take_line()
    }

    /// Hands out a puzzle on one line, unless a grid has begun under it.
    pub fn release_line(&mut self, ready: &mut Ready) {
        if self.rows.is_empty() {
            self.paste.release_line(ready);
        }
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

    pub fn take_frame(
        &mut self,
        frame: Frame,
        line: &str,
        number: u64,
        hints: Hints,
        ready: &mut Ready,
    ) {
        match frame {
            Frame::Section(section) => {
                self.take_words(section == Section::Puzzle, hints, ready);
                (self.section, self.pencil_marks.0) = (section, number);
            }
            Frame::Inside if self.section == Section::PencilMarks && !line.is_empty() => {
                self.pencil_marks.1.push(line.to_owned());
                if self.pencil_marks.1.len() >= self.paste.shape().map_or(1, Shape::side) {
                    self.end_pencil_marks(ready);
                }
            }
            Frame::Inside => {}
            Frame::Comment => {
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
            Frame::Border => match Row::of_dashes(line, number) {
                Some(row) if self.rows.has_dashes_like(&row) => {
                    self.take_row(row, None, hints, ready)
                }
                row => {
                    self.dashes
                        .extend(row.filter(|_| self.rows.is_empty() && self.dashes.len() < 3));
                    self.rows.add_gap(true);
                }
            },
            Frame::Empty => {
                self.dashes.clear();
                self.rows.add_gap(false);
            }
        }
    }

    fn end_pencil_marks(&mut self, ready: &mut Ready) {
        let (line, rows) = std::mem::take(&mut self.pencil_marks);
        // If their puzzle was damaged, it has had its error.
        if !rows.is_empty() && !self.paste.is_empty() {
            self.paste.amend(
                line,
                |game| sdk::add_pencil_marks(game, &rows).map_err(Error::unreadable),
                ready,
            );
        }
        self.section = Section::Other;
    }

    pub fn take_move(&mut self, step: Move, number: u64, ready: &mut Ready) {
        self.paste.amend(number, |game| step.play(game), ready);
    }

    /// Words end the grid in hand.
    pub fn take_words(&mut self, is_new_puzzle: bool, hints: Hints, ready: &mut Ready) {
        self.dashes.clear();
        if self.section == Section::PencilMarks {
            self.end_pencil_marks(ready);
        }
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

    /// Gives rules to the grid above them.
    pub fn take_rules(&mut self, rules: &str, number: u64, hints: Hints, ready: &mut Ready) {
        let rules = rules.parse::<Rules>();
        let allows_no_boxes =
            hints.allows_no_boxes || rules.as_ref().is_ok_and(Rules::has_no_boxes);
        self.take_words(true, Hints { allows_no_boxes, ..hints }, ready);
        let cause = "these rules belong to no grid; write them straight after its last cell, or give --rules";
        let record = self.paste.take_last(ready).ok_or_else(|| Error::unreadable(cause));
        match record.and_then(|record| record.with_rules(&rules?)) {
            Ok(record) => self.paste.hold_for_rules(record),
            Err(error) => ready.push_back(Err(ReadError::of(number, error))),
        }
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
