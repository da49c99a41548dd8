//! All that follows from one assumption, up to the first contradiction.
//!
//! Statements are followed in the order in which they are reached, except that those that are on go
//! first.

use std::rc::Rc;

use super::proof::{InnerStep, Proof, Reason, Statement};
use crate::logic::graph::{Graph, Literal, MEMBER, Node, Rivals};

/// The tally of a constraint that can turn nothing on any more.
const SPENT: u32 = 1 << 31;

#[derive(Clone, Copy)]
pub(super) struct Rules {
    /// Whether candidates that are off leave the grid, so that new pairs arise.
    pub is_dynamic: bool,
    /// Whether cells link their digits; if not, a trail keeps to one digit.
    pub uses_cells: bool,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Entry {
    pub literal: Literal,
    cause: PackedCause,
    /// The length of one path to it, and so a bound on its size.
    pub depth: u16,
    /// The number of entries that it rests on, itself included; 0 until that is needed.
    size: u16,
}

/// Why an entry's statement holds.
#[derive(Clone, Copy)]
enum Cause {
    /// It is off, since the entry with this number turned a rival on.
    Rival(u16),
    /// It is on, as the last member of this constraint.
    LastOf(u16),
    /// It is off, by the inner step with this number.
    Inner(u16),
    Assumed,
}

/// A [`Cause`] in 16 bits, so that an entry is written as one word: two bits for the kind, and the
/// rest for the number. A 16x16 grid has 4,096 candidates, so every number fits.
#[derive(Clone, Copy, Default)]
struct PackedCause(u16);

impl PackedCause {
    const NUMBER_BITS: u32 = 14;

    #[inline(always)]
    const fn new(cause: Cause) -> Self {
        let (kind, number) = match cause {
            Cause::Rival(entry) => (0, entry),
            Cause::LastOf(constraint) => (1, constraint),
            Cause::Inner(step) => (2, step),
            Cause::Assumed => (3, 0),
        };
        Self(kind << Self::NUMBER_BITS | number)
    }

    #[inline(always)]
    const fn unpack(self) -> Cause {
        let number = self.0 % (1 << Self::NUMBER_BITS);
        match self.0 >> Self::NUMBER_BITS {
            0 => Cause::Rival(number),
            1 => Cause::LastOf(number),
            2 => Cause::Inner(number),
            _ => Cause::Assumed,
        }
    }
}

/// The entry of the assumption. Entry 0 is unused, so that 0 can mean none.
const ROOT: usize = 1;

#[derive(Clone, Default)]
pub(super) struct Trail {
    pub entries: Vec<Entry>,
    /// By node: twice its entry, and 1 more if it is on.
    known: Vec<u16>,
    /// Two entries that contradict each other. The second is the last, and does not count as known.
    pub clash: Option<[usize; 2]>,
    inners: Vec<Rc<InnerStep>>,
}

/// Makes trails.
pub(super) struct Follower<'a> {
    graph: &'a Graph,
    rivals: &'a Rivals,
    rules: Rules,
    start: Vec<u32>,
    tallies: Vec<u32>,
    /// Its entries have room for every node, and `length` are in use.
    trail: Trail,
    length: usize,
    /// The entries below this have been followed.
    followed: usize,
}

impl<'a> Follower<'a> {
    pub fn new(graph: &'a Graph, rules: Rules) -> Self {
        let mut start = graph.tallies.clone();
        if !rules.uses_cells {
            start[..graph.tallies.len() / 4].fill(SPENT);
        }
        let (entries, known) = (vec![Entry::default(); graph.len() + 3], vec![0; graph.len()]);
        let trail = Trail { entries, known, ..Trail::default() };
        let (rivals, tallies) = (graph.rivals(), start.clone());
        Self { graph, rivals, rules, tallies, start, trail, length: 0, followed: 0 }
    }

