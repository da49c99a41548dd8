//! A position's candidates as numbered nodes, for grids up to 16x16.

use std::cell::OnceCell;

use super::board::Board;
use super::layout::Mark;
use crate::grid::{Lists, set_bits};

/// Nodes are numbered in reading order, and then by digit.
pub(super) type Node = u16;

/// A node that is on or off.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Literal(u16);

impl Literal {
    #[inline]
    pub const fn new(node: Node, is_on: bool) -> Self {
        Self(node << 1 | is_on as u16)
    }

    #[inline]
    pub const fn node(self) -> Node {
        self.0 >> 1
    }

    #[inline]
    pub const fn is_on(self) -> bool {
        self.0 & 1 == 1
    }

    pub const fn opposite(self) -> Self {
        Self(self.0 ^ 1)
    }
}

/// A constraint's members as their number, times this, plus the sum of their nodes. So when one is
/// left, it can be read off.
pub(super) const MEMBER: u32 = 1 << 16;

pub(super) struct Graph {
    pub(super) marks: Vec<Mark>,
    /// By node: those of its cell, box, row and column.
    pub(super) constraints: Vec<[u16; 4]>,
    /// By constraint; see [`MEMBER`].
    pub(super) tallies: Vec<u32>,
    /// By constraint, with room for `side` each.
    members: Vec<Node>,
    side: usize,
    /// By node, in a variant: its rivals through clues, and those through further peers.
    further: Option<[Lists<Node>; 2]>,
    rivals: OnceCell<Rivals>,
}

pub(super) struct Rivals {
    /// Each node's rivals through clues and in its cell, and then its digit in its peers, from its two
    /// `starts` on.
    nodes: Vec<Node>,
    starts: Vec<[u32; 2]>,
}

impl Rivals {
    #[inline]
    pub(super) fn of(&self, node: Node, with_own_cell: bool) -> &[Node] {
        let node = usize::from(node);
        &self.nodes[self.starts[node][usize::from(!with_own_cell)] as usize
            ..self.starts[node + 1][0] as usize]
    }
}

impl Graph {
    pub(super) fn new(board: &Board) -> Self {
        let (layout, side) = (&*board.layout, board.layout.side);
        let (mut tallies, mut members) =
            (vec![0; 4 * layout.cells], vec![0; 4 * layout.cells * side]);
        let room = 4 * layout.cells;
        let (mut marks, mut constraints) = (Vec::with_capacity(room), Vec::with_capacity(room));
        for cell in 0..layout.cells {
            for digit in set_bits(board.digits(cell)) {
                let [block, row, column] =
                    layout.houses(cell).map(|house| layout.constraint(house, digit));
                for constraint in [cell, block, row, column] {
                    members[constraint * side + (tallies[constraint] / MEMBER) as usize] =
                        marks.len() as Node;
                    tallies[constraint] += MEMBER + marks.len() as u32;
                }
                marks.push(Mark::new(cell, digit));
                constraints.push([cell, block, row, column].map(|constraint| constraint as u16));
            }
        }
        let (further, rivals) = (None, OnceCell::new());
        let mut graph = Self { marks, constraints, tallies, members, side, further, rivals };
        graph.further =
            layout.is_variant.then(|| [graph.rivals_by_clues(board), graph.further_rivals(board)]);
        graph
    }

    pub(super) const fn is_variant(&self) -> bool {
        self.further.is_some()
    }

    /// They are listed on demand, since most graphs turn out to have no chain.
    pub(super) fn rivals(&self) -> &Rivals {
        self.rivals.get_or_init(|| self.list_rivals())
    }

