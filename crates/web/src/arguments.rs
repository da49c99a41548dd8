//! A call's arguments, from JSON. An option that nothing takes is an error.

use anyhow::{Context, Result, anyhow, bail};
use ninefold::internal::only_record;
use ninefold::{Options, Shape};
use ninefold_operations::{GivenPosition, Played, shape_of, time_limit};
use serde::Deserializer;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

pub struct Arguments {
    subject: Value,
    /// Those that are not yet taken.
    options: Map<String, Value>,
}

impl Arguments {
    pub fn new(subject: &str, options: &str) -> Result<Self> {
        let options =
            serde_json::from_str(options).ok().context("the options must be an object")?;
        Ok(Self { subject: serde_json::from_str(subject)?, options })
    }

    /// The first argument, which an error calls `name`.
    pub fn subject<T: DeserializeOwned>(&mut self, name: &'static str) -> Result<T> {
        parse(self.subject.take()).context(name)
    }

    /// The first argument, as a puzzle.
    pub fn puzzle(&mut self) -> Result<Played> {
        puzzle(self.subject.take(), self.shape()?)
    }

    pub fn shape(&mut self) -> Result<Option<Shape>> {
        Ok(shape_of(None, self.take("box")?)?)
    }

    /// The library's options, with the timeout.
    pub fn timed(&mut self) -> Result<Options> {
        let timeout = self.take("timeout")?.map(time_limit).transpose()?;
        Ok(timeout.into_iter().fold(Options::new(), Options::timeout))
    }

    fn take<T: DeserializeOwned>(&mut self, name: &'static str) -> Result<Option<T>> {
        parse(self.options.remove(name).unwrap_or_default()).context(name)
    }

    /// Takes the options that are fields of this type.
    pub fn part<T: DeserializeOwned>(&mut self) -> Result<T> {
        let mut others = Vec::new();
        let mut keep = |name: serde_ignored::Path| others.push(name.to_string());
        let options = Value::from(self.options.clone());
        let part = parse(serde_ignored::Deserializer::new(options, &mut keep))?;
        self.options.retain(|name, _| others.contains(name));
        Ok(part)
    }

    /// Takes all options that are left.
    pub fn request<T: DeserializeOwned>(mut self) -> Result<T> {
        let request = self.part()?;
        match self.options.keys().next() {
            Some(name) => bail!("this call has no option {name:?}"),
            None => Ok(request),
        }
    }
}

pub fn puzzle(value: Value, shape: Option<Shape>) -> Result<Played> {
    Ok(match value {
        Value::String(text) => Played::of(&only_record(&text, shape)?),
        Value::Array(_) => Played::of_game(only_record(&value.to_string(), shape)?.game())?,
        Value::Object(_) => Played::of_game(parse::<GivenPosition>(value)?.game(shape)?)?,
        _ => bail!("a puzzle is text, an array or a position, not {value}"),
    })
}

/// An error names the field at fault.
fn parse<T: DeserializeOwned>(value: impl Deserializer<'static>) -> Result<T> {
    serde_path_to_error::deserialize(value).map_err(|error| anyhow!("{error}"))
}
