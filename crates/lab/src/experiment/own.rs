//! A solver of the user's own.

use std::fmt;
use std::sync::Arc;

use ninefold::Solver;

use super::values::{Declared, Pairs, Values, value_of};
use super::{Engine, External, Function, Kind};
use crate::Error;
use crate::error::Result;

#[derive(Clone, Debug)]
pub(crate) enum Own {
    Custom(Builder),
    External(External),
    Function(Function),
}

/// Makes a Rust solver from its name and its values.
type Build = dyn Fn(&str, &Values) -> Result<Solver> + Send + Sync;

#[derive(Clone)]
pub(crate) struct Builder {
    pub defaults: Pairs,
    pub build: Arc<Build>,
}

impl fmt::Debug for Builder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Builder").field(&self.defaults).finish()
    }
}

impl Own {
    /// Its kind, and its command if it is a program.
    pub(super) fn origin(&self) -> (Kind, &str) {
        match self {
            Self::Custom(_) => (Kind::Custom, ""),
            Self::External(own) if own.is_persistent => (Kind::Persistent, &own.line),
            Self::External(own) => (Kind::External, &own.line),
            Self::Function(_) => (Kind::Function, ""),
        }
    }

    pub fn parameters(&self) -> Declared {
        match self {
            Self::Custom(builder) => {
                builder.defaults.iter().cloned().map(|(key, value)| (key, Some(value))).collect()
            }
            Self::External(command) => command.parameters(),
            Self::Function(function) => function.parameters.clone(),
        }
    }

    /// The keys that `given` lacks keep their defaults.
    pub(super) fn engine(&self, name: &str, given: Pairs) -> Result<Engine> {
        match self {
            Self::Custom(Builder { defaults, build }) => {
                let values = Values { pairs: [given, defaults.clone()].concat() };
                build(name, &values).map(Engine::Custom)
            }
            Self::External(command) => command.with(&given).map(Engine::Program),
            Self::Function(function) => {
                let mut open = function.parameters.iter().filter(|(_, default)| default.is_none());
                match open.find(|(key, _)| value_of(&given, key).is_none()) {
                    Some((key, _)) => Err(Error::new(format!(
                        "its parameter {key} has no value; sweep it, or give it a default"
                    ))),
                    None => Ok(Engine::Function(function.clone(), given)),
                }
            }
        }
    }
}
