//! Makes the runs that a folder lacks: solving, then generating, then the speed-ups.

mod clock;
mod external;
mod function;
mod generating;
mod judge;
mod plan;
mod scaling;
mod solving;
mod stage;

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};

use ninefold::internal::{lock, printable};
use ninefold::{Options, Solver};
pub(crate) use plan::Plan;

use crate::Lab;
use crate::error::Result;
use crate::experiment::Engine;
use crate::store::Folder;

const LONGEST_NOTE: usize = 200;

/// What all runs of one call share.
#[derive(Clone, Copy)]
struct Bench<'a> {
    plan: &'a Plan,
    folder: &'a Folder,
    lab: &'a Lab,
}

pub(crate) fn complete(plan: &Plan, folder: &Folder, lab: &Lab) -> Result<()> {
    let bench = Bench { plan, folder, lab };
    solving::complete(bench)?;
    if plan.design().generate > 0 {
        generating::complete(bench)?;
    }
    if !plan.design().parallel.is_empty() {
        scaling::complete(bench)?;
    }
    Ok(())
}

impl Bench<'_> {
    /// For one run on one thread.
    fn options(&self) -> Options {
        let design = self.plan.design();
        let options = self.lab.options.clone().threads(1).seed(design.seed).first(!design.prove);
        options
            .timeout(design.time_limit())
            .max_evaluations(design.max_evaluations.unwrap_or(u64::MAX))
    }

    /// For the stages that leave external solvers out.
    fn in_process(&self, solver: u32) -> &Solver {
        match &self.plan.engines[solver as usize] {
            Engine::InProcess(solver) => solver,
            _ => unreachable!("the design gives external solvers no such run"),
        }
    }
}

/// A researcher's solver may panic; the error is the message.
fn survive<T>(work: impl FnOnce() -> T) -> std::result::Result<T, Box<str>> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|panic: Box<dyn Any + Send>| {
        let owned = panic.downcast_ref::<String>().map(String::as_str);
        note(owned.or(panic.downcast_ref::<&str>().copied()).unwrap_or("a panic"))
    })
}

/// Short, and on one line.
fn note(text: &str) -> Box<str> {
    printable(&text.trim().chars().take(LONGEST_NOTE).collect::<String>()).into()
}
