//! Puts puzzles into a book, and tells of those that do not belong there.

use std::fmt::Display;

use anyhow::{Context, Result, bail};
use ninefold::{
    Book, ErrorKind, Fingerprint, Notation, Options, Puzzle, Record, Register, Solver, Status,
};

use crate::arguments::InputArguments;
use crate::pipeline::{Exit, Source, read_each};
use crate::present;

const LONGEST_LABEL: usize = 200;

pub struct Filling {
    pub book: Book,
    pub count: u64,
    /// The worst fault so far.
    pub exit: Exit,
    is_pdf: bool,
    options: Options,
    known: Register,
}

impl Filling {
    pub fn new(book: Book, is_pdf: bool, options: Options) -> Self {
        Self { book, count: 0, exit: Exit::Success, is_pdf, options, known: Register::new() }
    }

    /// A user's text as it will be printed. Each of its lines is a paragraph.
    pub fn text(&self, text: &str, what: &str, longest: usize) -> Result<String> {
        Book::tidy(text, what, longest)?;
        let lines = text
            .lines()
            .map(|line| Book::tidy(line, what, longest))
            .collect::<Result<Vec<_>, _>>()?;
        lines.iter().filter(|_| self.is_pdf).try_for_each(|line| self.book.check_letters(line))?;
        Ok(lines.join("\n").trim().to_owned())
    }

    /// Adds the proper puzzles, up to the `most` in the whole book, and reports the others.
    pub fn add_files(
        &mut self,
        sources: &[Source],
        input: &InputArguments,
        has_labels: bool,
        most: u64,
    ) -> Result<()> {
        read_each(sources, input, |place, entry| match entry {
            _ if self.count == most => Ok(()),
            Err(error) if error.is_fatal() => bail!("{place}: {}", error.cause()),
            Err(error) => {
                self.leave_out(place, Exit::Error, error.cause());
                Ok(())
            }
            Ok(record) => {
                if self.add(place, record.puzzle(), record.notation())?
                    && has_labels
                    && self.book.is_bound()
                {
                    let label = self.label_of(&record).with_context(|| {
                        format!("{place}: cannot print its label (--no-labels leaves them out)")
                    })?;
                    self.book.label_last(label);
                }
                Ok(())
            }
        })
    }

    /// A line may have its solution beside the puzzle, which must not be printed under it.
    fn label_of(&self, record: &Record) -> Result<String> {
        let record = record.with_solution("");
        let label = record
            .label()
            .unwrap_or("")
            .trim_matches(|symbol: char| symbol.is_whitespace() || "#,;|".contains(symbol));
        self.text(&label.replace('\n', " "), "label", LONGEST_LABEL)
    }

    /// Whether it was added.
    pub fn add(
        &mut self,
        place: &dyn Display,
        puzzle: &Puzzle,
        notation: Notation,
    ) -> Result<bool> {
        match self.book.add_puzzle(puzzle, notation, &self.options) {
            Ok(Status::Unique) => {
                self.count += 1;
                self.warn(place, puzzle);
                return Ok(true);
            }
            Ok(status) => self.leave_out(place, Exit::Unanswered, why_improper(puzzle, status)),
            Err(error) if error.kind() == ErrorKind::Unsupported => {
                self.leave_out(place, Exit::Error, error)
            }
            Err(error) => return Err(error).context(place.to_string()),
        }
        Ok(false)
    }

    fn warn(&mut self, place: &dyn Display, puzzle: &Puzzle) {
        if let Some(earlier) = self.known.insert(&Fingerprint::of(puzzle), self.count) {
            present::tell(format_args!(
                "{place}: warning: puzzle {} is equivalent to puzzle {earlier}",
                self.count
            ));
        }
        // A book ignores pencil marks when the givens settle the puzzle, even wrong ones, for which `solve` says `none`.
        if puzzle.has_marks()
            && Solver::default().solve(puzzle, &self.options).status() == Status::Impossible
        {
            present::tell(format_args!(
                "{place}: printed without its pencil marks, which leave it no solution"
            ));
        }
    }

    fn leave_out(&mut self, place: &dyn Display, fault: Exit, cause: impl Display) {
        present::tell(format_args!("{place}: left out: {cause}"));
        self.exit = self.exit.max(fault);
    }
}

fn why_improper(puzzle: &Puzzle, status: Status) -> String {
    match status {
        Status::Multiple => "it has several solutions".to_owned(),
        Status::Impossible => "it has no solution".to_owned(),
        Status::Invalid => present::abridged(&puzzle.givens().clashes(), 10, "; "),
        _ => "time ran out".to_owned(),
    }
}
