use std::fmt;
use std::str::FromStr;

use fearless_simd::Level;

use crate::Error;

/// An instruction set for the vector kernels. All of them give the same results.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Simd {
    /// The best that this processor has.
    #[default]
    Auto,
    /// AVX-512 as in Intel's Ice Lake, AMD's Zen 4 and later processors.
    Avx512,
    /// AVX2.
    Avx2,
    /// Arm's NEON.
    Neon,
    /// What every processor of its family has: SSE2 on x86-64, SIMD in WebAssembly that is built with
    /// `simd128`, and plain code elsewhere.
    Portable,
}

impl Simd {
    const ALL: [Self; 5] = [Self::Auto, Self::Avx512, Self::Avx2, Self::Neon, Self::Portable];

    /// The instruction sets that this processor has, best first.
    pub fn available() -> impl Iterator<Item = Self> {
        Self::ALL.into_iter().skip(1).filter(|simd| simd.detect().is_some())
    }

    const fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Avx512 => "avx512",
            Self::Avx2 => "avx2",
            Self::Neon => "neon",
            Self::Portable => "portable",
        }
    }

    pub(super) fn backend(self) -> Result<Backend, Error> {
        self.detect().ok_or_else(|| {
            let available: Vec<_> = Self::available().map(Self::name).collect();
            Error::new(format!("this processor lacks {self}; it has {}", available.join(", ")))
        })
    }

    #[inline]
    fn detect(self) -> Option<Backend> {
        match self {
            Self::Auto => Some(Backend::best()),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512 => Level::new().as_avx512().map(Backend::Avx512),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => Level::new().as_avx2().map(Backend::Avx2),
            #[cfg(target_arch = "aarch64")]
            Self::Neon => Level::new().as_neon().map(Backend::Neon),
            Self::Portable => Some(Backend::portable()),
            _ => None,
        }
    }
}

impl fmt::Display for Simd {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Simd {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        Self::ALL.into_iter().find(|simd| simd.name() == name).ok_or_else(|| {
            let names = Self::ALL.map(Self::name).join(", ");
            Error::new(format!("unknown instruction set {name:?}; the choices are {names}"))
        })
    }
}

#[cfg(target_feature = "simd128")]
type Plain = fearless_simd::WasmSimd128;
#[cfg(not(any(target_arch = "x86_64", target_feature = "simd128")))]
type Plain = fearless_simd::Fallback;

/// An instruction set, with the token that proves that this processor has it.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Backend {
    #[cfg(target_arch = "x86_64")]
    Avx512(fearless_simd::Avx512),
    #[cfg(target_arch = "x86_64")]
    Avx2(fearless_simd::Avx2),
    #[cfg(target_arch = "x86_64")]
    Sse2(fearless_simd::Sse2),
    #[cfg(target_arch = "aarch64")]
    Neon(fearless_simd::Neon),
    #[cfg(not(target_arch = "x86_64"))]
    Plain(Plain),
}

impl Backend {
    #[inline]
    pub fn best() -> Self {
        let fastest = [Simd::Avx512, Simd::Avx2, Simd::Neon].into_iter().find_map(Simd::detect);
        fastest.unwrap_or_else(Self::portable)
    }

    #[cfg(target_arch = "x86_64")]
    fn portable() -> Self {
        Self::Sse2(Level::new().as_sse2().expect("every x86-64 processor has SSE2"))
    }

    #[cfg(target_feature = "simd128")]
    fn portable() -> Self {
        Self::Plain(Level::new().as_wasm_simd128().expect("this build has SIMD"))
    }

    #[cfg(not(any(target_arch = "x86_64", target_feature = "simd128")))]
    fn portable() -> Self {
        Self::Plain(fearless_simd::Fallback::new())
    }
}

/// Compiles `$body` once for each instruction set and runs the one that `$backend` names, with its
/// token as `$simd`.
///
/// Everything that `$body` calls with vectors must be `#[inline(always)]`: a function that is not
/// inlined is compiled without the instruction set, and is silently many times slower.
macro_rules! on_backend {
    ($backend:expr, $simd:ident => $body:expr) => {
        match $backend {
            #[cfg(target_arch = "x86_64")]
            $crate::run::Backend::Avx512($simd) => on_backend!(@ $simd, $body),
            #[cfg(target_arch = "x86_64")]
            $crate::run::Backend::Avx2($simd) => on_backend!(@ $simd, $body),
            #[cfg(target_arch = "x86_64")]
            $crate::run::Backend::Sse2($simd) => on_backend!(@ $simd, $body),
            #[cfg(target_arch = "aarch64")]
            $crate::run::Backend::Neon($simd) => on_backend!(@ $simd, $body),
            #[cfg(not(target_arch = "x86_64"))]
            $crate::run::Backend::Plain($simd) => on_backend!(@ $simd, $body),
        }
    };
    (@ $simd:ident, $body:expr) => {
        fearless_simd::Simd::vectorize($simd, #[inline(always)] || $body)
    };
}
pub(crate) use on_backend;
