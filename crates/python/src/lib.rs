//! `ninefold._native`. It takes Python's values and gives plain ones back; the package beside it
//! makes the public results of them. `_native.pyi` declares what is here.

mod batch;
mod input;
mod lab;
mod making;
mod reading;
mod rows;
mod settings;
mod single;
mod teaching;
mod waiting;

use std::fmt::Display;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

fn refusal(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use crate::batch::{canonical_batch, count_batch, rate_batch, shuffle_batch, solve_batch};
    #[pymodule_export]
    use crate::lab::{Experiment, columns, merge, report, run_shard};
    #[pymodule_export]
    use crate::making::{assemble, check_order, generate, make_legs};
    #[pymodule_export]
    use crate::reading::{Records, lines};
    #[pymodule_export]
    use crate::rows::stack;
    #[pymodule_export]
    use crate::settings::{seed_or_drawn, whole_number};
    #[pymodule_export]
    use crate::single::{Estimate, canonical, count, draw, line, rate, shuffle, solve, solvers};
    #[pymodule_export]
    use crate::teaching::{Pictures, teach};

    #[pymodule_export]
    const STORED: [&str; 7] = ninefold_lab::internal::STORED;
    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
