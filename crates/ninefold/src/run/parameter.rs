use std::ops::RangeInclusive;

use crate::Error;

/// A parameter of a built-in solver, such as `alpha` in the SPEC `reseda:alpha=0.9`.
#[derive(Debug)]
pub struct Parameter {
    name: &'static str,
    default: &'static str,
    /// A value is one of these words, or one of these numbers.
    words: &'static [&'static str],
    numbers: Numbers,
    help: &'static str,
    is_tuned: bool,
}

#[derive(Debug)]
enum Numbers {
    None,
    /// None, but several words may be joined with `+`.
    List,
    Whole(RangeInclusive<u64>),
    Real(RangeInclusive<f64>),
}

impl Parameter {
    pub(crate) const fn choice(
        name: &'static str,
        default: &'static str,
        words: &'static [&'static str],
        help: &'static str,
    ) -> Self {
        Self { name, default, words, numbers: Numbers::None, help, is_tuned: true }
    }

    pub(crate) const fn list(
        name: &'static str,
        default: &'static str,
        words: &'static [&'static str],
        help: &'static str,
    ) -> Self {
        Self { name, default, words, numbers: Numbers::List, help, is_tuned: false }
    }

    pub(crate) const fn flag(
        name: &'static str,
        default: &'static str,
        help: &'static str,
    ) -> Self {
        Self::choice(name, default, &["true", "false"], help)
    }

    pub(crate) const fn whole(
        name: &'static str,
        default: &'static str,
        range: RangeInclusive<u64>,
        help: &'static str,
    ) -> Self {
        Self { name, default, words: &[], numbers: Numbers::Whole(range), help, is_tuned: true }
    }

    pub(crate) const fn real(
        name: &'static str,
        default: &'static str,
        range: RangeInclusive<f64>,
        help: &'static str,
    ) -> Self {
        Self { name, default, words: &[], numbers: Numbers::Real(range), help, is_tuned: true }
    }

    /// A count that `none` leaves without a limit.
    pub(crate) const fn limit(
        name: &'static str,
        default: &'static str,
        help: &'static str,
    ) -> Self {
        Self::whole(name, default, 1..=1_000_000_000_000, help).or(&["none"])
    }

    /// Allows these words in place of a number.
    pub(crate) const fn or(self, words: &'static [&'static str]) -> Self {
        Self { words, ..self }
    }

    /// For a key that cannot make a search better: it only ends a run early, or chooses slower code.
    pub(crate) const fn untuned(self) -> Self {
        Self { is_tuned: false, ..self }
    }

    /// Whether a tuning searches this key without being asked to.
    #[doc(hidden)]
    pub const fn is_tuned(&self) -> bool {
        self.is_tuned
    }

    /// Whether the numbers in its range must be whole.
    #[doc(hidden)]
    pub const fn is_whole(&self) -> bool {
        matches!(self.numbers, Numbers::Whole(_))
    }

    /// The key.
    pub const fn name(&self) -> &'static str {
        self.name
    }

    /// The value that holds when the key is left out, as a SPEC would give it.
    pub const fn default_value(&self) -> &'static str {
        self.default
    }

    /// The values allowed, for people to read: `0..100` (both ends included), `on|off`, or a mix.
    pub fn range(&self) -> String {
        let numbers = match &self.numbers {
            Numbers::None | Numbers::List => None,
            Numbers::Whole(range) => Some(format!("{}..{}", range.start(), range.end())),
            Numbers::Real(range) => Some(format!("{}..{}", range.start(), range.end())),
        };
        self.words.iter().copied().chain(numbers.as_deref()).collect::<Vec<_>>().join("|")
    }

    /// What the key does, in a sentence.
    pub const fn help(&self) -> &'static str {
        self.help
    }

    fn accepts(&self, value: &str) -> bool {
        self.words.contains(&value)
            || match &self.numbers {
                Numbers::None => false,
                Numbers::List => value.split('+').all(|word| self.words.contains(&word.trim())),
                Numbers::Whole(range) => value.parse().is_ok_and(|n| range.contains(&n)),
                Numbers::Real(range) => value.parse().is_ok_and(|n| range.contains(&n)),
            }
    }
}

/// The checked `key=value` pairs of one SPEC.
pub(crate) struct Arguments<'a> {
    solver: &'a str,
    pairs: Vec<(&'static str, &'a str)>,
}

impl<'a> Arguments<'a> {
    /// Reads what follows the colon in a SPEC for the solver called `solver`.
    pub fn parse(solver: &'a str, parameters: &[Parameter], text: &'a str) -> Result<Self, Error> {
        let mut arguments = Self { solver, pairs: Vec::new() };
        for pair in text.split(',').map(str::trim).filter(|pair| !pair.is_empty()) {
            let (key, value) = pair.split_once('=').unwrap_or((pair, ""));
            let (key, value) = (key.trim(), value.trim());
            let Some(parameter) = parameters.iter().find(|parameter| parameter.name == key) else {
                let keys: Vec<_> = parameters.iter().map(Parameter::name).collect();
                let keys = keys.join(", ");
                return Err(Error::new(format!("{solver} has no key {key:?}; its keys: {keys}")));
            };
            if arguments.pairs.iter().any(|&(earlier, _)| earlier == key) {
                return Err(Error::new(format!("{solver}: {key} is given twice")));
            }
            arguments.pairs.push((parameter.name, value));
            if !parameter.accepts(value) {
                return Err(arguments.refuse(parameter, &parameter.range()));
            }
        }
        Ok(arguments)
    }

    fn refuse(&self, parameter: &Parameter, range: &str) -> Error {
        let (solver, key, value) = (self.solver, parameter.name, self.text(parameter));
        Error::new(format!("{solver}: {key} takes {range}, not {value:?}"))
    }

    /// Checks that one number is no larger than another.
    pub fn at_most(&self, parameter: &Parameter, bound: &Parameter) -> Result<(), Error> {
        if self.real(parameter) <= self.real(bound) {
            return Ok(());
        }
        Err(self.refuse(parameter, &format!("at most {}={}", bound.name, self.text(bound))))
    }

    pub fn text(&self, parameter: &Parameter) -> &str {
        let given = self.pairs.iter().find(|(key, _)| *key == parameter.name);
        given.map_or(parameter.default, |(_, value)| value)
    }

    /// The item at the place that the value has among the parameter's words.
    pub fn pick<T: Copy, const N: usize>(&self, parameter: &Parameter, items: [T; N]) -> T {
        debug_assert_eq!(parameter.words.len(), N);
        let place = parameter.words.iter().position(|&word| word == self.text(parameter));
        items[place.expect(CHECKED)]
    }

    pub fn flag(&self, parameter: &Parameter) -> bool {
        self.pick(parameter, [true, false])
    }

    /// `None` if the value is a word.
    pub fn number(&self, parameter: &Parameter) -> Option<u64> {
        self.text(parameter).parse().ok()
    }

    pub fn whole(&self, parameter: &Parameter) -> u64 {
        self.number(parameter).expect(CHECKED)
    }

    pub fn limit(&self, parameter: &Parameter) -> u64 {
        self.number(parameter).unwrap_or(u64::MAX)
    }

    pub fn real(&self, parameter: &Parameter) -> f64 {
        self.text(parameter).parse().expect(CHECKED)
    }
}

const CHECKED: &str = "values and defaults are checked against their declarations";
