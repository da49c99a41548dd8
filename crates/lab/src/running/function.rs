//! Calls a function of another language, and judges its answer.

use ninefold::{Cancel, Puzzle, Status};

use super::judge::{check_grid, conclude};
use crate::experiment::{Answer, Call, Design, Function};
use crate::store::{Ending, Run};

impl Function {
    pub(super) fn solve(
        &self,
        puzzle: &Puzzle,
        seed: u64,
        design: &Design,
        cancel: &Cancel,
        row: &mut Run,
    ) {
        let Design { timeout, max_evaluations, .. } = *design;
        let reply = (self.0)(&Call { puzzle, seed, timeout, max_evaluations, cancel });
        (row.seconds, row.evaluations) = (reply.seconds, reply.evaluations);
        let (ending, cause) = match reply.answer {
            _ if reply.seconds > timeout => (Ending::Timeout, String::new()),
            Answer::Grid(grid) => match check_grid(&grid, puzzle) {
                Ok(()) => (Ending::Answer(Status::Solved), String::new()),
                Err(cause) => (Ending::Wrong, cause),
            },
            Answer::Impossible => (Ending::Answer(Status::Impossible), String::new()),
            Answer::Unknown => (Ending::UNKNOWN, String::new()),
            Answer::Malformed(cause) => (Ending::Wrong, format!("it gave no grid: {cause}")),
            Answer::Crashed(cause) => (Ending::Crashed, cause),
            Answer::Overdue => (Ending::Timeout, String::new()),
        };
        conclude(row, ending, &cause, design);
    }
}
