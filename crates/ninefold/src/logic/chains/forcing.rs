//! Forcing chains. Either an assumption contradicts itself, or each of some assumptions, one of which
//! must be right, leads to the same conclusion.

use smallvec::SmallVec;

use super::nesting::{self, Families, Look};
use super::proof::{Argument, Proof};
use super::shortlist::{Rank, Shortlist};
use super::trail::{Ancestry, Follower, Rules, Trail};
use crate::logic::graph::{Graph, Literal, Node};
use crate::logic::reach::may_clash_within_digit;
use crate::logic::scan::{Flow, GO_ON, Scan};
use crate::logic::technique::Technique::{self, CellForcingChains, Nishio, RegionForcingChains};

/// In the order that breaks ties.
#[derive(Clone, Copy, PartialEq)]
enum Kind {
    /// A candidate is on or off.
    Double,
    Cell,
    Region,
    Contradiction,
}

/// A step, as places in the trails.
struct Claim {
    kind: Kind,
    /// The constraint whose members are assumed, for a cell or a region.
    constraint: u16,
    /// Each branch's assumption and last entry; for a contradiction, the same branch twice.
    ends: SmallVec<[(Literal, usize); 4]>,
}

struct Forcing<'a> {
    scan: &'a Scan<'a>,
    graph: &'a Graph,
    base: f64,
    families: Families,
    look: Look,
    seeks_agreement: bool,
    follower: Follower<'a>,
    /// By node: that of it being off, and on. They are made on demand.
    trails: Vec<[Trail; 2]>,
    ancestry: Ancestry,
    shortlist: Shortlist<Claim>,
}

pub fn find(scan: &mut Scan, technique: Technique, look: Look) -> Flow {
    let (graph, is_static) =
        (scan.graph(), matches!(technique, CellForcingChains | RegionForcingChains));
    // These two rule out most assumptions at a small part of the cost of following them.
    let reach = is_static.then(|| scan.reach()).flatten();
    let agreeing = reach.map(|reach| reach.agreeing_constraints(graph));
    let may_agree = |constraint: u16| {
        graph.members(constraint).len() > 1
            && agreeing.as_ref().is_none_or(|all| all[usize::from(constraint)])
    };
    let clashing = (technique == Nishio && !graph.is_variant() && scan.is_guided)
        .then(|| may_clash_within_digit(graph));
    let may_clash = |&node: &Node| {
        let partners = graph.constraints[usize::from(node)].map(|own| graph.partner(node, own));
        let mut involved = partners.into_iter().skip(1).flatten().chain([node]);
        clashing.as_ref().is_none_or(|all| involved.any(|node| all[usize::from(node)]))
    };
    if clashing.as_ref().is_some_and(|all| !all.contains(&true))
        || is_static && !(0..graph.tallies.len() as u16).any(may_agree)
    {
        return GO_ON;
    }
    let mut forcing = Forcing {
        scan,
        graph,
        base: technique.lowest_rating(),
        families: nesting::families(technique),
        look,
        seeks_agreement: technique != Nishio,
        follower: Follower::new(
            graph,
            Rules { is_dynamic: !is_static, uses_cells: technique != Nishio },
        ),
        trails: vec![Default::default(); graph.len()],
        ancestry: Ancestry::default(),
        shortlist: Shortlist::new(graph, scan.wants_all),
    };
    let starts = |fewest| graph.nodes().filter(move |&node| graph.cell_mates(node).len() >= fewest);
    if !is_static {
        starts(2).filter(may_clash).try_for_each(|node| forcing.seek_contradictions(node))?;
    }
    if forcing.seeks_agreement {
        let wants = |own| !is_static || scan.wanted.contains(own);
        // As in the Explainer, a region is passed over if its first place is no start.
        for node in starts(if is_static { 3 } else { 2 }) {
            if !is_static && graph.cell_mates(node).len() > 2 && forcing.matters_when_off(node) {
                forcing.seek_agreement(
                    Kind::Double,
                    &[true, false].map(|on| Literal::new(node, on)),
                    0,
                    node.into(),
                );
            }
            for (slot, constraint) in (0..).zip(graph.constraints[usize::from(node)]) {
                let (members, kind) =
                    (graph.members(constraint), if slot == 0 { Kind::Cell } else { Kind::Region });
                if members[0] == node
                    && may_agree(constraint)
                    && wants(if slot == 0 { CellForcingChains } else { RegionForcingChains })
                {
                    let mut assumptions = [Literal::default(); 16];
                    assumptions
                        .iter_mut()
                        .zip(members)
                        .for_each(|(own, &member)| *own = Literal::new(member, true));
                    forcing.seek_agreement(
                        kind,
                        &assumptions[..members.len()],
                        constraint,
                        4 * u32::from(node) + slot,
                    );
                }
            }
        }
    }

    let Forcing { trails, mut ancestry, shortlist, .. } = forcing;
    let finding = |(rank, claim): (Rank, Claim)| {
        let technique = match claim.kind {
            Kind::Cell if is_static => CellForcingChains,
            Kind::Region if is_static => RegionForcingChains,
            _ => technique,
        };
        claim.prove(graph, &trails, &mut ancestry).into_finding(scan.board, technique, rank)
    };
    let findings: Vec<_> = shortlist.into_sorted().into_iter().map(finding).collect();
    scan.report_all(findings)
}

fn trail(trails: &[[Trail; 2]], assumption: Literal) -> &Trail {
    &trails[usize::from(assumption.node())][usize::from(assumption.is_on())]
}

