//! A tuning's report: the best SPEC beside the default, on the unseen puzzles.

use super::plan::Plan;
use super::search::Found;
use crate::Measure;
use crate::page::{Block, Cell, Document, Figure, Table, Unit, counted, grouped, row};
use crate::report::{Sample, budget, distribution_of, expected};
use crate::stats::Bootstrap;
use crate::store::{Ending, Run};

const METHOD: &str = "The search is a series of races by successive halving. A race's entrants run on the same puzzles \
    with the same seeds; the worse half drops out, and the rest get more runs. New entrants are bred from the best so \
    far, and picked by a random forest and a Gaussian process, fitted to all runs. A last race settles the winner. Only \
    then are the unseen puzzles run, by the winner and by the default alike. The gain is the ratio of their expected \
    costs of a success, with a 95% bootstrap interval over those puzzles.";
/// With fewer puzzles than this, the runs are resampled, and the interval speaks of these puzzles alone.
const FEW_PUZZLES: usize = 10;

/// `runs` has the best SPEC's on the unseen puzzles, and then the default's, unless that is the best.
/// The table is for programs.
pub(super) fn compose(
    plan: &Plan,
    found: &Found,
    runs: &[Vec<Run>],
    spent: usize,
) -> (Document, Table) {
    let (record, measure) = (&plan.record, plan.measure);
    let (best, start) = (&found.finalists[0].0, &plan.space.default_choice());
    let names = [best, start].map(|choice| plan.identity(choice).name);
    let samples = [&runs[0], &runs[runs.len() - 1]].map(|runs| {
        let mut runs = runs.clone();
        runs.sort_by_key(|run| (run.puzzle, run.run));
        runs.iter_mut().for_each(|run| {
            run.evaluations = run.evaluations.or(record.run.max_evaluations).or(Some(0))
        });
        Sample::new(&runs, measure, None)
    });
    let (gain, puzzles) = (gain(&samples), samples[0].by_puzzle().count());
    let [successes, costs] =
        [Sample::success, Sample::expected].map(|figure| samples.each_ref().map(figure));

    let mut document = Document {
        title: plan.title.map_or_else(|| format!("Tuning {}", names[1]), str::to_owned),
        subtitle: format!(
            "{} runs; at most {} a run; seed {}",
            grouped(record.budget.into()),
            budget(record.run),
            record.seed
        ),
        conclusion: vec![
            match samples[0].successes() {
                0 => format!("The search ended with {}, but it is not shown to work.", names[0]),
                _ => format!("The best SPEC is {}", names[0]),
            },
            judgement(gain, puzzles, measure, &samples, best == start),
        ],
        ..Document::default()
    };
    if let Some(run) =
        runs[0].iter().find(|run| matches!(run.ending, Ending::Crashed | Ending::Wrong))
    {
        document.warnings.push(format!(
            "The best SPEC has faults, such as this on puzzle {}: {}.",
            run.puzzle + 1,
            run.note
        ));
    }
    if plan.space.axes.iter().any(|axis| axis.default.is_none()) {
        document
            .warnings
            .push(format!("The solver lacks a default, so {} stands in for it.", names[1]));
    }

    let (labels, cost) = (["tuned", "default"], format!("Expected {measure}"));
    let rows = (0..2).map(|side| {
        row![
            labels[side],
            samples[side].attempts.len(),
            successes[side],
            samples[side].median(),
            costs[side]
        ]
    });
    let unseen = Table::new(
        "unseen",
        "On the unseen puzzles",
        ["Setting", "Runs", "Success", "Median", &cost],
    );
    let unseen = unseen.caption("With 95% intervals.").rows(rows).brief(0..5).needed([0, 2, 4]);
    let curves: Vec<_> = (0..2).map(|side| (labels[side], side, &samples[side])).collect();
    document.add("Unseen puzzles", [unseen.into(), distribution_of(&curves, measure).into()]);

    let rows = plan
        .space
        .axes
        .iter()
        .enumerate()
        .map(|(place, axis)| row![&*axis.key, &*start[place], &*best[place], axis.to_string()]);
    let keys = Table::new("parameters", "Parameters", ["Key", "Default", "Tuned", "Searched"])
        .rows(rows)
        .brief(0..4);
    let rows = found.finalists.iter().map(|(choice, runs)| row![plan.identity(choice).name, *runs]);
    let finalists = Table::new("finalists", "The last race", ["SPEC", "Runs"]).rows(rows);
    let caption = "The winner first. Where the finalists differ in a key, that key matters little.";
    document.add("Search", [keys.into(), finalists.caption(caption).into()]);
    let facts = format!(
        "The search tried {} in {} on {}, and {} were kept from it.",
        counted(found.tried, "SPEC"),
        counted(spent, "run"),
        counted(record.seen as usize, "puzzle"),
        grouped(record.unseen.into())
    );
    document.add("Method", [Block::Text(facts), Block::Text(METHOD.to_owned())]);

    let columns = [
        "Best",
        "Default",
        "Measure",
        "Gain",
        "Best success",
        "Default success",
        "Best expected",
        "Default expected",
        "Search runs",
        "Unseen runs",
        "Unseen puzzles",
    ];
    let mut cells = row![&*names[0], &*names[1], measure.name(), gain];
    cells.extend(successes.into_iter().chain(costs).map(Cell::from));
    cells.extend(row![spent, runs.concat().len(), puzzles]);
    (document, Table::new("tuning", "Tuning", columns).rows([cells]))
}

