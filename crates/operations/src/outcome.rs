use ninefold::{Count, Grid, Notation, Outcome, Status, Work};
use serde::Serialize;

#[derive(Serialize)]
pub struct OutcomeFields {
    solution: Option<String>,
    /// Two of them, when there are several.
    #[serde(skip_serializing_if = "Option::is_none")]
    solutions: Option<[String; 2]>,
    /// For a run that ended unsolved.
    #[serde(skip_serializing_if = "Option::is_none")]
    best_grid: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    best_cost: Option<u32>,
    work: WorkFields,
}

#[derive(Serialize)]
pub struct WorkFields {
    evaluations: u64,
    iterations: u64,
    restarts: u64,
}

#[derive(Serialize)]
pub struct CountFields {
    count: u64,
    complete: bool,
}

/// The solution, unless it is known to be one of several.
#[inline]
pub fn the_solution(outcome: &Outcome) -> Option<&Grid> {
    outcome.solution().filter(|_| outcome.status() != Status::Multiple)
}

impl OutcomeFields {
    pub fn new(outcome: &Outcome, notation: Notation) -> Self {
        let text = |grid| notation.grid(grid).to_string();
        let both = outcome.solution().zip(outcome.other_solution());
        Self {
            solution: the_solution(outcome).map(text),
            solutions: both.map(|(first, second)| [first, second].map(text)),
            best_grid: outcome.best_grid().map(text),
            best_cost: outcome.best_grid().map(Grid::cost),
            work: outcome.work().into(),
        }
    }
}

impl From<Work> for WorkFields {
    fn from(Work { evaluations, iterations, restarts, .. }: Work) -> Self {
        Self { evaluations, iterations, restarts }
    }
}

impl From<Count> for CountFields {
    fn from(count: Count) -> Self {
        Self { count: count.solutions(), complete: count.is_complete() }
    }
}
