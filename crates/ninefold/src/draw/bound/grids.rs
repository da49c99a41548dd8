//! How many puzzles or answers share a page of a bound book.

use super::press::{Press, STRETCH};
use crate::draw::contents::Entry;
use crate::draw::scene::Scene;
use crate::draw::section::{Plan, Section};
use crate::draw::trim::INCH;

/// Nobody can write in a cell of under 5 mm.
const LEAST_CELL: f32 = 14.0;

/// The width at which a scene's smallest text can be printed.
pub fn least_width(press: Press, entry: &Entry, scene: &Scene) -> f32 {
    entry.span(scene) * press.least / (STRETCH * scene.smallest_text())
}

pub fn least_answer_width(press: Press, entry: &Entry) -> f32 {
    entry.givens.shape().side() as f32 * press.least / entry.digit_size()
}

/// What one puzzle needs of its page.
pub struct Needs {
    pub caption: Vec<String>,
    least_width: f32,
    /// As in a bookshop, with room for notes in each cell.
    pleasant_width: f32,
}

impl Needs {
    /// The `known` rules are those that the reader has been told.
    pub fn new(press: Press, entry: &Entry, known: &[String]) -> Self {
        let scene = entry.scene(false);
        let cell = match scene.smallest_text() {
            _ if press.is_large_print => 40.0,
            ..0.4 => 33.0,
            _ => 26.0,
        };
        // Its number and its grade must fit above it too.
        let least_width = least_width(press, entry, &scene)
            .max(LEAST_CELL * entry.span(&scene))
            .max(12.5 * press.small);
        let pleasant_width = least_width.max(cell * entry.span(&scene));
        let rules = Vec::from_iter(scene.captions.into_iter().filter(|rule| !known.contains(rule)));
        let stop =
            if rules.is_empty() || entry.label.ends_with(['.', '!', '?']) { "" } else { "." };
        let label = (!entry.label.is_empty()).then(|| format!("{}{stop}", entry.label));
        Self { caption: label.into_iter().chain(rules).collect(), least_width, pleasant_width }
    }
}

/// Up to so many columns and rows. Those with the most grids come first, and of those the one with the widest.
fn plans(press: Press, [columns, rows]: [usize; 2], number_size: f32, gap: f32) -> Vec<Plan> {
    let plan = |columns, rows| Plan {
        columns,
        rows,
        number_size,
        caption_size: press.small,
        gap,
        corner: [0.0; 2],
        size: press.area(),
    };
    let mut all = Vec::from_iter(
        (1..=columns).flat_map(|columns| (1..=rows).map(move |rows| plan(columns, rows))),
    );
    all.sort_by(|a, b| {
        b.per_page().cmp(&a.per_page()).then(b.grid_width(0).total_cmp(&a.grid_width(0)))
    });
    all
}

/// The error has the index of a puzzle that does not fit, and says why.
pub fn arrange_puzzles(
    press: Press,
    needs: &[Needs],
    per_page: Option<usize>,
) -> Result<Section, (usize, String)> {
    let plans = plans(press, [3, 3], 1.2 * press.body, 20.0);
    let with = |plan, width: fn(&Needs) -> f32| {
        Section::new(
            needs.iter().map(|own| (&own.caption, width(own))),
            plan,
            press.measures.regular,
        )
    };
    let mut pleasant =
        plans.iter().filter(|plan| per_page.is_none() && [6, 4, 2].contains(&plan.per_page()));
    if let Some(section) = pleasant.find_map(|&plan| with(plan, |own| own.pleasant_width).ok()) {
        return Ok(section);
    }
    let count = per_page.unwrap_or(1);
    let plan = *plans
        .iter()
        .find(|plan| plan.per_page() == count)
        .expect("there is a plan for each allowed count");
    with(plan, |own| own.least_width).map_err(|index| {
        let (least, room) = (needs[index].least_width, plan.grid_width(0).max(0.0));
        let cause = match least > room {
            true => format!(
                "its grid needs {:.2} inches, and has {:.2} with {count} on a page",
                least / INCH,
                room / INCH
            ),
            false => format!("its caption leaves its grid no room with {count} on a page"),
        };
        (index, cause)
    })
}

/// As many on a page as can be read with ease. An answer always fits where its puzzle did.
pub fn arrange_answers(press: Press, entries: &[Entry]) -> Section {
    let ease = if press.is_large_print { 1.0 } else { 1.15 };
    let least = entries
        .iter()
        .map(|entry| ease * least_answer_width(press, entry))
        .fold(8.5 * press.small, f32::max);
    let plans = plans(press, [4, 5], press.small, 14.0);
    let plan =
        plans.iter().find(|plan| plan.grid_width(0) >= least).unwrap_or(&plans[plans.len() - 1]);
    Section {
        plan: *plan,
        pages: entries.len().div_ceil(plan.per_page()),
        captions: vec![Vec::new(); entries.len()],
    }
}
