//! A call's arguments. Each option is taken by name, and one that is left over is an error.

use anyhow::{Context, Result, bail};
use ninefold::{Options, Shape};
use ninefold_operations::{shape_of, time_limit};
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

pub struct Request {
    pub subject: Value,
    options: Map<String, Value>,
}

pub fn parse<T: DeserializeOwned>(value: Value) -> Result<T> {
    serde_path_to_error::deserialize(value).map_err(|error| anyhow::anyhow!("{error}"))
}

impl Request {
    pub fn new(subject: &str, options: &str) -> Result<Self> {
        let options =
            serde_json::from_str(options).ok().context("the options must be an object")?;
        Ok(Self { subject: serde_json::from_str(subject)?, options })
    }

    pub fn take<T: DeserializeOwned>(&mut self, name: &'static str) -> Result<Option<T>> {
        parse(self.options.remove(name).unwrap_or_default()).context(name)
    }

    /// All options that are not yet taken.
    pub fn rest<T: DeserializeOwned>(self) -> Result<T> {
        parse(self.options.into())
    }

    pub fn end(self) -> Result<()> {
        match self.options.keys().next() {
            Some(name) => bail!("this call has no option {name:?}"),
            None => Ok(()),
        }
    }

    pub fn shape(&mut self) -> Result<Option<Shape>> {
        Ok(shape_of(None, self.take("box")?)?)
    }

    /// The module always sends one, as text, since JSON's numbers are too short.
    pub fn seed(&mut self) -> Result<u64> {
        let text: String = self.take("seed")?.unwrap_or_default();
        text.parse().ok().with_context(|| {
            format!("a seed is a whole number from 0 to {}, not {text:?}", u64::MAX)
        })
    }

    /// The library's options, with the timeout.
    pub fn timed(&mut self) -> Result<Options> {
        let timeout = self.take("timeout")?.map(time_limit).transpose()?;
        Ok(timeout.into_iter().fold(Options::new(), Options::timeout))
    }

    /// Those with a seed and a budget too.
    pub fn seeded(&mut self) -> Result<(Options, u64)> {
        let (seed, budget) = (self.seed()?, self.take("max_evaluations")?.unwrap_or(u64::MAX));
        Ok((self.timed()?.seed(seed).max_evaluations(budget), seed))
    }
}
