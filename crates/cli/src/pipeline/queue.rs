//! Writes the workers' results in the order of the input.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::sync::{Condvar, Mutex, MutexGuard};
use std::time::Duration;

use anyhow::Result;

use super::tally::Tally;
use super::{Destination, Progress, lock};

/// Workers run ahead of a slow puzzle until their results take this many bytes.
const BACKLOG: usize = 16 << 20;

/// Finished text.
pub(super) struct Sheet {
    pub text: Vec<u8>,
    pub messages: String,
    pub tally: Tally,
}

impl Sheet {
    fn size(&self) -> usize {
        self.text.capacity() + self.messages.capacity() + size_of::<Self>()
    }
}

pub(super) struct Queue {
    state: Mutex<State>,
    advanced: Condvar,
    done: Condvar,
}

struct State {
    /// Tickets below `written` are done, and those from `issued` on are not yet given out.
    written: u64,
    issued: u64,
    closed: bool,
    backlog: BTreeMap<u64, Sheet>,
    backlog_size: usize,
    /// `None` once it has failed or been handed back.
    destination: Option<Destination>,
    failure: Option<anyhow::Error>,
    progress: Progress,
    tally: Tally,
}

impl State {
    fn is_done(&self) -> bool {
        self.failure.is_some() || (self.closed && self.written == self.issued)
    }

    fn write(&mut self, sheet: &Sheet) {
        let Some(destination) = &mut self.destination else { return };
        let shares_screen = destination.is_terminal() || !sheet.messages.is_empty();
        let written = self.progress.make_way(shares_screen, || {
            let written = destination.write(&sheet.text);
            let _ = io::stderr().write_all(sheet.messages.as_bytes());
            written
        });
        self.tally.absorb(&sheet.tally);
        if let Err(error) = written {
            self.fail(error);
        }
    }

    fn fail(&mut self, error: anyhow::Error) {
        (self.destination, self.closed) = (None, true);
        self.failure.get_or_insert(error);
    }
}

impl Queue {
    pub fn new(destination: Destination, progress: Progress) -> Self {
        let state = State {
            written: 0,
            issued: 0,
            closed: false,
            backlog: BTreeMap::new(),
            backlog_size: 0,
            destination: Some(destination),
            failure: None,
            progress,
            tally: Tally::default(),
        };
        Self { state: Mutex::new(state), advanced: Condvar::new(), done: Condvar::new() }
    }

    /// The next place in the order, unless the queue is closed.
    pub fn issue_ticket(&self) -> Option<u64> {
        let mut state = lock(&self.state);
        let ticket = (!state.closed).then_some(state.issued)?;
        state.issued += 1;
        Some(ticket)
    }

    /// Issues no more tickets.
    pub fn close(&self) {
        let mut state = lock(&self.state);
        state.closed = true;
        self.announce(&state);
    }

    /// Waits for the ticket's turn, and writes a part of its text.
    pub fn write_part(&self, ticket: u64, sheet: Sheet) -> io::Result<()> {
        let mut state = self.wait_while(|state| state.written < ticket);
        state.progress.advance(sheet.tally.records());
        state.write(&sheet);
        if state.destination.is_some() { Ok(()) } else { Err(io::ErrorKind::BrokenPipe.into()) }
    }

    /// Takes the last of a ticket's text, and writes all that is now in turn.
    pub fn hand_in(&self, ticket: u64, sheet: io::Result<Sheet>) {
        let mut state =
            self.wait_while(|state| state.written < ticket && state.backlog_size > BACKLOG);
        match sheet {
            Ok(sheet) => {
                state.progress.advance(sheet.tally.records());
                state.backlog_size += sheet.size();
                state.backlog.insert(ticket, sheet);
            }
            Err(error) => state.fail(error.into()),
        }
        let state = &mut *state;
        while let Some(sheet) = state.backlog.remove(&state.written) {
            state.write(&sheet);
            state.backlog_size -= sheet.size();
            state.written += 1;
        }
        self.announce(state);
    }

    /// Whether the queue is closed and every ticket is written, or writing has failed.
    pub fn wait_until_done(&self, timeout: Duration) -> bool {
        let waited = self.done.wait_timeout_while(lock(&self.state), timeout, |s| !s.is_done());
        waited.is_ok_and(|(state, _)| state.is_done())
    }

    pub fn finish(&self) -> Result<(Destination, Tally)> {
        let mut state = lock(&self.state);
        match (state.destination.take(), state.failure.take()) {
            (Some(destination), _) => Ok((destination, std::mem::take(&mut state.tally))),
            (None, failure) => Err(failure.expect("only a failure drops the destination")),
        }
    }

    fn wait_while(&self, condition: impl Fn(&State) -> bool) -> MutexGuard<'_, State> {
        let waited = self.advanced.wait_while(lock(&self.state), |state| condition(state));
        waited.expect("a panic ends the process")
    }

    fn announce(&self, state: &State) {
        self.advanced.notify_all();
        if state.is_done() {
            self.done.notify_all();
        }
    }
}
