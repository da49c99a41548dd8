//! The permutations of one box that the givens allow.

use super::settings::Enumerate;
use crate::grid::set_bits;
use crate::run::Random;
use crate::stochastic::problem::{House, Placements, Problem};

/// An empty 9x9 box has this many. A box that has more is enumerated in its first cells only.
const MOST: usize = 362_880;

/// A box with more than this is a poor choice, so `auto` need not count further.
const MOST_FOR_AUTO: usize = 5_000;

/// The factor by which a right digit helps. Factors from 1 to 2 do about as well on Kennett's
/// fiendish class and on top1465; at 3, the fiendish class takes twice as long.
const GAIN: f64 = 1.5;

#[derive(Default)]
pub(crate) struct Permutations {
    cells: Vec<usize>,
    /// A digit for each of the cells, for one permutation after another.
    digits: Vec<u8>,
    /// Shuffled, so that the time to success does not depend on how the digits are labelled.
    order: Vec<u32>,
}

impl Permutations {
    pub(super) fn new(problem: &Problem, enumerate: Enumerate, random: &mut Random) -> Self {
        let mut permutations = match enumerate {
            Enumerate::Off => return Self::default(),
            Enumerate::Box(number) => Self::of(problem, &problem.boxes()[number - 1], MOST),
            Enumerate::Auto => {
                let all =
                    problem.boxes().iter().map(|house| Self::of(problem, house, MOST_FOR_AUTO));
                all.min_by(|a, b| a.price().total_cmp(&b.price())).unwrap_or_default()
            }
        };
        random.shuffle(&mut permutations.order);
        permutations
    }

    fn of(problem: &Problem, house: &House, most: usize) -> Self {
        let (mut digits, mut used, mut length) = (Vec::new(), vec![0_u64], 0);
        for &cell in &house.cells {
            let fitting = |used: u64| problem.cells[cell].candidates & !used;
            if used.iter().map(|&used| fitting(used).count_ones() as usize).sum::<usize>() > most {
                break;
            }
            let (mut longer, mut longer_used) = (Vec::new(), Vec::new());
            for (number, &used) in used.iter().enumerate() {
                for digit in set_bits(fitting(used)) {
                    longer.extend_from_slice(&digits[number * length..][..length]);
                    longer.push(digit as u8);
                    longer_used.push(used | 1 << digit);
                }
            }
            (digits, used, length) = (longer, longer_used, length + 1);
        }
        Self {
            cells: house.cells[..length].to_vec(),
            digits,
            order: (0..used.len() as u32).collect(),
        }
    }

    /// How much longer a search is expected to take with this box: each permutation costs an
    /// attempt, and each fixed cell makes the right attempt likelier to succeed.
    fn price(&self) -> f64 {
        self.cells.iter().fold(self.order.len() as f64, |price, _| price / GAIN)
    }

    /// The permutation for an attempt; none if there are none.
    pub(super) fn get(&self, attempt: u64) -> Placements {
        let Some(place) = attempt.checked_rem(self.order.len() as u64) else { return Vec::new() };
        let digits = &self.digits[self.order[place as usize] as usize * self.cells.len()..];
        self.cells.iter().zip(digits).map(|(&cell, &digit)| (cell, digit.into())).collect()
    }
}