/// The default's expected cost over the best's. Both had the same puzzles and seeds, so they are
/// resampled in pairs.
fn gain([best, default]: &[Sample; 2]) -> Figure {
    let ratio = |best: f64, default: f64| if best == default { 1.0 } else { default / best };
    let is_by_run = best.by_puzzle().count() < FEW_PUZZLES;
    let [ours, theirs] = [best, default].map(|sample| {
        sample.attempts.chunk_by(|a, b| !is_by_run && a.puzzle == b.puzzle).collect::<Vec<_>>()
    });
    let resampled = Bootstrap::new(|random| {
        let picks: Vec<usize> = (0..ours.len()).map(|_| random.below(ours.len())).collect();
        let [best, default] = [&ours, &theirs].map(|units| {
            expected(&picks.iter().flat_map(|&pick| units[pick]).copied().collect::<Vec<_>>())
        });
        ratio(best, default)
    });
    let gain = Unit::Factor.of(ratio(expected(&best.attempts), expected(&default.attempts)));
    Figure { interval: Some(resampled.interval()), ..gain }
}

fn judgement(
    gain: Figure,
    puzzles: usize,
    measure: Measure,
    samples: &[Sample; 2],
    is_default: bool,
) -> String {
    let ([best, default], [low, high]) =
        (samples.each_ref().map(Sample::successes), gain.interval.unwrap_or([1.0; 2]));
    let on = format!("On {}", counted(puzzles, "unseen puzzle"));
    let solved = format!(
        "it solves {best} of {}, and the default {default}",
        counted(samples[0].attempts.len(), "run")
    );
    let verdict = match (low > 1.0, high < 1.0) {
        (true, _) if puzzles < FEW_PUZZLES => {
            "It is better on these puzzles; so few cannot show what holds for others."
        }
        (true, _) => "It is better than the default.",
        (_, true) => "It is worse than the default, so keep that.",
        _ => "It is not shown to be better than the default.",
    };
    match (best, default) {
        (0, 0) => format!(
            "{on}, no run succeeded. Give each run a larger budget, or take easier puzzles."
        ),
        _ if is_default => "That is the default: the search found nothing better.".to_owned(),
        (0, _) | (_, 0) => format!("{on}, {solved}. {verdict}"),
        _ => format!("{on}, {solved}. Its gain in expected {measure} is {gain}. {verdict}"),
    }
}
