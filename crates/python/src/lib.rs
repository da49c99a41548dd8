//! `ninefold._native`. It turns Python's values into the operations' requests, and their outputs into
//! Python's values. `_native.pyi` declares what is here.

mod batch;
mod error;
mod function;
mod input;
mod lab;
mod making;
mod reading;
mod results;
mod rows;
mod scoring;
mod settings;
mod single;
mod teaching;
mod tuning;
mod waiting;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    #[pymodule_export]
    use crate::batch::{canonical_batch, count_batch, rate_batch, shuffle_batch, solve_batch};
    #[pymodule_export]
    use crate::lab::{Experiment, columns, merge, run_shard};
    #[pymodule_export]
    use crate::making::{assemble, check_request, generate, make_batches};
    #[pymodule_export]
    use crate::reading::{Records, lines};
    #[pymodule_export]
    use crate::rows::{Listed, digits_of};
    #[pymodule_export]
    use crate::scoring::{Credit, score, score_batch};
    #[pymodule_export]
    use crate::settings::{seed_or_drawn, whole_number};
    #[pymodule_export]
    use crate::single::{
        Estimate, call, canonical, count, draw, grid, rate, rules_of, shuffle, solve, solvers,
    };
    #[pymodule_export]
    use crate::teaching::{Pictures, teach};
    #[pymodule_export]
    use crate::tuning::{run_jobs, tune};

    #[pymodule_export]
    const STORED: [&str; 7] = ninefold_lab::internal::STORED;
    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
