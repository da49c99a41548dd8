//! From values to places along an axis, and its ticks.

use super::Unit;

const MOST_TICKS: usize = 9;

#[derive(Clone, Debug)]
pub(crate) struct Axis {
    pub title: String,
    scale: Scale,
    unit: Unit,
}

#[derive(Clone, Debug)]
enum Scale {
    Linear {
        starts_at_zero: bool,
    },
    Log,
    /// A value is a place in this list.
    Names(Vec<String>),
}

/// An axis that has been fitted to its values.
pub(super) struct Fitted {
    is_log: bool,
    /// After the logarithm, if any.
    ends: [f64; 2],
    pub ticks: Vec<(f64, String)>,
}

impl Axis {
    pub fn linear(title: &str, unit: Unit) -> Self {
        Self { title: title.to_owned(), scale: Scale::Linear { starts_at_zero: false }, unit }
    }

    pub fn from_zero(title: &str, unit: Unit) -> Self {
        Self { scale: Scale::Linear { starts_at_zero: true }, ..Self::linear(title, unit) }
    }

    pub fn log(title: &str, unit: Unit) -> Self {
        Self { scale: Scale::Log, ..Self::linear(title, unit) }
    }

    pub fn names(title: &str, names: Vec<String>) -> Self {
        Self { scale: Scale::Names(names), ..Self::linear(title, Unit::Number) }
    }

    pub(super) fn name_at(&self, value: f64) -> Option<&str> {
        let Scale::Names(names) = &self.scale else { return None };
        names.get(value as usize).map(String::as_str)
    }

    pub(super) fn fit(&self, values: impl Iterator<Item = f64>) -> Fitted {
        let is_log = matches!(self.scale, Scale::Log);
        let values = values.map(|value| if is_log { value.log10() } else { value });
        let ends = values.filter(|value| value.is_finite()).map(|value| [value; 2]);
        let [low, high] =
            ends.reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]).unwrap_or([0.0, 1.0]);
        let (ends, ticks) = match &self.scale {
            Scale::Linear { .. } if self.unit == Unit::Share => self.even_ticks(0.0, 1.0),
            Scale::Linear { starts_at_zero: true } => self.even_ticks(0.0, high),
            Scale::Linear { starts_at_zero: false } => self.even_ticks(low, high),
            Scale::Log => self.log_ticks(low, high),
            Scale::Names(names) => {
                let ticks = (0..).map(f64::from).zip(names.iter().cloned());
                (
                    [-0.5, names.len() as f64 - 0.5],
                    ticks.step_by(names.len().div_ceil(12).max(1)).collect(),
                )
            }
        };
        Fitted { is_log, ends, ticks }
    }

    fn even_ticks(&self, low: f64, high: f64) -> ([f64; 2], Vec<(f64, String)>) {
        let span = if high - low > 1e-9 * high.abs() { high - low } else { high.abs().max(1.0) };
        let power = 10_f64.powf((span / 6.0).log10().floor());
        let mut steps = [1.0, 2.0, 5.0].into_iter().map(|factor| factor * power);
        let step = steps.find(|step| span / step <= 6.001).unwrap_or(10.0 * power);
        // Threads and clues come in no halves.
        let is_whole = self.unit == Unit::Number
            && low >= 1.0
            && [low, high].iter().all(|end| end.fract() == 0.0);
        let step = if is_whole { step.max(1.0) } else { step };
        let first = (low / step + 1e-9).floor();
        let count = ((high / step - 1e-9).ceil() - first).max(1.0);
        let ticks = (0..=count as u32).map(|tick| (first + f64::from(tick)) * step);
        (
            [first * step, (first + count) * step],
            ticks.map(|tick| (tick, self.label(tick))).collect(),
        )
    }

    fn log_ticks(&self, low: f64, high: f64) -> ([f64; 2], Vec<(f64, String)>) {
        let factors: &[f64] = if high - low < 2.0 { &[1.0, 2.0, 5.0] } else { &[1.0] };
        let decades = low.floor() as i32 - 1..=high.ceil() as i32 + 1;
        let all: Vec<f64> = decades
            .flat_map(|decade| factors.iter().map(move |factor| factor * 10_f64.powi(decade)))
            .collect();
        let first = all.iter().rposition(|tick| tick.log10() <= low + 1e-9).unwrap_or(0);
        // A run that ends a hair after its timeout is not worth another decade.
        let last =
            all.iter().position(|tick| tick.log10() >= high - 0.02).unwrap_or(0).max(first + 1);
        let ticks = all[first..=last].iter().step_by((last - first + 1).div_ceil(MOST_TICKS));
        (
            [all[first].log10(), all[last].log10()],
            ticks.map(|&tick| (tick, self.label(tick))).collect(),
        )
    }

    fn label(&self, tick: f64) -> String {
        match [(1e9, "billion"), (1e6, "million")].into_iter().find(|(size, _)| tick >= *size) {
            Some((size, name)) if self.unit == Unit::Number => {
                format!("{} {name}", self.unit.show(tick / size))
            }
            _ => self.unit.show(tick),
        }
    }
}

impl Fitted {
    /// From 0 to 1. What lies beyond an end is put at that end.
    pub fn place(&self, value: f64) -> f64 {
        let value = if self.is_log { value.log10() } else { value };
        ((value - self.ends[0]) / (self.ends[1] - self.ends[0])).clamp(0.0, 1.0)
    }
}
