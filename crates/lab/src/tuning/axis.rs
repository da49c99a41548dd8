//! The values that a search may give to one key.

use std::f64::consts::FRAC_PI_2;
use std::fmt;

use ninefold::{Parameter, Random};

use crate::Error;
use crate::error::{Result, ensure};

/// Without a range, a number is searched from this many times below its default to as many above.
const REACH: f64 = 20.0;
/// The same for a count whose default is a word.
const HIGHEST_COUNT: f64 = 10_000.0;
/// The deviation of a step, as a share of the whole range.
const STEP: f64 = 0.2;

pub(super) struct Axis {
    pub key: String,
    pub default: Option<String>,
    pub words: Vec<String>,
    pub numbers: Option<Numbers>,
}

#[derive(Clone, Copy)]
pub(super) struct Numbers {
    pub ends: [f64; 2],
    are_whole: bool,
    scale: Scale,
}

/// Where a value lies on its axis.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Position {
    /// `None` for a default that the user's range lacks.
    Word(Option<usize>),
    /// From 0 to 1.
    Number(f64),
}

#[derive(Clone, Copy)]
enum Scale {
    Linear,
    Log,
    /// For rates and shares, where 0.01 differs from 0.02 as much as 0.5 does from 0.55.
    DenseAtEnds,
}

impl Numbers {
    fn between(ends: [f64; 2], are_whole: bool) -> Self {
        let scale = match ends {
            [0.0, ..=1.0] if !are_whole => Scale::DenseAtEnds,
            [low, high] if (high / low).max(low / high) >= REACH && low * high > 0.0 => Scale::Log,
            _ => Scale::Linear,
        };
        Self { ends, are_whole, scale }
    }

    /// The part of the allowed range that lies within reach of the default.
    fn around(default: Option<f64>, [low, high]: [f64; 2], are_whole: bool) -> Self {
        let near = match default {
            _ if !are_whole && low == 0.0 && high <= 1.0 => [low, high],
            Some(0.0) if !are_whole => [0.0, 1.0],
            // The least count is often a method of its own, such as a population of one.
            Some(own) if are_whole && own >= 0.0 => [own.min(1.0), own.max(1.0) * REACH],
            Some(own) => [(own / REACH).min(own * REACH), (own / REACH).max(own * REACH)],
            None => [low, HIGHEST_COUNT],
        };
        let ends = [near[0].max(low), near[1].min(high)];
        Self::between(if are_whole { [ends[0].ceil(), ends[1].floor()] } else { ends }, are_whole)
    }

    /// The number at a place from 0 to 1, with three digits. `libm` gives the same on every machine.
    fn at(&self, place: f64) -> String {
        let [low, high] = self.ends;
        let number = match self.scale {
            Scale::Linear if self.are_whole => low - 0.5 + place * (high - low + 1.0),
            Scale::Linear => low + place * (high - low),
            Scale::Log => low * libm::pow(high / low, place),
            Scale::DenseAtEnds => high * libm::pow(libm::sin(place * FRAC_PI_2), 2.0),
        };
        // A narrow range, such as 0.99..0.999, needs more digits.
        let more = libm::log10(low.abs().max(high.abs()) / (high - low)).clamp(0.0, 12.0) as usize;
        let rounded: f64 = format!("{number:.*e}", 2 + more).parse().unwrap_or(number);
        (if self.are_whole { rounded.round() } else { rounded }.clamp(low, high) + 0.0).to_string()
    }

    fn place(&self, number: f64) -> f64 {
        let ([low, high], number) = (self.ends, number.clamp(self.ends[0], self.ends[1]));
        match self.scale {
            Scale::Linear => (number - low) / (high - low),
            Scale::Log => libm::log(number / low) / libm::log(high / low),
            Scale::DenseAtEnds => libm::asin((number / high).sqrt()) / FRAC_PI_2,
        }
    }
}

