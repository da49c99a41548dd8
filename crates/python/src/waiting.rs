//! Work without the GIL that still answers Ctrl-C. Python runs signal handlers only on its main thread,
//! and only when it is asked to.

use std::cell::{Cell, RefCell};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use ninefold::{Cancel, Options};
use pyo3::prelude::*;

use crate::settings::Any;

const TICK: Duration = Duration::from_millis(40);

thread_local! {
    /// `None` unless this thread is within [`here`].
    static NEXT_LOOK: Cell<Option<Instant>> = const { Cell::new(None) };
    static RAISED: RefCell<Option<PyErr>> = const { RefCell::new(None) };
}

/// For work that keeps the calling thread busy throughout. That thread looks for signals as it goes,
/// which costs a short call next to nothing.
pub fn here<T: Send>(
    py: Python,
    options: Options,
    work: impl FnOnce(&Options) -> T + Send,
) -> PyResult<T> {
    let options = options.cancel(&Cancel::polling(is_signalled));
    let outer = NEXT_LOOK.replace(Some(Instant::now() + TICK));
    let result = py.detach(|| work(&options));
    NEXT_LOOK.set(outer);
    RAISED.take().map_or(Ok(result), Err)
}

fn is_signalled() -> bool {
    if NEXT_LOOK.get().is_none_or(|time| Instant::now() < time) {
        return false;
    }
    let raised = Python::try_attach(|py| py.check_signals()).and_then(Result::err);
    NEXT_LOOK.set(Some(Instant::now() + TICK));
    raised.map(|error| RAISED.set(Some(error))).is_some()
}

/// For any work: it gets a thread of its own, and the calling one watches. That also calls `tick`, which
/// can stop the work by raising an exception.
pub fn beside<T: Send>(
    py: Python,
    tick: Option<&Any>,
    work: impl FnOnce(&Cancel) -> T + Send,
) -> PyResult<T> {
    let (cancel, tick) = (&Cancel::new(), tick.map(Bound::as_unbound));
    let look = |py: Python| {
        py.check_signals().and_then(|()| tick.map_or(Ok(()), |tick| tick.call0(py).map(drop)))
    };
    py.detach(|| {
        thread::scope(|scope| {
            let (sender, ended) = mpsc::channel::<()>();
            let worker = thread::Builder::new().spawn_scoped(scope, move || {
                let _until_the_end = sender;
                work(cancel)
            })?;
            while ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                if let Some(Err(error)) = Python::try_attach(look) {
                    cancel.cancel();
                    return Err(error);
                }
            }
            Ok(worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
        })
    })
}
