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

pub(crate) use parallel::speed_up;
pub(crate) use ranking::{Lead, Ranking};
pub(crate) use sample::{Measure, Sample, share};
pub(crate) use solving::Solving;

use crate::Lab;
use crate::error::Result;
use crate::page::{Document, PAGE_FILE, Table};
use crate::store::Results;

/// A report that has been written. It prints as its conclusion and its main tables.
#[derive(Debug)]
pub struct Report {
    document: Document,
    page: PathBuf,
    is_complete: bool,
}

impl Report {
    pub(crate) fn write(results: &Results, folder: &Path, lab: &Lab) -> Result<Self> {
        let [stored, planned] = results.completeness();
        Self::of(compose(results, lab)?, folder, stored >= planned)
    }

    pub(crate) fn of(document: Document, folder: &Path, is_complete: bool) -> Result<Self> {
        document.write(folder)?;
        Ok(Self { document, page: folder.join(PAGE_FILE), is_complete })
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
        self.main_table().map(Table::csv).unwrap_or_default()
    }

    /// The main table, as one JSON object a line.
    pub fn json(&self) -> String {
        self.main_table().map(Table::json).unwrap_or_default()
    }

    pub(crate) fn into_document(self) -> Document {
        self.document
    }

    fn main_table(&self) -> Option<&Table> {
        self.document.tables().find(|table| !table.brief.is_empty())
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.document.fmt(f)
    }
}

fn compose(results: &Results, lab: &Lab) -> Result<Document> {
    let mut document = method::head(results);
    if !results.runs.is_empty() {
        let by_time = Solving::new(results, Measure::Time);
        by_time.conclude(&mut document);
        by_time.add_to(&mut document);
        trends::add_to(&mut document, &by_time);
        // Two sets of samples would double the memory.
        let order = by_time.shown().to_vec();
        drop(by_time);
        Solving::new(results, Measure::Evaluations).add_to(&mut document);
        difficulty::add_to(&mut document, results, &order, lab)?;
    }
    generation::add_to(&mut document, results);
    parallel::add_to(&mut document, results);
    method::add_to(&mut document, results);
    if document.conclusion.is_empty() {
        document
            .conclusion
            .push("No run has finished, so there is nothing to conclude.".to_owned());
    }
    Ok(document)
}
