//! The built-in solvers, as they declare themselves.

use ninefold::{Parameter, Solver, SolverInfo};
use serde::Serialize;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "SolverInfo"))]
pub struct SolverFields {
    name: &'static str,
    summary: &'static str,
    parameters: Vec<ParameterFields>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "SolverParameter"))]
struct ParameterFields {
    name: &'static str,
    default: &'static str,
    /// Such as `0..1`, `on|off` or a mix.
    range: String,
    help: &'static str,
}

pub fn solvers() -> Vec<SolverFields> {
    Solver::catalogue().iter().map(SolverFields::from).collect()
}

impl From<&SolverInfo> for SolverFields {
    fn from(solver: &SolverInfo) -> Self {
        let fields = |key: &Parameter| ParameterFields {
            name: key.name(),
            default: key.default_value(),
            range: key.range(),
            help: key.help(),
        };
        let parameters = solver.parameters().iter().map(fields).collect();
        Self { name: solver.name(), summary: solver.summary(), parameters }
    }
}
