use std::panic::resume_unwind;
use std::thread;

/// Does two pieces of work at once, or one after the other if no thread can be had.
pub(crate) fn beside<A: Send, B>(
    first: impl Fn() -> A + Sync,
    second: impl FnOnce() -> B,
) -> (A, B) {
    thread::scope(|scope| {
        let (started, second) = (thread::Builder::new().spawn_scoped(scope, &first), second());
        match started {
            Ok(thread) => (thread.join().unwrap_or_else(|panic| resume_unwind(panic)), second),
            Err(_) => (first(), second),
        }
    })
}
