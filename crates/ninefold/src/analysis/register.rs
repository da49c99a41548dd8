//! Duplicates up to equivalence, among millions of puzzles.
//!
//! A canonical form takes 5 µs. So a 9x9 puzzle is filed under a hash that all its equivalents share,
//! and forms are worked out only for the puzzles whose hashes meet.

use std::hash::{DefaultHasher, Hash, Hasher};

use super::invariant::{mix, of_clues, of_full_grid};
use crate::grid::{Grid, Puzzle, Shape};
use crate::run::{Backend, on_backend};

/// Each part of the index grows by itself, so that growing takes little room.
const PARTS: usize = 256;
/// In the first word of a [`Packed`], whose nine digits leave two bits free.
const IS_FINAL: u32 = 1 << 31;
const IS_DIGEST: u32 = 1 << 30;

/// A 9x9 grid's rows as decimal numbers; or, for any other puzzle, a digest of 128 bits.
type Packed = [u32; 9];

/// What a [`Register`] needs to know of a puzzle. Threads can make these side by side.
#[derive(Clone, Copy, Debug)]
pub struct Fingerprint {
    pub(super) hash: u64,
    packed: Packed,
}

/// Remembers puzzles, and tells which earlier one a puzzle is [equivalent](Puzzle::canonical) to. It
/// takes about 60 bytes for each, and holds up to 4 billion.
///
/// A puzzle that has no canonical form matches only those that are the same but for the names of their
/// digits, and have the same rules; one with pencil marks, or a rule such as `odd`, only those that are
/// the very same.
///
/// ```
/// use ninefold::{Fingerprint, Puzzle, Random, Register};
///
/// let (puzzle, mut register) = ("1.3..4.22.4..3.1".parse::<Puzzle>()?, Register::new());
/// assert_eq!(register.insert(&Fingerprint::of(&puzzle), 7), None);
/// assert_eq!(register.insert(&Fingerprint::of(&puzzle.shuffled(&mut Random::new(1, 0))), 8), Some(7));
/// # Ok::<(), ninefold::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Register {
    entries: Vec<(Packed, [u32; 2])>,
    parts: Vec<Part>,
}

/// An open-addressed table. A slot has 32 bits of a hash and an entry's number from 1, or is 0.
#[derive(Clone, Debug, Default)]
struct Part {
    slots: Vec<u64>,
    used: usize,
}

impl Fingerprint {
    /// The fingerprint of a puzzle.
    #[inline]
    pub fn of(puzzle: &Puzzle) -> Self {
        match puzzle.givens().as_classic().filter(|_| !puzzle.has_marks()) {
            Some(digits) if !digits.contains(&0) => Self::of_full(digits),
            Some(digits) => Self { hash: of_clues(digits), packed: pack(digits) },
            None => Self::of_other(puzzle),
        }
    }

    pub(super) fn of_full(digits: &[u8; 81]) -> Self {
        let hash =
            on_backend!(Backend::best(), _simd => of_full_grid::<16>(digits, Shape::CLASSIC));
        Self { hash, packed: pack(digits) }
    }

    fn of_other(puzzle: &Puzzle) -> Self {
        let (mut hasher, mut packed) = (DefaultHasher::new(), [IS_FINAL | IS_DIGEST; 9]);
        final_form(puzzle).hash(&mut hasher);
        for words in packed[1..5].chunks_mut(2) {
            hasher.write_u8(0);
            words.copy_from_slice(&[hasher.finish() as u32, (hasher.finish() >> 32) as u32]);
        }
        Self::of_final(packed)
    }

    /// A form that equivalents share exactly is filed under a hash of its own.
    fn of_final(packed: Packed) -> Self {
        Self { hash: packed.iter().fold(0, |hash, &word| mix(mix(hash ^ u64::from(word)))), packed }
    }
}

impl Register {
    /// An empty register.
    pub fn new() -> Self {
        Self { entries: Vec::new(), parts: vec![Part::default(); PARTS] }
    }

    /// The `id` of an equivalent puzzle that is known already. If there is none, this one is remembered.
    pub fn insert(&mut self, print: &Fingerprint, id: u64) -> Option<u64> {
        let (print, found) = self.search(print);
        if found.is_none() && self.entries.len() < u32::MAX as usize {
            self.entries.push((print.packed, [id as u32, (id >> 32) as u32]));
            self.file(print.hash, self.entries.len() - 1);
        }
        found
    }

    /// The `id` of an equivalent puzzle, without remembering this one.
    pub fn find(&mut self, print: &Fingerprint) -> Option<u64> {
        self.search(print).1
    }

