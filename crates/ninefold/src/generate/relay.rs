//! Legs run on all threads and are taken in order, so that threads never change the puzzles.

use std::collections::{BTreeMap, HashSet};
use std::sync::{Condvar, Mutex, PoisonError};

use super::leg::{Haul, Leg, Note};
use super::order::Order;
use crate::Error;
use crate::grid::{Grid, Puzzle};
use crate::run::race::MOST_AHEAD;
use crate::run::threads::{self, lock};
use crate::run::{Cancel, Options, Random, Run};

/// A solver is given up if it fails this often before it comes by any puzzle at all.
const MOST_FAILURES: u64 = 50;

/// How far a [`Generator`](super::Generator) has come.
#[derive(Clone, Debug, Default)]
pub struct Progress {
    made: u64,
    tried: u64,
    audited: u64,
    ambiguous: u64,
    nearest: Option<(u32, Puzzle)>,
}

impl Progress {
    /// The puzzles handed over.
    pub const fn made(&self) -> u64 {
        self.made
    }

    /// The puzzles looked at. This depends on the threads.
    pub const fn tried(&self) -> u64 {
        self.tried
    }

    /// The puzzles that a chosen solver took as proper.
    pub const fn audited(&self) -> u64 {
        self.audited
    }

    /// Those of them that have several solutions, and were held back.
    pub const fn ambiguous(&self) -> u64 {
        self.ambiguous
    }

    /// The search's best try at the next puzzle. On a pattern it may have several solutions.
    pub fn nearest(&self) -> Option<&Puzzle> {
        self.nearest.as_ref().map(|(_, puzzle)| puzzle)
    }
}

type Receiver<'a> = dyn FnMut(&[Puzzle], &Progress) + Send + 'a;

struct Relay<'a> {
    count: u64,
    /// The legs below these numbers are handed out, and taken.
    started: u64,
    taken: u64,
    waiting: BTreeMap<u64, Haul>,
    waiting_puzzles: u64,
    canonical_forms: HashSet<Grid>,
    is_over: bool,
    progress: Progress,
    receive: &'a mut Receiver<'a>,
}

impl<'a> Relay<'a> {
    fn new(count: u64, receive: &'a mut Receiver<'a>) -> Self {
        let (waiting, canonical_forms, progress) = Default::default();
        let (started, taken, waiting_puzzles, is_over) = (0, 0, 0, count == 0);
        Self {
            count,
            started,
            taken,
            waiting,
            waiting_puzzles,
            canonical_forms,
            is_over,
            progress,
            receive,
        }
    }

    fn finish(self, order: &Order) -> Result<Progress, Error> {
        match &order.solver {
            Some(solver) if self.has_given_up(order) => Err(Error::new(format!(
                "{solver} came by no puzzle in {MOST_FAILURES} attempts; it may need more evaluations"
            ))),
            _ => Ok(self.progress),
        }
    }

    fn is_far_ahead(&self) -> bool {
        self.progress.made + self.waiting_puzzles >= self.count || self.waiting.len() >= MOST_AHEAD
    }

    fn has_given_up(&self, order: &Order) -> bool {
        order.solver.is_some() && self.progress.audited == 0 && self.taken >= MOST_FAILURES
    }

    fn hand_in(&mut self, number: u64, haul: Haul, order: &Order) {
        self.waiting_puzzles += haul.puzzles.len() as u64;
        self.waiting.insert(number, haul);
        while !self.is_over
            && let Some(Haul { mut puzzles, canonical_forms, audited, ambiguous }) =
                self.waiting.remove(&self.taken)
        {
            self.taken += 1;
            self.waiting_puzzles -= puzzles.len() as u64;
            let mut forms = canonical_forms.into_iter();
            puzzles.retain(|_| forms.next().is_none_or(|form| self.canonical_forms.insert(form)));
            puzzles.truncate((self.count - self.progress.made).try_into().unwrap_or(usize::MAX));

            let progress = &mut self.progress;
            progress.made += puzzles.len() as u64;
            progress.audited += audited;
            progress.ambiguous += ambiguous;
            progress.nearest.take_if(|_| !puzzles.is_empty());
            (self.receive)(&puzzles, progress);
            self.is_over = self.progress.made == self.count || self.has_given_up(order);
        }
    }

    fn note(&mut self, tried: usize, nearest: Option<(u32, &Puzzle)>) {
        self.progress.tried += tried as u64;
        if let Some((cost, puzzle)) = nearest
            && self.progress.nearest.as_ref().is_none_or(|(best, _)| cost < *best)
        {
            self.progress.nearest = Some((cost, puzzle.clone()));
        }
        (self.receive)(&[], &self.progress);
    }
}

/// Ends the relay when any thread leaves it, even by a panic in the receiver.
struct Ending<'a, 'b>(&'a Mutex<Relay<'b>>, &'a Condvar, &'a Cancel);

impl Drop for Ending<'_, '_> {
    fn drop(&mut self) {
        lock(self.0).is_over = true;
        self.1.notify_all();
        self.2.cancel();
    }
}

pub(super) fn run<'a>(
    order: &Order,
    count: u64,
    options: &Options,
    receive: &'a mut Receiver<'a>,
) -> Result<Progress, Error> {
    let relay = Mutex::new(Relay::new(count, receive));
    let (changed, over) = (Condvar::new(), Cancel::new());
    let run = start(options).abandoned_on(&over);

    threads::run_on(options.thread_count(), || {
        let _ending = Ending(&relay, &changed, &over);
        loop {
            let waited =
                changed.wait_while(lock(&relay), |relay| !relay.is_over && relay.is_far_ahead());
            let mut state = waited.unwrap_or_else(PoisonError::into_inner);
            if state.is_over {
                return;
            }
            let number = state.started;
            state.started += 1;
            drop(state);

            let note = &|tried, nearest: Option<(u32, &Puzzle)>| lock(&relay).note(tried, nearest);
            let Some(haul) = make(order, number, count, options, &run, note) else { return };
            lock(&relay).hand_in(number, haul, order);
            changed.notify_all();
        }
    });
    relay.into_inner().unwrap_or_else(PoisonError::into_inner).finish(order)
}

/// Takes legs that were made elsewhere, in their order.
pub(super) fn assemble<'a>(
    order: &Order,
    count: u64,
    mut legs: impl Iterator<Item = Haul>,
    receive: &'a mut Receiver<'a>,
) -> Result<Progress, Error> {
    let mut relay = Relay::new(count, receive);
    while !relay.is_over
        && let Some(haul) = legs.next()
    {
        relay.hand_in(relay.taken, haul, order);
    }
    relay.finish(order)
}

/// The run of which each leg is a part.
pub(super) fn start(options: &Options) -> Run {
    let mut run = Run::start_unmetered(&options.clone().threads(1).first(false));
    run.options.observer = None;
    run
}

pub(super) fn make(
    order: &Order,
    number: u64,
    count: u64,
    options: &Options,
    run: &Run,
    note: &Note,
) -> Option<Haul> {
    let (random, budget) = (Random::new(options.seed, number), options.max_evaluations);
    let haul = Leg { order, random, run, budget, note }.run(count);
    // A search that was cut short may have given a wrong answer.
    (!run.is_interrupted()).then_some(haul)
}
