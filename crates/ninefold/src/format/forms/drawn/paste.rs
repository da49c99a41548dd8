//! Several grids that show one puzzle: its givens, and then a player's state, candidates, or its solution.

use crate::Error;
use crate::format::cells::Sheet;
use crate::format::record::{ReadError, Ready, Record};
use crate::grid::{Game, Shape};

#[derive(Default)]
pub struct Paste {
    /// The last grid; and before it one that is the same, since a state may have no entry yet.
    held: Vec<Record>,
    /// A puzzle on one line, which is held because its pencil marks may follow.
    line: Option<Record>,
    is_closed: bool,
    /// The last grid shows candidates or has rules, so no other can add to it. It is held only for a line
    /// of rules.
    is_complete: bool,
    /// The line of the first grid that was taken as a state merely by its digits.
    pub first_state: Option<u64>,
}

impl Paste {
    #[inline]
    pub const fn is_empty(&self) -> bool {
        self.held.is_empty()
    }

    /// The next grid is a puzzle of its own.
    pub const fn close(&mut self) {
        self.is_closed = true;
    }

    pub fn release(&mut self, ready: &mut Ready) {
        self.is_complete = false;
        ready.extend(self.line.take().into_iter().chain(self.held.drain(..)).map(Ok));
    }

    /// Nothing else is held.
    pub fn hold_line(&mut self, record: Record) {
        (self.line, self.is_closed) = (Some(record), false);
    }

    /// Nothing else is held.
    pub fn hold_for_rules(&mut self, record: Record) {
        self.held.push(record);
        self.is_complete = true;
    }

    /// Hands out a puzzle on one line, unless a grid has followed it.
    pub fn release_line(&mut self, ready: &mut Ready) {
        ready.extend(self.line.take_if(|_| self.held.is_empty()).map(Ok));
    }

    pub const fn take_line(&mut self) -> Option<Record> {
        self.line.take()
    }

    /// That of the last grid.
    pub fn shape(&self) -> Option<Shape> {
        self.held.last().map(|record| record.puzzle.shape())
    }

    /// Changes the game of the last grid, as what stands on this line says.
    pub fn amend(
        &mut self,
        line: u64,
        change: impl FnOnce(Game) -> Result<Game, Error>,
        ready: &mut Ready,
    ) {
        let record =
            self.take_last(ready).ok_or_else(|| Error::unreadable("this follows no puzzle"));
        match record
            .and_then(|record| Ok(Record { game: Some(change(record.game())?.into()), ..record }))
        {
            Ok(record) => self.held.push(record),
            Err(error) => ready.push_back(Err(ReadError::of(line, error))),
        }
        self.close();
    }

    pub fn release_if_complete(&mut self, ready: &mut Ready) {
        if self.is_complete {
            self.release(ready);
        }
    }

    /// The last grid, after those before it have been handed out.
    pub fn take_last(&mut self, ready: &mut Ready) -> Option<Record> {
        let last = self.held.pop();
        self.release(ready);
        last
    }

    pub fn add(&mut self, sheet: Sheet, heading: Option<String>, ready: &mut Ready) {
        self.release_if_complete(ready);
        let is_open = !std::mem::take(&mut self.is_closed);
        // Only candidates, or the same grid again before them, belong to a puzzle on one line.
        if let Some(line) = self.line.take() {
            let is_same = is_open && sheet.shows_all_of(line.puzzle.givens());
            if is_same && sheet.has_marks() && line.puzzle.givens().is_plain() {
                self.held.insert(0, line);
            } else if is_same && self.held.len() < 2 {
                self.line = Some(line);
            } else {
                ready.push_back(Ok(line));
            }
        }
        let so_far = self.held.last().map(Record::game).filter(|game| {
            is_open
                && game.givens().clue_count() >= game.givens().shape().side()
                && sheet.shows_all_of(&game.filled())
        });
        let Some(so_far) = so_far else {
            if !self.is_empty() {
                self.release(ready);
            }
            return self.hold(&sheet, heading);
        };
        let game = sheet.game_on(Some(&so_far));
        let filled = game.filled();
        if filled == so_far.filled() && !sheet.has_marks() {
            ready.extend(
                self.line.take().into_iter().chain(self.held.drain(..self.held.len() - 1)).map(Ok),
            );
            return self.hold(&sheet, heading);
        }
        let record = self.held.remove(0);
        if sheet.has_marks() {
            self.held.clear();
        } else {
            let is_done = !filled.digits().contains(&0) || !self.is_empty();
            ready.extend(self.line.take_if(|_| is_done).map(Ok));
            // Then the two grids before it were the same puzzle twice.
            ready.extend((!self.is_empty()).then(|| Ok(record.clone())));
        }
        let record = self.held.pop().unwrap_or(record);
        if !filled.digits().contains(&0) && so_far.entries().clue_count() == 0 {
            let label = record.label().map(|label| ("label".to_owned(), label.to_owned()));
            let solution = ("solution".to_owned(), sheet.notation.grid(&filled).to_string());
            return ready
                .push_back(Ok(record.with_columns(label.into_iter().chain([solution]).collect())));
        }
        self.held.push(Record { game: Some(game.into()), ..record });
        self.is_complete = sheet.has_marks();
        if !self.is_complete {
            self.first_state.get_or_insert(sheet.line);
        }
    }

    fn hold(&mut self, sheet: &Sheet, heading: Option<String>) {
        self.held.push(Record::of_sheet(sheet).labelled(heading));
        self.is_complete = sheet.has_marks();
    }

    /// A grid that is named as the state, and may leave the givens out.
    pub fn add_state(&mut self, sheet: Sheet, ready: &mut Ready) {
        self.release_if_complete(ready);
        let Some(record) = self.take_last(ready) else {
            return ready.push_back(Err(ReadError::at(sheet.line, "this state follows no puzzle")));
        };
        let (givens, state) = (record.puzzle.givens(), sheet.game().filled());
        let is_changed = |(&given, &shown): (&u8, &u8)| given != 0 && shown != 0 && given != shown;
        if state.shape() != givens.shape()
            || givens.digits().iter().zip(state.digits()).any(is_changed)
        {
            let cause = "this state does not keep the givens of its puzzle";
            return ready.push_back(Err(ReadError::at(sheet.line, cause)));
        }
        self.held.push(Record { game: Some(sheet.game_on(Some(&record.game())).into()), ..record });
        self.close();
    }
}
