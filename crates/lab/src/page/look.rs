//! What tells one curve from another, also in black and white.

use std::f64::consts::TAU;

use super::Series;
use super::drawing::{Colour, Mark, Place, WHITE};

/// Okabe and Ito's, which most colour-blind people can tell apart.
const COLOURS: [Colour; Series::COLOURS] = [
    [0x00, 0x72, 0xb2],
    [0xd5, 0x5e, 0x00],
    [0x00, 0x9e, 0x73],
    [0xcc, 0x79, 0xa7],
    [0xe6, 0x9f, 0x00],
    [0x56, 0xb4, 0xe9],
    [0x33, 0x33, 0x33],
];
/// In widths of the line.
const DASHES: [&[f64]; Series::COLOURS] = [
    &[],
    &[4.0, 1.8],
    &[1.0, 1.3],
    &[4.5, 1.3, 1.0, 1.3],
    &[8.0, 2.0],
    &[3.0, 1.1, 1.0, 1.1, 1.0, 1.1],
    &[2.2, 2.8],
];
/// A circle, a square, a triangle, a diamond, a triangle on its tip, and two stars. Each has its
/// corners, its turn from the top, and the distances of its even and odd corners from the middle.
const MARKERS: [(u32, f64, [f64; 2]); Series::COLOURS] = [
    (16, 0.0, [1.0; 2]),
    (4, 0.125, [1.25; 2]),
    (3, 0.0, [1.35; 2]),
    (4, 0.0, [1.3; 2]),
    (3, 0.5, [1.35; 2]),
    (10, 0.0, [1.5, 0.65]),
    (8, 0.125, [1.55, 0.5]),
];

pub(super) struct Look {
    pub number: usize,
    /// Of the line.
    pub width: f64,
}

impl Look {
    pub const fn colour(&self) -> Colour {
        COLOURS[self.number % Series::COLOURS]
    }

    const fn round(&self) -> usize {
        self.number / Series::COLOURS
    }

    pub fn line(&self, corners: Vec<Place>) -> Mark {
        let dashes = DASHES[(self.number + 2 * self.round()) % Series::COLOURS];
        let dashes = dashes.iter().map(|dash| dash * self.width).collect();
        Mark::Line { corners, colour: self.colour(), width: self.width, dashes }
    }

    pub fn thin_line(&self, corners: Vec<Place>) -> Mark {
        Mark::Line { corners, colour: self.colour(), width: self.width / 2.0, dashes: Vec::new() }
    }

    pub fn marker(&self, [x, y]: Place) -> Mark {
        let (count, turn, reach) = MARKERS[self.number % Series::COLOURS];
        let corner = |number: u32| {
            let angle = TAU * (turn + f64::from(number) / f64::from(count));
            let distance = 1.8 * self.width * reach[number as usize % 2];
            [x + distance * angle.sin(), y - distance * angle.cos()]
        };
        let (colour, corners) = (self.colour(), (0..count).map(corner).collect());
        let fill = if self.round().is_multiple_of(2) { colour } else { WHITE };
        Mark::Marker { corners, colour, width: self.width / 2.0, fill }
    }
}
