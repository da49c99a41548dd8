//! The difficulty that is asked for, and how far a puzzle is from it.

use std::ops::RangeInclusive;

use super::Generator;
use crate::Error;
use crate::grid::{Puzzle, Shape};
use crate::logic::Technique::{self, *};
use crate::logic::{Board, Ladder, Stopped};
use crate::run::Run;

/// Ratings in tenths.
type Span = RangeInclusive<u8>;

/// No known puzzle rates higher. A range that reaches it has no top.
const HIGHEST: u8 = 119;
const OPEN: u8 = u8::MAX;

/// Techniques whose steps look alike, so that a puzzle with one may have a neighbour with another.
const KIN: [&[Technique]; 6] = [
    &[NakedTriple, NakedQuad],
    &[HiddenTriple, HiddenQuad],
    &[Swordfish, Jellyfish, Squirmbag],
    &[UniqueRectangle, UniqueLoop],
    &[FinnedXWing, FinnedSwordfish, FinnedJellyfish],
    &[AlignedPairExclusion, AlignedTripleExclusion],
];

/// The gap of a puzzle that has no step like the wanted one.
const NO_LEAD: u32 = 12;
/// The cost of each unit of the gap; a puzzle that is too hard costs up to this.
pub(super) const GAP_COST: u32 = 100;

#[derive(Clone)]
pub(super) struct Target {
    pub lowest: u8,
    pub highest: u8,
    technique: Option<Technique>,
    /// The techniques whose steps lead towards it.
    leads: Vec<Technique>,
}

/// How a puzzle stands to the target.
#[derive(Clone, Copy)]
pub(super) struct Verdict {
    /// Zero if it will do.
    pub cost: u32,
    pub is_too_hard: bool,
    /// A hash of the blanks at the step that came nearest. Many neighbours come to the same position.
    pub lead: u64,
}

/// The ratings that a technique's steps can have.
fn span(technique: Technique) -> Span {
    let top = match technique {
        UniqueRectangle => 48,
        UniqueLoop => 51,
        Bug => 61,
        XCycle | YCycle | XChain => 70,
        XyCycle | ForcingChain => 78,
        Nishio => 82,
        CellForcingChains | RegionForcingChains => 87,
        DynamicChains => 96,
        _ if technique.tenths() >= DynamicChainsPlus.tenths() => HIGHEST,
        HiddenSingle => 15,
        _ => technique.tenths(),
    };
    // Multiple chains that are shorter than this are patterns of a lower rung.
    let is_multiple = [CellForcingChains, RegionForcingChains].contains(&technique);
    technique.tenths() + if is_multiple { 2 } else { 0 }..=top
}

/// Whether a rating's steps can ever be of this technique.
fn occurs(technique: Technique, shape: Shape) -> bool {
    technique.applies_to(shape)
        && match technique {
            // In a band of three boxes, direct pointing finds the same digit first.
            DirectClaiming => shape.box_height().max(shape.box_width()) > 3,
            // Its complement is a smaller fish.
            Squirmbag => shape.side() >= 10,
            _ => shape.side() > 4 || technique.tenths() <= HiddenSingle.tenths(),
        }
}

fn is_on_scale(tenths: u8, shape: Shape) -> bool {
    let mut known = Technique::all().iter().filter(|t| t.is_explainers() && occurs(**t, shape));
    known.any(|&technique| span(technique).contains(&tenths)) && ![13, 14].contains(&tenths)
}

fn decimal(tenths: u8) -> String {
    format!("{:.1}", f64::from(tenths) / 10.0)
}

fn asked_span(request: &Generator) -> Result<Option<Span>, Error> {
    let grade = request.grade.map(|grade| grade.tenths());
    let Some(range) = &request.rating else { return Ok(grade) };
    let (&low, &high) = (range.start(), range.end());
    if !(0.0..=high).contains(&low) {
        return Err(Error::new(format!("the range of ratings from {low} to {high} is empty")));
    }
    let (lowest, highest) = ((low * 10.0 - 1e-6).ceil() as u8, (high * 10.0 + 1e-6) as u8);
    let mut scale = (0..=HIGHEST).filter(|&tenths| is_on_scale(tenths, request.shape));
    if !scale.clone().any(|tenths| (lowest..=highest).contains(&tenths)) {
        let around = [scale.clone().rfind(|&t| t < lowest), scale.find(|&t| t > highest)];
        let around: Vec<_> = around.into_iter().flatten().map(decimal).collect();
        let range = if low == high { format!("{low}") } else { format!("from {low} to {high}") };
        let (shape, around) = (request.shape, around.join(" and "));
        return Err(Error::new(format!(
            "no {shape} puzzle rates {range}; the nearest on the scale: {around}"
        )));
    }
    let grade = grade.unwrap_or(0..=OPEN);
    let span = lowest.max(*grade.start())..=highest.min(*grade.end());
    if (span.clone()).any(|tenths| is_on_scale(tenths, request.shape)) {
        Ok(Some(span))
    } else {
        Err(Error::new("the range of ratings lies outside the grade"))
    }
}

