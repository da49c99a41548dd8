//! A call's arguments, from JSON. An option that nothing takes is an error.

use anyhow::{Context, Result, anyhow, bail};
use ninefold::{Error, ErrorKind, Options};
use ninefold_operations::{GivenPosition, Played, ReadAs, shape_of, time_limit};
use serde::Deserializer;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};

#[derive(Clone, PartialEq)]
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

    /// The first argument, which is an array.
    pub fn list(&mut self, name: &str) -> Result<Vec<Value>> {
        match self.subject.take() {
            Value::Array(values) => Ok(values),
            _ => bail!("{name} must be an array"),
        }
    }

    /// The first argument, as a puzzle.
    pub fn puzzle(&mut self) -> Result<Played> {
        puzzle(self.subject.take(), &self.read_as()?)
    }

    pub fn read_as(&mut self) -> Result<ReadAs> {
        let shape = shape_of(None, self.take("box")?)?;
        Ok(ReadAs { shape, rules: self.take::<String>("rules")?.unwrap_or_default().parse()? })
    }

    /// The library's options, with the timeout.
    pub fn timed(&mut self) -> Result<Options> {
        let timeout = self.take("timeout")?.map(time_limit).transpose()?;
        Ok(timeout.into_iter().fold(Options::new(), Options::timeout))
    }

    pub fn take<T: DeserializeOwned>(&mut self, name: &'static str) -> Result<Option<T>> {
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

pub fn puzzle(value: Value, read_as: &ReadAs) -> Result<Played> {
    let unreadable =
        |cause: anyhow::Error| Error::of_kind(ErrorKind::Unreadable, cause.to_string());
    Ok(match value {
        Value::String(text) => Played::of(&read_as.record(&text)?),
        // As text, the nine digits of a 3x3 would be taken for one row of a 9x9.
        Value::Array(digits)
            if read_as.rules.has_no_boxes() && digits.iter().all(Value::is_number) =>
        {
            puzzle(json!({ "givens": digits }), read_as)?
        }
        Value::Array(_) => Played::of_game(read_as.record(&value.to_string())?.game())?,
        Value::Object(_) => {
            Played::of_game(parse::<GivenPosition>(value).map_err(unreadable)?.game(read_as)?)?
        }
        _ => bail!("a puzzle is text, an array or a position, not {value}"),
    })
}

/// An error names the field at fault.
fn parse<T: DeserializeOwned>(value: impl Deserializer<'static>) -> Result<T> {
    serde_path_to_error::deserialize(value).map_err(|error| anyhow!("{error}"))
}
