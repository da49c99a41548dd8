//! What a book holds, and the choices that decide its layout.

use std::str::FromStr;

use super::board::{self, Keypad};
use super::scene::{Role, Scene};
use crate::Error;
use crate::analysis::Grade;
use crate::format::Notation;
use crate::grid::{Candidate, Grid};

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

#[derive(Clone)]
pub(super) struct Contents {
    pub title: String,
    pub paper: Paper,
    pub per_page: Option<usize>,
    pub has_cover: bool,
    pub has_answers: bool,
    pub entries: Vec<Entry>,
}

/// A proper puzzle in a book.
#[derive(Clone)]
pub(super) struct Entry {
    pub givens: Grid,
    /// The pencil marks to print, in reading order. A cell without any may hold every digit.
    pub marks: Vec<Candidate>,
    pub solution: Grid,
    pub grade: Grade,
    pub notation: Notation,
}

impl Entry {
    fn digit_size(&self) -> f32 {
        if board::has_wide_digits(self.givens.shape(), self.notation) { 0.54 } else { 0.62 }
    }

    pub fn puzzle_scene(&self) -> Scene {
        let (mut scene, shape) = (Scene::default(), self.givens.shape());
        board::lines(&mut scene, &self.givens);
        board::digits(&mut scene, Role::Given, self.digit_size(), &self.givens, self.notation);
        let size = if board::has_wide_digits(shape, self.notation) { 0.72 } else { 0.9 };
        for marks in self.marks.chunk_by(|a, b| a.cell() == b.cell()) {
            // Above 9x9 a place for every digit would make the marks tiny, so they close ranks.
            let is_packed = shape.side() > 9;
            let keypad = Keypad::new(if is_packed { marks.len() } else { shape.side() });
            for (index, &mark) in marks.iter().enumerate() {
                let at =
                    if is_packed { keypad.place(mark.cell(), index) } else { keypad.centre(mark) };
                scene.write(
                    Role::Candidate,
                    size * keypad.pitch,
                    self.notation.digit(mark.digit()),
                    at,
                );
            }
        }
        scene
    }

    /// The digits come in reading order, so that text copied from the page is the solution.
    pub fn answer_scene(&self) -> Scene {
        let (mut scene, shape, size) = (Scene::default(), self.givens.shape(), self.digit_size());
        let is_given = |cell| self.givens.get(cell).is_some();
        board::shade(
            &mut scene,
            Role::AnswerGivenCell,
            shape.cells().filter(|&cell| is_given(cell)),
        );
        board::lines(&mut scene, &self.givens);
        for (cell, &digit) in shape.cells().zip(self.solution.digits()) {
            let role = if is_given(cell) { Role::AnswerGiven } else { Role::Entry };
            scene.write(role, size, self.notation.digit(digit), board::centre(cell));
        }
        scene
    }
}
