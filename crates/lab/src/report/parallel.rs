//! Speed-ups by the number of threads.

use super::solving::MOST_SERIES;
use crate::page::{Axis, Block, Document, Figure, Plot, Point, Series, Style, Table, Unit, row};
use crate::stats;
use crate::store::{Results, Scaling};

const MODES: [&str; 2] = ["across puzzles", "within one puzzle"];

/// The median of the rounds, with the lowest and the highest.
pub(crate) fn speed_up(results: &Results, solver: usize, is_within: bool, threads: u32) -> Figure {
    let is_wanted = |row: &&Scaling| {
        (row.solver as usize, row.is_within, row.threads) == (solver, is_within, threads)
    };
    let rounds = results.scalings.iter().filter(is_wanted).filter(|row| row.puzzles > 0);
    let ratios = stats::sorted(rounds.map(|row| row.seconds_alone / row.seconds));
    Unit::Factor
        .of(stats::median(&ratios))
        .within([0.0, 1.0].map(|end| stats::quantile(&ratios, end)))
}

pub(super) fn add_to(document: &mut Document, results: &Results) {
    let design = results.design();
    let mut solvers: Vec<usize> = results.scalings.iter().map(|row| row.solver as usize).collect();
    solvers.dedup();
    let (Some(&most), false) = (design.parallel.last(), solvers.is_empty()) else { return };
    let name = |solver: usize| &*design.solvers[solver].name;

    let rows = solvers.iter().flat_map(|&solver| {
        design.parallel.iter().map(move |&threads| {
            let [across, within] =
                [false, true].map(|is_within| speed_up(results, solver, is_within, threads));
            row![name(solver), threads as usize, across, within]
        })
    });
    let table = Table::new("parallel", "Speed-up over one thread", ["Solver", "Threads", "Across puzzles", "Within one puzzle"])
        .caption(
            "The median of five rounds, with the lowest and the highest. In a round, the same runs are timed on one \
             thread and on several. They are runs that end by themselves within half a second and the timeout; a \
             dash means that the solver had none.",
        )
        .rows(rows)
        .brief(0..4);
    let plots = [false, true].map(|is_within| {
        let series = solvers.iter().take(MOST_SERIES).map(|&solver| {
            let points = design.parallel.iter().map(|&threads| {
                let figure = speed_up(results, solver, is_within, threads);
                Point { x: threads.into(), y: figure.value, range: figure.interval }
            });
            Series::new(
                name(solver),
                solver,
                [Point { x: 1.0, y: 1.0, range: None }].into_iter().chain(points),
            )
        });
        Block::Plot(Plot {
            name: format!("parallel-{}", Scaling::MODES[usize::from(is_within)]),
            title: format!("Speed-up {}", MODES[usize::from(is_within)]),
            caption: String::new(),
            x: Axis::linear("Threads", Unit::Number),
            y: Axis::from_zero("Speed-up", Unit::Factor),
            style: Style::Dots,
            series: series.collect(),
        })
    });

    let best = [false, true].into_iter().zip(MODES).filter_map(|(is_within, mode)| {
        let all = solvers
            .iter()
            .map(|&solver| (solver, speed_up(results, solver, is_within, most).value));
        let (solver, gain) =
            all.filter(|(_, gain)| gain.is_finite()).max_by(|a, b| a.1.total_cmp(&b.1))?;
        Some(format!("{} {mode} ({})", Unit::Factor.show(gain), name(solver)))
    });
    let best = crate::page::listed(best);
    if !best.is_empty() {
        document.conclusion.push(format!("On {most} threads, the highest speed-up is {best}."));
    }
    if let Some(machine) =
        results.manifest.machines.iter().find(|machine| machine.cores < most as usize)
    {
        document.warnings.push(format!(
            "The machine has {} cores, so more threads than that cannot help.",
            machine.cores
        ));
    }
    document.add("Parallel", [table.into()].into_iter().chain(plots));
}
