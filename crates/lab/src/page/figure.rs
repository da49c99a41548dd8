//! Numbers as people read them.

use std::fmt;

use ninefold_operations::grouped;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unit {
    /// Three significant digits, or all of a whole part.
    Number,
    Seconds,
    /// From 0 to 1, shown as a percentage.
    Share,
    /// Two decimals, as for a rank or a correlation.
    Decimal,
    Probability,
    Factor,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Figure {
    pub unit: Unit,
    /// NaN if there is none.
    pub value: f64,
    pub interval: Option<[f64; 2]>,
    /// Unfinished runs went into it, so the true figure is at least this.
    pub is_censored: bool,
}

impl Unit {
    pub const fn of(self, value: f64) -> Figure {
        Figure { unit: self, value, interval: None, is_censored: false }
    }

    pub fn show(self, value: f64) -> String {
        match self {
            _ if value.is_nan() => "–".to_owned(),
            _ if value.is_infinite() => "∞".to_owned(),
            Self::Number => significant(value),
            Self::Seconds => {
                let units = [(1.0, "s"), (1e-3, "ms"), (1e-6, "µs"), (1e-9, "ns")];
                let fits = |&(size, _): &(f64, _)| value >= 0.9995 * size || value == 0.0;
                let (size, name) = units.into_iter().find(fits).unwrap_or(units[3]);
                format!("{} {name}", significant(value / size))
            }
            // Rounding must not hide the one failure in a million, or the one success.
            Self::Share if (0.9995..1.0).contains(&value) => ">99.9%".to_owned(),
            Self::Share if value > 0.0 && value < 0.0005 => "<0.1%".to_owned(),
            Self::Share => format!("{}%", trimmed(format!("{:.1}", 100.0 * value))),
            Self::Decimal => format!("{value:.2}").replace("-0.00", "0.00"),
            Self::Probability if value < 0.001 => "<0.001".to_owned(),
            Self::Probability => format!("{value:.3}"),
            Self::Factor => format!("{}×", significant(value)),
        }
    }
}

impl Figure {
    pub fn within(self, interval: [f64; 2]) -> Self {
        Self { interval: Some(interval).filter(|_| self.value.is_finite()), ..self }
    }

    pub const fn censored_if(self, is_censored: bool) -> Self {
        Self { is_censored, ..self }
    }

    pub fn main_text(&self) -> String {
        let sign = if self.is_censored && self.value.is_finite() { "≥ " } else { "" };
        format!("{sign}{}", self.unit.show(self.value))
    }

    pub fn interval_text(&self) -> Option<String> {
        let [low, high] = self.interval?.map(|end| self.unit.show(end));
        let suffix = high.trim_start_matches(|symbol: char| "<>-0123456789.,".contains(symbol));
        let low = low.strip_suffix(suffix).unwrap_or(&low);
        Some(format!("({low} to {high})"))
    }
}

impl fmt::Display for Figure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.main_text())?;
        self.interval_text().map_or(Ok(()), |interval| write!(f, " {interval}"))
    }
}

fn significant(value: f64) -> String {
    if value >= 99.95 {
        return grouped(value.round() as u64);
    }
    let decimals = (2.0 - value.abs().log10().floor()).clamp(0.0, 12.0) as usize;
    trimmed(format!("{value:.decimals$}"))
}

fn trimmed(number: String) -> String {
    if number.contains('.') {
        number.trim_end_matches('0').trim_end_matches('.').to_owned()
    } else {
        number
    }
}

/// Such as "a, b and c". Past a few, the rest are counted.
pub(crate) fn listed(items: impl IntoIterator<Item = impl ToString>) -> String {
    const MOST: usize = 6;
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    if items.len() > MOST {
        let rest = items.split_off(MOST - 1);
        items.push(format!("{} more", rest.len()));
    }
    match items.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => items.concat(),
    }
}

#[cfg(test)]
#[test]
fn figures_read_well_at_their_edges() {
    let times = [0.0, 4.2e-10, 9.9999e-4, 0.01234, 1234.5].map(|time| Unit::Seconds.show(time));
    assert_eq!(times, ["0 s", "0.42 ns", "1 ms", "12.3 ms", "1,235 s"]);
    let shares = [0.0, 1e-6, 0.446, 0.99999, 1.0].map(|share| Unit::Share.show(share));
    assert_eq!(shares, ["0%", "<0.1%", "44.6%", ">99.9%", "100%"]);
    assert_eq!(Unit::Seconds.of(2e-3).within([1e-3, 3e-3]).to_string(), "2 ms (1 to 3 ms)");
    assert_eq!(Unit::Seconds.of(1.0).within([0.5, 2.0]).to_string(), "1 s (500 ms to 2 s)");
}
