//! New puzzles, equivalents, and sheets to print.

use anyhow::{Context, Result, bail, ensure};
use ninefold::{Book, Random, Status};
use ninefold_operations::{Order, grouped, status_sentence};
use serde_json::Value;

use crate::json;
use crate::position::Subject;
use crate::request::{Request, parse};

/// More would not fit in one string of JavaScript's.
const MOST_CELLS: u64 = 81_000_000;

pub fn generate(mut request: Request) -> Result<String> {
    let (count, options): (u64, _) =
        (parse(request.subject.take()).context("n")?, request.seeded()?.0);
    let order: Order = request.rest()?;
    let most = MOST_CELLS / order.shape()?.cell_count() as u64;
    ensure!(count <= most, "one call makes at most {} such puzzles", grouped(most));
    let mut texts = Vec::new();
    order.generator()?.generate_with(count, &options, |puzzles, _| {
        texts.extend(puzzles.iter().map(ToString::to_string))
    })?;
    json(texts)
}

pub fn canonical(mut request: Request) -> Result<String> {
    let Subject { puzzle, notation, .. } = Subject::of(&mut request)?;
    request.end()?;
    json(notation.puzzle(&puzzle.canonical()?).to_string())
}

pub fn shuffle(mut request: Request) -> Result<String> {
    let (Subject { puzzle, notation, .. }, seed) = (Subject::of(&mut request)?, request.seed()?);
    request.end()?;
    json(notation.puzzle(&puzzle.shuffled(&mut Random::new(seed, 0))).to_string())
}

pub fn print(mut request: Request) -> Result<String> {
    let puzzles: Vec<Value> = parse(request.subject.take()).context("the puzzles")?;
    let (mut book, options) =
        (Book::new().cover(request.take("cover")?.unwrap_or(true)), request.timed()?);
    book = book.answers(request.take("answers")?.unwrap_or(true));
    book = request.take::<String>("title")?.as_deref().into_iter().try_fold(book, Book::title)?;
    book = request.take("per_page")?.into_iter().try_fold(book, Book::per_page)?;
    if let Some(paper) = request.take::<String>("paper")? {
        book = book.paper(paper.parse()?);
    }
    let shape = request.shape()?;
    request.end()?;
    for (number, puzzle) in (1..).zip(puzzles) {
        let add =
            |Subject { puzzle, notation, .. }| Ok(book.add(puzzle.givens(), notation, &options)?);
        match Subject::new(puzzle, shape)
            .and_then(add)
            .with_context(|| format!("puzzle {number}"))?
        {
            Status::Unique => {}
            status => {
                bail!("puzzle {number}: {}", status_sentence(status).unwrap_or(status.name()))
            }
        }
    }
    json(book.svg_pages()?)
}
