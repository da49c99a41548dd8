//! Many grids, laid out for vector instructions.
//!
//! ```text
//!                    lane 0    lane 1    ..  lane 31
//! groups[0][cell]    grid 0    grid 1        grid 31
//! groups[1][cell]    grid 32   grid 33       grid 63
//! ```
//!
//! Only free cells are stored. The last group's spare lanes hold digits too, which nobody reads.

use std::hint::select_unpredictable;

use super::block::{Block, LANES};
use crate::run::Random;

#[derive(Clone)]
pub(super) struct Population {
    pub groups: Vec<Vec<Block>>,
}

impl Population {
    pub fn new(members: usize, cells: usize) -> Self {
        Self { groups: vec![vec![Block::default(); cells]; members.div_ceil(LANES)] }
    }

    #[inline]
    pub fn digit(&self, member: usize, cell: usize) -> u16 {
        self.groups[member / LANES][cell].0[member % LANES]
    }

    #[inline]
    pub fn digit_mut(&mut self, member: usize, cell: usize) -> &mut u16 {
        &mut self.groups[member / LANES][cell].0[member % LANES]
    }

    #[inline]
    pub fn digits(&self, member: usize) -> impl Iterator<Item = u16> + Clone {
        self.groups[member / LANES].iter().map(move |block| block.0[member % LANES])
    }

    #[inline]
    pub fn set(&mut self, member: usize, digits: impl IntoIterator<Item = u16>) {
        for (block, digit) in self.groups[member / LANES].iter_mut().zip(digits) {
            block.0[member % LANES] = digit;
        }
    }

    /// Makes each member in turn a copy of some population's member.
    pub fn gather(&mut self, sources: &[(&Self, usize)]) {
        // Four neighbouring lanes take one store.
        let (fours, rest) = sources.as_chunks::<4>();
        for (first, four) in (0..).step_by(4).zip(fours) {
            let [a, b, c, d] = four.map(|(from, member)| from.digits(member));
            let blocks = self.groups[first / LANES].iter_mut();
            for (block, ((a, b), (c, d))) in blocks.zip(a.zip(b).zip(c.zip(d))) {
                block.0.as_chunks_mut().0[first % LANES / 4] = [a, b, c, d];
            }
        }
        for (place, (from, member)) in (4 * fours.len()..).zip(rest) {
            self.set(place, from.digits(*member));
        }
    }

    /// Makes a member the child of two `parents` in another population. `sides` says for each cell
    /// whether it comes from the second.
    #[inline]
    pub fn cross(
        &mut self,
        member: usize,
        from: &Self,
        parents: [usize; 2],
        sides: impl Iterator<Item = bool>,
    ) {
        let genes = from.digits(parents[0]).zip(from.digits(parents[1]));
        self.set(member, genes.zip(sides).map(|((a, b), side)| select_unpredictable(side, b, a)));
    }

    pub fn swap(&mut self, member: usize, [a, b]: [usize; 2]) {
        let digit = self.digit(member, a);
        *self.digit_mut(member, a) = std::mem::replace(self.digit_mut(member, b), digit);
    }
}

/// The better of two members drawn at random.
#[inline]
pub(super) fn tournament(costs: &[u16], random: &mut Random) -> usize {
    let (first, second) = (random.below(costs.len()), random.below(costs.len()));
    select_unpredictable(costs[second] < costs[first], second, first)
}

/// The first member with the lowest cost.
pub(super) fn cheapest(costs: &[u16]) -> usize {
    let lowest = costs.iter().min();
    costs.iter().position(|cost| Some(cost) == lowest).unwrap_or(0)
}

/// Sorts members from the lowest cost up. Equals keep their order.
pub(super) fn sort_by_cost(members: &mut [usize], costs: &[u16]) {
    // Costs lie close together, so counting them beats comparing them.
    let lowest = costs.iter().copied().min().unwrap_or(0);
    let highest = costs.iter().copied().max().unwrap_or(0);
    let (class, unsorted) = (|member: usize| usize::from(costs[member] - lowest), members.to_vec());
    let mut places = vec![0_u32; usize::from(highest - lowest) + 2];
    unsorted.iter().for_each(|&member| places[class(member) + 1] += 1);
    for class in 1..places.len() {
        places[class] += places[class - 1];
    }
    for member in unsorted {
        members[places[class(member)] as usize] = member;
        places[class(member)] += 1;
    }
}
