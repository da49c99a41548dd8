//! A book of puzzles: its public interface, and which puzzles it accepts.

use std::fmt;

use super::bound::{Bound, Misfit, kinds_of, name_of};
use super::contents::{Chapter, Contents, Entry, FrontMatter, Paper};
use super::cutting::Cutting;
use super::scene::{Page, Point};
use super::sheets::Sheets;
use super::trim::Trim;
use super::typeface::Typeface;
use super::wrap::Measures;
use super::{pdf, svg};
use crate::analysis::{Rater, examine};
use crate::format::Notation;
use crate::grid::{Cell, DigitSet, Grid, Puzzle};
use crate::run::{Options, Run, Status};
use crate::{Error, ErrorKind};

const MOST_PUZZLES: usize = 10_000;
const LONGEST_TITLE: usize = 120;
/// The characters that fit under a grid which has a page to itself.
const LONGEST_CAPTION: usize = 1500;
/// Beyond this, a page has no room to write in the cells.
const LARGEST_SIDE: usize = 25;

/// For SVG, whose font is the viewer's.
const LIKELY: Measures = Measures { regular: &svg::likely_caption_width, bold: &svg::likely_width };

/// Numbered and graded puzzles for printing, with their answers at the back.
///
/// ```
/// use ninefold::{Book, Generator, Notation, Options, Shape};
///
/// let (mut book, options) = (Book::new().title("Weekend puzzles")?, Options::new());
/// for puzzle in Generator::new().generate(8, &options)? {
///     book.add_puzzle(&puzzle, Notation::usual(Shape::CLASSIC), &options)?;
/// }
/// assert!(book.pdf()?.starts_with(b"%PDF"));
/// # Ok::<(), ninefold::Error>(())
/// ```
#[derive(Clone)]
pub struct Book {
    contents: Contents,
    font: Option<Vec<u8>>,
}

impl Book {
    /// An empty book on A4, with the title "Sudoku".
    pub fn new() -> Self {
        let contents = Contents {
            title: "Sudoku".to_owned(),
            paper: Paper::default(),
            per_page: None,
            has_cover: true,
            has_answers: true,
            entries: Vec::new(),
            trim: None,
            is_large_print: false,
            front_matter: None,
            chapters: Vec::new(),
            examples: Vec::new(),
        };
        Self { contents, font: None }
    }

    /// The title, of up to 120 characters.
    pub fn title(self, title: &str) -> Result<Self, Error> {
        let title = Self::tidy(title, "title", LONGEST_TITLE)?;
        Ok(Self { contents: Contents { title, ..self.contents }, ..self })
    }

    /// Print on loose sheets of this paper.
    #[must_use]
    pub fn paper(self, paper: Paper) -> Self {
        Self { contents: Contents { paper, trim: None, ..self.contents }, ..self }
    }

    /// Lay out pages of this size for binding. Left and right pages get mirrored margins, and the
    /// inner margin grows with the number of pages. Each puzzle gives the page of its answer, and
    /// each answer the page of its puzzle.
    #[must_use]
    pub fn trim(self, trim: Trim) -> Self {
        Self { contents: Contents { trim: Some(trim), ..self.contents }, ..self }
    }

    /// Whether all text has at least 16 points, in the answers too. The pages are then set for binding.
    #[must_use]
    pub fn large_print(self, is_large_print: bool) -> Self {
        Self { contents: Contents { is_large_print, ..self.contents }, ..self }
    }

    /// The number of puzzles on a page: 1, 2, 4 or 6. The default is 4, or fewer for puzzles that
    /// are large, have pencil marks or have many rules.
    pub fn per_page(self, puzzles: usize) -> Result<Self, Error> {
        if ![1, 2, 4, 6].contains(&puzzles) {
            return Err(Error::new(format!("a page holds 1, 2, 4 or 6 puzzles, not {puzzles}")));
        }
        Ok(Self { contents: Contents { per_page: Some(puzzles), ..self.contents }, ..self })
    }

    /// Whether a book with several pages of puzzles has a title page, as it does by default.
    #[must_use]
    pub fn cover(self, has_cover: bool) -> Self {
        Self { contents: Contents { has_cover, ..self.contents }, ..self }
    }

    /// Whether it has the answers, as it does by default.
    #[must_use]
    pub fn answers(self, has_answers: bool) -> Self {
        Self { contents: Contents { has_answers, ..self.contents }, ..self }
    }

