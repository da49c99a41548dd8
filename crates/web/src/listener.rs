//! A function of JavaScript's that hears from a call while it works.

use std::cell::RefCell;

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// Takes a trace's snapshots, or new puzzles.
    pub type Listener;

    /// The result is whether to go on.
    #[wasm_bindgen(method)]
    fn take(this: &Listener, news: &str) -> bool;
}

thread_local! {
    /// The library's callbacks must be `Send`, and so cannot hold this themselves.
    static LISTENER: RefCell<Option<Listener>> = const { RefCell::new(None) };
}

/// During this work, [`tell`] reaches the listener.
pub fn listening<T>(listener: Listener, work: impl FnOnce() -> T) -> T {
    let outer = LISTENER.replace(Some(listener));
    let result = work();
    LISTENER.set(outer);
    result
}

/// The result is whether to go on.
pub fn tell(news: &impl serde::Serialize) -> bool {
    // It is taken out, so that the listener can make calls of its own.
    let listener = LISTENER.take();
    let both = listener.as_ref().zip(serde_json::to_string(news).ok());
    let goes_on = both.is_some_and(|(listener, news)| listener.take(&news));
    LISTENER.set(listener);
    goes_on
}
