//! Maire and Prissette's tables, their map of correct cells, and the enumeration of a box.

use std::time::Duration;

use ninefold::{Cell, Grid, Puzzle};

use super::claim::Claim;
use super::findings::Findings;
use super::paper::Paper;
use super::rerun::{Part, Rerun};
use super::sets::{self, KENNETT};
use crate::Experiment;
use crate::error::Result;
use crate::page::{Block, Figure, Tone, Unit};
use crate::report::{Measure, Sample};
use crate::stats::{self, Bootstrap, LEVEL};
use crate::store::Run;

pub(super) const PAPER: Paper = Paper {
    name: "reseda",
    title: "RESEDA, rerun",
    source: "Maire and Prissette, A restarted estimation of distribution algorithm for solving sudoku puzzles (2012).",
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

/// A cell is right in all of 100 runs (A), in at least 90 (B), or in fewer.
const FIGURE_4: &str =
    ".ABABAAB. AA.AAA... BAAABAA.A AA.AA.... .AAAAA.A. AAAAA..AA AAAAAAAAA AAAAAAAAA AAAAAAAAA";

fn rerun(rerun: &mut Rerun, findings: &mut Findings) -> Result<()> {
    for section in [table_1, table_2, figure_4, table_3, table_4, table_5] {
        section(rerun, findings)?;
    }
    Ok(())
}

/// No run may end by the clock.
fn on(name: &str, puzzle: Puzzle, runs: u32) -> Experiment {
    Experiment::new().puzzles(name, [puzzle]).runs(runs).timeout(Duration::from_secs(3600))
}

fn on_figure(name: &str, runs: u32) -> Experiment {
    on(name, sets::figure(name), runs)
}

fn iterations<'a>(runs: impl IntoIterator<Item = &'a Run>) -> Vec<f64> {
    runs.into_iter().filter_map(|run| Some(run.iterations? as f64)).collect()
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

fn table_1(rerun: &mut Rerun, findings: &mut Findings) -> Result<()> {
    let experiment = on_figure("reseda-easy", 100).solver(ONE_RUN);
    let experiment =
        experiment.sweep("alpha", TABLE_1.map(|row| row.0)).sweep("sampling", SAMPLINGS);
    let part = rerun.run("table-1", "Table 1: ways of sampling, on the easy puzzle", experiment)?;
    let mut claims = Vec::new();
    for (column, sampling) in SAMPLINGS.into_iter().enumerate() {
        for (row, (alpha, published)) in TABLE_1.into_iter().enumerate() {
            let (runs, (successes, rounds)) = (part.runs(3 * row + column), published[column]);
            let solved = iterations(runs.iter().filter(|run| run.ending.is_success()));
            claims.push(Claim::rate(
                format!("{sampling}, alpha {alpha}: success"),
                [successes, 100],
                runs,
            ));
            claims.push(Claim::statistic(
                format!("{sampling}, alpha {alpha}: rounds"),
                (rounds, successes),
                &solved,
                stats::mean,
            ));
        }
    }
    claims.push(Claim::time("both, alpha 0.7: time", 0.03, mean_time(part.runs(3 * 2 + 2))));
    let table = findings.table("table-1", "Table 1", claims).caption(
        "One run on the easy puzzle, 100 times. The paper's pre-computation is our candidates. Rounds are the mean \
         iterations of the successful runs.",
    );
    findings
        .document
        .add("Sampling", [table.into()].into_iter().chain(part.blocks(&["sweep-alpha-success"])));
    Ok(())
}

fn table_2(rerun: &mut Rerun, findings: &mut Findings) -> Result<()> {
    let experiment =
        on_figure("reseda-medium", 100).solver(ONE_RUN).sweep("alpha", TABLE_2.map(|row| row.0));
    let part = rerun.run("table-2", "Table 2: alpha, on the medium puzzle", experiment)?;
    let claims =
        TABLE_2.into_iter().enumerate().flat_map(|(solver, (alpha, successes, rounds))| {
            let runs = part.runs(solver);
            let solved = iterations(runs.iter().filter(|run| run.ending.is_success()));
            [
                Claim::rate(format!("alpha {alpha}: success"), [successes, 100], runs),
                Claim::statistic(
                    format!("alpha {alpha}: iterations"),
                    (rounds, successes),
                    &solved,
                    stats::mean,
                ),
            ]
        });
    let table = findings.table("table-2", "Table 2", claims.collect());
    let table = table.caption("One run on the medium puzzle, 100 times. Iterations are those of the successful runs, as in Table 1.");
    findings
        .document
        .add("Alpha", [table.into()].into_iter().chain(part.blocks(&["sweep-alpha-time"])));
    Ok(())
}

fn figure_4(rerun: &mut Rerun, findings: &mut Findings) -> Result<()> {
    let experiment = on_figure("reseda-hard", 100).solver(ONE_RUN).keep_grids();
    let part = rerun.run("figure-4", "Figure 4: the cells that come out right", experiment)?;
    let solution = solution_of(&sets::figure("reseda-hard"));
    let mut right = [100_u64; 81];
    for run in part.runs(0).iter().filter(|run| !run.ending.is_success()) {
        let best: Grid = run.note.parse()?;
        for (right, (own, wanted)) in
            right.iter_mut().zip(best.digits().iter().zip(solution.digits()))
        {
            *right -= u64::from(own != wanted);
        }
    }
    let range = |grade| match grade {
        'A' => 100..=100,
        'B' => 90..=99,
        _ => 0..=89,
    };
    let published: Vec<char> = FIGURE_4.chars().filter(|&grade| grade != ' ').collect();
    let ours = right.map(|right| {
        ['A', 'B'].into_iter().find(|&grade| range(grade).contains(&right)).unwrap_or('.')
    });
    let chances = published.iter().zip(right).map(|(&grade, right)| {
        stats::fisher_exact(
            [right, 100],
            [right.clamp(*range(grade).start(), *range(grade).end()), 100],
        )
    });
    let agrees = stats::holm(&chances.collect::<Vec<_>>()).iter().all(|&p| p >= LEVEL);
    let same = published.iter().zip(&ours).filter(|(a, b)| a == b).count();
    let claims = vec![
        Claim::statement(
            "cells with the paper's grade",
            "all 81",
            Unit::Number.of(same as f64),
            Some(agrees),
        ),
        Claim::rate("success, as the text gives it", [3, 100], part.runs(0)),
    ];
    let table = findings.table("figure-4", "Figure 4", claims).caption(
        "A cell is A if it is right in all of 100 runs on the hard puzzle, and B if in at least 90. Shaded cells differ. \
         The map counts as reproduced if no cell differs beyond chance, after Holm's correction.",
    );
    let map = |grades: &[char]| {
        let tone =
            |cell: usize| if published[cell] == ours[cell] { Tone::Plain } else { Tone::Fair };
        grades
            .iter()
            .enumerate()
            .map(|(cell, grade)| (grade.to_string().replace('.', ""), tone(cell)))
            .collect()
    };
    let maps = Block::Grids(vec![
        ("The paper's map".to_owned(), map(&published)),
        ("Ours".to_owned(), map(&ours)),
    ]);
    findings.document.add("Correct cells", [maps, table.into()]);
    Ok(())
}

fn table_3(rerun: &mut Rerun, findings: &mut Findings) -> Result<()> {
    let experiment = on_figure("reseda-hard", rerun.size(1000, 300)).solver(ONE_ATTEMPT);
    let part = rerun.run(
        "table-3",
        "Table 3: partial restarts, on the hard puzzle",
        experiment.sweep("zones", TABLE_3.map(|row| row.0)),
    )?;
    let mut claims = Vec::new();
    for (solver, (zones, successes, time, expected)) in TABLE_3.into_iter().enumerate() {
        claims.extend(attempts(&format!("{zones} zones"), (successes, time), part.runs(solver)));
        claims.push(Claim::time(
            format!("{zones} zones: expected time"),
            expected,
            part.sample(solver, Measure::Time).expected(),
        ));
    }
    let three = part.sample(1, Measure::Evaluations);
    for other in [0, 2, 3] {
        let subject = format!("expected work with {} zones, over that with 3", TABLE_3[other].0);
        let ours = ratio([&part.sample(other, Measure::Evaluations), &three]).0;
        claims.push(Claim::bound(subject, "above 1", ours, 1.0, true));
    }
    let table = findings.table("table-3", "Table 3", claims);
    let table = table.caption("An attempt is a first run with its partial restarts. The paper finds 3 zones the quickest; we count samples.");
    findings.document.add("Partial restarts", [table.into()]);
    Ok(())
}

fn attempts(subject: &str, (successes, time): (u64, f64), runs: &[Run]) -> [Claim; 2] {
    [
        Claim::rate(format!("{subject}: success"), [successes, 1000], runs),
        Claim::time(format!("{subject}: time"), time, mean_time(runs)),
    ]
}

fn table_4(rerun: &mut Rerun, findings: &mut Findings) -> Result<()> {
    let mut experiment =
        Experiment::new().solver(ONE_ATTEMPT).sweep("zones", ZONES).sample(rerun.size(1000, 100));
    for (class, text) in KENNETT {
        experiment = experiment.records(class, sets::records(text));
    }
    let part = rerun.run("table-4", "Table 4: Kennett's classes", experiment)?;
    let mut claims = Vec::new();
    for (set, (class, _)) in KENNETT.into_iter().enumerate() {
        for (solver, zones) in ZONES.into_iter().enumerate() {
            claims.extend(attempts(
                &format!("{class}, {zones} zones"),
                TABLE_4[set][solver],
                part.runs_on(solver, set),
            ));
        }
    }
    let table = findings.table("table-4", "Table 4", claims).caption(
        "One attempt on each puzzle. The paper's own puzzles were not published; ours are from version 1.0.5 of the \
         same generator, Michael Kennett's, and the paper's from 1.0.1.",
    );
    findings.document.add("Five classes", [table.into()]);
    Ok(())
}

fn table_5(rerun: &mut Rerun, findings: &mut Findings) -> Result<()> {
    let (escargot, runs) = (sets::figure("ai-escargot"), rerun.size(1000, 100));
    let experiment = on_figure("ai-escargot", runs).solver(ONE_ATTEMPT).sweep("zones", ZONES);
    let part = rerun.run("table-5", "Table 5: AI Escargot", experiment)?;
    let claims = (0..3).flat_map(|solver| {
        attempts(&format!("{} zones", ZONES[solver]), TABLE_5[solver], part.runs(solver))
    });
    let table = findings
        .table("table-5", "Table 5", claims.collect())
        .caption("One attempt on AI Escargot.");

    let first_box = || (0..9).map(|cell| Cell::new(1 + cell / 3, 1 + cell % 3));
    let (mut helped, solution) = (escargot.givens().clone(), solution_of(&escargot));
    first_box().try_for_each(|cell| helped.set(cell, solution.get(cell)))?;
    let experiment = on("ai-escargot with its first box", helped.into(), runs)
        .solver("reseda:attempts=1,zones=27");
    let given = rerun.run("right-box", "AI Escargot with the right first box", experiment)?;

    let experiment = on_figure("ai-escargot", rerun.size(100, 6))
        .solver("reseda:zones=27")
        .solver("reseda:zones=27,enumerate=1");
    let experiment = experiment.max_evaluations(rerun.size(1_000_000_000, 5_000_000));
    let to_the_end =
        rerun.run("enumeration", "AI Escargot, with and without the enumeration", experiment)?;

    let permutations = fillings(escargot.givens(), &first_box().collect::<Vec<_>>())?;
    let mut claims = vec![Claim::statement(
        "permutations of the first box",
        "24",
        Unit::Number.of(permutations as f64),
        Some(permutations == 24),
    )];
    claims.extend(attempts("with the right one", (580, 1.517), given.runs(0)));
    claims.extend(enumeration(&to_the_end));
    let enumerated = findings.table("enumeration", "The box enumeration", claims);
    let enumerated = enumerated.caption("With 27 zones. The paper derives its expected times from the attempts; ours are run to the end.");
    let blocks = [table.into(), enumerated.into()]
        .into_iter()
        .chain(to_the_end.blocks(&["time-distribution"]));
    findings.document.add("AI Escargot", blocks);
    Ok(())
}

fn enumeration(part: &Part) -> [Claim; 3] {
    let expected = |solver| part.sample(solver, Measure::Time).expected();
    let (gain, error) =
        ratio([&part.sample(0, Measure::Evaluations), &part.sample(1, Measure::Evaluations)]);
    // The paper's 778 s rest on 9 successes.
    let gain = Claim::estimate("the gain, in samples", 778.0 / 63.0, gain, error.hypot(1.0 / 3.0));
    let is_open = !gain.ours.value.is_normal();
    [
        Claim::time("expected time without it", 778.0, expected(0)),
        Claim::time("expected time with it", 63.0, expected(1)),
        gain.unless(is_open, super::claim::Verdict::Inconclusive),
    ]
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
