//! The section on one measure: a summary table, the distribution, and the tests.

use super::{Measure, Solving, curves};
use crate::page::{Block, Cell, Document, Table, row};
use crate::store::Ending;

impl Solving<'_> {
    pub(super) fn add_to(&self, document: &mut Document) {
        if self.ranking.order.is_empty() {
            return;
        }
        let [mut tests, ranks] = self
            .ranking
            .tables(self.measure.name(), "puzzle", |solver| self.name(solver).to_owned());
        let (summary, distribution) = (self.summary(), curves::distribution(self).into());
        if self.measure == Measure::Time {
            if let Block::Table(table) = &mut tests
                && table.rows.len() <= 15
            {
                table.brief = [0, 1, 5, 6].into_iter().chain(8..table.columns.len()).collect();
            }
            let summary = summary.brief([0, 1, 3, 5, 9]).into();
            document.add("Solving", [summary, self.failures().into(), distribution, tests, ranks]);
        } else {
            let caution = "Evaluations repeat exactly on any machine. Each kind of solver counts its own steps, \
                           though, so they compare fairly only within one kind.";
            let convergence = curves::convergence(self).into();
            document.add(
                "Evaluations",
                [
                    Block::Text(caution.to_owned()),
                    summary.into(),
                    distribution,
                    convergence,
                    tests,
                    ranks,
                ],
            );
        }
    }

    fn summary(&self) -> Table {
        let measure = self.measure.name();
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
        let rows = self.ranking.order.iter().map(|&solver| {
            let sample = &self.samples[solver];
            let runs = sample.attempts.len();
            let mut row =
                row![self.name(solver), runs, runs - sample.successes(), sample.success()];
            row.extend(sample.spread().into_iter().chain([self.expected[solver]]).map(Cell::from));
            row
        });
        let caption = "Best first, with 95% intervals. The last column is the cost of all runs, for each success. An \
             unfinished run ranks last for the median (∞), and counts with what it spent in the mean, the maximum \
             and the deviation (≥).";
        Table::new(measure, &format!("Success and {measure}"), columns).caption(caption).rows(rows)
    }

    /// Empty if no run failed in any other way than by its budget.
    fn failures(&self) -> Table {
        let is_fault = |ending: Ending| !ending.is_success() && ending != Ending::UNKNOWN;
        let columns =
            ["Solver", "Unknown", "Timeout", "Crashed", "Wrong", "Invalid", "First fault"];
        let rows = self.ranking.order.iter().filter_map(|&solver| {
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
