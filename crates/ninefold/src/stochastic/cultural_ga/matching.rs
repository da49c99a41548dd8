//! Random permutations of boxes that keep to the candidates.

use crate::grid::set_bits;
use crate::run::Random;
use crate::stochastic::problem::{Problem, random_digit};

/// A digit for each free cell. Only a box that has no such permutation breaks the candidates.
pub(super) fn random_boxes(problem: &Problem, random: &mut Random) -> Vec<u16> {
    let (mut digits, mut cells) = (vec![0; problem.cells.len()], Vec::new());
    for house in problem.boxes() {
        let mut matching = Matching { problem, owners: [None; 64], unowned: house.missing };
        cells.clone_from(&house.cells);
        random.shuffle(&mut cells);
        cells.retain(|&cell| !matching.seat(cell, &mut 0, random));
        for digit in set_bits(house.missing) {
            if let Some(cell) = matching.owners[digit].map(usize::from).or_else(|| cells.pop()) {
                digits[cell] = digit as u16;
            }
        }
    }
    digits
}

struct Matching<'a> {
    problem: &'a Problem,
    owners: [Option<u16>; 64],
    unowned: u64,
}

impl Matching<'_> {
    /// Gives a cell a digit, if need be by finding another for that digit's owner.
    fn seat(&mut self, cell: usize, tried: &mut u64, random: &mut Random) -> bool {
        while let untried @ 1.. = self.problem.cells[cell].candidates & !*tried {
            let preferred =
                if untried & self.unowned == 0 { untried } else { untried & self.unowned };
            let digit = usize::from(random_digit(preferred, 0, random));
            *tried |= 1 << digit;
            if self.owners[digit].is_none_or(|owner| self.seat(owner.into(), tried, random)) {
                self.owners[digit] = Some(cell as u16);
                self.unowned &= !(1 << digit);
                return true;
            }
        }
        false
    }
}
