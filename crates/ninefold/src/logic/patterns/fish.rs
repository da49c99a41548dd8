//! If a digit's places in some parallel *base* lines lie in just as many *cover* lines, the base
//! lines use up the cover lines' share of that digit.
//!
//! A finned fish has further places, all in one box. Either one of these fins is right or the fish
//! is, so it removes only what lies in that box too. Sashimi fish are among them.

use std::ops::Range;

use super::choices::{choose, is_at_most, locked_sets, narrow};
use crate::grid::set_bits;
use crate::logic::board::Board;
use crate::logic::finding::Finding;
use crate::logic::layout::{Layout, Mark};
use crate::logic::scan::{Flow, GO_ON, Scan};
use crate::logic::story::{Story, Words};
use crate::logic::technique::Technique;

/// Lines count from the first of their kind, and so a cover line is a place in a base line.
#[derive(Clone, Copy)]
struct Fish {
    first_base: usize,
    first_cover: usize,
    digit: usize,
    bases: u64,
    covers: u64,
}

/// The base lines and the cover lines, in both ways.
fn orientations(layout: &Layout) -> [[Range<usize>; 2]; 2] {
    [[layout.columns(), layout.rows()], [layout.rows(), layout.columns()]]
}

impl Fish {
    /// The digit's candidates at these places of these lines.
    fn marks(self, board: &Board, lines: u64, places: u64) -> Vec<Mark> {
        let constraint = |line| board.layout.constraint(self.first_base + line, self.digit);
        let lines = set_bits(lines).take_while(|&line| line < board.layout.side);
        lines.flat_map(|line| board.marks_but(constraint(line), !places)).collect()
    }

    fn story(self, words: &Words) -> Story {
        let bases: Vec<_> = set_bits(self.bases).map(|line| self.first_base + line).collect();
        let covers: Vec<_> = set_bits(self.covers).map(|line| self.first_cover + line).collect();
        let (digit, base, cover) =
            (words.digit(self.digit), words.lines(&bases), words.lines(&covers));
        let fins = self.marks(words.board, self.bases, !self.covers);
        let fish =
            format!("{base}, {digit} fits only in {cover}, and cannot be in the rest of those");
        let reason = match &fins[..] {
            [] => format!("In {fish}."),
            _ => format!("Either {} is {digit}; or in {fish}.", words.cells_of(&fins, "or")),
        };
        let (focus, pattern) = (
            format!("the places for {digit} in {base}"),
            self.marks(words.board, self.bases, self.covers),
        );
        let focus_houses = bases.clone();
        Story {
            focus,
            focus_houses,
            reason,
            houses: bases,
            pattern,
            extras: fins,
            ..Story::default()
        }
    }
}

#[inline(always)]
pub fn plain(scan: &mut Scan, technique: Technique, size: usize) -> Flow {
    let (board, layout) = (scan.board, &*scan.board.layout);
    for [lines, across] in orientations(layout) {
        let (first_base, first_cover, mut found) = (lines.start, across.start, Vec::new());
        for digit in (0..layout.side).filter(|&digit| scan.changes.has_digit(digit)) {
            let open = lines.clone().filter(|&line| board.missing(line) >> digit & 1 == 1).count();
            if scan.skips_complements && open < 2 * size {
                continue;
            }
            locked_sets(
                layout.side,
                |line| board.places(first_base + line, digit),
                size,
                |bases, covers| {
                    if set_bits(covers)
                        .any(|line| board.places(first_cover + line, digit) & !bases != 0)
                    {
                        found.push(Fish { first_base, first_cover, digit, bases, covers });
                    }
                    GO_ON
                },
            )?;
        }
        found.sort_by_key(|fish| fish.bases);
        for fish in found {
            let premise = |line| (layout.constraint(first_base + line, fish.digit), fish.covers);
            let removed = fish.marks(board, !fish.bases, fish.covers);
            scan.report(Finding {
                premises: set_bits(fish.bases).map(premise).collect(),
                ..Finding::removing(technique, removed, move |words| fish.story(words))
            })?;
        }
    }
    GO_ON
}

pub fn finned(scan: &mut Scan, technique: Technique, size: usize) -> Flow {
    let (board, layout) = (scan.board, &*scan.board.layout);
    let (height, width) = (layout.shape.box_height(), layout.shape.box_width());
    for ([lines, across], [depth, span]) in
        orientations(layout).into_iter().zip([[width, height], [height, width]])
    {
        let stretches = |length: usize| {
            (0..layout.side).step_by(length).map(move |at| ((1 << length) - 1) << at)
        };
        for digit in 0..layout.side {
            let places = |line| board.places(lines.start + line, digit);
            let open = narrow((0..layout.side).map(places), size + span);
            choose(&places, open, (size, size + span), (0, 0), &mut |bases, union| {
                let fish = Fish {
                    first_base: lines.start,
                    first_cover: across.start,
                    digit,
                    bases,
                    covers: union,
                };
                for band in stretches(depth).filter(|band| band & bases != 0) {
                    stretches(span)
                        .try_for_each(|stack| with_fins_in(scan, technique, fish, band, stack))?;
                }
                GO_ON
            })?;
        }
    }
    GO_ON
}

/// Tries each way to cover all of the base lines' places but some in one box.
fn with_fins_in(scan: &mut Scan, technique: Technique, fish: Fish, band: u64, stack: u64) -> Flow {
    let (board, size) = (scan.board, fish.bases.count_ones() as usize);
    let places = |line| board.places(fish.first_base + line, fish.digit);
    let needed =
        set_bits(fish.bases & !band).fold(fish.covers & !stack, |set, line| set | places(line));
    if !is_at_most(needed, size) || is_at_most(fish.covers, size) {
        return GO_ON;
    }
    let spare = size - needed.count_ones() as usize;
    choose(
        &|place| 1 << place,
        fish.covers & !needed,
        (spare, size),
        (0, needed),
        &mut |_, covers| {
            if set_bits(fish.bases).any(|line| places(line) & covers == 0) {
                return GO_ON;
            }
            let fish = Fish { covers, ..fish };
            let removed = fish.marks(board, band & !fish.bases, covers & stack);
            scan.report(Finding::removing(technique, removed, move |words| fish.story(words)))
        },
    )
}
