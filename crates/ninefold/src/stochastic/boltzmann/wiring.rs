//! The nodes, and which of them are rivals.

use crate::grid::set_bits;
use crate::stochastic::problem::Problem;

pub(crate) struct Wiring {
    /// Each node's free cell and digit. The givens are clamped on, and what they rule out is
    /// clamped off, so neither needs a node.
    pub(super) nodes: Vec<(usize, u16)>,
    /// Each node's rivals, from its entry in `starts` up to the next node's.
    rivals: Vec<u32>,
    starts: Vec<usize>,
}

impl Wiring {
    pub(super) fn new(problem: &Problem) -> Self {
        let (mut nodes, mut firsts) = (Vec::new(), Vec::new());
        for (number, cell) in problem.cells.iter().enumerate() {
            firsts.push(nodes.len() as u32);
            nodes.extend(set_bits(cell.candidates).map(|digit| (number, digit as u16)));
        }
        let node = |cell: usize, digit: usize| {
            let candidates = problem.cells[cell].candidates;
            let place = (candidates & ((1 << digit) - 1)).count_ones();
            (candidates >> digit & 1 == 1).then(|| firsts[cell] + place)
        };

        let (mut rivals, mut starts) = (Vec::new(), vec![0]);
        for (number, cell) in problem.cells.iter().enumerate() {
            let houses = cell.houses.iter().flat_map(|&house| &problem.houses[house].cells);
            let mut peers: Vec<usize> = houses.copied().filter(|&peer| peer != number).collect();
            peers.sort_unstable();
            peers.dedup();
            for digit in set_bits(cell.candidates) {
                let others = set_bits(cell.candidates & !(1 << digit));
                rivals.extend(others.filter_map(|other| node(number, other)));
                rivals.extend(peers.iter().filter_map(|&peer| node(peer, digit)));
                starts.push(rivals.len());
            }
        }
        Self { nodes, rivals, starts }
    }

    #[inline]
    pub(super) fn rivals(&self, node: usize) -> &[u32] {
        &self.rivals[self.starts[node]..self.starts[node + 1]]
    }
}
