//! Maire and Prissette's tables, their map of correct cells, and the enumeration of a box.

mod map;
mod readings;

use std::time::Duration;

use ninefold::{Cell, Grid, Puzzle};
use readings::{Readings, Setup, Trial};

use super::claim::{Claim, FEWEST_VALUES, Finding, iterations_to_success, successes};
use super::equivalence::{Difference, NARROW, WIDE};
use super::findings::Findings;
use super::paper::Paper;
use super::rerun::{Part, Rerun};
use super::sets::{self, KENNETT};
use super::verdict::Verdict;
use crate::Experiment;
use crate::Measure;
use crate::error::Result;
use crate::page::{Figure, Unit};
use crate::report::Sample;
use crate::stats::{self, Bootstrap};
use crate::store::Run;

pub(super) const PAPER: Paper = Paper {
    name: "reseda",
    title: "RESEDA, rerun",
    source: "Maire and Prissette, A restarted estimation of distribution algorithm for solving sudoku puzzles (2012).",
    caveat: "The paper leaves open the order in which a box's cells draw. Ours was chosen to come near Table 2, \
        as the floor and the kept elite were chosen for other tables. All are judged on fresh seeds.",
    experiments: &[
        "table-1",
        "table-2",
        "figure-4",
        "table-3",
        "table-4",
        "table-5",
        "right-box",
        "enumeration",
        "table-1-readings",
        "table-2-readings",
        "figure-4-readings",
        "table-3-readings",
        "table-4-readings",
        "table-5-readings",
        "right-box-readings",
    ],
    rerun,
};

const ONE_RUN: &str = "reseda:attempts=1,zones=0";
const ONE_ATTEMPT: &str = "reseda:attempts=1";

/// For each alpha and way of sampling: successes in 100, and their mean iterations.
const TABLE_1: [(f64, [(u64, f64); 3]); 4] = [
    (0.99, [(98, 574.0), (100, 522.0), (100, 188.0)]),
    (0.9, [(82, 67.0), (96, 60.0), (100, 25.0)]),
    (0.7, [(42, 25.0), (71, 22.0), (100, 9.0)]),
    (0.5, [(11, 17.0), (35, 14.0), (100, 6.0)]),
];
const SAMPLINGS: [&str; 3] = ["permutations", "candidates", "both"];

/// Alpha, successes in 100, and mean iterations.
const TABLE_2: [(f64, u64, f64); 6] = [
    (0.99, 99, 277.0),
    (0.9, 81, 37.0),
    (0.7, 61, 14.0),
    (0.5, 43, 8.0),
    (0.3, 26, 7.0),
    (0.1, 12, 7.0),
];

/// Zones, successes in 1,000, seconds for an attempt, and expected seconds.
const TABLE_3: [(u8, u64, f64, f64); 4] = [
    (0, 89, 0.198, 2.225),
    (3, 474, 0.614, 1.295),
    (9, 619, 1.113, 1.798),
    (27, 906, 1.694, 1.869),
];

/// For each of Kennett's classes and each of [`ZONES`]: successes in 1,000, and seconds for an attempt.
const TABLE_4: [[(u64, f64); 3]; 5] = [
    [(1000, 0.047), (1000, 0.049), (1000, 0.046)],
    [(982, 0.104), (994, 0.129), (1000, 0.113)],
    [(659, 0.502), (884, 0.718), (959, 1.015)],
    [(365, 0.726), (563, 1.451), (811, 2.394)],
    [(221, 0.824), (336, 1.831), (605, 3.458)],
];
const TABLE_5: [(u64, f64); 3] = [(0, 1.251), (1, 2.857), (9, 7.045)];
const ZONES: [u8; 3] = [3, 9, 27];

fn rerun(rerun: &mut Rerun, findings: &mut Findings) -> Result<()> {
    let mut readings = Readings::default();
    for section in [table_1, table_2, figure_4, table_3, table_4, table_5] {
        section(rerun, findings, &mut readings)?;
    }
    readings.report(findings);
    Ok(())
}

/// No run may end by the clock.
fn on(name: &str, puzzle: Puzzle, runs: u32) -> Experiment {
    Experiment::new().puzzles(name, [puzzle]).runs(runs).timeout(Duration::from_secs(3600))
}

fn on_figure(name: &str, runs: u32) -> Experiment {
    on(name, sets::figure(name), runs)
}

fn mean_time(runs: &[Run]) -> Figure {
    let units = runs.iter().map(|run| [run.seconds as f32, 1.0]).collect();
    let mean = runs.iter().map(|run| run.seconds).sum::<f64>() / runs.len() as f64;
    Unit::Seconds.of(mean).within(Bootstrap::of_ratio(&[units]).interval())
}