/// The words in a list, and the ends of its range if it has one.
fn split(list: &str, separator: char) -> (Vec<String>, Vec<[&str; 2]>) {
    let parts = || list.split(separator).map(str::trim);
    let words = parts().filter(|part| !part.contains("..")).map(str::to_owned);
    let ranges = parts()
        .filter_map(|part| part.split_once(".."))
        .map(|(low, high)| [low.trim(), high.trim()]);
    (words.collect(), ranges.collect())
}

fn number(text: &str) -> Option<f64> {
    text.parse().ok().filter(|number: &f64| number.abs() < 1e15)
}

fn is_whole(text: &str) -> bool {
    text.parse::<i64>().is_ok()
}

impl Axis {
    /// All that a built-in solver declares, but for numbers far from the default.
    pub fn declared(parameter: &Parameter) -> Self {
        let (words, ends) = allowed(parameter);
        let (key, default) = (parameter.name().to_owned(), parameter.default_value());
        let numbers = ends.map(|ends| Numbers::around(number(default), ends, parameter.is_whole()));
        Self { key, default: Some(default.to_owned()), words, numbers }
    }

    /// For a user's own parameter, which has only its default. `None` if that suggests no range.
    pub fn guessed(key: &str, default: &str) -> Option<Self> {
        let (mut words, mut numbers) = (Vec::new(), None);
        if ["true", "false"].contains(&default) {
            words = vec!["true".to_owned(), "false".to_owned()];
        } else {
            let own = number(default)?;
            let allowed = if own > 0.0 && own < 1.0 { [0.0, 1.0] } else { [f64::MIN, f64::MAX] };
            numbers = Some(Numbers::around(Some(own), allowed, is_whole(default)));
        }
        Some(Self { key: key.to_owned(), default: Some(default.to_owned()), words, numbers })
    }

    /// A range that the user gave. The `parameter` is there for a built-in solver.
    pub fn given(
        key: &str,
        list: &str,
        default: Option<&str>,
        parameter: Option<&Parameter>,
    ) -> Result<Self> {
        let (words, ranges) = split(list, ',');
        let fault = |cause: &str| Error::new(format!("the range of {key}, {list:?}, {cause}"));
        if words.contains(&String::new()) || ranges.len() > 1 {
            return Err(fault("should be like 0.1..0.9, sort,groups or auto,2..200"));
        }
        let numbers = ranges.first().map(|&[low, high]| {
            let ends = number(low).zip(number(high)).filter(|(low, high)| low < high);
            let ends = ends.ok_or_else(|| fault("needs two numbers, the lower one first"))?;
            let looks_whole = is_whole(low) && is_whole(high) && ends.1 - ends.0 > 1.0;
            let is_real = default.is_some_and(|own| number(own).is_some() && !is_whole(own));
            let are_whole = parameter.map_or(looks_whole && !is_real, Parameter::is_whole);
            Ok::<_, Error>(Numbers::between(ends.into(), are_whole))
        });
        let axis = Self {
            key: key.to_owned(),
            default: default.map(str::to_owned),
            words,
            numbers: numbers.transpose()?,
        };
        if let Some(parameter) = parameter {
            let (words, ends) = allowed(parameter);
            let is_allowed = |value: &String| {
                let fits = |own: f64| ends.is_some_and(|[low, high]| (low..=high).contains(&own));
                value.split('+').all(|word| words.iter().any(|own| own == word))
                    || (number(value).is_some_and(fits)
                        && (is_whole(value) || !parameter.is_whole()))
            };
            ensure!(
                axis.extremes().iter().all(is_allowed),
                "{key} takes {}, not {list:?}",
                parameter.range()
            );
        }
        Ok(axis)
    }

    /// Its words, and the ends of its numbers.
    pub fn extremes(&self) -> Vec<String> {
        let ends = self.numbers.iter().flat_map(|numbers| numbers.ends.map(|end| end.to_string()));
        self.words.iter().cloned().chain(ends).collect()
    }

