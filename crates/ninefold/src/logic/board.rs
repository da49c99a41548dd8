//! A position: the digits placed and the candidates left. It propagates nothing by itself.

use std::sync::Arc;

use super::clue::ClueStates;
use super::layout::{Layout, Mark};
use super::technique::Technique;
use crate::grid::{DigitSet, Grid, Puzzle, set_bits};

#[derive(Clone)]
pub(crate) struct Board {
    pub layout: Arc<Layout>,
    pub(super) clues: ClueStates,
    grid: Grid,
    /// By constraint: a bit for each member that is left; none once one is placed.
    masks: Vec<u64>,
    houses: Vec<House>,
    blanks: usize,
    is_broken: bool,
}

#[derive(Clone, Copy, Default)]
struct House {
    /// The digits that are not placed, and those among them that have one place left.
    missing: u64,
    lone: u64,
}

/// Whether a set has two members or more.
#[inline]
pub(super) const fn is_several(set: u64) -> bool {
    set & set.wrapping_sub(1) != 0
}

#[inline]
pub(super) const fn is_pair(set: u64) -> bool {
    is_single(set & set.wrapping_sub(1))
}

/// Quicker than `is_power_of_two` where the processor cannot be assumed to count bits.
#[inline]
pub(super) const fn is_single(set: u64) -> bool {
    set ^ set.wrapping_sub(1) > set.wrapping_sub(1)
}

#[inline]
pub(super) const fn lowest(set: u64) -> usize {
    set.trailing_zeros() as usize
}

impl Board {
    /// Every candidate that the givens and the pencil marks allow. Clues have not pruned any.
    pub fn new(puzzle: &Puzzle) -> Self {
        let (shared, grid) = (Layout::of(puzzle.givens()), puzzle.givens().clone());
        let (layout, givens) = (&*shared, puzzle.givens().digits());
        let house = House { missing: DigitSet::all(layout.shape).0, lone: 0 };
        let masks = vec![0; layout.cells + layout.house_count() * layout.side];
        let (houses, clues) = (vec![house; layout.house_count()], ClueStates::new(&grid, layout));
        let mut board = Self {
            layout: shared.clone(),
            clues,
            grid,
            masks,
            houses,
            blanks: 0,
            is_broken: false,
        };
        for cell in (0..layout.cells).filter(|&cell| givens[cell] != 0) {
            let digit = puzzle.allowed(cell).0;
            for (house, _) in layout.seats(cell).into_iter().chain(layout.further_seats(cell)) {
                board.is_broken |= board.houses[house].missing & digit == 0;
                board.houses[house].missing &= !digit;
            }
        }
        for cell in (0..layout.cells).filter(|&cell| givens[cell] == 0) {
            let missing = layout.houses(cell).map(|house| board.houses[house].missing);
            let seen = layout.further_peers(cell).map(|peer| !DigitSet::held(givens[peer]).0);
            let digits = missing
                .into_iter()
                .chain(seen)
                .fold(puzzle.allowed(cell).0, |set, open| set & open);
            for (house, place) in layout.seats(cell).into_iter().chain(layout.further_seats(cell)) {
                set_bits(digits)
                    .for_each(|digit| board.masks[layout.constraint(house, digit)] |= 1 << place);
            }
            (board.masks[cell], board.blanks) = (digits, board.blanks + 1);
            board.is_broken |= digits == 0;
        }
        let by_house = board.masks[layout.cells..].chunks_exact(layout.side);
        for (house, places) in board.houses.iter_mut().zip(by_house) {
            for digit in set_bits(house.missing) {
                house.lone |= u64::from(is_single(places[digit])) << digit;
                board.is_broken |= places[digit] == 0;
            }
        }
        board
    }

    pub const fn grid(&self) -> &Grid {
        &self.grid
    }

    /// Whether it has sums, dots, lines or other clues beside its houses.
    pub fn has_clues(&self) -> bool {
        !self.clues.all().is_empty()
    }

    /// Whether the technique is sound under its rules, and is tried at its size.
    pub fn tries(&self, technique: Technique) -> bool {
        self.layout.techniques.contains(technique)
    }

    /// The lowest rating of a technique's steps here. Clues cannot be used without pencil marks, and
    /// with those a naked single is as plain as a hidden one.
    pub fn tenths(&self, technique: Technique) -> u8 {
        let is_plain = technique == Technique::NakedSingle && self.has_clues();
        if is_plain { Technique::HiddenSingle.tenths() } else { technique.tenths() }
    }

    pub const fn blanks(&self) -> usize {
        self.blanks
    }

    /// Whether some constraint has lost all its members, so that there is no solution.
    pub const fn is_broken(&self) -> bool {
        self.is_broken
    }

    #[inline]
    pub fn mask(&self, constraint: usize) -> u64 {
        self.masks[constraint]
    }

    /// A cell's candidates.
    #[inline]
    pub fn digits(&self, cell: usize) -> u64 {
        self.masks[cell]
    }

