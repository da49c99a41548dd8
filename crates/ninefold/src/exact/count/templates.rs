//! Counting on grids of up to 64 cells, a digit at a time.
//!
//! A *template* is a set of cells with one in each house, so it is a way to place one digit in the whole
//! grid. A solution is a template for each digit, no two of which overlap. An empty 6x6 has only 288
//! templates, and each is one machine word. So a step of this search is a pass over a few short lists.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};

use arrayvec::ArrayVec;

use super::Count;
use super::total::Total;
use crate::grid::{DigitSet, Puzzle, set_bits};
use crate::run::{Options, Stop, Stopped, threads};

/// A bit for each cell.
type Cells = u64;

const LARGEST_SIDE: usize = 8;

/// Listing the templates takes as long as another search needs for about this many solutions.
pub(super) const FEWEST_SOLUTIONS: u64 = 200;

/// Templates know houses and pencil marks, and no other rule.
pub(super) fn suits(puzzle: &Puzzle) -> bool {
    let topology = puzzle.givens().topology();
    puzzle.shape().side() <= LARGEST_SIDE
        && topology.groups().next().is_none()
        && topology.constraints().next().is_none()
}

pub(super) fn count(puzzle: &Puzzle, limit: u64, total: Total, options: &Options) -> Count {
    let (mut templates, side) = (Vec::new(), puzzle.shape().side());
    let digits = (1..=side as u8).map(|digit| list_templates(puzzle, digit, &mut templates));
    let mut lists: Lists = digits.collect();
    let first = take_shortest(&mut lists).range;
    let (all, next) = (Cells::MAX >> (64 - side * side), AtomicUsize::new(first.start));
    // A count that ends within a millisecond or so is not worth starting threads for.
    let threads = if limit > 100_000 && first.len() > 8 { options.thread_count() } else { 1 };
    threads::run_on(threads, || {
        let (templates, stop) = (templates.clone(), Stop::of(&total.run()));
        let mut search = Search { templates, found: 0, total: &total, stop };
        while let index = next.fetch_add(1, Ordering::Relaxed)
            && index < first.end
        {
            if search.place(search.templates[index], &lists, all).is_err() {
                total.note_stopped();
                break;
            }
        }
        total.collect(&mut search.found, true);
    });
    total.into_count(puzzle)
}

/// The templates that one digit may still have.
#[derive(Clone)]
struct List {
    range: Range<usize>,
    /// Their union.
    cells: Cells,
}

type Lists = ArrayVec<List, LARGEST_SIDE>;

fn take_shortest(lists: &mut Lists) -> List {
    let shortest = (0..lists.len()).min_by_key(|&digit| lists[digit].range.len());
    lists.swap_remove(shortest.unwrap_or(0))
}

fn list_templates(puzzle: &Puzzle, digit: u8, templates: &mut Vec<Cells>) -> List {
    let (givens, side) = (puzzle.givens(), puzzle.shape().side());
    let as_set = |cells: &[u16]| cells.iter().fold(0, |set: Cells, &cell| set | 1 << cell);
    let houses: Vec<Cells> = givens.topology().house_cells().chunks(side).map(as_set).collect();
    let (mut seen_from, mut allowed, mut barred) = ([0; 64], 0, 0);
    for (cell, seen) in seen_from[..side * side].iter_mut().enumerate() {
        *seen = houses.iter().filter(|&house| house >> cell & 1 == 1).fold(0, |a, b| a | b);
        allowed |= Cells::from(puzzle.allowed(cell).contains(digit)) << cell;
        if puzzle.allowed(cell) == DigitSet::only(digit) {
            barred |= *seen & !(1 << cell);
        }
    }
    // The first houses are the rows. Each beginning of a template has the cells that it leaves open.
    let mut beginnings = vec![(0, allowed & !barred)];
    for row in &houses[..side] {
        let longer = beginnings.iter().flat_map(|&(taken, open): &(Cells, Cells)| {
            set_bits(open & row).map(move |cell| (taken | 1 << cell, open & !seen_from[cell]))
        });
        beginnings = longer.collect();
    }
    let (start, whole) = (templates.len(), beginnings.into_iter().map(|(taken, _)| taken));
    templates.extend(whole.filter(|taken| houses.iter().all(|house| house & taken != 0)));
    List { range: start..templates.len(), cells: templates[start..].iter().fold(0, |a, b| a | b) }
}

struct Search<'a> {
    /// The lists of each level of the search follow those of the level above.
    templates: Vec<Cells>,
    found: u64,
    total: &'a Total,
    stop: Stop,
}

impl Search<'_> {
    /// Counts the solutions in which one digit has this template, and the `others` fill the rest of the
    /// `open` cells.
    fn place(&mut self, template: Cells, others: &[List], open: Cells) -> Result<(), Stopped> {
        let (open, level) = (open & !template, self.templates.len());
        if let [own, last] = others {
            // What the other digits leave over is always a template, so the last digit need only be
            // allowed there.
            let needed = open & !last.cells;
            let fits = |&&own: &&Cells| own & (template | needed) == needed;
            self.found += self.templates[own.range.clone()].iter().filter(fits).count() as u64;
            return Ok(());
        }
        self.stop.spend(others.iter().map(|list| list.range.len()).sum())?;
        let mut lists: Lists = others.iter().map(|list| self.narrow(list, template)).collect();
        if lists.iter().fold(0, |cells, list| cells | list.cells) == open {
            for index in take_shortest(&mut lists).range {
                self.place(self.templates[index], &lists, open)?;
            }
            self.total.collect(&mut self.found, false);
        }
        self.templates.truncate(level);
        Ok(())
    }

    /// A new list, of the templates that avoid these cells.
    fn narrow(&mut self, list: &List, taken: Cells) -> List {
        let (start, mut kept, mut cells) = (self.templates.len(), 0, 0);
        self.templates.resize(start + list.range.len(), 0);
        let (old, new) = self.templates.split_at_mut(start);
        for &template in &old[list.range.clone()] {
            // Written always and kept sometimes, since a branch here is unpredictable.
            let is_kept = template & taken == 0;
            new[kept] = template;
            kept += usize::from(is_kept);
            cells |= template & Cells::from(is_kept).wrapping_neg();
        }
        self.templates.truncate(start + kept);
        List { range: start..start + kept, cells }
    }
}
