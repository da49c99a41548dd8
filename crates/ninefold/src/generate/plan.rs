//! A request that has been checked, and is not known to be impossible.

use std::ops::RangeInclusive;
use std::sync::{Arc, Mutex};

use super::request::{Method, Request};
use super::target::Target;
use super::variants::VariantPlan;
use crate::Error;
use crate::analysis::Excluded;
use crate::grid::{Cell, Shape, Symmetry, Topology};
use crate::solver::Solver;

const LARGEST_SIDE: usize = 25;

pub(super) struct Plan {
    pub shape: Shape,
    /// The groups of cells that the symmetry maps to each other. Each is all clues or all blanks.
    pub orbits: Vec<Vec<usize>>,
    pub clues: RangeInclusive<usize>,
    /// Digging stops at this many clues.
    pub floor: usize,
    /// By cell: whether it is a clue.
    pub pattern: Option<Vec<bool>>,
    pub target: Option<Target>,
    /// Minimal puzzles are insisted on.
    pub is_minimal: bool,
    /// The user's choice of a solver to make the puzzles, if it is not the default.
    pub solver: Option<Solver>,
    pub method: Method,
    pub agreement: usize,
    /// Whether two puzzles may come out equivalent.
    pub may_repeat: bool,
    pub excluded: Option<Arc<Mutex<Excluded>>>,
    /// If the puzzles have further rules, this takes the place of all the above.
    pub variant: Option<VariantPlan>,
}

fn refuse<T>(reason: impl Into<String>) -> Result<T, Error> {
    Err(Error::new(reason))
}

impl Plan {
    pub fn new(request: &Request) -> Result<Self, Error> {
        if request.shape.side() > LARGEST_SIDE {
            return refuse(format!("puzzles are made up to 25x25, not {}", request.shape));
        }
        let blank = VariantPlan::blank(request)?;
        if request.variants.is_empty() && blank.rule_set().is_none() && blank.shape().has_boxes() {
            return Self::classic(&Request { shape: blank.shape(), ..request.clone() });
        }
        Ok(Self {
            shape: blank.shape(),
            orbits: Vec::new(),
            clues: 0..=0,
            floor: 0,
            pattern: None,
            target: None,
            is_minimal: false,
            solver: None,
            method: Method::Dig,
            agreement: 0,
            may_repeat: false,
            excluded: request.excluded.clone(),
            variant: Some(VariantPlan::new(request, &blank)?),
        })
    }

    fn classic(request: &Request) -> Result<Self, Error> {
        let &Request { shape, symmetry, is_minimal, method, agreement, .. } = request;
        if !(1..=1000).contains(&agreement) {
            return refuse(format!("the runs that must agree are 1 to 1000, not {agreement}"));
        }
        if is_minimal && method == Method::PlaceOnly {
            return refuse("place-only takes no clue out, so it cannot make minimal puzzles");
        }
        let (orbits, cells) = (symmetry.orbits(shape), shape.cell_count());
        let pattern = request
            .pattern
            .as_ref()
            .map(|cells| check_pattern(cells, shape, symmetry, &orbits))
            .transpose()?;
        let mut clues = request.clues.clone().unwrap_or(0..=cells);
        if let Some(pattern) = &pattern {
            let count = pattern.iter().filter(|&&is_clue| is_clue).count();
            if !clues.contains(&count) {
                return refuse(format!(
                    "the pattern has {count} clues, which is outside the range"
                ));
            } else if method != Method::Dig {
                return refuse("with a pattern, clues cannot be placed at random");
            }
            clues = count..=count;
        }
        check_clues(&clues, shape, &orbits)?;
        let fewest = *clues.start();
        let target = Target::new(request)?;
        if let Some(target) = &target {
            // With fewer than six blanks, some house has just one, or the solution is not unique.
            if cells - fewest < if target.needs_more_than_full_houses() { 6 } else { 1 } {
                return refuse(format!("{fewest} clues leave too few blanks for that difficulty"));
            } else if target.allows_only_full_houses()
                && (is_minimal || *clues.end() * 2 < cells)
                && shape.side() >= 9
            {
                return refuse("a puzzle that rates 1.0 has clues in most of its cells");
            }
        }

        // Minimal puzzles with more clues than this share are rare.
        let percent = if symmetry == Symmetry::None { 35 } else { 40 };
        if is_minimal && fewest * 2 > cells + shape.side().saturating_sub(9) * shape.side() / 4 {
            return refuse(format!("no minimal {shape} puzzle with {fewest} clues can be found"));
        }
        let needs_more = !is_minimal && (fewest * 100 > cells * percent || shape.side() > 9);
        let solver = (!request.solver.is_exact() || method != Method::Dig)
            .then(|| request.solver.without_portfolio());
        let is_plain =
            target.is_none() && request.clues.is_none() && pattern.is_none() && solver.is_none();
        Ok(Self {
            shape,
            orbits,
            clues: fewest..=cells.min(*clues.end()),
            floor: if needs_more && pattern.is_none() { fewest } else { 0 },
            pattern,
            target,
            is_minimal,
            solver,
            method,
            agreement,
            may_repeat: shape == Shape::CLASSIC && !is_plain,
            excluded: request.excluded.clone(),
            variant: None,
        })
    }

