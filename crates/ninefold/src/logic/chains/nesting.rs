//! Steps inside a chain. When singles give an assumption no more consequences, other techniques look
//! at the candidates that are left.

use std::rc::Rc;

use smallvec::SmallVec;

use super::proof::InnerStep;
use super::trail::Follower;
use crate::logic::board::Board;
use crate::logic::finding::Finding;
use crate::logic::graph::{Graph, Node};
use crate::logic::memo::Position;
use crate::logic::scan::{Flow, Scan};
use crate::logic::technique::Technique::{self, *};
use crate::logic::technique::{MULTIPLE_CHAINS, SINGLE_CHAINS, Techniques};

/// Looks for the techniques of one rung. The ladder passes its own function down, since inner steps
/// may be any of its techniques, forcing chains among them.
pub(in crate::logic) type Look = fn(Techniques, &mut Scan) -> Flow;

/// A group of rungs that inner steps come from. Its number is its place in a position's memo.
#[derive(Clone, Copy)]
pub(super) enum Family {
    Locked,
    Hidden,
    Naked,
    Fish,
    Single,
    Multiple,
    Dynamic,
    Nested,
}

impl Family {
    const fn rungs(self) -> &'static [Techniques] {
        match self {
            Self::Locked => const { &[Techniques::of(&[Pointing]), Techniques::of(&[Claiming])] },
            Self::Hidden => const { &[Techniques::of(&[HiddenPair])] },
            Self::Naked => const { &[Techniques::of(&[NakedPair])] },
            Self::Fish => const { &[Techniques::of(&[XWing])] },
            Self::Single => &[SINGLE_CHAINS],
            Self::Multiple => &[MULTIPLE_CHAINS],
            Self::Dynamic => const { &[Techniques::of(&[DynamicChains])] },
            Self::Nested => const { &[Techniques::of(&[NestedChains])] },
        }
    }
}

/// The first family that has any step gives all of its steps.
pub(super) type Families = &'static [Family];

pub(super) const fn families(technique: Technique) -> Families {
    use Family::*;
    match technique {
        DynamicChainsPlus => &[Locked, Hidden, Naked, Fish],
        NestedChains => &[Locked, Hidden, Naked, Fish, Single],
        NestedMultipleChains => &[Locked, Hidden, Naked, Fish, Single, Multiple],
        NestedDynamicChains => &[Locked, Hidden, Naked, Fish, Dynamic],
        TwiceNestedChains => &[Locked, Hidden, Naked, Fish, Dynamic, Nested],
        _ => &[],
    }
}

/// Extends a trail by inner steps, until it contradicts itself or none is left.
pub(super) fn extend(follower: &mut Follower, outer: &Scan, families: Families, look: Look) {
    let (graph, mut board, mut applied) = (outer.graph(), None, 0);
    while !follower.has_clashed() && applied < follower.entries().len() {
        let board = board.get_or_insert_with(|| outer.board.clone());
        // What is on is not placed, but is all that its constraints have left.
        for entry in follower.entries()[applied..].iter().filter(|entry| !entry.literal.is_on()) {
            board.eliminate(graph.mark(entry.literal.node()));
        }
        applied = follower.entries().len();

        let position = Position::of(board);
        let looks = outer.memo.map_or_else(Rc::default, |memo| memo.looks_at(&position));
        let mut scan = Scan::new(board, outer.run, true, true);
        scan.is_guided = outer.is_guided;
        for &family in families {
            let looks = &mut looks.borrow_mut()[family as usize];
            let findings = looks.get_or_insert_with(|| {
                let _ = family.rungs().iter().try_for_each(|&rung| look(rung, &mut scan));
                scan.findings.drain(..).map(Rc::new).collect()
            });
            findings.iter().for_each(|finding| {
                adopt(follower, outer.board, graph, (board, &position), finding)
            });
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
    (board, position): (&Board, &Position),
    finding: &Rc<Finding>,
) {
    let displaced =
        finding.placement.iter().flat_map(|mark| board.marks_but(mark.cell(), 1 << mark.digit()));
    let removed =
        finding.eliminations.iter().copied().chain(displaced).map(|mark| graph.node(mark));
    let mut removed: SmallVec<[Node; 16]> = removed.filter(|&node| !follower.knows(node)).collect();
    if removed.is_empty() {
        return;
    }
    removed.sort_unstable();
    let causes: SmallVec<_> = finding.needs_off(real).map(|mark| graph.node(mark)).collect();
    if !causes.is_empty() {
        let (finding, position) = (Rc::clone(finding), position.clone());
        follower.add_inner(InnerStep { finding, position, causes }, &removed);
    }
}