/// The first sample's expected cost over the second's, with the error of its logarithm.
fn ratio(samples: [&Sample; 2]) -> (Figure, f64) {
    let error = samples[0].bootstrap().log_error().hypot(samples[1].bootstrap().log_error());
    let ratio = samples[0].expected().value / samples[1].expected().value;
    (Unit::Factor.of(ratio).within([-stats::Z, stats::Z].map(|z| ratio * (z * error).exp())), error)
}

/// For a table that the paper made of 100 single runs. More of ours make the intervals narrower.
fn single_runs(
    rerun: &mut Rerun,
    name: &str,
    title: &str,
    experiment: Experiment,
) -> Result<Trial> {
    let runs = rerun.size(2000, 10);
    let resize = &|experiment: Experiment| experiment.runs(runs);
    Trial::run(rerun, Setup { name, title, spec: ONE_RUN, experiment, resize, is_enlarged: true })
}

/// For a table that the paper made of 1,000 attempts at one puzzle.
fn attempts_at(
    rerun: &mut Rerun,
    [name, title, spec]: [&str; 3],
    experiment: Experiment,
) -> Result<Trial> {
    let runs = rerun.size(1000, 10);
    let resize = &|experiment: Experiment| experiment.runs(runs);
    Trial::run(rerun, Setup { name, title, spec, experiment, resize, is_enlarged: false })
}

/// The successes in 100 runs, and their mean iterations, under the paper's word for those.
fn single_run(subject: &str, word: &str, (count, mean): (u64, f64), runs: &[Run]) -> Finding {
    let solved = iterations_to_success(runs);
    Finding::new([
        Claim::rate(format!("{subject}: success"), [count, 100], successes(runs)),
        Claim::statistic(format!("{subject}: {word}"), (mean, count), &solved, stats::mean, NARROW),
    ])
}

/// Attempts that differ only in their zones share a random stream, and so begin with the very same
/// runs. Their claims therefore belong to one finding.
fn attempts(subject: &str, (count, time): (u64, f64), runs: &[Run]) -> [Claim; 2] {
    [
        Claim::rate(format!("{subject}: success"), [count, 1000], successes(runs)),
        Claim::time(format!("{subject}: time"), time, mean_time(runs)),
    ]
}

fn table_1(rerun: &mut Rerun, findings: &mut Findings, readings: &mut Readings) -> Result<()> {
    let experiment = on_figure("reseda-easy", 100)
        .sweep("alpha", TABLE_1.map(|row| row.0))
        .sweep("sampling", SAMPLINGS);
    let title = "Table 1: ways of sampling, on the easy puzzle";
    let trial = single_runs(rerun, "table-1", title, experiment)?;
    let judged = readings.judge("Table 1", |reading| {
        let mut all = Vec::new();
        for (column, sampling) in SAMPLINGS.into_iter().enumerate() {
            for (row, (alpha, published)) in TABLE_1.into_iter().enumerate() {
                let (subject, runs) = (
                    format!("{sampling}, alpha {alpha}"),
                    trial.runs(reading, 3 * row + column, 0),
                );
                let mut finding = single_run(&subject, "rounds", published[column], &runs);
                if (sampling, alpha) == ("both", 0.7) {
                    finding.claims.push(Claim::time(
                        format!("{subject}: time"),
                        0.03,
                        mean_time(&runs),
                    ));
                }
                all.push(finding);
            }
        }
        Ok(all)
    })?;
    let table = findings.table("table-1", "Table 1", judged).caption(
        "Single runs on the easy puzzle; the paper made 100. Its pre-computation is our candidates. Rounds are the \
         mean iterations of the successful runs.",
    );
    let plot = trial.first.blocks(&["sweep-alpha-success"]);
    findings.document.add("Sampling", [table.into()].into_iter().chain(plot));
    Ok(())
}

fn table_2(rerun: &mut Rerun, findings: &mut Findings, readings: &mut Readings) -> Result<()> {
    let experiment = on_figure("reseda-medium", 100).sweep("alpha", TABLE_2.map(|row| row.0));
    let trial = single_runs(rerun, "table-2", "Table 2: alpha, on the medium puzzle", experiment)?;
    let judged = readings.judge("Table 2", |reading| {
        let all = TABLE_2.into_iter().enumerate().map(|(row, (alpha, count, mean))| {
            single_run(
                &format!("alpha {alpha}"),
                "iterations",
                (count, mean),
                &trial.runs(reading, row, 0),
            )
        });
        Ok(all.collect())
    })?;
    let table = findings.table("table-2", "Table 2", judged).caption(
        "Single runs on the medium puzzle; the paper made 100. Iterations are those of the successful runs, as in Table 1.",
    );
    let plot = trial.first.blocks(&["sweep-alpha-time"]);
    findings.document.add("Alpha", [table.into()].into_iter().chain(plot));
    Ok(())
}

