//! The engine for JavaScript: one function from JSON to JSON. `page/ninefold/ninefold.js` wraps it, and
//! `ninefold.d.ts` there describes each call.

mod making;
mod position;
mod request;
mod solving;
mod teaching;

use anyhow::{Result, bail};
use ninefold::Solver;
use ninefold_operations::SolverFields;
use request::Request;
use wasm_bindgen::prelude::*;

#[cfg(all(target_arch = "wasm32", not(target_feature = "simd128")))]
compile_error!("the page needs SIMD; RUSTFLAGS hides the flags in .cargo/config.toml");

#[wasm_bindgen]
extern "C" {
    /// Takes a trace's snapshots.
    pub type Listener;

    /// The result is whether to go on.
    #[wasm_bindgen(method)]
    fn take(this: &Listener, snapshot: &str) -> bool;
}

/// Makes the call of this name. The subject, the options and the result are JSON.
#[wasm_bindgen]
pub fn call(
    name: &str,
    subject: &str,
    options: &str,
    listener: Listener,
) -> Result<String, JsError> {
    dispatch(name, Request::new(subject, options), listener)
        .map_err(|error| JsError::new(&format!("{error:#}")))
}

fn dispatch(name: &str, request: Result<Request>, listener: Listener) -> Result<String> {
    let request = request?;
    match name {
        "read" => position::read(request),
        "describe" => position::describe(request),
        "draw" => position::draw(request),
        "solve" => solving::solve(request),
        "trace" => solving::trace(request, listener),
        "count" => solving::count(request),
        "rate" => teaching::rate(request),
        "hint" => teaching::teach(request, true),
        "explain" => teaching::teach(request, false),
        "check" => teaching::check(request),
        "generate" => making::generate(request),
        "canonical" => making::canonical(request),
        "shuffle" => making::shuffle(request),
        "print" => making::print(request),
        "solvers" => json(Solver::catalogue().iter().map(SolverFields::from).collect::<Vec<_>>()),
        _ => bail!("there is no call {name}"),
    }
}

fn json(value: impl serde::Serialize) -> Result<String> {
    Ok(serde_json::to_string(&value)?)
}

/// A status, with the fields of a result and any more beside it.
#[derive(serde::Serialize)]
struct Answer<T, U> {
    status: &'static str,
    #[serde(flatten)]
    fields: T,
    #[serde(flatten)]
    more: U,
}

fn answer(
    status: ninefold::Status,
    fields: impl serde::Serialize,
    more: serde_json::Value,
) -> Result<String> {
    json(Answer { status: status.name(), fields, more })
}
