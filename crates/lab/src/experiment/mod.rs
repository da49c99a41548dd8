//! What is to be run.

mod budget;
mod design;
mod engine;
mod entrant;
mod external;
mod file;
mod function;
mod growth;
mod identity;
mod own;
mod placeholder;
mod progress;
mod puzzles;
mod shard;
mod values;
mod versions;

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

pub(crate) use budget::Budget;
pub(crate) use design::{Design, Key};
pub(crate) use engine::{Engine, Kind};
pub(crate) use entrant::{Family, check_name};
pub(crate) use external::{External, Program};
pub use file::read_experiment;
pub use function::{Answer, Call, Function, Reply};
pub(crate) use growth::same;
pub(crate) use identity::Identity;
use ninefold::{Algorithm, Puzzle, Record, Shape, Solver};
use own::Builder;
pub(crate) use own::Own;
pub use progress::Progress;
pub(crate) use puzzles::{Entry, Puzzles, read_file};
pub use shard::Shard;
pub use values::Values;
pub(crate) use versions::stored_first;

use crate::Error;
use crate::presentation::Presentation;

/// For a run, unless the experiment says otherwise.
pub(crate) const TIMEOUT: Duration = Duration::from_secs(60);

/// Solvers, puzzles and a budget. Mistakes are reported by [`Lab::run`](crate::Lab::run), before
/// anything runs.
#[derive(Clone, Debug)]
pub struct Experiment {
    pub(crate) title: Option<String>,
    pub(crate) puzzles: Puzzles,
    entrants: Vec<Request>,
    pub(crate) sweeps: Vec<(String, Vec<String>)>,
    pub(crate) runs: u32,
    pub(crate) first_runs: Option<u32>,
    pub(crate) seed: Option<u64>,
    pub(crate) timeout: Option<Duration>,
    pub(crate) max_evaluations: Option<u64>,
    pub(crate) proves: bool,
    pub(crate) sample: Option<usize>,
    pub(crate) added_clues: Vec<usize>,
    pub(crate) traces: u64,
    pub(crate) generate: u32,
    pub(crate) shape: Option<Shape>,
    pub(crate) parallel: Vec<u32>,
    pub(crate) shard: Option<Shard>,
    pub(crate) keeps_grids: bool,
    /// A study finds its solvers and puzzles by their places, so its folders must not add others.
    pub(crate) may_grow: bool,
    pub(crate) presentation: Presentation,
}

#[derive(Clone, Debug)]
enum Request {
    Spec(String),
    /// With its name.
    Own(String, Own),
}

impl Experiment {
    /// No puzzles and no solvers; one run of at most 60 seconds, up to the first solution.
    pub fn new() -> Self {
        Self {
            title: None,
            puzzles: Puzzles::default(),
            entrants: Vec::new(),
            sweeps: Vec::new(),
            runs: 1,
            first_runs: None,
            seed: None,
            timeout: None,
            max_evaluations: None,
            proves: false,
            sample: None,
            added_clues: vec![0],
            traces: 100,
            generate: 0,
            shape: None,
            parallel: Vec::new(),
            shard: None,
            keeps_grids: false,
            may_grow: true,
            presentation: Presentation::default(),
        }
    }

    /// The report's heading.
    #[must_use]
    pub fn title(self, title: &str) -> Self {
        Self { title: Some(title.to_owned()), ..self }
    }

    /// Adds a set of puzzles.
    #[must_use]
    pub fn puzzles(mut self, set: &str, puzzles: impl IntoIterator<Item = Puzzle>) -> Self {
        self.puzzles.add(set, (1..).zip(puzzles).map(|(line, puzzle)| (line, puzzle, "".into())));
        self
    }

    /// Adds a set of puzzles as they were read. Numbers in their labels, such as ratings or people's
    /// times, are correlated with the solvers' efforts.
    #[must_use]
    pub fn records(mut self, set: &str, records: impl IntoIterator<Item = Record>) -> Self {
        self.puzzles.add(set, records.into_iter().map(puzzles::parts));
        self
    }

    /// Enters a built-in solver by its SPEC. A SPEC such as `mine:T=0.5` may also name a solver of your
    /// own, which then runs only as the SPECs have it.
    #[must_use]
    pub fn solver(self, spec: &str) -> Self {
        self.enter(Request::Spec(spec.trim().to_owned()))
    }

    /// Enters a solver of your own. A run that is too short for the clock is made several times.
    #[must_use]
    pub fn custom(self, name: &str, algorithm: impl Algorithm + 'static) -> Self {
        let solver = Solver::custom(name, algorithm);
        let builder =
            Builder { defaults: Vec::new(), build: Arc::new(move |_, _| Ok(solver.clone())) };
        self.own(name, Own::Custom(builder))
    }

