//! Simulated players on 9x9, whose effort predicts a person's time. They use no pencil marks. One
//! who is stuck is told a digit: the rating stands for that part of the work.

use crate::grid::Shape;
use crate::run::Random;

/// A bit for each cell.
type Cells = u128;

const HOUSES: [Cells; 27] = Shape::CLASSIC_HOUSES;
const LINES: &[Cells] = HOUSES.split_at(18).0;
const BOXES: &[Cells] = HOUSES.split_at(18).1;

fn members(mut cells: Cells) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let cell = (cells != 0).then(|| cells.trailing_zeros() as usize)?;
        cells &= cells - 1;
        Some(cell)
    })
}

/// The cells that are alone in one of these houses.
fn alone(cells: Cells, houses: &[Cells]) -> Cells {
    let parts = houses.iter().map(|house| house & cells);
    parts.filter(|part| part & part.wrapping_sub(1) == 0).fold(0, |all, part| all | part)
}

/// A puzzle on the way to its solution.
#[derive(Clone)]
pub(super) struct Sheet<'a> {
    solution: &'a [u8],
    empty: Cells,
    /// By digit.
    places: [Cells; 9],
}

/// How a player goes round the digits.
pub(super) struct Habits {
    /// Houses with at most this many blanks are worked on as soon as they arise.
    pub nearly_full: u32,
    pub sees_pointing: bool,
}

/// What going round the digits took.
#[derive(Default)]
pub(super) struct Rounds {
    /// The times that the player took up a digit.
    pub turns: f64,
    /// The times that a box was searched for a digit.
    pub looks: f64,
}

/// How much choice there was on the way.
#[derive(Default)]
pub(super) struct Openings {
    /// The blanks for each open hidden single, summed over the moves.
    pub scarcity: f64,
    /// The houses that lacked just one digit, at an average move; early moves count more.
    pub full_houses: f64,
}

impl<'a> Sheet<'a> {
    pub fn new(givens: &[u8], solution: &'a [u8]) -> Self {
        let all = (1 << Shape::CLASSIC.cell_count()) - 1;
        let mut sheet = Self { solution, empty: all, places: [all; 9] };
        members(all).filter(|&cell| givens[cell] != 0).for_each(|cell| sheet.fill(cell));
        sheet
    }

    fn fill(&mut self, cell: usize) {
        let houses = Shape::CLASSIC_HOUSES_OF_CELLS[cell];
        let seen = houses.iter().fold(0, |seen, &house| seen | HOUSES[usize::from(house)]);
        self.places.iter_mut().for_each(|places| *places &= !(1 << cell));
        self.places[usize::from(self.solution[cell]) - 1] &= !seen;
        self.empty &= !(1 << cell);
    }

    fn blanks(&self) -> f64 {
        self.empty.count_ones().into()
    }

    fn hidden_singles(&self, houses: &[Cells]) -> Cells {
        self.places.iter().fold(0, |all, &places| all | alone(places, houses))
    }

    fn naked_singles(&self) -> Cells {
        let add = |(once, twice), places| (once | places, twice | once & places);
        let (once, twice): (Cells, Cells) = self.places.iter().fold((0, 0), add);
        once & !twice
    }

    /// A digit's only places in their boxes.
    fn cross_hatch(&self, digit: usize, sees_pointing: bool) -> Cells {
        let (places, mut ruled_out) = (self.places[digit], 0);
        for block in BOXES.iter().filter(|&block| sees_pointing && places & block != 0) {
            let pointed_at = LINES.iter().filter(|&line| places & block & !line == 0);
            ruled_out |= pointed_at.fold(0, |all, line| all | line) & !block;
        }
        alone(places & !ruled_out, BOXES)
    }

    /// Fills a cell from the first of these sets that has one.
    fn fill_one(&mut self, choices: &[Cells], random: &mut Random) {
        let cells = choices.iter().copied().find(|&cells| cells != 0).unwrap_or(self.empty);
        let chosen = members(cells).nth(random.below(cells.count_ones() as usize));
        chosen.into_iter().for_each(|cell| self.fill(cell));
    }

    /// Takes up one digit after another, and looks further only after a round that gave nothing.
    pub fn go_round(mut self, habits: &Habits, random: &mut Random) -> Rounds {
        let (mut rounds, mut idle) = (Rounds::default(), 0);
        let mut digits: [usize; 9] = std::array::from_fn(|digit| digit);
        random.shuffle(&mut digits);
        for digit in digits.into_iter().cycle() {
            let boxes = BOXES.iter().filter(|&block| self.places[digit] & block != 0).count();
            rounds.turns += f64::from(boxes > 0);
            rounds.looks += boxes as f64;
            idle = if self.take_turn(digit, habits) { 0 } else { idle + 1 };
            if self.empty == 0 {
                break;
            } else if idle == digits.len() {
                self.fill_one(&[self.hidden_singles(LINES) | self.naked_singles()], random);
                idle = 0;
            }
        }
        rounds
    }

    /// Whether there was anything to find.
    fn take_turn(&mut self, digit: usize, habits: &Habits) -> bool {
        let empty = self.empty;
        loop {
            let mut found = self.cross_hatch(digit, habits.sees_pointing);
            for &house in &HOUSES {
                if (1..=habits.nearly_full).contains(&(house & self.empty).count_ones()) {
                    found |= self.hidden_singles(&[house]) | self.naked_singles() & house;
                }
            }
            if found == 0 {
                return self.empty != empty;
            }
            members(found).for_each(|cell| self.fill(cell));
        }
    }

    /// Always makes one of the easiest moves, and counts those that are open.
    pub fn count_openings(mut self, random: &mut Random) -> Openings {
        let (mut openings, mut weight) = (Openings::default(), 0.0);
        while self.empty != 0 {
            let (last, in_lines) = (alone(self.empty, &HOUSES), self.hidden_singles(LINES));
            let easiest = last | self.hidden_singles(BOXES);
            // The fraction keeps a position with no hidden single finite.
            let open = f64::from((easiest | in_lines).count_ones()) + 0.2;
            openings.scarcity += self.blanks() / open;
            openings.full_houses += self.blanks() * f64::from(last.count_ones());
            weight += self.blanks();
            self.fill_one(&[easiest, in_lines, self.naked_singles()], random);
        }
        Openings { full_houses: openings.full_houses / f64::max(weight, 1.0), ..openings }
    }
}
