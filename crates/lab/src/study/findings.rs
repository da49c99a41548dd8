//! A study's claims, and the page that they make.

use super::claim::{Claim, RULES, Verdict};
use super::rerun::Rerun;
use crate::page::{Block, Document, Table, counted, listed, row};

#[derive(Default)]
pub(super) struct Findings {
    /// Its conclusion comes after the tally of verdicts.
    pub document: Document,
    /// Each with the title of its table.
    claims: Vec<(String, Claim)>,
}

impl Findings {
    pub fn table(&mut self, name: &str, title: &str, claims: Vec<Claim>) -> Table {
        let rows = claims.iter().map(|claim| {
            row![&*claim.subject, claim.published.clone(), claim.ours, claim.verdict.cell()]
        });
        let table = Table::new(name, title, ["Figure", "Paper", "Ours", "Verdict"]).rows(rows);
        self.claims.extend(claims.into_iter().map(|claim| (title.to_owned(), claim)));
        table
    }

    pub fn into_document(self, title: &str, source: &str, rerun: &Rerun) -> Document {
        let size = rerun.size("The full study", "A quick sample");
        let mut document = Document {
            title: title.to_owned(),
            subtitle: format!("{source} {size}, with seed {}.", rerun.seed),
            conclusion: self.tally(),
            warnings: rerun.stand_ins.iter().cloned().collect(),
            sections: Vec::new(),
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
            "Our intervals are 95% ones. The runs were made by {}. Each experiment has a report of its own:",
            listed(&rerun.machines)
        );
        document.add(
            "Method",
            [Block::Text(RULES.to_owned()), Block::Text(runs), Block::Links(rerun.links.clone())],
        );
        document
    }

    fn overview(&self) -> Table {
        let tables = self.claims.chunk_by(|a, b| a.0 == b.0);
        let rows = tables.map(|claims| {
            let [reproduced, close, failed, open, unjudged] = counts(claims);
            row![&*claims[0].0, reproduced, close, failed, open, unjudged]
        });
        let columns =
            ["Table", "Reproduced", "Close", "Not reproduced", "Inconclusive", "No verdict"];
        Table::new("verdicts", "Verdicts by table", columns).rows(rows).brief(0..6)
    }

    fn tally(&self) -> Vec<String> {
        let [reproduced, close, failed, open, _] = counts(&self.claims);
        let mut paragraphs = vec![match reproduced + close + failed + open {
            0 => "No published figure can be judged on stand-in puzzles; ours stand beside them all the same.".to_owned(),
            judged => format!(
                "Of {} that can be judged: {reproduced} reproduced, {close} close, {failed} not reproduced, {open} inconclusive.",
                counted(judged, "published result")
            ),
        }];
        let failures = self.claims.chunk_by(|a, b| a.0 == b.0).filter_map(|claims| {
            let failures =
                claims.iter().filter(|(_, claim)| claim.verdict.is_failure()).map(|(_, claim)| {
                    format!(
                        "{} ({} against {})",
                        claim.subject,
                        claim.ours.main_text(),
                        claim.published
                    )
                });
            let mut failures: Vec<String> = failures.collect();
            let rest = failures.split_off(failures.len().min(4));
            failures.extend((!rest.is_empty()).then(|| format!("and {} more", rest.len())));
            (!failures.is_empty())
                .then(|| format!("Not reproduced in “{}”: {}.", claims[0].0, failures.join("; ")))
        });
        paragraphs.extend(failures);
        paragraphs
    }
}

/// In the order of the overview's columns.
fn counts(claims: &[(String, Claim)]) -> [usize; 5] {
    let mut counts = [0; 5];
    for (_, claim) in claims {
        counts[match claim.verdict {
            Verdict::Reproduced => 0,
            Verdict::Close => 1,
            verdict if verdict.is_failure() => 2,
            Verdict::Inconclusive => 3,
            _ => 4,
        }] += 1;
    }
    counts
}
