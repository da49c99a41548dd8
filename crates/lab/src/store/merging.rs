//! Two experiments that share puzzles become one.

use std::collections::{HashMap, HashSet, VecDeque};

use super::{Made, Results, Run, Scaling, TracePoint};
use crate::experiment::{Design, Entry, Identity, same};

impl Results {
    /// Adds the other's solvers, puzzles and rows. The error says why it cannot, in words about the other.
    pub(super) fn merge(&mut self, other: Self) -> Result<(), String> {
        let (own, theirs) = (self.design().clone(), &other.manifest.design);
        theirs.agrees(&own)?;
        let is_new = |solver: &Identity| own.solvers.iter().all(|known| known.name != solver.name);
        let is_rerun =
            own.solvers.len() == theirs.solvers.len() && !theirs.solvers.iter().any(is_new);
        // Another seed is then a slip, and one folder's runs would only hide the other's.
        if is_rerun || self.manifest.shard.or(other.manifest.shard).is_some() {
            same("seed", theirs.seed, own.seed)?;
        }
        let puzzles = self.add_puzzles(&other)?;
        let design = self.joint_design(theirs)?;
        let place =
            |solver: &Identity| design.solvers.iter().position(|known| known.name == solver.name);
        let solvers: Vec<u32> =
            theirs.solvers.iter().filter_map(place).map(|place| place as u32).collect();

        // A solver's runs on a puzzle come from both only if both drew them alike. Otherwise one run
        // could stand twice, under two numbers.
        let known: HashSet<[u32; 2]> =
            self.runs.iter().map(|run| [run.solver, run.puzzle]).collect();
        let known_runs: HashSet<[u32; 3]> =
            self.traces.iter().map(|point| [point.solver, point.puzzle, point.run]).collect();
        let placed = |solver: u32, puzzle: u32, run: u32| {
            let to = [solvers[solver as usize], puzzles[puzzle as usize]];
            let is_alike = theirs.seed_of(solver) == design.seed_of(to[0])
                && theirs.stream(puzzle, run) == design.stream(to[1], run);
            (is_alike || !known.contains(&to)).then_some(to)
        };
        self.traces.extend(other.traces.iter().filter_map(|point| {
            let [solver, puzzle] = placed(point.solver, point.puzzle, point.run)?;
            (!known_runs.contains(&[solver, puzzle, point.run])).then_some(TracePoint {
                solver,
                puzzle,
                ..*point
            })
        }));
        self.runs.extend(other.runs.into_iter().filter_map(|run| {
            let [solver, puzzle] = placed(run.solver, run.puzzle, run.run)?;
            Some(Run { solver, puzzle, ..run })
        }));
        let made =
            other.made.into_iter().map(|row| Made { solver: solvers[row.solver as usize], ..row });
        self.made.extend(made);
        let scalings = other
            .scalings
            .into_iter()
            .map(|row| Scaling { solver: solvers[row.solver as usize], ..row });
        self.scalings.extend(scalings);

        self.manifest.add_machines(&other.manifest.machines);
        (self.manifest.design, self.manifest.shard) = (design, None);
        let missing = self.missing + other.missing;
        self.sort();
        self.missing = self.missing.min(missing);
        Ok(())
    }

    /// The number that each of the other's puzzles has here. A puzzle goes with its easier versions.
    fn add_puzzles(&mut self, other: &Self) -> Result<Vec<u32>, String> {
        let (versions, count) = (self.design().add_clues.len(), self.puzzles.entries.len());
        let text = |entries: &[Entry]| entries.iter().map(Entry::text).collect::<String>();
        let mut known: HashMap<String, VecDeque<usize>> = HashMap::new();
        for (block, entries) in self.puzzles.entries.chunks(versions).enumerate() {
            known.entry(text(entries)).or_default().push_back(block * versions);
        }
        let mut places = Vec::new();
        for entries in other.puzzles.entries.chunks(versions) {
            let first =
                known.get_mut(&text(entries)).and_then(VecDeque::pop_front).unwrap_or_else(|| {
                    let set = self.puzzles.set(&other.puzzles.sets[entries[0].set]);
                    self.puzzles
                        .entries
                        .extend(entries.iter().map(|entry| Entry { set, ..entry.clone() }));
                    self.puzzles.entries.len() - entries.len()
                });
            places.extend((first..first + entries.len()).map(|place| place as u32));
        }
        let is_apart =
            count > 0 && places.iter().min().is_some_and(|&least| least as usize >= count);
        if is_apart { Err("its puzzles differ, every one of them".to_owned()) } else { Ok(places) }
    }

    /// Once the other's puzzles have been added.
    fn joint_design(&self, theirs: &Design) -> Result<Design, String> {
        let own = self.design();
        let with_seed = |(number, solver): (u32, &Identity)| {
            let seed = Some(theirs.seed_of(number)).filter(|&seed| seed != own.seed);
            Identity { seed, ..solver.clone() }
        };
        let mut parallel = [&own.parallel[..], &theirs.parallel].concat();
        parallel.sort_unstable();
        parallel.dedup();
        let wanted = Design {
            solvers: (0..).zip(&theirs.solvers).map(with_seed).collect(),
            runs: own.runs.max(theirs.runs),
            puzzles: self.puzzles.entries.len() as u32,
            digest: self.puzzles.digest(usize::MAX),
            generate: own.generate.max(theirs.generate),
            boxes: if own.generate > 0 { own.boxes } else { theirs.boxes },
            parallel,
            ..own.clone()
        };
        let design = own.grown_to(&wanted, &self.puzzles)?;
        design.check().map_err(|cause| format!("with both, {cause}"))?;
        Ok(design)
    }
}