    /// The same for each cell.
    pub fn all_digits(&self) -> &[u64] {
        &self.masks[..self.layout.cells]
    }

    #[inline]
    pub fn places(&self, house: usize, digit: usize) -> u64 {
        self.masks[self.layout.constraint(house, digit)]
    }

    /// By digit.
    #[inline]
    pub fn all_places(&self, house: usize) -> &[u64] {
        &self.masks[self.layout.constraint(house, 0)..][..self.layout.side]
    }

    /// The digits that a house lacks; there are as many as it has blanks.
    #[inline]
    pub fn missing(&self, house: usize) -> u64 {
        self.houses[house].missing
    }

    /// The digits that have just one place in a house.
    #[inline]
    pub fn lone(&self, house: usize) -> u64 {
        self.houses[house].lone
    }

    #[inline]
    pub fn has(&self, mark: Mark) -> bool {
        self.masks[mark.cell()] >> mark.digit() & 1 == 1
    }

    /// A constraint's members that are left, but for those with a bit in `spared`.
    pub fn marks_but(&self, constraint: usize, spared: u64) -> impl Iterator<Item = Mark> {
        self.layout.marks(constraint, self.masks[constraint] & !spared)
    }

    pub fn marks(&self, constraint: usize) -> impl Iterator<Item = Mark> {
        self.marks_but(constraint, 0)
    }

    /// A digit's candidates in the cells that see all of these.
    pub fn seen_by_all(&self, cells: &[usize], digit: usize) -> Vec<Mark> {
        let marks = self.layout.peers(cells[0]).map(|peer| Mark::new(peer, digit));
        let sees_rest = |mark: &Mark| cells[1..].iter().all(|&c| self.layout.sees(c, mark.cell()));
        marks.filter(|&mark| self.has(mark)).filter(sees_rest).collect()
    }

    /// A cell's candidates, or the digit that it holds.
    #[inline]
    pub fn options(&self, cell: usize) -> DigitSet {
        DigitSet(self.masks[cell] | DigitSet::held(self.grid.digits()[cell]).0)
    }

    /// Removes a candidate that is there.
    #[inline]
    pub fn eliminate(&mut self, mark: Mark) {
        debug_assert!(self.has(mark));
        let (cell, digit) = (mark.cell(), mark.digit());
        self.masks[cell] &= !(1 << digit);
        self.is_broken |= self.masks[cell] == 0;
        for (house, place) in self.layout.seats(cell) {
            let places = &mut self.masks[self.layout.constraint(house, digit)];
            self.is_broken |= !self.houses[house].lose(places, place, digit);
        }
        if self.layout.is_variant {
            for (house, place) in self.layout.further_seats(cell) {
                let places = &mut self.masks[self.layout.constraint(house, digit)];
                self.is_broken |= !self.houses[house].lose(places, place, digit);
            }
            self.clues.note_elimination(cell);
        }
    }

    /// Places a candidate that is there, and removes its rivals.
    pub fn place(&mut self, mark: Mark) {
        debug_assert!(self.has(mark));
        let (cell, digit) = (mark.cell(), mark.digit());
        for other in set_bits(self.masks[cell] & !(1 << digit)) {
            self.eliminate(Mark::new(cell, other));
        }
        for (house, place) in self.layout.seats(cell) {
            for other in set_bits(self.places(house, digit) & !(1 << place)) {
                self.eliminate(Mark::new(self.layout.cell(house, other), digit));
            }
        }
        if self.layout.is_variant {
            self.place_in_variant(mark);
        }
        for house in self.layout.houses(cell) {
            self.close(house, digit);
        }
        (self.masks[cell], self.blanks) = (0, self.blanks - 1);
        self.grid.digits_mut()[cell] = digit as u8 + 1;
    }

    fn place_in_variant(&mut self, mark: Mark) {
        let (layout, cell, digit) = (Arc::clone(&self.layout), mark.cell(), mark.digit());
        for rival in layout.further_peers(cell).map(|peer| Mark::new(peer, digit)) {
            if self.has(rival) {
                self.eliminate(rival);
            }
        }
        layout.further_seats(cell).for_each(|(house, _)| self.close(house, digit));
        self.clues.note_placement(cell);
    }

    /// The house now has the digit.
    #[inline]
    fn close(&mut self, house: usize, digit: usize) {
        self.masks[self.layout.constraint(house, digit)] = 0;
        self.houses[house].missing &= !(1 << digit);
        self.houses[house].lone &= !(1 << digit);
    }
}

impl House {
    /// Takes a place from a digit's `places` here. `false` if none is left.
    #[inline]
    fn lose(&mut self, places: &mut u64, place: usize, digit: usize) -> bool {
        *places &= !(1 << place);
        self.lone = self.lone & !(1 << digit) | u64::from(is_single(*places)) << digit;
        *places != 0
    }
}
