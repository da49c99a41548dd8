//! Writes the workers' results in the order of the input.
//!
//! Each chunk gets a *ticket*, its number in that order. The results pass through the library's
//! reorder buffer. The library's scheduler cannot run these workers, though: it waits for its threads
//! to end, and after Ctrl-C a worker may be waiting for input for ever.

use std::io::{self, Write};
use std::sync::{Condvar, Mutex, MutexGuard};
use std::time::Duration;

use anyhow::Result;
use ninefold::internal::{InOrder, lock};

use super::tally::Tally;
use super::{Destination, Progress};

/// Workers run ahead of a slow puzzle until their results take this many bytes.
const BACKLOG: usize = 16 << 20;

/// What is to be written for a chunk, or for a part of one.
pub(super) struct Output {
    pub text: Vec<u8>,
    pub messages: String,
    pub tally: Tally,
}

impl Output {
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
    /// The tickets that are issued and not yet written. Their output is measured in bytes.
    unwritten: InOrder<Output>,
    closed: bool,
    /// `None` once it has failed or been handed back.
    destination: Option<Destination>,
    failure: Option<anyhow::Error>,
    progress: Progress,
    tally: Tally,
}

impl State {
    fn is_done(&self) -> bool {
        self.failure.is_some() || (self.closed && self.unwritten.first().is_none())
    }

    fn is_turn_of(&self, ticket: u64) -> bool {
        self.unwritten.first() == Some(&ticket)
    }

    fn write(&mut self, output: &Output) {
        let Some(destination) = &mut self.destination else { return };
        let shares_screen = destination.is_terminal() || !output.messages.is_empty();
        let written = self.progress.make_way(shares_screen, || {
            let written = destination.write(&output.text);
            let _ = io::stderr().write_all(output.messages.as_bytes());
            written
        });
        self.tally.absorb(&output.tally);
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
            unwritten: InOrder::measuring(Output::size),
            closed: false,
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
        (!state.closed).then(|| state.unwritten.reserve_next())
    }

    /// Issues no more tickets.
    pub fn close(&self) {
        let mut state = lock(&self.state);
        state.closed = true;
        self.announce(&state);
    }

    /// Waits for the ticket's turn, and writes a part of its text.
    pub fn write_part(&self, ticket: u64, output: Output) -> io::Result<()> {
        let mut state = self.wait_while(|state| !state.is_turn_of(ticket));
        state.progress.advance(output.tally.records());
        state.write(&output);
        if state.destination.is_some() { Ok(()) } else { Err(io::ErrorKind::BrokenPipe.into()) }
    }

    /// Takes the last of a ticket's text, and writes all that is now in turn.
    pub fn hand_in(&self, ticket: u64, output: io::Result<Output>) {
        let mut state = self.wait_while(|state| {
            !state.is_turn_of(ticket) && state.unwritten.waiting_size() > BACKLOG
        });
        match output {
            Ok(output) => {
                state.progress.advance(output.tally.records());
                state.unwritten.finish(ticket, output);
            }
            Err(error) => state.fail(error.into()),
        }
        while let Some(output) = state.unwritten.pop() {
            state.write(&output);
        }
        self.announce(&state);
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
