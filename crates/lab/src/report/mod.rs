//! From stored rows to a document. Each file makes one part of it.

mod conclusion;
mod curves;
mod difficulty;
mod generation;
mod method;
mod parallel;
mod ranking;
mod sample;
mod solving;
mod summary;
mod trends;

use std::fmt;
use std::path::{Path, PathBuf};

pub(crate) use curves::distribution_of;
pub(crate) use method::budget;
pub(crate) use parallel::speed_up;
pub(crate) use ranking::{Lead, Ranking};
pub(crate) use sample::{Sample, expected, share};
pub(crate) use solving::Solving;

use crate::beside::beside;
use crate::error::Result;
use crate::page::{Document, PAGE_FILE, Table, listed};
use crate::presentation::Presentation;
use crate::store::Results;
use crate::{Lab, Measure};

/// A report that has been written. It prints as its conclusion and its main tables.
#[derive(Debug)]
pub struct Report {
    document: Document,
    /// What programs read.
    main_table: Option<Table>,
    page: PathBuf,
    is_complete: bool,
}

impl Report {
    pub(crate) fn write(results: &Results, folder: &Path, lab: &Lab) -> Result<Self> {
        let (document, for_programs) = compose(results, lab)?;
        let report = Self::of(document, folder, lab)?.for_programs(for_programs);
        Ok(Self { is_complete: results.missing == 0, ..report })
    }

    /// Programs get this table in place of the first, unless the user chose that one's columns.
    pub(crate) fn for_programs(self, table: Option<Table>) -> Self {
        let is_chosen = self.main_table.as_ref().is_some_and(|table| table.is_chosen);
        Self { main_table: table.filter(|_| !is_chosen).or(self.main_table), ..self }
    }

    pub(crate) fn of(mut document: Document, folder: &Path, lab: &Lab) -> Result<Self> {
        document.choose_columns(&lab.presentation.columns)?;
        document.write(folder)?;
        let main_table = document.tables().find(|table| !table.brief.is_empty()).cloned();
        Ok(Self { document, main_table, page: folder.join(PAGE_FILE), is_complete: true })
    }

    /// Names the mistakes in a choice of columns that show before anything has run.
    pub(crate) fn check(presentation: &Presentation) -> Result<()> {
        for (name, columns) in &presentation.columns {
            let mut summaries =
                [Measure::Time, Measure::Evaluations].map(summary::head).into_iter();
            summaries
                .find(|table| table.is_called(name))
                .map(|mut table| table.choose(columns))
                .transpose()?;
        }
        Ok(())
    }

    /// The conclusion in plain words, as paragraphs.
    pub fn conclusion(&self) -> &[String] {
        &self.document.conclusion
    }

    /// The path of `report.html`.
    pub fn page(&self) -> &Path {
        &self.page
    }

    /// Whether all runs of the whole experiment went into it.
    pub const fn is_complete(&self) -> bool {
        self.is_complete
    }

    /// The main table, as CSV. Times are in seconds, and shares from 0 to 1.
    pub fn csv(&self) -> String {
        self.main_table.as_ref().map(Table::csv).unwrap_or_default()
    }

    /// The main table, as one JSON object a line.
    pub fn json(&self) -> String {
        self.main_table.as_ref().map(Table::json).unwrap_or_default()
    }

    pub(crate) fn into_document(self) -> Document {
        self.document
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.document.fmt(f)
    }
}

/// With the summary for programs, if anything was solved.
fn compose(results: &Results, lab: &Lab) -> Result<(Document, Option<Table>)> {
    let (mut document, mut for_programs) = (method::head(results), None);
    if !results.runs.is_empty() {
        let (ratings, (by_time, by_evaluations)) = beside(
            || difficulty::ratings(results, lab),
            || {
                beside(
                    || Solving::new(results, Measure::Time),
                    || Solving::new(results, Measure::Evaluations),
                )
            },
        );
        let [leading, other] = match measure(&by_evaluations, lab, &mut document) {
            Measure::Time => [&by_time, &by_evaluations],
            Measure::Evaluations => [&by_evaluations, &by_time],
        };
        leading.conclude(&mut document);
        document.warnings.extend(curves::untraced(results));
        let (blocks, mut trends) = beside(
            || {
                (
                    leading.blocks(true),
                    other.blocks(false),
                    summary::for_programs(leading, &by_time),
                )
            },
            || trends::of([leading, other]),
        );
        document.add("Solving", blocks.0);
        document.sections.append(&mut trends.sections);
        document.extras.append(&mut trends.extras);
        document.warnings.append(&mut trends.warnings);
        document.add(if other.measure == Measure::Time { "Time" } else { "Evaluations" }, blocks.1);
        for_programs = Some(blocks.2);
        difficulty::add_to(&mut document, results, leading.shown(), ratings?);
    }
    generation::add_to(&mut document, results);
    parallel::add_to(&mut document, results);
    method::add_to(&mut document, results);
    if document.conclusion.is_empty() {
        document
            .conclusion
            .push("No run has finished, so there is nothing to conclude.".to_owned());
    }
    Ok((document, for_programs))
}

/// The measure that leads. A budget of evaluations asks for them, if every solver counts them.
fn measure(by_evaluations: &Solving, lab: &Lab, document: &mut Document) -> Measure {
    let (results, ranked) = (by_evaluations.results, &by_evaluations.ranking.order);
    let implied = results.design().budget.max_evaluations.map(|_| Measure::Evaluations);
    if lab.presentation.measure.or(implied) != Some(Measure::Evaluations) {
        return Measure::Time;
    }
    let is_uncounted =
        |solver: &usize| !results.runs_of(*solver).is_empty() && !ranked.contains(solver);
    let uncounted = (0..by_evaluations.samples.len()).filter(is_uncounted);
    let uncounted = listed(uncounted.map(|solver| by_evaluations.name(solver)));
    if uncounted.is_empty() {
        return Measure::Evaluations;
    }
    let (measure, outcome) = match lab.presentation.measure.is_some() && !ranked.is_empty() {
        true => (Measure::Evaluations, "only the others are ranked"),
        false => (Measure::Time, "this report judges by time"),
    };
    document
        .warnings
        .push(format!("{uncounted} gave no count of evaluations in some runs, so {outcome}."));
    measure
}
