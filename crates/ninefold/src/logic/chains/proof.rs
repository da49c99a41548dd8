//! The chains behind a step, and how they read.

use std::rc::Rc;

use smallvec::SmallVec;

use super::shortlist::Rank;
use crate::logic::board::Board;
use crate::logic::finding::Finding;
use crate::logic::graph::Node;
use crate::logic::layout::Mark;
use crate::logic::memo::Position;
use crate::logic::step::Link;
use crate::logic::story::{Story, Words};
use crate::logic::technique::Technique;

pub(super) enum Argument {
    /// One branch, which ends in the opposite of its assumption.
    Chain,
    /// One branch, which ends in its assumption; and what that removes.
    Cycle(Vec<Mark>),
    /// One branch, whose last statement contradicts an earlier one.
    Contradiction,
    /// A branch for a candidate being on, and one for it being off. They end alike.
    Double,
    /// A branch for each member of this constraint. They end alike.
    Cases(usize),
}

#[derive(Clone, Copy)]
pub(super) struct Statement {
    pub mark: Mark,
    pub is_on: bool,
    pub reason: Reason,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Reason {
    Assumed,
    /// This rival is on.
    Rival(Mark),
    /// It is the last member of this constraint.
    Last(u16),
    /// The proof's inner step with this number.
    Inner(u16),
}

/// A step of another technique, made under a chain's assumption.
pub(super) struct InnerStep {
    pub finding: Rc<Finding>,
    /// The position in which it was found.
    pub position: Position,
    /// The nodes that it needs to be off.
    pub causes: SmallVec<[Node; 32]>,
}

pub(super) struct Proof {
    argument: Argument,
    pub branches: Vec<Vec<Statement>>,
    inners: Vec<Rc<InnerStep>>,
}

impl Proof {
    pub const fn new(argument: Argument, branches: Vec<Vec<Statement>>) -> Self {
        Self { argument, branches, inners: Vec::new() }
    }

    pub fn cite(&mut self, inner: &Rc<InnerStep>) -> Reason {
        let number =
            self.inners.iter().position(|known| Rc::ptr_eq(known, inner)).unwrap_or_else(|| {
                self.inners.push(Rc::clone(inner));
                self.inners.len() - 1
            });
        Reason::Inner(number as u16)
    }

    /// The first branch's first statement and its last.
    fn ends(&self) -> [Statement; 2] {
        [self.branches[0][0], self.branches[0][self.branches[0].len() - 1]]
    }

    pub fn into_finding(self, board: &Board, technique: Technique, rank: Rank) -> Finding {
        let [first, last] = self.ends();
        let conclude =
            |mark, is_on| if is_on { (Some(mark), Vec::new()) } else { (None, vec![mark]) };
        let (placement, eliminations) = match &self.argument {
            Argument::Cycle(removed) => (None, removed.clone()),
            Argument::Chain | Argument::Contradiction => conclude(first.mark, !first.is_on),
            Argument::Double | Argument::Cases(_) => conclude(last.mark, last.is_on),
        };
        let used = self.branches.iter().flatten().filter_map(|statement| match statement.reason {
            Reason::Last(constraint) => Some(constraint.into()),
            _ => None,
        });
        let cases =
            if let Argument::Cases(constraint) = self.argument { Some(constraint) } else { None };
        let premises =
            used.chain(cases).map(|constraint| (constraint, board.mask(constraint))).collect();
        let weight = Some((rank.complexity, self.fingerprint()));
        let tell = Box::new(move |words: &Words| self.story(words));
        Finding {
            technique,
            tenths: rank.tenths(),
            placement,
            eliminations,
            premises,
            weight,
            tell,
        }
    }

    /// The same for proofs whose branches have the same statements.
    fn fingerprint(&self) -> u64 {
        let mix =
            |word: u64| (word ^ word >> 29).wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(31);
        let hash = |s: &Statement| {
            mix(mix((s.mark.cell() << 8 | s.mark.digit() << 2 | 2 | usize::from(s.is_on)) as u64))
        };
        self.branches
            .iter()
            .fold(0, |all, branch| branch.iter().map(hash).fold(mix(all), u64::wrapping_add))
    }

