//! A game, and perhaps a step in it, as SVG.

use std::fmt::{self, Display, Formatter};

use super::markings::Markings;
use super::scene::{Figure, Role, Scene};
use super::theme::{self, SCREEN_CELL};
use super::wrap::paragraph;
use super::{board, step, svg};
use crate::escape::markup;
use crate::format::Notation;
use crate::grid::Game;
use crate::logic::Step;

// These are in cells. Our page lays pictures over its board, and `board.css` has the same numbers.
/// The room above and left of the grid, for the numbers of the rows and columns.
const MARGIN: f32 = 22.0 / SCREEN_CELL;
/// The room on the other two sides, for the outer half of the thick line.
const RIM: f32 = 2.0 / SCREEN_CELL;
const DIGIT_SIZE: f32 = 34.0 / SCREEN_CELL;
const AXIS_SIZE: f32 = 12.0 / SCREEN_CELL;

/// A position on the pencil-mark grid. It prints as an SVG image that scales to any size.
///
/// A variant's rules are drawn in the grid and stated under it.
///
/// ```
/// use ninefold::{Game, Options, Picture, Tutor};
///
/// let game: Game = "1.3..4.22.4..3.1".parse()?;
/// let hint = Tutor::new().hint(&game, &Options::new());
/// let svg = Picture::new(&game).step(&hint.steps()[0]).to_string();
/// assert!(svg.starts_with("<svg"));
/// # Ok::<(), ninefold::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Picture<'a> {
    game: &'a Game,
    step: Option<&'a Step>,
    notation: Notation,
    shows_candidates: bool,
}

impl<'a> Picture<'a> {
    /// The givens, the entries and the candidates.
    pub const fn new(game: &'a Game) -> Self {
        let shape = game.givens().shape();
        Self { game, step: None, notation: Notation::usual(shape), shows_candidates: true }
    }

    /// Also show a step from this position: its houses, its pattern or chains, and its move.
    #[must_use]
    pub const fn step(self, step: &'a Step) -> Self {
        Self { step: Some(step), ..self }
    }

    /// Write digits in this notation.
    #[must_use]
    pub const fn notation(self, notation: Notation) -> Self {
        Self { notation, ..self }
    }

    /// Whether the empty cells show their candidates, as they do by default.
    #[must_use]
    pub const fn candidates(self, shows_candidates: bool) -> Self {
        Self { shows_candidates, ..self }
    }

    /// The grid's lines and its rules' markings, as a transparent SVG image of exactly its cells. Our
    /// page lays this over the cells that it makes itself.
    #[doc(hidden)]
    pub fn overlay(&self) -> String {
        let (mut scene, givens) = (Scene::default(), self.game.givens());
        Markings::of(givens).draw(&mut scene);
        let side = givens.shape().side() as f32;
        image(scene, r#"aria-hidden="true""#, [0.0, 0.0, side, side])
    }

    /// What else our page needs: the sentences that state the rules, and the room in cells that the
    /// overlay needs on each side of the grid.
    #[doc(hidden)]
    pub fn captions_and_margin(&self) -> (Vec<String>, f32) {
        let markings = Markings::of(self.game.givens());
        (markings.captions(), markings.margin())
    }

    fn scene(&self) -> Scene {
        let (mut scene, game, notation) = (Scene::default(), self.game, self.notation);
        let shape = game.givens().shape();
        let paper = Figure::Rectangle { corner: [0.0; 2], size: [shape.side() as f32; 2] };
        scene.add(Role::Paper, [paper]);
        if let Some(step) = self.step {
            step::shade(&mut scene, step);
        }
        let markings = Markings::of(game.givens());
        markings.draw(&mut scene);
        for number in 1..=shape.side() {
            let (along, outside) = (number as f32 - 0.5, -scene.margin - MARGIN / 2.0);
            scene.write(Role::Axis, AXIS_SIZE, number, [along, outside]);
            scene.write(Role::Axis, AXIS_SIZE, number, [outside, along]);
        }
        board::digits(&mut scene, Role::Given, DIGIT_SIZE, game.givens(), notation);
        board::digits(&mut scene, Role::Entry, DIGIT_SIZE, game.entries(), notation);

        let parts = self.step.map(step::parts).unwrap_or_default();
        let keypad = markings.keypad();
        step::discs(&mut scene, &parts, keypad);
        let (lit, plain): (Vec<_>, Vec<_>) =
            game.candidates().into_iter().partition(|candidate| parts.contains_key(candidate));
        if self.shows_candidates {
            board::candidates(&mut scene, Role::Candidate, plain, keypad, shape, notation);
        } else {
            // The candidates would have shown what these rule out.
            markings.draw_digits(&mut scene, &game.filled(), notation);
        }
        board::candidates(&mut scene, Role::LitCandidate, lit, keypad, shape, notation);
        if let Some(step) = self.step {
            step::arrows(&mut scene, step, keypad);
        }
        scene
    }
}

/// The scene as SVG for a screen. The `view` is its left, top, width and height, in cells.
fn image(scene: Scene, attributes: &str, view: [f32; 4]) -> String {
    let layers = scene.place([0.0; 2], SCREEN_CELL, theme::screen);
    let attributes = format!(r#"class="ninefold" {attributes}"#);
    svg::image(&attributes, view.map(|length| length * SCREEN_CELL), layers)
}

impl Display for Picture<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (shape, mut scene) = (self.game.givens().shape(), self.scene());
        let side = shape.side() as f32;
        let (before, foot) = (MARGIN + scene.margin, side + scene.margin);
        let (width, size) = (before + foot + RIM, f32::max(AXIS_SIZE, side / 34.0));
        let lines = paragraph(&scene.captions, size, side, &svg::likely_caption_width);
        let depth = |lines: usize| 1.4 * size * lines as f32;
        for (index, line) in lines.iter().enumerate() {
            scene.write(Role::Caption, size, line, [side / 2.0, foot + size + depth(index)]);
        }
        let height = if lines.is_empty() { width } else { width + size / 2.0 + depth(lines.len()) };
        let stop = if lines.is_empty() { "" } else { ". " };
        let label = format!("A {shape} sudoku{stop}{}", scene.captions.join(" "));
        let attributes = format!(r#"role="img" aria-label="{}""#, markup(&label));
        f.write_str(&image(scene, &attributes, [-before, -before, width, height]))
    }
}
