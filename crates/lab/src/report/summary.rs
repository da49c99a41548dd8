//! The section on one measure: a summary table, the distribution, and the tests.

use super::{Solving, curves};
use crate::Measure;
use crate::page::{Block, Cell, Table, row};
use crate::store::Ending;

/// The columns of the summary from here on depend on the measure.
const FIRST_MEASURED: usize = 4;

/// A summary without its rows.
pub(super) fn head(measure: Measure) -> Table {
    let expected = format!("Expected {measure}");
    let columns = [
        "Solver",
        "Runs",
        "Unfinished",
        "Success",
        "Minimum",
        "Median",
        "Mean",
        "Maximum",
        "Deviation",
        &expected,
    ];
    let caption = "Best first, with 95% intervals. The expected cost is that of all runs, for each success. An \
         unfinished run ranks last for the median (∞), and counts with what it spent in the mean, the maximum \
         and the deviation (≥).";
    Table::new(measure.name(), &format!("Success and {measure}"), columns)
        .caption(caption)
        .needed([0, 3, 9, 5])
}

/// What programs read: the summary by time, whatever the measure. If evaluations lead, they give the
/// order and more columns.
pub(super) fn for_programs(leading: &Solving, by_time: &Solving) -> Table {
    let unranked =
        by_time.ranking.order.iter().filter(|solver| !leading.ranking.order.contains(solver));
    let (mut table, order) = (head(Measure::Time), leading.ranking.order.iter().chain(unranked));
    let mut rows: Vec<Vec<Cell>> = order.clone().map(|&solver| by_time.row(solver)).collect();
    if leading.measure == Measure::Evaluations {
        let titles = &table.columns[FIRST_MEASURED..];
        let titles: Vec<String> = titles
            .iter()
            .map(|title| format!("{} evaluations", title.trim_end_matches(" time")))
            .collect();
        table.columns.extend(titles);
        for (row, &solver) in rows.iter_mut().zip(order) {
            row.extend(leading.row(solver).split_off(FIRST_MEASURED));
        }
    }
    table.rows(rows)
}

impl Solving<'_> {
    /// The measure that `leads` is also shown on the terminal.
    pub(super) fn blocks(&self, leads: bool) -> Vec<Block> {
        let name = |solver| self.name(solver).to_owned();
        let [mut tests, ranks] = self.ranking.tables(self.measure.name(), "puzzle", name);
        if let Block::Table(table) = &mut tests
            && leads
            && table.rows.len() <= 15
        {
            table.brief = [0, 1, 5, 6].into_iter().chain(8..table.columns.len()).collect();
        }
        let summary =
            head(self.measure).rows(self.ranking.order.iter().map(|&solver| self.row(solver)));
        let mut blocks = match leads {
            true => vec![summary.brief([0, 1, 3, 5, 9]).into(), self.failures().into()],
            false => vec![summary.into()],
        };
        blocks.push(curves::distribution(self).into());
        if self.measure == Measure::Evaluations {
            let caution = "Evaluations repeat exactly on any machine. Each kind of solver counts its own steps, \
                           though, so they compare fairly only within one kind.";
            blocks.splice(
                ..0,
                (!self.ranking.order.is_empty()).then(|| Block::Text(caution.to_owned())),
            );
            blocks.push(curves::convergence(self).into());
        }
        blocks.extend([tests, ranks]);
        blocks
    }

    fn row(&self, solver: usize) -> Vec<Cell> {
        let sample = &self.samples[solver];
        let runs = sample.attempts.len();
        let mut row = row![self.name(solver), runs, runs - sample.successes(), sample.success()];
        row.extend(sample.spread().into_iter().chain([self.expected[solver]]).map(Cell::from));
        row
    }

    /// Empty if no run failed in any other way than by its budget.
    fn failures(&self) -> Table {
        let is_fault = |ending: Ending| !ending.is_success() && ending != Ending::UNKNOWN;
        let columns =
            ["Solver", "Unknown", "Timeout", "Crashed", "Wrong", "Invalid", "First fault"];
        let rows = (0..self.samples.len()).filter_map(|solver| {
            let runs = self.results.runs_of(solver);
            let faults = || runs.iter().filter(|run| is_fault(run.ending));
            let first = faults().find(|run| !run.note.is_empty()).or(faults().next())?;
            let count = |ending| Cell::from(runs.iter().filter(|run| run.ending == ending).count());
            let mut row = row![self.name(solver)];
            row.extend(Ending::FAILURES.map(count));
            let cause = if first.note.is_empty() { first.ending.name() } else { &first.note };
            row.push(format!("puzzle {}: {cause}", first.puzzle + 1).into());
            Some(row)
        });
        Table::new("faults", "Faults", columns).rows(rows).brief(0..7)
    }
}
