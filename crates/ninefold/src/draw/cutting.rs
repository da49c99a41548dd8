//! One grid with no page round it, for a newspaper or an app.

use super::contents::Entry;
use super::scene::{Page, Point, Role};
use super::typeface::Typeface;
use super::{pdf, svg, theme, trim};
use crate::Error;

/// A puzzle or its answer, cropped to its ink.
pub struct Cutting<'a> {
    pub(super) entry: &'a Entry,
    pub(super) is_answer: bool,
    /// In points.
    pub(super) width: f32,
    pub(super) fonts: [&'a [u8]; 2],
}

impl Cutting<'_> {
    /// A width such as `80mm`, in points.
    pub fn read_width(text: &str) -> Result<f32, Error> {
        trim::length(text)
            .ok_or_else(|| Error::new("expected a width such as 80mm or 3in, from 1 to 40 inches"))
    }

    /// The sentences that a reader needs beside the picture.
    pub fn rules(&self) -> Vec<String> {
        if self.is_answer { Vec::new() } else { self.entry.captions(false) }
    }

    const fn size(&self) -> Point {
        [self.width; 2]
    }

    fn page(&self) -> Page {
        // Half of the frame lies outside the grid.
        let frame = theme::press(Role::ThickLine, 0.0, self.width)
            .stroke
            .map_or(0.0, |stroke| stroke.width);
        self.entry
            .place(
                self.entry.scene(self.is_answer),
                [frame / 2.0; 2],
                self.width - frame,
                theme::press,
            )
            .collect()
    }

    /// Its text is set in the viewer's font.
    pub fn svg(&self) -> String {
        svg::pages(self.size(), [self.page()].into_iter())
    }

    /// With its font embedded.
    pub fn pdf(&self) -> Result<Vec<u8>, Error> {
        pdf::write(self.size(), [self.page()].into_iter(), "Sudoku", Typeface::pair(self.fonts)?)
    }

    /// In greys, with so many pixels to the inch.
    #[cfg(feature = "png")]
    pub fn png(&self, dpi: u32) -> Result<Vec<u8>, Error> {
        super::png::write(self.width, &self.page(), dpi, &Typeface::pair(self.fonts)?)
    }
}
