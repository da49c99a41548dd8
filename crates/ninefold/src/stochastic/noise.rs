//! Random draws by the block: eight xoshiro256++ generators in step.

use fearless_simd::prelude::*;
use fearless_simd::u64x8;

use super::block::Block;
use crate::run::{Backend, Random, on_backend};

pub(super) struct Noise {
    state: [[u64; 8]; 4],
    backend: Backend,
    draws: Vec<Block>,
}

impl Noise {
    pub fn new(random: &mut Random, backend: Backend) -> Self {
        Self {
            state: [(); 4].map(|()| [(); 8].map(|()| random.bits())),
            backend,
            draws: Vec::new(),
        }
    }

    pub fn draw(&mut self, blocks: usize) -> &[Block] {
        if self.draws.len() < blocks {
            self.draws.resize(blocks, Block::default());
        }
        on_backend!(self.backend, simd => fill(simd, &mut self.state, &mut self.draws[..blocks]));
        &self.draws[..blocks]
    }
}

#[inline(always)]
fn fill<S: Simd>(simd: S, state: &mut [[u64; 8]; 4], draws: &mut [Block]) {
    let (mut a, mut b) = (u64x8::load_array(simd, state[0]), u64x8::load_array(simd, state[1]));
    let (mut c, mut d) = (u64x8::load_array(simd, state[2]), u64x8::load_array(simd, state[3]));
    for block in draws {
        let (sum, shifted) = (a + d, b << 17);
        block.store((((sum << 23) | (sum >> 41)) + a).bitcast());
        (c, d) = (c ^ a, d ^ b);
        (b, a) = (b ^ c, a ^ d);
        (c, d) = (c ^ shifted, (d << 45) | (d >> 19));
    }
    *state = [a.to_array(), b.to_array(), c.to_array(), d.to_array()];
}

#[cfg(test)]
#[test]
fn each_lane_is_the_library_generator() {
    use rand_xoshiro::rand_core::{RngCore, SeedableRng};

    let mut noise = Noise::new(&mut Random::new(1, 2), Backend::best());
    let seed: Vec<u8> = noise.state.iter().flat_map(|words| words[5].to_le_bytes()).collect();
    let mut expected = rand_xoshiro::Xoshiro256PlusPlus::from_seed(seed.try_into().unwrap());
    for length in [3, 1, 5] {
        for block in noise.draw(length) {
            let bits = block.0[20..24].iter().rfold(0, |bits, &word| bits << 16 | u64::from(word));
            assert_eq!(bits, expected.next_u64());
        }
    }
}
