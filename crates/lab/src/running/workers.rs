//! Shares tasks among threads, while the calling thread tells of their progress.

use std::sync::{Mutex, mpsc};
use std::thread;
use std::time::Duration;

use ninefold::internal::lock;

use crate::Error;
use crate::error::Result;

const TICK: Duration = Duration::from_millis(100);

/// Until all tasks are done, or one has failed. `tick` is called several times a second, and at the end.
pub(crate) fn share_out<T>(
    tasks: impl Iterator<Item = T> + Send,
    threads: usize,
    work: impl Fn(T) -> Result<()> + Sync,
    mut tick: impl FnMut() -> Result<()>,
) -> Result<()> {
    let queue = Mutex::new(Some(tasks));
    let worker = || std::iter::from_fn(|| lock(&queue).as_mut()?.next()).try_for_each(&work);
    let (sender, ends) = mpsc::channel();
    thread::scope(|scope| {
        for number in 0..threads {
            let sender = sender.clone();
            let started = thread::Builder::new().spawn_scoped(scope, move || sender.send(worker()));
            if let (Err(error), 0) = (started, number) {
                return Err(Error::at("cannot start a thread", error));
            }
        }
        drop(sender);
        let watched = loop {
            match (ends.recv_timeout(TICK), tick()) {
                (Ok(Err(error)), _) | (_, Err(error)) => break Err(error),
                (Err(mpsc::RecvTimeoutError::Disconnected), _) => break Ok(()),
                _ => {}
            }
        };
        *lock(&queue) = None;
        watched
    })
}
