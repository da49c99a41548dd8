use super::Shape;

/// The digits that a cell may hold: bit 0 stands for digit 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct DigitSet(pub u64);

impl DigitSet {
    pub const fn all(shape: Shape) -> Self {
        Self(u64::MAX >> (64 - shape.side()))
    }

    pub const fn only(digit: u8) -> Self {
        Self(1 << (digit - 1))
    }

    /// A given's digit alone, or no digit for a blank.
    #[inline(always)]
    pub const fn held(digit: u8) -> Self {
        Self((1_u128 << digit >> 1) as u64)
    }

    pub const fn contains(self, digit: u8) -> bool {
        self.0 & Self::only(digit).0 != 0
    }

    pub fn iter(self) -> impl Iterator<Item = u8> {
        set_bits(self.0).map(|bit| bit as u8 + 1)
    }
}

/// The positions of the bits that are set, lowest first.
#[inline(always)]
pub(crate) fn set_bits(bits: u64) -> SetBits {
    SetBits(bits)
}

#[derive(Clone)]
pub(crate) struct SetBits(u64);

impl Iterator for SetBits {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        if self.0 == 0 {
            return None;
        }
        let lowest = self.0.trailing_zeros() as usize;
        self.0 &= self.0 - 1;
        Some(lowest)
    }
}
