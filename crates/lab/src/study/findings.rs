//! A study's findings, and the page that they make.

use super::claim::{Claim, Finding, tally};
use super::rerun::Rerun;
use super::verdict::{RULES, Standing};
use crate::page::{Block, Cell, Document, Table, counted, listed, row};

#[derive(Default)]
pub(super) struct Findings {
    /// Its conclusion comes after the tally of verdicts.
    pub document: Document,
    /// Each with the title of its table.
    tables: Vec<(String, Vec<Finding>)>,
}

/// Another reading's findings on the same figures, and the titles of its two columns.
pub(super) type Beside<'a> = ([&'a str; 2], &'a [Finding]);

pub(super) fn claims_of(findings: &[Finding]) -> impl Iterator<Item = &Claim> {
    findings.iter().flat_map(|finding| &finding.claims)
}

impl Findings {
    pub fn table(&mut self, name: &str, title: &str, findings: Vec<Finding>) -> Table {
        self.table_beside(name, title, findings, None)
    }

    /// The other reading is shown, but not counted.
    pub fn table_beside(
        &mut self,
        name: &str,
        title: &str,
        findings: Vec<Finding>,
        beside: Option<Beside>,
    ) -> Table {
        let mut columns = vec!["Figure", "Paper", "Ours", "Verdict"];
        columns.extend(beside.iter().flat_map(|(titles, _)| titles));
        columns.extend(["Difference", "Margin", "Result"]);
        let mut others = beside.iter().flat_map(|(_, findings)| claims_of(findings));
        let (mut number, mut rows) = (tally(self.all()).iter().sum::<usize>(), Vec::new());
        for finding in &findings {
            number += usize::from(finding.is_counted);
            for claim in &finding.claims {
                let mut row = row![
                    &*claim.subject,
                    claim.published.clone(),
                    claim.ours,
                    claim.verdict.cell()
                ];
                if let Some(other) = others.next() {
                    row.extend([other.ours.into(), other.verdict.cell()]);
                }
                row.extend(match claim.difference {
                    Some(difference) => [difference.figure.into(), difference.margin.into()],
                    None => [Cell::NONE; 2],
                });
                row.push(if finding.is_counted { number.into() } else { Cell::NONE });
                rows.push(row);
            }
        }
        self.tables.push((title.to_owned(), findings));
        Table::new(name, title, columns).rows(rows)
    }

    pub fn into_document(self, [title, source, caveat]: [&str; 3], rerun: &Rerun) -> Document {
        let size = rerun.size("The full study", "A quick sample");
        let mut document = Document {
            title: title.to_owned(),
            subtitle: format!("{source} {size}, with seed {}.", rerun.seed),
            conclusion: self.summary(),
            warnings: rerun.stand_ins.iter().cloned().chain([caveat.to_owned()]).collect(),
            ..Document::default()
        };
        if rerun.settings.is_quick {
            document.warnings.push(
                "This is a quick sample. Leave out --quick for the paper's own numbers of runs."
                    .to_owned(),
            );
        }
        document.add("Verdicts", [self.overview().into()]);
        document.conclusion.splice(1..1, self.document.conclusion);
        document.sections.extend(self.document.sections);
        let runs = format!(
            "The intervals of our own figures are 95% ones. The runs were made by {}. Each experiment has a report of its own:",
            listed(&rerun.machines)
        );
        let rules = RULES.map(|text| Block::Text(text.to_owned()));
        let links = [Block::Text(runs), Block::Links(rerun.links.clone())];
        document.add("Method", rules.into_iter().chain(links));
        document
    }

    fn all(&self) -> impl Iterator<Item = &Finding> {
        self.tables.iter().flat_map(|(_, findings)| findings)
    }

    fn overview(&self) -> Table {
        let rows = self.tables.iter().filter_map(|(title, findings)| {
            let [reproduced, failed, open, unjudged] = tally(findings);
            (reproduced + failed + open + unjudged > 0)
                .then(|| row![&**title, reproduced, failed, open, unjudged])
        });
        let columns = ["Table", "Reproduced", "Not reproduced", "Inconclusive", "No verdict"];
        let table = Table::new("verdicts", "Verdicts by table", columns).rows(rows).brief(0..5);
        Table { retired: Some((2, "Close")), ..table }.caption(
            "A result is reproduced if its difference from the paper's is shown to lie within a margin, and not \
             reproduced if it is shown to lie outside. Figures that rest on the same runs count as one result.",
        )
    }

    fn summary(&self) -> Vec<String> {
        let [reproduced, failed, open, _] = tally(self.all());
        let mut paragraphs = vec![match reproduced + failed + open {
            0 => "No published figure can be judged on stand-in puzzles; ours stand beside them all the same.".to_owned(),
            judged => format!(
                "Of {} that can be judged: {reproduced} reproduced, {failed} not reproduced, {open} inconclusive.",
                counted(judged, "published result")
            ),
        }];
        let has_failed = |claim: &&Claim| claim.verdict.standing() == Standing::NotReproduced;
        let failures = self.tables.iter().filter_map(|(title, findings)| {
            let failures = claims_of(findings).filter(has_failed).map(|claim| {
                format!(
                    "{} ({} against {})",
                    claim.subject,
                    claim.ours.main_text(),
                    claim.published
                )
            });
            let failures = some_of(failures.collect());
            (!failures.is_empty()).then(|| format!("Not reproduced in “{title}”: {failures}."))
        });
        paragraphs.extend(failures);
        paragraphs
    }
}

/// The first few items, which may hold commas, and a count of the rest.
fn some_of(mut items: Vec<String>) -> String {
    let rest = items.split_off(items.len().min(4));
    items.extend((!rest.is_empty()).then(|| format!("and {} more", rest.len())));
    items.join("; ")
}
