use super::{Grade, examine, human_time};
use crate::grid::{Grid, Shape};
use crate::logic::{Technique, Techniques};
use crate::run::{Options, Status};

/// The Explainer's rating for a puzzle that it cannot solve.
const BEYOND: u8 = 200;

/// How hard a puzzle is. Ratings are whole tenths, such as 7.2.
#[derive(Clone, Debug, PartialEq)]
pub struct Rating {
    pub(super) status: Status,
    pub(super) givens: Grid,
    pub(super) end: End,
    /// In tenths.
    pub(super) highest: u8,
    pub(super) ep: Option<u8>,
    pub(super) ed: Option<u8>,
    pub(super) techniques: Techniques,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum End {
    Finished,
    /// By the ceiling or the clock.
    Cut,
    /// The techniques that apply at this size are not enough.
    Stalled,
}

fn from_tenths(tenths: u8) -> f64 {
    f64::from(tenths) / 10.0
}

impl Rating {
    /// A rating with no figures.
    #[doc(hidden)]
    pub fn new(status: Status, givens: &Grid) -> Self {
        let (highest, ep, ed, techniques) = Default::default();
        Self { status, givens: givens.clone(), end: End::Cut, highest, ep, ed, techniques }
    }

    pub(super) fn add(&mut self, tenths: u8, has_placed: bool) {
        self.highest = self.highest.max(tenths);
        self.ed = self.ed.or(Some(tenths));
        self.ep = self.ep.or(has_placed.then_some(self.highest));
    }

    pub(super) fn stalled(mut self) -> Self {
        let shape = self.givens.shape();
        let mut lacking = Technique::all().filter(|technique| !technique.applies_to(shape));
        let beyond_a_variants = self.givens.variant_rule().map(|_| Technique::NestedDynamicChains);
        let Some(first) = lacking.next().or(beyond_a_variants) else {
            self.add(BEYOND, true);
            return Self { end: End::Finished, ..self };
        };
        Self { end: End::Stalled, highest: self.highest.max(first.tenths()), ..self }
    }

    /// The puzzle's status. Only a puzzle with a unique solution gets a rating. The status is
    /// unknown if time ran out.
    pub const fn status(&self) -> Status {
        self.status
    }

    /// The rating of the hardest step, which is the figure usually quoted for a puzzle. `None` if
    /// the puzzle was not rated to the end.
    pub fn er(&self) -> Option<f64> {
        (self.end == End::Finished).then(|| from_tenths(self.highest))
    }

    /// The rating of the hardest step up to the first digit placed.
    pub fn ep(&self) -> Option<f64> {
        self.ep.map(from_tenths)
    }

    /// The rating of the first step.
    pub fn ed(&self) -> Option<f64> {
        self.ed.map(from_tenths)
    }

    /// A lower bound, if the puzzle was not rated to the end. That happens at the rater's ceiling,
    /// at the timeout, or when the techniques cannot solve a large grid or a variant.
    pub fn lower_bound(&self) -> Option<f64> {
        (self.end != End::Finished && self.highest > 0).then(|| from_tenths(self.highest))
    }

    /// The grade, if it is certain. A puzzle that the techniques for its size cannot solve is
    /// extreme.
    pub fn grade(&self) -> Option<Grade> {
        let grade = if self.end == End::Stalled { Grade::Extreme } else { Grade::of(self.highest) };
        (self.end != End::Cut || grade == Grade::Extreme).then_some(grade)
    }

    /// Whether these are the ratings that Sudoku Explainer itself would give. It knows only classic
    /// 9x9 puzzles. Others are rated on the same scale, with the
    /// [techniques that apply](Technique::applies_to) to them.
    pub fn is_explainers(&self) -> bool {
        self.givens.shape() == Shape::CLASSIC && self.givens.variant_rule().is_none()
    }

    /// The techniques that were used, from the easiest to the hardest.
    pub fn techniques(&self) -> impl Iterator<Item = Technique> + use<> {
        let mut used: Vec<_> = self.techniques.iter().collect();
        used.sort_by_cached_key(|technique| usize::from(technique.tenths()));
        used.into_iter()
    }

    /// An estimate of the time that a practised player takes, in whole seconds. It is for 9x9 puzzles
    /// whose givens alone settle them, and is a rough guess above a rating of about 3. It is worked
    /// out on each call, which takes under a millisecond.
    pub fn human_seconds(&self) -> Option<f64> {
        if self.er() == Some(0.0) && self.is_explainers() {
            return Some(0.0);
        }
        self.human_time_terms().map(human_time::seconds)
    }

    /// For the tool that fits [`Self::human_seconds`]; not part of the stable interface.
    #[doc(hidden)]
    pub fn human_time_terms(&self) -> Option<[f64; 5]> {
        let rating = self.er().filter(|&rating| rating > 0.0)?;
        self.givens.as_classic()?;
        let outcome = examine(&self.givens.clone().into(), &Options::new());
        let solution = outcome.solution().filter(|_| outcome.status() == Status::Unique)?;
        Some(human_time::terms(&self.givens, solution, rating))
    }
}
