use std::sync::Arc;
use std::time::Duration;

use super::cutoff::Cutoff;
use super::{Backend, Cancel, Gauge, Observer, Simd, Snapshot, threads};
use crate::Error;

/// Settings for a call: whether to prove uniqueness, the budget for each puzzle, the random seed,
/// and the threads and instruction set to use.
///
/// ```
/// use std::time::Duration;
///
/// let options = ninefold::Options::new().threads(2).timeout(Duration::from_secs(5));
/// ```
#[derive(Clone, Debug)]
pub struct Options {
    pub(crate) first: bool,
    pub(crate) seed: u64,
    pub(crate) timeout: Option<Duration>,
    pub(crate) max_evaluations: u64,
    pub(crate) cancel: Option<Cancel>,
    /// If this work is part of another run: what interrupts that run, and so this work too.
    pub(super) outer: Option<Arc<(Options, Cutoff)>>,
    pub(crate) backend: Backend,
    pub(crate) observer: Option<Observer>,
    pub(super) gauge: Option<Gauge>,
    threads: usize,
}

impl Options {
    /// The defaults: prove uniqueness, with no budget and seed 0, on all cores, with the best
    /// instruction set.
    #[inline]
    pub fn new() -> Self {
        Self {
            first: false,
            seed: 0,
            timeout: None,
            max_evaluations: u64::MAX,
            cancel: None,
            outer: None,
            backend: Backend::best(),
            observer: None,
            gauge: None,
            threads: 0,
        }
    }

    /// Stop at the first solution, without examining uniqueness.
    #[must_use]
    pub fn first(self, first: bool) -> Self {
        Self { first, ..self }
    }

    /// The random seed; 0 by default. A result depends only on the seed, the puzzle's index in its
    /// batch, and the other options. Threads, instruction set and platform do not change it.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Give up on a puzzle after this long. By default there is no limit, except that a stochastic
    /// solver, which cannot prove that there is no solution, stops after 60 seconds.
    #[must_use]
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout: Some(timeout), ..self }
    }

    /// Give up solving a puzzle that needs more [evaluations](crate::Work::evaluations) than this.
    /// Unlike a timeout, this limit gives the same result every time. It does not apply to counting
    /// or listing solutions.
    #[must_use]
    pub fn max_evaluations(self, max_evaluations: u64) -> Self {
        Self { max_evaluations, ..self }
    }

    /// Give up when this flag is raised.
    #[must_use]
    pub fn cancel(self, cancel: &Cancel) -> Self {
        Self { cancel: Some(cancel.clone()), ..self }
    }

    /// Lets long searches say how far they have come.
    #[doc(hidden)]
    #[must_use]
    pub fn gauge(self, gauge: &Gauge) -> Self {
        Self { gauge: Some(gauge.clone()), ..self }
    }

    /// Show each iteration to this function. An observed puzzle stays on one thread, so that its
    /// iterations come in order; the result is the same. `exact` and `sat` show nothing.
    ///
    /// ```
    /// use ninefold::{Options, Solver};
    ///
    /// let options = Options::new().observer(|snapshot| {
    ///     println!("{} {}", snapshot.work().evaluations, snapshot.best_cost());
    /// });
    /// "reseda".parse::<Solver>()?.solve(&"1.3..4.22.4..3.1".parse()?, &options);
    /// # Ok::<(), ninefold::Error>(())
    /// ```
    #[must_use]
    pub fn observer(self, observer: impl Fn(&Snapshot) + Send + Sync + 'static) -> Self {
        let observer = Observer { show: Arc::new(observer), sees_every_iteration: true };
        Self { observer: Some(observer), ..self }
    }

    /// In place of an [`observer`](Self::observer): show only the iterations that lower the best
    /// cost. They are few, so the run takes hardly any longer.
    #[must_use]
    pub fn on_improvement(self, observer: impl Fn(&Snapshot) + Send + Sync + 'static) -> Self {
        let observer = Observer { show: Arc::new(observer), sees_every_iteration: false };
        Self { observer: Some(observer), ..self }
    }

    /// Use at most this many threads, up to 1,024; 0 means one for each core.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: threads.min(threads::MAX), ..self }
    }

    /// Use this instruction set. It is an error if the processor lacks it.
    pub fn simd(self, simd: Simd) -> Result<Self, Error> {
        Ok(Self { backend: simd.backend()?, ..self })
    }

    /// The number of threads that these options allow on this machine.
    pub fn thread_count(&self) -> usize {
        if self.threads == 0 { threads::cores() } else { self.threads }
    }

    #[inline]
    pub(crate) fn is_cancelled(&self) -> bool {
        self.cancel.as_ref().is_some_and(Cancel::is_cancelled)
            || self
                .outer
                .as_deref()
                .is_some_and(|(outer, cutoff)| outer.is_cancelled() || cutoff.is_reached())
    }

    /// The number of solutions that settles a puzzle.
    #[inline]
    pub(crate) fn solutions_sought(&self) -> u64 {
        if self.first { 1 } else { 2 }
    }
}

impl Default for Options {
    fn default() -> Self {
        Self::new()
    }
}
