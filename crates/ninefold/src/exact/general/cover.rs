//! A puzzle as an exact cover, with propagation and undo.
//!
//! A *choice* is a digit in a cell. A *constraint* needs exactly one of its choices: there is one
//! for each cell, and one for each digit in each house. Making every choice that is the last of a
//! constraint finds both naked and hidden singles.

use crate::grid::{DigitSet, Grid, Puzzle, Shape, set_bits};

/// A digit, counted from 0, in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::exact) struct Choice {
    pub cell: u16,
    pub digit: u8,
}

/// A cell's place in one of its houses.
#[derive(Clone, Copy, Default)]
struct Seat {
    /// The house's constraint for digit 0; those for the other digits follow it.
    constraints: u16,
    position: u8,
}

#[derive(Clone)]
pub(in crate::exact) struct Cover {
    shape: Shape,
    /// By cell: its row, column and box.
    seats: Vec<[Seat; 3]>,
    /// By constraint: where its house starts in `house_cells`, and its digit.
    subjects: Vec<(u16, u8)>,
    house_cells: Vec<u16>,
    /// By constraint, cells first: a bit for each live choice, by digit or by position in the house.
    live: Vec<u64>,
    /// The number of bits in `live`; not every processor can count them quickly.
    sizes: Vec<u8>,
    /// The choices struck, oldest first.
    trail: Vec<Choice>,
    /// Constraints that are down to one choice, which is still to be made.
    forced: Vec<u16>,
}

/// A constraint with no choice left.
pub(super) struct DeadEnd(pub usize);

impl Cover {
    /// The puzzle with all singles placed, or `None` if that leads to a contradiction.
    pub fn new(puzzle: &Puzzle) -> Option<Self> {
        let mut cover = Self::without_choices(puzzle.shape());
        let side = cover.shape.side();

        // Leaving out what the givens forbid is much quicker than adding and striking it.
        let mut given = vec![0; cover.live.len() / side];
        let givens = puzzle.givens().digits();
        for (seats, &digit) in cover.seats.iter().zip(givens).filter(|&(_, &digit)| digit != 0) {
            for seat in seats {
                given[usize::from(seat.constraints) / side] |= DigitSet::only(digit).0;
            }
        }
        for (cell, &digit) in givens.iter().enumerate() {
            let mut candidates = puzzle.allowed(cell).0;
            if digit == 0 {
                for seat in cover.seats[cell] {
                    candidates &= !given[usize::from(seat.constraints) / side];
                }
            }
            for digit in set_bits(candidates) {
                cover.restore(Choice { cell: cell as u16, digit: digit as u8 });
            }
        }

        if cover.sizes.contains(&0) {
            return None;
        }
        let singles = (0..cover.sizes.len()).filter(|&constraint| cover.sizes[constraint] == 1);
        cover.forced = singles.map(|constraint| constraint as u16).collect();
        cover.propagate().ok()?;
        cover.trail.clear();
        Some(cover)
    }

    fn without_choices(shape: Shape) -> Self {
        let (side, cells) = (shape.side(), shape.cell_count());
        let constraints = cells + shape.house_count() * side;
        let mut seats = vec![[Seat::default(); 3]; cells];
        let mut subjects = Vec::with_capacity(constraints);
        subjects.resize(cells, (0, 0));
        let mut house_cells = Vec::with_capacity(constraints - cells);
        for house in 0..shape.house_count() {
            let (kind, constraints) = (house / side, subjects.len() as u16);
            subjects.extend((0..side).map(|digit| (house_cells.len() as u16, digit as u8)));
            shape.house(house).enumerate().for_each(|(position, cell)| {
                seats[cell][kind] = Seat { constraints, position: position as u8 };
                house_cells.push(cell as u16);
            });
        }
        let (live, sizes) = (vec![0; constraints], vec![0; constraints]);
        Self { shape, seats, subjects, house_cells, live, sizes, trail: vec![], forced: vec![] }
    }

    pub const fn shape(&self) -> Shape {
        self.shape
    }

    /// The number of live choices of each constraint. One means that it is settled.
    pub fn sizes(&self) -> &[u8] {
        &self.sizes
    }

    pub fn candidates(&self, cell: usize) -> DigitSet {
        DigitSet(self.live[cell])
    }

    /// A constraint's live choices.
    pub fn choices(&self, constraint: usize) -> impl Iterator<Item = Choice> {
        set_bits(self.live[constraint]).map(move |bit| self.choice(constraint, bit))
    }

    /// The lowest candidate of each cell: the solution, once every constraint is settled.
    pub fn grid(&self) -> Grid {
        let mut grid = Grid::empty(self.shape);
        for (digit, candidates) in grid.digits_mut().iter_mut().zip(&self.live) {
            *digit = candidates.trailing_zeros() as u8 + 1;
        }
        grid
    }

    /// Makes a live choice, or refuses it, and propagates. After a dead end the cover is fit only
    /// to be undone.
    pub(super) fn decide(&mut self, choice: Choice, made: bool) -> Result<(), DeadEnd> {
        self.forced.clear();
        if made { self.make(choice) } else { self.strike(choice) }?;
        self.propagate()
    }

    /// A point to which [`Self::undo`] can return.
    pub(super) fn mark(&self) -> usize {
        self.trail.len()
    }

    pub(super) fn undo(&mut self, mark: usize) {
        for index in mark..self.trail.len() {
            self.restore(self.trail[index]);
        }
        self.trail.truncate(mark);
    }

    fn propagate(&mut self) -> Result<(), DeadEnd> {
        while let Some(constraint) = self.forced.pop() {
            let constraint = usize::from(constraint);
            self.make(self.choice(constraint, self.live[constraint].trailing_zeros() as usize))?;
        }
        Ok(())
    }

    #[inline]
    fn make(&mut self, choice: Choice) -> Result<(), DeadEnd> {
        for (constraint, bit) in self.constraints(choice) {
            for rival in set_bits(self.live[constraint] & !bit) {
                self.strike(self.choice(constraint, rival))?;
            }
        }
        Ok(())
    }

    #[inline]
    fn strike(&mut self, choice: Choice) -> Result<(), DeadEnd> {
        self.trail.push(choice);
        let mut result = Ok(());
        for (constraint, bit) in self.constraints(choice) {
            self.live[constraint] &= !bit;
            self.sizes[constraint] -= 1;
            match self.sizes[constraint] {
                0 => result = Err(DeadEnd(constraint)),
                1 => self.forced.push(constraint as u16),
                _ => {}
            }
        }
        result
    }

    #[inline]
    fn restore(&mut self, choice: Choice) {
        for (constraint, bit) in self.constraints(choice) {
            self.live[constraint] |= bit;
            self.sizes[constraint] += 1;
        }
    }

    /// The four constraints of a choice, each with the choice's bit in it.
    #[inline]
    fn constraints(&self, Choice { cell, digit }: Choice) -> [(usize, u64); 4] {
        let house =
            |seat: Seat| (usize::from(seat.constraints) + usize::from(digit), 1 << seat.position);
        let [row, column, block] = self.seats[usize::from(cell)];
        [(usize::from(cell), 1 << digit), house(row), house(column), house(block)]
    }

    #[inline]
    fn choice(&self, constraint: usize, bit: usize) -> Choice {
        if constraint < self.seats.len() {
            return Choice { cell: constraint as u16, digit: bit as u8 };
        }
        let (house, digit) = self.subjects[constraint];
        Choice { cell: self.house_cells[usize::from(house) + bit], digit }
    }
}
