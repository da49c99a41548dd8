//! Puzzles as pages to print.

use std::collections::BTreeSet;
use std::time::Duration;

use ninefold::{Book, Error, ErrorKind, Options, Puzzle, Status};
use serde::Deserialize;

use crate::generate::GenerateRequest;
use crate::operation::Subject;
use crate::shared::words::status_sentence;

/// An easy puzzle takes milliseconds, unless its rules allow none.
const EXAMPLE_TIME: Duration = Duration::from_secs(3);

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "PrintOptions", optional_fields))]
pub struct PrintRequest {
    pub title: Option<String>,
    /// A size gives pages for binding.
    #[cfg_attr(
        test,
        ts(optional, type = r#""a4" | "letter" | `${number}x${number}${"in" | "mm"}`"#)
    )]
    pub paper: Option<String>,
    /// No text is smaller than 16 points.
    pub large_print: Option<bool>,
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
        self.paper
            .as_deref()
            .into_iter()
            .try_fold(book.large_print(self.large_print.unwrap_or(false)), on_paper)
    }
}

/// The `name` is that of a paper, or a trim size.
pub fn on_paper(book: Book, name: &str) -> Result<Book, Error> {
    match name.parse() {
        Ok(paper) => Ok(book.paper(paper)),
        Err(_) => Ok(book.trim(name.parse()?)),
    }
}

/// An easy puzzle of the same kind for a book's instructions, if the generator can make that kind.
pub fn example_like(puzzle: &Puzzle) -> Option<Puzzle> {
    let (rules, shape) = (puzzle.rules(), puzzle.shape());
    let is_latin = rules.names().any(|name| name == "latin");
    let (mut variants, mut kept) = (BTreeSet::new(), Vec::new());
    for (name, text) in
        rules.names().zip(rules.to_string().split('+').filter(|text| !text.is_empty()))
    {
        match name {
            "cage" => _ = variants.insert("killer"),
            "regions" => _ = variants.insert("jigsaw"),
            "sum" | "product" | "difference" | "quotient" if is_latin => {
                _ = variants.insert("kenken")
            }
            "thermo" if is_latin => _ = variants.insert("futoshiki"),
            "white" | "black" => _ = variants.insert("kropki"),
            "x" | "v" => _ = variants.insert("xv"),
            "thermo" | "arrow" | "sandwich" | "skyscraper" => _ = variants.insert(name),
            _ => kept.push(text.to_owned()),
        }
    }
    let mut request = GenerateRequest {
        size: Some(shape.side()),
        boxes: shape.has_boxes().then(|| [shape.box_height(), shape.box_width()]),
        rules: Some(kept.join("+")),
        variant: (!variants.is_empty()).then(|| Vec::from_iter(variants).join("+")),
        difficulty: Some("easy".to_owned()),
        ..GenerateRequest::default()
    };
    request.newspaper = request.newspaper_clues().ok()?.is_some();
    let options = Options::new().seed(0).timeout(EXAMPLE_TIME);
    request.generator().ok()?.exclude([puzzle]).generate(1, &options).ok()?.pop()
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
