//! Cycles and single chains: paths that are on and off in turn, on a grid that stays as it is.
//!
//! A *chain* leads from an assumption to its opposite. A *cycle* leads back to the assumption, so
//! either its on nodes or its off nodes are right, and a candidate that sees both kinds can go.

use std::ops::Range;

use super::proof::{Argument, Proof, Reason, Statement};
use super::shortlist::{Rank, Shortlist};
use crate::logic::graph::{Graph, Literal, Node};
use crate::logic::reach::Reach;
use crate::logic::scan::{Flow, GO_ON, Scan};
use crate::logic::technique::{Technique, Techniques};

/// The rules that a path may use.
struct Pass {
    /// Breaks ties.
    kind: u8,
    /// Whether a node that is on turns the rest of its cell off.
    clears_cells: bool,
    /// Which of a node's constraints may turn its partner on.
    links: Range<usize>,
    cycle: Technique,
    chain: Option<Technique>,
}

const X: Pass = Pass {
    kind: 0,
    clears_cells: false,
    links: 1..4,
    cycle: Technique::XCycle,
    chain: Some(Technique::XChain),
};
const Y: Pass =
    Pass { kind: 1, clears_cells: true, links: 0..1, cycle: Technique::YCycle, chain: None };
const XY: Pass = Pass {
    kind: 2,
    clears_cells: true,
    links: 0..4,
    cycle: Technique::XyCycle,
    chain: Some(Technique::ForcingChain),
};

pub fn find(scan: &mut Scan) -> Flow {
    let (graph, wanted) = (scan.graph(), scan.wanted);
    // Whatever any pass removes, a chain of the last pass removes too. Mostly there is none.
    let Some(mut paths) = Paths::guided(graph, &XY, wanted, scan.reach()) else { return GO_ON };
    let mut shortlist = Shortlist::new(graph, scan.wants_all);
    if paths.seek_chains(&mut shortlist) {
        paths.seek_the_rest(&mut shortlist);
        for pass in [&X, &Y] {
            let reach = scan
                .reach()
                .and_then(|_| Reach::new(graph, pass.clears_cells, pass.links.clone(), scan.run));
            let Some(mut own) = Paths::guided(graph, pass, wanted, reach.as_ref()) else {
                continue;
            };
            own.is_safe.iter_mut().zip(&paths.is_safe).for_each(|(own, &known)| *own |= known);
            if pass.chain.is_some() {
                own.seek_chains(&mut shortlist);
            }
            own.seek_the_rest(&mut shortlist);
        }
    }
    let board = scan.board;
    let steps = shortlist.into_sorted().into_iter();
    scan.report_all(
        steps.map(|(rank, (technique, proof))| proof.into_finding(board, technique, rank)),
    )
}

/// From a node that is on, by way of one that is off, to the next that is on.
#[derive(Clone, Copy, Default)]
struct Hop {
    off: Node,
    on: Node,
    constraint: u16,
}

/// A node of the breadth-first tree.
#[derive(Clone, Copy, Default)]
struct Visit {
    hop: Hop,
    parent: u16,
    /// The literals on its path; 0 for the root of an assumption that is off.
    length: u32,
}

struct Paths<'a> {
    graph: &'a Graph,
    pass: &'static Pass,
    wanted: Techniques,
    /// Each node's hops, from its start on: first those of it being off, and then of it being on.
    hops: Vec<Hop>,
    starts: Vec<[u32; 2]>,
    tree: Vec<Visit>,
    /// By node: the last search that has reached it, and the last whose goal it is.
    reached: Vec<u32>,
    goals: Vec<u32>,
    scan: u32,
    /// By node: it is known to start no chain when it is on.
    is_safe: Vec<bool>,
    /// By node: it may start a cycle that removes something.
    may_cycle: Vec<bool>,
    /// By node: a chain from it being on has been found.
    has_chain: Vec<bool>,
    /// For chains and for cycles: the last bar, and the limit that follows from it.
    limits: [(Option<Rank>, u32); 2],
}

