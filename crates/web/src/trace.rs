//! Solving, with a function of JavaScript's that sees the iterations.

use std::cell::RefCell;

use anyhow::Result;
use ninefold_operations::Operation;
use ninefold_operations::solve::Solve;
use ninefold_operations::trace::{Frame, TraceRequest};
use wasm_bindgen::prelude::*;

use crate::arguments::Arguments;
use crate::calls::json;

#[wasm_bindgen]
extern "C" {
    /// Takes a trace's snapshots.
    pub type Listener;

    /// The result is whether to go on.
    #[wasm_bindgen(method)]
    fn take(this: &Listener, snapshot: &str) -> bool;
}

thread_local! {
    /// An observer must be `Send`, and so cannot hold this itself.
    static LISTENER: RefCell<Option<Listener>> = const { RefCell::new(None) };
}

pub fn trace(mut arguments: Arguments, listener: Listener) -> Result<String> {
    let (subject, options) = (arguments.puzzle()?, arguments.timed()?);
    let options = arguments.part::<TraceRequest>()?.observe(options, subject.notation, show);
    let solve = Solve::new(arguments.request()?)?;
    let outer = LISTENER.replace(Some(listener));
    let outcome = solve.run(&subject, &options);
    LISTENER.set(outer);
    json(solve.respond(&subject, &outcome?))
}

fn show(frame: &Frame) -> bool {
    // It is taken out, so that the listener can make calls of its own.
    let listener = LISTENER.take();
    let both = listener.as_ref().zip(json(frame).ok());
    let goes_on = both.is_some_and(|(listener, frame)| listener.take(&frame));
    LISTENER.set(listener);
    goes_on
}