    fn story(&self, words: &Words) -> Story {
        let [first, last] = self.ends();
        let [assumption, end] =
            [first, last].map(|statement| words.claim(statement.mark, statement.is_on));
        let (cell, digit) = (words.cell(first.mark.cell()), words.digit(first.mark.digit()));
        let mut story =
            Story { focus: format!("the candidate {digit} in {cell}"), ..Story::default() };
        story.reason = match self.argument {
            Argument::Chain => format!("If {assumption}, the chain shows that {end}."),
            Argument::Cycle(_) => {
                "The chain is a loop: either all of its links hold, or all of their opposites. \
                A candidate that sees its digit placed in both cases can go."
                    .to_owned()
            }
            Argument::Contradiction => {
                format!(
                    "If {assumption}, the chain shows both that {} and that it is not.",
                    words.claim(last.mark, true)
                )
            }
            Argument::Double => format!("Whether or not {assumption}, a chain shows that {end}."),
            Argument::Cases(constraint) => {
                let marks: Vec<_> = words.board.marks(constraint).collect();
                let cases = match words.board.layout.house_and_digit(constraint) {
                    Some((house, _)) => {
                        story.focus = format!("the places for {digit} in {}", words.house(house));
                        story.focus_houses.push(house);
                        story.houses.push(house);
                        format!(
                            "In {}, {digit} fits only in {}",
                            words.house(house),
                            words.cells_of(&marks, "or")
                        )
                    }
                    None => {
                        story.focus = format!("the candidates in {cell}");
                        format!("{cell} is {}", words.digits(words.board.digits(constraint), "or"))
                    }
                };
                format!("{cases}. In each case, a chain shows that {end}.")
            }
        };
        story.pattern = self.branches.iter().flatten().map(|statement| statement.mark).collect();
        let links = |branch: &Vec<_>| {
            (0..branch.len()).map(|at| self.link(words, &branch[..at], branch[at])).collect()
        };
        story.chains = self.branches.iter().map(links).collect();
        story
    }

    fn link(
        &self,
        words: &Words,
        earlier: &[Statement],
        Statement { mark, is_on, reason }: Statement,
    ) -> Link {
        let find = |mark, is_on| earlier.iter().rposition(|s| (s.mark, s.is_on) == (mark, is_on));
        let (claim, mut inner) = (words.claim(mark, is_on), None);
        let (mut causes, text): (Vec<usize>, _) = match reason {
            Reason::Assumed => (Vec::new(), format!("Suppose {claim}.")),
            Reason::Rival(rival) => (
                find(rival, true).into_iter().collect(),
                format!(
                    "Then {claim}, since {}{}.",
                    words.claim(rival, true),
                    words.bond(rival, mark)
                ),
            ),
            Reason::Last(constraint) => {
                let why = words.last_member(constraint.into());
                let others = words.board.marks(constraint.into()).filter(|&other| other != mark);
                (
                    others.filter_map(|other| find(other, false)).collect(),
                    format!("Then {claim}, {why}."),
                )
            }
            Reason::Inner(number) => {
                let InnerStep { finding, position, .. } = &*self.inners[usize::from(number)];
                if let Some(same) = earlier.iter().position(|statement| statement.reason == reason)
                {
                    (vec![same], format!("Then {claim}, by the same inner step."))
                } else {
                    let board = &position.within(words.board);
                    inner = Some(finding.to_step(&Words { board, ..*words }).into());
                    let causes =
                        finding.needs_off(words.board).filter_map(|cause| find(cause, false));
                    (causes.collect(), format!("Then {claim}, by an inner step."))
                }
            }
        };
        causes.sort_unstable();
        causes.dedup();
        Link { candidate: words.candidate(mark), holds: is_on, causes, text, inner }
    }
}
