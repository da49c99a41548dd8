//! Run-time distributions and convergence curves.

use super::solving::MOST_SERIES;
use super::{Sample, Solving};
use crate::Measure;
use crate::experiment::Kind;
use crate::page::{Axis, Plot, Point, Series, Style, Unit, listed};
use crate::stats;
use crate::store::{Results, Row, TracePoint};

/// A curve has about this many corners, however many runs there are.
const CORNERS: usize = 250;
/// More bands than this hide each other.
const MOST_BANDS: usize = 4;

pub(super) fn distribution(solving: &Solving) -> Plot {
    let sample =
        |&solver: &usize| (solving.name(solver), solving.look(solver), &solving.samples[solver]);
    let mut plot =
        distribution_of(&solving.shown().iter().map(sample).collect::<Vec<_>>(), solving.measure);
    plot.caption += &solving.left_out();
    plot
}

/// Each sample comes with its name and its look.
pub(crate) fn distribution_of(samples: &[(&str, usize, &Sample)], measure: Measure) -> Plot {
    let costs =
        || samples.iter().flat_map(|(.., sample)| &sample.attempts).map(|attempt| attempt.cost);
    let ends = [costs().fold(f64::INFINITY, f64::min), costs().fold(0.0, f64::max)];
    let (title, axis) = match measure {
        Measure::Time => ("Run-time distributions", "Time"),
        Measure::Evaluations => ("Run-length distributions", "Evaluations"),
    };
    Plot {
        name: format!("{}-distribution", measure.name()),
        title: title.to_owned(),
        caption: "The share of all runs that had succeeded by then. Unfinished runs stay in the denominator, so a curve ends at its solver's success rate.".to_owned(),
        x: Axis::log(axis, measure.unit()),
        y: Axis::linear("Runs solved", Unit::Share),
        style: Style::Steps,
        series: samples.iter().map(|&(name, look, sample)| Series::new(name, look, steps(sample, ends))).collect(),
    }
}

fn steps(sample: &Sample, [start, end]: [f64; 2]) -> Vec<Point> {
    let costs =
        stats::sorted(sample.attempts.iter().filter(|one| one.is_success).map(|one| one.cost));
    let places = match costs[..] {
        [first, .., last] if costs.len() > CORNERS => spread([first, last]),
        _ => costs.clone(),
    };
    let share = |x| costs.partition_point(|&cost| cost <= x) as f64 / sample.attempts.len() as f64;
    let points = places.into_iter().chain([end]).map(|x| Point { x, y: share(x), range: None });
    std::iter::once(Point { x: start, y: 0.0, range: None }).chain(points).collect()
}

/// Even on a log axis, with both ends.
fn spread([first, last]: [f64; 2]) -> Vec<f64> {
    let place = |corner| first * (last / first).powf(corner as f64 / CORNERS as f64);
    (0..CORNERS).map(place).chain([last]).collect()
}

pub(super) fn convergence(solving: &Solving) -> Plot {
    let traces_of = |solver: usize| -> Vec<&[TracePoint]> {
        let traces = solving.results.traces.chunk_by(|a, b| a.key() == b.key());
        traces.filter(|trace| trace[0].solver as usize == solver).collect()
    };
    // A solver may have traces, and yet be unranked for lack of a count in some run.
    let unranked =
        (0..solving.samples.len()).filter(|solver| !solving.ranking.order.contains(solver));
    let traced =
        solving.shown().iter().copied().chain(unranked).map(|solver| (solver, traces_of(solver)));
    let traced: Vec<_> =
        traced.filter(|(_, traces)| !traces.is_empty()).take(MOST_SERIES).collect();
    let has_bands = traced.len() <= MOST_BANDS;
    let most_runs = traced.iter().map(|(_, traces)| traces.len()).max().unwrap_or(0);
    let series = traced.iter().map(|(solver, traces)| {
        let points = median_curve(traces)
            .map(|point| Point { range: point.range.filter(|_| has_bands), ..point });
        Series::new(solving.name(*solver), solving.look(*solver), points)
    });
    Plot {
        name: "convergence".to_owned(),
        title: "Convergence".to_owned(),
        caption: format!(
            "The median of {} for each solver{}. A grid's cost is the number of digits missing from its rows, columns and boxes. traces.csv has each run, for IOHanalyzer.{}",
            crate::page::counted(most_runs, "traced run"),
            if has_bands { ", with the middle half as a band" } else { "" },
            solving.left_out()
        ),
        x: Axis::log("Evaluations", Unit::Number),
        y: Axis::from_zero("Best cost so far", Unit::Number),
        style: Style::Steps,
        series: series.collect(),
    }
}

/// Names the users' own solvers that have no convergence curve.
pub(super) fn untraced(results: &Results) -> Option<String> {
    let design = results.design();
    let is_silent = |&solver: &usize| {
        let was_asked =
            results.runs_of(solver).iter().any(|run| design.is_traced(run.puzzle, run.run));
        let has_trace =
            results.traces.binary_search_by_key(&solver, |point| point.solver as usize).is_ok();
        design.solvers[solver].kind != Kind::BuiltIn && was_asked && !has_trace
    };
    let silent = listed(
        (0..design.solvers.len()).filter(is_silent).map(|solver| &design.solvers[solver].name),
    );
    (!silent.is_empty())
        .then(|| format!("{silent} reported no progress, and so got no convergence curve."))
}

/// A run keeps its last cost after its end.
fn median_curve<'a>(traces: &'a [&[TracePoint]]) -> impl Iterator<Item = Point> + 'a {
    let first = traces.iter().map(|trace| trace[0].evaluations).max().unwrap_or(1).max(1);
    let last =
        traces.iter().map(|trace| trace[trace.len() - 1].evaluations).max().unwrap_or(1).max(first);
    spread([first as f64, last as f64]).into_iter().map(|x| {
        let costs = stats::sorted(traces.iter().map(|trace| {
            let reached = trace.partition_point(|point| point.evaluations as f64 <= x);
            f64::from(trace[reached.saturating_sub(1)].cost)
        }));
        Point {
            x,
            y: stats::median(&costs),
            range: Some([0.25, 0.75].map(|share| stats::quantile(&costs, share))),
        }
    })
}
