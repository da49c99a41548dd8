use std::path::Path;

use ninefold::{Generator, Shape};

use crate::Lab;
use crate::error::{Result, ensure};
use crate::experiment::{
    Budget, Design, Engine, Experiment, Identity, Kind, Puzzles, TIMEOUT, stored_first,
};
use crate::store::{Machine, Manifest, another_experiment, puzzle_table};

/// An experiment that is known to be sound, with all that its runs need.
pub(crate) struct Plan {
    pub manifest: Manifest,
    /// One for each of the design's solvers. It is absent for a stored solver of the user's own that this
    /// call does not name: a folder's commands are never started on its word alone.
    pub engines: Vec<Option<Engine>>,
    pub puzzles: Puzzles,
    pub generator: Generator,
    /// It adds to a stored experiment.
    pub is_growth: bool,
}

impl Plan {
    /// Without a seed of its own, the experiment takes that of the folder at `path`.
    pub fn new(experiment: &Experiment, path: &Path, lab: &Lab) -> Result<Self> {
        let mut entrants = experiment.entrants()?;
        let stored = Manifest::read(path)?.map(|manifest| manifest.design);
        let seed = lab.seed(experiment.seed.or(stored.as_ref().map(|design| design.seed)));
        let solvers = entrants.iter().map(|one| one.identity.clone()).collect();
        let originals = experiment.puzzles.sample(experiment.sample.unwrap_or(usize::MAX), seed);
        let add_clues = in_order(&experiment.added_clues);
        let model = originals.first().filter(|_| experiment.generate > 0);
        model.map(|entry| entry.puzzle.require_classic("generation")).transpose()?;
        let shape = experiment
            .shape
            .or(model.map(|entry| entry.puzzle.shape()))
            .filter(|_| experiment.generate > 0);
        let shape = shape.unwrap_or(Shape::CLASSIC);
        Generator::new().shape(shape).check()?;
        let mut parallel = in_order(&experiment.parallel);
        parallel.retain(|&threads| threads != 1);
        ensure!(
            parallel.is_empty() == experiment.parallel.is_empty(),
            "parallel needs a number of threads above 1"
        );
        let mut design = Design {
            solvers,
            seed,
            runs: experiment.runs,
            budget: Budget {
                timeout: experiment.timeout.unwrap_or(TIMEOUT).as_secs_f64(),
                max_evaluations: experiment.max_evaluations,
                prove: experiment.proves,
            },
            sample: experiment.sample,
            puzzles: u32::try_from(originals.len() * add_clues.len()).unwrap_or(u32::MAX),
            add_clues,
            digest: String::new(),
            traces: experiment.traces,
            keep_grids: experiment.keeps_grids,
            generate: experiment.generate,
            boxes: [shape.box_height(), shape.box_width()],
            parallel,
            first_runs: experiment.first_runs,
            earlier_sizes: Vec::new(),
        };
        design.check()?;

        // A table that is missing or damaged is written again.
        let table = stored.as_ref().and_then(|stored| puzzle_table::read(path, stored).ok());
        let (counts, known) = (&design.add_clues, table.unwrap_or_default().entries);
        let originals = stored_first(originals, counts, &known);
        let puzzles = experiment.puzzles.versions(&originals, counts, seed, &known, lab)?;
        design.digest = puzzles.digest(usize::MAX);
        let mut is_growth = false;
        if let Some(stored) = stored.filter(|_| experiment.may_grow) {
            design =
                stored.grown_to(&design, &puzzles).map_err(|why| another_experiment(path, &why))?;
            design.check()?;
            is_growth = design != stored;
            if let (Some(first), true) = (design.first_runs, design.runs > stored.runs) {
                (lab.note)(&format!(
                    "the folder began with runs = {first}; a fresh one repeats it with --first-runs {first}"
                ));
            }
        }
        design.first_runs = design.first_runs.filter(|&first| first < design.runs);

        let engine = |solver: &Identity| match entrants
            .iter()
            .position(|one| one.identity.name == solver.name)
        {
            Some(place) => Ok(Some(entrants.swap_remove(place).engine)),
            None if solver.kind == Kind::BuiltIn => solver.engine(None).map(Some),
            None => Ok(None),
        };
        let engines = design.solvers.iter().map(engine).collect::<Result<_>>()?;
        let title = experiment.title.clone();
        let manifest = Manifest::new(title, design, experiment.shard, Machine::of(lab));
        Ok(Self { is_growth, ..Self::of(manifest, engines, puzzles)? })
    }

    pub fn of(manifest: Manifest, engines: Vec<Option<Engine>>, puzzles: Puzzles) -> Result<Self> {
        let [height, width] = manifest.design.boxes;
        let generator = Generator::new().shape(Shape::new(height, width)?);
        generator.check()?;
        let plan = Self { manifest, engines, puzzles, generator, is_growth: false };
        plan.engines.iter().flatten().try_for_each(|engine| engine.check_fit(&plan.puzzles))?;
        Ok(plan)
    }

    pub const fn design(&self) -> &Design {
        &self.manifest.design
    }
}

fn in_order<T: Ord + Clone>(values: &[T]) -> Vec<T> {
    let mut values = values.to_vec();
    values.sort();
    values.dedup();
    values
}
