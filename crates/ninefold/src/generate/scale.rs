//! Which ratings and techniques a puzzle can have, and the refusal of the others.

use std::ops::RangeInclusive;

use super::request::Request;
use crate::Error;
use crate::grid::Shape;
use crate::logic::Technique::{self, *};

/// Ratings in tenths.
pub(super) type Span = RangeInclusive<u8>;

/// No known puzzle rates higher.
const HIGHEST: u8 = 119;
/// The end of a span that has no top.
pub(super) const OPEN: u8 = u8::MAX;
/// The top of the grade `hard`, which a puzzle above 9x9 keeps to unless something else is asked for.
/// Nothing up to here assumes that the solution is unique.
pub(super) const PLAYABLE: u8 = 40;

/// The ratings that a technique's steps can have.
pub(super) fn span(technique: Technique) -> Span {
    let top = match technique {
        HiddenSingle => 15,
        UniqueRectangle => 48,
        UniqueLoop => 51,
        Bug => 61,
        XCycle | YCycle | XChain => 70,
        XyCycle | ForcingChain => 78,
        Nishio => 82,
        // Shorter ones are patterns of a lower rung.
        CellForcingChains | RegionForcingChains => return 82..=87,
        DynamicChains => 96,
        _ if technique.tenths() >= DynamicChainsPlus.tenths() => HIGHEST,
        _ => technique.tenths(),
    };
    technique.tenths()..=top
}

/// Whether a puzzle of this shape can need the technique.
fn occurs(technique: Technique, shape: Shape) -> bool {
    technique.applies_to(shape)
        && Technique::all().any(|classic| classic == technique)
        && match technique {
            // In a band of up to three boxes, direct pointing finds the same digit first.
            DirectClaiming => shape.box_height().max(shape.box_width()) > 3,
            // Its complement is a smaller fish.
            Squirmbag => shape.side() >= 10,
            _ => shape.side() > 4 || technique.tenths() <= HiddenSingle.tenths(),
        }
}

fn ratings(shape: Shape) -> Vec<u8> {
    let all = Technique::all();
    let mut spans: Vec<_> =
        all.filter(|&t| t.is_explainers() && occurs(t, shape)).map(span).collect();
    // A long loop with a quad is too rare to steer a search, but it is on the scale.
    spans.extend(occurs(UniqueLoop, shape).then_some(53..=53));
    // A hidden single rates 1.2 or 1.5.
    let is_known =
        |tenths: &u8| spans.iter().any(|span| span.contains(tenths)) && !(13..=14).contains(tenths);
    (0..=HIGHEST).filter(is_known).collect()
}

fn decimal(tenths: u8) -> String {
    format!("{:.1}", f64::from(tenths) / 10.0)
}

fn in_tenths(range: &RangeInclusive<f64>) -> Result<Span, String> {
    let (&low, &high) = (range.start(), range.end());
    if !(0.0..=high).contains(&low) {
        return Err(format!("the range of ratings from {low} to {high} is empty"));
    }
    Ok((low * 10.0 - 1e-6).ceil() as u8..=(high * 10.0 + 1e-6) as u8)
}

fn check_rating(range: &RangeInclusive<f64>, shape: Shape) -> Result<Span, String> {
    let (&low, &high, scale) = (range.start(), range.end(), ratings(shape));
    let (lowest, highest) = in_tenths(range)?.into_inner();
    if scale.iter().any(|tenths| (lowest..=highest).contains(tenths)) {
        return Ok(lowest..=if highest >= HIGHEST && shape.side() <= 9 {
            OPEN
        } else {
            highest.min(HIGHEST)
        });
    }
    let around = [scale.iter().rfind(|&&t| t < lowest), scale.iter().find(|&&t| t > highest)];
    let around: Vec<_> = around.into_iter().flatten().copied().map(decimal).collect();
    let range = if low == high { format!("{low}") } else { format!("from {low} to {high}") };
    Err(format!(
        "no {shape} puzzle rates {range}; the nearest on the scale: {}",
        around.join(" and ")
    ))
}

