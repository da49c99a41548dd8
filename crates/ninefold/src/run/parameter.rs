use crate::Error;

/// One key of a solver's SPEC. It is declared once, beside the solver; parsing and help read that.
#[derive(Debug)]
pub struct Parameter {
    pub(crate) name: &'static str,
    pub(crate) default: &'static str,
    pub(crate) kind: Kind,
    pub(crate) help: &'static str,
}

#[derive(Debug)]
pub(crate) enum Kind {
    Integer { min: u64, max: u64 },
    Choice(&'static [&'static str]),
}

impl Parameter {
    /// The key.
    pub const fn name(&self) -> &'static str {
        self.name
    }

    /// The value that holds when the key is left out, as a SPEC would give it.
    pub const fn default_value(&self) -> &'static str {
        self.default
    }

    /// The values allowed, for people to read: `0..100` (both ends included) or `on|off`.
    pub fn range(&self) -> String {
        match self.kind {
            Kind::Integer { min, max } => format!("{min}..{max}"),
            Kind::Choice(choices) => choices.join("|"),
        }
    }

    /// What the key does, in a sentence.
    pub const fn help(&self) -> &'static str {
        self.help
    }

    fn accepts(&self, value: &str) -> bool {
        match self.kind {
            Kind::Integer { min, max } => value.parse().is_ok_and(|n| (min..=max).contains(&n)),
            Kind::Choice(choices) => choices.contains(&value),
        }
    }
}

/// The checked `key=value` pairs of one SPEC.
pub(crate) struct Arguments<'a>(Vec<(&'static str, &'a str)>);

impl<'a> Arguments<'a> {
    /// Reads what follows the colon in a SPEC for the solver called `solver`.
    pub fn parse(solver: &str, parameters: &[Parameter], text: &'a str) -> Result<Self, Error> {
        let mut pairs = Vec::new();
        for pair in text.split(',').map(str::trim).filter(|pair| !pair.is_empty()) {
            let (key, value) = pair.split_once('=').unwrap_or((pair, ""));
            let (key, value) = (key.trim(), value.trim());
            let Some(parameter) = parameters.iter().find(|parameter| parameter.name == key) else {
                let keys: Vec<_> = parameters.iter().map(Parameter::name).collect();
                let keys = keys.join(", ");
                return Err(Error::new(format!("{solver} has no key {key:?}; its keys: {keys}")));
            };
            if !parameter.accepts(value) {
                let range = parameter.range();
                return Err(Error::new(format!("{solver}: {key} takes {range}, not {value:?}")));
            }
            if pairs.iter().any(|&(earlier, _)| earlier == key) {
                return Err(Error::new(format!("{solver}: {key} is given twice")));
            }
            pairs.push((parameter.name, value));
        }
        Ok(Self(pairs))
    }

    pub fn text(&self, parameter: &Parameter) -> &str {
        let given = self.0.iter().find(|(key, _)| *key == parameter.name);
        given.map_or(parameter.default, |(_, value)| value)
    }

    pub fn integer(&self, parameter: &Parameter) -> u64 {
        self.text(parameter).parse().expect("values and defaults are checked against their kind")
    }
}
