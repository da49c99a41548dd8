//! The plan, the folder and the lab, which every stage needs.

use ninefold::{Options, Solver};

use super::Plan;
use crate::Lab;
use crate::experiment::Engine;
use crate::store::Folder;

/// What all runs of one call share.
#[derive(Clone, Copy)]
pub(super) struct Bench<'a> {
    pub plan: &'a Plan,
    pub folder: &'a Folder,
    pub lab: &'a Lab,
}

impl Bench<'_> {
    /// For one run on one thread.
    pub fn options(&self) -> Options {
        let design = self.plan.design();
        let options = self.lab.options.clone().threads(1).seed(design.seed).first(!design.prove);
        options
            .timeout(design.time_limit())
            .max_evaluations(design.max_evaluations.unwrap_or(u64::MAX))
    }

    /// For the stages that leave external solvers out.
    pub fn in_process(&self, solver: u32) -> &Solver {
        match &self.plan.engines[solver as usize] {
            Engine::InProcess(solver) => solver,
            _ => unreachable!("the design gives external solvers no such run"),
        }
    }
}
