use std::fmt;
use std::str::FromStr;

use super::layout::Layout;
use super::typeface::Typeface;
use super::{pdf, svg};
use crate::Error;
use crate::analysis::{Grade, Rater};
use crate::format::Notation;
use crate::grid::{Grid, Puzzle};
use crate::run::{Options, Run, Status};

const MOST_PUZZLES: usize = 10_000;
const LONGEST_TITLE: usize = 120;
/// Beyond this, a page has no room to write in the cells.
const LARGEST_SIDE: usize = 25;

/// A size of paper. It reads as `a4` or `letter`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Paper {
    /// 210 by 297 mm.
    #[default]
    A4,
    /// 8.5 by 11 inches.
    Letter,
}

impl FromStr for Paper {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        match &*name.to_ascii_lowercase() {
            "a4" => Ok(Self::A4),
            "letter" => Ok(Self::Letter),
            _ => Err(Error::new(format!("unknown paper {name:?}; the papers: a4, letter"))),
        }
    }
}

/// Numbered and graded puzzles for printing, with their answers at the back.
///
/// ```
/// use ninefold::{Book, Generator, Notation, Options, Shape};
///
/// let (mut book, options) = (Book::new().title("Weekend puzzles")?, Options::new());
/// for puzzle in Generator::new().generate(8, &options)? {
///     book.add(puzzle.givens(), Notation::usual(Shape::CLASSIC), &options)?;
/// }
/// assert!(book.pdf()?.starts_with(b"%PDF"));
/// # Ok::<(), ninefold::Error>(())
/// ```
#[derive(Clone)]
pub struct Book {
    pub(super) title: String,
    pub(super) paper: Paper,
    pub(super) per_page: Option<usize>,
    pub(super) has_cover: bool,
    pub(super) has_answers: bool,
    pub(super) entries: Vec<Entry>,
    font: Option<Vec<u8>>,
}

#[derive(Clone)]
pub(super) struct Entry {
    pub givens: Grid,
    pub solution: Grid,
    pub grade: Grade,
    pub notation: Notation,
}

impl Book {
    /// An empty book on A4, with the title "Sudoku".
    pub fn new() -> Self {
        let (paper, per_page, entries, font) = Default::default();
        Self {
            title: "Sudoku".to_owned(),
            paper,
            per_page,
            has_cover: true,
            has_answers: true,
            entries,
            font,
        }
    }

    /// The title, of up to 120 characters.
    pub fn title(self, title: &str) -> Result<Self, Error> {
        let title = title.split_whitespace().collect::<Vec<_>>().join(" ");
        if title.chars().count() > LONGEST_TITLE {
            return Err(Error::new(format!("a title has at most {LONGEST_TITLE} characters")));
        } else if let Some(odd) =
            title.chars().find(|&c| c.is_control() || "\u{FFFE}\u{FFFF}".contains(c))
        {
            return Err(Error::new(format!("the title holds {odd:?}, which cannot be printed")));
        }
        Ok(Self { title, ..self })
    }

    /// The paper.
    #[must_use]
    pub fn paper(self, paper: Paper) -> Self {
        Self { paper, ..self }
    }

    /// Puzzles on a page: 1, 2, 4 or 6. By default 4, and fewer of larger grids.
    pub fn per_page(self, puzzles: usize) -> Result<Self, Error> {
        if ![1, 2, 4, 6].contains(&puzzles) {
            return Err(Error::new(format!("a page holds 1, 2, 4 or 6 puzzles, not {puzzles}")));
        }
        Ok(Self { per_page: Some(puzzles), ..self })
    }

    /// Whether a book with several pages of puzzles has a title page, as it does by default.
    #[must_use]
    pub fn cover(self, has_cover: bool) -> Self {
        Self { has_cover, ..self }
    }

    /// Whether it has the answers, as it does by default.
    #[must_use]
    pub fn answers(self, has_answers: bool) -> Self {
        Self { has_answers, ..self }
    }

    /// A TrueType font for the PDF, in place of Noto Sans, which has Latin, Greek and Cyrillic letters.
    pub fn font(self, file: Vec<u8>) -> Result<Self, Error> {
        Typeface::new(&file)?;
        Ok(Self { font: Some(file), ..self })
    }

    /// Solves and grades a puzzle, and adds it if it is proper. The result is its status, which is
    /// unknown if time ran out. It is an error to pass 10,000 puzzles, or a grid above 25x25.
    pub fn add(
        &mut self,
        givens: &Grid,
        notation: Notation,
        options: &Options,
    ) -> Result<Status, Error> {
        let (shape, puzzle) = (givens.shape(), Puzzle::new(givens.clone()));
        if shape.side() > LARGEST_SIDE {
            return Err(Error::new(format!(
                "a page holds grids up to 25x25, and this one is {shape}"
            )));
        } else if self.entries.len() == MOST_PUZZLES {
            return Err(Error::new("a book holds at most 10,000 puzzles"));
        }
        let outcome = crate::analysis::examine(&puzzle, options);
        let (Status::Unique, Some(solution)) = (outcome.status(), outcome.solution) else {
            return Ok(outcome.status);
        };
        let Some(grade) = Rater::for_grades().rate_proper(&puzzle, &Run::start(options, 0)).grade()
        else {
            return Ok(Status::Unknown);
        };
        self.entries.push(Entry { givens: givens.clone(), solution, grade, notation });
        Ok(Status::Unique)
    }

    /// The book as a PDF file with its font embedded. It is an error if it has no puzzle, or if the font
    /// lacks a character of the title.
    pub fn pdf(&self) -> Result<Vec<u8>, Error> {
        let files = self
            .font
            .as_deref()
            .map_or([notosans::REGULAR_TTF, notosans::BOLD_TTF], |own| [own; 2]);
        let faces = [Typeface::new(files[0])?, Typeface::new(files[1])?];
        let layout = Layout::new(self, &|text| faces[1].width(text))?;
        pdf::write(&layout, &self.title, faces)
    }

    /// Each page as an SVG image. It is an error if the book has no puzzle.
    pub fn svg_pages(&self) -> Result<Vec<String>, Error> {
        let layout = Layout::new(self, &svg::likely_width)?;
        Ok(layout.pages().map(|page| svg::write(layout.size, [page].into_iter())).collect())
    }

    /// One SVG image, with the pages below each other.
    pub fn svg(&self) -> Result<String, Error> {
        let layout = Layout::new(self, &svg::likely_width)?;
        Ok(svg::write(layout.size, layout.pages()))
    }
}

impl Default for Book {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Book {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Book")
            .field("title", &self.title)
            .field("puzzles", &self.entries.len())
            .finish_non_exhaustive()
    }
}
