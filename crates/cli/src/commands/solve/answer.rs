//! An outcome in each format.

use std::io::{self, Write};

use ninefold::{Grid, Outcome, Record, Status};
use ninefold_operations::solve::{OutcomeFields, the_solution};
use serde::Serialize;

use crate::present::{Answer, Drawing, Styles, cell_list};

impl Answer for Outcome {
    const COLUMNS: &[&str] =
        &["solution", "evaluations", "iterations", "restarts", "best_grid", "best_cost"];

    fn status(&self) -> Status {
        self.status()
    }

    #[inline]
    fn write_line(&self, record: &Record, out: &mut Vec<u8>) -> io::Result<()> {
        match the_solution(self) {
            Some(solution) => record.notation().push_grid(solution, out),
            None => out.extend_from_slice(self.status().name().as_bytes()),
        }
        Ok(())
    }

    fn write_grid(&self, record: &Record, styles: Styles, out: &mut Vec<u8>) -> io::Result<()> {
        let (solution, other) = (self.solution().or(self.best_grid()), self.other_solution());
        write!(out, "{}", Drawing::new(record, styles).solved(solution, other))?;
        match (solution, other) {
            (Some(solution), Some(other)) => {
                let cells = cell_list(&solution.differences(other));
                writeln!(out, "multiple: two of the solutions differ in {cells}")
            }
            (Some(best), None) if self.status() == Status::Unknown => {
                writeln!(out, "unknown: this is the best grid, at cost {}", best.cost())
            }
            (Some(_), None) => Ok(()),
            (None, _) => writeln!(out, "{}", self.status()),
        }
    }

    fn json_fields(&self, record: &Record) -> impl Serialize {
        OutcomeFields::new(self, record.notation())
    }

    fn csv_fields(&self, record: &Record) -> Vec<String> {
        let text = |grid: Option<&Grid>| grid.map(|grid| record.notation().grid(grid).to_string());
        let work = [self.work().evaluations, self.work().iterations, self.work().restarts];
        let best = [text(self.best_grid()), self.best_grid().map(|best| best.cost().to_string())];
        let fields =
            [text(the_solution(self))].into_iter().chain(work.map(|n| Some(n.to_string())));
        fields.chain(best).map(Option::unwrap_or_default).collect()
    }
}
