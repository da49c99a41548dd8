//! Success and cost against the set, the number of clues, the share of given cells, and a swept parameter.

use std::collections::BTreeSet;

use super::solving::MOST_SERIES;
use super::{Sample, Solving};
use crate::experiment::{Identity, Kind};
use crate::page::{
    Axis, Block, Document, Figure, Plot, Point, Series, Style, Table, Unit, listed, row,
};
use crate::{Measure, stats};

const MOST_CLASSES: usize = 16;
/// Papers go through all fills in steps of 5%, and more finely where puzzles are hardest.
const MOST_FILLS: usize = 32;
const MOST_SETS: usize = 100;

/// One line of a trend.
struct Line {
    name: String,
    look: usize,
    stops: Vec<Stop>,
}

#[derive(Clone)]
struct Stop {
    /// The number of its class of puzzles, or of its value in a sweep.
    class: usize,
    x: f64,
    label: String,
    runs: usize,
    success: Figure,
    /// By the leading measure, and by the other.
    expected: [Figure; 2],
}

impl Stop {
    fn new(
        class: usize,
        (x, label): (f64, String),
        sample: &Sample,
        expected: [Figure; 2],
    ) -> Self {
        Self { class, x, label, runs: sample.attempts.len(), success: sample.success(), expected }
    }
}

/// The runs by the leading measure, and by the other.
type Both<'a> = [&'a Solving<'a>; 2];

/// A trend's plots and table.
struct Parts {
    shown: Vec<Block>,
    /// The plot by the other measure.
    extra: Option<Block>,
}

impl Parts {
    fn add_to(self, document: &mut Document, title: &str) {
        document.add(title, self.shown);
        document.add_extras(self.extra);
    }
}

/// A document that has only these sections.
pub(super) fn of(both: Both) -> Document {
    let mut document = Document::default();
    let (puzzles, design) = (&both[0].results.puzzles, both[0].results.design());
    if (2..=MOST_SETS).contains(&puzzles.sets.len()) {
        let sets: Vec<usize> = puzzles.entries.iter().map(|entry| entry.set).collect();
        let places: Vec<_> = (0..).map(f64::from).zip(puzzles.sets.iter().cloned()).collect();
        document.add("Sets", [table("sets", "Set", &by_class(both, &sets, &places), both).into()]);
    }
    let clues: Vec<usize> =
        puzzles.entries.iter().map(|entry| entry.puzzle.givens().clue_count()).collect();
    by_clues(both, &clues).add_to(&mut document, "Clues");
    // Up to 9x9, people speak of clues, and the page would say the same twice.
    match by_fill(both, &clues) {
        parts if puzzles.entries.iter().any(|entry| entry.puzzle.shape().side() > 9) => {
            parts.add_to(&mut document, "Fill")
        }
        Parts { shown, extra } => document.add_extras(shown.into_iter().chain(extra)),
    }

    let mut keys: Vec<&str> = Vec::new();
    for (key, _) in design.solvers.iter().flat_map(|solver| &solver.swept) {
        keys.extend((!keys.contains(&&**key)).then_some(&**key));
    }
    for key in keys {
        let is_left_out = |solver: &&Identity| {
            solver.kind != Kind::BuiltIn
                && solver.swept.iter().chain(&solver.fixed).all(|own| own.0 != key)
        };
        let left_out = listed(design.solvers.iter().filter(is_left_out).map(|solver| &solver.name));
        if !left_out.is_empty() {
            document.warnings.push(format!(
                "The sweep of {key} leaves out {left_out}, where no parameter has that name."
            ));
        }
        by_parameter(both, key).add_to(&mut document, &format!("Sweep of {key}"));
    }
    document
}

/// Each puzzle has one of the `classes`, and each class has one of the `places` and a label.
fn by_class(both: Both, classes: &[usize], places: &[(f64, String)]) -> Vec<Line> {
    let line = |&solver: &usize| {
        let [parts, others] = both
            .map(|own| own.samples[solver].split(places.len(), |puzzle| classes[puzzle as usize]));
        let filled = parts
            .iter()
            .zip(&others)
            .enumerate()
            .filter(|(_, (part, _))| !part.attempts.is_empty());
        let stops = filled.map(|(class, (part, other))| {
            Stop::new(class, places[class].clone(), part, [part.expected(), other.expected()])
        });
        Line {
            name: both[0].name(solver).to_owned(),
            look: both[0].look(solver),
            stops: stops.collect(),
        }
    };
    both[0].shown().iter().map(line).collect()
}

