//! A solver as a folder records it.

use serde::{Deserialize, Serialize};

use super::values::Pairs;
use super::{Engine, External, Function, Kind, Own};
use crate::Error;
use crate::error::Result;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Identity {
    /// It ends in the fixed values, and then the swept ones.
    pub name: String,
    pub kind: Kind,
    /// The SPEC before any sweep, or a program's command.
    pub source: String,
    /// The values that a SPEC gave to a solver of the user's own.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub fixed: Pairs,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub swept: Pairs,
    /// Its own seed, if it was merged in from a folder with another.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seed: Option<u64>,
}

impl Identity {
    pub(super) fn new(name: &str, (kind, source): (Kind, &str), fixed: Pairs) -> Self {
        let name = fixed.iter().fold(name.to_owned(), extended);
        Self { name, kind, source: source.to_owned(), fixed, swept: Vec::new(), seed: None }
    }

    /// The SPEC with all swept values but this key's.
    pub fn name_without(&self, left_out: &str) -> String {
        let kept = self.swept.iter().filter(|(key, _)| key != left_out);
        kept.fold(shortened(&self.name, &self.swept).to_owned(), extended)
    }

    pub fn with(&self, key: &str, value: &str) -> Self {
        let (mut variant, pair) = (self.clone(), (key.to_owned(), value.to_owned()));
        variant.name = extended(variant.name, &pair);
        variant.swept.push(pair);
        variant
    }

    fn values(&self) -> Pairs {
        [&self.fixed[..], &self.swept].concat()
    }

    /// Whether two solvers of one name are one solver, as far as a folder can tell.
    pub fn is_same(&self, other: &Self) -> bool {
        self.kind == other.kind && (self.kind == Kind::BuiltIn || self.source == other.source)
    }

    /// Whether the first version of the folder could record it.
    pub fn fits_first_format(&self) -> bool {
        let has_own_values = self.kind != Kind::BuiltIn && !self.values().is_empty();
        self.kind != Kind::Persistent && !has_own_values && self.seed.is_none()
    }

    /// `own` is what the user entered, unless this is a built-in solver.
    pub fn engine(&self, own: Option<&Own>) -> Result<Engine> {
        let Some(own) = own else { return Ok(Engine::BuiltIn(self.name.parse()?)) };
        own.engine(&self.name, self.values()).map_err(|cause| Error::at(&self.name, cause))
    }

    /// The engine on a cluster's worker, which is sent the functions. A program's command is trusted.
    pub fn engine_among(&self, functions: &[(String, Function)]) -> Result<Engine> {
        let (line, is_persistent) = (self.source.clone(), self.kind == Kind::Persistent);
        let own = match self.kind {
            Kind::BuiltIn => return self.engine(None),
            Kind::External | Kind::Persistent => {
                Own::External(External { line, folder: None, is_persistent })
            }
            Kind::Function | Kind::Custom => {
                let name = shortened(&self.name, &self.values());
                let sent = functions.iter().find(|(own, _)| own == name);
                let sent = sent.ok_or_else(|| Error::at(name, "this solver was not sent along"))?;
                Own::Function(sent.1.clone())
            }
        };
        self.engine(Some(&own))
    }
}

fn extended(spec: String, (key, value): &(String, String)) -> String {
    format!("{spec}{}{key}={value}", if spec.contains(':') { ',' } else { ':' })
}

/// The name before it was extended by these.
fn shortened<'a>(name: &'a str, pairs: &[(String, String)]) -> &'a str {
    let added: usize = pairs.iter().map(|(key, value)| key.len() + value.len() + 2).sum();
    name.get(..name.len().saturating_sub(added)).unwrap_or(name)
}