    /// Enters a solver of your own with parameters, which sweeps, SPECs and tuning set. `defaults` has
    /// each key with its value, and `build` makes the solver for each combination of values.
    ///
    /// ```
    /// # use ninefold::{Algorithm, Outcome, Puzzle, Run};
    /// # struct Annealer { temperature: f64 }
    /// # impl Algorithm for Annealer {
    /// #     fn solve(&self, _: &Puzzle, _: &mut Run) -> Outcome { Outcome::unknown() }
    /// # }
    /// let experiment = ninefold_lab::Experiment::new()
    ///     .configurable("mine", [("T", 0.5)], |values| Ok(Annealer { temperature: values.get("T")? }))
    ///     .sweep("T", [0.3, 0.5]);
    /// ```
    #[must_use]
    pub fn configurable<'a, A: Algorithm + 'static>(
        self,
        name: &str,
        defaults: impl IntoIterator<Item = (&'a str, impl Display)>,
        build: impl Fn(&Values) -> Result<A, Error> + Send + Sync + 'static,
    ) -> Self {
        let defaults = defaults.into_iter().map(|(key, value)| (key.to_owned(), value.to_string()));
        let build = move |name: &str, values: &Values| Ok(Solver::custom(name, build(values)?));
        self.own(
            name,
            Own::Custom(Builder { defaults: defaults.collect(), build: Arc::new(build) }),
        )
    }

    /// Enters a shell command, which is started for each run. It gets the puzzle as a line on standard
    /// input, and prints its solution, its best grid, `none` or `unknown`. `{key}` or `{key=default}` in
    /// the command is a parameter.
    #[must_use]
    pub fn external(self, name: &str, command: &str) -> Self {
        self.program(name, command, None, false)
    }

    /// Enters a shell command that stays running, so that its start is not timed. Whenever it can take a
    /// puzzle, it prints `ready`. It then gets the line `SEED TIMEOUT MAX_EVALUATIONS PUZZLE`, and answers
    /// as an [external](Self::external) one does.
    #[must_use]
    pub fn persistent(self, name: &str, command: &str) -> Self {
        self.program(name, command, None, true)
    }

    /// Enters a function of another language.
    #[doc(hidden)]
    #[must_use]
    pub fn function(self, name: &str, function: Function) -> Self {
        self.own(name, Own::Function(function))
    }

    fn program(self, name: &str, line: &str, folder: Option<PathBuf>, is_persistent: bool) -> Self {
        self.own(name, Own::External(External { line: line.to_owned(), folder, is_persistent }))
    }

    fn own(self, name: &str, own: Own) -> Self {
        self.enter(Request::Own(name.to_owned(), own))
    }

    fn enter(mut self, request: Request) -> Self {
        self.entrants.push(request);
        self
    }

    /// Runs each solver that has this key, and does not set it, with each of these values. Several
    /// sweeps give all combinations; a second sweep of one key replaces the first.
    #[must_use]
    pub fn sweep(mut self, key: &str, values: impl IntoIterator<Item = impl Display>) -> Self {
        let values = values.into_iter().map(|value| value.to_string().trim().to_owned());
        self.sweeps.retain(|(other, _)| other != key.trim());
        self.sweeps.push((key.trim().to_owned(), values.collect()));
        self
    }

    /// The runs of each solver on each puzzle.
    #[must_use]
    pub fn runs(self, runs: u32) -> Self {
        Self { runs, ..self }
    }

    /// Repeats, in a fresh folder, an experiment that grew from this many runs. The runs that a folder
    /// gains draw other random numbers than those that it starts with.
    #[must_use]
    pub fn first_runs(self, runs: u32) -> Self {
        Self { first_runs: Some(runs), ..self }
    }

    /// Without a seed, a resumed experiment takes its stored one, and a new one draws one.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// The time for one run.
    #[must_use]
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout: Some(timeout), ..self }
    }

    /// The evaluations for one run. Unlike the timeout, this repeats exactly.
    #[must_use]
    pub fn max_evaluations(self, evaluations: u64) -> Self {
        Self { max_evaluations: Some(evaluations), ..self }
    }

    /// Have the solvers that can do so prove each solution unique, in place of stopping at the first.
    #[must_use]
    pub fn prove(self, proves: bool) -> Self {
        Self { proves, ..self }
    }

    /// Take at most this many puzzles of each set, drawn by the seed.
    #[must_use]
    pub fn sample(self, puzzles: usize) -> Self {
        Self { sample: Some(puzzles), ..self }
    }

    /// Use a version of each puzzle for each of these numbers of clues from its solution; 0 is the
    /// puzzle itself. A version holds the clues of those with fewer.
    #[must_use]
    pub fn add_clues(self, counts: impl IntoIterator<Item = usize>) -> Self {
        Self { added_clues: counts.into_iter().collect(), ..self }
    }

    /// Record the convergence of this many runs of each solver; by default 100.
    #[must_use]
    pub fn traces(self, runs: u64) -> Self {
        Self { traces: runs, ..self }
    }

    /// Also have each solver make this many puzzles, each within the timeout.
    #[must_use]
    pub fn generate(self, puzzles: u32) -> Self {
        Self { generate: puzzles, ..self }
    }

    /// The grid of the puzzles to [generate](Self::generate); by default that of the first puzzle.
    #[must_use]
    pub fn shape(self, shape: Shape) -> Self {
        Self { shape: Some(shape), ..self }
    }

    /// Also measure each solver's speed-up on these numbers of threads.
    #[must_use]
    pub fn parallel(self, threads: impl IntoIterator<Item = u32>) -> Self {
        Self { parallel: threads.into_iter().collect(), ..self }
    }

    /// Do only this part of the work. It needs a seed, and a folder of its own.
    #[must_use]
    pub fn shard(self, shard: Shard) -> Self {
        Self { shard: Some(shard), ..self }
    }

    /// Note each unsolved run's best grid.
    pub(crate) fn keep_grids(self) -> Self {
        Self { keeps_grids: true, ..self }
    }
}

/// Each external solver's command, and the folder in which it runs.
pub fn external_commands(experiment: &Experiment) -> impl Iterator<Item = (&str, &Path)> {
    experiment.entrants.iter().filter_map(|request| match request {
        Request::Own(_, Own::External(command)) => {
            Some((&*command.line, command.folder.as_deref().unwrap_or(Path::new(""))))
        }
        _ => None,
    })
}

impl Default for Experiment {
    fn default() -> Self {
        Self::new()
    }
}
