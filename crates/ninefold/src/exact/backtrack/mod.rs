//! Classic backtracking, with the variations of the KTH thesis. It propagates nothing.
//!
//! To share one tree among threads, the search stops every so often, and leaves the rest of its
//! tree as a list of subtrees. Each is a task for the scheduler, and their results are accepted in
//! the order in which the plain search would have come to them.

mod board;
mod search;
mod settings;

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::Arc;

use board::Board;
use search::{End, Path};
pub(crate) use settings::Backtrack;

use crate::grid::{Grid, Puzzle};
use crate::run::schedule::{self, Job};
use crate::run::{Algorithm, Cancel, Fork, InOrder, Outcome, Paused, Run, SharedRun, pause};

/// The placements after which a task stops, and leaves the rest of its subtree to new tasks.
const TASK_LENGTH: u64 = 1 << 15;

impl Algorithm for Backtrack {
    fn supports(&self, _rule: &str) -> bool {
        true
    }

    fn solve(&self, puzzle: &Puzzle, run: &mut Run) -> Outcome {
        let (root, threads) = (Board::new(puzzle, *self, run.random()), run.thread_count());
        let (is_first_enough, ended) = (run.first_is_enough(), Cancel::new());
        let mut tree = Tree {
            root: &root,
            length: if threads == 1 { u64::MAX } else { TASK_LENGTH },
            wanted: run.options.solutions_sought() as usize,
            shared: SharedRun::new(run, &ended),
            unstarted: BTreeMap::new(),
            results: InOrder::new(),
            solutions: Vec::new(),
            is_stopped: false,
        };
        tree.add(Path::new());
        let tree = schedule::run(tree, threads, &ended, |subtree, _| subtree.search(&root));
        if tree.is_stopped {
            Outcome::unknown()
        } else {
            outcome_of(tree.solutions, is_first_enough)
        }
    }

    fn solve_with_pauses(
        self: Arc<Self>,
        puzzle: Puzzle,
        mut run: Run,
    ) -> Option<Paused<(Outcome, Run)>> {
        Some(Box::pin(async move {
            let root = Board::new(&puzzle, *self, run.random());
            let wanted = run.options.solutions_sought() as usize;
            let (mut paths, mut solutions) = (vec![Path::new()], Vec::new());
            while let Some(path) = paths.pop() {
                match search::search(&root, &path, 1, wanted, &mut solutions, &mut run) {
                    End::Stopped => return (Outcome::unknown(), run),
                    End::Rest(rest) => paths.extend(rest.into_iter().rev()),
                }
                if solutions.len() == wanted || paths.is_empty() {
                    break;
                }
                pause().await;
            }
            (outcome_of(solutions, run.first_is_enough()), run)
        }))
    }
}

/// That of a search that was not stopped.
fn outcome_of(solutions: Vec<Grid>, is_first_enough: bool) -> Outcome {
    let mut solutions = solutions.into_iter();
    match (solutions.next(), solutions.next()) {
        (None, _) => Outcome::impossible(),
        (Some(first), None) if is_first_enough => Outcome::solved(first),
        (Some(first), None) => Outcome::unique(first),
        (Some(first), Some(second)) => Outcome::multiple(first, second),
    }
}

/// The rank of each digit on a path among its cell's digits. Subtrees sort by it into search order.
type Key = Vec<u8>;

fn key(path: &Path) -> Key {
    path.iter().map(|placement| placement.rank).collect()
}

/// One task: the search below a path, for at most `length` placements and `wanted` solutions.
struct Subtree {
    path: Path,
    fork: Fork,
    length: u64,
    wanted: usize,
}

struct Searched {
    subtree: Subtree,
    solutions: Vec<Grid>,
    end: End,
}

impl Subtree {
    fn search(mut self, root: &Board) -> Searched {
        let (mut solutions, run) = (Vec::new(), &mut self.fork.run);
        let end = search::search(root, &self.path, self.length, self.wanted, &mut solutions, run);
        Searched { subtree: self, solutions, end }
    }
}

struct Tree<'a> {
    root: &'a Board,
    length: u64,
    wanted: usize,
    shared: SharedRun<'a>,
    unstarted: BTreeMap<Key, Path>,
    /// It has a place for every subtree that is not yet accepted, started or not.
    results: InOrder<Searched, Key>,
    solutions: Vec<Grid>,
    is_stopped: bool,
}

impl Tree<'_> {
    fn add(&mut self, path: Path) {
        self.results.reserve(key(&path));
        self.unstarted.insert(key(&path), path);
    }

    fn subtree(&self, path: Path) -> Subtree {
        let wanted = self.wanted - self.solutions.len();
        Subtree { path, fork: self.shared.fork(), length: self.length, wanted }
    }
}

impl Job for Tree<'_> {
    type Task = Subtree;
    type Output = Searched;

    fn next_task(&mut self) -> Option<Subtree> {
        let next = self.unstarted.first_entry()?;
        // The subtree that all the waiting results wait for must start, however many they are.
        if self.results.is_full() && self.results.first() != Some(next.key()) {
            return None;
        }
        let path = next.remove();
        Some(self.subtree(path))
    }

    fn hand_in(&mut self, mut searched: Searched) -> ControlFlow<()> {
        if let End::Rest(paths) = &mut searched.end {
            paths.drain(..).for_each(|path| self.add(path));
        }
        self.results.finish(key(&searched.subtree.path), searched);

        while let Some(mut searched) = self.results.pop() {
            // A task that started early may have gone past the budget, or past the last solution
            // needed. One thread would have stopped there, so it is done again.
            let wanted = self.wanted - self.solutions.len();
            let went_on = wanted < searched.subtree.wanted && searched.solutions.len() >= wanted;
            if went_on || !self.shared.run.affords(self.shared.total_with(&searched.subtree.fork)) {
                searched = self.subtree(searched.subtree.path).search(self.root);
            }
            self.shared.merge(searched.subtree.fork);
            self.solutions.append(&mut searched.solutions);
            self.is_stopped = matches!(searched.end, End::Stopped);
            if self.is_stopped || self.solutions.len() == self.wanted {
                return ControlFlow::Break(());
            }
        }
        match self.results.first() {
            Some(_) => ControlFlow::Continue(()),
            None => ControlFlow::Break(()),
        }
    }
}
