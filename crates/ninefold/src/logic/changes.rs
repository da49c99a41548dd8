//! What has changed since a technique last looked in vain.
//!
//! A subset lies within one house, and a fish within one digit. A hard step removes only a candidate or two,
//! so after it these techniques need look again at only a few houses and digits.

use super::board::Board;
use super::technique::Technique::{self, *};

const LOCAL: [Technique; 11] = [
    DirectHiddenPair,
    DirectHiddenTriple,
    NakedPair,
    XWing,
    HiddenPair,
    NakedTriple,
    Swordfish,
    HiddenTriple,
    NakedQuad,
    Jellyfish,
    HiddenQuad,
];

/// A bit for each house and each digit whose candidates differ.
#[derive(Clone, Copy)]
pub(super) struct Changes {
    houses: u64,
    digits: u64,
}

impl Changes {
    pub const ALL: Self = Self { houses: u64::MAX, digits: u64::MAX };

    #[inline]
    pub const fn has_house(self, house: usize) -> bool {
        self.houses >> (house % 64) & 1 == 1
    }

    #[inline]
    pub const fn has_digit(self, digit: usize) -> bool {
        self.digits >> digit & 1 == 1
    }
}

/// For each of those techniques, the candidates of the last position in which it found nothing.
#[derive(Default)]
pub(super) struct Failures([Vec<u64>; LOCAL.len()]);

impl Failures {
    /// `None` if the technique looks beyond one house or digit, or a variant may have further houses.
    pub fn of(&mut self, technique: Technique, board: &Board) -> Option<&mut Vec<u64>> {
        let place = LOCAL.iter().position(|&own| own == technique)?;
        (!board.layout.is_variant).then(|| &mut self.0[place])
    }
}

pub(super) fn since(earlier: &[u64], board: &Board) -> Changes {
    let mut changes =
        if earlier.is_empty() { Changes::ALL } else { Changes { houses: 0, digits: 0 } };
    for (cell, (before, now)) in earlier.iter().zip(board.all_digits()).enumerate() {
        if before != now {
            changes.digits |= before ^ now;
            board.layout.houses(cell).iter().for_each(|house| changes.houses |= 1 << (house % 64));
        }
    }
    changes
}
