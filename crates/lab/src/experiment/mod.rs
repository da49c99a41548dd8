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

/// A description of an experiment: which solvers run on which puzzles, and with what budget. A
/// *run* is one solver's try at one puzzle.
///
/// The builder methods do not check their arguments. [`Lab::run`](crate::Lab::run) reports any
/// mistake before it runs anything.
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
    /// An experiment with no puzzles and no solvers yet. By default each solver runs once on each
    /// puzzle, for at most 60 seconds, and stops at the first solution.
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

    /// Adds a set of puzzles. `set` is its name in the report.
    #[must_use]
    pub fn puzzles(mut self, set: &str, puzzles: impl IntoIterator<Item = Puzzle>) -> Self {
        self.puzzles.add(set, (1..).zip(puzzles).map(|(line, puzzle)| (line, puzzle, "".into())));
        self
    }

    /// Adds a set of puzzles that were read from a file, with their labels. If the labels hold
    /// numbers, such as ratings or people's times, the report correlates those with each solver's
    /// effort.
    #[must_use]
    pub fn records(mut self, set: &str, records: impl IntoIterator<Item = Record>) -> Self {
        self.puzzles.add(set, records.into_iter().map(puzzles::parts));
        self
    }

    /// Adds a built-in solver by its SPEC, which is `name` or `name:key=value,key=value`.
    ///
    /// A SPEC such as `mine:T=0.5` may also name a solver of your own. That solver then runs only
    /// with the settings in such SPECs.
    #[must_use]
    pub fn solver(self, spec: &str) -> Self {
        self.enter(Request::Spec(spec.trim().to_owned()))
    }

    /// Adds a solver of your own. A run that is too short to time is repeated, and gets the mean
    /// time.
    #[must_use]
    pub fn custom(self, name: &str, algorithm: impl Algorithm + 'static) -> Self {
        let solver = Solver::custom(name, algorithm);
        let builder =
            Builder { defaults: Vec::new(), build: Arc::new(move |_, _| Ok(solver.clone())) };
        self.own(name, Own::Custom(builder))
    }

    /// Adds a solver of your own that has parameters, so that sweeps, SPECs and tuning can set
    /// them. `defaults` lists each parameter with its default value. `build` makes the solver for
    /// each combination of values.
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

    /// Adds a program as a solver. The shell starts `command` for each run. The program gets the
    /// puzzle as one line on standard input, and prints its solution, its best grid, `none` or
    /// `unknown`. `{key}` or `{key=default}` in the command is replaced by a parameter's value.
    #[must_use]
    pub fn external(self, name: &str, command: &str) -> Self {
        self.program(name, command, None, false)
    }

    /// Adds a program that stays running between puzzles, so that its start is not timed. It prints
    /// `ready` whenever it can take a puzzle. It then reads the line
    /// `SEED TIMEOUT MAX_EVALUATIONS PUZZLE`, and answers as an [external](Self::external) one
    /// does.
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

    /// Tries each of these values for the parameter `key`. This applies to every solver that has
    /// that parameter, unless its SPEC sets it.
    ///
    /// Sweeps of several keys give all combinations. A second sweep of the same key replaces the
    /// first.
    #[must_use]
    pub fn sweep(mut self, key: &str, values: impl IntoIterator<Item = impl Display>) -> Self {
        let values = values.into_iter().map(|value| value.to_string().trim().to_owned());
        self.sweeps.retain(|(other, _)| other != key.trim());
        self.sweeps.push((key.trim().to_owned(), values.collect()));
        self
    }

    /// The number of runs of each solver on each puzzle; 1 by default.
    #[must_use]
    pub fn runs(self, runs: u32) -> Self {
        Self { runs, ..self }
    }

    /// Repeats an experiment that began with this many runs and gained more later. Runs that are
    /// added to a folder draw other random numbers than they would in a new one, so a new folder
    /// needs this setting to give the same results.
    #[must_use]
    pub fn first_runs(self, runs: u32) -> Self {
        Self { first_runs: Some(runs), ..self }
    }

    /// The random seed. By default, a resumed experiment uses its stored seed, and a new one gets a
    /// random seed.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// The time limit for one run; 60 seconds by default.
    #[must_use]
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout: Some(timeout), ..self }
    }

    /// The limit on evaluations for one run. An evaluation is one unit of a solver's work, such as
    /// scoring a grid. Unlike the timeout, this limit gives the same result every time.
    #[must_use]
    pub fn max_evaluations(self, evaluations: u64) -> Self {
        Self { max_evaluations: Some(evaluations), ..self }
    }

    /// Whether solvers that can prove a solution unique must do so. By default all stop at the
    /// first solution.
    #[must_use]
    pub fn prove(self, proves: bool) -> Self {
        Self { proves, ..self }
    }

    /// Use a random sample of at most this many puzzles from each set. The seed decides which.
    #[must_use]
    pub fn sample(self, puzzles: usize) -> Self {
        Self { sample: Some(puzzles), ..self }
    }

    /// Make easier versions of each puzzle, by adding clues from its solution. There is one version
    /// for each of these counts, and 0 is the puzzle itself. Each version includes the clues of the
    /// versions with fewer.
    #[must_use]
    pub fn add_clues(self, counts: impl IntoIterator<Item = usize>) -> Self {
        Self { added_clues: counts.into_iter().collect(), ..self }
    }

    /// Record how the best cost falls during this many runs of each solver; 100 by default.
    #[must_use]
    pub fn traces(self, runs: u64) -> Self {
        Self { traces: runs, ..self }
    }

    /// Also time each solver as a generator, by having it make this many puzzles. The timeout
    /// applies to each puzzle.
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

    /// Run only this part of the experiment. All parts need the same seed, and each needs a folder
    /// of its own.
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