impl Target {
    pub fn new(request: &Generator, fewest_clues: usize) -> Result<Option<Self>, Error> {
        let (shape, technique) = (request.shape, request.technique);
        let Some(asked) = asked_span(request)?.or(technique.map(Self::nothing_harder)) else {
            return Ok(None);
        };
        let (lowest, highest) = asked.into_inner();
        let highest = if highest >= HIGHEST && (shape.side() <= 9 || request.rating.is_none()) {
            OPEN
        } else {
            highest.min(HIGHEST)
        };
        // A large grid that its techniques do not solve is extreme.
        let may_stall = highest == OPEN && shape.side() > 9;
        let reason = match technique {
            Some(technique) if !occurs(technique, shape) => {
                format!("no {shape} puzzle is solved with {technique}")
            }
            Some(technique) if technique.tenths() > highest => {
                let (own, top) = (decimal(technique.tenths()), decimal(highest));
                format!(
                    "{technique} rates {own} or more, but the puzzles are to rate at most {top}"
                )
            }
            None if !may_stall && !(lowest..=highest).any(|tenths| is_on_scale(tenths, shape)) => {
                format!("no {shape} puzzle has that grade")
            }
            // With fewer than six blanks, some house has just one or the solution is not unique.
            _ if shape.cell_count() - fewest_clues < if lowest > 10 { 6 } else { 1 } => {
                format!("a puzzle with {fewest_clues} clues has too few blanks for that difficulty")
            }
            _ if highest < 12 && request.is_minimal && shape.side() > 4 => {
                "a puzzle that rates 1.0 has many clues, and is not minimal".to_owned()
            }
            _ => return Ok(Some(Self::between(lowest, highest, technique))),
        };
        Err(Error::new(reason))
    }

    pub fn between(lowest: u8, highest: u8, technique: Option<Technique>) -> Self {
        let is_wanted = |own: Technique| {
            let overlaps = *span(own).start() <= highest && lowest <= *span(own).end();
            technique.map_or(overlaps, |technique| own == technique)
        };
        let is_lead = |own: &Technique| {
            let mut kin = KIN.iter().filter(|kin| kin.contains(own)).copied().flatten();
            is_wanted(*own) || kin.any(|&other| is_wanted(other))
        };
        let leads = Technique::all().iter().copied().filter(is_lead).collect();
        Self { lowest, highest, technique, leads }
    }

    /// From a technique's rating to just below the next rung that its own steps do not outgrow.
    fn nothing_harder(technique: Technique) -> Span {
        let own = technique.tenths();
        let reach = if own >= XCycle.tenths() { own + 2 } else { own };
        let next = Technique::all().iter().map(|other| other.tenths()).find(|&other| other > reach);
        // A named pattern stands in for a chain in the rating.
        let lowest = if technique.is_explainers() { own } else { XCycle.tenths() };
        match next {
            _ if !technique.is_explainers() => lowest..=*span(ForcingChain).end(),
            Some(next) if own < DynamicChainsPlus.tenths() => lowest..=next - 1,
            _ => lowest..=OPEN,
        }
    }

    /// The puzzle is proper. If the run is interrupted, the verdict means nothing.
    pub fn judge(&self, puzzle: &Puzzle, run: &Run) -> Verdict {
        let rated = Some(self.technique).flatten().filter(|technique| technique.is_explainers());
        let explained = self.technique.filter(|_| self.highest > AlignedPairExclusion.tenths());
        let by_rating = self.walk(Ladder::rating(), rated, self.lowest, self.highest, puzzle, run);
        match explained {
            Some(technique) if by_rating.cost == 0 => {
                let is_hardest = !technique.is_explainers()
                    && self.lowest == XCycle.tenths()
                    && self.highest == *span(ForcingChain).end();
                let ceiling = if is_hardest { SimpleColouring.tenths() } else { OPEN };
                let verdict = self.walk(Ladder::explaining(), explained, 0, ceiling, puzzle, run);
                Verdict { is_too_hard: false, ..verdict }
            }
            Some(_) => Verdict { cost: by_rating.cost + 2 * NO_LEAD * GAP_COST, ..by_rating },
            None => by_rating,
        }
    }

    /// Solves with no step above `highest`, and looks for `technique` and a step of at least `lowest`.
    fn walk(
        &self,
        ladder: &Ladder,
        technique: Option<Technique>,
        lowest: u8,
        highest: u8,
        puzzle: &Puzzle,
        run: &Run,
    ) -> Verdict {
        let (mut board, mut lead) = (Board::new(puzzle), 0);
        let mut gaps =
            [lowest > 0, technique.is_some()].map(|is_open| u32::from(is_open) * NO_LEAD);
        // With no top, it is enough to know that nothing below `lowest` will do.
        let ceiling =
            if highest == OPEN && technique.is_none() { lowest.saturating_sub(1) } else { highest };
        while board.blanks() > 0 && (highest < OPEN || gaps != [0, 0]) {
            let finding = match ladder.next(&board, ceiling, run) {
                Ok(Some(finding)) => finding,
                Ok(None) | Err(Stopped(_)) if highest == OPEN && technique.is_none() => {
                    return Verdict { cost: 0, is_too_hard: false, lead };
                }
                _ => break,
            };
            let miss = u32::from(
                lowest.saturating_sub(finding.tenths) + finding.tenths.saturating_sub(highest),
            );
            let gap = miss.min(NO_LEAD - 2);
            if gap < gaps[0] && (miss == 0 || self.leads.contains(&finding.technique)) {
                let blanks = board.grid().digits().iter().map(|&digit| u64::from(digit == 0));
                (gaps[0], lead) =
                    (gap, blanks.fold(0, |hash, bit| (hash ^ bit).wrapping_mul(0x9E37_79B9)));
            }
            if finding.tenths > highest {
                break;
            } else if self.leads.contains(&finding.technique) {
                gaps[1] =
                    gaps[1].min(if Some(finding.technique) == technique { 0 } else { NO_LEAD / 2 });
            }
            finding.apply(&mut board);
        }
        let is_too_hard = board.blanks() > 0 && highest < OPEN;
        let left =
            (board.blanks() * GAP_COST as usize).div_ceil(puzzle.shape().cell_count()) as u32;
        Verdict {
            cost: (gaps[0] + gaps[1]) * GAP_COST + if is_too_hard { left } else { 0 },
            is_too_hard,
            lead,
        }
    }
}
