//! Solving, counting, and watching a solver.

use std::cell::RefCell;
use std::num::NonZeroU64;
use std::sync::atomic::{AtomicU64, Ordering};

use anyhow::Result;
use ninefold::{Cancel, Notation, Options, Snapshot, Solver};
use ninefold_operations::{CountFields, OutcomeFields, SnapshotFields};
use serde::Serialize;
use serde_json::json;

use crate::position::{Subject, clashing};
use crate::request::Request;
use crate::{Listener, answer};

thread_local! {
    /// An observer must be `Send`, and so cannot hold this itself.
    static LISTENER: RefCell<Option<Listener>> = const { RefCell::new(None) };
}

pub fn solve(request: Request) -> Result<String> {
    solve_with(request, |options, _| options)
}

fn solve_with(
    mut request: Request,
    adjust: impl FnOnce(Options, Notation) -> Options,
) -> Result<String> {
    let Subject { puzzle, notation, .. } = Subject::of(&mut request)?;
    let solver: Solver = request.take::<String>("solver")?.as_deref().unwrap_or("exact").parse()?;
    let ((options, seed), first) = (request.seeded()?, request.take("first")?.unwrap_or(false));
    request.end()?;
    solver.check(&puzzle)?;
    let outcome = solver.solve(&puzzle, &adjust(options.first(first), notation));
    let seed = solver.is_seeded().then(|| seed.to_string());
    answer(outcome.status(), OutcomeFields::new(&outcome, notation), json!({ "seed": seed }))
}

#[derive(Serialize)]
struct Frame<'a> {
    #[serde(flatten)]
    fields: SnapshotFields,
    digits: &'a [u8],
    clashing: Vec<usize>,
}

pub fn trace(mut request: Request, listener: Listener) -> Result<String> {
    let (from, every) =
        (request.take("from")?.unwrap_or(1), request.take("every")?.map_or(1, NonZeroU64::get));
    let (cancel, left) =
        (Cancel::new(), AtomicU64::new(request.take("limit")?.map_or(u64::MAX, NonZeroU64::get)));
    let outer = LISTENER.replace(Some(listener));
    let outcome = solve_with(request, |options, notation| {
        options.cancel(&cancel).observer(move |snapshot| {
            let is_due =
                snapshot.work().iterations.checked_sub(from).is_some_and(|past| past % every == 0);
            if is_due
                && !cancel.is_cancelled()
                && (!show(snapshot, notation) || left.fetch_sub(1, Ordering::Relaxed) == 1)
            {
                cancel.cancel();
            }
        })
    });
    LISTENER.set(outer);
    outcome
}

fn show(snapshot: &Snapshot, notation: Notation) -> bool {
    let (fields, grid) = (SnapshotFields::new(snapshot, notation), snapshot.grid());
    let frame = crate::json(Frame { fields, digits: grid.digits(), clashing: clashing(grid) });
    // It is taken out, so that the listener can make calls of its own.
    let listener = LISTENER.take();
    let goes_on =
        listener.as_ref().zip(frame.ok()).is_some_and(|(listener, frame)| listener.take(&frame));
    LISTENER.set(listener);
    goes_on
}

pub fn count(mut request: Request) -> Result<String> {
    let (subject, options) = (Subject::of(&mut request)?, request.timed()?);
    let limit = request.take("limit")?.map_or(1_000_000, NonZeroU64::get);
    request.end()?;
    let count = subject.puzzle.count_with(limit, &options);
    answer(count.status(), CountFields::from(count), json!({}))
}