type Steps = Shortlist<(Technique, Proof)>;

impl<'a> Paths<'a> {
    /// `None` if the pass's `reach` shows that it has no step.
    fn guided(
        graph: &'a Graph,
        pass: &'static Pass,
        wanted: Techniques,
        reach: Option<&Reach>,
    ) -> Option<Self> {
        let Some(reach) = reach else {
            return Some(Self::new(graph, pass, wanted, vec![false; graph.len()]));
        };
        let removed = Some(reach.removed_by_chains()).filter(|nodes| !nodes.is_empty())?;
        let on_cycles = reach.on_useful_cycles();
        (pass.chain.is_some() || !on_cycles.is_empty()).then(|| Self {
            may_cycle: graph.nodes().map(|node| on_cycles.contains(node)).collect(),
            ..Self::new(
                graph,
                pass,
                wanted,
                graph.nodes().map(|node| !removed.contains(node)).collect(),
            )
        })
    }

    fn new(graph: &'a Graph, pass: &'static Pass, wanted: Techniques, is_safe: Vec<bool>) -> Self {
        let (mut hops, mut starts) =
            (Vec::with_capacity(8 * graph.len()), vec![[0; 2]; graph.len() + 1]);
        for (off, constraints) in (0..).zip(&graph.constraints) {
            for &constraint in &constraints[pass.links.clone()] {
                let hop = graph.partner(off, constraint).map(|on| Hop { off, on, constraint });
                let known: &[Hop] = &hops[starts[usize::from(off)][0] as usize..];
                let hop = hop.filter(|hop| known.iter().all(|other| other.on != hop.on));
                hops.extend(hop);
            }
            starts[usize::from(off) + 1][0] = hops.len() as u32;
        }
        starts[0][1] = hops.len() as u32;
        for node in graph.nodes() {
            // A path reaches a node only through a partner of it.
            let own = usize::from(node);
            let is_on_a_path = !is_safe[own] || starts[own][0] != starts[own + 1][0];
            let rivals =
                if is_on_a_path { graph.rivals().of(node, pass.clears_cells) } else { &[] };
            for rival in rivals.iter().map(|&rival| usize::from(rival)) {
                for index in starts[rival][0]..starts[rival + 1][0] {
                    let hop = hops[index as usize];
                    hops.extend((hop.on != node).then_some(hop));
                }
            }
            starts[usize::from(node) + 1][1] = hops.len() as u32;
        }
        let (tree, stamps) = (vec![Visit::default(); graph.len() + 2], vec![0; graph.len()]);
        Self {
            graph,
            pass,
            wanted,
            hops,
            starts,
            tree,
            reached: stamps.clone(),
            goals: stamps,
            scan: 0,
            is_safe,
            may_cycle: vec![true; graph.len()],
            has_chain: vec![false; graph.len()],
            limits: [(None, u32::MAX); 2],
        }
    }

    #[inline]
    fn hops_from(&self, literal: Literal) -> Range<usize> {
        let (node, list) = (usize::from(literal.node()), usize::from(literal.is_on()));
        self.starts[node][list] as usize..self.starts[node + 1][list] as usize
    }

    /// The most complex step of this technique that could still win.
    fn limit(&mut self, technique: Technique, steps: &Steps) -> u32 {
        let (known, bar) =
            (&mut self.limits[usize::from(technique == self.pass.cycle)], steps.bar());
        if known.0 != bar {
            *known = (bar, bar.map_or(u32::MAX, |bar| bar.limit_for(technique.lowest_rating())));
        }
        known.1
    }