/// The mean of each class's values, and their range in words.
fn places(values: impl Iterator<Item = f64>, classes: &[usize]) -> Vec<(f64, String)> {
    let mut members = vec![Vec::new(); classes.iter().max().map_or(0, |last| last + 1)];
    values.zip(classes).for_each(|(value, &class)| members[class].push(value));
    let place = |values: &Vec<f64>| {
        let ends =
            [f64::min, f64::max].map(|pick| values.iter().copied().fold(f64::NAN, pick).round());
        let label = if ends[0] == ends[1] {
            ends[0].to_string()
        } else {
            format!("{} to {}", ends[0], ends[1])
        };
        (stats::mean(values), label)
    };
    members.iter().map(place).collect()
}

fn by_clues(both: Both, clues: &[usize]) -> Parts {
    let classes = match both[0].results.design().add_clues.len() {
        1 => classes(clues, MOST_CLASSES),
        versions => (0..clues.len()).map(|puzzle| puzzle % versions).collect(),
    };
    let places = places(clues.iter().map(|&count| count as f64), &classes);
    if places.len() == 1 {
        let text =
            format!("Every puzzle has {} clues; --add-clues makes easier versions.", clues[0]);
        return Parts { shown: vec![Block::Text(text)], extra: None };
    }
    let (lines, axis) = (by_class(both, &classes, &places), Axis::linear("Clues", Unit::Number));
    parts(["clues", "the number of clues", "Clues"], &axis, &lines, both, &both[0].left_out())
}

/// A fill is the percentage of cells that are given. Each size of grid has lines of its own.
fn by_fill(both: Both, clues: &[usize]) -> Parts {
    let sides: Vec<usize> =
        both[0].results.puzzles.entries.iter().map(|entry| entry.puzzle.shape().side()).collect();
    let fills: Vec<f64> = clues
        .iter()
        .zip(&sides)
        .map(|(&count, side)| (100.0 * count as f64 / side.pow(2) as f64).round())
        .collect();
    // Each class is of one size, and a size's classes follow each other.
    let (mut classes_by_puzzle, mut side_by_class) = (vec![0; sides.len()], Vec::new());
    let sizes = BTreeSet::from_iter(sides.iter().copied());
    for &side in &sizes {
        let members: Vec<usize> =
            (0..sides.len()).filter(|&puzzle| sides[puzzle] == side).collect();
        let rounded: Vec<usize> = members.iter().map(|&puzzle| fills[puzzle] as usize).collect();
        let (own, first) = (classes(&rounded, MOST_FILLS), side_by_class.len());
        members
            .iter()
            .zip(&own)
            .for_each(|(&puzzle, class)| classes_by_puzzle[puzzle] = first + class);
        side_by_class.resize(first + own.iter().max().map_or(0, |last| last + 1), side);
    }
    if side_by_class.len() == sizes.len() {
        return Parts { shown: Vec::new(), extra: None };
    }
    let places = places(fills.into_iter(), &classes_by_puzzle);
    let mut lines = by_class(both, &classes_by_puzzle, &places);
    if sizes.len() > 1 {
        let of_size = |line: &Line, side: usize| {
            let stops = line.stops.iter().filter(|stop| side_by_class[stop.class] == side);
            (format!("{}, {side}x{side}", line.name), stops.cloned().collect())
        };
        let split =
            lines.iter().flat_map(|line| sizes.iter().map(move |&side| of_size(line, side)));
        lines = split.enumerate().map(|(look, (name, stops))| Line { name, look, stops }).collect();
    }
    let axis = Axis::linear("Cells given (%)", Unit::Number);
    parts(["fill", "fill percentage", "Fill"], &axis, &lines, both, &both[0].left_out())
}

/// Each count's class. Rare counts join their neighbours, since one puzzle makes no trend.
fn classes(clues: &[usize], most: usize) -> Vec<usize> {
    let mut counts = clues.to_vec();
    counts.sort_unstable();
    let (mut tops, mut members) = (Vec::new(), 0);
    for equals in counts.chunk_by(|a, b| a == b) {
        members += equals.len();
        if members * most >= clues.len() && equals[0] != counts[counts.len() - 1] {
            tops.push(equals[0]);
            members = 0;
        }
    }
    clues.iter().map(|&count| tops.partition_point(|&top| top < count)).collect()
}

