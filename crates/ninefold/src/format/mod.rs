//! Reading and writing puzzles.
//!
//! [`lines`] turns bytes into lines, [`reader`] turns lines into records, and each way of writing a
//! puzzle has a file of its own.

mod alphabet;
mod hodoku;
mod lines;
mod notation;
mod numbers;
mod one_line;
mod pattern;
mod pencil_marks;
mod reader;
mod record;
mod sukaku;
mod symbols;
mod text;

pub use alphabet::Alphabet;
pub use notation::Notation;
pub use pattern::Pattern;
pub use reader::Reader;
pub use record::{ReadError, Record};

use crate::grid::{Puzzle, Shape};

/// What the user has said about the input; the rest is detected.
#[derive(Clone, Copy, Debug, Default)]
struct Hints {
    shape: Option<Shape>,
    alphabet: Option<Alphabet>,
}

/// A puzzle and the way it was written, or why the text is none.
type Parsed = Result<(Puzzle, Notation), String>;

/// A line, and what is wrong there.
type Fault = (u64, String);

impl Hints {
    /// The shape of a puzzle with this many cells, which a message calls `units`.
    fn shape_for(self, cells: usize, units: &str) -> Result<Shape, String> {
        let has_cells = |shape: &Shape| shape.cell_count() == cells;
        let usual = || Shape::with_side(cells.isqrt()).ok();
        self.shape.or_else(usual).filter(has_cells).ok_or_else(|| {
            if self.shape.is_none() && cells > Shape::MAX_SIDE.pow(2) {
                return format!("{cells} {units}, but the largest grid is 64x64");
            }
            let shape = self.shape.unwrap_or_else(|| likeliest_shape(cells));
            format!("{cells} {units}, but a {shape} puzzle has {}", shape.cell_count())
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