    /// Grows the tree of an assumption, up to paths of `longest` literals or until `is_done` with a
    /// visit. It returns the number of visits looked at.
    #[inline(always)]
    fn grow(
        &mut self,
        assumption: Literal,
        longest: u32,
        is_done: impl Fn(&Self, Node) -> bool,
    ) -> usize {
        let (root, scan) = (assumption.node(), self.scan);
        self.tree[0] = Visit {
            hop: Hop { on: root, ..Hop::default() },
            parent: 0,
            length: assumption.is_on().into(),
        };
        self.reached[usize::from(root)] = if assumption.is_on() { scan } else { 0 };
        let (mut next, mut count) = (0, 1);
        while next < count {
            let Visit { hop: Hop { on: node, .. }, length, .. } = self.tree[next];
            next += 1;
            if length > 0 && is_done(self, node) {
                break;
            } else if length + 2 > longest {
                continue;
            }
            for index in self.hops_from(Literal::new(node, length > 0)) {
                let hop = self.hops[index];
                // Written always and kept sometimes, since a branch here is unpredictable.
                self.tree[count] = Visit { hop, parent: next as u16 - 1, length: length + 2 };
                count += usize::from(
                    std::mem::replace(&mut self.reached[usize::from(hop.on)], scan) != scan,
                );
            }
        }
        next
    }

    /// The visits from the root to one, without the root.
    fn path(&self, end: usize) -> Vec<Hop> {
        let visits =
            std::iter::successors(Some(end), |&visit| Some(self.tree[visit].parent.into()));
        let mut hops: Vec<Hop> =
            visits.take_while(|&visit| visit != 0).map(|visit| self.tree[visit].hop).collect();
        hops.reverse();
        hops
    }

    fn statements(&self, assumption: Literal, hops: &[Hop]) -> Vec<Statement> {
        let statement =
            |node, is_on, reason| Statement { mark: self.graph.mark(node), is_on, reason };
        let mut statements =
            vec![statement(assumption.node(), assumption.is_on(), Reason::Assumed)];
        for hop in hops {
            if let Some(&Statement { mark, is_on: true, .. }) = statements.last() {
                statements.push(statement(hop.off, false, Reason::Rival(mark)));
            }
            statements.push(statement(hop.on, true, Reason::Last(hop.constraint)));
        }
        statements
    }

    /// Whether there is a chain from this assumption that could still win.
    fn seek_chain(&mut self, assumption: Literal, steps: &mut Steps) -> bool {
        let (graph, node, technique) =
            (self.graph, assumption.node(), self.pass.chain.expect("the pass has chains"));
        if self.hops_from(assumption).is_empty()
            || (assumption.is_on() && self.is_safe[usize::from(node)])
        {
            return false;
        }
        self.scan += 1;
        let itself = [node];
        for &goal in if assumption.is_on() {
            graph.rivals().of(node, self.pass.clears_cells)
        } else {
            &itself
        } {
            self.goals[usize::from(goal)] = self.scan;
        }
        let is_goal = |paths: &Self, node| paths.goals[usize::from(node)] == paths.scan;
        let limit = self.limit(technique, steps);
        let end = self.grow(assumption, limit, is_goal) - 1;
        let Visit { hop, length, .. } = self.tree[end];
        if end == 0 || !is_goal(self, hop.on) {
            // A chain from any node of a whole tree would have led back to its root.
            for visit in self.tree[1..=end].iter().filter(|_| limit == u32::MAX) {
                self.is_safe[usize::from(visit.hop.on)] = true;
            }
            return false;
        }
        self.has_chain[usize::from(node)] |= assumption.is_on();
        if self.wanted.contains(technique) {
            let order = [node.into(), u32::MAX - u32::from(assumption.is_on())];
            let rank = Rank::new(
                technique.lowest_rating(),
                length + u32::from(assumption.is_on()),
                self.pass.kind,
                order,
            );
            steps.offer(steps.slot(graph, assumption.opposite()), rank, || {
                let mut chain = self.statements(assumption, &self.path(end));
                let last = Statement {
                    mark: graph.mark(node),
                    is_on: false,
                    reason: Reason::Rival(graph.mark(hop.on)),
                };
                chain.extend(assumption.is_on().then_some(last));
                (technique, Proof::new(Argument::Chain, vec![chain]))
            });
        }
        true
    }

