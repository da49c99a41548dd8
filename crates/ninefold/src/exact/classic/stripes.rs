//! One board in each lane of 81 vectors, and the passes over all of them.
//!
//! ```text
//!             lane 0  lane 1  lane 2  ..  (32 lanes with AVX-512, 16 with AVX2, else 8)
//! cells[0]    r1c1    r1c1    r1c1
//! cells[1]    r1c2    r1c2    r1c2
//! ..
//! cells[80]   r9c9    r9c9    r9c9
//! ```
//!
//! The loops over boxes are meant to stay loops: unrolled, they overflow the instruction caches.

use std::hint::black_box;

use fearless_simd::prelude::*;

use super::guess::{cheapest_in_box, survey_box};
use super::sweep::{Cells, Findings, Neighbours, Triads, Verdicts, sweep_box, triads};

/// Fewer leave more lanes unfinished at each costly change of boards; more leave them idle.
const SWEEPS_PER_ROUND: usize = 3;

/// A box's number in reading order, its first cell, and the numbers of the boxes in line with it.
struct Place {
    number: usize,
    corner: usize,
    beside: [usize; 2],
    stacked: [usize; 2],
}

/// The boxes by diagonals. Each box then hears from all four neighbours early in a sweep, and does
/// not wait for the box just before it.
static PLACES: [Place; 9] = {
    const fn place(band: usize, stack: usize) -> Place {
        Place {
            number: band * 3 + stack,
            corner: band * 27 + stack * 3,
            beside: [band * 3 + (stack + 1) % 3, band * 3 + (stack + 2) % 3],
            stacked: [(band + 1) % 3 * 3 + stack, (band + 2) % 3 * 3 + stack],
        }
    }
    [
        place(0, 0),
        place(1, 1),
        place(2, 2),
        place(0, 1),
        place(1, 2),
        place(2, 0),
        place(0, 2),
        place(1, 0),
        place(2, 1),
    ]
};

impl Place {
    #[inline(always)]
    fn read<V: Copy>(&self, cells: &[V; 81]) -> Cells<V> {
        let c = &cells[self.corner..][..21];
        [[c[0], c[1], c[2]], [c[9], c[10], c[11]], [c[18], c[19], c[20]]]
    }

    #[inline(always)]
    fn write<V: Copy>(&self, cells: &mut [V; 81], values: &Cells<V>) {
        let cells = &mut cells[self.corner..][..21];
        thrice!(|row| {
            thrice!(|column| {
                cells[row * 9 + column] = values[row][column];
            });
        });
    }

    #[inline(always)]
    fn neighbours<V: Copy>(&self, triads: &[Triads<V>; 9]) -> Neighbours<V> {
        Neighbours {
            rows: [triads[self.beside[0]].rows, triads[self.beside[1]].rows],
            columns: [triads[self.stacked[0]].columns, triads[self.stacked[1]].columns],
        }
    }
}

pub(super) struct Stripes<S: Simd> {
    pub cells: [S::u16s; 81],
    /// By box. Both passes fill these before they read them.
    triads: [Triads<S::u16s>; 9],
    costs: [Cells<S::u16s>; 9],
}

impl<S: Simd> Stripes<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        let zero = S::u16s::splat(simd, 0);
        let triads = Triads { rows: [zero; 3], columns: [zero; 3] };
        Self { cells: [zero; 81], triads: [triads; 9], costs: [[[zero; 3]; 3]; 9] }
    }

    /// Sweeps a few times, and reports on the last sweep.
    #[inline(always)]
    pub fn sweep(&mut self, simd: S) -> Verdicts {
        let places = black_box(&PLACES[..]);
        for place in places {
            self.triads[place.number] = triads(&place.read(&self.cells));
        }
        for _ in 1..SWEEPS_PER_ROUND {
            self.sweep_once(places, &mut Findings::new(simd));
        }
        let mut findings = Findings::new(simd);
        self.sweep_once(places, &mut findings);
        findings.verdicts()
    }

    #[inline(always)]
    fn sweep_once(&mut self, places: &[Place], findings: &mut Findings<S::u16s>) {
        for place in places {
            let cells =
                sweep_box(&place.read(&self.cells), &place.neighbours(&self.triads), findings);
            place.write(&mut self.cells, &cells);
            self.triads[place.number] = triads(&cells);
        }
    }

    /// The cost of each lane's best guess.
    #[inline(always)]
    pub fn cheapest_guesses(&mut self, simd: S) -> S::u16s {
        let places = black_box(&PLACES[..]);
        for place in places {
            (self.costs[place.number], self.triads[place.number]) =
                survey_box(&place.read(&self.cells));
        }
        let mut cheapest = S::u16s::splat(simd, u16::MAX);
        for place in places {
            let (costs, placed) = (&self.costs[place.number], place.neighbours(&self.triads));
            let corner = S::u16s::splat(simd, place.corner as u16);
            cheapest = cheapest.min(cheapest_in_box(costs, &placed, corner));
        }
        cheapest
    }
}
