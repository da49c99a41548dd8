//! Do the solvers, our rating and the input's own figures agree on which puzzles are hard?

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use ninefold::{Random, Rater};

use super::Sample;
use super::sample::expected;
use crate::error::Result;
use crate::experiment::Entry;
use crate::page::{Block, Cell, Document, Table, Tone, Unit, counted, row};
use crate::stats::{self, LEVEL};
use crate::store::Results;
use crate::{Lab, Measure};

const RATING: &str = "Ninefold's rating";
/// Ratings above this take long, so they all count as equal.
const CEILING: f64 = 9.2;
/// The same above 9x9, where chains are slow already.
const CEILING_WHEN_LARGE: f64 = 4.0;
const MOST_RATED: usize = 1000;
const TIME_FOR_ONE_RATING: Duration = Duration::from_secs(1);
const TIME_FOR_ALL_RATINGS: Duration = Duration::from_secs(10);
const MOST_GIVEN: usize = 6;
const FEWEST_PUZZLES: usize = 4;

/// A figure for each original puzzle; NaN where there is none.
struct Scale {
    name: String,
    values: Vec<f64>,
}

pub(super) fn add_to(
    document: &mut Document,
    results: &Results,
    solvers: &[usize],
    ratings: Vec<f64>,
) {
    let originals = originals(results);
    if originals.len() < FEWEST_PUZZLES {
        let text = "Correlations with the other solvers and with ratings need at least 4 puzzles.";
        document.add("Difficulty", [Block::Text(text.to_owned())]);
        return;
    }
    let mut scales: Vec<Scale> =
        solvers.iter().map(|&solver| effort(results, solver, originals.len())).collect();
    scales.push(Scale { name: RATING.to_owned(), values: ratings });
    if results.design().add_clues[0] == 0 {
        scales.extend(given(&originals));
    }

    let (mut pairs, mut rows) = (BTreeMap::new(), Vec::new());
    for (a, b) in (0..scales.len()).flat_map(|a| (a + 1..scales.len()).map(move |b| (a, b))) {
        let both = scales[a].values.iter().zip(&scales[b].values).map(|(&a, &b)| [a, b]);
        let both: Vec<[f64; 2]> =
            both.filter(|pair| !pair[0].is_nan() && !pair[1].is_nan()).collect();
        if let Some(correlation) = stats::spearman(&both) {
            let rho = Unit::Decimal.of(correlation.rho).within(correlation.interval);
            rows.push(row![
                &*scales[a].name,
                &*scales[b].name,
                both.len(),
                rho,
                Unit::Probability.of(correlation.p)
            ]);
            pairs.insert((a, b), correlation);
        }
    }
    // The rating comes right after the solvers.
    let best = pairs.iter().filter(|&(&(_, b), _)| b == solvers.len());
    if let Some((&(solver, _), best)) = best.max_by(|a, b| a.1.rho.total_cmp(&b.1.rho))
        && best.rho > 0.0
        && best.p * (solvers.len() as f64) < LEVEL
    {
        let (name, rho) = (&scales[solver].name, Unit::Decimal.of(best.rho).within(best.interval));
        let most = if solvers.len() > 1 { " most closely" } else { "" };
        document.conclusion.push(format!(
            "The effort of {name} follows our rating{most}, with a rank correlation of {rho}."
        ));
    }
    let rated = scales[solvers.len()].values.iter().filter(|rating| !rating.is_nan()).count();
    let matrix =
        matrix(&scales, rated, |a, b| pairs.get(&(a.min(b), a.max(b))).map(|pair| pair.rho));
    let list = Table::new(
        "difficulty",
        "Each correlation",
        ["Scale", "With", "Puzzles", "Spearman rho", "p"],
    );
    document.add(
        "Difficulty",
        [
            matrix.into(),
            list.folded().caption("With 95% intervals; p is not corrected.").rows(rows).into(),
        ],
    );
}

/// Easier versions would make all scales agree, merely through the number of clues.
fn originals(results: &Results) -> Vec<&Entry> {
    results.puzzles.entries.iter().step_by(results.design().add_clues.len()).collect()
}