    /// The chains from nodes that are on, and whether there are any.
    fn seek_chains(&mut self, steps: &mut Steps) -> bool {
        let nodes = self.graph.nodes();
        nodes.filter(|&node| self.seek_chain(Literal::new(node, true), steps)).count() > 0
    }

    /// The chains from nodes that are off, and the cycles.
    fn seek_the_rest(&mut self, steps: &mut Steps) {
        for node in self.graph.nodes() {
            // Without a partner, a node can neither start these nor end them.
            let partners = &self.hops[self.hops_from(Literal::new(node, false))];
            if partners.is_empty() {
                continue;
            }
            // The chain is as long as one from the partner that it passes first.
            if partners.iter().any(|hop| self.has_chain[usize::from(hop.on)]) {
                self.seek_chain(Literal::new(node, false), steps);
            }
            if self.wanted.contains(self.pass.cycle) && self.may_cycle[usize::from(node)] {
                self.seek_cycles(node, steps);
            }
        }
    }

    fn seek_cycles(&mut self, start: Node, steps: &mut Steps) {
        let (technique, assumption) = (self.pass.cycle, Literal::new(start, true));
        self.scan += 1;
        let limit = self.limit(technique, steps);
        let (count, mut number) = (self.grow(assumption, limit, |_, _| false), 0);
        // A cycle closes at a node that turns one of the start's partners off.
        for partner in &self.hops[self.hops_from(Literal::new(start, false))] {
            for &rival in self.graph.rivals().of(partner.on, self.pass.clears_cells) {
                self.goals[usize::from(rival)] = self.scan;
            }
        }
        let can_close = |&end: &usize| {
            let Visit { hop, length, .. } = self.tree[end];
            self.goals[usize::from(hop.on)] == self.scan && length < limit
        };
        for end in (1..count).filter(can_close).collect::<Vec<_>>() {
            for index in self.hops_from(Literal::new(self.tree[end].hop.on, true)) {
                let closing = self.hops[index];
                if closing.on != start {
                    continue;
                }
                let mut hops = self.path(end);
                if hops.iter().any(|hop| hop.off == closing.off) {
                    continue;
                }
                hops.push(closing);
                number += 1;
                let removed = self.seen_from_both(&hops);
                if !removed.is_empty() {
                    let rank = Rank::new(
                        technique.lowest_rating(),
                        2 * hops.len() as u32,
                        self.pass.kind,
                        [start.into(), number],
                    );
                    let slot = steps.slot_of_set(self.graph, &removed);
                    steps.offer(slot, rank, || {
                        let removed = removed.iter().map(|&node| self.graph.mark(node)).collect();
                        (
                            technique,
                            Proof::new(
                                Argument::Cycle(removed),
                                vec![self.statements(assumption, &hops)],
                            ),
                        )
                    });
                }
            }
        }
    }

    /// The nodes outside a cycle's cells that see both one of its on nodes and one of its off nodes.
    fn seen_from_both(&mut self, cycle: &[Hop]) -> Vec<Node> {
        let graph = self.graph;
        self.scan += 1;
        for &rival in cycle.iter().flat_map(|hop| graph.rivals().of(hop.on, false)) {
            self.goals[usize::from(rival)] = self.scan;
        }
        for &mate in
            cycle.iter().flat_map(|hop| [hop.on, hop.off]).flat_map(|node| graph.cell_mates(node))
        {
            self.goals[usize::from(mate)] = 0;
        }
        let rivals = cycle.iter().flat_map(|hop| graph.rivals().of(hop.off, false)).copied();
        let mut removed: Vec<Node> =
            rivals.filter(|&node| self.goals[usize::from(node)] == self.scan).collect();
        removed.sort_unstable();
        removed.dedup();
        removed
    }
}
