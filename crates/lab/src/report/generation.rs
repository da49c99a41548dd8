//! The solvers as generators.

use super::conclusion::Best;
use super::sample::Attempt;
use super::{Ranking, Sample, conclusion, share};
use crate::page::{Document, Figure, Table, Unit, listed, row};
use crate::store::{Made, Results};

pub(super) fn add_to(document: &mut Document, results: &Results) {
    let solvers = &results.design().solvers;
    let tries_of =
        |solver: usize| results.made.iter().filter(move |made| made.solver as usize == solver);
    let attempt = |made: &Made| Attempt {
        puzzle: made.run,
        cost: made.seconds,
        is_success: !made.puzzle.is_empty(),
    };
    let sample = |solver| Sample::plain(tries_of(solver).map(attempt).collect(), Unit::Seconds);
    let samples: Vec<Sample> = (0..solvers.len()).map(sample).collect();
    let (ranking, name) = (Ranking::new(&samples), |solver: usize| solvers[solver].name.clone());
    let Some(&leader) = ranking.order.first() else { return };

    let ambiguous = |solver| tries_of(solver).map(|made| made.ambiguous as usize).sum::<usize>();
    let rows = ranking.order.iter().map(|&solver| {
        let (sample, made) = (&samples[solver], samples[solver].successes());
        let proper = share(made, made + ambiguous(solver));
        row![name(solver), sample.attempts.len(), made, rate(sample), ambiguous(solver), proper]
    });
    let table = Table::new("generation", "Generation", ["Solver", "Tries", "Made", "Puzzles a second", "Ambiguous", "Proper"])
        .caption(
            "A try ends with a proper puzzle, or at the timeout. Each solver fills its own grids and judges its own \
             clues. The exact solver only audits: a puzzle that it finds ambiguous is counted, and the try goes on. \
             With 95% intervals.",
        )
        .rows(rows)
        .brief(0..6);

    let mut text = match (samples[leader].successes(), ranking.order.len()) {
        (0, _) => "No solver made a puzzle within the timeout.".to_owned(),
        (_, 1) => format!("{} makes {} puzzles a second.", name(leader), rate(&samples[leader])),
        _ => format!(
            "{} It makes {} puzzles a second.",
            conclusion::lead(&ranking, Best::Generator, "seed", &name),
            rate(&samples[leader])
        ),
    };
    let careless = listed(
        ranking.order.iter().filter(|&&solver| ambiguous(solver) > 0).map(|&solver| name(solver)),
    );
    if !careless.is_empty() {
        text += &format!(" {careless} took ambiguous puzzles for proper ones.");
    }
    document.conclusion.push(text);
    document.add(
        "Generation",
        [table.into()].into_iter().chain(ranking.tables("generation", "seed", name)),
    );
}

fn rate(sample: &Sample) -> Figure {
    let time = sample.expected();
    let interval = time.interval.map(|[low, high]| [high.recip(), low.recip()]);
    Figure { interval, ..Unit::Number.of(time.value.recip()) }
}
