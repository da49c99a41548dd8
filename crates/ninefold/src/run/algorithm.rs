use std::sync::Arc;
use std::time::Duration;

use super::cutoff::Cutoff;
use super::{Best, Cancel, Options, Outcome, Paused, Random, Reading, Snapshot, State, Work};
use crate::Error;
use crate::grid::{Grid, Puzzle};

/// A way to solve puzzles. [`Solver::custom`](crate::Solver::custom) gives one of your own the
/// same batches, threads, seeds and budgets as the built-in ones.
///
/// ```
/// use ninefold::{Algorithm, Grid, Options, Outcome, Puzzle, Run, Solver, Status};
///
/// /// Fills the blanks at random until the grid is right.
/// struct Monkey;
///
/// impl Algorithm for Monkey {
///     fn solve(&self, puzzle: &Puzzle, run: &mut Run) -> Outcome {
///         let (shape, mut random) = (puzzle.shape(), run.random());
///         while run.evaluate(1) {
///             let mut digits = puzzle.givens().digits().to_vec();
///             for blank in digits.iter_mut().filter(|digit| **digit == 0) {
///                 *blank = 1 + random.below(shape.side()) as u8;
///             }
///             let grid = Grid::from_digits(shape, &digits).expect("the digits are in range");
///             if puzzle.is_solved_by(&grid) {
///                 return Outcome::solved(grid);
///             }
///         }
///         Outcome::unknown()
///     }
/// }
///
/// let monkey = Solver::custom("monkey", Monkey);
/// let options = Options::new().seed(1).max_evaluations(10_000);
/// assert_eq!(monkey.solve(&"12.43.122143432.".parse()?, &options).status(), Status::Solved);
/// # Ok::<(), ninefold::Error>(())
/// ```
pub trait Algorithm: Send + Sync {
    /// Solves a puzzle, or returns early when `run` says to stop. The puzzle's givens never clash.
    fn solve(&self, puzzle: &Puzzle, run: &mut Run) -> Outcome;

    /// Whether the algorithm can handle the rule with this [name](crate::Rules::catalogue). A
    /// puzzle with any other rule gets the status unsupported, and is never passed to `solve`. The
    /// default is no rules, so the algorithm gets only puzzles with rows, columns and boxes.
    fn supports(&self, _rule: &str) -> bool {
        false
    }

    /// Refuses a puzzle that the built-in parameters do not fit; `solve` then never gets it.
    #[doc(hidden)]
    fn check(&self, _puzzle: &Puzzle) -> Result<(), Error> {
        Ok(())
    }

    /// The same run as `solve` makes on one thread, with a pause after each iteration.
    #[doc(hidden)]
    fn solve_with_pauses(self: Arc<Self>, _: Puzzle, _: Run) -> Option<Paused<(Outcome, Run)>> {
        None
    }
}

/// What an algorithm is given for one puzzle: its goal, its random numbers and its budget. The
/// algorithm also counts its work here.
#[derive(Clone, Debug)]
pub struct Run {
    pub(crate) options: Options,
    index: u64,
    cutoff: Cutoff,
    pub(crate) work: Work,
    pub(crate) best: Option<Best>,
    /// An empty grid with the rules by which shown grids are judged, if the puzzle has any.
    rules: Option<Box<Grid>>,
    /// The best cost when the observer was last called.
    pub(super) shown_cost: Option<u32>,
}

impl Run {
    /// Starts the clock for the puzzle at this index.
    pub(crate) fn start(options: &Options, index: u64) -> Self {
        let mut cutoff = Cutoff::default();
        if let Some(timeout) = options.timeout {
            cutoff.start_clock(timeout);
        }
        let (work, best, rules, shown_cost) = Default::default();
        Self { options: options.clone(), index, cutoff, work, best, rules, shown_cost }
    }

    pub(crate) fn under_rules_of(self, puzzle: &Puzzle) -> Self {
        Self { rules: puzzle.givens().rule_set().map(|_| puzzle.givens().blank().into()), ..self }
    }

    /// Sets a deadline, unless the options have a timeout.
    pub(crate) fn limit_time(&mut self, limit: Duration) {
        if self.options.timeout.is_none() {
            self.cutoff.start_clock(limit);
        }
    }

