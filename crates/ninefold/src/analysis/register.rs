//! Duplicates up to equivalence, among millions of puzzles.
//!
//! A canonical form takes 5 µs. So a 9x9 puzzle is filed under a hash that all its equivalents share,
//! and forms are worked out only for the puzzles whose hashes meet.

use std::hash::{DefaultHasher, Hash, Hasher};

use crate::grid::{Grid, Puzzle, Shape};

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
            Some(digits) if !digits.contains(&0) => {
                Self { hash: neighbourhood::<16>(digits, Shape::CLASSIC), packed: pack(digits) }
            }
            Some(digits) => Self { hash: invariant(digits), packed: pack(digits) },
            None => Self::of_other(puzzle),
        }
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
        rows[row].iter().fold(0, |number, &digit| 10 * number + u32::from(digit))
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

#[inline]
const fn mix(value: u64) -> u64 {
    let product = value.wrapping_add(0x2545_F491_4F6C_DD1D) as u128 * 0x9E37_79B9_7F4A_7C15;
    product as u64 ^ (product >> 64) as u64
}

/// Each row, column, box and digit is described by its number of clues, and then by the descriptions
/// that meet in those clues. Sums ignore order, and rows count as columns do.
#[inline]
fn invariant(digits: &[u8; 81]) -> u64 {
    const BOXES: usize = 18;
    const DIGITS: usize = 27;
    let (mut clues, mut count) = ([[0_u8; 4]; 82], 0);
    for (cell, &digit) in (0_u8..).zip(digits) {
        clues[count] = [
            cell / 9,
            9 + cell % 9,
            BOXES as u8 + cell / 27 * 3 + cell % 9 / 3,
            DIGITS as u8 + digit,
        ];
        count += usize::from(digit != 0);
    }
    let (clues, mut counts, mut sums) = (&clues[..count], [0_u64; 64], [0_u64; 64]);
    let place = |class: u8| usize::from(class) % 64;
    let describe = |clue: &[u8; 4], known: &[u64; 64]| {
        let [row, column, house, digit] = clue.map(|class| known[place(class)]);
        let lines = row.wrapping_add(column) ^ row.wrapping_mul(column).rotate_left(8);
        mix(lines ^ house.rotate_left(24) ^ digit.rotate_left(40))
    };
    clues.iter().flatten().for_each(|&class| counts[place(class)] += 1);
    for clue in clues {
        let description = describe(clue, &counts);
        clue.iter()
            .for_each(|&class| sums[place(class)] = sums[place(class)].wrapping_add(description));
    }
    mix(clues.iter().fold(0, |total, clue| describe(clue, &sums).wrapping_add(total)))
}

/// A hash that the equivalents of a full grid share. Two digits are neighbours where they stand in one
/// row of a box, or one column of it. No shuffle changes how often that is, but for swapping the two
/// counts. `N` is a power of two, and no less than the side.
#[inline(always)]
pub(super) fn neighbourhood<const N: usize>(digits: &[u8], shape: Shape) -> u64 {
    let (side, height, width) = (shape.side(), shape.box_height(), shape.box_width());
    // The count across is in the low byte, and the count down in the high one.
    let mut counts = [[0_u16; N]; N];
    let mut meet = |a: usize, b: usize, way: u16| {
        let [a, b] = [a, b].map(|cell| usize::from(digits[cell]).wrapping_sub(1) % N);
        counts[a][b] += way;
        counts[b][a] += way;
    };
    for line in 0..side {
        for start in (0..side / width).map(|part| line * side + part * width) {
            (1..width).for_each(|a| (0..a).for_each(|b| meet(start + a, start + b, 1)));
        }
        for start in (0..side / height).map(|part| part * height * side + line) {
            (1..height)
                .for_each(|a| (0..a).for_each(|b| meet(start + a * side, start + b * side, 256)));
        }
    }
    // In 32 bits, so that a digit's pairs are scrambled in one vector.
    let scramble = |value: u32| {
        let stirred = value.wrapping_mul(0x9E37_79B9);
        (stirred ^ (stirred >> 15)).wrapping_mul(0x85EB_CA6B)
    };
    // Each digit is described by its counts, and then by those together with its neighbours' descriptions.
    let describe = |row: &[u16; N], known: &[u32; N], turn: u32| {
        let pairs =
            row.iter().zip(known).map(|(both, other)| u32::from(both.rotate_left(turn)) ^ other);
        pairs.map(scramble).fold(0, u32::wrapping_add)
    };
    let when_turned = |turn: u32| {
        let mut known = [0; N];
        for (own, row) in known.iter_mut().zip(&counts[..side]) {
            *own = describe(row, &[0; N], turn);
        }
        let refined = counts[..side].iter().map(|row| mix(describe(row, &known, turn).into()));
        mix(refined.fold(0, u64::wrapping_add))
    };
    when_turned(0).wrapping_add(when_turned(8))
}
