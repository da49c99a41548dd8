//! The few vector operations that the kernels need beyond those of `fearless_simd`.

mod shuffles;
mod words;
#[cfg(target_arch = "x86_64")]
mod x86;

pub(super) use shuffles::Shuffles;
pub(super) use words::Words;
