//! The parameters of `backtrack`: the order of the cells, and of each cell's digits.

use crate::run::{Arguments, Parameter};

const CELL: Parameter = Parameter::choice(
    "cell",
    "fewest",
    &["reading", "random", "fewest", "fullest"],
    "The next cell: in reading or a random order, with the fewest candidates, or in the fullest house.",
);
const DIGIT: Parameter = Parameter::choice(
    "digit",
    "ascending",
    &["ascending", "random", "least-constraining"],
    "The order of a cell's digits; the least constraining is a candidate of the fewest peers.",
);

#[derive(Clone, Copy, PartialEq)]
pub(super) enum CellOrder {
    Reading,
    Random,
    Fewest,
    Fullest,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum DigitOrder {
    Ascending,
    Random,
    LeastConstraining,
}

#[derive(Clone, Copy)]
pub(crate) struct Backtrack {
    pub(super) cells: CellOrder,
    pub(super) digits: DigitOrder,
}

impl Backtrack {
    pub const PARAMETERS: &[Parameter] = &[CELL, DIGIT];

    pub fn new(arguments: &Arguments) -> Self {
        use {CellOrder as C, DigitOrder as D};
        Self {
            cells: arguments.pick(&CELL, [C::Reading, C::Random, C::Fewest, C::Fullest]),
            digits: arguments.pick(&DIGIT, [D::Ascending, D::Random, D::LeastConstraining]),
        }
    }

    pub fn is_seeded(self) -> bool {
        self.cells == CellOrder::Random || self.digits == DigitOrder::Random
    }
}
