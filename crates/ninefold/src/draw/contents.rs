//! What a book holds, and the choices that decide its layout.

use std::str::FromStr;

use super::board;
use super::markings::Markings;
use super::scene::{Layer, Point, Role, Scene};
use super::style::Style;
use super::trim::Trim;
use crate::Error;
use crate::analysis::Grade;
use crate::format::Notation;
use crate::grid::{Cell, DigitSet, Grid, Puzzle};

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

impl From<Paper> for Trim {
    fn from(paper: Paper) -> Self {
        match paper {
            Paper::A4 => Self([595.28, 841.89]),
            Paper::Letter => Self([612.0, 792.0]),
        }
    }
}

#[derive(Clone)]
pub(super) struct Contents {
    pub title: String,
    pub paper: Paper,
    pub per_page: Option<usize>,
    pub has_cover: bool,
    pub has_answers: bool,
    pub entries: Vec<Entry>,
    pub trim: Option<Trim>,
    pub is_large_print: bool,
    pub front_matter: Option<FrontMatter>,
    /// Each with the index of its first entry.
    pub chapters: Vec<(usize, Chapter)>,
    /// Puzzles for the instructions to work through.
    pub examples: Vec<Entry>,
}

/// What a whole book has before its puzzles, beside the title. An empty text is left out, and a line
/// break begins a paragraph.
#[derive(Clone, Debug, Default)]
pub struct FrontMatter {
    /// On the title page.
    pub subtitle: String,
    /// Likewise.
    pub author: String,
    /// On the title page and the copyright page.
    pub publisher: String,
    /// By default it names the author, or else the publisher.
    pub copyright: String,
    /// On the copyright page.
    pub isbn: String,
    /// Whether each kind of puzzle gets its rules and a worked example.
    pub has_instructions: bool,
}

/// A run of puzzles that begins on a new page.
#[derive(Clone, Debug, Default)]
pub struct Chapter {
    /// Without one, it has no opening page.
    pub title: String,
    /// On the opening page.
    pub text: String,
    /// By default that of the book.
    pub per_page: Option<usize>,
}

impl Contents {
    /// Only A4 and letter, with none of a bound book's features, are set as loose sheets.
    pub const fn is_bound(&self) -> bool {
        self.trim.is_some() || self.is_large_print || self.front_matter.is_some()
    }
}

/// A proper puzzle in a book.
#[derive(Clone)]
pub(super) struct Entry {
    pub givens: Grid,
    /// The pencil marks to print.
    pub marks: Vec<(Cell, DigitSet)>,
    pub solution: Grid,
    pub grade: Grade,
    pub notation: Notation,
    /// A caption, for a bound book.
    pub label: String,
}

impl Entry {
    pub fn digit_size(&self) -> f32 {
        if board::has_wide_digits(self.givens.shape(), self.notation) { 0.54 } else { 0.62 }
    }

    pub fn markings(&self) -> Markings<'_> {
        let mut markings = Markings::of(&self.givens);
        self.marks.iter().for_each(|&(cell, digits)| markings.restrict(cell, digits));
        markings
    }

    /// The sentences under its grid. A classic puzzle's scene is not made only to find none.
    pub fn captions(&self, is_answer: bool) -> Vec<String> {
        let is_classic = self.givens.is_plain() && self.marks.is_empty();
        if is_classic { Vec::new() } else { self.scene(is_answer).captions }
    }

    /// With its pencil marks.
    pub fn puzzle(&self) -> Puzzle {
        let mut puzzle = Puzzle::new(self.givens.clone());
        for &(cell, digits) in &self.marks {
            puzzle.restrict(cell, digits.iter()).expect("the marks came from this puzzle");
        }
        puzzle
    }

    pub fn scene(&self, is_answer: bool) -> Scene {
        if is_answer { self.answer_scene() } else { self.puzzle_scene() }
    }

    fn puzzle_scene(&self) -> Scene {
        let (mut scene, markings) = (Scene::default(), self.markings());
        markings.draw(&mut scene);
        board::digits(&mut scene, Role::Given, self.digit_size(), &self.givens, self.notation);
        markings.draw_digits(&mut scene, &self.givens, self.notation);
        scene
    }

    fn answer_scene(&self) -> Scene {
        let (mut scene, shape) = (Scene::default(), self.givens.shape());
        let is_given = |cell| self.givens.get(cell).is_some();
        let markings = self.markings();
        // Where grey states a rule, only bold type sets the givens apart.
        if !markings.has_shading() {
            board::shade(
                &mut scene,
                Role::AnswerGivenCell,
                shape.cells().filter(|&cell| is_given(cell)),
            );
        }
        markings.draw(&mut scene);
        self.write_solution(&mut scene);
        scene
    }

    /// Only the lines and the digits, since a variant's clues would be too small to read.
    pub fn plain_answer(&self, shaded: impl IntoIterator<Item = Cell>) -> Scene {
        let mut scene = Scene::default();
        board::shade(&mut scene, Role::Shade, shaded);
        board::lines(&mut scene, self.givens.shape(), &self.markings().thick_regions());
        self.write_solution(&mut scene);
        scene
    }

    /// The digits come in reading order, so that text copied from the page is the solution.
    fn write_solution(&self, scene: &mut Scene) {
        for (cell, &digit) in self.givens.shape().cells().zip(self.solution.digits()) {
            let role =
                if self.givens.get(cell).is_some() { Role::AnswerGiven } else { Role::Entry };
            scene.write(role, self.digit_size(), self.notation.digit(digit), board::centre(cell));
        }
    }

    /// The width of one of its scenes, in cells.
    pub fn span(&self, scene: &Scene) -> f32 {
        self.givens.shape().side() as f32 + 2.0 * scene.margin
    }

    /// One of its scenes, `width` wide. The theme is also told the widths of a cell and of the whole.
    pub fn place(
        &self,
        scene: Scene,
        corner: Point,
        width: f32,
        theme: fn(Role, f32, f32) -> Style,
    ) -> impl Iterator<Item = Layer<Style>> + use<> {
        let cell = width / self.span(&scene);
        let corner = corner.map(|edge| edge + scene.margin * cell);
        scene.place(corner, cell, move |role| theme(role, cell, width))
    }
}
