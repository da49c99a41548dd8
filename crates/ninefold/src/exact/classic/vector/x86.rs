//! The vector operations that have a quicker form on x86-64.

use std::arch::x86_64::*;

use fearless_simd::prelude::*;
use fearless_simd::{Avx2, Avx512, Sse2, kernel, u16x16, u16x32};

use super::Shuffles;

/// Picks elements 1, 2, 0 and 2, 0, 1 of four.
const BY_ONE: i32 = 0b11_00_10_01;
const BY_TWO: i32 = 0b11_01_00_10;

kernel!(
    #[inline(always)]
    fn interleave_512(simd: Avx512, words: usize, a: __m512i, b: __m512i) -> [__m512i; 2] {
        match words {
            1 => [_mm512_unpacklo_epi16(a, b), _mm512_unpackhi_epi16(a, b)],
            2 => [_mm512_unpacklo_epi32(a, b), _mm512_unpackhi_epi32(a, b)],
            _ => [_mm512_unpacklo_epi64(a, b), _mm512_unpackhi_epi64(a, b)],
        }
    }
);

kernel!(
    #[inline(always)]
    fn interleave_256(simd: Avx2, words: usize, a: __m256i, b: __m256i) -> [__m256i; 2] {
        match words {
            1 => [_mm256_unpacklo_epi16(a, b), _mm256_unpackhi_epi16(a, b)],
            2 => [_mm256_unpacklo_epi32(a, b), _mm256_unpackhi_epi32(a, b)],
            _ => [_mm256_unpacklo_epi64(a, b), _mm256_unpackhi_epi64(a, b)],
        }
    }
);

kernel!(
    #[inline(always)]
    fn rotate_quarters(simd: Avx2, a: __m256i) -> [__m256i; 2] {
        [_mm256_permute4x64_epi64::<BY_ONE>(a), _mm256_permute4x64_epi64::<BY_TWO>(a)]
    }
);

kernel!(
    #[inline(always)]
    fn rotate_words<const ORDER: i32>(simd: Sse2, a: __m128i) -> __m128i {
        _mm_shufflehi_epi16::<ORDER>(_mm_shufflelo_epi16::<ORDER>(a))
    }
);

kernel!(
    #[inline(always)]
    fn ternary_512<const TABLE: i32>(simd: Avx512, a: __m512i, b: __m512i, c: __m512i) -> __m512i {
        _mm512_ternarylogic_epi32::<TABLE>(a, b, c)
    }
);

kernel!(
    #[inline(always)]
    fn ternary_256<const TABLE: i32>(simd: Avx512, a: __m256i, b: __m256i, c: __m256i) -> __m256i {
        _mm256_ternarylogic_epi32::<TABLE>(a, b, c)
    }
);

#[inline(always)]
pub(super) fn ternary<const TABLE: i32, S: Simd, V: SimdInt<S, Element = u16>>(
    simd: Avx512,
    [a, b, c]: [V; 3],
) -> V {
    // The slices only change a vector's type; they cost nothing.
    let (x, y, z) = (a.as_slice(), b.as_slice(), c.as_slice());
    if V::LEN == 32 {
        let (x, y, z) =
            (u16x32::from_slice(simd, x), u16x32::from_slice(simd, y), u16x32::from_slice(simd, z));
        let result = ternary_512::<TABLE>(simd, x.into(), y.into(), z.into());
        V::from_slice(a.token(), u16x32::simd_from(simd, result).as_slice())
    } else {
        let (x, y, z) =
            (u16x16::from_slice(simd, x), u16x16::from_slice(simd, y), u16x16::from_slice(simd, z));
        let result = ternary_256::<TABLE>(simd, x.into(), y.into(), z.into());
        V::from_slice(a.token(), u16x16::simd_from(simd, result).as_slice())
    }
}

kernel!(
    #[inline(always)]
    fn sign_256(simd: Avx2, a: __m256i, b: __m256i) -> __m256i {
        _mm256_sign_epi16(a, b)
    }
);

/// For sixteen words, of which no `test` is negative.
#[inline(always)]
pub(super) fn where_positive<S: Simd, V: SimdInt<S, Element = u16>>(
    simd: Avx2,
    words: V,
    test: V,
) -> V {
    let (a, b) =
        (u16x16::from_slice(simd, words.as_slice()), u16x16::from_slice(simd, test.as_slice()));
    let result = u16x16::simd_from(simd, sign_256(simd, a.into(), b.into()));
    V::from_slice(words.token(), result.as_slice())
}

impl Shuffles for Avx512 {
    #[inline(always)]
    fn interleave<const WORDS: usize>(self, a: u16x32<Self>, b: u16x32<Self>) -> [u16x32<Self>; 2] {
        let [low, high] = interleave_512(self, WORDS, a.into(), b.into());
        [low.simd_into(self), high.simd_into(self)]
    }

    #[inline(always)]
    fn rotate_rows(self, square: u16x16<Self>) -> [u16x16<Self>; 2] {
        let avx2 = self.level().as_avx2().expect("AVX-512 includes AVX2");
        let [one, two] = rotate_quarters(avx2, square.into());
        [one.simd_into(self), two.simd_into(self)]
    }
}

impl Shuffles for Avx2 {
    #[inline(always)]
    fn interleave<const WORDS: usize>(self, a: u16x16<Self>, b: u16x16<Self>) -> [u16x16<Self>; 2] {
        let [low, high] = interleave_256(self, WORDS, a.into(), b.into());
        [low.simd_into(self), high.simd_into(self)]
    }

    #[inline(always)]
    fn rotate_rows(self, square: u16x16<Self>) -> [u16x16<Self>; 2] {
        let [one, two] = rotate_quarters(self, square.into());
        [one.simd_into(self), two.simd_into(self)]
    }
}

impl Shuffles for Sse2 {
    /// SSE2 has no byte shuffle.
    #[inline(always)]
    fn rotate_columns(self, square: u16x16<Self>) -> [u16x16<Self>; 2] {
        [rotate_halves::<BY_ONE>(self, square), rotate_halves::<BY_TWO>(self, square)]
    }
}

#[inline(always)]
fn rotate_halves<const ORDER: i32>(simd: Sse2, square: u16x16<Sse2>) -> u16x16<Sse2> {
    let (top, bottom) = square.split();
    let top = rotate_words::<ORDER>(simd, top.into()).simd_into(simd);
    simd.combine_u16x8(top, rotate_words::<ORDER>(simd, bottom.into()).simd_into(simd))
}
