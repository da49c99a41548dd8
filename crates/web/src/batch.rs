//! Many puzzles in one call, so that the solver can work on several at once.

use anyhow::{Context, Result};
use ninefold_operations::Operation;
use ninefold_operations::solve::{Solve, the_solution};
use serde::Serialize;
use serde_json::Value;

use crate::arguments::{Arguments, puzzle};
use crate::calls::json;

/// So many puzzles and their outcomes stay in the processor's cache.
const CHUNK: usize = 2048;

#[derive(Default, Serialize)]
struct Outcomes {
    statuses: Vec<&'static str>,
    solutions: Vec<Option<String>>,
    seed: Option<String>,
}

pub fn solve(mut arguments: Arguments) -> Result<String> {
    let mut values = arguments.list("the puzzles")?.into_iter().zip(0..).peekable();
    let (options, read_as) = (arguments.timed()?, arguments.read_as()?);
    let solve = Solve::new(arguments.request()?)?;
    let read = |value| {
        let (puzzle, notation) = match value {
            Value::String(text) => {
                read_as.record(&text).map(|own| (own.puzzle().clone(), own.notation()))?
            }
            other => puzzle(other, &read_as).map(|played| (played.puzzle, played.notation))?,
        };
        solve.solver.check(&puzzle)?;
        anyhow::Ok((puzzle, notation))
    };
    let mut all = Outcomes { seed: solve.seed.map(|seed| seed.to_string()), ..Outcomes::default() };
    while let Some(&(_, first)) = values.peek() {
        let chunk = values.by_ref().take(CHUNK);
        let chunk = chunk
            .map(|(value, index)| read(value).with_context(|| format!("puzzle {}", index + 1)));
        let chunk = chunk.collect::<Result<Vec<_>>>()?;
        let outcomes = solve.run_batch((first..).zip(chunk.iter().map(|own| &own.0)), &options);
        for (outcome, (_, notation)) in outcomes.iter().zip(&chunk) {
            all.statuses.push(outcome.status().name());
            all.solutions.push(the_solution(outcome).map(|grid| notation.grid(grid).to_string()));
        }
    }
    json(all)
}
