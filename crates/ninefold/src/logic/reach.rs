//! What each candidate turns off when it is on, through chains of any length, on a grid that stays as it is.
//!
//! This is worked out on sets of bits, for all candidates at once. It says nothing of a chain's links or
//! its length. But it is quick, and tells the searches for chains where they would find none.

use std::ops::{BitAnd, BitOr, Range};

use fearless_simd::prelude::*;
use fearless_simd::u64x2;

use super::graph::{Graph, Node};
use crate::grid::set_bits;
use crate::run::{Run, on_backend};

/// Enough for any 9x9 position that needs chains. With more nodes, the searches go unguided.
const WORDS: usize = 6;

#[derive(Clone, Copy, Default, PartialEq)]
#[repr(align(16))]
pub(super) struct Nodes([u64; WORDS]);

impl Nodes {
    const NONE: Self = Self([0; WORDS]);

    #[inline(always)]
    const fn insert(&mut self, node: Node) {
        self.0[node as usize / 64] |= 1 << (node % 64);
    }

    #[inline(always)]
    const fn toggle(&mut self, node: Node) {
        self.0[node as usize / 64] ^= 1 << (node % 64);
    }

    #[inline(always)]
    pub const fn contains(&self, node: Node) -> bool {
        self.0[node as usize / 64] >> (node % 64) & 1 == 1
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0.into_iter().fold(0, u64::bitor) == 0
    }

    #[inline(always)]
    fn combine(mut self, other: Self, operation: impl Fn(u64, u64) -> u64) -> Self {
        self.0.iter_mut().zip(other.0).for_each(|(own, other)| *own = operation(*own, other));
        self
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        self.combine(other, |own, other| own & !other)
    }

    #[inline(always)]
    fn for_each(self, mut visit: impl FnMut(Node)) {
        for (first, word) in (0..).step_by(64).zip(self.0) {
            set_bits(word).for_each(|bit| visit(first + bit as Node));
        }
    }
}

impl BitOr for Nodes {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        self.combine(other, u64::bitor)
    }
}

impl BitAnd for Nodes {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        self.combine(other, u64::bitand)
    }
}

pub(super) struct Reach {
    /// By node.
    rivals: Vec<Nodes>,
    /// The *strong links*, each way round: if the first node is off, the second is on.
    links: Vec<[Node; 2]>,
    /// The nodes of those links.
    linked: Nodes,
    /// By node: what it turns off. It is complete only for those that are `linked`.
    turns_off: Vec<Nodes>,
}

impl Reach {
    /// Strong links come from these of a node's four constraints. The first of them is its cell.
    pub fn new(graph: &Graph, clears_cells: bool, strong: Range<usize>, run: &Run) -> Option<Self> {
        let rivals = (graph.len() <= 64 * WORDS).then(|| rival_sets(graph, clears_cells))?;
        let (mut links, mut count) = (vec![[0; 2]; 4 * graph.len() + 1], 0);
        for (node, constraints) in (0..).zip(&graph.constraints) {
            for &constraint in &constraints[strong.clone()] {
                // Written always and kept sometimes, since a branch here is unpredictable.
                let partner = graph.partner(node, constraint);
                links[count] = [node, partner.unwrap_or(0)];
                count += usize::from(partner.is_some());
            }
        }
        links.truncate(count);
        let mut linked = Nodes::NONE;
        links.iter().for_each(|&[node, _]| linked.insert(node));

        // In each of these pairs the first node turns the second on, and so all that the second turns off.
        let mut implications = Vec::with_capacity(8 * count);
        for &[off, on] in &links {
            let mut causes = rivals[usize::from(off)] & linked;
            causes.toggle(on);
            causes.for_each(|cause| implications.push([cause, on]));
        }
        let mut turns_off = rivals.clone();
        on_backend!(run.options.backend, simd => while spread(simd, &implications, &mut turns_off) {
            // News travels far in one pass only if it runs with the order of the list.
            implications.reverse();
        });
        Some(Self { rivals, links, linked, turns_off })
    }

    #[inline(always)]
    fn of(&self, node: Node) -> Nodes {
        self.turns_off[usize::from(node)]
    }

    /// The nodes that a single chain removes: both ends of some strong link turn them off.
    pub fn removed_by_chains(&self) -> Nodes {
        self.links.iter().fold(Nodes::NONE, |all, &[a, b]| all | self.of(a) & self.of(b))
    }

    /// The nodes that may lie on a cycle that removes something. The nodes that are on together in a
    /// cycle imply each other, so they turn the same nodes off.
    pub fn on_useful_cycles(&self) -> Nodes {
        let mut starts = Nodes::NONE;
        for &[off, on] in &self.links {
            if !starts.contains(on) && !(self.of(off) & self.of(on)).is_empty() {
                let (mut causes, mut is_closed) =
                    (self.rivals[usize::from(off)] & self.linked, false);
                causes.toggle(on);
                causes.for_each(|cause| is_closed |= self.of(cause) == self.of(on));
                if is_closed {
                    starts.toggle(on);
                }
            }
        }
        starts
    }

