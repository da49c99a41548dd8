//! What the runs show, in plain words. A lead is claimed only where a test has shown it.

use super::ranking::{Lead, Pair};
use super::sample::FEW_BLOCKS;
use super::{Ranking, Solving};
use crate::Measure;
use crate::page::{Document, Unit, counted, grouped, listed};
use crate::store::{BAD_PROGRESS, Ending};

/// What the first in a ranking is best at.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Best {
    Solver(Measure),
    Generator,
}

impl Best {
    /// After a name, and after "to".
    const fn words(self) -> [&'static str; 2] {
        match self {
            Self::Solver(Measure::Time) => ["is the fastest", "be the fastest"],
            Self::Solver(Measure::Evaluations) => {
                ["needs the fewest evaluations", "need the fewest evaluations"]
            }
            Self::Generator => ["is the fastest generator", "be the fastest generator"],
        }
    }
}

impl Solving<'_> {
    pub(super) fn conclude(&self, document: &mut Document) {
        let order = &self.ranking.order;
        let (leader, successes) = (order[0], |solver: usize| self.samples[solver].successes());
        let everyone = 0..self.samples.len();
        document.warnings.extend(everyone.clone().filter_map(|solver| self.faults(solver)).take(8));
        document.warnings.extend(everyone.filter_map(|solver| self.bad_progress(solver)).take(8));
        if order.iter().all(|&solver| successes(solver) == 0) {
            return document
                .conclusion
                .push("No run succeeded within its budget, so no solver is ahead.".to_owned());
        }
        if order.len() > 1 {
            let name = |solver| self.name(solver).to_owned();
            document.conclusion.push(lead(
                &self.ranking,
                Best::Solver(self.measure),
                "puzzle",
                &name,
            ));
        }
        let sample = &self.samples[leader];
        let mut text = format!(
            "{} solved {} of {}, with {} {}{}.",
            self.name(leader),
            grouped(sample.successes() as u64),
            counted(sample.attempts.len(), "run"),
            if self.measure == Measure::Time {
                "an expected time to success of"
            } else {
                "an expected"
            },
            self.expected[leader],
            if self.measure == Measure::Time { "" } else { " evaluations for a success" },
        );
        let rate = |solver: usize| self.samples[solver].success().value;
        let (perfect, flawed): (Vec<usize>, Vec<usize>) =
            order[1..].iter().partition(|&&solver| rate(solver) == 1.0);
        if !perfect.is_empty() {
            let also = if rate(leader) == 1.0 { "also " } else { "" };
            text += &format!(
                " {} {also}solved every run.",
                listed(perfect.iter().map(|&solver| self.name(solver)))
            );
        }
        if !flawed.is_empty() {
            let rates = flawed.iter().map(|&solver| {
                format!("{} for {}", Unit::Share.show(rate(solver)), self.name(solver))
            });
            text += &format!(" The success rate was {}.", listed(rates));
        }
        document.conclusion.push(text);
    }

    fn bad_progress(&self, solver: usize) -> Option<String> {
        let mut notes = self
            .results
            .runs_of(solver)
            .iter()
            .filter_map(|run| Some((run, run.note.strip_prefix(BAD_PROGRESS)?)));
        let (first, cause) = notes.next()?;
        Some(format!(
            "{} reported its progress badly in {}. On puzzle {}, {cause}.",
            self.name(solver),
            counted(1 + notes.count(), "run"),
            first.puzzle + 1
        ))
    }

    fn faults(&self, solver: usize) -> Option<String> {
        let kinds = [
            (Ending::Wrong, "answered wrongly"),
            (Ending::Crashed, "crashed"),
            (Ending::Timeout, "had to be stopped"),
        ];
        let faults = kinds.into_iter().filter_map(|(ending, words)| {
            let count =
                self.results.runs_of(solver).iter().filter(|run| run.ending == ending).count();
            (count > 0).then(|| format!("{words} in {}", counted(count, "run")))
        });
        let faults = listed(faults);
        (!faults.is_empty())
            .then(|| format!("{} {faults}. Those count as unfinished.", self.name(solver)))
    }
}

/// Whether the first in the ranking is `best`. A `unit` is what the tests pair by.
pub(super) fn lead(
    ranking: &Ranking,
    best: Best,
    unit: &str,
    name: &dyn Fn(usize) -> String,
) -> String {
    let (leader, [is_best, be_best]) = (ranking.order[0], best.words());
    let pairs: Vec<&Pair> =
        ranking.order[1..].iter().filter_map(|&other| ranking.pair(leader, other)).collect();
    let other = |pair: &&Pair| name(pair.solvers[usize::from(pair.solvers[0] == leader)]);
    let (beaten, level): (Vec<&Pair>, Vec<&Pair>) =
        pairs.iter().partition(|pair| pair.solvers[0] == leader && pair.lead() != Lead::NotShown);
    let blocks = pairs.iter().map(|pair| pair.blocks).min().unwrap_or(0);
    let is_general = beaten.iter().all(|pair| pair.lead() == Lead::Shown);
    let scope = if blocks == 1 {
        format!("this {unit}")
    } else {
        format!("these {}", counted(blocks, unit))
    };

    let mut text = if level.is_empty() {
        let scope = if is_general { String::new() } else { format!(" on {scope}") };
        format!("{} {is_best}{scope}.", name(leader))
    } else {
        let others = listed(level.iter().map(other));
        format!(
            "No one solver is shown to {be_best}: {} ranks first, but has no significant lead over {others}.",
            name(leader)
        )
    };
    if let Some(nearest) = beaten.first() {
        let p = if nearest.lead() == Lead::Shown { nearest.corrected_p } else { nearest.p_of_runs };
        let p = Unit::Probability.show(p);
        let p = p.strip_prefix('<').map_or(format!("p = {p}"), |bound| format!("p < {bound}"));
        text += &match nearest.ratio {
            f64::INFINITY => format!(
                " On the median {unit} it succeeds where {} does not ({p}).",
                other(nearest)
            ),
            ratio @ 1.05.. if best == Best::Solver(Measure::Evaluations) => {
                let ratio = Unit::Number.show(ratio);
                format!(
                    " On the median {unit}, {} needs {ratio} times as many ({p}).",
                    other(nearest)
                )
            }
            ratio @ 1.05.. => {
                let ratio = Unit::Number.show(ratio);
                format!(
                    " On the median {unit} it is {ratio} times as fast as {} ({p}).",
                    other(nearest)
                )
            }
            _ => format!(
                " It is ahead of {} ({p}), though level on the median {unit}.",
                other(nearest)
            ),
        };
    }
    if !is_general || (!level.is_empty() && blocks < FEW_BLOCKS) {
        text += &format!(" So few {unit}s cannot show what holds for others.");
    }
    text
}
