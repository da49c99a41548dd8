//! What every solver shares: options, budgets, random streams, outcomes, parameters and threads.

mod algorithm;
mod cancel;
mod cutoff;
mod fork;
mod gauge;
mod in_order;
mod options;
mod outcome;
mod parameter;
mod pause;
mod random;
pub(crate) mod schedule;
mod simd;
mod snapshot;
mod stop;
pub(crate) mod threads;

pub use algorithm::{Algorithm, Run};
pub use cancel::Cancel;
pub(crate) use cutoff::Instant;
pub(crate) use fork::{Fork, SharedRun};
pub use gauge::{Gauge, Reading};
pub use in_order::InOrder;
pub use options::Options;
pub use outcome::{Outcome, Status, Work};
pub(crate) use parameter::Arguments;
pub use parameter::Parameter;
pub(crate) use pause::{Paused, pause};
pub use random::Random;
pub use simd::Simd;
pub(crate) use simd::{Backend, on_backend};
pub(crate) use snapshot::{Best, Observer, State};
pub use snapshot::{Snapshot, Value};
pub use stop::Stop;
pub(crate) use stop::Stopped;
