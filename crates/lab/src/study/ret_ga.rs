//! Das, Bhatia, Puri and Deep's Table 1 and Figure 7.

use std::time::Duration;

use ninefold::{Generator, Grade, Puzzle, Record};

use super::claim::{Claim, Verdict};
use super::findings::Findings;
use super::paper::Paper;
use super::rerun::{Part, Rerun};
use crate::error::Result;
use crate::experiment::read_file;
use crate::page::{Axis, Block, Plot, Point, Series, Style, Unit};
use crate::stats;
use crate::store::Run;
use crate::{Error, Experiment};

pub(super) const PAPER: Paper = Paper {
    name: "ret-ga",
    title: "Ret-GA, rerun",
    source: "Das, Bhatia, Puri and Deep, A retrievable genetic algorithm for efficient solving of Sudoku puzzles.",
    rerun,
};

const ORIGIN: &str = "The originals are on Mantere and Koljonen's page, http://lipas.uwasa.fi/~timan/sudoku/. Put them \
    into mantere-koljonen.txt in the folder that --data names, one a line with its name after it, such as s01a.";

struct Level {
    name: &'static str,
    /// The puzzle's name in Mantere and Koljonen's set.
    label: &'static str,
    givens: usize,
    /// For Ret-GA and then the baseline: the successes in 100, and their [`STATISTICS`] of generations.
    published: [(u64, [f64; 5]); 2],
}

/// The first two take few generations, so even a quick study can afford many runs on them.
#[rustfmt::skip]
const LEVELS: [Level; 9] = [
    level("Easy", "s06a", 36, (100, [27., 305., 70.34, 52., 55.7]), (100, [101., 6035., 768.6, 417., 942.23])),
    level("1 star", "s01a", 33, (100, [39., 1100., 159.24, 98., 159.95]), (100, [184., 23993., 2466.6, 917., 3500.98])),
    level("2 stars", "s02a", 30, (100, [99., 7459., 1864.94, 1441., 1728.25]), (69, [733., 56484., 11226.8, 7034., 11834.68])),
    level("3 stars", "s03a", 28, (100, [152., 21595., 4338.3, 2755., 3906.4]), (46, [678., 94792., 22346.4, 14827., 24846.46])),
    level("4 stars", "s04a", 28, (100, [198., 42382., 10716.73, 6966., 11285.8]), (26, [381., 68253., 22611.3, 22297., 22429.12])),
    level("5 stars", "s05a", 30, (100, [117., 48336., 13569.76, 9393., 12832.5]), (23, [756., 68991., 23288., 17365., 22732.25])),
    level("Challenging", "s07a", 25, (94, [357., 41769., 25932.87, 27786., 19153.54]), (30, [1771., 89070., 25333.3, 17755., 23058.94])),
    level("Difficult", "s09a", 23, (16, [3699., 45676., 40466.13, 33760., 11940.66]), (4, [18999., 46814., 20534.3, 26162., 12506.72])),
    level("Super diff.", "s08a", 22, (9, [21424., 49832., 42354.86, 36318., 11198.42]), (6, [3022., 47352., 14392., 6722., 17053.33])),
];
const EASIER: usize = 2;

const fn level(
    name: &'static str,
    label: &'static str,
    givens: usize,
    ret_ga: (u64, [f64; 5]),
    ga: (u64, [f64; 5]),
) -> Level {
    Level { name, label, givens, published: [ret_ga, ga] }
}

type Statistic = fn(&[f64]) -> f64;

const STATISTICS: [(&str, Statistic); 5] = [
    ("minimum", |sorted| stats::quantile(sorted, 0.0)),
    ("maximum", |sorted| stats::quantile(sorted, 1.0)),
    ("mean", stats::mean),
    ("median", stats::median),
    ("deviation", stats::deviation),
];

/// Each reading's name, SPEC, the paper's cap, and which of the paper's columns it stands for.
const READINGS: [(&str, &str, u64, usize); 3] = [
    ("Ret-GA", "ret-ga:", 50_000, 0),
    ("GA", "mantere-ga:", 100_000, 1),
    ("Ret-GA, literal", "ret-ga:elitism=alternate,", 50_000, 0),
];
const QUICK_CAP: u64 = 4000;

