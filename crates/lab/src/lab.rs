use std::fmt;
use std::sync::Arc;

use ninefold::{Cancel, Options, Simd};

use crate::Error;
use crate::error::{Result, ensure};
use crate::presentation::{Measure, Presentation};

/// Runs experiments and writes their reports. Its settings affect the speed of the work and the
/// look of the report. They do not affect what the solvers find.
#[derive(Clone)]
pub struct Lab {
    /// The threads, the instruction set and the cancellation.
    pub(crate) options: Options,
    pub(crate) simd: Simd,
    pub(crate) cancel: Cancel,
    pub(crate) presentation: Presentation,
    pub(crate) progress: Arc<Progress>,
    pub(crate) note: Arc<dyn Fn(&str) + Send + Sync>,
}

type Progress = dyn Fn(&str, u64, u64) + Send + Sync;

impl Lab {
    /// A lab that uses all cores and reports no progress.
    pub fn new() -> Self {
        Self {
            options: Options::new(),
            simd: Simd::Auto,
            cancel: Cancel::new(),
            presentation: Presentation::default(),
            progress: Arc::new(|_, _, _| ()),
            note: Arc::new(|_| ()),
        }
    }

    /// Make this many runs at a time, each on one thread; 0 means one for each core.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self { options: self.options.threads(threads), ..self }
    }

    /// Use this instruction set. It is an error if the processor lacks it.
    pub fn simd(self, simd: Simd) -> std::result::Result<Self, Error> {
        Ok(Self { options: self.options.simd(simd)?, simd, ..self })
    }

    /// Judge solvers by this. By default that is evaluations if they are the budget, and else time.
    #[must_use]
    pub fn measure(mut self, measure: Measure) -> Self {
        self.presentation.measure = Some(measure);
        self
    }

    /// Show only these columns of a table, in this order. Tables and columns have the names of their
    /// CSV files and headers; `summary` stands for both `time` and `evaluations`.
    #[must_use]
    pub fn columns(
        mut self,
        table: &str,
        columns: impl IntoIterator<Item = impl fmt::Display>,
    ) -> Self {
        let columns = columns.into_iter().map(|column| column.to_string()).collect();
        self.presentation.columns.push((table.trim().to_owned(), columns));
        self
    }

    /// Stop with an error when this flag is raised. The finished runs are kept.
    #[must_use]
    pub fn cancel(self, cancel: &Cancel) -> Self {
        Self { options: self.options.cancel(cancel), cancel: cancel.clone(), ..self }
    }

    /// Calls this function several times a second with the name of the current stage, the number of
    /// its runs that are finished, and their total.
    #[must_use]
    pub fn on_progress(self, progress: impl Fn(&str, u64, u64) + Send + Sync + 'static) -> Self {
        Self { progress: Arc::new(progress), ..self }
    }

    /// Calls this function with each message for the user, such as which random seed was chosen.
    #[must_use]
    pub fn on_note(self, note: impl Fn(&str) + Send + Sync + 'static) -> Self {
        Self { note: Arc::new(note), ..self }
    }

    /// With an experiment file's choices for the report, where this lab has made none.
    pub(crate) fn presenting(&self, fallback: &Presentation) -> Self {
        Self { presentation: self.presentation.over(fallback), ..self.clone() }
    }

    pub(crate) fn seed(&self, known: Option<u64>) -> u64 {
        known.unwrap_or_else(|| {
            let seed = ninefold_operations::draw_seed();
            (self.note)(&format!("seed {seed}; repeat this run with --seed {seed}"));
            seed
        })
    }

    pub(crate) fn go_on(&self) -> Result<()> {
        ensure!(!self.cancel.is_cancelled(), "interrupted; the same call resumes the work");
        Ok(())
    }
}

impl Default for Lab {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Lab {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Lab").field("options", &self.options).finish_non_exhaustive()
    }
}
