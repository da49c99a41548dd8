//! The plan, the folder and the lab, which every stage needs.

use ninefold::{Options, Solver};

use super::{Plan, task};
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
        task::options(self.lab, design.budget, design.seed)
    }

    pub fn engine(&self, solver: u32) -> &Engine {
        self.plan.engines[solver as usize].as_ref().expect("a stage skips absent solvers")
    }

    /// For the stages that leave external solvers out.
    pub fn in_process(&self, solver: u32) -> &Solver {
        self.engine(solver).in_process().expect("the design gives external solvers no such run")
    }
}
