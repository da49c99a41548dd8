//! An experiment on machines that share no files. Its folder is prepared once; a copy of that is all
//! that a shard needs, and the copies are merged back.

use std::path::Path;

use crate::error::Result;
use crate::experiment::{Function, Identity};
use crate::running::{self, Plan};
use crate::store::{Folder, Machine, Results};
use crate::{Experiment, Lab, Report, Shard};

/// Starts the experiment's folder, or takes it up, and runs nothing. The answer names the solvers that
/// this call can run.
pub fn prepare(lab: &Lab, experiment: &Experiment, path: &Path) -> Result<Vec<String>> {
    Report::check(&lab.presentation.over(&experiment.presentation))?;
    let mut plan = Plan::new(experiment, path, lab)?;
    plan.manifest.machines.clear();
    Folder::claim(path, &plan.manifest, &plan.puzzles)?;
    let present =
        plan.design().solvers.iter().zip(&plan.engines).filter(|(_, engine)| engine.is_some());
    Ok(present.map(|(solver, _)| solver.name.clone()).collect())
}

/// Makes the runs of one shard that a prepared folder lacks. It starts the commands that the folder
/// names, so the folder must be the caller's own.
pub fn run_shard(
    lab: &Lab,
    path: &Path,
    shard: Shard,
    named: &[String],
    functions: &[(String, Function)],
) -> Result<()> {
    let Results { mut manifest, puzzles, .. } = Results::read(&[path])?;
    // A folder may hold solvers that the call does not name, and they are left alone.
    let engine = |solver: &Identity| {
        named.contains(&solver.name).then(|| solver.engine_among(functions)).transpose()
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

/// Writes the report, once all shards are merged.
pub fn finish(lab: &Lab, experiment: &Experiment, path: &Path) -> Result<Report> {
    lab.presenting(&experiment.presentation).report(&[path], None)
}
