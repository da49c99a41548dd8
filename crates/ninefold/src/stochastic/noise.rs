//! Random draws by the block: eight xoshiro256++ generators in step. Two such sets take turns, so
//! that neither waits for its own last result.

use fearless_simd::prelude::*;
use fearless_simd::u64x8;

use super::block::Block;
use crate::run::{Backend, Random, on_backend};

type State = [[u64; 8]; 4];

pub(super) struct Noise {
    states: [State; 2],
    backend: Backend,
    draws: Vec<Block>,
}

impl Noise {
    pub fn new(random: &mut Random, backend: Backend) -> Self {
        Self {
            states: [(); 2].map(|()| [(); 4].map(|()| [(); 8].map(|()| random.bits()))),
            backend,
            draws: Vec::new(),
        }
    }

    pub fn draw(&mut self, blocks: usize) -> &[Block] {
        let even = blocks.next_multiple_of(2);
        if self.draws.len() < even {
            self.draws.resize(even, Block::default());
        }
        on_backend!(self.backend, simd => fill(simd, &mut self.states, &mut self.draws[..even]));
        &self.draws[..blocks]
    }
}

#[inline(always)]
fn fill<S: Simd>(simd: S, states: &mut [State; 2], draws: &mut [Block]) {
    let (mut first, mut second) = (load(simd, &states[0]), load(simd, &states[1]));
    for [even, odd] in draws.as_chunks_mut().0 {
        advance(&mut first, even);
        advance(&mut second, odd);
    }
    for word in 0..4 {
        (states[0][word], states[1][word]) = (first[word].to_array(), second[word].to_array());
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, &[a, b, c, d]: &State) -> [u64x8<S>; 4] {
    [
        u64x8::load_array(simd, a),
        u64x8::load_array(simd, b),
        u64x8::load_array(simd, c),
        u64x8::load_array(simd, d),
    ]
}

#[inline(always)]
fn advance<S: Simd>([a, b, c, d]: &mut [u64x8<S>; 4], block: &mut Block) {
    let (sum, shifted) = (*a + *d, *b << 17);
    block.store((((sum << 23) | (sum >> 41)) + *a).bitcast());
    (*c, *d) = (*c ^ *a, *d ^ *b);
    (*b, *a) = (*b ^ *c, *a ^ *d);
    (*c, *d) = (*c ^ shifted, (*d << 45) | (*d >> 19));
}

#[cfg(test)]
#[test]
fn each_lane_is_the_library_generator() {
    use rand_xoshiro::rand_core::{RngCore, SeedableRng};

    let mut noise = Noise::new(&mut Random::new(1, 2), Backend::best());
    let seed: Vec<u8> = noise.states[0].iter().flat_map(|words| words[5].to_le_bytes()).collect();
    let mut expected = rand_xoshiro::Xoshiro256PlusPlus::from_seed(seed.try_into().unwrap());
    for length in [3, 1, 5] {
        for block in noise.draw(length).iter().step_by(2) {
            let bits = block.0[20..24].iter().rfold(0, |bits, &word| bits << 16 | u64::from(word));
            assert_eq!(bits, expected.next_u64());
        }
    }
}
