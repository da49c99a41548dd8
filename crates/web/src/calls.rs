//! Each call, from its arguments to its result as JSON.

use anyhow::{Context, Result, ensure};
use ninefold::{Book, Cancel, Options};
use ninefold_operations::generate::GenerateRequest;
use ninefold_operations::print::{self, PrintRequest};
use ninefold_operations::read::ReadRequest;
use ninefold_operations::{Operation, grouped};

use crate::arguments::{Arguments, puzzle};
use crate::listener::tell;

/// More would not fit in one string of JavaScript's.
const MOST_CELLS: u64 = 81_000_000;

pub fn json(value: impl serde::Serialize) -> Result<String> {
    Ok(serde_json::to_string(&value)?)
}

/// Any operation on one puzzle.
pub fn operation<O: Operation>(mut arguments: Arguments) -> Result<String> {
    let subject = arguments.puzzle()?;
    let options = if O::IS_TIMED { arguments.timed()? } else { Options::new() };
    let operation = O::new(arguments.request()?)?;
    json(operation.respond(&subject, &operation.run(&subject, &options)?))
}

pub fn generate(mut arguments: Arguments) -> Result<String> {
    let (count, options): (u64, _) = (arguments.subject("n")?, arguments.timed()?);
    let request: GenerateRequest = arguments.request()?;
    let most = MOST_CELLS / request.shape()?.cell_count() as u64;
    ensure!(count <= most, "one call makes at most {} such puzzles", grouped(most));
    let (mut texts, cancel) = (Vec::new(), Cancel::new());
    let options = request.options(options).cancel(&cancel);
    request.generator()?.generate_with(count, &options, |puzzles, _| {
        let new: Vec<String> = puzzles.iter().map(ToString::to_string).collect();
        if !new.is_empty() && !tell(&new) {
            cancel.cancel();
        }
        texts.extend(new);
    })?;
    json(texts)
}

pub fn read(mut arguments: Arguments) -> Result<String> {
    let (text, read_as): (String, _) = (arguments.subject("the text")?, arguments.read_as()?);
    let request: ReadRequest = arguments.request()?;
    // A record takes far less memory as text.
    let records = request.records(&text, &read_as).map(|record| json(record?));
    Ok(format!("[{}]", records.collect::<Result<Vec<_>>>()?.join(",")))
}

pub fn book(mut arguments: Arguments) -> Result<Book> {
    let puzzles = arguments.list("the puzzles")?;
    let (options, read_as) = (arguments.timed()?, arguments.read_as()?);
    let mut book = arguments.request::<PrintRequest>()?.book()?;
    for (number, value) in (1..).zip(puzzles) {
        puzzle(value, &read_as)
            .and_then(|subject| Ok(print::add(&mut book, &subject, &options)?))
            .with_context(|| format!("puzzle {number}"))?;
    }
    Ok(book)
}
