use std::fmt;

use super::{Cell, DigitSet, Grid, Origin};

/// Two cells that hold the same digit, though a row, column, box or other rule forbids it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Clash {
    cells: [Cell; 2],
    digit: u8,
    origin: Origin,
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

    /// The name of the rule that forbids it; `None` for a row, a column or a box.
    pub const fn rule(&self) -> Option<&'static str> {
        match self.origin {
            Origin::Row | Origin::Column | Origin::Box => None,
            Origin::Region => Some("regions"),
            Origin::Rule(name) => Some(name),
        }
    }
}

/// Prints as `r1c1 and r1c2 hold the same digit in one row`. The digit is left out because its
/// symbol depends on the alphabet.
impl fmt::Display for Clash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [first, second] = self.cells;
        write!(f, "{first} and {second} hold the same digit")?;
        match self.origin {
            Origin::Row => f.write_str(" in one row"),
            Origin::Column => f.write_str(" in one column"),
            Origin::Box => f.write_str(" in one box"),
            Origin::Region => f.write_str(" in one region"),
            Origin::Rule(name) => write!(f, ", which the rule {name} forbids"),
        }
    }
}

impl Grid {
    /// How far the grid is from solved: the number of digits that each row, column and box lacks,
    /// added up. Only a solved grid has cost 0. All solvers report their progress in this measure.
    ///
    /// A variant's regions and extra houses count in the same way as boxes. Each digit that breaks
    /// another of its rules adds 1. So does each sum, dot, step of a line or other clue that the
    /// filled cells break.
    pub fn cost(&self) -> u32 {
        self.cost_without_constraints() + self.broken_constraints() as u32
    }

    pub(crate) fn cost_without_constraints(&self) -> u32 {
        let (topology, digits) = (self.topology(), self.digits());
        let missing = |cells: &[u16]| cells.len() as u32 - self.digits_in(cells).0.count_ones();
        let blanks = |cells: &[u16]| cells.iter().filter(|&&c| digits[usize::from(c)] == 0).count();
        let is_barred =
            |&(allowed, &digit): &(&DigitSet, &u8)| DigitSet::held(digit).0 & !allowed.0 != 0;

        let in_houses = topology.stated_houses().map(|(cells, _)| missing(cells));
        let repeats = topology.groups().map(|(cells, _)| missing(cells) - blanks(cells) as u32);
        let barred =
            topology.restrictions().unwrap_or_default().iter().zip(digits).filter(is_barred);
        in_houses.sum::<u32>() + repeats.sum::<u32>() + barred.count() as u32
    }

    /// Every repeated digit, paired with its first place in that row, column or box, or among the
    /// cells that another rule keeps apart.
    pub fn clashes(&self) -> Vec<Clash> {
        if self.as_classic().is_some_and(is_free_of_clashes) {
            return Vec::new();
        }
        let (shape, digits) = (self.shape(), self.digits());
        let mut clashes = Vec::new();
        for (cells, origin) in self.topology().distinct_sets() {
            let mut seen = 0;
            for &cell in cells {
                let digit = digits[usize::from(cell)];
                if seen & DigitSet::held(digit).0 != 0 {
                    let first = cells.iter().find(|&&other| digits[usize::from(other)] == digit);
                    let mut cells =
                        [*first.unwrap_or(&cell), cell].map(|c| shape.cell_at(c.into()));
                    cells.sort();
                    clashes.push(Clash { cells, digit, origin: plainest(cells, origin) });
                }
                seen |= DigitSet::held(digit).0;
            }
        }
        // Two cells can share both a line and a box. The sort is stable, so the line is the one kept.
        clashes.sort_by_key(|clash| clash.cells);
        clashes.dedup_by_key(|clash| clash.cells);
        clashes
    }
}

/// A line that two cells share is the easiest reason to see, wherever their clash was found.
fn plainest([first, second]: [Cell; 2], origin: Origin) -> Origin {
    match (first.row() == second.row(), first.column() == second.column()) {
        (true, _) => Origin::Row,
        (_, true) => Origin::Column,
        _ => origin,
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
