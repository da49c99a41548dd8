//! Quick answers to whether a 9x9 clue is needed. They spare more than half of the searches.

use crate::grid::Shape;

/// Finds the clues that can go, because the other clues give them as a naked or hidden single.
pub(super) struct Singles {
    /// A bit for each cell: the blanks, and by digit the clues' rows, columns and boxes.
    blanks: u128,
    covered: [[u128; 3]; 9],
    /// By house: a bit for the digit of each clue in it.
    digits: [u16; 27],
    /// By row and column: the places of the clues.
    places: [u16; 18],
}

const HOUSES_OF: [[u8; 3]; 81] = Shape::CLASSIC_HOUSES_OF_CELLS;

impl Singles {
    pub fn new(givens: &[u8; 81]) -> Self {
        let all = (1 << Shape::CLASSIC.cell_count()) - 1;
        if !givens.contains(&0) {
            return Self {
                blanks: 0,
                covered: [[all; 3]; 9],
                digits: [0x1FF; 27],
                places: [0x1FF; 18],
            };
        }
        let mut singles =
            Self { blanks: all, covered: [[0; 3]; 9], digits: [0; 27], places: [0; 18] };
        (0..81)
            .filter(|&cell| givens[cell] != 0)
            .for_each(|cell| singles.toggle(cell, givens[cell]));
        singles
    }

    #[inline(always)]
    pub fn toggle(&mut self, cell: usize, digit: u8) {
        let [row, column, _] = HOUSES_OF[cell].map(usize::from);
        self.places[row] ^= 1 << (column - 9);
        self.places[column] ^= 1 << row;
        self.blanks ^= 1 << cell;
        for (covered, house) in self.covered[usize::from(digit) - 1].iter_mut().zip(HOUSES_OF[cell])
        {
            *covered ^= Shape::CLASSIC_HOUSES[usize::from(house)];
            self.digits[usize::from(house)] ^= 1 << (digit - 1);
        }
    }

    #[inline(always)]
    pub fn is_single(&self, cell: usize, digit: u8) -> bool {
        let ([a, b, c], houses) =
            (self.covered[usize::from(digit) - 1], HOUSES_OF[cell].map(usize::from));
        let rivals = self.blanks & !(a | b | c) & !(1 << cell);
        let [row, column, block] = houses.map(|house| rivals & Shape::CLASSIC_HOUSES[house] == 0);
        let seen = houses.iter().fold(1 << (digit - 1), |seen, &house| seen | self.digits[house]);
        row | column | block | (seen == 0x1FF)
    }
}

/// Finds clues that must stay. An *unavoidable set* is a set of cells whose digits can be rearranged
/// into another solution, so one of them must be a clue. This knows the sets in which two rows, or
/// two columns, swap two or three digits.
pub(super) struct UnavoidableSets {
    solution: [u8; 81],
    /// By row or column, and by digit: its place there.
    places: [[u8; 16]; 18],
}

impl UnavoidableSets {
    pub fn new(solution: &[u8; 81]) -> Self {
        let mut places = [[0; 16]; 18];
        for (&digit, [row, column, _]) in solution.iter().zip(HOUSES_OF) {
            places[usize::from(row)][usize::from(digit) % 16] = column - 9;
            places[usize::from(column)][usize::from(digit) % 16] = row;
        }
        Self { solution: *solution, places }
    }

    /// Whether this cell is in such a set that holds no clue.
    #[inline(always)]
    pub fn has_one_without_clue(&self, cell: usize, singles: &Singles) -> bool {
        let (row, column, mut is_free) = (cell / 9, cell % 9, false);
        for (first, line, start, between, along) in [(0, row, column, 9, 1), (9, column, row, 1, 9)]
        {
            for other in [1, 2].map(|step| line / 3 * 3 + (line + step) % 3) {
                let next = |place: usize| {
                    let digit = self.solution[other * between + place * along];
                    usize::from(self.places[first + line][usize::from(digit) % 16])
                };
                let (second, clues) =
                    (next(start), singles.places[first + line] | singles.places[first + other]);
                let third = next(second);
                let is_closed = (third == start) | (next(third) == start);
                is_free |= is_closed & (clues & (1 << start | 1 << second | 1 << third) == 0);
            }
        }
        is_free
    }
}