    /// Starts afresh, and follows the assumption up to this depth.
    pub fn assume(&mut self, literal: Literal, deepest: u32) {
        self.tallies.copy_from_slice(&self.start);
        self.trail.known.fill(0);
        self.trail.inners.clear();
        (self.trail.clash, self.length, self.followed) = (None, ROOT, ROOT);
        self.add(literal, Cause::Assumed, 1);
        if !literal.is_on() || self.turn_rivals_off(ROOT) {
            self.follow(deepest);
        }
    }

    pub fn has_clashed(&self) -> bool {
        self.trail.clash.is_some()
    }

    pub fn entries(&self) -> &[Entry] {
        &self.trail.entries[ROOT..self.length]
    }

    pub fn finish(&self) -> Trail {
        let Trail { entries, known, clash, inners } = &self.trail;
        Trail {
            entries: entries[..self.length].to_vec(),
            known: known.clone(),
            clash: *clash,
            inners: inners.clone(),
        }
    }

    pub fn knows(&self, node: Node) -> bool {
        self.trail.known[usize::from(node)] != 0
    }

    /// Turns nodes off by an inner step, without following that yet.
    pub fn add_inner(&mut self, inner: InnerStep, removed: &[Node]) {
        let depth = inner
            .causes
            .iter()
            .map(|&node| self.trail.entries[self.trail.entry_of(node)].depth)
            .max();
        for &node in removed {
            self.add(
                Literal::new(node, false),
                Cause::Inner(self.trail.inners.len() as u16),
                depth.unwrap_or(0) + 1,
            );
        }
        self.trail.inners.push(inner.into());
    }

    /// `false` for a contradiction.
    #[inline(always)]
    fn add(&mut self, literal: Literal, cause: Cause, depth: u16) -> bool {
        let cause = PackedCause::new(cause);
        let known = &mut self.trail.known[usize::from(literal.node())];
        self.trail.entries[self.length] = Entry { literal, cause, depth, size: 0 };
        if *known != 0 && (*known & 1 == 1) != literal.is_on() {
            self.trail.clash = Some([usize::from(*known >> 1), self.length]);
            self.length += 1;
            return false;
        }
        // Written always and kept sometimes, since a branch here is unpredictable.
        let is_new = *known == 0;
        *known = std::hint::select_unpredictable(
            is_new,
            (self.length as u16) << 1 | u16::from(literal.is_on()),
            *known,
        );
        self.length += usize::from(is_new);
        true
    }

    #[inline(always)]
    fn turn_rivals_off(&mut self, entry: usize) -> bool {
        let (graph, Entry { literal, depth, .. }) = (self.graph, self.trail.entries[entry]);
        for constraint in graph.constraints[usize::from(literal.node())] {
            self.tallies[usize::from(constraint)] = SPENT;
        }
        let rivals = self.rivals.of(literal.node(), self.rules.uses_cells);
        let cause = Cause::Rival(entry as u16);
        rivals.iter().all(|&rival| self.add(Literal::new(rival, false), cause, depth + 1))
    }

    /// An entry that is on passes through here too, to no effect, since its constraints are spent.
    pub fn follow(&mut self, deepest: u32) {
        while self.followed < self.length {
            let Entry { literal, depth, .. } = self.trail.entries[self.followed];
            if u32::from(depth) > deepest {
                return;
            }
            self.followed += 1;
            let constraints = self.graph.constraints[usize::from(literal.node())];
            let mut rests = [0; 4];
            for (rest, constraint) in rests.iter_mut().zip(constraints) {
                let tally = &mut self.tallies[usize::from(constraint)];
                *rest = *tally - (MEMBER + u32::from(literal.node()));
                *tally = if self.rules.is_dynamic { *rest } else { *tally };
            }
            if !rests.iter().fold(false, |any, rest| any | (rest / MEMBER == 1)) {
                continue;
            }
            let first = self.length;
            for (rest, constraint) in rests.into_iter().zip(constraints) {
                if rest / MEMBER == 1
                    && !self.add(
                        Literal::new(rest as Node, true),
                        Cause::LastOf(constraint),
                        depth + 1,
                    )
                {
                    return;
                }
            }
            if !(first..self.length).all(|entry| self.turn_rivals_off(entry)) {
                return;
            }
        }
    }
}

