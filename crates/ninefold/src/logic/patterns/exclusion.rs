//! Aligned exclusion: try every way to fill two or three *base* cells. A way is ruled out if it
//! repeats a digit in a house, or uses up an *excluder*, a cell that sees them all. A candidate that
//! is in no way that is left can go. The base cells need not see each other.

use std::sync::LazyLock;

use super::choices::is_at_most;
use crate::grid::set_bits;
use crate::logic::board::{Board, is_several};
use crate::logic::finding::Finding;
use crate::logic::layout::{Layout, Mark};
use crate::logic::scan::{Flow, GO_ON, Scan};
use crate::logic::story::{Story, Words, list};
use crate::logic::technique::Technique;

/// A bit for each cell of a grid up to 9x9.
type Cells = u128;

fn each(mut cells: Cells) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let cell = (cells != 0).then(|| cells.trailing_zeros() as usize)?;
        cells &= cells - 1;
        Some(cell)
    })
}

const fn are_several(cells: Cells) -> bool {
    cells & cells.wrapping_sub(1) != 0
}

pub fn find(scan: &mut Scan, technique: Technique) -> Flow {
    let (board, layout) = (scan.board, &*scan.board.layout);
    let size = if technique == Technique::AlignedPairExclusion { 2 } else { 3 };
    let open = (0..layout.cells).filter(|&cell| is_several(board.digits(cell)));
    let small: Cells = open
        .clone()
        .filter(|&cell| is_at_most(board.digits(cell), size))
        .map(|cell| 1 << cell)
        .sum();
    let (peers, within) = (peer_sets(layout), cells_within(board, small));
    // What one excluder removes, a subset, a wing or locked candidates remove too.
    let needs_two = scan.is_guided && scan.skips_complements && !layout.is_variant;
    let examine = |base: &[usize], excluders: Cells| {
        let digits = base.iter().fold(0, |all, &cell| all | board.digits(cell));
        let useful = excluders & within[digits as usize];
        let are_enough = if needs_two { are_several(useful) } else { useful != 0 };
        let removed = are_enough.then(|| unsupported(board, base, useful))??;
        let (base, told) = (base.to_vec(), removed.clone());
        Some(Finding::removing(technique, removed, move |words| story(words, &base, useful, &told)))
    };

    let bases: Vec<usize> = open.filter(|&cell| are_several(peers[cell] & small)).collect();
    for (count, &second) in bases.iter().enumerate() {
        for &first in &bases[..count] {
            let common = peers[first] & peers[second] & small;
            if !are_several(common) {
                continue;
            } else if size == 2 {
                scan.report_all(examine(&[first, second], common))?;
                continue;
            }
            let mut found = Vec::new();
            for third in each(thirds([first, second], small, common, &peers)) {
                found.extend(
                    examine(&[first, second, third], common & peers[third]).map(|f| (third, f)),
                );
            }
            found.sort_by_key(|&(third, _)| {
                layout.peers(first).chain(layout.peers(second)).position(|c| c == third)
            });
            scan.report_all(found.into_iter().map(|(_, finding)| finding))?;
        }
    }
    GO_ON
}

/// By cell: those that it sees.
fn peer_sets(layout: &Layout) -> [Cells; 81] {
    let (mut houses, mut peers) = ([0; 27], [0; 81]);
    (0..layout.cells)
        .for_each(|cell| layout.houses(cell).iter().for_each(|&house| houses[house] |= 1 << cell));
    for (cell, peers) in peers[..layout.cells].iter_mut().enumerate() {
        *peers =
            layout.houses(cell).iter().fold(0, |all, &house| all | houses[house]) & !(1 << cell);
    }
    peers
}

/// By set of digits: those of these cells that have no others.
fn cells_within(board: &Board, cells: Cells) -> [Cells; 512] {
    let mut within = [0; 512];
    each(cells).for_each(|cell| within[board.digits(cell) as usize] |= 1 << cell);
    for bit in (0..9).map(|digit| 1 << digit) {
        for sets in within.chunks_exact_mut(2 * bit) {
            let (without, with) = sets.split_at_mut(bit);
            with.iter_mut().zip(without).for_each(|(with, without)| *with |= *without);
        }
    }
    within
}

/// A third cell is an excluder of the first or the second, and sees two of their `common` ones.
fn thirds([first, second]: [usize; 2], small: Cells, common: Cells, peers: &[Cells; 81]) -> Cells {
    let (_, twice) = each(common)
        .fold((0, 0), |(once, twice), cell| (once | peers[cell], twice | once & peers[cell]));
    // If one of the pair could be the third, a lower third cell has had this triple already.
    let had = |cell: usize, other: usize| {
        let seen = if peers[cell] >> other & 1 == 1 { !0 } else { peers[cell] };
        1 << cell | if small >> cell & 1 == 1 { seen & ((1 << cell) - 1) } else { 0 }
    };
    (peers[first] | peers[second]) & small & twice & !had(first, second) & !had(second, first)
}

