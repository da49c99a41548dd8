//! The parameters of a solver of the user's own, and their values.

use std::fmt;
use std::str::FromStr;

use crate::Error;

/// Keys with their values, as a SPEC spells them.
pub(crate) type Pairs = Vec<(String, String)>;
/// Keys with their defaults, where they have one.
pub(crate) type Declared = Vec<(String, Option<String>)>;

/// The values of a [configurable](crate::Experiment::configurable) solver's parameters.
#[derive(Debug)]
pub struct Values {
    pub(super) pairs: Pairs,
}

impl Values {
    /// One parameter's value. It is an error if the key was not declared, or its value is no `T`.
    pub fn get<T: FromStr<Err: fmt::Display>>(&self, key: &str) -> Result<T, Error> {
        let text = value_of(&self.pairs, key);
        let text = text.ok_or_else(|| Error::new(format!("the key {key:?} was not declared")))?;
        text.parse().map_err(|cause| Error::new(format!("{key} cannot be {text:?}: {cause}")))
    }
}

pub(crate) fn value_of<'a>(pairs: &'a [(String, String)], key: &str) -> Option<&'a str> {
    pairs.iter().find(|pair| pair.0 == key).map(|pair| &*pair.1)
}
