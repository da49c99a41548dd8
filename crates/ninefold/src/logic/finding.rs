//! What a technique finds, and the search in which it looks.

use std::cell::OnceCell;
use std::ops::ControlFlow;

use super::board::Board;
use super::chains::Graph;
use super::layout::Mark;
use super::story::{Story, Words};
use super::technique::{Technique, Techniques};
use crate::run::Run;

/// A step, not yet put into words.
pub(crate) struct Finding {
    pub technique: Technique,
    /// The rating, in tenths.
    pub tenths: u8,
    pub(super) placement: Option<Mark>,
    pub(super) eliminations: Vec<Mark>,
    /// For use inside a chain: constraints that must have no members but these.
    pub(super) premises: Vec<(usize, u64)>,
    /// For use inside a chain, if this is a chain too: its complexity, and a hash of its links.
    pub(super) weight: Option<(u32, u64)>,
    pub(super) tell: Box<dyn Fn(&Words) -> Story>,
}

impl Finding {
    pub(super) fn removing(
        technique: Technique,
        eliminations: Vec<Mark>,
        tell: impl Fn(&Words) -> Story + 'static,
    ) -> Self {
        let (tenths, premises, tell) = (technique.tenths(), Vec::new(), Box::new(tell));
        Self { technique, tenths, placement: None, eliminations, premises, weight: None, tell }
    }

    pub(super) fn placing(
        technique: Technique,
        mark: Mark,
        tell: impl Fn(&Words) -> Story + 'static,
    ) -> Self {
        Self { placement: Some(mark), ..Self::removing(technique, Vec::new(), tell) }
    }

    pub const fn is_usable(&self) -> bool {
        self.placement.is_some() || !self.eliminations.is_empty()
    }

    pub fn apply(&self, board: &mut Board) {
        self.eliminations.iter().for_each(|&mark| board.eliminate(mark));
        self.placement.iter().for_each(|&mark| board.place(mark));
    }
}

/// `Break` ends a search: enough is found, or time is up.
pub(super) type Flow = ControlFlow<()>;
pub(super) const GO_ON: Flow = Flow::Continue(());

/// A look at one position. Findings come in the Explainer's order.
pub(super) struct Search<'a> {
    pub board: &'a Board,
    pub run: &'a Run,
    /// The techniques of the family in hand that are asked for.
    pub wanted: Techniques,
    /// Whether all findings are wanted, and not only the first.
    pub wants_all: bool,
    /// Whether to pass over a subset or fish whose complement is no larger, as the Explainer does.
    pub skips_complements: bool,
    pub findings: Vec<Finding>,
    graph: OnceCell<Graph>,
}

impl<'a> Search<'a> {
    pub fn new(board: &'a Board, run: &'a Run, wants_all: bool, skips_complements: bool) -> Self {
        let (wanted, findings, graph) = Default::default();
        Self { board, run, wanted, wants_all, skips_complements, findings, graph }
    }

    /// Takes a finding, unless it changes nothing.
    pub fn report(&mut self, finding: Finding) -> Flow {
        if !finding.is_usable() {
            return GO_ON;
        }
        self.findings.push(finding);
        if self.wants_all { GO_ON } else { Flow::Break(()) }
    }

    pub fn report_all(&mut self, findings: impl IntoIterator<Item = Finding>) -> Flow {
        findings.into_iter().try_for_each(|finding| self.report(finding))
    }

    /// The families of chains share one.
    pub fn graph(&self) -> &Graph {
        self.graph.get_or_init(|| Graph::new(self.board))
    }
}