/// A bit for each way to fill the last two base cells: nine for each digit of the first of them.
type Ways = u128;

const FIRST_ROW: Ways = 0x1FF;
const FIRST_COLUMN: Ways = ((1 << 81) - 1) / FIRST_ROW;
const DIAGONAL: Ways = ((1 << 90) - 1) / 0x3FF;

/// By set of digits: the ways in which the first cell has one of them, and the ways that use up a
/// set of up to two.
static WAYS: LazyLock<[[Ways; 2]; 512]> = LazyLock::new(|| {
    std::array::from_fn(|digits| {
        let ways = |test: fn(usize, usize, usize) -> bool| {
            (0..81)
                .filter(|way| test(digits, 1 << (way / 9), 1 << (way % 9)))
                .map(|way| 1 << way)
                .sum()
        };
        [ways(|digits, b, _| digits & b != 0), ways(|digits, b, c| digits & !(b | c) == 0)]
    })
});

/// The base cells' candidates that are in no allowed way to fill them, if there are any.
#[inline]
fn unsupported(board: &Board, base: &[usize], excluders: Cells) -> Option<Vec<Mark>> {
    let (rest, &[second, third]) = base.split_last_chunk()?;
    let (ways, first) = (&*WAYS, rest.first().copied());
    let barrier = |a: Option<usize>, b, ways: Ways| {
        if a.is_some_and(|a| board.layout.sees(a, b)) { ways } else { 0 }
    };
    let (rows, columns) =
        (ways[board.digits(second) as usize][0], FIRST_COLUMN * Ways::from(board.digits(third)));
    let all = rows & columns & !barrier(Some(second), third, DIAGONAL);
    let barriers = [barrier(first, second, FIRST_ROW), barrier(first, third, FIRST_COLUMN)];

    // A pair is a triple whose first cell holds a digit that no grid here has.
    let (digits, mut used_digits, mut used_ways) =
        (first.map_or(1 << 9, |cell| board.digits(cell)), 0, 0);
    for digit in set_bits(digits) {
        let repeats = barriers[0] << (9 * digit) | barriers[1] << digit;
        let emptying = |cell| ways[(board.digits(cell) & !(1 << digit)) as usize][1];
        let allowed =
            each(excluders).fold(all & !repeats, |allowed, cell| allowed & !emptying(cell));
        (used_digits, used_ways) =
            (used_digits | u64::from(allowed != 0) << digit, used_ways | allowed);
    }
    if used_digits == digits && used_ways == all {
        return None;
    }
    let by_row = (0..9).map(|digit| (digit, (used_ways >> (9 * digit) & FIRST_ROW) as u64));
    let (in_second, in_third) =
        by_row.fold((0, 0), |(b, c), (digit, row)| (b | u64::from(row != 0) << digit, c | row));
    if [used_digits, in_second, in_third] == [digits, board.digits(second), board.digits(third)] {
        return None;
    }
    let used = base.iter().rev().zip([in_third, in_second, used_digits]);
    Some(used.flat_map(|(&cell, used)| board.marks_but(cell, used)).collect())
}

fn story(words: &Words, base: &[usize], excluders: Cells, removed: &[Mark]) -> Story {
    let (board, cells) = (words.board, words.cells(base.iter().copied(), "and"));
    let mut ways = vec![Vec::new()];
    for &cell in base {
        let fits = |way: &[Mark], mark: Mark| {
            way.iter().all(|other| {
                other.digit() != mark.digit() || !board.layout.sees(other.cell(), cell)
            })
        };
        let longer = |way: Vec<Mark>| {
            board
                .marks(cell)
                .filter(|&mark| fits(&way, mark))
                .map(|mark| [&way[..], &[mark]].concat())
                .collect::<Vec<_>>()
        };
        ways = ways.into_iter().flat_map(longer).collect();
    }
    let (mut reason, mut extras) =
        (format!("Try each way to fill {cells}, in that order."), Vec::new());
    for mark in removed {
        let mut failures = Vec::new();
        for way in ways.iter().filter(|way| way.contains(mark)) {
            let digits = way.iter().fold(0, |digits, mark| digits | 1 << mark.digit());
            let emptied = each(excluders)
                .find(|&cell| board.digits(cell) & !digits == 0)
                .expect("the way fails");
            let way: Vec<_> = way.iter().map(|mark| words.digit(mark.digit())).collect();
            failures.push(format!("{} leaves nothing for {}", way.join("-"), words.cell(emptied)));
            extras.extend(board.marks(emptied));
        }
        let failures = if failures.is_empty() {
            "each way repeats a digit".to_owned()
        } else {
            list(failures, "and")
        };
        reason += &format!(" If {}, {failures}.", words.claim(*mark, true));
    }
    let pattern = base.iter().flat_map(|&cell| board.marks(cell)).collect();
    Story { focus: cells, reason, pattern, extras, ..Story::default() }
}
