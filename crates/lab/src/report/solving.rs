//! The solvers' runs by one measure: summary, distribution and tests.

use super::{MOST_SERIES, Measure, Ranking, Sample, curves};
use crate::page::{Block, Cell, Document, Figure, Table, row};
use crate::store::{Ending, Results};

pub(crate) struct Solving<'a> {
    pub results: &'a Results,
    pub measure: Measure,
    /// These two have one for each solver.
    pub samples: Vec<Sample>,
    pub expected: Vec<Figure>,
    pub ranking: Ranking,
}

impl<'a> Solving<'a> {
    pub fn new(results: &'a Results, measure: Measure) -> Self {
        let design = results.design();
        let sample = |solver| Sample::new(results.runs_of(solver), measure, design.add_clues.len());
        let samples: Vec<Sample> = (0..design.solvers.len()).map(sample).collect();
        let expected = samples.iter().map(Sample::expected).collect();
        Self { results, measure, ranking: Ranking::new(&samples), samples, expected }
    }

    pub fn name(&self, solver: usize) -> &'a str {
        &self.results.design().solvers[solver].name
    }

    /// The solvers that plots have room for, best first.
    pub fn shown(&self) -> &[usize] {
        &self.ranking.order[..self.ranking.order.len().min(MOST_SERIES)]
    }

    /// Its number, unless two of the shown solvers would then look alike.
    pub(super) fn look(&self, solver: usize) -> usize {
        match self.samples.len() > MOST_SERIES {
            true => self.shown().iter().position(|&other| other == solver).unwrap_or(0),
            false => solver,
        }
    }

    /// What a plot's caption says of the others.
    pub(super) fn left_out(&self) -> String {
        match self.ranking.order.len() > MOST_SERIES {
            true => format!(" The {MOST_SERIES} best solvers are shown."),
            false => String::new(),
        }
    }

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