fn by_parameter(both: Both, key: &str) -> Parts {
    let solving = both[0];
    let solvers = solving.results.design().solvers.iter().enumerate();
    let swept = solvers.filter_map(|(solver, identity)| {
        let (_, value) = identity.swept.iter().find(|(own, _)| own == key)?;
        Some((solver, identity.name_without(key), value))
    });
    let swept: Vec<_> = swept.collect();
    let mut values: Vec<String> = Vec::new();
    for &(_, _, value) in &swept {
        values.extend((!values.contains(value)).then(|| value.clone()));
    }
    let numbers: Option<Vec<f64>> = values
        .iter()
        .map(|value| value.parse().ok().filter(|number: &f64| number.is_finite()))
        .collect();
    let ends = |numbers: &[f64]| {
        [f64::min, f64::max].map(|pick| numbers.iter().copied().fold(f64::NAN, pick))
    };
    let axis = match numbers.as_deref().map(ends) {
        Some([low, high]) if low > 0.0 && high >= 50.0 * low => Axis::log(key, Unit::Number),
        Some(_) => Axis::linear(key, Unit::Number),
        None => Axis::names(key, values.clone()),
    };

    let mut lines: Vec<Line> = Vec::new();
    for (solver, name, value) in swept {
        let (sample, place) =
            (&solving.samples[solver], values.iter().position(|other| other == value).unwrap_or(0));
        let x = numbers.as_ref().map_or(place as f64, |numbers| numbers[place]);
        let stop =
            Stop::new(place, (x, value.clone()), sample, both.map(|own| own.expected[solver]));
        match lines.iter_mut().find(|line| line.name == name) {
            Some(line) => line.stops.push(stop),
            None => lines.push(Line { name, look: lines.len(), stops: vec![stop] }),
        }
    }
    lines.iter_mut().for_each(|line| line.stops.sort_by(|a, b| a.x.total_cmp(&b.x)));
    // Keys come from a manifest, which must not choose where files go.
    let stem = format!("sweep-{}", key.replace(|symbol: char| !symbol.is_alphanumeric(), "-"));
    parts([&stem, key, key], &axis, &lines, both, "")
}

/// The `column` heads the table, and the `subject` ends the plots' titles.
fn parts(
    [stem, subject, column]: [&str; 3],
    x: &Axis,
    lines: &[Line],
    both: Both,
    remark: &str,
) -> Parts {
    let rest =
        if lines.len() > MOST_SERIES { " The table has the lines that are left out." } else { "" };
    let plot = |name: &str,
                what: &str,
                y: Axis,
                figure: &dyn Fn(&Stop) -> Figure,
                caption: &str| {
        let point =
            |stop: &Stop| Point { x: stop.x, y: figure(stop).value, range: figure(stop).interval };
        let series = |line: &Line| Series::new(&line.name, line.look, line.stops.iter().map(point));
        Block::Plot(Plot {
            name: format!("{stem}-{name}"),
            title: format!("{what} against {subject}"),
            caption: format!("{caption}{remark}{rest}"),
            x: x.clone(),
            y,
            style: Style::Dots,
            series: lines.iter().take(MOST_SERIES).map(series).collect(),
        })
    };
    let [leading, other] = [0, 1].map(|side| {
        let (measure, caption) = (
            both[side].measure,
            "With 95% bootstrap intervals. Where no run succeeded, there is no dot.",
        );
        let what = format!("Expected {measure}");
        plot(
            measure.name(),
            &what,
            Axis::log(&what, measure.unit()),
            &|stop| stop.expected[side],
            caption,
        )
    });
    let share = Axis::linear("Runs solved", Unit::Share);
    let success =
        plot("success", "Success", share, &|stop| stop.success, "With Wilson's 95% intervals.");
    Parts {
        shown: vec![success, leading, table(stem, column, lines, both).into()],
        extra: Some(other),
    }
}

fn table(stem: &str, subject: &str, lines: &[Line], both: Both) -> Table {
    let time = usize::from(both[0].measure != Measure::Time);
    let rows = lines.iter().flat_map(|line| {
        line.stops.iter().map(|Stop { label, runs, success, expected, .. }| {
            row![&*line.name, &**label, *runs, *success, expected[time], expected[1 - time]]
        })
    });
    // A swept key is the user's own, and keeps its capitals.
    let title = format!(
        "Results by {}",
        if stem.starts_with("sweep-") { subject.to_owned() } else { subject.to_lowercase() }
    );
    let columns = ["Solver", subject, "Runs", "Success", "Expected time", "Expected evaluations"];
    Table::new(stem, &title, columns).needed([0, 1, 3, 4 + time]).folded().rows(rows)
}
