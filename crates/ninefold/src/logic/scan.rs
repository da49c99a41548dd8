//! One scan of a position, in which techniques report what they find.

use std::cell::OnceCell;
use std::ops::ControlFlow;

use super::board::Board;
use super::changes::Changes;
use super::finding::Finding;
use super::graph::Graph;
use super::memo::Memo;
use super::reach::Reach;
use super::technique::Techniques;
use crate::run::Run;

/// `Break` ends a scan: enough is found, or time is up.
pub(super) type Flow = ControlFlow<()>;
pub(super) const GO_ON: Flow = Flow::Continue(());

/// What a technique gets when it looks for steps. It reports them in the Explainer's order.
pub(super) struct Scan<'a> {
    pub board: &'a Board,
    pub run: &'a Run,
    /// The techniques of the family in hand that are asked for.
    pub wanted: Techniques,
    /// Whether all findings are wanted, and not only the first.
    pub wants_all: bool,
    /// Whether all simpler techniques have been tried. Then a subset or fish whose complement is no larger
    /// is passed over, as the Explainer does.
    pub skips_complements: bool,
    /// No step above this rating is wanted. A technique that stops short because of it says at which rating.
    pub ceiling: u8,
    pub stopped_at: Option<u8>,
    pub findings: Vec<Finding>,
    /// What earlier scans of the puzzle have found inside chains, if that is kept.
    pub memo: Option<&'a Memo>,
    /// Whether quick tests may rule out where a search need not look. They change no finding.
    pub is_guided: bool,
    /// Where the technique in hand may find something.
    pub changes: Changes,
    graph: OnceCell<Graph>,
    reach: OnceCell<Option<Reach>>,
}

impl<'a> Scan<'a> {
    pub fn new(board: &'a Board, run: &'a Run, wants_all: bool, skips_complements: bool) -> Self {
        let (wanted, findings, graph, reach) = Default::default();
        Self {
            board,
            run,
            wanted,
            wants_all,
            skips_complements,
            ceiling: u8::MAX,
            stopped_at: None,
            findings,
            memo: None,
            is_guided: true,
            changes: Changes::ALL,
            graph,
            reach,
        }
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

    /// Built when the first kind of chain asks for it, and shared with the others.
    pub fn graph(&self) -> &Graph {
        self.graph.get_or_init(|| Graph::new(self.board))
    }

    /// That of all links, unless the graph is too large for one.
    pub fn reach(&self) -> Option<&Reach> {
        let reach =
            || self.reach.get_or_init(|| Reach::new(self.graph(), true, 0..4, self.run)).as_ref();
        self.is_guided.then(reach)?
    }
}