fn trail_mut(trails: &mut [[Trail; 2]], assumption: Literal) -> &mut Trail {
    &mut trails[usize::from(assumption.node())][usize::from(assumption.is_on())]
}

impl Forcing<'_> {
    fn matters_when_off(&self, node: Node) -> bool {
        let mut constraints = self.graph.constraints[usize::from(node)].into_iter();
        !self.families.is_empty() || constraints.any(|own| self.graph.partner(node, own).is_some())
    }

    fn follow(&mut self, assumption: Literal) {
        if trail(&self.trails, assumption).entries.is_empty() {
            // Without inner steps a trail only gets deeper, so its end could be in no better step.
            let bar = self.shortlist.bar().filter(|_| self.families.is_empty());
            self.follower.assume(assumption, bar.map_or(u32::MAX, |bar| bar.complexity));
            if !self.families.is_empty() {
                nesting::extend(&mut self.follower, self.scan, self.families, self.look);
            }
            if self.seeks_agreement || self.follower.has_clashed() {
                *trail_mut(&mut self.trails, assumption) = self.follower.finish();
            }
        }
    }

    fn seek_contradictions(&mut self, node: Node) -> Flow {
        let states = if self.matters_when_off(node) { &[true, false][..] } else { &[true] };
        for assumption in states.iter().map(|&is_on| Literal::new(node, is_on)) {
            self.follow(assumption);
            if !self.families.is_empty() && self.scan.run.is_interrupted() {
                return Flow::Break(());
            }
            if let Some(clash) = trail(&self.trails, assumption).clash {
                let (ends, order) = (
                    clash.map(|entry| (assumption, entry)),
                    [node.into(), (!assumption.is_on()).into()],
                );
                self.weigh(Kind::Contradiction, 0, &ends, assumption.opposite(), order);
            }
        }
        GO_ON
    }

    /// Weighs each conclusion that all of the assumptions lead to.
    fn seek_agreement(&mut self, kind: Kind, assumptions: &[Literal], constraint: u16, order: u32) {
        let (mut shortest, mut length) = (assumptions[0], usize::MAX);
        for &assumption in assumptions {
            self.follow(assumption);
            let own = trail(&self.trails, assumption).known_entries().len();
            (shortest, length) = if own < length { (assumption, own) } else { (shortest, length) };
        }
        let mut ends = [(shortest, 0); 16];
        let ends = &mut ends[..assumptions.len()];
        for index in 0..length {
            let conclusion = trail(&self.trails, shortest).known_entries()[index].literal;
            let is_common = ends.iter_mut().zip(assumptions).all(|(end, &assumption)| {
                trail(&self.trails, assumption)
                    .find(conclusion)
                    .map(|entry| *end = (assumption, entry))
                    .is_some()
            });
            if is_common {
                self.weigh(
                    kind,
                    constraint,
                    ends,
                    conclusion,
                    [order, u32::from(!conclusion.is_on()) << 16 | ends[0].1 as u32],
                );
            }
        }
    }

    /// A step's complexity is the sum of its ends' sizes, and that of each inner chain.
    fn weigh(
        &mut self,
        kind: Kind,
        constraint: u16,
        ends: &[(Literal, usize)],
        conclusion: Literal,
        order: [u32; 2],
    ) {
        let Self { graph, trails, ancestry, shortlist, .. } = self;
        let slot = shortlist.slot(graph, conclusion);
        let limit = shortlist.rank_in(slot).map_or(u32::MAX, |best| best.complexity);
        let mut complexity: u32 = ends
            .iter()
            .map(|&(assumption, entry)| trail(trails, assumption).least_size(entry))
            .sum();
        for &(assumption, entry) in ends {
            if complexity > limit {
                return;
            }
            let own = trail_mut(trails, assumption);
            complexity -= own.least_size(entry);
            complexity += own.size(graph, entry, ancestry);
        }
        let mut inner_chains = SmallVec::<[_; 32]>::new();
        for &(assumption, entry) in
            ends.iter().filter(|end| complexity <= limit && trail(trails, end.0).has_inner_steps())
        {
            let own = trail(trails, assumption);
            own.trace(graph, &[entry], ancestry);
            inner_chains.extend(
                ancestry.entries.iter().filter_map(|&entry| own.inner(entry)?.finding.weight),
            );
        }
        inner_chains.sort_unstable();
        inner_chains.dedup();
        complexity += inner_chains.iter().map(|(complexity, _)| complexity).sum::<u32>();
        if complexity <= limit {
            let rank = Rank::new(self.base, complexity, kind as u8, order);
            shortlist.offer(slot, rank, || Claim { kind, constraint, ends: ends.into() });
        }
    }
}

impl Claim {
    fn prove(&self, graph: &Graph, trails: &[[Trail; 2]], ancestry: &mut Ancestry) -> Proof {
        let argument = match self.kind {
            Kind::Double => Argument::Double,
            Kind::Cell | Kind::Region => Argument::Cases(self.constraint.into()),
            Kind::Contradiction => Argument::Contradiction,
        };
        let mut proof = Proof::new(argument, Vec::new());
        for branch in self.ends.chunk_by(|a, b| a.0 == b.0) {
            let ends = [branch[0].1, branch[branch.len() - 1].1];
            trail(trails, branch[0].0).write(graph, &ends, ancestry, &mut proof);
        }
        proof
    }
}
