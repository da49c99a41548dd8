//! Puzzles as pages to print.

use ninefold::{Book, Error, ErrorKind, Options, Status};
use serde::Deserialize;

use crate::operation::Subject;
use crate::shared::words::status_sentence;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "PrintOptions", optional_fields))]
pub struct PrintRequest {
    pub title: Option<String>,
    #[cfg_attr(test, ts(optional, type = r#""a4" | "letter""#))]
    pub paper: Option<String>,
    #[cfg_attr(test, ts(optional, type = "1 | 2 | 4 | 6"))]
    pub per_page: Option<usize>,
    pub cover: Option<bool>,
    pub answers: Option<bool>,
}

impl PrintRequest {
    /// An empty book with these settings.
    pub fn book(&self) -> Result<Book, Error> {
        let book = Book::new().cover(self.cover.unwrap_or(true));
        let book = book.answers(self.answers.unwrap_or(true));
        let book = self.title.as_deref().into_iter().try_fold(book, Book::title)?;
        let book = self.per_page.into_iter().try_fold(book, Book::per_page)?;
        let paper = self.paper.as_deref().map(str::parse).transpose()?;
        Ok(paper.into_iter().fold(book, Book::paper))
    }
}

/// It is an error unless the puzzle has exactly one solution.
pub fn add(book: &mut Book, subject: &impl Subject, options: &Options) -> Result<(), Error> {
    match book.add_puzzle(subject.puzzle(), subject.notation(), options)? {
        Status::Unique => Ok(()),
        status => {
            let kind =
                if status == Status::Invalid { ErrorKind::Clash } else { ErrorKind::Argument };
            Err(Error::of_kind(kind, status_sentence(status).unwrap_or(status.name())))
        }
    }
}
