//! Rules by which cells a chess move apart differ: `anti-knight` and `anti-king`.

use super::rule::{Class, Kind, Rule, keep};
use crate::grid::{Builder, Marking, Shape};

pub(super) const ANTI_KNIGHT: Kind = Kind {
    name: "anti-knight",
    class: Class::Differences,
    example: "anti-knight",
    read: |_| {
        keep(Apart {
            moves: &[(1, -2), (1, 2), (2, -1), (2, 1)],
            caption: "Cells a knight's move apart hold different digits.",
        })
    },
};

/// A king's straight moves stay in a row or a column, so only its diagonal ones are listed.
pub(super) const ANTI_KING: Kind = Kind {
    name: "anti-king",
    class: Class::Differences,
    example: "anti-king",
    read: |_| {
        keep(Apart {
            moves: &[(1, -1), (1, 1)],
            caption: "Cells that touch, even at a corner, hold different digits.",
        })
    },
};

#[derive(Debug)]
struct Apart {
    /// As rows down and columns to the right. Upward moves would give the same pairs again.
    moves: &'static [(usize, isize)],
    caption: &'static str,
}

impl Apart {
    fn pairs(&self, shape: Shape) -> impl Iterator<Item = [usize; 2]> {
        let side = shape.side();
        (0..shape.cell_count()).flat_map(move |cell| {
            self.moves.iter().filter_map(move |&(down, right)| {
                let (row, column) = (cell / side + down, (cell % side).checked_add_signed(right)?);
                (row < side && column < side).then_some([cell, row * side + column])
            })
        })
    }
}

impl Rule for Apart {
    fn holds(&self, shape: Shape, digits: &[u8]) -> bool {
        self.pairs(shape).all(|[from, to]| digits[from] != digits[to])
    }

    fn compile(&self, topology: &mut Builder) {
        for pair in self.pairs(topology.shape()) {
            topology.distinct(&pair.map(|cell| cell as u16));
        }
    }

    fn markings(&self, _shape: Shape) -> Vec<Marking> {
        vec![Marking::Caption(self.caption)]
    }
}
