//! Explanations and hints, as text, JSON and CSV.

use std::io::{self, Write};

use ninefold::{Candidate, Explanation, Record, Status, Step};
use ninefold_operations::explain::{ExplanationFields, HintFields};
use ninefold_operations::{Depth, MistakeFields, State, link_text};
use serde::Serialize;

use super::{Answer, Drawing, Styles};

pub struct Lesson {
    pub(super) explanation: Explanation,
    depth: Depth,
    is_hint: bool,
    has_states: bool,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Fields<'a> {
    Hint(HintFields<'a>),
    Explanation(ExplanationFields<'a>),
}

impl Lesson {
    pub const fn explanation(explanation: Explanation, has_states: bool) -> Self {
        Self { explanation, depth: Depth::Move, is_hint: false, has_states }
    }

    pub const fn hint(explanation: Explanation, depth: Depth) -> Self {
        Self { explanation, depth, is_hint: true, has_states: false }
    }

    fn states(&self, record: &Record) -> impl Iterator<Item = [String; 2]> {
        let joint = if record.puzzle().shape().side() > 9 { "/" } else { "" };
        let cell = move |digits: &Vec<u8>| match digits.is_empty() {
            true => ".".to_owned(),
            false => digits.iter().map(u8::to_string).collect::<Vec<_>>().join(joint),
        };
        let states =
            self.has_states.then(|| State::all(&self.explanation, record.notation().for_tables()));
        states.into_iter().flatten().map(move |state| {
            [state.grid, state.candidates.iter().map(cell).collect::<Vec<_>>().join(" ")]
        })
    }

    /// What there is to say beside the steps, if anything.
    pub(super) fn verdict(&self, record: &Record) -> Option<String> {
        let mistakes =
            MistakeFields::all(self.explanation.mistakes(), record.notation(), self.depth);
        let mistakes: Vec<_> = mistakes.into_iter().map(|mistake| mistake.text).collect();
        match self.status() {
            Status::Unique if !mistakes.is_empty() => {
                Some(format!("Mistake: {}", mistakes.join(" ")))
            }
            Status::Unique if self.explanation.steps().is_empty() => {
                Some("The puzzle is solved.".into())
            }
            Status::Unique => None,
            status => Some(status.to_string()),
        }
    }

    fn sentence(&self, step: &Step) -> String {
        let (technique, place) = (step.technique(), step.where_to_look());
        match self.depth {
            Depth::Where => place.to_owned(),
            Depth::Technique => format!("{place} {}: {}", technique.title(), technique.summary()),
            Depth::Move => format!("{} ({:.1}): {}", technique.title(), step.rating(), step.text()),
        }
    }

    /// The lines of text; a hint's chains are shown only `in_full`.
    fn lines(&self, record: &Record, in_full: bool) -> Vec<String> {
        let (mut lines, mut states) = (Vec::new(), self.states(record));
        for (number, step) in (1..).zip(self.explanation.steps()) {
            lines.extend(
                states
                    .next()
                    .map(|[grid, candidates]| format!("Grid: {grid}\nCandidates: {candidates}")),
            );
            let sentence = self.sentence(step);
            lines.push(if self.is_hint { sentence } else { format!("{number}. {sentence}") });
            if self.depth == Depth::Move {
                add_chains(step, if in_full { 4 } else { 0 }, &mut lines);
            }
        }
        lines.extend(self.verdict(record));
        lines
    }
}

fn add_chains(step: &Step, indent: usize, lines: &mut Vec<String>) {
    for (index, link) in step.chains().iter().flat_map(|chain| chain.iter().enumerate()) {
        lines.push(format!("{:indent$}({}) {}", "", index + 1, link_text(index, link)));
        if let Some(inner) = link.inner_step() {
            let indent = if indent == 0 { 0 } else { indent + 4 };
            lines.push(format!("{:indent$}{}: {}", "", inner.technique().title(), inner.text()));
            add_chains(inner, indent, lines);
        }
    }
}

impl Answer for Lesson {
    const COLUMNS: &[&str] = &["step", "technique", "rating", "text", "placements", "eliminations"];

    fn status(&self) -> Status {
        self.explanation.status()
    }

    /// A hint keeps to one line.
    fn write_line(&self, record: &Record, out: &mut Vec<u8>) -> io::Result<()> {
        let joint = if self.is_hint { " " } else { "\n" };
        write!(out, "{}", self.lines(record, !self.is_hint).join(joint))
    }

    fn write_grid(&self, record: &Record, styles: Styles, out: &mut Vec<u8>) -> io::Result<()> {
        let filled = self.explanation.start().filled();
        write!(out, "{}", Drawing::new(record, styles).entries(&filled))?;
        writeln!(out, "{}", self.lines(record, true).join("\n"))
    }

    fn json_fields(&self, record: &Record) -> impl Serialize {
        if self.is_hint {
            Fields::Hint(HintFields::new(&self.explanation, record.notation(), self.depth))
        } else {
            Fields::Explanation(ExplanationFields::new(
                &self.explanation,
                record.notation(),
                self.has_states,
            ))
        }
    }

    fn csv_fields(&self, record: &Record) -> Vec<String> {
        let text = self.verdict(record).unwrap_or_default();
        ["", "", "", &text, "", ""].map(str::to_owned).into()
    }

    fn csv_rows(&self, record: &Record) -> Vec<Vec<String>> {
        let from = |depth, text: String| if self.depth >= depth { text } else { String::new() };
        let list = |candidates: &[Candidate]| {
            let words: Vec<_> = candidates.iter().map(Candidate::to_string).collect();
            from(Depth::Move, words.join(" "))
        };
        let mut states = self.states(record);
        let row = |(number, step): (u32, &Step)| {
            let fields = [
                number.to_string(),
                from(Depth::Technique, step.technique().to_string()),
                from(Depth::Technique, format!("{:.1}", step.rating())),
                if self.depth == Depth::Move { step.text() } else { step.where_to_look() }.into(),
                list(step.placements()),
                list(step.eliminations()),
            ];
            fields.into_iter().chain(states.next().into_iter().flatten()).collect()
        };
        let last = self.verdict(record).map(|_| self.csv_fields(record));
        (1..).zip(self.explanation.steps()).map(row).chain(last).collect()
    }
}
