//! A puzzle as an exact cover, with propagation and undo.
//!
//! A *choice* is a digit in a cell. A *constraint* needs exactly one of its choices: there is one
//! for each cell, and one for each digit in each house. Making every choice that is the last of a
//! constraint finds both naked and hidden singles. A group that is no house has no constraint: a
//! choice that is made just strikes its digit from the cell's peers there.

use crate::grid::{DigitSet, Grid, Lists, Puzzle, Shape, set_bits};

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

/// No cell has just one seat. In place of their number, this means that it varies from cell to cell, or
/// that there are groups.
const IRREGULAR: usize = 1;

/// Calls a method that is generic over the number of seats of each cell. Where that is known, its
/// inner loops unroll, and classic puzzles pay nothing for the variants.
macro_rules! by_seats {
    ($cover:ident . $method:ident ( $($argument:expr),* )) => {
        match $cover.regular_seats {
            Some(3) => $cover.$method::<3>($($argument),*),
            Some(2) => $cover.$method::<2>($($argument),*),
            _ => $cover.$method::<IRREGULAR>($($argument),*),
        }
    };
}

#[derive(Clone)]
pub(in crate::exact) struct Cover {
    /// The puzzle's shape and rules.
    blank: Grid,
    cell_count: usize,
    regular_seats: Option<usize>,
    /// By cell: its place in each of its houses.
    seats: Lists<Seat>,
    group_peers: Lists<u16>,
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
        let mut cover = Self::without_choices(puzzle.givens().blank());
        by_seats!(cover.start(puzzle))?;
        Some(cover)
    }

    fn start<const SEATS: usize>(&mut self, puzzle: &Puzzle) -> Option<()> {
        // Leaving out what the givens forbid is much quicker than adding and striking it.
        let (givens, side) = (puzzle.givens(), self.shape().side());
        let mut given = vec![0; self.live.len() / side];
        for (cell, &digit) in givens.digits().iter().enumerate().filter(|(_, digit)| **digit != 0) {
            for seat in seats_of::<SEATS>(&self.seats, cell) {
                given[usize::from(seat.constraints) / side] |= DigitSet::only(digit).0;
            }
        }
        for (cell, &digit) in givens.digits().iter().enumerate() {
            let mut candidates = puzzle.allowed(cell).0;
            if digit == 0 {
                for seat in seats_of::<SEATS>(&self.seats, cell) {
                    candidates &= !given[usize::from(seat.constraints) / side];
                }
            }
            for digit in set_bits(candidates) {
                let choice = Choice { cell: cell as u16, digit: digit as u8 };
                restore::<SEATS>(&self.seats, &mut self.live, &mut self.sizes, choice);
            }
        }

        if self.sizes.contains(&0) {
            return None;
        }
        let singles = (0..self.sizes.len()).filter(|&constraint| self.sizes[constraint] == 1);
        self.forced = singles.map(|constraint| constraint as u16).collect();
        self.propagate::<SEATS>().ok()?;
        self.trail.clear();
        Some(())
    }

    fn without_choices(blank: Grid) -> Self {
        let (topology, side, cells) =
            (blank.topology(), blank.shape().side(), blank.digits().len());
        let constraints = cells + topology.house_cells().len();
        let mut subjects = Vec::with_capacity(constraints);
        subjects.resize(cells, (0, 0));
        for house in 0..topology.house_count() {
            subjects.extend((0..side).map(|digit| ((house * side) as u16, digit as u8)));
        }
        let seats = topology.seats().map(|seat| Seat {
            constraints: (cells + usize::from(seat.house) * side) as u16,
            position: seat.position,
        });
        Self {
            cell_count: cells,
            regular_seats: topology.regular_seats(),
            seats,
            group_peers: topology.group_peers().clone(),
            subjects,
            house_cells: topology.house_cells().to_vec(),
            live: vec![0; constraints],
            sizes: vec![0; constraints],
            trail: Vec::new(),
            forced: Vec::new(),
            blank,
        }
    }

    pub const fn shape(&self) -> Shape {
        self.blank.shape()
    }

    /// An empty grid with the puzzle's rules.
    pub const fn blank(&self) -> &Grid {
        &self.blank
    }

    /// The number of live choices of each constraint. One means that it is settled.
    pub fn sizes(&self) -> &[u8] {
        &self.sizes
    }

    pub fn candidates(&self, cell: usize) -> DigitSet {
        DigitSet(self.live[cell])
    }

    /// A bit for each position in the house that can still hold the digit, which counts from 0.
    pub(super) fn places(&self, house: usize, digit: u8) -> u64 {
        self.live[self.cell_count + house * self.shape().side() + usize::from(digit)]
    }

    /// A constraint's live choices.
    pub fn choices(&self, constraint: usize) -> impl Iterator<Item = Choice> {
        set_bits(self.live[constraint]).map(move |bit| self.choice(constraint, bit))
    }

    /// The lowest candidate of each cell: the solution, once every constraint is settled.
    pub fn grid(&self) -> Grid {
        let mut grid = self.blank.clone();
        for (digit, candidates) in grid.digits_mut().iter_mut().zip(&self.live) {
            *digit = candidates.trailing_zeros() as u8 + 1;
        }
        grid
    }

    /// Makes a live choice, or refuses it, and propagates. After a dead end the cover is fit only
    /// to be undone.
    pub(super) fn decide(&mut self, choice: Choice, made: bool) -> Result<(), DeadEnd> {
        by_seats!(self.decide_with(choice, made))
    }

    fn decide_with<const SEATS: usize>(
        &mut self,
        choice: Choice,
        made: bool,
    ) -> Result<(), DeadEnd> {
        self.forced.clear();
        if made { self.make::<SEATS>(choice) } else { self.strike::<SEATS>(choice) }?;
        self.propagate::<SEATS>()
    }

    /// A point to which [`Self::undo`] can return.
    pub(super) fn mark(&self) -> usize {
        self.trail.len()
    }

    pub(super) fn struck_since(&self, mark: usize) -> &[Choice] {
        &self.trail[mark..]
    }

    /// Makes the position in hand the root, which is never undone.
    pub(super) fn forget(&mut self) {
        self.trail.clear();
    }

    pub(super) fn undo(&mut self, mark: usize) {
        by_seats!(self.undo_with(mark));
    }

    fn undo_with<const SEATS: usize>(&mut self, mark: usize) {
        let (live, sizes) = (&mut self.live[..], &mut self.sizes[..]);
        for &choice in &self.trail[mark..] {
            restore::<SEATS>(&self.seats, live, sizes, choice);
        }
        self.trail.truncate(mark);
    }

    fn propagate<const SEATS: usize>(&mut self) -> Result<(), DeadEnd> {
        while let Some(constraint) = self.forced.pop() {
            let constraint = usize::from(constraint);
            let last = self.choice(constraint, self.live[constraint].trailing_zeros() as usize);
            self.make::<SEATS>(last)?;
        }
        Ok(())
    }

    #[inline]
    fn make<const SEATS: usize>(&mut self, choice: Choice) -> Result<(), DeadEnd> {
        let (cell, digit) = (usize::from(choice.cell), choice.digit);
        self.strike_rivals::<SEATS>((cell, 1 << digit))?;
        if SEATS != IRREGULAR {
            let seats: [Seat; SEATS] = self.seats.items().as_chunks().0[cell];
            for seat in seats {
                self.strike_rivals::<SEATS>(seat.constraint(digit))?;
            }
            return Ok(());
        }
        for place in self.seats.range(cell) {
            self.strike_rivals::<SEATS>(self.seats.items()[place].constraint(digit))?;
        }
        for place in self.group_peers.range(cell) {
            let peer = self.group_peers.items()[place];
            if self.live[usize::from(peer)] >> digit & 1 == 1 {
                self.strike::<SEATS>(Choice { cell: peer, digit })?;
            }
        }
        Ok(())
    }

    /// Strikes every choice of a constraint but the one with this bit.
    #[inline(always)]
    fn strike_rivals<const SEATS: usize>(
        &mut self,
        (constraint, bit): (usize, u64),
    ) -> Result<(), DeadEnd> {
        for rival in set_bits(self.live[constraint] & !bit) {
            self.strike::<SEATS>(self.choice(constraint, rival))?;
        }
        Ok(())
    }

    /// Most calls of `make` strike nothing, and are quicker if this stays out of it.
    #[inline(never)]
    fn strike<const SEATS: usize>(&mut self, choice: Choice) -> Result<(), DeadEnd> {
        self.trail.push(choice);
        let Self { seats, live, sizes, forced, .. } = self;
        let (live, sizes, mut result) = (&mut live[..], &mut sizes[..], Ok(()));
        each_constraint::<SEATS>(seats, choice, |constraint, bit| {
            let size = sizes[constraint] - 1;
            (live[constraint], sizes[constraint]) = (live[constraint] & !bit, size);
            if size == 0 {
                result = Err(DeadEnd(constraint));
            }
            // Written always and kept sometimes, since a branch here is unpredictable.
            forced.push(constraint as u16);
            forced.truncate(forced.len() - usize::from(size != 1));
        });
        result
    }

    #[inline]
    fn choice(&self, constraint: usize, bit: usize) -> Choice {
        if constraint < self.cell_count {
            return Choice { cell: constraint as u16, digit: bit as u8 };
        }
        let (house, digit) = self.subjects[constraint];
        Choice { cell: self.house_cells[usize::from(house) + bit], digit }
    }
}

