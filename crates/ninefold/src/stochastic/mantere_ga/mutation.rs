//! Mutations inside a box: a swap, a rotation of three cells, or an insertion, as 0.5 : 0.3 : 0.2.

use fearless_simd::prelude::*;

use super::genes::{Genes, Locus};
use crate::grid::set_bits;
use crate::run::{Backend, Random, on_backend};
use crate::stochastic::block::{LANES, scale};
use crate::stochastic::noise::Noise;

pub(super) struct Mutator {
    noise: Noise,
    backend: Backend,
    /// A box is mutated if 16 random bits are below this.
    threshold: u32,
    /// The members that are due for each kind. Sorting them first spares a mispredicted branch each.
    due: [Vec<(usize, u64)>; 3],
}

impl Mutator {
    pub fn new(probability: f64, random: &mut Random, backend: Backend) -> Self {
        let threshold = (probability * 65536.0).round() as u32;
        Self { noise: Noise::new(random, backend), backend, threshold, due: Default::default() }
    }

    /// Works on the first `children` members.
    pub fn mutate(&mut self, genes: &mut Genes, children: usize, random: &mut Random) {
        for loci in genes.layout.by_box.iter().filter(|loci| loci.len() >= 2) {
            self.choose(children, loci.len() > 2, random);
            let [swaps, rotations, insertions] = &mut self.due;
            for (member, bits) in swaps.drain(..) {
                let [first, second] = two_of(loci, bits);
                genes.swap(member, loci[first], loci[second]);
            }
            for (member, bits) in rotations.drain(..) {
                let [first, second] = two_of(loci, bits);
                let mut third = usize::from(scale((bits >> 32) as u16, loci.len() as u16 - 2));
                third += usize::from(third >= first.min(second));
                third += usize::from(third >= first.max(second));
                genes.swap(member, loci[first], loci[second]);
                genes.swap(member, loci[second], loci[third]);
            }
            for (member, bits) in insertions.drain(..) {
                let [mut place, target] = two_of(loci, bits);
                let step = if place < target { 1 } else { -1 };
                while place != target {
                    let next = place.wrapping_add_signed(step);
                    genes.swap(member, loci[place], loci[next]);
                    place = next;
                }
            }
        }
    }

    fn choose(&mut self, children: usize, can_rotate: bool, random: &mut Random) {
        let Some(highest) = self.threshold.checked_sub(1) else { return };
        let rotation = usize::from(can_rotate);
        let kinds = [0, 0, 0, 0, 0, rotation, rotation, rotation, 2, 2];
        let pairs = self.noise.draw(2 * children.div_ceil(2 * LANES)).as_chunks::<2>().0;
        on_backend!(self.backend, simd => {
            for (first, [low, high]) in (0..).step_by(2 * LANES).zip(pairs) {
                let hits = low.load(simd).simd_le(highest as u16).to_bitmask()
                    | high.load(simd).simd_le(highest as u16).to_bitmask() << LANES;
                let children = u64::MAX >> (first + 2 * LANES).saturating_sub(children);
                for lane in set_bits(hits & children) {
                    let bits = random.bits();
                    let kind = kinds[usize::from(scale((bits >> 48) as u16, 10))];
                    self.due[kind].push((first + lane, bits));
                }
            }
        });
    }
}

/// Two different places, from the low 32 bits.
#[inline]
fn two_of(loci: &[Locus], bits: u64) -> [usize; 2] {
    let count = loci.len() as u16;
    let (first, second) = (scale(bits as u16, count), scale((bits >> 16) as u16, count - 1));
    [first, second + u16::from(second >= first)].map(usize::from)
}
