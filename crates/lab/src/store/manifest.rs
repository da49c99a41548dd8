use std::path::Path;

use serde::{Deserialize, Serialize};

use super::{Machine, read_versioned, write_json};
use crate::error::Result;
use crate::experiment::Design;
use crate::{Error, Shard};

pub(super) const FILE: &str = "manifest.json";

/// The version of the whole folder: the manifest and the CSV files. Version 2 adds growth, and the
/// parameters of users' own solvers. A folder that needs neither keeps version 1.
const FORMAT: u32 = 2;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Manifest {
    format: u32,
    pub title: Option<String>,
    #[serde(rename = "experiment")]
    pub design: Design,
    #[serde(with = "shard_as_text")]
    pub shard: Option<Shard>,
    pub machines: Vec<Machine>,
}

impl Manifest {
    pub fn new(
        title: Option<String>,
        design: Design,
        shard: Option<Shard>,
        machine: Machine,
    ) -> Self {
        Self { format: FORMAT, title, design, shard, machines: vec![machine] }
    }

    pub fn read(folder: &Path) -> Result<Option<Self>> {
        let path = folder.join(FILE);
        let Some(manifest) = read_versioned::<Self>(&path, FORMAT)? else { return Ok(None) };
        manifest.design.check().map_err(|cause| Error::reading(&path, cause))?;
        Ok(Some(manifest))
    }

    pub(super) fn write(&self, folder: &Path) -> Result<()> {
        let format = if self.design.fits_first_format() { 1 } else { FORMAT };
        write_json(&folder.join(FILE), &Self { format, ..self.clone() })
    }

    pub fn add_machines(&mut self, machines: &[Machine]) {
        for machine in machines {
            if !self.machines.contains(machine) {
                self.machines.push(machine.clone());
            }
        }
    }
}

/// This keeps serde out of the public type's interface.
mod shard_as_text {
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use crate::Shard;

    pub fn serialize<S: Serializer>(shard: &Option<Shard>, to: S) -> Result<S::Ok, S::Error> {
        shard.map(|shard| shard.to_string()).serialize(to)
    }

    pub fn deserialize<'a, D: Deserializer<'a>>(from: D) -> Result<Option<Shard>, D::Error> {
        Option::<String>::deserialize(from)?
            .map(|text| text.parse().map_err(Error::custom))
            .transpose()
    }
}
