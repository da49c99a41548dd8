//! A data set's summary; or, if there turns out to be one record, its diagnosis.

use std::io::{self, Write};
use std::sync::Mutex;
use std::time::Duration;

use ninefold::{Options, Record, Status};
use ninefold_operations::check::Check;

use super::each::Checked;
use super::inspector::{Finding, Inspector};
use super::known::Place;
use super::summary::Summary;
use crate::pipeline::{Chunk, Ending, Exit, Job, Page, Source, lock};
use crate::present::{self, Answer, Format, Layout};

pub struct Audit {
    inspector: Inspector,
    summary: Mutex<Summary>,
    /// Kept with what its diagnosis needs, unless a summary is wanted in any case.
    first: Option<Mutex<Option<(Record, Finding, Options)>>>,
}

impl Audit {
    pub fn new(inspector: Inspector, limit: usize, always_summarises: bool) -> Self {
        let summary =
            Summary::new(limit, inspector.seeks_duplicates(), !inspector.other_sources.is_empty());
        Self {
            inspector,
            summary: summary.into(),
            first: (!always_summarises).then(Mutex::default),
        }
    }
}

impl Job for Audit {
    const COLUMNS: &[&str] = &[];
    /// The summary decides what is a fault.
    const ANSWERED: &[Status] = &[Status::Solved];
    const TELLS_STATUSES: bool = false;
    const OWNS_OUTPUT: bool = true;

    fn open(&mut self, first: Option<&Record>) -> String {
        self.inspector.open(first)
    }

    fn other_sources(&self) -> &[Source] {
        &self.inspector.other_sources
    }

    fn work(&self, chunk: &Chunk, options: &Options, page: &mut Page) -> io::Result<()> {
        let games = chunk.records().filter(|(_, record)| record.has_progress());
        let games: Vec<_> = games.map(|(_, record)| Check::diagnose(record, options)).collect();
        let (mut findings, mut games) =
            (self.inspector.inspect(chunk, options, page)?.into_iter(), games.iter());
        let mut summary = lock(&self.summary);
        summary.enter(chunk.source_name());
        for (index, entry) in chunk.entries() {
            page.count(chunk, entry.as_ref().map(|_| Status::Solved))?;
            let record = match entry {
                Ok(record) => record,
                Err(error) => {
                    summary.add_unreadable(Place::of(index, error.line()), error);
                    continue;
                }
            };
            let mut finding = findings.next().expect("each record has a finding");
            if let (0, Some(first)) = (index, &self.first) {
                *lock(first) = Some((record.clone(), finding.clone(), options.clone()));
            }
            // A wrong elimination is the player's fault, and not the puzzle's.
            let game = record.has_progress().then(|| games.next()).flatten();
            finding.status = game.map_or(finding.status, |game| game.status());
            summary.add(
                Place::of(index, record.line()),
                record,
                &finding,
                game.is_some_and(|game| !game.mistakes().is_empty()),
            );
        }
        Ok(())
    }

    fn close(&self, layout: Layout) -> io::Result<Ending> {
        let (summary, mut text) = (lock(&self.summary), Vec::new());
        let only = self
            .first
            .as_ref()
            .and_then(|first| lock(first).take())
            .filter(|_| summary.records == 1);
        let has_fault = if let Some((record, finding, options)) = only {
            // The time has been spent once already.
            let is_late = finding.status == Status::Unknown;
            let options = if is_late { options.timeout(Duration::ZERO) } else { options };
            let checked = Checked { finding, diagnosis: Check::diagnose(&record, &options) };
            match layout.format {
                Format::Line => writeln!(text, "{}", checked.sentences(&record).join("\n"))?,
                _ => checked.write(&record, layout, &mut text)?,
            }
            checked.has_fault()
        } else {
            summary.first_unreadable().for_each(present::tell);
            match layout.format {
                Format::Json => summary.write_json(&mut text)?,
                _ => summary.write_text(&mut text)?,
            }
            summary.has_fault()
        };
        let exit = if has_fault { Exit::Unanswered } else { Exit::Success };
        Ok(Ending { text, exit: exit.max(self.inspector.exit), is_incomplete: false })
    }
}