    /// By constraint: whether all of its members turn the same node off.
    pub fn agreeing_constraints(&self, graph: &Graph) -> Vec<bool> {
        let mut turns_off = self.turns_off.clone();
        for &[off, on] in &self.links {
            self.rivals[usize::from(off)].without(self.linked).for_each(|cause| {
                turns_off[usize::from(cause)] = turns_off[usize::from(cause)] | self.of(on);
            });
        }
        let mut common = vec![Nodes([u64::MAX; WORDS]); graph.tallies.len()];
        for (constraints, own) in graph.constraints.iter().zip(turns_off) {
            for &constraint in constraints {
                common[usize::from(constraint)] = common[usize::from(constraint)] & own;
            }
        }
        common.into_iter().map(|nodes| !nodes.is_empty()).collect()
    }
}

/// One pass over the implications, and whether it added anything.
#[inline(always)]
fn spread<S: Simd>(simd: S, implications: &[[Node; 2]], turns_off: &mut [Nodes]) -> bool {
    let mut gained = u64x2::splat(simd, 0);
    for &[cause, on] in implications {
        for pair in 0..WORDS / 2 {
            let more = u64x2::from_slice(simd, &turns_off[usize::from(on)].0[2 * pair..][..2]);
            let words = &mut turns_off[usize::from(cause)].0[2 * pair..][..2];
            let own = u64x2::from_slice(simd, words);
            gained |= more & !own;
            (own | more).store_slice(words);
        }
    }
    gained[0] | gained[1] != 0
}

fn rival_sets(graph: &Graph, clears_cells: bool) -> Vec<Nodes> {
    let mut members = vec![Nodes::NONE; graph.tallies.len()];
    for (node, constraints) in (0..).zip(&graph.constraints) {
        for &constraint in &constraints[usize::from(!clears_cells)..] {
            members[usize::from(constraint)].insert(node);
        }
    }
    let union = |&[a, b, c, d]: &[u16; 4]| {
        let of = |constraint: u16| members[usize::from(constraint)];
        of(a) | of(b) | of(c) | of(d)
    };
    let mut rivals: Vec<Nodes> = graph.constraints.iter().map(union).collect();
    for (node, own) in (0..).zip(&mut rivals) {
        own.toggle(node);
        if graph.is_variant() {
            for &rival in graph.rivals().of(node, clears_cells) {
                own.insert(rival);
            }
        }
    }
    rivals
}

/// By node: whether it may lead to a contradiction among its own digit's candidates, when it is on and
/// the candidates that are off leave the grid. A variant's further rivals are not heeded.
///
/// Each of a digit's assumptions has one bit of a word. Any that share a bit only raise false alarms.
pub(super) fn may_clash_within_digit(graph: &Graph) -> Vec<bool> {
    let mut counts = [0; 16];
    let bit = |node| {
        let count = &mut counts[graph.mark(node).digit()];
        *count += 1;
        1_u64.rotate_left(*count)
    };
    let bits: Vec<u64> = graph.nodes().map(bit).collect();
    // By node: the assumptions under which it is on, and those under which it is not off.
    let mut states: Vec<[u64; 2]> = bits.iter().map(|&bit| [bit, u64::MAX]).collect();
    let in_houses =
        (graph.tallies.len() / 4..graph.tallies.len()).map(|own| graph.members(own as u16));
    let mut by_digit: Vec<&[Node]> = in_houses.filter(|members| members.len() > 1).collect();
    let (mut clashes, mut changed) = ([0; 16], u32::MAX);
    while changed != 0 {
        let due = std::mem::take(&mut changed);
        by_digit.retain(|members| due >> graph.mark(members[0]).digit() & 1 == 1);
        for members in &by_digit {
            let (digit, mut once, mut twice) = (graph.mark(members[0]).digit(), [0; 2], [0; 2]);
            for &node in *members {
                for (kind, own) in states[usize::from(node)].into_iter().enumerate() {
                    (once[kind], twice[kind]) = (once[kind] | own, twice[kind] | once[kind] & own);
                }
            }
            clashes[digit] |= twice[0] | !once[1];
            let mut news = 0;
            for &node in *members {
                let [is_on, is_left] = &mut states[usize::from(node)];
                let (struck, last) =
                    (*is_left & once[0] & !*is_on, *is_left & !twice[1] & !once[0]);
                (*is_on, *is_left, news) =
                    (*is_on | last, *is_left & !struck, news | struck | last);
            }
            changed |= u32::from(news & !clashes[digit] != 0) << digit;
        }
    }
    graph
        .nodes()
        .zip(bits)
        .map(|(node, bit)| clashes[graph.mark(node).digit()] & bit != 0)
        .collect()
}
