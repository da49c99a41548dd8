//! The best step of a family, or the best for each set of eliminations.

use crate::logic::graph::{Graph, Literal, Node};

/// The lowest goes first.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) struct Rank {
    /// Unrounded, as in the Explainer: 6.6 + 0.1 comes before 6.5 + 0.2.
    pub rating: f64,
    pub complexity: u32,
    pub kind: u8,
    /// Where the Explainer's loops come upon it.
    pub order: [u32; 2],
}

impl Rank {
    pub fn new(base: f64, complexity: u32, kind: u8, order: [u32; 2]) -> Self {
        Self { rating: rating(base, complexity), complexity, kind, order }
    }

    /// The greatest complexity at which a step from this base is no worse.
    pub fn limit_for(self, base: f64) -> u32 {
        let ends = (0..20)
            .map(|tenths| threshold(tenths) as u32)
            .take_while(|&end| rating(base, end) <= self.rating);
        ends.map(|end| if rating(base, end) < self.rating { end } else { end.min(self.complexity) })
            .max()
            .unwrap_or(0)
    }

    pub fn tenths(self) -> u8 {
        (self.rating * 10.0).round() as u8
    }
}

/// The greatest complexity that adds this many tenths: 2 more than 4, 6, 8, 12, 16, 24 and so on.
const fn threshold(tenths: u32) -> u64 {
    ((4 + 2 * (tenths as u64 % 2)) << (tenths / 2)) + 2
}

fn rating(base: f64, complexity: u32) -> f64 {
    (0..)
        .take_while(|&tenths| u64::from(complexity) > threshold(tenths))
        .fold(0.0, |sum, _| sum + 0.1)
        + base
}

pub(super) struct Shortlist<T> {
    /// One, or else one for each node that is removed, then for each that is placed, then for `sets`.
    slots: Vec<Option<(Rank, T)>>,
    sets: Vec<Vec<Node>>,
}

impl<T> Shortlist<T> {
    pub fn new(graph: &Graph, wants_all: bool) -> Self {
        let count = if wants_all { 2 * graph.len() + 2 } else { 1 };
        Self { slots: (0..count).map(|_| None).collect(), sets: Vec::new() }
    }

    /// The rank that any step must beat, if there is one.
    pub fn bar(&self) -> Option<Rank> {
        if self.slots.len() == 1 { self.rank_in(0) } else { None }
    }

    #[inline]
    pub fn rank_in(&self, slot: usize) -> Option<Rank> {
        self.slots[slot].as_ref().map(|(rank, _)| *rank)
    }

    /// Where a conclusion competes.
    #[inline]
    pub fn slot(&self, graph: &Graph, conclusion: Literal) -> usize {
        let node = conclusion.node();
        match (self.slots.len(), conclusion.is_on()) {
            (1, _) => 0,
            (_, false) => node.into(),
            (_, true) => graph
                .partner(node, graph.constraints[usize::from(node)][0])
                .map_or(graph.len() + usize::from(node), usize::from),
        }
    }

    /// Where the removal of some nodes competes.
    pub fn slot_of_set(&mut self, graph: &Graph, removed: &[Node]) -> usize {
        if self.slots.len() == 1 || removed.len() == 1 {
            return self.slot(graph, Literal::new(removed[0], false));
        }
        let first = self.slots.len() - self.sets.len();
        first
            + self.sets.iter().position(|set| set == removed).unwrap_or_else(|| {
                self.sets.push(removed.to_vec());
                self.slots.push(None);
                self.sets.len() - 1
            })
    }

    pub fn offer(&mut self, slot: usize, rank: Rank, step: impl FnOnce() -> T) {
        if self.rank_in(slot).is_none_or(|best| rank < best) {
            self.slots[slot] = Some((rank, step()));
        }
    }

    pub fn into_sorted(self) -> Vec<(Rank, T)> {
        let mut steps: Vec<_> = self.slots.into_iter().flatten().collect();
        steps.sort_by(|(a, _), (b, _)| a.partial_cmp(b).expect("ratings are numbers"));
        steps
    }
}

#[cfg(test)]
#[test]
fn a_rating_grows_with_the_logarithm_of_complexity() {
    let tenths =
        [6, 7, 8, 9, 10, 11, 14, 15, 18, 19, 26, 27].map(|n| Rank::new(7.0, n, 0, [0; 2]).tenths());
    assert_eq!(tenths, [70, 71, 71, 72, 72, 73, 73, 74, 74, 75, 75, 76]);
}
