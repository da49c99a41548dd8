//! A run that can be left between two iterations, and taken up again.
//!
//! Such a run is a future, since that lets it keep its state and all that this borrows. Nothing ever
//! wakes it: each poll makes one iteration.

use std::pin::Pin;
use std::task::Poll;

/// A run in progress, which ends with a `T`.
pub type Paused<T> = Pin<Box<dyn Future<Output = T>>>;

/// Hands control back to the caller, once.
pub async fn pause() {
    let mut is_resumed = false;
    let poll = |_: &mut std::task::Context| match std::mem::replace(&mut is_resumed, true) {
        true => Poll::Ready(()),
        false => Poll::Pending,
    };
    std::future::poll_fn(poll).await;
}
