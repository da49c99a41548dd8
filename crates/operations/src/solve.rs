//! Solving, with any solver.

use ninefold::{Error, Grid, Notation, Options, Outcome, Puzzle, Solver, Status, Work};
use serde::{Deserialize, Serialize};

use crate::operation::{Operation, Subject};
use crate::shared::settings::Seed;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "SolveOptions", optional_fields))]
pub struct SolveRequest {
    /// A SPEC, such as `reseda:alpha=0.9`; by default `exact`.
    pub solver: Option<String>,
    pub seed: Option<Seed>,
    /// Stop at the first solution.
    pub first: Option<bool>,
    /// A budget that, unlike a timeout, repeats exactly.
    pub max_evaluations: Option<u64>,
}

pub struct Solve {
    pub solver: Solver,
    /// `None` if the solver draws no random numbers.
    pub seed: Option<u64>,
    pub first: bool,
    pub max_evaluations: Option<u64>,
}

impl Solve {
    /// Solves many puzzles at once, each with the random stream of its index. A puzzle that
    /// [`Solver::check`] refuses stays unsolved.
    #[inline]
    pub fn run_batch<'a>(
        &self,
        puzzles: impl IntoIterator<Item = (u64, &'a Puzzle)>,
        options: &Options,
    ) -> Vec<Outcome> {
        self.solver.solve_indexed(puzzles, &self.options(options))
    }

    #[inline]
    pub(crate) fn options(&self, shared: &Options) -> Options {
        let options = shared.clone().first(self.first).seed(self.seed.unwrap_or(0));
        options.max_evaluations(self.max_evaluations.unwrap_or(u64::MAX))
    }
}

impl Operation for Solve {
    const IS_SEEDED: bool = true;

    type Request = SolveRequest;
    type Output = Outcome;
    type Response<'a> = SolveResponse;

    #[inline]
    fn new(request: SolveRequest) -> Result<Self, Error> {
        let solver = request.solver.map_or_else(|| Ok(Solver::default()), |spec| spec.parse())?;
        Ok(Self {
            seed: solver.is_seeded().then(|| Seed::or_drawn(request.seed)),
            solver,
            first: request.first.unwrap_or(false),
            max_evaluations: request.max_evaluations,
        })
    }

    #[inline]
    fn run(&self, subject: &impl Subject, options: &Options) -> Result<Outcome, Error> {
        self.solver.check(subject.puzzle())?;
        Ok(self.solver.solve(subject.puzzle(), &self.options(options)))
    }

    fn respond(&self, subject: &impl Subject, outcome: &Outcome) -> SolveResponse {
        let seed = self.seed.map(|seed| seed.to_string());
        SolveResponse { fields: OutcomeFields::new(outcome, subject.notation()), seed }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Outcome"))]
pub struct SolveResponse {
    #[serde(flatten)]
    fields: OutcomeFields,
    /// It repeats the run, if the solver draws random numbers.
    seed: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct OutcomeFields {
    #[cfg_attr(test, ts(type = "Status"))]
    status: &'static str,
    /// If the status is `unique` or `solved`.
    solution: Option<String>,
    /// Two of them, if the status is `multiple`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    solutions: Option<[String; 2]>,
    /// Of a run that ended unsolved.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    best_grid: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    best_cost: Option<u32>,
    work: WorkFields,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Work"))]
pub struct WorkFields {
    evaluations: u64,
    iterations: u64,
    restarts: u64,
}

/// The solution, unless it is known to be one of several.
#[inline]
pub fn the_solution(outcome: &Outcome) -> Option<&Grid> {
    outcome.solution().filter(|_| outcome.status() != Status::Multiple)
}

/// Two of the solutions, if there are several.
#[inline]
pub fn two_solutions(outcome: &Outcome) -> Option<[&Grid; 2]> {
    outcome.solution().zip(outcome.other_solution()).map(Into::into)
}

impl OutcomeFields {
    pub fn new(outcome: &Outcome, notation: Notation) -> Self {
        let text = |grid| notation.grid(grid).to_string();
        Self {
            status: outcome.status().name(),
            solution: the_solution(outcome).map(text),
            solutions: two_solutions(outcome).map(|both| both.map(text)),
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
