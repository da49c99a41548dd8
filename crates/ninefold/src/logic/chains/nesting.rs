//! Steps inside a chain. When singles give an assumption no more consequences, other techniques look
//! at the candidates that are left.

use std::rc::Rc;

use super::proof::InnerStep;
use super::trail::Follower;
use crate::logic::board::Board;
use crate::logic::finding::Finding;
use crate::logic::graph::{Graph, Node};
use crate::logic::layout::Mark;
use crate::logic::scan::{Flow, Scan};
use crate::logic::technique::Technique::{self, *};
use crate::logic::technique::{MULTIPLE_CHAINS, SINGLE_CHAINS, Techniques};

/// Looks for the techniques of one rung. The ladder passes its own function down, since inner steps
/// may be any of its techniques, forcing chains among them.
pub(in crate::logic) type Look = fn(Techniques, &mut Scan) -> Flow;

/// Groups of rungs. The first group that has any step gives all of its steps.
pub(super) type Families = &'static [&'static [Techniques]];

pub(super) const fn families(technique: Technique) -> Families {
    const LOCKED: &[Techniques] = &[Techniques::of(&[Pointing]), Techniques::of(&[Claiming])];
    const HIDDEN: &[Techniques] = &[Techniques::of(&[HiddenPair])];
    const NAKED: &[Techniques] = &[Techniques::of(&[NakedPair])];
    const FISH: &[Techniques] = &[Techniques::of(&[XWing])];
    const DYNAMIC: &[Techniques] = &[Techniques::of(&[DynamicChains])];
    const NESTED: &[Techniques] = &[Techniques::of(&[NestedChains])];
    match technique {
        DynamicChainsPlus => &[LOCKED, HIDDEN, NAKED, FISH],
        NestedChains => &[LOCKED, HIDDEN, NAKED, FISH, &[SINGLE_CHAINS]],
        NestedMultipleChains => {
            &[LOCKED, HIDDEN, NAKED, FISH, &[SINGLE_CHAINS], &[MULTIPLE_CHAINS]]
        }
        NestedDynamicChains => &[LOCKED, HIDDEN, NAKED, FISH, DYNAMIC],
        TwiceNestedChains => &[LOCKED, HIDDEN, NAKED, FISH, DYNAMIC, NESTED],
        _ => &[],
    }
}

/// Extends a trail by inner steps, until it contradicts itself or none is left.
pub(super) fn extend(follower: &mut Follower, outer: &Scan, families: Families, look: Look) {
    let (graph, mut board, mut applied) = (outer.graph(), None, 0);
    while !follower.has_clashed() && applied < follower.entries().len() {
        let board = board.get_or_insert_with(|| Rc::new(outer.board.clone()));
        let working = Rc::make_mut(board);
        // What is on is not placed, but is all that its constraints have left.
        for entry in follower.entries()[applied..].iter().filter(|entry| !entry.literal.is_on()) {
            working.eliminate(graph.mark(entry.literal.node()));
        }
        applied = follower.entries().len();

        let mut scan = Scan::new(board, outer.run, true, true);
        for &family in families {
            let _ = family.iter().try_for_each(|&rung| look(rung, &mut scan));
            scan.findings
                .drain(..)
                .for_each(|finding| adopt(follower, outer.board, graph, board, finding));
            if follower.entries().len() > applied {
                break;
            }
        }
        follower.follow(u32::MAX);
    }
}

/// A step counts only if the trail has made it possible.
fn adopt(
    follower: &mut Follower,
    real: &Board,
    graph: &Graph,
    board: &Rc<Board>,
    finding: Finding,
) {
    let displaced =
        finding.placement.iter().flat_map(|mark| board.marks_but(mark.cell(), 1 << mark.digit()));
    let removed =
        finding.eliminations.iter().copied().chain(displaced).map(|mark| graph.node(mark));
    let mut removed: Vec<Node> = removed.filter(|&node| !follower.knows(node)).collect();
    if removed.is_empty() {
        return;
    }
    removed.sort_unstable();
    let gone =
        finding.premises.iter().flat_map(|&(constraint, left)| real.marks_but(constraint, left));
    let cause_marks: Vec<Mark> = gone.collect();
    if !cause_marks.is_empty() {
        let causes = cause_marks.iter().map(|&mark| graph.node(mark)).collect();
        follower.add_inner(
            InnerStep { finding, board: Rc::clone(board), causes, cause_marks },
            &removed,
        );
    }
}
