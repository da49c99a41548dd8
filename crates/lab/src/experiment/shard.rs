use std::fmt;
use std::str::FromStr;

use crate::Error;
use crate::error::ensure;

/// One of several equal parts of an experiment, so that several machines can share the work. It
/// parses from and prints as `I/N`, where `I` counts from 1.
///
/// The same run of the same puzzle is in the same shard for all solvers, so solvers are always
/// compared on one machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    index: u32,
    count: u32,
}

impl Shard {
    /// Part `index` of `count`.
    pub fn new(index: u32, count: u32) -> Result<Self, Error> {
        ensure!(
            (1..=count).contains(&index),
            "there is no shard {index}/{count}; shards count from 1/N to N/N"
        );
        Ok(Self { index, count })
    }

    pub(crate) fn holds(self, trial: u64) -> bool {
        trial % u64::from(self.count) + 1 == u64::from(self.index)
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match text
            .split_once('/')
            .map(|(index, count)| (index.trim().parse(), count.trim().parse()))
        {
            Some((Ok(index), Ok(count))) => Self::new(index, count),
            _ => Err(Error::new(format!("{text:?} is not a shard such as 2/8"))),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}
