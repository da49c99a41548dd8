//! Choosing a few sets whose union is small, which is the heart of subsets and fish.

use crate::grid::set_bits;
use crate::logic::board::is_several;
use crate::logic::scan::{Flow, GO_ON};

/// Whether a set has at most this many members, for a small bound.
#[inline(always)]
pub(super) fn is_at_most(set: u64, bound: usize) -> bool {
    (0..bound).fold(set, |set, _| set & set.wrapping_sub(1)) == 0
}

/// Visits each choice of `count` among the `open` items whose `options`, together with `start`, are
/// at most `most`. Choices come as bits in ascending order, each with that union.
pub(super) fn choose(
    options: &impl Fn(usize) -> u64,
    open: u64,
    (count, most): (usize, usize),
    (chosen, start): (u64, u64),
    visit: &mut impl FnMut(u64, u64) -> Flow,
) -> Flow {
    if count == 0 {
        return visit(chosen, start);
    }
    // The highest item needs others below it.
    for item in set_bits((1..count).fold(open, |set, _| set & set.wrapping_sub(1))) {
        let union = start | options(item);
        if is_at_most(union, most) {
            let below = open & ((1 << item) - 1);
            choose(options, below, (count - 1, most), (chosen | 1 << item, union), visit)?;
        }
    }
    GO_ON
}

/// The items that have from two to `most` options.
#[inline(always)]
pub(super) fn narrow(options: impl Iterator<Item = u64>, most: usize) -> u64 {
    let fits = |set| u64::from(is_several(set) & is_at_most(set, most));
    options.enumerate().fold(0, |items, (item, set)| items | fits(set) << item)
}

/// Visits each choice of `size` among `items` that have just `size` options between them, and at
/// least two each.
#[inline(always)]
pub(super) fn locked_sets(
    items: usize,
    options: impl Fn(usize) -> u64,
    size: usize,
    mut visit: impl FnMut(u64, u64) -> Flow,
) -> Flow {
    let open = narrow((0..items).map(&options), size);
    if is_at_most(open, size - 1) {
        return GO_ON;
    }
    let mut visit =
        |chosen, union| if is_at_most(union, size - 1) { GO_ON } else { visit(chosen, union) };
    choose(&options, open, (size, size), (0, 0), &mut visit)
}
