use std::fmt;

use super::{Cell, Grid, Shape};

/// Two cells that hold the same digit in one row, column or box.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Clash {
    cells: [Cell; 2],
    digit: u8,
}

impl Clash {
    /// The two cells, in reading order.
    pub const fn cells(&self) -> [Cell; 2] {
        self.cells
    }

    /// The digit that both hold.
    pub const fn digit(&self) -> u8 {
        self.digit
    }
}

/// Prints as `r1c1 and r1c2 hold the same digit in one row`. The digit is left out because its
/// symbol depends on the alphabet.
impl fmt::Display for Clash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [first, second] = self.cells;
        let house = match (first.row() == second.row(), first.column() == second.column()) {
            (true, _) => "row",
            (_, true) => "column",
            _ => "box",
        };
        write!(f, "{first} and {second} hold the same digit in one {house}")
    }
}

impl Grid {
    /// The digits that are missing from rows, columns and boxes, summed over all of them. It is 0
    /// for a finished grid alone, and is the measure by which all solvers report their progress.
    pub fn cost(&self) -> u32 {
        let (shape, mut seen) = (self.shape(), [0_u64; 3 * Shape::MAX_SIDE]);
        for (houses, &digit) in shape.houses_of_cells().zip(self.digits()) {
            let bit = (1_u128 << digit >> 1) as u64;
            houses.into_iter().for_each(|house| seen[house] |= bit);
        }
        let present: u32 = seen[..shape.house_count()].iter().map(|set| set.count_ones()).sum();
        3 * shape.cell_count() as u32 - present
    }

    /// Every repeated digit, paired with its first place in that row, column or box.
    pub fn clashes(&self) -> Vec<Clash> {
        if self.as_classic().is_some_and(is_free_of_clashes) {
            return Vec::new();
        }
        let (shape, digits) = (self.shape(), self.digits());
        let mut clashes = Vec::new();
        for house in 0..shape.house_count() {
            let mut seen = 0_u128;
            for index in shape.house(house) {
                let digit = digits[index];
                if digit != 0 && seen >> digit & 1 == 1 {
                    let first = shape.house(house).find(|&other| digits[other] == digit);
                    let cells = [shape.cell_at(first.unwrap_or(index)), shape.cell_at(index)];
                    clashes.push(Clash { cells, digit });
                }
                seen |= 1 << digit;
            }
        }
        // Two cells can share both a line and a box.
        clashes.sort_by_key(|clash| clash.cells);
        clashes.dedup();
        clashes
    }
}

/// The usual answer on 9x9, quickly: in a house without a clash, adding the digits' bits carries nothing.
fn is_free_of_clashes(digits: &[u8; 81]) -> bool {
    let (mut sums, mut unions) = ([[0_u16; 9]; 3], [[0; 9]; 3]);
    for (row, digits) in digits.as_chunks::<9>().0.iter().enumerate() {
        for (column, &digit) in digits.iter().enumerate() {
            let bit = 1 << digit >> 1;
            for (kind, house) in [row, column, row / 3 * 3 + column / 3].into_iter().enumerate() {
                sums[kind][house] += bit;
                unions[kind][house] |= bit;
            }
        }
    }
    sums == unions
}