/// The ratings that the grade and the range leave, if either is asked for.
pub(super) fn asked_span(request: &Request) -> Result<Option<Span>, Error> {
    let (shape, grade) = (request.shape, request.grade.map(|grade| grade.tenths()));
    let rating = request.rating.as_ref().map(|range| check_rating(range, shape));
    let spans = [grade, rating.transpose().map_err(Error::new)?].into_iter().flatten();
    let span = spans.reduce(|a, b| *a.start().max(b.start())..=*a.end().min(b.end()));
    // A large grid that its techniques do not solve is extreme.
    let is_possible = |span: &Span| {
        ratings(shape).iter().any(|tenths| span.contains(tenths))
            || (*span.end() == OPEN && shape.side() > 9)
    };
    let top = span.as_ref().map_or(OPEN, |span| *span.end());
    Err(Error::new(match request.technique {
        _ if !span.iter().all(is_possible) => match request.rating {
            Some(_) => "the range of ratings lies outside the grade".to_owned(),
            None => format!("no {shape} puzzle has that grade"),
        },
        Some(technique) if !occurs(technique, shape) => {
            let kind = if Technique::all().any(|own| own == technique) { "" } else { "classic " };
            format!("no {kind}{shape} puzzle needs {technique}")
        }
        Some(technique) if least_rating_with(technique) > top => {
            let (own, top) = (decimal(least_rating_with(technique)), decimal(top));
            format!("a puzzle that needs {technique} rates {own} or more, and not at most {top}")
        }
        _ => return Ok(span),
    }))
}

/// The same for a variant, if a grade, a range or a technique is asked for. Which ratings a variant can
/// have is not known.
pub(super) fn variant_span(request: &Request, shape: Shape) -> Result<Option<Span>, Error> {
    let mut spans = Vec::from_iter(request.grade.map(|grade| grade.tenths()));
    if let Some(range) = &request.rating {
        let (lowest, highest) = in_tenths(range).map_err(Error::new)?.into_inner();
        spans.push(lowest..=if highest >= HIGHEST { OPEN } else { highest });
    }
    let asked = spans.into_iter().reduce(|a, b| *a.start().max(b.start())..=*a.end().min(b.end()));
    let topped = |technique: Technique| match technique {
        Contradiction => 0..=OPEN,
        CageCombinations | ThermometerBounds | ArrowBounds | CluePruning | InnieOutie => 0..=25,
        _ => 0..=*span(technique).end().max(&15),
    };
    let Some(span) = asked.or(request.technique.map(topped)) else { return Ok(None) };
    let least = request.technique.filter(|&own| own != NakedSingle).map_or(10, Technique::tenths);
    if span.is_empty() || *span.start() > HIGHEST {
        Err(Error::new(format!(
            "no {shape} puzzle has a rating that is in the range and the grade"
        )))
    } else if *span.end() < least {
        Err(Error::new(format!(
            "such a puzzle rates {} or more, and not at most {}",
            decimal(least),
            decimal(*span.end())
        )))
    } else {
        Ok(Some(span))
    }
}

/// In the rating, a chain stands in for a pattern that the Explainer does not know.
fn least_rating_with(technique: Technique) -> u8 {
    if technique.is_explainers() { *span(technique).start() } else { XCycle.tenths() }
}

/// The ratings of puzzles that need this technique and none on a higher rung.
pub(super) fn span_topped_by(technique: Technique) -> Span {
    let own = technique.tenths();
    // Chains outgrow the rungs just above them.
    let reach = if own >= XCycle.tenths() { own + 2 } else { own };
    let next = Technique::all().map(|other| other.tenths()).find(|&other| other > reach);
    least_rating_with(technique)..=match next {
        _ if !technique.is_explainers() => *span(ForcingChain).end(),
        Some(next) if own < DynamicChainsPlus.tenths() => next - 1,
        _ => OPEN,
    }
}
