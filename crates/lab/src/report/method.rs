//! What was run, where, and how it was judged.

use ninefold::Status;

use crate::experiment::{Budget, Kind};
use crate::page::{Block, Document, Table, Unit, counted, grouped, listed, row};
use crate::store::{Ending, Results};

const METHODS: [&str; 3] = [
    "A run is one solver on one puzzle, on one thread. The clock runs around the solver alone; a run that is too \
     short for it is repeated, and the mean is taken. Solvers take turns, so that drift in the machine's speed falls \
     on all alike. A success is a right answer within the budget, and every solution has been checked.",
    "Unfinished runs are censored, never dropped. For the tests, a solver's score on a puzzle is the logarithm of its \
     expected cost there; a puzzle that it never solved ranks behind all that it did. Easier versions count together \
     with their original. Wilcoxon's test keeps ties as Pratt does, and is exact up to 50 differences. A lead is \
     shown if Holm's p is below 0.05, unless it is a difference in time of under 5%. With fewer than 10 puzzles \
     and several runs of each, the test over runs must agree. The correction counts every \
     pair of solvers, so equal solvers get a lead in at most one table of tests in twenty.",
    "Success rates have Wilson's interval over runs, which speaks of these puzzles. The bootstrap takes 1,000 \
     resamples of the puzzles; with fewer than 10 puzzles and several runs, it resamples the runs of each. In a \
     report on more than 100,000 runs, it resamples up to 256 random groups of them.",
];

/// The title, and the reasons to read the rest with care.
pub(super) fn head(results: &Results) -> Document {
    let (manifest, design) = (&results.manifest, results.design());
    let mut parts = vec![counted(design.solvers.len(), "solver")];
    if design.puzzles > 0 {
        parts.push(format!(
            "{} on each of {}",
            counted(design.runs as usize, "run"),
            counted(design.puzzles as usize, "puzzle")
        ));
    }
    parts.extend([
        format!("at most {} a run", budget(design.budget)),
        format!("seed {}", design.seed),
    ]);
    Document {
        title: manifest.title.clone().unwrap_or_else(|| "Sudoku solvers compared".to_owned()),
        subtitle: parts.join("; "),
        warnings: warnings(results),
        ..Document::default()
    }
}

pub(crate) fn budget(budget: Budget) -> String {
    let time = Unit::Seconds.show(budget.timeout);
    budget
        .max_evaluations
        .map_or(time.clone(), |most| format!("{} evaluations or {time}", grouped(most)))
}

fn warnings(results: &Results) -> Vec<String> {
    let (manifest, mut warnings) = (&results.manifest, Vec::new());
    let (design, stored) = (results.design(), results.row_count());
    let planned = stored + results.missing;
    if stored < planned {
        let cause = manifest
            .shard
            .map_or("A shard is missing, the work was interrupted, or a solver of your own was not named again when the folder grew".to_owned(), |shard| {
                format!("It is shard {shard}; `ninefold report` merges it with the others")
            });
        warnings.push(format!(
            "This report is incomplete: it has {} of {}. {cause}.",
            grouped(stored as u64),
            counted(planned, "run")
        ));
    }
    if stored == planned && stored < design.planned() {
        warnings.push(
            "The merged folders differ in their puzzles or runs. A test between two solvers uses only the puzzles that both have; the summary uses all of a solver's runs.".to_owned(),
        );
    }
    let machines = manifest
        .machines
        .iter()
        .map(|machine| (&machine.version, &machine.processor, &machine.simd));
    if machines.clone().any(|machine| Some(machine) != machines.clone().next()) {
        warnings.push("The runs come from different processors or versions of Ninefold, so their times are mixed.".to_owned());
    }
    if manifest.machines.iter().any(|machine| machine.threads > machine.cores) {
        warnings.push(
            "More runs were made at a time than the machine has cores, so the times are too long."
                .to_owned(),
        );
    }
    let count =
        |status| results.runs.iter().filter(|run| run.ending == Ending::Answer(status)).count();
    if let runs @ 1.. = count(Status::Invalid) {
        warnings.push(format!(
            "In {} the puzzle's givens clash. Those count as unfinished.",
            counted(runs, "run")
        ));
    }
    if let runs @ 1.. = count(Status::Impossible) {
        warnings.push(format!("In {} the right answer was that there is no solution, which some solvers can never give.", counted(runs, "run")));
    }
    warnings
}

pub(super) fn add_to(document: &mut Document, results: &Results) {
    let design = results.design();
    let mut facts = Vec::new();
    if design.puzzles > 0 {
        let mut counts = vec![0; results.puzzles.sets.len()];
        results
            .puzzles
            .entries
            .iter()
            .step_by(design.add_clues.len())
            .for_each(|entry| counts[entry.set] += 1);
        let sets = counts
            .into_iter()
            .zip(&results.puzzles.sets)
            .map(|(count, set)| format!("{} from {set}", grouped(count)));
        facts.push(("Puzzles".to_owned(), format!("{} ({})", listed(sets), design.digest)));
        facts.push((
            "Goal".to_owned(),
            if design.budget.prove {
                "A proof of uniqueness, where a solver can give one"
            } else {
                "The first solution"
            }
            .to_owned(),
        ));
    }
    if design.add_clues != [0] {
        let counts: Vec<String> = design.add_clues.iter().map(usize::to_string).collect();
        facts.push(("Clues added".to_owned(), counts.join(", ")));
    }
    facts.extend([
        ("Budget".to_owned(), budget(design.budget)),
        ("Seed".to_owned(), design.seed.to_string()),
    ]);
    facts.extend(design.first_runs.map(|runs| ("First runs".to_owned(), runs.to_string())));
    for solver in &design.solvers {
        let command = |timing: &str| {
            format!("The command {}; {timing}, unless it printed its own", solver.source)
        };
        let origin = match solver.kind {
            Kind::External => Some(command("its time includes starting it")),
            Kind::Persistent => Some(command("its time runs from the request to the next `ready`")),
            Kind::Function => Some("A function, timed by its own language".to_owned()),
            Kind::BuiltIn | Kind::Custom => None,
        };
        let seed = solver.seed.map(|seed| format!("Merged from a folder with seed {seed}"));
        facts.extend(origin.into_iter().chain(seed).map(|fact| (solver.name.clone(), fact)));
    }
    facts.extend(
        results
            .manifest
            .machines
            .iter()
            .take(20)
            .map(|machine| ("Machine".to_owned(), machine.to_string())),
    );
    let table = Table::new("experiment", "The experiment", ["Setting", "Value"]);
    let table = table.rows(facts.into_iter().map(|(setting, value)| row![setting, value]));
    document.add(
        "Method",
        [table.into()].into_iter().chain(METHODS.map(|text| Block::Text(text.to_owned()))),
    );
}