    /// A TrueType font for the PDF, in place of Noto Sans, which has Latin, Greek and Cyrillic letters.
    pub fn font(self, file: Vec<u8>) -> Result<Self, Error> {
        Typeface::new(&file)?;
        Ok(Self { font: Some(file), ..self })
    }

    /// The same as [`Self::add_puzzle`], for a grid of givens without pencil marks.
    pub fn add(
        &mut self,
        givens: &Grid,
        notation: Notation,
        options: &Options,
    ) -> Result<Status, Error> {
        self.add_puzzle(&Puzzle::new(givens.clone()), notation, options)
    }

    /// Solves and grades a puzzle, and adds it if it is proper. The result is its status, which is
    /// unknown if time ran out. It is an error to pass 10,000 puzzles, or a grid above 25x25.
    ///
    /// A variant is drawn with its rules, which are also stated under it. If they
    /// would not fit on a page, the error is [`Unsupported`](ErrorKind::Unsupported).
    ///
    /// If the givens and rules alone have one solution, any pencil marks are taken for a player's notes, and
    /// ignored. Otherwise they are part of the puzzle, as in a Sukaku, and are printed in each cell
    /// where they strike out a digit that the givens leave open.
    pub fn add_puzzle(
        &mut self,
        puzzle: &Puzzle,
        notation: Notation,
        options: &Options,
    ) -> Result<Status, Error> {
        let shape = puzzle.shape();
        if shape.side() > LARGEST_SIDE {
            return Err(Error::of_kind(
                ErrorKind::Limit,
                format!("a page holds grids up to 25x25, and this one is {shape}"),
            ));
        } else if self.contents.entries.len() == MOST_PUZZLES {
            return Err(Error::of_kind(ErrorKind::Limit, "a book holds at most 10,000 puzzles"));
        }
        let unmarked = Puzzle::new(puzzle.givens().clone());
        let (puzzle, outcome) = match examine(&unmarked, options) {
            outcome if outcome.status == Status::Multiple && puzzle.has_eliminations() => {
                (puzzle, examine(puzzle, options))
            }
            outcome => (&unmarked, outcome),
        };
        let (Status::Unique, Some(solution)) = (outcome.status(), outcome.solution) else {
            return Ok(outcome.status);
        };
        let rating = Rater::for_grades().rate_proper(puzzle, &Run::start(options, 0));
        let Some(grade) = rating.grade() else { return Ok(Status::Unknown) };
        let (givens, marks) = (puzzle.givens().clone(), marks_to_print(puzzle));
        let entry = Entry { givens, marks, solution, grade, notation, label: String::new() };
        if let Some(rule) = entry.markings().listed_rule
            && entry.captions(false).concat().len() > LONGEST_CAPTION
        {
            let message = format!("a page has no room to list all the cells of the rule {rule}");
            return Err(Error::of_kind(ErrorKind::Unsupported, message).about(rule));
        }
        self.contents.entries.push(entry);
        Ok(Status::Unique)
    }

    /// The book as a PDF file with its font embedded. It is an error if it has no puzzle, or if the font
    /// lacks a character of the title, or if a grid does not fit its page.
    pub fn pdf(&self) -> Result<Vec<u8>, Error> {
        let faces = Typeface::pair(self.fonts())?;
        let measures =
            Measures { regular: &|text| faces[0].width(text), bold: &|text| faces[1].width(text) };
        self.with_pages(measures, |size, pages| {
            pdf::write(size, pages, &self.contents.title, Typeface::pair(self.fonts())?)
        })?
    }

    /// Each page as an SVG image. It is an error if the book has no puzzle.
    pub fn svg_pages(&self) -> Result<Vec<String>, Error> {
        self.with_pages(LIKELY, |size, pages| {
            pages.map(|page| svg::pages(size, [page].into_iter())).collect()
        })
    }

    /// One SVG image, with the pages below each other.
    pub fn svg(&self) -> Result<String, Error> {
        self.with_pages(LIKELY, |size, pages| svg::pages(size, pages))
    }

    fn fonts(&self) -> [&[u8]; 2] {
        let bold = if cfg!(feature = "one-font") { Typeface::REGULAR } else { notosans::BOLD_TTF };
        self.font.as_deref().map_or([Typeface::REGULAR, bold], |own| [own; 2])
    }