fn figure_4(rerun: &mut Rerun, findings: &mut Findings, readings: &mut Readings) -> Result<()> {
    let experiment = on_figure("reseda-hard", 100).keep_grids();
    let title = "Figure 4: the cells that come out right";
    let trial = single_runs(rerun, "figure-4", title, experiment)?;
    let solution = solution_of(&sets::figure("reseda-hard"));
    let judged = readings.judge("Figure 4", |reading| {
        let runs = trial.runs(reading, 0, 0);
        let rate = Claim::rate("success, as the text gives it", [3, 100], successes(&runs));
        Ok(vec![Finding::new([map::claim(&runs, &solution)?, rate])])
    })?;
    let table = findings.table("figure-4", "Figure 4", judged).caption(
        "A cell is A if it is right in all of 100 runs on the hard puzzle, and B if in at least 90. Shaded cells differ. \
         Our map and count are from 100 runs too. The map is reproduced if, over all our runs, every cell is shown to be within 10 points of its grade.",
    );
    let maps = map::picture(trial.first.runs(0), &solution)?;
    findings.document.add("Correct cells", [maps, table.into()]);
    Ok(())
}

fn table_3(rerun: &mut Rerun, findings: &mut Findings, readings: &mut Readings) -> Result<()> {
    let experiment =
        on_figure("reseda-hard", rerun.size(1000, 300)).sweep("zones", TABLE_3.map(|row| row.0));
    let title = "Table 3: partial restarts, on the hard puzzle";
    let trial = attempts_at(rerun, ["table-3", title, ONE_ATTEMPT], experiment)?;
    let judged = readings.judge("Table 3", |reading| {
        let sample = |row, measure| Sample::new(&trial.runs(reading, row, 0), measure, None);
        let mut claims = Vec::new();
        for (row, (zones, count, time, expected)) in TABLE_3.into_iter().enumerate() {
            let subject = format!("{zones} zones");
            claims.extend(attempts(&subject, (count, time), &trial.runs(reading, row, 0)));
            let ours = sample(row, Measure::Time).expected();
            claims.push(Claim::time(format!("{subject}: expected time"), expected, ours));
        }
        let against_three = [0, 2, 3].map(|other| {
            let subject =
                format!("expected work with {} zones, over that with 3", TABLE_3[other].0);
            let ours = ratio([other, 1].map(|row| sample(row, Measure::Evaluations)).each_ref()).0;
            Claim::bound(subject, "above 1", ours, 1.0, true)
        });
        Ok(vec![Finding::new(claims), Finding::derived(against_three)])
    })?;
    let table = findings.table("table-3", "Table 3", judged);
    let table = table.caption("An attempt is a first run with its partial restarts. Ours begin with the same runs for any number of zones, so \
         they count as one result, here and below. The paper finds 3 zones the quickest; we count samples.");
    findings.document.add("Partial restarts", [table.into()]);
    Ok(())
}

fn table_4(rerun: &mut Rerun, findings: &mut Findings, readings: &mut Readings) -> Result<()> {
    let mut experiment = Experiment::new().sweep("zones", ZONES).sample(rerun.size(1000, 100));
    for (class, text) in KENNETT {
        experiment = experiment.records(class, sets::records(text));
    }
    let (title, puzzles) = ("Table 4: Kennett's classes", rerun.size(1000, 10));
    let resize = &|experiment: Experiment| experiment.sample(puzzles);
    let setup =
        Setup { name: "table-4", title, spec: ONE_ATTEMPT, experiment, resize, is_enlarged: false };
    let trial = Trial::run(rerun, setup)?;
    let judged = readings.judge("Table 4", |reading| {
        let all = KENNETT.into_iter().enumerate().map(|(set, (class, _))| {
            Finding::new(ZONES.into_iter().enumerate().flat_map(|(column, zones)| {
                let runs = trial.runs(reading, column, set);
                attempts(&format!("{class}, {zones} zones"), TABLE_4[set][column], &runs)
            }))
        });
        Ok(all.collect())
    })?;
    let table = findings.table("table-4", "Table 4", judged).caption(
        "One attempt on each puzzle. The paper's own puzzles were not published; ours are from version 1.0.5 of the \
         same generator, Michael Kennett's, and the paper's from 1.0.1.",
    );
    findings.document.add("Five classes", [table.into()]);
    Ok(())
}

