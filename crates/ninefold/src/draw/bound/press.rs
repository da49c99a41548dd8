//! The margins and type sizes of a bound book, in points. They keep Amazon KDP's rules for a paperback
//! without bleed, which are as strict as any printer's.

use crate::draw::scene::{Content, Page, Point};
use crate::draw::trim::INCH;
use crate::draw::wrap::Measures;

pub const FEWEST_PAGES: usize = 24;
pub const MOST_PAGES: usize = 828;
/// Up to so many pages, the inner margin must have so many inches.
pub const GUTTERS: [(usize, f32); 5] =
    [(150, 0.375), (300, 0.5), (500, 0.625), (700, 0.75), (usize::MAX, 0.875)];
/// A pencil needs more room by the spine than an eye does.
const ROOM_TO_WRITE: f32 = 0.25 * INCH;
/// A grid's small text may be set this much larger than it was drawn, before it touches anything.
pub const STRETCH: f32 = 1.12;

#[derive(Clone, Copy)]
pub struct Press<'a> {
    pub size: Point,
    pub measures: Measures<'a>,
    pub is_large_print: bool,
    gutter: f32,
    /// At the three outer edges.
    pub margin: f32,
    /// No text is smaller.
    pub least: f32,
    /// For running heads and captions.
    pub small: f32,
    pub body: f32,
}

impl<'a> Press<'a> {
    pub fn new(
        size: Point,
        gutter_inches: f32,
        is_large_print: bool,
        measures: Measures<'a>,
    ) -> Self {
        let is_pocket = size[0].min(size[1]) < 5.5 * INCH;
        let [least, small, body] = match size[0] {
            _ if is_large_print => [16.0; 3],
            _ if is_pocket => [7.0, 8.0, 9.5],
            ..500.0 => [7.0, 8.5, 10.5],
            _ => [7.0, 9.5, 12.0],
        };
        let (gutter, margin) =
            (gutter_inches * INCH + ROOM_TO_WRITE, INCH * if is_pocket { 0.375 } else { 0.5 });
        Self { size, measures, is_large_print, gutter, margin, least, small, body }
    }

    /// The size of a page's body, between its running head and its number.
    pub fn area(&self) -> Point {
        [
            self.size[0] - self.gutter - self.margin,
            self.size[1] - 2.0 * (self.margin + 2.0 * self.small),
        ]
    }

    /// Moves a page, which was drawn from its body's corner, to its place. An odd page is on the right.
    pub fn impose(&self, mut page: Page, number: usize) -> Page {
        let left = if number % 2 == 1 { self.gutter } else { self.margin };
        for layer in &mut page {
            layer.content.transform([left, self.margin + 2.0 * self.small], 1.0);
            if let Content::Texts { size, .. } = &mut layer.content {
                *size = size.max(self.least);
            }
        }
        page
    }

    /// Why KDP would refuse a book of this size with so many pages, in black on white paper.
    pub fn refusal(&self, pages: usize) -> Option<String> {
        let [width, height] = self.size.map(|length| length / INCH);
        if !(3.995..=8.505).contains(&width) || !(5.995..=11.695).contains(&height) {
            return Some(
                "KDP takes pages from 4 to 8.5 inches wide, and from 6 to 11.69 inches high"
                    .to_owned(),
            );
        }
        let most = match width {
            8.4.. => 590,
            8.26.. => 780,
            8.2.. => 800,
            _ => MOST_PAGES,
        };
        (pages > most)
            .then(|| format!("KDP takes up to {most} pages of this size, and the book has {pages}"))
    }
}
