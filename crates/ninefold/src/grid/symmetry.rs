use std::fmt;
use std::str::FromStr;

use super::Shape;
use crate::Error;

/// A symmetry of the clues' places. It reads and prints as its name, such as `rotate-180`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Symmetry {
    /// No symmetry is required.
    #[default]
    None,
    /// A half turn, as in most newspapers.
    Rotate180,
    /// A quarter turn.
    Rotate90,
    /// The left half mirrors the right.
    Mirror,
    /// The top half mirrors the bottom.
    Flip,
    /// Both `Mirror` and `Flip`.
    Mirrors,
    /// A mirror from the top left corner to the bottom right.
    Diagonal,
    /// A mirror from the top right corner to the bottom left.
    AntiDiagonal,
    /// Both diagonals.
    Diagonals,
    /// Every turn and mirror.
    Full,
}

/// Whether to swap row and column, then to reverse the rows, and then the columns.
type Motion = [bool; 3];

const MIRROR: Motion = [false, false, true];
const FLIP: Motion = [false, true, false];
const DIAGONAL: Motion = [true, false, false];
const ANTI_DIAGONAL: Motion = [true, true, true];

/// Each symmetry's name, and motions that generate it.
const KINDS: [(Symmetry, &str, &[Motion]); 10] = [
    (Symmetry::None, "none", &[]),
    (Symmetry::Rotate180, "rotate-180", &[[false, true, true]]),
    (Symmetry::Rotate90, "rotate-90", &[[true, false, true]]),
    (Symmetry::Mirror, "mirror", &[MIRROR]),
    (Symmetry::Flip, "flip", &[FLIP]),
    (Symmetry::Mirrors, "mirrors", &[MIRROR, FLIP]),
    (Symmetry::Diagonal, "diagonal", &[DIAGONAL]),
    (Symmetry::AntiDiagonal, "anti-diagonal", &[ANTI_DIAGONAL]),
    (Symmetry::Diagonals, "diagonals", &[DIAGONAL, ANTI_DIAGONAL]),
    (Symmetry::Full, "full", &[MIRROR, DIAGONAL]),
];

impl Symmetry {
    /// Every symmetry.
    pub fn all() -> impl Iterator<Item = Self> {
        KINDS.iter().map(|kind| kind.0)
    }

    /// Its name as the `ninefold` command writes it, such as `rotate-180`.
    pub const fn name(self) -> &'static str {
        KINDS[self as usize].1
    }

    /// The sets of cells that are clues together or not at all.
    pub(crate) fn orbits(self, shape: Shape) -> Vec<Vec<usize>> {
        let orbit = |first| {
            let cells = self.images([first], shape).into_flattened();
            cells.iter().all(|&cell| cell >= first).then_some(cells)
        };
        (0..shape.cell_count()).filter_map(orbit).collect()
    }

    /// These cells, and each place to which the symmetry takes them together.
    pub(crate) fn images<const N: usize>(self, cells: [usize; N], shape: Shape) -> Vec<[usize; N]> {
        let side = shape.side();
        let moved = |cell: usize, [swaps, flips, mirrors]: Motion| {
            let [row, column] =
                if swaps { [cell % side, cell / side] } else { [cell / side, cell % side] };
            let reversed = |line, is_reversed| if is_reversed { side - 1 - line } else { line };
            reversed(row, flips) * side + reversed(column, mirrors)
        };
        let (mut all, mut next) = (vec![cells], 0);
        while let Some(&own) = all.get(next) {
            for image in
                KINDS[self as usize].2.iter().map(|&motion| own.map(|cell| moved(cell, motion)))
            {
                all.extend((!all.contains(&image)).then_some(image));
            }
            next += 1;
        }
        all
    }
}

impl fmt::Display for Symmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// The hyphen may be left out.
impl FromStr for Symmetry {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        Self::all().find(|kind| kind.name().replace('-', "") == name.replace('-', "")).ok_or_else(
            || {
                let names = KINDS.map(|kind| kind.1).join(", ");
                Error::new(format!("unknown symmetry {name:?}; the symmetries: {names}"))
            },
        )
    }
}
