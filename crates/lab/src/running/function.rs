//! Calls a function of another language, and judges its answer.

use ninefold::Status;

use super::judge::{Verdict, conclude};
use super::task::{Task, Trace};
use crate::Lab;
use crate::experiment::{Answer, Budget, Call, Function};
use crate::store::{Ending, Run};

pub(super) fn solve(
    function: &Function,
    values: &[(String, String)],
    task: &Task,
    lab: &Lab,
    row: &mut Run,
) -> Trace {
    let (Budget { timeout, max_evaluations, .. }, puzzle) = (task.budget, task.puzzle);
    let (seed, cancel) = (task.small_seed(), &lab.cancel);
    let reply = (function.call)(&Call { puzzle, seed, timeout, max_evaluations, values, cancel });
    (row.seconds, row.evaluations) = (reply.seconds, reply.evaluations);
    let verdict = match reply.answer {
        _ if reply.seconds > timeout => Verdict::new(Ending::Timeout, ""),
        Answer::Grid(grid) => Verdict::of_grid(grid, puzzle),
        Answer::Impossible => Verdict::new(Ending::Answer(Status::Impossible), ""),
        Answer::Unknown => Verdict::new(Ending::UNKNOWN, ""),
        Answer::Malformed(cause) => {
            Verdict::new(Ending::Wrong, format!("it gave no grid: {cause}"))
        }
        Answer::Crashed(cause) => Verdict::new(Ending::Crashed, cause),
        Answer::Overdue => Verdict::new(Ending::Timeout, ""),
    };
    conclude(row, verdict, reply.progress, task)
}
