//! What every solver shares: options, budgets, random streams, outcomes and parameters.

mod algorithm;
mod cancel;
mod options;
mod outcome;
mod parameter;
pub(crate) mod race;
mod random;
mod simd;
mod snapshot;
pub(crate) mod threads;

pub use algorithm::{Algorithm, Run};
pub use cancel::Cancel;
pub use options::Options;
pub use outcome::{Outcome, Status, Work};
pub(crate) use parameter::Arguments;
pub use parameter::Parameter;
pub use random::Random;
pub use simd::Simd;
pub(crate) use simd::{Backend, on_backend};
pub(crate) use snapshot::{Best, Observer, State};
pub use snapshot::{Snapshot, Value};
