use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::error::{Result, ensure};

/// What ends a run.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Budget {
    /// In seconds.
    pub timeout: f64,
    pub max_evaluations: Option<u64>,
    /// It goes on after the first solution, to prove it unique.
    pub prove: bool,
}

impl Budget {
    pub fn check(&self) -> Result<()> {
        ensure!(self.timeout > 0.0, "the timeout must be above zero");
        ensure!(self.max_evaluations != Some(0), "max-evaluations must be at least 1");
        Ok(())
    }

    pub fn time_limit(&self) -> Duration {
        Duration::try_from_secs_f64(self.timeout).unwrap_or(Duration::MAX)
    }

    pub fn evaluations(&self) -> u64 {
        self.max_evaluations.unwrap_or(u64::MAX)
    }
}