    fn with_pages<T>(
        &self,
        measures: Measures,
        write: impl FnOnce(Point, &mut dyn ExactSizeIterator<Item = Page>) -> T,
    ) -> Result<T, Error> {
        if self.contents.entries.is_empty() {
            Err(Error::new("there is no puzzle to print"))
        } else if self.contents.is_bound() {
            let bound = Bound::new(&self.contents, measures)
                .map_err(|misfit| Error::new(misfit.message))?;
            Ok(write(bound.size(), &mut bound.pages()))
        } else {
            let sheets = Sheets::new(&self.contents, measures)?;
            Ok(write(sheets.size, &mut sheets.pages()))
        }
    }
}

/// For our own front ends, which make whole books.
#[doc(hidden)]
impl Book {
    /// One line of a user's text, with single spaces; `what` names it in an error.
    pub fn tidy(text: &str, what: &str, longest: usize) -> Result<String, Error> {
        let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
        match text.chars().find(|&c| c.is_control() || "\u{FFFE}\u{FFFF}".contains(c)) {
            _ if text.chars().count() > longest => {
                Err(Error::new(format!("a {what} has at most {longest} characters")))
            }
            Some(odd) => {
                Err(Error::new(format!("the {what} holds {odd:?}, which cannot be printed")))
            }
            None => Ok(text),
        }
    }

    /// It is an error if a PDF could not show this line.
    pub fn check_letters(&self, text: &str) -> Result<(), Error> {
        Typeface::new(self.fonts()[0])?.encode(text).map(drop)
    }

    /// Makes it a whole book, with title, copyright and contents pages.
    #[must_use]
    pub fn front_matter(self, front: FrontMatter) -> Self {
        Self { contents: Contents { front_matter: Some(front), ..self.contents }, ..self }
    }

    /// The puzzles that are added from now on belong to it. The first chapter begins before any.
    pub fn begin_chapter(&mut self, chapter: Chapter) {
        self.contents.chapters.push((self.contents.entries.len(), chapter));
    }

    /// Whether its pages are set for binding. Only those show labels.
    pub const fn is_bound(&self) -> bool {
        self.contents.is_bound()
    }

    /// Gives the last puzzle a caption.
    pub fn label_last(&mut self, label: String) {
        if let Some(entry) = self.contents.entries.last_mut() {
            entry.label = label;
        }
    }

    /// Asks for an example like the first puzzle of each kind, for the instructions.
    pub fn add_examples(&mut self, like: impl Fn(&Puzzle) -> Option<Puzzle>) {
        let mut examples = Self::new();
        for kind in kinds_of(&self.contents.entries).0 {
            if let Some(puzzle) = like(&kind.first.puzzle()) {
                // Without it, the instructions use the puzzle itself.
                _ = examples.add_puzzle(&puzzle, kind.first.notation, &Options::new());
                examples.contents.entries.pop_if(|own| {
                    name_of(own) != kind.name || own.givens.shape() != kind.first.givens.shape()
                });
            }
        }
        self.contents.examples = examples.contents.entries;
    }

    /// Lays it out for binding. The answer is its number of pages, and warnings for its publisher.
    pub fn proof(&self, is_pdf: bool) -> Result<(usize, Vec<String>), Misfit> {
        let faces = Typeface::pair(self.fonts()).expect("the font has been read before");
        let measures =
            Measures { regular: &|text| faces[0].width(text), bold: &|text| faces[1].width(text) };
        Bound::new(&self.contents, if is_pdf { measures } else { LIKELY })
            .map(|bound| (bound.page_count(), bound.warnings()))
    }

    /// Each puzzle or answer by itself, so many points wide.
    pub fn cuttings(
        &self,
        is_answer: bool,
        width: f32,
    ) -> impl ExactSizeIterator<Item = Cutting<'_>> {
        self.contents.entries.iter().map(move |entry| Cutting {
            entry,
            is_answer,
            width,
            fonts: self.fonts(),
        })
    }
}

/// The candidates of each cell whose marks strike out a digit that the givens leave open.
fn marks_to_print(puzzle: &Puzzle) -> Vec<(Cell, DigitSet)> {
    let mut marks = Vec::new();
    for (index, open) in puzzle.givens().open_digits().into_iter().enumerate() {
        let (cell, kept) =
            (puzzle.shape().cell_at(index), DigitSet(open.0 & puzzle.allowed(index).0));
        if kept != open {
            marks.push((cell, kept));
        }
    }
    marks
}

impl Default for Book {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Book {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Book")
            .field("title", &self.contents.title)
            .field("puzzles", &self.contents.entries.len())
            .finish_non_exhaustive()
    }
}
