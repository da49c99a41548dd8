//! Classic backtracking, with the variations of the KTH thesis. It propagates nothing.
//!
//! To share one tree among threads, the search stops every so often, and leaves the rest of its
//! tree as a list of subtrees. They race, and are accepted in the order of the plain search.

mod board;
mod search;

use std::collections::BTreeMap;

use board::Board;
use search::{End, Path};

use crate::grid::{Grid, Puzzle};
use crate::run::race::{self, Lease, Ledger, Race};
use crate::run::{Algorithm, Arguments, Outcome, Parameter, Run};

const CELL: Parameter = Parameter::choice(
    "cell",
    "fewest",
    &["reading", "random", "fewest", "fullest"],
    "The next cell: in reading or a random order, with the fewest candidates, or in the fullest house.",
);
const DIGIT: Parameter = Parameter::choice(
    "digit",
    "ascending",
    &["ascending", "random", "least-constraining"],
    "The order of a cell's digits; the least constraining is a candidate of the fewest peers.",
);

/// The placements after which a leg hands out the rest of its subtree.
const LEG_LENGTH: u64 = 1 << 15;

#[derive(Clone, Copy, PartialEq)]
enum CellOrder {
    Reading,
    Random,
    Fewest,
    Fullest,
}

#[derive(Clone, Copy, PartialEq)]
enum DigitOrder {
    Ascending,
    Random,
    LeastConstraining,
}

#[derive(Clone, Copy)]
pub(crate) struct Backtrack {
    cells: CellOrder,
    digits: DigitOrder,
}

impl Backtrack {
    pub const PARAMETERS: &[Parameter] = &[CELL, DIGIT];

    pub fn new(arguments: &Arguments) -> Self {
        use {CellOrder as C, DigitOrder as D};
        Self {
            cells: arguments.pick(&CELL, [C::Reading, C::Random, C::Fewest, C::Fullest]),
            digits: arguments.pick(&DIGIT, [D::Ascending, D::Random, D::LeastConstraining]),
        }
    }

    pub fn is_seeded(self) -> bool {
        self.cells == CellOrder::Random || self.digits == DigitOrder::Random
    }
}

impl Algorithm for Backtrack {
    fn solve(&self, puzzle: &Puzzle, run: &mut Run) -> Outcome {
        let (root, threads) = (Board::new(puzzle, *self, run.random()), run.thread_count());
        let is_first_enough = run.first_is_enough();
        let tree = Tree {
            root: &root,
            length: if threads == 1 { u64::MAX } else { LEG_LENGTH },
            wanted: run.options.solutions_sought() as usize,
            ledger: Ledger::new(run),
            untaken: BTreeMap::from([Default::default()]),
            taken: BTreeMap::new(),
            solutions: Vec::new(),
            is_stopped: false,
        };
        let tree = race::run(tree, threads, |leg| leg.run(&root));
        let mut solutions = tree.solutions.into_iter();
        match (solutions.next(), solutions.next()) {
            _ if tree.is_stopped => Outcome::unknown(),
            (None, _) => Outcome::impossible(),
            (Some(first), None) if is_first_enough => Outcome::solved(first),
            (Some(first), None) => Outcome::unique(first),
            (Some(first), Some(second)) => Outcome::multiple(first, second),
        }
    }
}

/// The rank of each digit on a path among its cell's digits. Subtrees sort by it into search order.
type Key = Vec<u8>;

struct Leg {
    path: Path,
    lease: Lease,
    length: u64,
    wanted: usize,
    solutions: Vec<Grid>,
    end: End,
}

impl Leg {
    fn run(&mut self, root: &Board) {
        self.solutions.clear();
        self.end = search::search(
            root,
            &self.path,
            self.length,
            self.wanted,
            &mut self.solutions,
            &mut self.lease.run,
        );
    }
}

struct Tree<'a> {
    root: &'a Board,
    length: u64,
    wanted: usize,
    ledger: Ledger<'a>,
    untaken: BTreeMap<Key, Path>,
    /// `None` while a leg is running.
    taken: BTreeMap<Key, Option<Leg>>,
    solutions: Vec<Grid>,
    is_stopped: bool,
}

fn key(path: &Path) -> Key {
    path.iter().map(|placement| placement.rank).collect()
}

impl Tree<'_> {
    /// Whether the first subtree that is not yet accepted is one that nobody has taken.
    fn is_untaken_first(&self) -> bool {
        let (untaken, taken) = (self.untaken.keys().next(), self.taken.keys().next());
        untaken.is_some_and(|untaken| taken.is_none_or(|taken| untaken < taken))
    }
}

impl Race for Tree<'_> {
    type Leg = Leg;

    fn next_leg(&mut self) -> Option<Leg> {
        if self.taken.len() >= race::MOST_AHEAD && !self.is_untaken_first() {
            return None;
        }
        let (key, path) = self.untaken.pop_first()?;
        self.taken.insert(key, None);
        let (lease, length, wanted) =
            (self.ledger.lease(), self.length, self.wanted - self.solutions.len());
        Some(Leg { path, lease, length, wanted, solutions: Vec::new(), end: End::Stopped })
    }

    fn hand_in(&mut self, mut leg: Leg) -> bool {
        if let End::Rest(paths) = &mut leg.end {
            self.untaken.extend(paths.drain(..).map(|path| (key(&path), path)));
        }
        self.taken.insert(key(&leg.path), Some(leg));

        while !self.is_untaken_first() {
            let Some(mut first) = self.taken.first_entry() else { return self.ledger.decide() };
            let Some(mut leg) = first.get_mut().take() else { break };
            first.remove();
            // A leg that ran early may have gone past the budget, or past the deciding solution.
            let wanted = self.wanted - self.solutions.len();
            let went_on = wanted < leg.wanted && leg.solutions.len() >= wanted;
            if went_on || !self.ledger.run.affords(self.ledger.total_with(&leg.lease)) {
                (leg.lease, leg.wanted) = (self.ledger.lease(), wanted);
                leg.run(self.root);
            }
            self.ledger.accept(leg.lease);
            self.solutions.append(&mut leg.solutions);
            self.is_stopped = matches!(leg.end, End::Stopped);
            if self.is_stopped || self.solutions.len() == self.wanted {
                return self.ledger.decide();
            }
        }
        false
    }
}
