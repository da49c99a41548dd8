//! A running program that may hang, flood its output or leave children behind.

use std::io::{self, Read, Write};
use std::ops::ControlFlow;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, Sender, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use super::group::Group;
use crate::Lab;
use crate::error::Result;

pub(super) const MOST_OUTPUT: usize = 1 << 20;
/// The end of standard error that is kept.
const MOST_ERRORS: usize = 1 << 12;
/// A program waits if so many pieces of its output are unread.
const MOST_PIECES: usize = 256;
const TICK: Duration = Duration::from_millis(20);
/// How long a program that has escaped its group may hold the pipes open.
const LINGER: Duration = Duration::from_secs(1);
/// How long a persistent program has to end by itself, once its input is closed.
const GRACE: Duration = Duration::from_millis(200);

pub(super) enum End {
    Exited(ExitStatus),
    /// It waits for the next puzzle.
    Ready,
    Overdue,
    Flooded,
}

/// With the time at which it happened.
type Timed = (Event, Instant);

enum Event {
    Output(Vec<u8>),
    Errors(Vec<u8>),
    Exit(ExitStatus),
}

pub(super) struct Process {
    group: Group,
    input: Option<Sender<String>>,
    events: Receiver<Timed>,
    /// Output that has not been passed on as lines.
    unread: Vec<u8>,
    errors: Vec<u8>,
    is_waiting: bool,
    has_ended: bool,
}

impl Process {
    pub fn start(mut command: Command) -> io::Result<Self> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let (child, group) = Group::spawn(&mut command)?;
        let (input, events) = attend(child).inspect_err(|_| group.kill())?;
        let (unread, errors) = Default::default();
        Ok(Self {
            group,
            input: Some(input),
            events,
            unread,
            errors,
            is_waiting: false,
            has_ended: false,
        })
    }

    /// This never waits, since a program need not read its input.
    pub fn send(&mut self, text: String) {
        self.errors.clear();
        let _ = self.input.as_ref().map(|input| input.send(text));
    }

    pub fn close_input(&mut self) {
        self.input = None;
    }

    /// The last line of its standard error, to follow other words.
    pub fn complaint(&self) -> String {
        let errors = String::from_utf8_lossy(&self.errors);
        let last = errors.lines().rfind(|line| !line.trim().is_empty());
        last.map_or(String::new(), |last| format!("; {last}"))
    }

    /// Passes each line of output to `take`, until that breaks, the program ends or the time is up.
    /// The answer says which came first, and when. An interruption is an error.
    pub fn read(
        &mut self,
        started: Instant,
        timeout: Duration,
        lab: &Lab,
        mut take: impl FnMut(&str) -> ControlFlow<End>,
    ) -> Result<(End, Instant)> {
        self.is_waiting = false;
        let mut time = started;
        loop {
            if let ControlFlow::Break(end) = self.pass_lines(&mut take) {
                self.is_waiting = matches!(end, End::Ready);
                return Ok((end, time));
            }
            lab.go_on()?;
            let Some(left) = timeout.checked_sub(started.elapsed()) else {
                return Ok((End::Overdue, Instant::now()));
            };
            let Ok((event, when)) = self.events.recv_timeout(left.min(TICK)) else { continue };
            time = when;
            if let Some(status) = self.keep(event) {
                return Ok((self.read_rest(&mut take).unwrap_or(End::Exited(status)), time));
            }
        }
    }

    /// The output that is still on its way when the program has ended.
    fn read_rest(&mut self, take: &mut impl FnMut(&str) -> ControlFlow<End>) -> Option<End> {
        self.group.kill();
        let deadline = Instant::now() + LINGER;
        let mut flow = ControlFlow::Continue(());
        while let Some(left) = deadline.checked_duration_since(Instant::now())
            && let Ok((event, _)) = self.events.recv_timeout(left)
        {
            self.keep(event);
            flow = self.pass_lines(take);
            if flow.is_break() {
                break;
            }
        }
        self.has_ended = Instant::now() < deadline;
        if flow.is_continue() {
            self.unread.push(b'\n');
            flow = self.pass_lines(take);
        }
        // A program that has ended takes no more puzzles, whatever it said.
        flow.break_value().filter(|end| matches!(end, End::Flooded))
    }

    fn keep(&mut self, event: Event) -> Option<ExitStatus> {
        match event {
            Event::Exit(status) => return Some(status),
            Event::Output(bytes) => self.unread.extend(bytes),
            Event::Errors(bytes) => {
                self.errors.extend(bytes);
                self.errors.drain(..self.errors.len().saturating_sub(MOST_ERRORS));
            }
        }
        None
    }

    fn pass_lines(&mut self, take: &mut impl FnMut(&str) -> ControlFlow<End>) -> ControlFlow<End> {
        let mut passed = 0;
        let lines = self.unread.split_inclusive(|&byte| byte == b'\n');
        let flow = lines.take_while(|line| line.ends_with(b"\n")).try_for_each(|line| {
            passed += line.len();
            take(String::from_utf8_lossy(line).trim_end_matches(['\n', '\r']))
        });
        self.unread.drain(..passed);
        if self.unread.len() > MOST_OUTPUT { ControlFlow::Break(End::Flooded) } else { flow }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.close_input();
        let deadline = Instant::now() + GRACE;
        while self.is_waiting
            && let Some(left) = deadline.checked_duration_since(Instant::now())
            && let Ok((event, _)) = self.events.recv_timeout(left)
            && self.keep(event).is_none()
        {}
        if !self.has_ended {
            self.group.kill();
            self.group.kill_strays();
        }
    }
}

/// Threads feed the program, read it and wait for it. Each ends when its pipe closes.
fn attend(mut child: Child) -> io::Result<(Sender<String>, Receiver<Timed>)> {
    let ((sender, events), (input, texts)) =
        (mpsc::sync_channel(MOST_PIECES), mpsc::channel::<String>());
    forward(child.stdout.take(), Event::Output, sender.clone())?;
    forward(child.stderr.take(), Event::Errors, sender.clone())?;
    if let Some(mut pipe) = child.stdin.take() {
        let feed = move || texts.iter().try_for_each(|text| pipe.write_all(text.as_bytes()));
        thread::Builder::new().spawn(feed)?;
    }
    let wait =
        move || drop(child.wait().map(|status| sender.send((Event::Exit(status), Instant::now()))));
    thread::Builder::new().spawn(wait)?;
    Ok((input, events))
}

fn forward(
    pipe: Option<impl Read + Send + 'static>,
    event: fn(Vec<u8>) -> Event,
    sender: SyncSender<Timed>,
) -> io::Result<()> {
    let Some(mut pipe) = pipe else { return Ok(()) };
    let read_all = move || {
        let mut buffer = [0; 1 << 14];
        while let Ok(length @ 1..) = pipe.read(&mut buffer)
            && sender.send((event(buffer[..length].to_vec()), Instant::now())).is_ok()
        {}
    };
    thread::Builder::new().spawn(read_all).map(drop)
}
