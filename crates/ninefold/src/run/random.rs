use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{RngCore, SeedableRng};

/// A stream of random numbers that is the same on every platform and in every release.
///
/// Ranges and shuffles are written here because the `rand` crate does not promise stable ones.
#[derive(Clone, Debug)]
pub struct Random(Xoshiro256PlusPlus);

impl Random {
    /// One of a seed's independent streams. A solver gets the one numbered by its puzzle's index.
    pub fn new(seed: u64, stream: u64) -> Self {
        // Scrambling the seed first keeps (seed, stream) apart from its neighbours in both.
        let scrambled = Xoshiro256PlusPlus::seed_from_u64(seed).next_u64();
        Self(Xoshiro256PlusPlus::seed_from_u64(scrambled ^ stream))
    }

    /// 64 random bits.
    #[inline]
    pub fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number from 0 up to, but not including, `bound`; 0 if `bound` is 0.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        Self::as_below(self.bits(), bound)
    }

    /// A number from 0 up to, but not including, 1.
    #[inline]
    pub fn unit(&mut self) -> f64 {
        Self::as_unit(self.bits())
    }

    /// What [`below`](Self::below) makes of these bits.
    #[inline]
    pub(crate) const fn as_below(bits: u64, bound: usize) -> usize {
        ((bits as u128 * bound as u128) >> 64) as usize
    }

    /// What [`unit`](Self::unit) makes of these bits.
    #[inline]
    pub(crate) const fn as_unit(bits: u64) -> f64 {
        (bits >> 11) as f64 / (1_u64 << 53) as f64
    }

    /// Two different numbers below `bound`, if there are two.
    pub(crate) fn two_below(&mut self, bound: usize) -> Option<[usize; 2]> {
        let (first, second) = (self.below(bound), self.below(bound.saturating_sub(1)));
        (bound >= 2).then(|| [first, second + usize::from(second >= first)])
    }

    /// One of the items, with a probability in proportion to its weight; `None` if all are zero.
    #[inline]
    pub(crate) fn roulette<T: Copy>(
        &mut self,
        items: impl Iterator<Item = T> + Clone,
        weight: impl Fn(T) -> f32,
    ) -> Option<T> {
        let total: f32 = items.clone().map(&weight).sum();
        let (mut left, mut chosen) = (self.unit() * f64::from(total), None);
        for item in items.filter(|&item| weight(item) > 0.0) {
            (left, chosen) = (left - f64::from(weight(item)), Some(item));
            if left < 0.0 {
                break;
            }
        }
        chosen
    }

    /// Puts the items in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}
