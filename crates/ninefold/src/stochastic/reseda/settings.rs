//! RESEDA's parameters.

use super::zones::Zones;
use crate::Error;
use crate::run::{Arguments, Parameter};
use crate::stochastic::block::{KERNEL, KernelChoice};
use crate::stochastic::costs::Cost;
use crate::stochastic::problem::FreeCell;

const ALPHA: Parameter = Parameter::real(
    "alpha",
    "0.7",
    0.0..=1.0,
    "The share of each probability that an iteration keeps; 1 turns learning off.",
);
const BETA: Parameter = Parameter::real(
    "beta",
    "0.6",
    0.0..=1.0,
    "A run ends when every cell has a digit more likely than this.",
);
const SAMPLES: Parameter =
    Parameter::whole("samples", "100", 1..=10_000, "Q: the grids drawn in each iteration.");
const ELITE: Parameter =
    Parameter::whole("elite", "10", 1..=10_000, "Q1: the cheapest grids, which are learnt from.");
const SELECTION: Parameter = Parameter::choice(
    "selection",
    "sort",
    &["sort", "groups"],
    "The elite is the best of all samples, or the best of each of Q1 groups.",
);
const SAMPLING: Parameter = Parameter::choice(
    "sampling",
    "both",
    &["permutations", "candidates", "both"],
    "Draw each box as a permutation, draw only digits that the givens allow, or both.",
);
const ITERATIONS: Parameter =
    Parameter::limit("iterations", "3000", "The most iterations of one run.");
const ZONES: Parameter = Parameter::choice(
    "zones",
    "3",
    &["0", "3", "9", "27", "none", "diagonal", "boxes", "all"],
    "The zones for partial restarts; at any size, each number means what its word does.",
);
const PARTIAL: Parameter = Parameter::choice(
    "partial",
    "fixed",
    &["fixed", "raised"],
    "A partial restart fixes its zone's digits, or raises their probabilities.",
);
const BOOST: Parameter = Parameter::real(
    "boost",
    "0.9",
    0.0..=1.0,
    "With partial=raised: the share of a cell's probability that moves to the zone's digit.",
);
const ATTEMPTS: Parameter = Parameter::limit(
    "attempts",
    "none",
    "The most attempts; each is a first run with its partial restarts.",
)
.untuned();
const ENUMERATE: Parameter = Parameter::whole(
    "enumerate",
    "off",
    1..=64,
    "Each attempt fixes the next permutation of this box; boxes count in reading order.",
)
.or(&["off", "auto"]);
const PROPAGATE: Parameter = Parameter::choice(
    "propagate",
    "off",
    &["off", "singles", "sampler"],
    "Place singles before each run, or also after each draw of a cell.",
);
const HIDDEN: Parameter =
    Parameter::flag("hidden", "true", "Propagation places hidden singles as well as naked ones.");
const FLOOR: Parameter = Parameter::real(
    "floor",
    "0",
    0.0..=0.1,
    "No candidate's probability falls below this. The paper has no floor.",
);
const KEEP: Parameter = Parameter::flag(
    "keep",
    "false",
    "The last elite competes with the new samples for the next. The paper does not keep it.",
);
const COST: Parameter = Cost::parameter("missing");

pub(super) const PARAMETERS: &[Parameter] = &[
    ALPHA, BETA, SAMPLES, ELITE, SELECTION, SAMPLING, ITERATIONS, ZONES, PARTIAL, BOOST, ATTEMPTS,
    ENUMERATE, PROPAGATE, HIDDEN, KERNEL, FLOOR, KEEP, COST,
];

pub(crate) struct Reseda {
    pub(super) alpha: f32,
    pub(super) beta: f32,
    pub(super) floor: f32,
    pub(super) keeps_elite: bool,
    pub(super) samples: usize,
    pub(super) elite: usize,
    pub(super) elite_by_groups: bool,
    pub(super) draws_permutations: bool,
    pub(super) draws_candidates: bool,
    pub(super) iterations: u64,
    pub(super) zones: Zones,
    /// `None` fixes a zone.
    pub(super) boost: Option<f32>,
    pub(super) attempts: u64,
    pub(super) enumerate: Enumerate,
    pub(super) propagate: Propagate,
    pub(super) hidden: bool,
    pub(super) kernel: KernelChoice,
    pub(super) cost: Cost,
}

#[derive(Clone, Copy)]
pub(super) enum Enumerate {
    Off,
    Auto,
    /// From 1.
    Box(usize),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Propagate {
    Off,
    Singles,
    Sampler,
}

impl Reseda {
    /// A bit for each digit that has a probability in this cell at the start.
    pub(super) const fn digits_for(&self, cell: &FreeCell) -> u64 {
        if self.draws_candidates { cell.candidates } else { cell.marks }
    }

    pub(super) fn from_arguments(arguments: &Arguments) -> Result<Self, Error> {
        use Zones::{All, Boxes, Diagonal};

        arguments.at_most(&ELITE, &SAMPLES)?;
        let zones = [Zones::None, Diagonal, Boxes, All, Zones::None, Diagonal, Boxes, All];
        Ok(Self {
            alpha: arguments.real(&ALPHA) as f32,
            beta: arguments.real(&BETA) as f32,
            floor: arguments.real(&FLOOR) as f32,
            keeps_elite: arguments.flag(&KEEP),
            samples: arguments.whole(&SAMPLES) as usize,
            elite: arguments.whole(&ELITE) as usize,
            elite_by_groups: arguments.pick(&SELECTION, [false, true]),
            draws_permutations: arguments.pick(&SAMPLING, [true, false, true]),
            draws_candidates: arguments.pick(&SAMPLING, [false, true, true]),
            iterations: arguments.limit(&ITERATIONS),
            zones: arguments.pick(&ZONES, zones),
            boost: arguments.pick(&PARTIAL, [None, Some(arguments.real(&BOOST) as f32)]),
            attempts: arguments.limit(&ATTEMPTS),
            enumerate: match arguments.number(&ENUMERATE) {
                Some(number) => Enumerate::Box(number as usize),
                None => arguments.pick(&ENUMERATE, [Enumerate::Off, Enumerate::Auto]),
            },
            propagate: arguments
                .pick(&PROPAGATE, [Propagate::Off, Propagate::Singles, Propagate::Sampler]),
            hidden: arguments.flag(&HIDDEN),
            kernel: KernelChoice::new(arguments),
            cost: Cost::new(arguments, &COST),
        })
    }
}