/// Scratch space for walks from an entry back to the assumption.
#[derive(Default)]
pub(super) struct Ancestry {
    pub entries: Vec<usize>,
    stamps: Vec<u32>,
    stamp: u32,
}

impl Trail {
    #[inline]
    fn entry_of(&self, node: Node) -> usize {
        usize::from(self.known[usize::from(node)] >> 1)
    }

    /// The entry of a literal that is known.
    #[inline]
    pub fn find(&self, literal: Literal) -> Option<usize> {
        let known = self.known[usize::from(literal.node())];
        (known != 0 && (known & 1 == 1) == literal.is_on()).then_some(usize::from(known >> 1))
    }

    pub fn known_entries(&self) -> &[Entry] {
        &self.entries[ROOT..self.entries.len() - usize::from(self.clash.is_some())]
    }

    pub fn has_inner_steps(&self) -> bool {
        !self.inners.is_empty()
    }

    /// The inner step behind an entry.
    pub fn inner(&self, entry: usize) -> Option<&Rc<InnerStep>> {
        match self.entries[entry].cause.unpack() {
            Cause::Inner(step) => Some(&self.inners[usize::from(step)]),
            _ => None,
        }
    }

    /// Lists these entries and all that they rest on.
    pub fn trace(&self, graph: &Graph, ends: &[usize], ancestry: &mut Ancestry) {
        let Ancestry { entries: found, stamps, stamp } = ancestry;
        stamps.resize(graph.len() + 3, 0);
        *stamp += 1;
        found.clear();
        let mut add = |found: &mut Vec<usize>, entry: usize| {
            if std::mem::replace(&mut stamps[entry], *stamp) != *stamp {
                found.push(entry);
            }
        };
        [ROOT].iter().chain(ends).for_each(|&end| add(found, end));
        let mut next = 1;
        while let Some(&entry) = found.get(next) {
            let Entry { literal, cause, .. } = self.entries[entry];
            match cause.unpack() {
                Cause::Rival(rival) => add(found, rival.into()),
                Cause::LastOf(constraint) => {
                    let others =
                        graph.members(constraint).iter().filter(|&&node| node != literal.node());
                    others.for_each(|&node| add(found, self.entry_of(node)));
                }
                Cause::Inner(step) => {
                    let causes = self.inners[usize::from(step)].causes.iter();
                    causes.for_each(|&node| add(found, self.entry_of(node)));
                }
                Cause::Assumed => {}
            }
            next += 1;
        }
    }

    /// The number of entries that one rests on, itself included.
    #[inline]
    pub fn size(&mut self, graph: &Graph, entry: usize, ancestry: &mut Ancestry) -> u32 {
        if self.entries[entry].size == 0 {
            self.trace(graph, &[entry], ancestry);
            self.entries[entry].size = ancestry.entries.len() as u16;
        }
        self.entries[entry].size.into()
    }

    /// The best bound on that number that is at hand.
    #[inline]
    pub fn least_size(&self, entry: usize) -> u32 {
        self.entries[entry].size.max(self.entries[entry].depth).into()
    }

    /// Adds the branch that leads to these entries.
    pub fn write(&self, graph: &Graph, ends: &[usize], ancestry: &mut Ancestry, proof: &mut Proof) {
        self.trace(graph, ends, ancestry);
        ancestry.entries.sort_unstable();
        let statements = ancestry.entries.iter().map(|&entry| {
            let Entry { literal, cause, .. } = self.entries[entry];
            let reason = match cause.unpack() {
                Cause::Rival(rival) => {
                    Reason::Rival(graph.mark(self.entries[usize::from(rival)].literal.node()))
                }
                Cause::LastOf(constraint) => Reason::Last(constraint),
                Cause::Inner(step) => proof.cite(&self.inners[usize::from(step)]),
                Cause::Assumed => Reason::Assumed,
            };
            Statement { mark: graph.mark(literal.node()), is_on: literal.is_on(), reason }
        });
        let branch = statements.collect();
        proof.branches.push(branch);
    }
}