    /// Its default, or else the middle of its range.
    pub fn start(&self) -> String {
        let middle =
            || self.numbers.map_or_else(|| self.words[0].clone(), |numbers| numbers.at(0.5));
        self.default.clone().unwrap_or_else(middle)
    }

    /// Whether a search may give it this value.
    pub fn holds(&self, value: &str) -> bool {
        let is_inside =
            |(own, numbers): (f64, Numbers)| (numbers.ends[0]..=numbers.ends[1]).contains(&own);
        self.words.iter().any(|word| word == value)
            || number(value).zip(self.numbers).is_some_and(is_inside)
    }

    /// Its numbers together are as likely as three of its words.
    pub fn draw(&self, random: &mut Random) -> String {
        let pick = random.below(self.words.len() + 3 * usize::from(self.numbers.is_some()));
        match (self.words.get(pick), self.numbers) {
            (None, Some(numbers)) => numbers.at(random.unit()),
            _ => self.words[pick].clone(),
        }
    }

    /// Mostly a number near this one. A word has no neighbours.
    pub fn step(&self, value: &str, random: &mut Random) -> String {
        match (self.place(value), self.numbers) {
            (Some(place), Some(numbers)) if random.below(5) > 0 => {
                let normal = 2.0 * (random.unit() + random.unit() + random.unit() - 1.5);
                let reflected = (place + STEP * normal).abs();
                numbers.at(reflected.min(2.0 - reflected))
            }
            _ => self.draw(random),
        }
    }

    fn place(&self, value: &str) -> Option<f64> {
        Some(self.numbers?.place(number(value)?))
    }

    pub fn position(&self, value: &str) -> Position {
        let word = || Position::Word(self.words.iter().position(|word| word == value));
        self.place(value).map_or_else(word, Position::Number)
    }

    /// Numbers from which a model can tell its values apart.
    pub fn features(&self, value: &str) -> impl Iterator<Item = f64> {
        let place = self.numbers.map(|_| self.place(value).unwrap_or(0.5));
        self.words.iter().map(move |word| f64::from(word == value)).chain(place)
    }
}

fn allowed(parameter: &Parameter) -> (Vec<String>, Option<[f64; 2]>) {
    let range = parameter.range();
    let (words, ranges) = split(&range, '|');
    (words, ranges.first().map(|ends| ends.map(|end| end.parse().unwrap_or(0.0))))
}

impl fmt::Display for Axis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let numbers = self.numbers.map(|numbers| {
            // A twentieth of a default may have a long tail of digits.
            let [low, high] = numbers.ends.map(|end| format!("{end:.11e}").parse().unwrap_or(end));
            if numbers.are_whole { format!("{low}..{high}") } else { format!("{low:?}..{high:?}") }
        });
        f.write_str(&self.words.iter().cloned().chain(numbers).collect::<Vec<_>>().join(","))
    }
}

#[cfg(test)]
#[test]
fn every_value_that_is_drawn_lies_in_its_range() {
    let mut random = Random::new(1, 0);
    let declared = ninefold::Solver::catalogue().iter().flat_map(|solver| solver.parameters());
    let given = ["0..1", "-3..3", "0.99..0.999", "1e-6..10", "-100.0..-0.1", "a,1000..1003"];
    let given = given.map(|list| Axis::given("key", list, None, None).unwrap());
    for axis in declared.map(Axis::declared).chain(given) {
        let (mut value, mut seen) = (axis.draw(&mut random), std::collections::HashSet::new());
        for _ in 0..200 {
            let is_whole_if_due =
                axis.numbers.is_none_or(|own| !own.are_whole || !value.contains('.'));
            assert!(axis.holds(&value) && is_whole_if_due, "{}: {value} of {axis}", axis.key);
            seen.insert(value.clone());
            value = axis.step(&value, &mut random);
        }
        assert!(seen.len() >= axis.extremes().len().min(4), "{}: {axis}", axis.key);
    }
}