    fn list_rivals(&self) -> Rivals {
        let pairs: u32 = self.tallies.iter().map(|tally| (tally / MEMBER).pow(2)).sum();
        let none = Default::default();
        let [by_clues, by_peers] = self.further.as_ref().unwrap_or(&none);
        let room = pairs as usize + by_clues.items().len() + by_peers.items().len();
        let (mut rivals, mut count) = (vec![0; room], 0);
        let mut starts = Vec::with_capacity(self.len() + 1);
        for (node, &[cell, block, row, column]) in (0..).zip(&self.constraints) {
            let start = count as u32;
            for &rival in by_clues.get(node.into()) {
                (rivals[count], count) = (rival, count + 1);
            }
            // Each member is written, and kept unless it is this node or was met in the box.
            let mut add = |constraint, is_line: bool| {
                let start = count as u32;
                for &other in self.members(constraint) {
                    rivals[count] = other;
                    count += usize::from(if is_line {
                        self.constraints[usize::from(other)][1] != block
                    } else {
                        other != node
                    });
                }
                start
            };
            add(cell, false);
            starts.push([start, add(block, false)]);
            add(row, true);
            add(column, true);
            for &rival in by_peers.get(node.into()) {
                (rivals[count], count) = (rival, count + 1);
            }
        }
        starts.push([count as u32; 2]);
        Rivals { nodes: rivals, starts }
    }

    /// By node: its digit in the cells that only a variant's rules make its peers.
    fn further_rivals(&self, board: &Board) -> Lists<Node> {
        let mut rivals = Lists::default();
        for &mark in &self.marks {
            let peers =
                board.layout.further_peers(mark.cell()).map(|peer| Mark::new(peer, mark.digit()));
            rivals.push(peers.filter(|&rival| board.has(rival)).map(|rival| self.node(rival)));
        }
        rivals
    }

    /// By node: the candidates with which it would break a constraint that has just their two cells empty.
    fn rivals_by_clues(&self, board: &Board) -> Lists<Node> {
        let mut pairs = Vec::new();
        for constraint in board.grid().topology().constraints() {
            let cells = constraint.cells.iter().map(|&cell| usize::from(cell));
            let mut digits = Vec::from_iter(cells.clone().map(|cell| board.grid().digits()[cell]));
            let mut empty = cells.enumerate().filter(|&(_, cell)| board.digits(cell) != 0);
            let [Some(first), Some(second), None] = [(); 3].map(|()| empty.next()) else {
                continue;
            };
            for (a, b) in
                board.marks(first.1).flat_map(|a| board.marks(second.1).map(move |b| (a, b)))
            {
                (digits[first.0], digits[second.0]) = (a.digit() as u8 + 1, b.digit() as u8 + 1);
                if constraint.demand.cost(&digits) > 0 {
                    let [a, b] = [a, b].map(|mark| self.node(mark));
                    pairs.extend([(usize::from(a), b), (usize::from(b), a)]);
                }
            }
        }
        if pairs.is_empty() {
            Lists::default()
        } else {
            Lists::collect(self.len(), pairs.into_iter())
        }
    }

    pub(super) const fn len(&self) -> usize {
        self.marks.len()
    }

    pub(super) fn nodes(&self) -> std::ops::Range<Node> {
        0..self.len() as Node
    }

    #[inline]
    pub(super) fn mark(&self, node: Node) -> Mark {
        self.marks[usize::from(node)]
    }

    pub(super) fn node(&self, mark: Mark) -> Node {
        let members = self.members(mark.cell() as u16).iter();
        members
            .copied()
            .find(|&node| self.mark(node) == mark)
            .expect("the candidate is in the graph")
    }

    #[inline]
    pub(super) fn members(&self, constraint: u16) -> &[Node] {
        let constraint = usize::from(constraint);
        &self.members[constraint * self.side..][..(self.tallies[constraint] / MEMBER) as usize]
    }

    /// The nodes of the same cell, this one among them.
    #[inline]
    pub(super) fn cell_mates(&self, node: Node) -> &[Node] {
        self.members(self.constraints[usize::from(node)][0])
    }

    /// The other member of a constraint that has just two.
    #[inline]
    pub(super) fn partner(&self, node: Node, constraint: u16) -> Option<Node> {
        let tally = self.tallies[usize::from(constraint)];
        (tally / MEMBER == 2).then_some((tally as Node).wrapping_sub(node))
    }
}
