//! A published figure beside ours, and the verdict.

use crate::page::{Cell, Figure, Tone, Unit};
use crate::report::share;
use crate::stats::{self, Bootstrap, LEVEL};
use crate::store::Run;

/// Figures that differ beyond chance are still close, up to this factor.
const CLOSE: f64 = 1.25;
/// Agreement means little if our interval is wider than this, as a difference of rates or a factor.
const WIDEST_RATE: f64 = 0.3;
const WIDEST_FACTOR: f64 = 3.0;
const FEWEST_VALUES: usize = 5;

pub(super) const RULES: &str = "A published figure is a sample too, so a verdict weighs both. Reproduced: the \
    difference could be chance (p of 0.05 or more, by Fisher's exact test for rates, and from bootstrap errors on a \
    log scale for the rest). Close: it is beyond chance, but within a factor of 1.25. Not reproduced: it is larger. \
    Inconclusive: our sample is too small or was cut short. About one figure in twenty will differ by chance alone, \
    and the errors of a minimum or a maximum are rough. Times from other machines get no verdict.";

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Verdict {
    Reproduced,
    Close,
    Higher,
    Lower,
    /// For a statement in words.
    Refuted,
    Inconclusive,
    /// The paper's time over ours.
    OtherMachine(f64),
    StandIn,
    /// The paper's other figures rule this one out.
    Impossible,
}

#[derive(Clone)]
pub(super) struct Claim {
    pub subject: String,
    pub published: Cell,
    pub ours: Figure,
    pub verdict: Verdict,
}

impl Verdict {
    fn of(p: f64, ours: f64, published: f64, is_precise: bool) -> Self {
        match ours / published {
            _ if p >= LEVEL && is_precise => Self::Reproduced,
            _ if p >= LEVEL => Self::Inconclusive,
            ratio if ratio > CLOSE => Self::Higher,
            ratio if ratio < CLOSE.recip() => Self::Lower,
            _ => Self::Close,
        }
    }

    pub const fn is_failure(self) -> bool {
        matches!(self, Self::Higher | Self::Lower | Self::Refuted)
    }

    pub fn cell(self) -> Cell {
        let (text, tone) = match self {
            Self::Reproduced => ("reproduced", Tone::Good),
            Self::Close => ("close", Tone::Fair),
            Self::Higher => ("not reproduced: higher", Tone::Bad),
            Self::Lower => ("not reproduced: lower", Tone::Bad),
            Self::Refuted => ("not reproduced", Tone::Bad),
            Self::Inconclusive => ("inconclusive", Tone::Plain),
            Self::OtherMachine(factor) if factor > 0.0 => {
                return format!("another machine; {} its speed", Unit::Factor.show(factor)).into();
            }
            Self::OtherMachine(_) => ("another machine", Tone::Plain),
            Self::StandIn => ("no verdict: stand-ins", Tone::Plain),
            Self::Impossible => ("the paper's figure is impossible", Tone::Plain),
        };
        Cell::Text(text.to_owned(), tone)
    }
}

impl Claim {
    /// `published` is successes and trials.
    pub fn rate(subject: impl Into<String>, published: [u64; 2], runs: &[Run]) -> Self {
        let successes = runs.iter().filter(|run| run.ending.is_success()).count();
        let (ours, theirs) =
            (share(successes, runs.len()), published[0] as f64 / published[1] as f64);
        let p = stats::fisher_exact([successes as u64, runs.len() as u64], published);
        let is_precise = ours.interval.is_some_and(|[low, high]| high - low <= WIDEST_RATE);
        let verdict = Verdict::of(p, ours.value, theirs, is_precise);
        Self { subject: subject.into(), published: Unit::Share.of(theirs).into(), ours, verdict }
    }

    /// A statistic of sorted values, which the paper took of `count` values.
    pub fn statistic(
        subject: impl Into<String>,
        (published, count): (f64, u64),
        values: &[f64],
        statistic: fn(&[f64]) -> f64,
    ) -> Self {
        let ours = Unit::Number.of(statistic(&stats::sorted(values.iter().copied())));
        if values.len() < FEWEST_VALUES {
            return Self::new(subject, Unit::Number.of(published), ours, Verdict::Inconclusive);
        }
        let bootstrap = Bootstrap::of(values, statistic);
        let error = bootstrap.log_error() * (1.0 + values.len() as f64 / count as f64).sqrt();
        Self::estimate(subject, published, ours.within(bootstrap.interval()), error)
    }

    /// `error` is that of the logarithm of the two figures' ratio.
    pub fn estimate(subject: impl Into<String>, published: f64, ours: Figure, error: f64) -> Self {
        let rounding = if published.fract() == 0.0 { 0.5 } else { 0.0 };
        let nearest = ours.value.clamp(published - rounding, published + rounding);
        let p = stats::two_sided_normal((ours.value / nearest).ln() / error);
        let is_precise = ours.interval.is_some_and(|[low, high]| high <= WIDEST_FACTOR * low);
        Self::new(
            subject,
            ours.unit.of(published),
            ours,
            Verdict::of(p, ours.value, published, is_precise),
        )
    }

    pub fn time(subject: impl Into<String>, published: f64, ours: Figure) -> Self {
        Self::new(
            subject,
            Unit::Seconds.of(published),
            ours,
            Verdict::OtherMachine(published / ours.value),
        )
    }

    /// It `holds`, does not, or is open.
    pub fn statement(
        subject: impl Into<String>,
        published: &str,
        ours: Figure,
        holds: Option<bool>,
    ) -> Self {
        let verdict = holds.map_or(Verdict::Inconclusive, |holds| {
            if holds { Verdict::Reproduced } else { Verdict::Refuted }
        });
        Self::new(subject, published, ours, verdict)
    }

    /// A statement that our figure lies above a bound, or below it.
    pub fn bound(
        subject: impl Into<String>,
        published: &str,
        ours: Figure,
        bound: f64,
        is_above: bool,
    ) -> Self {
        let side = ours
            .interval
            .and_then(|[low, high]| (low > bound || high < bound).then_some(low > bound));
        Self::statement(subject, published, ours, side.map(|side| side == is_above))
    }

    fn new(
        subject: impl Into<String>,
        published: impl Into<Cell>,
        ours: Figure,
        verdict: Verdict,
    ) -> Self {
        Self { subject: subject.into(), published: published.into(), ours, verdict }
    }

    /// Takes this verdict in place of its own, if the condition holds.
    pub fn unless(self, condition: bool, verdict: Verdict) -> Self {
        if condition { Self { verdict, ..self } } else { self }
    }
}

#[cfg(test)]
#[test]
fn a_verdict_weighs_both_samples() {
    let values: Vec<f64> = (0..200).map(|value| 80.0 + f64::from(value % 41)).collect();
    let verdict =
        |published, values: &[f64]| Claim::statistic("", published, values, stats::mean).verdict;
    assert_eq!(verdict((101.0, 100), &values), Verdict::Reproduced);
    assert_eq!(verdict((110.0, 100), &values), Verdict::Close);
    assert_eq!(verdict((110.0, 2), &values), Verdict::Reproduced);
    assert_eq!(verdict((200.0, 100), &values), Verdict::Lower);
    assert_eq!(verdict((50.0, 100), &values), Verdict::Higher);
    assert_eq!(verdict((50.0, 100), &values[..3]), Verdict::Inconclusive);
}
