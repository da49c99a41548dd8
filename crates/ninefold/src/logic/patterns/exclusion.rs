//! Aligned exclusion: try every way to fill two or three *base* cells. A way is ruled out if it
//! repeats a digit in a house, or uses up an *excluder*, a cell that sees them all. A candidate that
//! is in no way that is left can go. The base cells need not see each other.

use crate::grid::set_bits;
use crate::logic::board::{Board, is_several, is_single};
use crate::logic::finding::{Finding, Flow, GO_ON, Search};
use crate::logic::layout::Mark;
use crate::logic::story::{Story, Words, list};
use crate::logic::technique::Technique;

use super::choices::is_at_most;

/// A bit for each cell of a grid up to 9x9.
type Cells = u128;

fn each(cells: Cells) -> impl Iterator<Item = usize> + Clone {
    set_bits(cells as u64).chain(set_bits((cells >> 64) as u64).map(|cell| cell + 64))
}

const fn are_several(cells: Cells) -> bool {
    cells & cells.wrapping_sub(1) != 0
}

pub fn find(search: &mut Search, technique: Technique) -> Flow {
    let (board, layout) = (search.board, search.board.layout);
    let size = if technique == Technique::AlignedPairExclusion { 2 } else { 3 };
    let open = (0..layout.cells).filter(|&cell| is_several(board.digits(cell)));
    // By cell, its excluders; and by set of digits, the excluders that have no others.
    let (mut excluders, mut within) = ([0; 81], [0; 512]);
    for cell in open.clone().filter(|&cell| is_at_most(board.digits(cell), size)) {
        layout.peers(cell).for_each(|peer| excluders[peer] |= 1 << cell);
        let digits = board.digits(cell) as usize;
        let mut wider = digits;
        while wider < within.len() {
            within[wider] |= 1 << cell;
            wider = (wider + 1) | digits;
        }
    }
    let mut examine = |base: &[usize], common: Cells| {
        let useful = common & within[base.iter().fold(0, |all, &cell| all | board.digits(cell)) as usize];
        if !are_several(common) || useful == 0 {
            return GO_ON;
        }
        let removed = unsupported(board, base, useful);
        if removed.is_empty() {
            return GO_ON;
        }
        let (base, told) = (base.to_vec(), removed.clone());
        search.report(Finding::removing(technique, removed, move |words| story(words, &base, useful, &told)))
    };

    let bases: Vec<usize> = open.filter(|&cell| are_several(excluders[cell])).collect();
    for (count, &second) in bases.iter().enumerate() {
        for &first in &bases[..count] {
            let common = excluders[first] & excluders[second];
            if !are_several(common) {
                continue;
            } else if size == 2 {
                examine(&[first, second], common)?;
                continue;
            }
            let mut thirds = (excluders[first] | excluders[second]) & !(1 << first | 1 << second);
            thirds = each(thirds).filter(|&third| are_several(common & excluders[third])).map(|third| 1 << third).sum();
            for third in layout.peers(first).chain(layout.peers(second)) {
                if thirds == 0 {
                    break;
                } else if thirds >> third & 1 == 1 {
                    thirds ^= 1 << third;
                    examine(&[first, second, third], common & excluders[third])?;
                }
            }
        }
    }
    GO_ON
}

/// The base cells' candidates that are in no allowed way to fill them.
fn unsupported(board: &Board, base: &[usize], excluders: Cells) -> Vec<Mark> {
    // A pair is a triple whose first cell holds a digit that no grid here has.
    let (first, [second, third]) = base.split_last_chunk().map(|(rest, &last)| (rest.first(), last)).expect("two cells");
    let barrier = |a: Option<&usize>, b| if a.is_some_and(|&a| board.layout.sees(a, b)) { !0 } else { 0 };
    let barriers = [barrier(first, second), barrier(first, third), barrier(Some(&second), third)];
    let all = [first.map_or(1 << 9, |&cell| board.digits(cell)), board.digits(second), board.digits(third)];
    let mut used = [0; 3];
    for a in set_bits(all[0]).map(|digit| 1 << digit) {
        for b in set_bits(all[1] & !(a & barriers[0])).map(|digit| 1 << digit) {
            let mut last = all[2] & !(a & barriers[1]) & !(b & barriers[2]);
            for left in each(excluders).map(|cell| board.digits(cell) & !(a | b)) {
                last &= if left == 0 { 0 } else if is_single(left) { !left } else { !0 };
            }
            if last != 0 {
                used = [used[0] | a, used[1] | b, used[2] | last];
            }
        }
        if used == all {
            return Vec::new();
        }
    }
    base.iter().rev().zip(used.iter().rev()).flat_map(|(&cell, &used)| board.marks_but(cell, used)).collect()
}

fn story(words: &Words, base: &[usize], excluders: Cells, removed: &[Mark]) -> Story {
    let (board, cells) = (words.board, words.cells(base.iter().copied(), "and"));
    let mut ways = vec![Vec::new()];
    for &cell in base {
        let fits = |way: &[Mark], mark: Mark| {
            way.iter().all(|other| other.digit() != mark.digit() || !board.layout.sees(other.cell(), cell))
        };
        let longer = |way: Vec<Mark>| board.marks(cell).filter_map(move |mark| fits(&way, mark).then(|| [&way[..], &[mark]].concat()));
        ways = ways.into_iter().flat_map(longer).collect();
    }
    let (mut reason, mut extras) = (format!("Try each way to fill {cells}, in that order."), Vec::new());
    for mark in removed {
        let mut failures = Vec::new();
        for way in ways.iter().filter(|way| way.contains(mark)) {
            let digits = way.iter().fold(0, |digits, mark| digits | 1 << mark.digit());
            let emptied = each(excluders).find(|&cell| board.digits(cell) & !digits == 0).expect("the way fails");
            let way: Vec<_> = way.iter().map(|mark| words.digit(mark.digit())).collect();
            failures.push(format!("{} leaves nothing for {}", way.join("-"), words.cell(emptied)));
            extras.extend(board.marks(emptied));
        }
        let failures = if failures.is_empty() { "each way repeats a digit".to_owned() } else { list(failures, "and") };
        reason += &format!(" If {}, {failures}.", words.claim(*mark, true));
    }
    let pattern = base.iter().flat_map(|&cell| board.marks(cell)).collect();
    Story { focus: cells, reason, pattern, extras, ..Story::default() }
}