fn rerun(rerun: &mut Rerun, findings: &mut Findings) -> Result<()> {
    let puzzles = puzzles(rerun)?;
    let mut run = |name, title, levels: std::ops::Range<usize>, quick_runs| {
        let mut experiment =
            Experiment::new().runs(rerun.size(100, quick_runs)).timeout(Duration::from_secs(3600));
        for (_, spec, cap, _) in READINGS {
            experiment =
                experiment.solver(&format!("{spec}generations={}", rerun.size(cap, QUICK_CAP)));
        }
        for level in levels {
            experiment = experiment.puzzles(LEVELS[level].name, [puzzles[level].clone()]);
        }
        rerun.run(name, title, experiment)
    };
    let parts = [
        run("easier", "The two easiest puzzles", 0..EASIER, 30)?,
        run("harder", "The seven harder puzzles", EASIER..9, 2)?,
    ];
    let claims = [0, 1, 2].map(|reading| {
        let levels =
            (0..9).map(|level| claims(rerun, reading, level, runs(&parts, reading, level)));
        levels.collect::<Vec<_>>()
    });

    let mut table = findings.table("table-1-ret-ga", "Table 1, Ret-GA", claims[0].concat());
    table.columns.extend(["Literal reading", "Its verdict"].map(str::to_owned));
    for (row, literal) in table.rows.iter_mut().zip(claims[2].concat()) {
        row.extend([literal.ours.into(), literal.verdict.cell()]);
    }
    let table = table.caption(
        "The generations of the successful runs. Ours keeps the best of parents and children; the literal reading \
         keeps every other one by rank, as the paper says.",
    );
    let baseline = findings.table("table-1-ga", "Table 1, the baseline GA", claims[1].concat()).caption(
        "The paper leaves this GA's population, selection and crossover open. Ours were chosen to come near these \
         very figures, so agreement here is no independent evidence.",
    );
    let totals = [0, 1, 2].map(|reading| {
        let runs = (0..9).flat_map(|level| runs(&parts, reading, level));
        (runs.clone().filter(|run| run.ending.is_success()).count(), runs.count())
    });
    let main = findings.table(
        "main-claim",
        "The paper's conclusion",
        vec![
            main_claim(rerun, &claims, "Ret-GA", 0),
            main_claim(rerun, &claims, "its literal reading", 2),
        ],
    );
    findings.document.conclusion.push(format!(
        "In {} runs each, Ret-GA succeeded {} times, the baseline GA {} times, and Ret-GA as the paper words it {} times.",
        totals[0].1, totals[0].0, totals[1].0, totals[2].0
    ));
    let plots = [("success", 0), ("minimum", 1), ("maximum", 2), ("mean", 3)]
        .map(|(name, index)| plot(name, index, &claims));
    findings.document.add("Figure 7", [main.into()].into_iter().chain(plots));
    findings.document.add("Table 1", [table.into(), baseline.into()]);
    Ok(())
}

fn runs(parts: &[Part; 2], reading: usize, level: usize) -> &[Run] {
    match level.checked_sub(EASIER) {
        None => parts[0].runs_on(reading, level),
        Some(level) => parts[1].runs_on(reading, level),
    }
}

fn puzzles(rerun: &mut Rerun) -> Result<Vec<Puzzle>> {
    let Some(path) = rerun.require("papers", "mantere-koljonen.txt", ORIGIN)? else {
        rerun.stand_ins = Some(format!(
            "The puzzles are generated stand-ins with the paper's numbers of givens, so no figure gets a verdict. {ORIGIN}"
        ));
        let stand_in = |(level, stream): (&Level, u64)| {
            // As in a newspaper.
            let generator =
                Generator::new().clues(level.givens..=level.givens).difficulty(Grade::Easy);
            Ok(rerun.generate(&generator, 1, stream)?.remove(0))
        };
        return LEVELS.iter().zip(0..).map(stand_in).collect();
    };
    let records = read_file(&path)?;
    let find = |level: &Level| {
        let is_it = |record: &&Record| {
            record.label() == Some(level.label)
                && record.puzzle().givens().clue_count() == level.givens
        };
        let missing = || {
            Error::at(
                path.display(),
                format!("no puzzle is named {} and has {} givens", level.label, level.givens),
            )
        };
        Ok(records.iter().find(is_it).ok_or_else(missing)?.puzzle().clone())
    };
    LEVELS.iter().map(find).collect()
}