    /// The threads that may work on this one puzzle.
    pub(crate) fn thread_count(&self) -> usize {
        if self.options.observer.is_some() { 1 } else { self.options.thread_count() }
    }

    pub(crate) const fn affords(&self, work: Work) -> bool {
        work.evaluations <= self.options.max_evaluations
    }

    /// A run with no limit on its evaluations.
    pub(crate) fn start_unmetered(options: &Options) -> Self {
        let mut run = Self::start(options, 0);
        run.options.max_evaluations = u64::MAX;
        run
    }

    pub(crate) fn abandoned_on(mut self, flag: &Cancel) -> Self {
        self.cutoff.abandon = Some(flag.clone());
        self
    }

    /// Options for a part of this run's work, which is cancelled when this run is interrupted.
    pub(crate) fn inner_options(&self) -> Options {
        let mut options = self.options.clone();
        // The longest timeout keeps a solver from setting its own.
        options.timeout = Some(Duration::MAX);
        options.outer = Some((self.options.clone(), self.cutoff.clone()).into());
        options
    }

    /// Whether one solution is enough, so that uniqueness need not be examined.
    pub const fn first_is_enough(&self) -> bool {
        self.options.first
    }

    /// The random numbers for this puzzle. Each call starts the same stream from its beginning, so
    /// call it once and keep the result.
    pub fn random(&self) -> Random {
        Random::new(self.options.seed, self.index)
    }

    /// Spends this many evaluations from the budget; call it before doing the work. `false` means
    /// that the run is over. The evaluations are then not counted, and the solver should return at
    /// once.
    #[must_use]
    #[inline]
    pub fn evaluate(&mut self, evaluations: u64) -> bool {
        let total = self.work.evaluations.saturating_add(evaluations);
        let granted = total <= self.options.max_evaluations && !self.is_interrupted();
        if granted {
            self.work.evaluations = total;
        }
        granted
    }

    /// Counts one turn of the solver's main loop.
    #[inline]
    pub fn count_iteration(&mut self) {
        self.work.iterations += 1;
    }

    /// Counts one fresh start.
    pub fn count_restart(&mut self) {
        self.work.restarts += 1;
    }

    /// Reports an iteration's best grid, which any observer then sees. If the run ends unsolved,
    /// its outcome has the reported grid with the lowest cost.
    pub fn show(&mut self, grid: &Grid) {
        let rules = self.rules.as_ref().filter(|rules| rules.shape().side() == grid.shape().side());
        let ruled = rules.map(|rules| rules.with_digits_of(grid.clone()));
        let grid = ruled.as_ref().unwrap_or(grid);
        self.offer(grid);
        self.notify(|| grid.clone(), &State::new);
    }

    pub(crate) fn offer(&mut self, grid: &Grid) {
        self.keep_if_best(grid.cost(), || grid.clone());
    }

    #[inline(always)]
    pub(crate) fn keep_if_best(&mut self, cost: u32, grid: impl FnOnce() -> Grid) {
        if self.best.as_ref().is_none_or(|best| cost < best.cost) {
            self.best = Some(Best { cost, grid: grid() });
        }
    }

    /// Calls the observer, if there is one. Some grid has been offered before.
    #[inline(always)]
    pub(crate) fn notify(&mut self, grid: impl FnOnce() -> Grid, state: &dyn Fn() -> State) {
        if let (Some(observer), Some(best)) = (&self.options.observer, &self.best)
            && (self.shown_cost.replace(best.cost) != Some(best.cost)
                || observer.sees_every_iteration)
        {
            (observer.show)(&Snapshot {
                index: self.index,
                work: self.work,
                grid: &grid(),
                best,
                state,
            });
        }
    }

    /// Sets the options' gauge, if they have one. The work and the cost are filled in here.
    pub(crate) fn show_progress(&self, reading: Reading) {
        if let Some(gauge) = &self.options.gauge {
            let cost = self.best.as_ref().map(|best| best.cost);
            gauge.set(Reading { evaluations: self.work.evaluations, cost, ..reading });
        }
    }

    /// Whether time is up or the work has been cancelled.
    #[inline]
    pub(crate) fn is_interrupted(&self) -> bool {
        self.options.is_cancelled() || self.cutoff.is_reached()
    }
}
