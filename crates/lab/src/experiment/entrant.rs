//! The solvers of an experiment, with the sweeps spelt out.

use ninefold::{Parameter, Solver, SolverInfo};

use super::values::{Declared, Pairs, value_of};
use super::{Engine, Experiment, Identity, Kind, Own, Request};
use crate::Error;
use crate::error::{Result, ensure};

pub(super) const MOST_SOLVERS: usize = 256;
const LONGEST_NAME: usize = 1000;

pub(crate) struct Entrant {
    pub identity: Identity,
    pub engine: Engine,
}

/// A solver as it was entered. Sweeps and tuning make variants of it.
pub(crate) struct Family<'a> {
    pub identity: Identity,
    pub own: Option<&'a Own>,
}

impl Family<'_> {
    /// The keys of a built-in solver that its SPEC leaves open.
    pub fn open_parameters(&self) -> impl Iterator<Item = &'static Parameter> {
        let spec = &self.identity.name;
        let arguments = spec.split_once(':').map_or("", |(_, arguments)| arguments);
        let is_set = |key: &str| {
            arguments.split(',').any(|pair| pair.split('=').next().map(str::trim) == Some(key))
        };
        let all = built_in(spec).filter(|_| self.own.is_none()).map(SolverInfo::parameters);
        all.unwrap_or_default().iter().filter(move |own| !is_set(own.name()))
    }

    /// The same for a solver of the user's own.
    pub fn own_parameters(&self) -> Declared {
        let mut declared = self.own.map(Own::parameters).unwrap_or_default();
        declared.retain(|(key, _)| value_of(&self.identity.fixed, key).is_none());
        declared
    }

    fn open_parameter(&self, key: &str) -> Option<&'static Parameter> {
        self.open_parameters().find(|own| own.name() == key)
    }

    /// Two solvers may have keys of one name and different words, as `reseda` and `ret-ga` have for
    /// `selection`. Such a sweep is then for the solver that knows its words.
    fn is_swept(&self, key: &str, values: &[String], all: &[Self]) -> bool {
        let knows_a_word = |family: &Self| {
            let has =
                |range: String| range.split('|').any(|word| values.iter().any(|own| own == word));
            let is_its_own = family.own_parameters().iter().any(|(own, _)| own == key);
            is_its_own || family.open_parameter(key).map(Parameter::range).is_some_and(has)
        };
        let takes_it =
            |own: &Parameter| own.range().contains("..") || !all.iter().any(knows_a_word);
        knows_a_word(self) || self.open_parameter(key).is_some_and(takes_it)
    }
}

fn name_in(spec: &str) -> &str {
    spec.split(':').next().unwrap_or("").trim()
}

fn built_in(spec: &str) -> Option<&'static SolverInfo> {
    Solver::catalogue().iter().find(|info| info.name() == name_in(spec))
}

impl Experiment {
    /// Checks all that can be checked without a seed.
    pub(crate) fn entrants(&self) -> Result<Vec<Entrant>> {
        ensure!(
            self.shard.is_none() || self.seed.is_some(),
            "a shard needs a seed, so that all shards belong to one experiment; give --seed"
        );
        let (families, mut entrants) = (self.families()?, Vec::new());
        for family in &families {
            entrants.extend(self.variants(family, &families)?);
            ensure!(entrants.len() <= MOST_SOLVERS, "the limit is {MOST_SOLVERS} solvers");
        }
        for (key, _) in &self.sweeps {
            ensure!(
                entrants.iter().any(|entrant| value_of(&entrant.identity.swept, key).is_some()),
                "cannot sweep {key:?}: no solver has that key and leaves it open"
            );
        }
        check_names(&entrants)?;
        Ok(entrants)
    }

    /// The solver of the user's own that a SPEC names. A built-in solver's name comes first.
    pub(super) fn own_in(&self, spec: &str) -> Option<&Own> {
        self.entrants.iter().find_map(|request| match request {
            Request::Own(name, own) if name == name_in(spec) && built_in(spec).is_none() => {
                Some(own)
            }
            _ => None,
        })
    }