    /// Brings the places of these puzzles into the processor's cache. Those reads overlap, where one
    /// search after another would wait for each in turn.
    #[doc(hidden)]
    pub fn prepare_for<'a>(&self, prints: impl Iterator<Item = &'a Fingerprint>) {
        let first_slots = prints.filter_map(|print| {
            let part = &self.parts[print.hash as usize % PARTS];
            part.slots.get(part.home(print.hash))
        });
        std::hint::black_box(first_slots.fold(0, |all, slot| all ^ slot));
    }

    /// With the fingerprint under which the puzzle belongs.
    #[inline]
    fn search(&mut self, print: &Fingerprint) -> (Fingerprint, Option<u64>) {
        if self.filed_under(print.hash).next().is_none() {
            return (*print, None);
        } else if let Some(id) = self.same_as(print) {
            return (*print, Some(id));
        }
        for entry in self.filed_under(print.hash).collect::<Vec<_>>() {
            if self.entries[entry].0[0] & IS_FINAL == 0 {
                // Its first slot stays, so that later equivalents still meet it.
                let known = finalised(self.entries[entry].0);
                self.entries[entry].0 = known.packed;
                self.file(known.hash, entry);
            }
        }
        let own = if print.packed[0] & IS_FINAL == 0 { finalised(print.packed) } else { *print };
        // If the meeting was by chance, later equivalents meet the same stranger.
        (own, self.same_as(&own))
    }

    fn same_as(&self, print: &Fingerprint) -> Option<u64> {
        let mut entries = self.filed_under(print.hash).map(|entry| &self.entries[entry]);
        entries
            .find(|(packed, _)| *packed == print.packed)
            .map(|&(_, [low, high])| u64::from(high) << 32 | u64::from(low))
    }

    #[inline]
    fn filed_under(&self, hash: u64) -> impl Iterator<Item = usize> {
        let part = &self.parts[hash as usize % PARTS];
        let (before, after) = part.slots.split_at(part.home(hash));
        let slots = after.iter().chain(before).take_while(|&&slot| slot != 0);
        slots.filter(move |&&slot| slot >> 32 == hash >> 32).map(|&slot| slot as u32 as usize - 1)
    }

    fn file(&mut self, hash: u64, entry: usize) {
        let part = &mut self.parts[hash as usize % PARTS];
        part.used += 1;
        if part.used * 5 > part.slots.len() * 4 {
            let old = std::mem::replace(&mut part.slots, vec![0; part.used * 7 / 4 + 8]);
            old.into_iter().filter(|&slot| slot != 0).for_each(|slot| part.put(slot));
        }
        part.put(hash >> 32 << 32 | (entry as u64 + 1));
    }
}

impl Default for Register {
    fn default() -> Self {
        Self::new()
    }
}

impl Part {
    #[inline]
    const fn home(&self, hash: u64) -> usize {
        (((hash >> 32) * self.slots.len() as u64) >> 32) as usize
    }

    fn put(&mut self, slot: u64) {
        let mut place = self.home(slot);
        while self.slots[place] != 0 {
            place = if place + 1 == self.slots.len() { 0 } else { place + 1 };
        }
        self.slots[place] = slot;
    }
}

#[inline]
fn pack(digits: &[u8; 81]) -> Packed {
    let rows = digits.as_chunks::<9>().0;
    std::array::from_fn(|row| {
        // Eight digits in one word become four pairs, then two fours, then one number.
        let [eight @ .., last] = rows[row];
        let eight = u64::from_le_bytes(eight);
        let pairs = (eight * 10 + (eight >> 8)) & 0x00FF_00FF_00FF_00FF;
        let fours = (pairs * 100 + (pairs >> 16)) & 0x0000_FFFF_0000_FFFF;
        (fours as u32 * 10_000 + (fours >> 32) as u32) * 10 + u32::from(last)
    })
}

fn finalised(packed: Packed) -> Fingerprint {
    let digits =
        std::array::from_fn(|cell| (packed[cell / 9] / 10_u32.pow(8 - cell as u32 % 9) % 10) as u8);
    let form = final_form(&Grid::classic(digits).into());
    let mut packed = pack(form.givens().as_classic().unwrap_or(&digits));
    packed[0] |= IS_FINAL;
    Fingerprint::of_final(packed)
}

/// The canonical form; or else the digits named in the order in which they come.
fn final_form(puzzle: &Puzzle) -> Puzzle {
    puzzle.canonical().unwrap_or_else(|_| {
        let (mut renamed, mut names, mut last) = (puzzle.clone(), [0; Shape::MAX_SIDE + 1], 0);
        let may_rename = !puzzle.has_marks() && puzzle.givens().allows_relabelling();
        for digit in
            renamed.givens_mut().digits_mut().iter_mut().filter(|digit| **digit != 0 && may_rename)
        {
            let name = &mut names[usize::from(*digit)];
            last += u8::from(*name == 0);
            *name = if *name == 0 { last } else { *name };
            *digit = *name;
        }
        renamed
    })
}
