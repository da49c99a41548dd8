//! The one list of solvers.

use std::sync::Arc;

use crate::Error;
use crate::exact::{Backtrack, Exact, Sat};
use crate::logic::Rules;
use crate::run::{Algorithm, Arguments, Parameter};
use crate::stochastic::{
    Annealing, AntColony, Boltzmann, CulturalGa, LocalSearch, Mantere2007, MantereGa, Method,
    Reseda, Restarted, RetGa, Sinkhorn,
};

pub(super) const SOLVERS: &[SolverInfo] = &[
    SolverInfo {
        name: "exact",
        summary: "The default and the fastest. It proves uniqueness, and picks its search by the grid's size and rules.",
        parameters: Exact::PARAMETERS,
        build: |arguments| Ok((Engine::Exact(Exact::new(arguments)), false)),
    },
    SolverInfo {
        name: "sat",
        summary: "Places the singles, and hands the rest to a clause-learning SAT solver.",
        parameters: Sat::PARAMETERS,
        build: |arguments| Ok((Engine::OneByOne(Arc::new(Sat::new(arguments))), false)),
    },
    SolverInfo {
        name: "backtrack",
        summary: "Classic backtracking with no propagation, as in the KTH thesis.",
        parameters: Backtrack::PARAMETERS,
        build: |arguments| {
            let backtrack = Backtrack::new(arguments);
            Ok((Engine::OneByOne(Arc::new(backtrack)), backtrack.is_seeded()))
        },
    },
    SolverInfo {
        name: "rules",
        summary: "A person's techniques, from singles to nested chains.",
        parameters: Rules::PARAMETERS,
        build: |arguments| Ok((Engine::OneByOne(Arc::new(Rules::new(arguments)?)), false)),
    },
    stochastic::<Reseda>("reseda", "Maire and Prissette's restarted estimation of distribution."),
    stochastic::<RetGa>("ret-ga", "Das, Bhatia, Puri and Deep's retrievable genetic algorithm."),
    stochastic::<MantereGa>("mantere-ga", "Mantere and Koljonen's GA, the baseline for Ret-GA."),
    stochastic::<CulturalGa>("cultural-ga", "A GA steered by a belief space, from the KTH thesis."),
    stochastic::<Boltzmann>("boltzmann", "An annealed Boltzmann machine, from the KTH thesis."),
    stochastic::<Annealing>("annealing", "Lewis's simulated annealing."),
    stochastic::<AntColony>("ant-colony", "Lloyd and Amos's ant colony system."),
    stochastic::<Mantere2007>("mantere-2007", "Mantere and Koljonen's later GA, with aging."),
    stochastic::<Sinkhorn>("sinkhorn", "Moon, Gunther and Kupin's balancing of probabilities."),
    stochastic::<LocalSearch>(
        "local-search",
        "Belief propagation as a search; the fastest on large grids.",
    ),
];

const fn stochastic<M: Method>(name: &'static str, summary: &'static str) -> SolverInfo {
    let build: Build =
        |arguments| Ok((Engine::OneByOne(Arc::new(Restarted(M::new(arguments)?))), true));
    SolverInfo { name, summary, parameters: M::PARAMETERS, build }
}

#[derive(Clone)]
pub(super) enum Engine {
    /// It solves many puzzles at once, so it cannot be an [`Algorithm`].
    Exact(Exact),
    OneByOne(Arc<dyn Algorithm>),
}

/// A built-in solver's entry in [`Solver::catalogue`](crate::Solver::catalogue).
#[derive(Debug)]
pub struct SolverInfo {
    name: &'static str,
    summary: &'static str,
    parameters: &'static [Parameter],
    build: Build,
}

/// Makes the engine, and says whether it draws random numbers.
type Build = fn(&Arguments) -> Result<(Engine, bool), Error>;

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

/// A SPEC's engine, and whether it draws random numbers.
pub(super) fn build(spec: &str) -> Result<(Engine, bool), Error> {
    let (name, arguments) = spec.split_once(':').unwrap_or((spec, ""));
    let Some(info) = SOLVERS.iter().find(|info| info.name == name.trim()) else {
        let names: Vec<_> = SOLVERS.iter().map(SolverInfo::name).collect();
        let names = names.join(", ");
        return Err(Error::new(format!("unknown solver {name:?}; the solvers: {names}")));
    };
    (info.build)(&Arguments::parse(info.name, info.parameters, arguments)?)
}
