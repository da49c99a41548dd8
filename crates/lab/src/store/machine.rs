use std::env::consts::{ARCH, OS};
use std::process::Command;
use std::{env, fmt, fs};

use ninefold::{Options, Simd};
use serde::{Deserialize, Serialize};

use crate::Lab;

/// A program and a computer that made some of an experiment's runs.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Machine {
    pub program: String,
    pub version: String,
    pub processor: String,
    pub cores: usize,
    pub system: String,
    pub simd: String,
    /// The runs that it made at a time.
    pub threads: usize,
}

impl Machine {
    pub fn of(lab: &Lab) -> Self {
        let (simd, threads) = (lab.simd, lab.options.thread_count());
        let simd = Simd::available().find(|&own| simd == Simd::Auto || own == simd).unwrap_or(simd);
        Self {
            program: "ninefold".to_owned(),
            version: env!("CARGO_PKG_VERSION").to_owned(),
            processor: processor().unwrap_or_else(|| ARCH.to_owned()).trim().to_owned(),
            cores: Options::new().thread_count(),
            system: format!("{OS} {ARCH}"),
            simd: simd.to_string(),
            threads,
        }
    }
}

fn processor() -> Option<String> {
    match OS {
        "windows" => env::var("PROCESSOR_IDENTIFIER").ok(),
        "macos" => {
            let asked = Command::new("sysctl").args(["-n", "machdep.cpu.brand_string"]).output();
            String::from_utf8(asked.ok()?.stdout).ok()
        }
        _ => {
            let facts = fs::read_to_string("/proc/cpuinfo").ok()?;
            let mut facts = facts.lines().filter_map(|line| line.split_once(':'));
            facts.find(|(name, _)| name.trim() == "model name").map(|(_, model)| model.to_owned())
        }
    }
}

impl fmt::Display for Machine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { version, processor, cores, system, simd, threads, .. } = self;
        write!(
            f,
            "Ninefold {version} on {processor} ({system}, {simd}), {threads} of {cores} threads"
        )
    }
}
