//! The few vector operations that the kernels need beyond those of `fearless_simd`.

#[cfg(target_arch = "x86_64")]
mod x86;

use fearless_simd::prelude::*;
use fearless_simd::{u8x32, u16x8, u16x16, u32x4, u64x2, u64x4};

/// A vector of 16-bit words.
pub(super) trait Words<S: Simd>: SimdInt<S, Element = u16> {
    #[inline(always)]
    fn filled(self, word: u16) -> Self {
        Self::splat(self.token(), word)
    }

    /// The bits that are set in at least two of three vectors.
    #[inline(always)]
    fn majority([a, b, c]: [Self; 3]) -> Self {
        ternary::<0b1110_1000, S, Self>([a, b, c], (a & b) | ((a | b) & c))
    }

    #[inline(always)]
    fn union([a, b, c]: [Self; 3]) -> Self {
        ternary::<0b1111_1110, S, Self>([a, b, c], a | b | c)
    }

    /// These bits, and those in which `a` and `b` differ.
    #[inline(always)]
    fn or_difference(self, a: Self, b: Self) -> Self {
        ternary::<0b1111_0110, S, Self>([self, a, b], self | (a ^ b))
    }

    /// These bits, less those that `a` and `b` share.
    #[inline(always)]
    fn without_common(self, a: Self, b: Self) -> Self {
        ternary::<0b0111_0000, S, Self>([self, a, b], self & !(a & b))
    }

    /// Each word whose fellow in `digits` is not empty; the others become zero.
    #[inline(always)]
    fn where_any(self, digits: Self) -> Self {
        #[cfg(target_arch = "x86_64")]
        if let (16, Some(avx2)) = (Self::LEN, self.token().level().as_avx2()) {
            return x86::where_positive(avx2, self, digits);
        }
        digits.simd_eq(0).select(self.filled(0), self)
    }

    /// Each word that has exactly one bit set; the others become zero.
    #[inline(always)]
    fn singles(self) -> Self {
        // `word ^ less` has the bits up to the lowest one, and exceeds `less` only if that is all.
        let less = self - 1;
        (self ^ less).saturating_sub(less)
    }

    /// A bit for each word that is zero.
    #[inline(always)]
    fn zero_words(self) -> u32 {
        self.simd_eq(0).to_bitmask() as u32
    }
}

impl<S: Simd, V: SimdInt<S, Element = u16>> Words<S> for V {}

/// A function of three bits, given both as its truth table and as its `plain` result. AVX-512 has
/// one instruction for any such function, which the compiler often misses.
#[inline(always)]
fn ternary<const TABLE: i32, S: Simd, V: Words<S>>(inputs: [V; 3], plain: V) -> V {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx512) = plain.token().level().as_avx512() {
        return x86::ternary::<TABLE, S, V>(avx512, inputs);
    }
    let _ = inputs;
    plain
}

/// An instruction set, with the shuffles that each must do in its own way to be quick.
pub(super) trait Shuffles: Simd {
    /// Interleaves two vectors in runs of `WORDS` words (1, 2 or 4), within each 128-bit block.
    /// The results come from the blocks' low halves and from their high halves.
    #[inline(always)]
    fn interleave<const WORDS: usize>(self, a: Self::u16s, b: Self::u16s) -> [Self::u16s; 2] {
        let (a, b) = (u16x8::from_slice(self, a.as_slice()), u16x8::from_slice(self, b.as_slice()));
        let (low, high) = match WORDS {
            1 => a.interleave(b),
            2 => {
                let (low, high) = a.bitcast::<u32x4<Self>>().interleave(b.bitcast::<u32x4<Self>>());
                (low.bitcast(), high.bitcast())
            }
            _ => {
                let (low, high) = a.bitcast::<u64x2<Self>>().interleave(b.bitcast::<u64x2<Self>>());
                (low.bitcast(), high.bitcast())
            }
        };
        [Self::u16s::block_splat(low), Self::u16s::block_splat(high)]
    }

    /// With sixteen words seen as four rows of four: the 3x3 square in their corner, rotated left
    /// by one column and by two. What lands outside the square is unspecified.
    #[inline(always)]
    fn rotate_columns(self, square: u16x16<Self>) -> [u16x16<Self>; 2] {
        // The spare words are zeroed, or the compiler would split each shuffle in two.
        const ONE: [u8; 16] = [2, 3, 4, 5, 0, 1, 255, 255, 10, 11, 12, 13, 8, 9, 255, 255];
        const TWO: [u8; 16] = [4, 5, 0, 1, 2, 3, 255, 255, 12, 13, 8, 9, 10, 11, 255, 255];
        let one = u8x32::block_splat(ONE.simd_into(self));
        let two = u8x32::block_splat(TWO.simd_into(self));
        [square.swizzle_dyn_within_blocks(one), square.swizzle_dyn_within_blocks(two)]
    }

    /// Likewise, rotated up by one row and by two.
    #[inline(always)]
    fn rotate_rows(self, square: u16x16<Self>) -> [u16x16<Self>; 2] {
        let (top, bottom) = square.bitcast::<u64x4<Self>>().split();
        let one = top.slide::<1>(bottom).combine(top);
        let two = bottom.zip_low(top).combine(top.zip_high(top));
        [one.bitcast(), two.bitcast()]
    }
}

#[cfg(target_arch = "aarch64")]
impl Shuffles for fearless_simd::Neon {}

#[cfg(not(target_arch = "x86_64"))]
impl Shuffles for fearless_simd::Fallback {}

#[cfg(target_feature = "simd128")]
impl Shuffles for fearless_simd::WasmSimd128 {}
