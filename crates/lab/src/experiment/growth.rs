//! How a stored experiment takes more solvers, runs and puzzles, while its rows stay true.

use serde::Serialize;
use serde_json::json;

use super::{Design, Engine, Identity, Kind, Puzzles};

/// What keeps two experiments apart, in words about the stored one.
type Obstacle = String;

/// `Err` if a setting differs.
pub(crate) fn same<T: Serialize + PartialEq>(
    key: &str,
    stored: T,
    wanted: T,
) -> Result<(), Obstacle> {
    at_least(key, stored == wanted, stored, wanted)
}

fn at_least<T: Serialize>(key: &str, holds: bool, stored: T, wanted: T) -> Result<(), Obstacle> {
    let words = || format!("it has {key} = {}, not {}", json!(stored), json!(wanted));
    if holds { Ok(()) } else { Err(words().replace("null", "none")) }
}

impl super::Budget {
    pub fn agrees(&self, wanted: &Self) -> Result<(), Obstacle> {
        same("timeout", self.timeout, wanted.timeout)?;
        same("max-evaluations", self.max_evaluations, wanted.max_evaluations)?;
        same("prove", self.prove, wanted.prove)
    }
}

impl Design {
    /// `Err` unless the rows of both mean the same, and so may stand in one table.
    pub fn agrees(&self, wanted: &Self) -> Result<(), Obstacle> {
        self.budget.agrees(&wanted.budget)?;
        same("add-clues", &self.add_clues, &wanted.add_clues)?;
        if self.generate > 0 && wanted.generate > 0 {
            same("boxes", self.boxes, wanted.boxes)?;
        }
        let is_another = |own: &&Identity| {
            wanted.solvers.iter().any(|other| other.name == own.name && !other.is_same(own))
        };
        match self.solvers.iter().find(is_another) {
            Some(own) if own.source.is_empty() || own.kind == Kind::BuiltIn => {
                Err(format!("its {} is another kind of solver", own.name))
            }
            Some(own) => Err(format!(
                "its {} is the {} command {:?}",
                own.name,
                json!(own.kind).as_str().unwrap_or(""),
                own.source
            )),
            None => Ok(()),
        }
    }

    /// This design with all that is `wanted`, whose `puzzles` must start with its own. Its solvers
    /// stay, even if they are not asked for again.
    pub fn grown_to(&self, wanted: &Self, puzzles: &Puzzles) -> Result<Self, Obstacle> {
        same("seed", self.seed, wanted.seed)?;
        self.agrees(wanted)?;
        at_least("runs", wanted.runs >= self.runs, self.runs, wanted.runs)?;
        if wanted.puzzles < self.puzzles || puzzles.digest(self.puzzles as usize) != self.digest {
            return Err("its puzzles differ, and all of them must be given again".to_owned());
        }
        same("traces", self.traces, wanted.traces)?;
        same("keep-grids", self.keep_grids, wanted.keep_grids)?;
        at_least("generate", wanted.generate >= self.generate, self.generate, wanted.generate)?;
        let has_all = self.parallel.iter().all(|threads| wanted.parallel.contains(threads));
        at_least("parallel", has_all, &self.parallel, &wanted.parallel)?;

        let mut grown = wanted.clone();
        grown.solvers = self.solvers_with(&wanted.solvers);
        grown.earlier_sizes.clone_from(&self.earlier_sizes);
        if [self.puzzles, self.runs] != [wanted.puzzles, wanted.runs] {
            grown.earlier_sizes.push([self.puzzles, self.runs]);
        }
        if self.binds_streams() {
            let first = self.first_runs.unwrap_or(self.runs);
            same("first-runs", first, wanted.first_runs.unwrap_or(first))?;
            grown.first_runs = Some(first).filter(|&first| first < wanted.runs);
        }
        Ok(grown)
    }

    pub fn solvers_with(&self, others: &[Identity]) -> Vec<Identity> {
        let mut all = self.solvers.clone();
        for other in others {
            match all.iter_mut().find(|own| own.name == other.name) {
                // A solver that is now a part of a sweep belongs in that sweep's plot.
                Some(own) if own.swept.len() < other.swept.len() => {
                    *own = Identity { seed: own.seed, ..other.clone() };
                }
                Some(_) => {}
                None => all.push(other.clone()),
            }
        }
        all
    }

    /// Whether another number of first runs would have changed a stored row.
    fn binds_streams(&self) -> bool {
        let is_seeded = |solver: &Identity| {
            let engine =
                Some(solver).filter(|own| own.kind == Kind::BuiltIn).map(|own| own.engine(None));
            !matches!(engine, Some(Ok(Engine::BuiltIn(own))) if !own.is_seeded())
        };
        self.first_runs.is_some() || (self.puzzles > 1 && self.solvers.iter().any(is_seeded))
    }
}
