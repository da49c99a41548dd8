//! Makes the runs that a folder lacks: solving, then generating, then the speed-ups.

mod bench;
mod clock;
mod external;
mod fault;
mod function;
mod generating;
mod in_process;
mod judge;
mod plan;
mod runner;
mod scaling;
mod solving;
mod stage;
mod task;
mod workers;

use bench::Bench;
pub use judge::cost_of;
pub(crate) use plan::Plan;
pub(crate) use runner::Runner;
pub(crate) use task::Task;
pub(crate) use workers::share_out;

use crate::Lab;
use crate::error::Result;
use crate::store::Folder;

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
