//! An experiment on machines that share no files. Its folder is prepared once; a copy of that is all
//! that a shard needs, and the copies are merged back.

use std::path::Path;

use crate::error::Result;
use crate::experiment::{Engine, External, Function, Identity, Kind};
use crate::running::{self, Plan};
use crate::store::{Folder, Machine, Results};
use crate::{Error, Experiment, Lab, Shard};

/// Starts the experiment's folder, or takes it up, and runs nothing.
pub fn prepare(lab: &Lab, experiment: &Experiment, path: &Path) -> Result<()> {
    let mut plan = Plan::new(experiment, path, lab)?;
    plan.manifest.machines.clear();
    Folder::claim(path, &plan.manifest, &plan.puzzles).map(drop)
}

/// Makes the runs of one shard that a prepared folder lacks. It starts the commands that the folder
/// names, so the folder must be the caller's own.
pub fn run_shard(
    lab: &Lab,
    path: &Path,
    shard: Shard,
    functions: &[(String, Function)],
) -> Result<()> {
    let Results { mut manifest, puzzles, .. } = Results::read(&[path])?;
    let engine = |solver: &Identity| match solver.kind {
        Kind::BuiltIn => Ok(Engine::InProcess(solver.name.parse()?)),
        Kind::External => {
            Ok(Engine::External(External { line: solver.source.clone(), folder: None }))
        }
        Kind::Function | Kind::Custom => match functions.iter().find(|own| own.0 == solver.name) {
            Some((_, function)) => Ok(Engine::Function(function.clone())),
            None => Err(Error::at(&solver.name, "this solver was not sent along")),
        },
    };
    let engines = manifest.design.solvers.iter().map(engine).collect::<Result<_>>()?;
    let folder = Folder::claim(path, &manifest, &puzzles)?;
    (manifest.shard, manifest.machines) = (Some(shard), vec![Machine::of(lab)]);
    running::complete(&Plan::of(manifest, engines, puzzles)?, &folder, lab)
}

/// Adds a shard's runs to those in `out`.
pub fn merge(shard: &Path, out: &Path) -> Result<()> {
    Results::read(&[shard])?.store(out).map(drop)
}
