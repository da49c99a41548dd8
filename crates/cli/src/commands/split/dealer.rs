//! Chooses a side for each row, as the rows come.

use std::collections::{BTreeMap, HashMap};

use ninefold::Random;

/// Train, validation and test.
pub const SIDES: usize = 3;

pub struct Dealer {
    /// They add up to 1.
    shares: [f64; SIDES],
    random: Random,
    side_by_family: HashMap<u64, u8>,
    /// For each stratum, such as a grade, the rows on each side.
    pub counts: BTreeMap<String, [u64; SIDES]>,
}

impl Dealer {
    pub fn new(shares: [f64; SIDES], seed: u64) -> Self {
        let total: f64 = shares.iter().sum();
        let (side_by_family, counts) = Default::default();
        Self {
            shares: shares.map(|share| share / total),
            random: Random::new(seed, 0),
            side_by_family,
            counts,
        }
    }

    /// A row follows its family. A new family is drawn for one of the sides that lack rows of this stratum,
    /// the more likely the more they lack. So no side strays by more than a row or two from its share,
    /// but for the later members of families.
    pub fn deal(&mut self, family: u64, stratum: &str) -> usize {
        if !self.counts.contains_key(stratum) {
            self.counts.insert(stratum.to_owned(), [0; SIDES]);
        }
        let counts = self.counts.get_mut(stratum).expect("it has just been added");
        let side = *self.side_by_family.entry(family).or_insert_with(|| {
            let rows = (counts.iter().sum::<u64>() + 1) as f64;
            let lacks: [f64; SIDES] = std::array::from_fn(|side| {
                (self.shares[side] * rows - counts[side] as f64).max(0.0)
            });
            let mut left = self.random.unit() * lacks.iter().sum::<f64>();
            let is_drawn = |lack: &f64| {
                left -= lack;
                left < 0.0
            };
            lacks.iter().position(is_drawn).unwrap_or(0) as u8
        });
        counts[usize::from(side)] += 1;
        side.into()
    }

    pub fn families(&self) -> usize {
        self.side_by_family.len()
    }

    pub fn totals(&self) -> [u64; SIDES] {
        std::array::from_fn(|side| self.counts.values().map(|counts| counts[side]).sum())
    }

    /// Whether large families have kept some side far from its share.
    pub fn is_lopsided(&self) -> bool {
        let (totals, slack) = (self.totals(), 2.0 * self.counts.len() as f64);
        let rows = totals.iter().sum::<u64>() as f64;
        totals
            .iter()
            .zip(self.shares)
            .any(|(&count, share)| (count as f64 - share * rows).abs() > slack + 0.2 * share * rows)
    }
}