impl Seat {
    /// The house's constraint for a digit, and this cell's bit in it.
    #[inline(always)]
    fn constraint(self, digit: u8) -> (usize, u64) {
        (usize::from(self.constraints) + usize::from(digit), 1 << self.position)
    }
}

#[inline(always)]
fn seats_of<const SEATS: usize>(seats: &Lists<Seat>, cell: usize) -> &[Seat] {
    if SEATS == IRREGULAR { seats.get(cell) } else { &seats.items().as_chunks::<SEATS>().0[cell] }
}

/// Makes a choice live in each of its constraints.
#[inline(always)]
fn restore<const SEATS: usize>(
    seats: &Lists<Seat>,
    live: &mut [u64],
    sizes: &mut [u8],
    choice: Choice,
) {
    each_constraint::<SEATS>(seats, choice, |constraint, bit| {
        live[constraint] |= bit;
        sizes[constraint] += 1;
    });
}

/// Visits the constraints of a choice, each with the choice's bit in it: its cell's, then its houses'.
#[inline(always)]
fn each_constraint<const SEATS: usize>(
    seats: &Lists<Seat>,
    choice: Choice,
    mut visit: impl FnMut(usize, u64),
) {
    let own = seats_of::<SEATS>(seats, choice.cell.into());
    visit(choice.cell.into(), 1 << choice.digit);
    for seat in own {
        let (constraint, bit) = seat.constraint(choice.digit);
        visit(constraint, bit);
    }
}
