//! Success and time against the set, the number of clues, and a swept parameter.

use super::solving::MOST_SERIES;
use super::{Sample, Solving};
use crate::page::{Axis, Block, Document, Figure, Plot, Point, Series, Style, Table, Unit, row};
use crate::stats;

const MOST_CLASSES: usize = 16;
const MOST_SETS: usize = 100;

/// One line of a trend.
struct Line {
    name: String,
    look: usize,
    stops: Vec<Stop>,
}

struct Stop {
    x: f64,
    label: String,
    runs: usize,
    success: Figure,
    expected: Figure,
}

impl Stop {
    fn new(x: f64, label: String, sample: &Sample) -> Self {
        Self {
            x,
            label,
            runs: sample.attempts.len(),
            success: sample.success(),
            expected: sample.expected(),
        }
    }
}

pub(super) fn add_to(document: &mut Document, solving: &Solving) {
    let (sets, design) = (&solving.results.puzzles.sets, solving.results.design());
    if (2..=MOST_SETS).contains(&sets.len()) {
        let set = |puzzle: u32| solving.results.puzzles.entries[puzzle as usize].set;
        let lines = by_class(solving, sets.len(), set, |set| (set as f64, sets[set].clone()));
        document.add("Sets", [table("sets", "Set", &lines).into()]);
    }
    document.add("Clues", by_clues(solving));

    let mut keys: Vec<&str> = Vec::new();
    for (key, _) in design.solvers.iter().flat_map(|solver| &solver.swept) {
        keys.extend((!keys.contains(&&**key)).then_some(&**key));
    }
    for key in keys {
        document.add(&format!("Sweep of {key}"), by_parameter(solving, key));
    }
}

fn by_class(
    solving: &Solving,
    count: usize,
    class: impl Fn(u32) -> usize,
    place: impl Fn(usize) -> (f64, String),
) -> Vec<Line> {
    let line = |&solver: &usize| {
        let parts = solving.samples[solver].split(count, &class);
        let stops = parts.iter().enumerate().filter(|(_, part)| !part.attempts.is_empty()).map(
            |(class, part)| {
                let (x, label) = place(class);
                Stop::new(x, label, part)
            },
        );
        Line {
            name: solving.name(solver).to_owned(),
            look: solving.look(solver),
            stops: stops.collect(),
        }
    };
    solving.shown().iter().map(line).collect()
}

fn by_clues(solving: &Solving) -> Vec<Block> {
    let entries = &solving.results.puzzles.entries;
    let clues: Vec<usize> =
        entries.iter().map(|entry| entry.puzzle.givens().clue_count()).collect();
    let versions = solving.results.design().add_clues.len();
    let classes = if versions > 1 {
        (0..clues.len()).map(|puzzle| puzzle % versions).collect()
    } else {
        classes(&clues)
    };
    let count = classes.iter().max().map_or(0, |last| last + 1);
    if count == 1 {
        let text =
            format!("Every puzzle has {} clues; --add-clues makes easier versions.", clues[0]);
        return vec![Block::Text(text)];
    }
    let place = |class: usize| {
        let members = clues.iter().zip(&classes).filter(|&(_, &own)| own == class);
        let counts = stats::sorted(members.map(|(&count, _)| count as f64));
        let (first, last) = (counts[0], counts[counts.len() - 1]);
        (
            stats::mean(&counts),
            if first == last { first.to_string() } else { format!("{first} to {last}") },
        )
    };
    let places: Vec<_> = (0..count).map(place).collect();
    let lines =
        by_class(solving, count, |puzzle| classes[puzzle as usize], |class| places[class].clone());
    let axis = Axis::linear("Clues", Unit::Number);
    let mut blocks = plots("clues", "the number of clues", &axis, &lines, &solving.left_out());
    blocks.push(table("clues", "Clues", &lines).into());
    blocks
}

/// Each count's class. Rare counts join their neighbours, since one puzzle makes no trend.
fn classes(clues: &[usize]) -> Vec<usize> {
    let mut counts = clues.to_vec();
    counts.sort_unstable();
    let (mut tops, mut members) = (Vec::new(), 0);
    for equals in counts.chunk_by(|a, b| a == b) {
        members += equals.len();
        if members * MOST_CLASSES >= clues.len() && equals[0] != counts[counts.len() - 1] {
            tops.push(equals[0]);
            members = 0;
        }
    }
    clues.iter().map(|&count| tops.partition_point(|&top| top < count)).collect()
}

fn by_parameter(solving: &Solving, key: &str) -> Vec<Block> {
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
    let numbers: Option<Vec<f64>> = values.iter().map(|value| value.parse().ok()).collect();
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
        let stop = Stop {
            x,
            label: value.clone(),
            runs: sample.attempts.len(),
            success: sample.success(),
            expected: solving.expected[solver],
        };
        match lines.iter_mut().find(|line| line.name == name) {
            Some(line) => line.stops.push(stop),
            None => lines.push(Line { name, look: lines.len(), stops: vec![stop] }),
        }
    }
    lines.iter_mut().for_each(|line| line.stops.sort_by(|a, b| a.x.total_cmp(&b.x)));
    // Keys come from a manifest, which must not choose where files go.
    let stem =
        format!("sweep-{}", key.replace(|symbol: char| !symbol.is_ascii_alphanumeric(), "-"));
    let left_out =
        if lines.len() > MOST_SERIES { " The table has the lines that are left out." } else { "" };
    let mut blocks = plots(&stem, key, &axis, &lines[..lines.len().min(MOST_SERIES)], left_out);
    blocks.push(table(&stem, key, &lines).into());
    blocks
}

fn plots(stem: &str, subject: &str, x: &Axis, lines: &[Line], remark: &str) -> Vec<Block> {
    let plot = |name: &str, what: &str, y: Axis, figure: fn(&Stop) -> Figure, caption: &str| {
        let point =
            |stop: &Stop| Point { x: stop.x, y: figure(stop).value, range: figure(stop).interval };
        Block::Plot(Plot {
            name: format!("{stem}-{name}"),
            title: format!("{what} against {subject}"),
            caption: format!("{caption}{remark}"),
            x: x.clone(),
            y,
            style: Style::Dots,
            series: lines
                .iter()
                .map(|line| Series::new(&line.name, line.look, line.stops.iter().map(point)))
                .collect(),
        })
    };
    let (share, time) =
        (Axis::linear("Runs solved", Unit::Share), Axis::log("Expected time", Unit::Seconds));
    vec![
        plot("success", "Success", share, |stop| stop.success, "With Wilson's 95% intervals."),
        plot(
            "time",
            "Expected time",
            time,
            |stop| stop.expected,
            "With 95% bootstrap intervals. Where no run succeeded, there is no dot.",
        ),
    ]
}

fn table(stem: &str, subject: &str, lines: &[Line]) -> Table {
    let rows = lines.iter().flat_map(|line| {
        line.stops
            .iter()
            .map(|stop| row![&*line.name, &*stop.label, stop.runs, stop.success, stop.expected])
    });
    let title = format!("Results by {}", subject.to_lowercase());
    Table::new(stem, &title, ["Solver", subject, "Runs", "Success", "Expected time"])
        .folded()
        .rows(rows)
}
