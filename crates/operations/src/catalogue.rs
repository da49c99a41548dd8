use ninefold::{Parameter, SolverInfo};
use serde::Serialize;

#[derive(Serialize)]
pub struct SolverFields {
    name: &'static str,
    summary: &'static str,
    parameters: Vec<ParameterFields>,
}

#[derive(Serialize)]
struct ParameterFields {
    name: &'static str,
    default: &'static str,
    range: String,
    help: &'static str,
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