fn matrix(scales: &[Scale], rated: usize, rho: impl Fn(usize, usize) -> Option<f64>) -> Table {
    let columns = std::iter::once("Scale".to_owned())
        .chain((1..=scales.len()).map(|number| format!("({number})")));
    let rows = scales.iter().enumerate().map(|(a, scale)| {
        let cell = |b| {
            rho(a, b).map_or(Cell::NONE, |rho| Cell::Figure(Unit::Decimal.of(rho), Tone::Heat(rho)))
        };
        std::iter::once(format!("({}) {}", a + 1, scale.name).into())
            .chain((0..scales.len()).map(cell))
            .collect()
    });
    let caption = format!(
        "Spearman's rank correlation over the puzzles. A solver's effort is its expected evaluations, or its time if \
         it counts none; unsolved puzzles share the last rank. Our rating is Sudoku Explainer's ER, for {}, with all \
         above {CEILING} (above 9x9: {CEILING_WHEN_LARGE}) as equal. A dash means that a scale never varied.",
        counted(rated, "proper puzzle")
    );
    Table::new("difficulty-matrix", "Agreement on which puzzles are hard", columns)
        .caption(caption)
        .rows(rows)
}

fn effort(results: &Results, solver: usize, originals: usize) -> Scale {
    let versions = results.design().add_clues.len();
    let mut sample = Sample::of(results, solver, Measure::Evaluations);
    if sample.attempts.iter().all(|attempt| attempt.cost == 1.0) {
        sample = Sample::of(results, solver, Measure::Time);
    }
    let mut values = vec![f64::NAN; originals];
    for runs in sample.by_puzzle().filter(|runs| (runs[0].puzzle as usize).is_multiple_of(versions))
    {
        values[runs[0].puzzle as usize / versions] = expected(runs);
    }
    Scale { name: results.design().solvers[solver].name.clone(), values }
}

/// For a fixed random sample.
pub(super) fn ratings(results: &Results, lab: &Lab) -> Result<Vec<f64>> {
    let entries =
        Some(originals(results)).filter(|all| all.len() >= FEWEST_PUZZLES).unwrap_or_default();
    let mut chosen: Vec<usize> = (0..entries.len()).collect();
    Random::new(0, 0).shuffle(&mut chosen);
    chosen.truncate(MOST_RATED);
    let is_large = entries.iter().any(|entry| entry.puzzle.shape().side() > 9);
    let ceiling = if is_large { CEILING_WHEN_LARGE } else { CEILING };
    let (rater, options) =
        (Rater::new().ceiling(ceiling), lab.options.clone().timeout(TIME_FOR_ONE_RATING));

    let (mut values, started) = (vec![f64::NAN; entries.len()], Instant::now());
    for batch in chosen
        .chunks(4 * options.thread_count())
        .take_while(|_| started.elapsed() < TIME_FOR_ALL_RATINGS)
    {
        let ratings = rater.rate_batch(batch.iter().map(|&index| &entries[index].puzzle), &options);
        lab.go_on()?;
        for (&index, rating) in batch.iter().zip(ratings) {
            let above =
                rating.lower_bound().filter(|&bound| bound > ceiling).map(|_| f64::INFINITY);
            values[index] = rating.er().or(above).unwrap_or(f64::NAN);
        }
    }
    Ok(values)
}

/// The numbers in the labels, by their names or else their places.
fn given(entries: &[&Entry]) -> Vec<Scale> {
    let mut scales: Vec<Scale> = Vec::new();
    for (index, entry) in entries.iter().enumerate() {
        for (name, value) in numbers(&entry.label) {
            let place = scales.iter().position(|scale| scale.name == name).unwrap_or(scales.len());
            if place == scales.len() && place < MOST_GIVEN {
                scales.push(Scale { name, values: vec![f64::NAN; entries.len()] });
            }
            if let Some(scale) = scales.get_mut(place) {
                scale.values[index] = value;
            }
        }
    }
    scales.retain(|scale| scale.values.iter().filter(|value| !value.is_nan()).count() >= 4);
    scales
}

/// Reads `7.2`, `time=310` and `ED=9.7/9.7/9.4`, of which the first number is the rating.
fn numbers(label: &str) -> impl Iterator<Item = (String, f64)> {
    let fields = label.split(|symbol: char| symbol.is_whitespace() || ",;|".contains(symbol));
    (1..).zip(fields.filter(|field| !field.is_empty())).filter_map(|(place, field)| {
        let (name, text) = field
            .rsplit_once('=')
            .map_or((format!("field {place}"), field), |(name, text)| (name.to_owned(), text));
        // A solution is a long number too.
        let number: f64 = text
            .split('/')
            .next()
            .filter(|text| text.len() < 16 || text.contains('.'))?
            .parse()
            .ok()?;
        number
            .is_finite()
            .then(|| (format!("Input: {}", name.chars().take(40).collect::<String>()), number))
    })
}
