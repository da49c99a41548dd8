//! Some cells of a house that take just as many digits. Seen from the cells the subset is naked,
//! and its digits leave the other cells; seen from the digits it is hidden, and its cells lose the
//! other digits.

use super::choices::{is_at_most, locked_sets};
use crate::grid::set_bits;
use crate::logic::board::{Board, is_several, is_single, lowest};
use crate::logic::changes::Changes;
use crate::logic::finding::Finding;
use crate::logic::layout::Mark;
use crate::logic::scan::{Flow, GO_ON, Scan};
use crate::logic::story::{Story, Words};
use crate::logic::technique::Technique;

#[derive(Clone, Copy)]
pub(super) struct Subset {
    pub house: usize,
    pub places: u64,
    pub digits: u64,
}

impl Subset {
    /// Its digits' candidates in the rest of the house.
    pub fn outside(self, board: &Board) -> Vec<Mark> {
        let constraints =
            set_bits(self.digits).map(|digit| board.layout.constraint(self.house, digit));
        constraints.flat_map(|constraint| board.marks_but(constraint, self.places)).collect()
    }

    /// Its cells' other candidates.
    pub fn intruders(self, board: &Board) -> Vec<Mark> {
        let cells = board.layout.cells_at(self.house, self.places);
        cells.flat_map(|cell| board.marks_but(cell, self.digits)).collect()
    }

    pub fn marks(self, board: &Board) -> Vec<Mark> {
        Self { digits: !self.digits, ..self }.intruders(board)
    }

    fn story(self, words: &Words, is_naked: bool) -> Story {
        let (house, digits) = (words.house(self.house), words.digits(self.digits, "and"));
        let cells = words.cells(words.board.layout.cells_at(self.house, self.places), "and");
        let reason = if is_naked {
            format!("In {house}, {cells} can hold only {digits}, and use those digits up.")
        } else {
            format!("In {house}, {digits} fit only in {cells}, and fill those cells.")
        };
        let (focus, houses, pattern) =
            (house.to_string(), vec![self.house], self.marks(words.board));
        Story { focus, focus_houses: houses.clone(), reason, houses, pattern, ..Story::default() }
    }
}

/// The changed houses that have more than this many blanks.
fn houses_above(board: &Board, changes: Changes, blanks: usize) -> impl Iterator<Item = usize> {
    let is_open =
        move |&house: &usize| changes.has_house(house) && !is_at_most(board.missing(house), blanks);
    board.layout.all_houses().filter(is_open)
}

#[inline(always)]
pub fn naked(scan: &mut Scan, technique: Technique, size: usize) -> Flow {
    let (board, layout) = (scan.board, &*scan.board.layout);
    for house in
        houses_above(board, scan.changes, if scan.skips_complements { 2 * size - 1 } else { size })
    {
        let options = |place| board.digits(layout.cell(house, place));
        locked_sets(layout.side, options, size, |places, digits| {
            if set_bits(digits).all(|digit| board.places(house, digit) & !places == 0) {
                return GO_ON;
            }
            let subset = Subset { house, places, digits };
            scan.report(Finding {
                premises: layout.cells_at(house, places).map(|cell| (cell, digits)).collect(),
                ..Finding::removing(technique, subset.outside(board), move |w| {
                    subset.story(w, true)
                })
            })
        })?;
    }
    GO_ON
}

/// Visits the hidden subsets that have something to remove.
#[inline(always)]
fn each_hidden(
    board: &Board,
    changes: Changes,
    size: usize,
    blanks: usize,
    mut visit: impl FnMut(Subset) -> Flow,
) -> Flow {
    for house in houses_above(board, changes, blanks) {
        let options = board.all_places(house);
        locked_sets(
            options.len(),
            |digit| options[digit],
            size,
            |digits, places| {
                let mut cells = board.layout.cells_at(house, places);
                let is_bare = cells.all(|cell| board.digits(cell) & !digits == 0);
                if is_bare { GO_ON } else { visit(Subset { house, places, digits }) }
            },
        )?;
    }
    GO_ON
}

#[inline(always)]
pub fn hidden(scan: &mut Scan, technique: Technique, size: usize) -> Flow {
    let board = scan.board;
    each_hidden(
        board,
        scan.changes,
        size,
        if scan.skips_complements { 2 * size } else { size },
        |subset| {
            let premise = |digit| (board.layout.constraint(subset.house, digit), subset.places);
            scan.report(Finding {
                premises: set_bits(subset.digits).map(premise).collect(),
                ..Finding::removing(technique, subset.intruders(board), move |w| {
                    subset.story(w, false)
                })
            })
        },
    )
}

/// Places the hidden single that a hidden subset would leave, without making its eliminations.
#[inline(always)]
pub fn direct(scan: &mut Scan, technique: Technique, size: usize) -> Flow {
    let board = scan.board;
    each_hidden(board, scan.changes, size, size, |subset| {
        let mut all = board.all_places(subset.house).iter().enumerate();
        let is_left_alone = |places: u64| is_several(places) && is_single(places & !subset.places);
        let Some((digit, places)) = all.find(|&(_, &places)| is_left_alone(places)) else {
            return GO_ON;
        };
        let cell = board.layout.cell(subset.house, lowest(places & !subset.places));
        scan.report(Finding::placing(technique, Mark::new(cell, digit), move |words| {
            let mut story = subset.story(words, false);
            story.reason += &format!(" That leaves one place there for {}.", words.digit(digit));
            story
        }))
    })
}
