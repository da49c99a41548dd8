//! The released interface of `ninefold-lab`, item by item. It stops compiling if an item is removed
//! or changed; additions leave it alone. Never edit a line to make it compile.

#![allow(dead_code, reason = "the compiler checks these items, and nothing calls them")]

use std::fmt::{Debug, Display};
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::time::Duration;

use ninefold::{Algorithm, Cancel, Puzzle, Record, Shape, Simd};
use ninefold_lab::{Error, Experiment, Lab, Report, Shard, Study};

include!("../../../ninefold/tests/released_macros/mod.rs");

implements! { [] Error:
    AutoTraits + Clone + Debug + PartialEq + Eq + std::error::Error + Display +
    From<ninefold::Error>
}

implements! { [] Experiment: Send + Sync + Unpin + Clone + Debug + Default }
methods! { Experiment;
    fn new() -> Experiment;
    fn from_file(path: impl AsRef<Path>) -> Result<Experiment, Error>;
    fn title(this: Experiment, title: &str) -> Experiment;
    fn puzzles(this: Experiment, set: &str, puzzles: impl IntoIterator<Item = Puzzle>) -> Experiment;
    fn records(this: Experiment, set: &str, records: impl IntoIterator<Item = Record>) -> Experiment;
    fn solver(this: Experiment, spec: &str) -> Experiment;
    fn custom(this: Experiment, name: &str, algorithm: impl Algorithm + 'static) -> Experiment;
    fn external(this: Experiment, name: &str, command: &str) -> Experiment;
    fn sweep(this: Experiment, key: &str, values: impl IntoIterator<Item = impl Display>) -> Experiment;
    fn runs(this: Experiment, runs: u32) -> Experiment;
    fn seed(this: Experiment, seed: u64) -> Experiment;
    fn timeout(this: Experiment, timeout: Duration) -> Experiment;
    fn max_evaluations(this: Experiment, evaluations: u64) -> Experiment;
    fn prove(this: Experiment, proves: bool) -> Experiment;
    fn sample(this: Experiment, puzzles: usize) -> Experiment;
    fn add_clues(this: Experiment, counts: impl IntoIterator<Item = usize>) -> Experiment;
    fn traces(this: Experiment, runs: u64) -> Experiment;
    fn generate(this: Experiment, puzzles: u32) -> Experiment;
    fn shape(this: Experiment, shape: Shape) -> Experiment;
    fn parallel(this: Experiment, threads: impl IntoIterator<Item = u32>) -> Experiment;
    fn shard(this: Experiment, shard: Shard) -> Experiment;
}

implements! { [] Lab: Send + Sync + Unpin + Clone + Default + Debug }
methods! { Lab;
    fn run(this: &Lab, experiment: &Experiment, folder: impl AsRef<Path>) -> Result<Report, Error>;
    fn report(this: &Lab, folders: &[impl AsRef<Path>], out: Option<&Path>) -> Result<Report, Error>;
    fn new() -> Lab;
    fn threads(this: Lab, threads: usize) -> Lab;
    fn simd(this: Lab, simd: Simd) -> Result<Lab, Error>;
    fn cancel(this: Lab, cancel: &Cancel) -> Lab;
    fn on_progress(this: Lab, progress: impl Fn(&str, u64, u64) + Send + Sync + 'static) -> Lab;
    fn on_note(this: Lab, note: impl Fn(&str) + Send + Sync + 'static) -> Lab;
    fn reproduce(this: &Lab, study: &Study, folder: impl AsRef<Path>) -> Result<Report, Error>;
}

implements! { [] Report: AutoTraits + Debug + Display }
methods! { Report;
    fn conclusion(this: &Report) -> &[String];
    fn page(this: &Report) -> &Path;
    const fn is_complete(this: &Report) -> bool;
    fn csv(this: &Report) -> String;
    fn json(this: &Report) -> String;
}

implements! { [] Shard:
    AutoTraits + Clone + Copy + Debug + PartialEq + Eq + FromStr<Err = Error> + Display
}
methods! { Shard;
    fn new(index: u32, count: u32) -> Result<Shard, Error>;
}

implements! { [] Study: AutoTraits + Clone + Debug + FromStr<Err = Error> + Display }
methods! { Study;
    fn quick(this: Study, is_quick: bool) -> Study;
    fn data(this: Study, folder: impl Into<PathBuf>) -> Study;
    fn seed(this: Study, seed: u64) -> Study;
}