/// The success rate, and then the [`STATISTICS`].
fn claims(rerun: &Rerun, reading: usize, level: usize, runs: &[Run]) -> Vec<Claim> {
    let (name, (successes, figures)) =
        (LEVELS[level].name, LEVELS[level].published[READINGS[reading].3]);
    let solved = runs.iter().filter(|run| run.ending.is_success());
    let generations: Vec<f64> = solved.filter_map(|run| Some(run.iterations? as f64)).collect();
    // A lower cap than the paper's spoils the figures, unless the paper's runs all stayed below it.
    let is_cut_short =
        rerun.settings.is_quick && (successes < 100 || figures[1] > QUICK_CAP as f64);

    let statistics =
        STATISTICS.into_iter().zip(figures).map(|((statistic, function), published)| {
            let claim = Claim::statistic(
                format!("{name}: {statistic}"),
                (published, successes),
                &generations,
                function,
            );
            let claim = claim.unless(is_cut_short, Verdict::Inconclusive);
            claim.unless(
                statistic == "mean" && !is_possible(successes, figures),
                Verdict::Impossible,
            )
        });
    let rate = Claim::rate(format!("{name}: solved"), [successes, 100], runs)
        .unless(is_cut_short, Verdict::Inconclusive);
    let claims = std::iter::once(rate).chain(statistics);
    claims.map(|claim| claim.unless(rerun.stand_ins.is_some(), Verdict::StandIn)).collect()
}

/// Whether any numbers have this count, minimum, maximum, mean and median.
fn is_possible(count: u64, [least, most, mean, median, _]: [f64; 5]) -> bool {
    let (count, half) = (count as f64, ((count - 1) / 2) as f64);
    let lowest = half * least + (count - half - 1.0) * median + most;
    let highest = least + (count - half - 1.0) * median + half * most;
    (lowest - count..=highest + count).contains(&(mean * count))
}

fn main_claim(rerun: &Rerun, claims: &[Vec<Vec<Claim>>; 3], name: &str, reading: usize) -> Claim {
    let rates = |level: usize| [reading, 1].map(|reading| claims[reading][level][0].ours);
    let levels = (0..9).filter(|&level| rates(level)[0].value >= rates(level)[1].value).count();
    let is_behind = |level| {
        rates(level)[0]
            .interval
            .zip(rates(level)[1].interval)
            .is_some_and(|(own, other)| own[1] < other[0])
    };
    let holds = if (0..9).any(is_behind) { Some(false) } else { (levels == 9).then_some(true) };
    let subject = format!("puzzles on which {name} succeeds as often as the GA, or more");
    let claim = Claim::statement(subject, "9", Unit::Number.of(levels as f64), holds);
    claim
        .unless(rerun.settings.is_quick, Verdict::Inconclusive)
        .unless(rerun.stand_ins.is_some(), Verdict::StandIn)
}

/// `index` is that of the figure among a level's claims.
fn plot(name: &str, index: usize, claims: &[Vec<Vec<Claim>>; 3]) -> Block {
    let ours = READINGS.iter().zip(claims).enumerate().map(|(look, (reading, levels))| {
        let points = (0..).zip(levels).map(|(x, claims)| Point {
            x: f64::from(x),
            y: claims[index].ours.value,
            range: claims[index].ours.interval,
        });
        Series::new(reading.0, look, points)
    });
    let published = (0..2).map(|column| {
        let figure = |(successes, figures): (u64, [f64; 5])| {
            index.checked_sub(1).map_or(successes as f64 / 100.0, |index| figures[index])
        };
        let points = (0..).zip(&LEVELS).map(|(x, level)| Point {
            x: f64::from(x),
            y: figure(level.published[column]),
            range: None,
        });
        Series::new(
            &format!("{}, in the paper", READINGS[column].0),
            column + Series::COLOURS,
            points,
        )
    });
    let (title, y) = match index {
        0 => ("Success".to_owned(), Axis::linear("Runs solved", Unit::Share)),
        _ => (
            format!("Figure 7: the {name} of the successful runs"),
            Axis::log("Generations", Unit::Number),
        ),
    };
    Block::Plot(Plot {
        name: format!("figure-7-{name}"),
        title,
        caption: String::new(),
        x: Axis::names("Puzzle", LEVELS.iter().map(|level| level.name.to_owned()).collect()),
        y,
        style: Style::Dots,
        series: ours.chain(published).collect(),
    })
}

#[cfg(test)]
#[test]
fn three_published_means_are_impossible() {
    let all = LEVELS
        .iter()
        .flat_map(|level| (0..2).map(move |column| (level.label, column, level.published[column])));
    let impossible: Vec<_> = all
        .filter(|&(_, _, (count, figures))| !is_possible(count, figures))
        .map(|(label, column, _)| (label, column))
        .collect();
    assert_eq!(impossible, [("s09a", 0), ("s09a", 1), ("s08a", 0)]);
}
