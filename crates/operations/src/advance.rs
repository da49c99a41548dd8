//! A solver's run, as far as a chosen iteration.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use ninefold::internal::{Stepper, lock};
use ninefold::{Error, Options};
use serde::{Deserialize, Serialize};

use crate::operation::{Operation, Subject};
use crate::shared::position::Played;
use crate::shared::settings::time_limit;
use crate::solve::{Solve, SolveResponse};
use crate::trace::Frame;

const USUAL_TIME: Duration = Duration::from_secs(60);

/// Which iterations of a run to report on.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Stride", optional_fields))]
pub struct Stride {
    /// The last iteration to make.
    pub to: u64,
    /// Leave out the restarts up to this iteration.
    pub after: Option<u64>,
}

/// How a run stands.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Standing {
    /// Its last iteration so far. `exact` and `sat` show none.
    snapshot: Option<Frame>,
    /// For each restart, the iteration that followed it.
    restarts: Vec<u64>,
    /// Null until it has ended.
    outcome: Option<SolveResponse>,
    out_of_time: bool,
}

/// A run that waits until it is asked for more.
pub struct SteppedRun {
    solve: Solve,
    subject: Played,
    stepper: Stepper,
    seen: Arc<Mutex<Seen>>,
}

#[derive(Default)]
struct Seen {
    last: Option<Frame>,
    restarts: Vec<u64>,
}

impl SteppedRun {
    /// The `timeout` is in seconds of work.
    pub fn new(solve: Solve, subject: Played, timeout: Option<f64>) -> Result<Self, Error> {
        solve.solver.check(subject.puzzle())?;
        let (seen, notation) = (Arc::<Mutex<Seen>>::default(), subject.notation);
        let own = Arc::clone(&seen);
        let stepper = Stepper::new(
            solve.solver.clone(),
            subject.puzzle.clone(),
            solve.options(&Options::new()),
            timeout.map_or(Ok(USUAL_TIME), time_limit)?,
            move |snapshot| {
                let (mut seen, work) = (lock(&own), snapshot.work());
                seen.restarts.resize(work.restarts as usize, work.iterations);
                seen.last = Some(Frame::new(snapshot, notation));
            },
        );
        Ok(Self { solve, subject, stepper, seen })
    }

    /// It never goes back.
    pub fn advance(&mut self, Stride { to, after }: Stride) -> Standing {
        self.stepper.advance_to(to);
        let seen = lock(&self.seen);
        let known = seen.restarts.partition_point(|&own| own <= after.unwrap_or(0));
        Standing {
            snapshot: seen.last.clone(),
            restarts: seen.restarts[known..].to_vec(),
            outcome: self.stepper.outcome().map(|own| self.solve.respond(&self.subject, own)),
            out_of_time: self.stepper.is_out_of_time(),
        }
    }
}
