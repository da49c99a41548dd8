//! The inner steps that nested chains have found, by the position in which they looked.
//!
//! Those positions recur. Each kind of nested chain begins as the simpler kind did, different
//! assumptions can have the same consequences, and a step often removes a candidate that an assumption
//! had turned off anyway.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use super::board::Board;
use super::changes::Failures;
use super::finding::Finding;

/// When this many positions are recent, the older ones are forgotten.
const MOST_RECENT: usize = 4096;

/// The steps of each family of techniques that has looked at a position, by the family's number.
pub(super) type Looks = RefCell<[Option<Box<[Rc<Finding>]>>; 8]>;

/// Each cell's candidates, on a grid up to 16x16. It takes a tenth of the room of a [`Board`].
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Position(Rc<[u16]>);

impl Position {
    pub fn of(board: &Board) -> Self {
        Self(board.all_digits().iter().map(|&digits| digits as u16).collect())
    }

    /// Its board, given one from which it followed by eliminations.
    pub fn within(&self, earlier: &Board) -> Board {
        let mut board = earlier.clone();
        for (cell, &digits) in self.0.iter().enumerate() {
            earlier.marks_but(cell, digits.into()).for_each(|mark| board.eliminate(mark));
        }
        board
    }
}

/// It serves the positions of one puzzle.
#[derive(Default)]
pub(crate) struct Memo {
    /// The recent positions, and the older ones.
    generations: RefCell<[HashMap<Position, Rc<Looks>>; 2]>,
    pub(super) failures: RefCell<Failures>,
}

impl Memo {
    pub(super) fn looks_at(&self, position: &Position) -> Rc<Looks> {
        let [recent, older] = &mut *self.generations.borrow_mut();
        if recent.len() == MOST_RECENT {
            older.clear();
            std::mem::swap(recent, older);
        }
        let looks = recent.entry(position.clone());
        looks.or_insert_with_key(|position| older.remove(position).unwrap_or_default()).clone()
    }
}