fn table_5(rerun: &mut Rerun, findings: &mut Findings, readings: &mut Readings) -> Result<()> {
    let (escargot, runs) = (sets::figure("ai-escargot"), rerun.size(1000, 100));
    let experiment = on_figure("ai-escargot", runs).sweep("zones", ZONES);
    let trial = attempts_at(rerun, ["table-5", "Table 5: AI Escargot", ONE_ATTEMPT], experiment)?;
    let judged = readings.judge("Table 5", |reading| {
        let row = |row: usize| {
            attempts(&format!("{} zones", ZONES[row]), TABLE_5[row], &trial.runs(reading, row, 0))
        };
        Ok(vec![Finding::new((0..3).flat_map(row))])
    })?;
    let table = findings.table("table-5", "Table 5", judged).caption("One attempt on AI Escargot.");

    let first_box = || (0..9).map(|cell| Cell::new(1 + cell / 3, 1 + cell % 3));
    let (mut helped, solution) = (escargot.givens().clone(), solution_of(&escargot));
    first_box().try_for_each(|cell| helped.set(cell, solution.get(cell)))?;
    let experiment = on("ai-escargot with its first box", helped.into(), runs);
    let title = "AI Escargot with the right first box";
    let given = attempts_at(rerun, ["right-box", title, "reseda:attempts=1,zones=27"], experiment)?;

    let experiment = on_figure("ai-escargot", rerun.size(100, 6))
        .solver("reseda:zones=27")
        .solver("reseda:zones=27,enumerate=1");
    let experiment = experiment.max_evaluations(rerun.size(1_000_000_000, 5_000_000));
    let to_the_end =
        rerun.run("enumeration", "AI Escargot, with and without the enumeration", experiment)?;

    let permutations = fillings(escargot.givens(), &first_box().collect::<Vec<_>>())?;
    let mut judged = readings.judge("The first box", |reading| {
        let count = Unit::Number.of(permutations as f64);
        let count = Claim::statement(
            "permutations of the first box",
            "24",
            count,
            Some(permutations == 24),
        );
        let right = attempts("with the right one", (580, 1.517), &given.runs(reading, 0, 0));
        Ok(vec![Finding::new([count]), Finding::new(right)])
    })?;
    judged.push(enumeration(&to_the_end));
    let enumerated = findings.table("enumeration", "The box enumeration", judged);
    let enumerated = enumerated.caption("With 27 zones. The paper derives its expected times from the attempts; ours are run to the end.");
    let blocks = [table.into(), enumerated.into()]
        .into_iter()
        .chain(to_the_end.blocks(&["time-distribution"]));
    findings.document.add("AI Escargot", blocks);
    Ok(())
}

fn enumeration(part: &Part) -> Finding {
    let expected = |solver| part.sample(solver, Measure::Time).expected();
    let samples = [0, 1].map(|solver| part.sample(solver, Measure::Evaluations));
    let (gain, error) = ratio(samples.each_ref());
    let (published, count) = (778.0 / 63.0, samples[0].successes().min(samples[1].successes()));
    // The paper's 778 s rest on 9 successes.
    let difference =
        Difference::of_ratio(gain.value, published, error.hypot(1.0 / 3.0), count, WIDE);
    Finding::new([
        Claim::time("expected time without it", 778.0, expected(0)),
        Claim::time("expected time with it", 63.0, expected(1)),
        Claim::compared("the gain, in samples", Unit::Factor.of(published), gain, difference)
            .unless(count < FEWEST_VALUES, Verdict::Inconclusive),
    ])
}

fn solution_of(puzzle: &Puzzle) -> Grid {
    puzzle.solve().solution().expect("the paper's puzzles are proper").clone()
}

/// The ways to fill the blanks among these cells without a clash.
fn fillings(grid: &Grid, cells: &[Cell]) -> Result<usize> {
    let Some(&blank) = cells.iter().find(|&&cell| grid.get(cell).is_none()) else { return Ok(1) };
    let (mut fuller, mut count) = (grid.clone(), 0);
    for digit in 1..=9 {
        fuller.set(blank, Some(digit))?;
        count += if fuller.clashes().is_empty() { fillings(&fuller, cells)? } else { 0 };
    }
    Ok(count)
}