    /// A solver of the user's own stands for itself, unless SPECs name it.
    pub(crate) fn families(&self) -> Result<Vec<Family<'_>>> {
        let mut families = Vec::new();
        for request in &self.entrants {
            match request {
                Request::Spec(spec) => families.push(self.family(spec)?),
                Request::Own(name, own) => {
                    if let Own::External(command) = own {
                        command.check().map_err(|cause| Error::at(name, cause))?;
                    }
                    let names_it = |other: &Request| match other {
                        Request::Spec(spec) => {
                            self.own_in(spec).is_some_and(|it| std::ptr::eq(it, own))
                        }
                        Request::Own(..) => false,
                    };
                    if !self.entrants.iter().any(names_it) {
                        let identity = Identity::new(name, own.origin(), Pairs::new());
                        families.push(Family { identity, own: Some(own) });
                    }
                }
            }
        }
        Ok(families)
    }

    fn family(&self, spec: &str) -> Result<Family<'_>> {
        let spec = spec.trim_end_matches([':', ',']);
        let Some(own) = self.own_in(spec) else {
            let identity = Identity::new(spec, (Kind::BuiltIn, spec), Pairs::new());
            return Ok(Family { identity, own: None });
        };
        let (name, mut fixed) = (name_in(spec), Pairs::new());
        let keys: Vec<String> = own.parameters().into_iter().map(|(key, _)| key).collect();
        for pair in spec.split_once(':').into_iter().flat_map(|(_, pairs)| pairs.split(',')) {
            let (key, value) = pair.split_once('=').unwrap_or((pair, ""));
            let (key, value) = (key.trim().to_owned(), value.trim().to_owned());
            ensure!(keys.contains(&key), "{name} has no key {key:?}; its keys: {keys:?}");
            ensure!(!value.is_empty(), "{name}: {key} has no value");
            ensure!(value_of(&fixed, &key).is_none(), "{name}: {key} is given twice");
            fixed.push((key, value));
        }
        Ok(Family { identity: Identity::new(name, own.origin(), fixed), own: Some(own) })
    }

    pub(super) fn variants(&self, family: &Family, all: &[Family]) -> Result<Vec<Entrant>> {
        let mut variants = vec![family.identity.clone()];
        let sweeps = self.sweeps.iter().filter(|(key, values)| family.is_swept(key, values, all));
        for (key, values) in sweeps {
            ensure!(!values.is_empty(), "the sweep of {key} has no value");
            ensure!(!values.contains(&String::new()), "the sweep of {key} has an empty value");
            ensure!(
                variants.len() * values.len() <= MOST_SOLVERS,
                "the sweeps make more than {MOST_SOLVERS} solvers, which is the limit"
            );
            let all_of = |base: Identity| values.iter().map(move |value| base.with(key, value));
            variants = variants.into_iter().flat_map(all_of).collect();
        }
        let build =
            |identity: Identity| Ok(Entrant { engine: identity.engine(family.own)?, identity });
        variants.into_iter().map(build).collect()
    }
}

pub(crate) fn check_name(name: &str) -> Result<()> {
    ensure!(
        (1..=LONGEST_NAME).contains(&name.len())
            && name.trim() == name
            && !name.contains(char::is_control),
        "a solver's name is 1 to {LONGEST_NAME} printable characters, with no space at its ends, not {name:?}"
    );
    Ok(())
}

fn check_names(entrants: &[Entrant]) -> Result<()> {
    let names: Vec<&str> = entrants.iter().map(|entrant| &*entrant.identity.name).collect();
    for (index, name) in names.iter().enumerate() {
        check_name(name)?;
        ensure!(!names[..index].contains(name), "the solver {name} is entered twice");
    }
    Ok(())
}
