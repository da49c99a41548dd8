use std::fmt;
use std::sync::Arc;

use ninefold::{Cancel, Options, Simd};

use crate::Error;
use crate::error::{Result, ensure};

/// Runs experiments and writes their reports. Its settings change how quickly results come, but not
/// which.
#[derive(Clone)]
pub struct Lab {
    /// The threads, the instruction set and the cancellation.
    pub(crate) options: Options,
    pub(crate) simd: Simd,
    pub(crate) cancel: Cancel,
    pub(crate) progress: Arc<Progress>,
    pub(crate) note: Arc<dyn Fn(&str) + Send + Sync>,
}

type Progress = dyn Fn(&str, u64, u64) + Send + Sync;

impl Lab {
    /// A silent lab on all cores.
    pub fn new() -> Self {
        Self {
            options: Options::new(),
            simd: Simd::Auto,
            cancel: Cancel::new(),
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

    /// Stop with an error when this flag is raised. The finished runs are kept.
    #[must_use]
    pub fn cancel(self, cancel: &Cancel) -> Self {
        Self { options: self.options.cancel(cancel), cancel: cancel.clone(), ..self }
    }

    /// Tell this function, several times a second, the stage's name, its finished runs and its total.
    #[must_use]
    pub fn on_progress(self, progress: impl Fn(&str, u64, u64) + Send + Sync + 'static) -> Self {
        Self { progress: Arc::new(progress), ..self }
    }

    /// Tell this function what people should know, such as a seed that was drawn.
    #[must_use]
    pub fn on_note(self, note: impl Fn(&str) + Send + Sync + 'static) -> Self {
        Self { note: Arc::new(note), ..self }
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
