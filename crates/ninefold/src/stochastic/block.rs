//! Thirty-two grids side by side. The width is the same on every instruction set, and so are the
//! results; a narrower processor takes several registers for a block.

use fearless_simd::prelude::*;
use fearless_simd::u16x32;

use crate::run::{Arguments, Backend, Parameter};

pub(super) const LANES: usize = 32;

/// One word for each of the grids: a cell's digit, a cost or a random draw.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(64))]
pub(super) struct Block(pub [u16; LANES]);

impl Block {
    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> u16x32<S> {
        u16x32::load_array_ref(simd, &self.0)
    }

    #[inline(always)]
    pub fn store<S: Simd>(&mut self, words: u16x32<S>) {
        words.store_array(&mut self.0);
    }
}

/// Turns 16 random bits into a number below `bound`.
#[inline(always)]
pub(super) fn scale(draw: u16, bound: u16) -> u16 {
    ((u32::from(draw) * u32::from(bound)) >> 16) as u16
}

/// [`scale`] in each lane.
#[inline(always)]
pub(super) fn scale_all<S: Simd>(simd: S, draws: &Block, bounds: u16x32<S>) -> u16x32<S> {
    // The compiler knows this loop for one instruction.
    let (bounds, mut scaled) = (bounds.to_array(), Block::default());
    for ((scaled, &draw), &bound) in scaled.0.iter_mut().zip(&draws.0).zip(&bounds) {
        *scaled = scale(draw, bound);
    }
    scaled.load(simd)
}

/// The bound below which 16 random bits fall with this probability.
pub(super) fn threshold(probability: f64) -> u16 {
    (probability * 65536.0 + 0.5) as u16
}

/// Which version of the inner loops runs. Both give the same results.
#[derive(Clone, Copy)]
pub(super) enum Kernel {
    Vector(Backend),
    /// One grid at a time.
    Plain,
}

pub(super) const KERNEL: Parameter = Parameter::choice(
    "kernel",
    "vector",
    &["vector", "plain"],
    "The plain inner loops give the same run, slowly; they are the reference for tests.",
)
.untuned();

/// The value of [`KERNEL`].
#[derive(Clone, Copy)]
pub(super) struct KernelChoice {
    is_plain: bool,
}

impl KernelChoice {
    pub fn new(arguments: &Arguments) -> Self {
        Self { is_plain: arguments.pick(&KERNEL, [false, true]) }
    }

    pub const fn on(self, backend: Backend) -> Kernel {
        if self.is_plain { Kernel::Plain } else { Kernel::Vector(backend) }
    }
}

/// Calls a function whose last generic argument is `N`: a house's `$size` if that is 9 or less, so
/// that its loops unroll and its vectors stay in registers, and else 64. See [`known_size`].
macro_rules! unrolled {
    ($size:expr => $function:ident $arguments:tt) => {
        unrolled!(@ $size, $function, $arguments, 1 2 3 4 5 6 7 8 9)
    };
    (@ $size:expr, $function:ident, $arguments:tt, $($small:literal)*) => {
        match $size {
            $($small => $function::<_, $small> $arguments,)*
            _ => $function::<_, 64> $arguments,
        }
    };
}
pub(super) use unrolled;

/// The size for which [`unrolled`] chose `N`, as a constant where it can be.
#[inline(always)]
pub(super) const fn known_size<const N: usize>(size: usize) -> usize {
    if N < 64 { N } else { size }
}

/// The first `N` digits of a set, with room to spare.
#[inline(always)]
pub(super) fn digits_of<const N: usize>(mut set: u64) -> [u16; N] {
    let mut digits = [0; N];
    for digit in &mut digits {
        (*digit, set) = (set.trailing_zeros() as u16, set & set.wrapping_sub(1));
    }
    digits
}
