//! Many puzzles in one call, so that the solver can work on several at once.

use anyhow::{Context, Result};
use ninefold_operations::Operation;
use ninefold_operations::solve::{Solve, the_solution};
use serde_json::Value;

use crate::arguments::{Arguments, puzzle};
use crate::calls::json;

/// So many puzzles and their outcomes stay in the processor's cache.
const CHUNK: usize = 2048;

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
    // Both lists are written as JSON by hand, which takes a tenth off the time. No symbol needs escaping.
    let (mut statuses, mut solutions) = (Vec::new(), Vec::with_capacity(84 * values.size_hint().0));
    while let Some(&(_, first)) = values.peek() {
        let chunk = values.by_ref().take(CHUNK);
        let chunk = chunk
            .map(|(value, index)| read(value).with_context(|| format!("puzzle {}", index + 1)));
        let chunk = chunk.collect::<Result<Vec<_>>>()?;
        let outcomes = solve.run_batch((first..).zip(chunk.iter().map(|own| &own.0)), &options);
        for (outcome, (_, notation)) in outcomes.iter().zip(&chunk) {
            let status = outcome.status().name().as_bytes();
            push_quoted(&mut statuses, |list| list.extend_from_slice(status));
            match the_solution(outcome) {
                Some(grid) => push_quoted(&mut solutions, |list| notation.push_grid(grid, list)),
                None => solutions.extend_from_slice(b"null,"),
            }
        }
    }
    let statuses = str::from_utf8(&statuses)?.trim_end_matches(',');
    let solutions = str::from_utf8(&solutions)?.trim_end_matches(',');
    let seed = json(solve.seed.map(|seed| seed.to_string()))?;
    Ok([r#"{"statuses":["#, statuses, r#"],"solutions":["#, solutions, r#"],"seed":"#, &seed, "}"]
        .concat())
}

fn push_quoted(list: &mut Vec<u8>, push_text: impl FnOnce(&mut Vec<u8>)) {
    list.push(b'"');
    push_text(list);
    list.extend_from_slice(b"\",");
}
