//! The size of a grid: what the user has said, and what a number of cells implies.

use super::Alphabet;
use crate::grid::Shape;

/// Lines of other widths are more likely broken puzzles than rows.
pub const USUAL_SIDES: [usize; 10] = [4, 6, 8, 9, 12, 16, 25, 36, 49, 64];

/// What the user has said about the input; the rest is detected.
#[derive(Clone, Copy, Debug, Default)]
pub struct Hints {
    pub shape: Option<Shape>,
    pub alphabet: Option<Alphabet>,
    /// A rule takes the boxes away, so that the side may be 3 or a prime.
    pub allows_no_boxes: bool,
    /// How many fields and strings this text lies within.
    pub depth: u8,
}

impl Hints {
    /// Whether 81 digits are a 9x9 puzzle.
    #[inline]
    pub fn allows_classic(self) -> bool {
        matches!(self.shape, None | Some(Shape::CLASSIC))
            && matches!(self.alphabet, None | Some(Alphabet::Digits))
    }

    pub const fn allows(self, shape: Shape) -> bool {
        shape.has_boxes() || self.allows_no_boxes
    }

    /// The shape of a grid with this side, if nothing says otherwise.
    pub fn usual_shape(self, side: usize) -> Option<Shape> {
        Shape::with_side(side)
            .ok()
            .or_else(|| Shape::latin(side).ok().filter(|_| self.allows_no_boxes))
    }

    /// The shape of a puzzle with this many cells, which a message calls `units`.
    pub fn shape_for(self, cells: usize, units: &str) -> Result<Shape, String> {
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
            let units = if cells == 1 { units.trim_end_matches('s') } else { units };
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
