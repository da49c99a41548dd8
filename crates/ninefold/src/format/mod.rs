//! Reading and writing puzzles.
//!
//! [`lines`] turns bytes into lines, [`detect`] finds out what each line belongs to, and each way of
//! writing a puzzle has a file of its own.

mod alphabet;
mod code;
mod columns;
mod damage;
mod detect;
mod drawn;
mod encoding;
mod file_format;
mod gzip;
mod hodoku;
mod lines;
mod link;
mod notation;
mod numbers;
mod one_line;
mod opensudoku;
mod pattern;
mod prose;
mod reader;
mod record;
mod ruled;
mod sukaku;
mod symbols;
mod table;
mod text;
mod writer;

use std::collections::VecDeque;

pub use alphabet::Alphabet;
pub use file_format::FileFormat;
pub use notation::Notation;
pub use pattern::Pattern;
pub use reader::Reader;
pub use record::{ReadError, Record};
pub use text::{only_record, only_record_under, position_text};
pub use writer::Writer;
pub use writer::fields::spread;

use crate::escape::excerpt;
use crate::grid::{Puzzle, Shape};

/// The bytes of a line, or of a record that spans lines. A 64x64 puzzle needs 12 kB.
const LONGEST: usize = 1 << 20;
/// The levels of brackets or of XML elements.
const DEEPEST: usize = 32;

/// What the user has said about the input; the rest is detected.
#[derive(Clone, Copy, Debug, Default)]
struct Hints {
    shape: Option<Shape>,
    alphabet: Option<Alphabet>,
    /// A rule takes the boxes away, so that the side may be 3 or a prime.
    allows_no_boxes: bool,
    /// How many fields and strings this text lies within.
    depth: u8,
}

/// A puzzle and the way it was written, or why the text is none.
type Parsed = Result<(Puzzle, Notation), String>;

type Entry = Result<Record, ReadError>;

/// Finished records, in order.
type Ready = VecDeque<Entry>;

impl Hints {
    const fn allows(self, shape: Shape) -> bool {
        shape.has_boxes() || self.allows_no_boxes
    }

    /// The shape of a grid with this side, if nothing says otherwise.
    fn usual_shape(self, side: usize) -> Option<Shape> {
        Shape::with_side(side)
            .ok()
            .or_else(|| Shape::latin(side).ok().filter(|_| self.allows_no_boxes))
    }

    /// The shape of a puzzle with this many cells, which a message calls `units`.
    fn shape_for(self, cells: usize, units: &str) -> Result<Shape, String> {
        let has_cells = |shape: &Shape| shape.cell_count() == cells;
        if let Some(shape) = self.shape.filter(|&shape| has_cells(&shape) && !self.allows(shape)) {
            return Err(format!("a {shape} grid needs the rule latin or regions"));
        }
        let usual = || self.usual_shape(cells.isqrt());
        self.shape.or_else(usual).filter(has_cells).ok_or_else(|| {
            if self.shape.is_none() && cells > Shape::MAX_SIDE.pow(2) {
                return format!("{cells} {units}, but the largest grid is 64x64");
            }
            let shape = self.shape.unwrap_or_else(|| likeliest_shape(cells));
            let cause = format!("{cells} {units}, but a {shape} puzzle has {}", shape.cell_count());
            match Shape::latin(cells.isqrt())
                .ok()
                .filter(has_cells)
                .filter(|_| self.shape.is_none())
            {
                Some(latin) => format!("{cause}; a {latin} grid needs the rule latin or regions"),
                None => cause,
            }
        })
    }
}

/// What a writer who gave a wrong number of cells probably meant.
fn likeliest_shape(cells: usize) -> Shape {
    let all = (4..=Shape::MAX_SIDE).filter_map(|side| Shape::with_side(side).ok());
    let distance = |shape: &Shape| {
        let is_common = [9, 16, 25].contains(&shape.side());
        shape.cell_count().abs_diff(cells) * if is_common { 1 } else { 16 }
    };
    all.min_by_key(distance).unwrap_or(Shape::CLASSIC)
}
