//! What every solver shares: options, budgets, random streams, outcomes and parameters.

mod algorithm;
mod cancel;
mod options;
mod outcome;
mod parameter;
mod random;
mod simd;
pub(crate) mod threads;

pub use algorithm::{Algorithm, Run};
pub use cancel::Cancel;
pub use options::Options;
pub use outcome::{Outcome, Status, Work};
pub use parameter::Parameter;
pub(crate) use parameter::{Arguments, Kind};
pub use random::Random;
pub use simd::Simd;
pub(crate) use simd::{Backend, on_backend};
