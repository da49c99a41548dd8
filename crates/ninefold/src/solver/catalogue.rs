//! The one list of solvers.

use std::sync::Arc;

use super::{Engine, Solver};
use crate::Error;
use crate::exact::{Exact, Sat};
use crate::run::{Arguments, Parameter};

pub(super) const SOLVERS: &[SolverInfo] = &[
    SolverInfo {
        name: "exact",
        summary: "The fastest: vector sweeps on 9x9, else a weighted search and then SAT.",
        parameters: Exact::PARAMETERS,
        seeded: false,
        build: |arguments| Engine::Exact(Exact::new(arguments)),
    },
    SolverInfo {
        name: "sat",
        summary: "Places the singles, and hands the rest to a clause-learning SAT solver.",
        parameters: Sat::PARAMETERS,
        seeded: false,
        build: |arguments| Engine::OneByOne(Arc::new(Sat::new(arguments))),
    },
];

/// A built-in solver's entry in [`Solver::catalogue`].
#[derive(Debug)]
pub struct SolverInfo {
    name: &'static str,
    summary: &'static str,
    parameters: &'static [Parameter],
    seeded: bool,
    build: fn(&Arguments) -> Engine,
}

impl SolverInfo {
    /// The name with which a SPEC begins.
    pub const fn name(&self) -> &'static str {
        self.name
    }

    /// What the solver does, in a sentence.
    pub const fn summary(&self) -> &'static str {
        self.summary
    }

    /// The keys that its SPEC may have.
    pub const fn parameters(&self) -> &'static [Parameter] {
        self.parameters
    }
}

pub(super) fn build(spec: &str) -> Result<Solver, Error> {
    let (name, arguments) = spec.split_once(':').unwrap_or((spec, ""));
    let Some(info) = SOLVERS.iter().find(|info| info.name == name.trim()) else {
        let names: Vec<_> = SOLVERS.iter().map(SolverInfo::name).collect();
        let names = names.join(", ");
        return Err(Error::new(format!("unknown solver {name:?}; the solvers: {names}")));
    };
    let engine = (info.build)(&Arguments::parse(info.name, info.parameters, arguments)?);
    Ok(Solver { spec: spec.to_owned().into(), engine, seeded: info.seeded })
}