    pub fn is_symmetric(&self) -> bool {
        self.orbits.len() < self.shape.cell_count()
    }

    /// How many clues are too many or too few.
    pub fn clue_gap(&self, clues: usize) -> usize {
        clues.saturating_sub(*self.clues.end()) + self.clues.start().saturating_sub(clues)
    }
}

fn check_clues(
    clues: &RangeInclusive<usize>,
    shape: Shape,
    orbits: &[Vec<usize>],
) -> Result<(), Error> {
    let (&fewest, &most, cells) = (clues.start(), clues.end(), shape.cell_count());
    let (least, reason) = match shape.side() {
        4 => (4, "has"),
        6 => (8, "has"),
        8 => (14, "is known with"),
        9 => (17, "has"),
        // A little below the fewest that digging gives.
        side => (cells * (20 + side * 4 / 5) / 100, "can be made with"),
    };
    if fewest > most {
        return refuse(format!("the range of clues from {fewest} to {most} is empty"));
    } else if fewest > cells {
        return refuse(format!("a {shape} grid has only {cells} cells"));
    } else if most < least {
        return refuse(format!("no proper {shape} puzzle {reason} fewer than {least} clues"));
    }
    let mut is_possible = vec![false; cells + 1];
    is_possible[0] = true;
    for size in orbits.iter().map(Vec::len) {
        (size..=cells).rev().for_each(|count| is_possible[count] |= is_possible[count - size]);
    }
    if is_possible[fewest.max(least)..=most.min(cells)].contains(&true) {
        return Ok(());
    }
    let next = (most..cells).find(|&count| is_possible[count]).unwrap_or(cells);
    refuse(format!("the symmetry allows no number of clues in that range; the next is {next}"))
}

fn check_pattern(
    cells: &[Cell],
    shape: Shape,
    symmetry: Symmetry,
    orbits: &[Vec<usize>],
) -> Result<Vec<bool>, Error> {
    let (mut pattern, side) = (vec![false; shape.cell_count()], shape.side());
    for &cell in cells {
        pattern[shape.index_of(cell)?] = true;
    }
    for orbit in orbits {
        if let [Some(&clue), Some(&blank)] =
            [true, false].map(|kind| orbit.iter().find(|&&cell| pattern[cell] == kind))
        {
            let [clue, blank] = [clue, blank].map(|cell| shape.cell_at(cell));
            return refuse(format!(
                "the pattern breaks the symmetry {symmetry}: {clue} is a clue, but {blank} is not"
            ));
        }
    }
    for (first, group, name) in
        [(0, shape.box_height(), "rows"), (side, shape.box_width(), "columns")]
    {
        let empty: Vec<_> = (0..side)
            .filter(|line| {
                Topology::of(shape)
                    .house(first + line)
                    .iter()
                    .all(|&cell| !pattern[usize::from(cell)])
            })
            .collect();
        if let Some(pair) = empty.windows(2).find(|pair| pair[0] / group == pair[1] / group) {
            let [a, b] = [pair[0] + 1, pair[1] + 1];
            return refuse(format!(
                "the pattern leaves {name} {a} and {b} empty, so they could swap in any solution"
            ));
        }
    }
    Ok(pattern)
}
