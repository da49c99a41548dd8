//! How well a model answered, in all and by grade.

use std::collections::BTreeMap;
use std::io::{self, Write};

use ninefold::Grade;
use ninefold_lab::internal::wilson;
use serde_json::{Value, json};

use super::inspector::{Answered, Mark};
use crate::present::{counted, grouped};

#[derive(Clone, Copy, Default)]
struct Tally {
    answers: u64,
    right: u64,
    malformed: u64,
    credit: f64,
}

#[derive(Default)]
pub struct Accuracy {
    all: Tally,
    /// A puzzle that is not proper has no grade.
    by_grade: BTreeMap<Option<Grade>, Tally>,
}

impl Accuracy {
    pub fn add(&mut self, answer: &Answered) {
        for tally in [&mut self.all, self.by_grade.entry(answer.grade).or_default()] {
            tally.answers += 1;
            tally.right += u64::from(answer.mark() == Mark::Right);
            tally.malformed += u64::from(answer.mark() == Mark::Malformed);
            tally.credit += answer.score.credit();
        }
    }

    pub const fn is_empty(&self) -> bool {
        self.all.answers == 0
    }

    pub fn write_text(&self, out: &mut Vec<u8>) -> io::Result<()> {
        let Tally { answers, right, malformed, .. } = self.all;
        // Rounded down, so that only a perfect score reads as 100%.
        let percent = |tally: &Tally| (tally.right * 10_000 / tally.answers) as f64 / 100.0;
        let (right, answers) = (grouped(right), counted(answers, "answer"));
        writeln!(
            out,
            "Score: {}%, or {right} of {answers}; malformed: {}",
            percent(&self.all),
            grouped(malformed)
        )?;
        writeln!(
            out,
            "  {:<9} {:>9} {:>8}  {:<16} Credit",
            "Grade", "Answers", "Right", "95% interval"
        )?;
        let grades = self
            .by_grade
            .iter()
            .map(|(grade, tally)| (grade.map_or("improper", Grade::name), tally));
        for (name, tally) in grades.chain([("all", &self.all)]) {
            let [low, high] = wilson(tally.right, tally.answers).map(|end| 100.0 * end);
            let (interval, credit) =
                (format!("{low:.1} to {high:.1}%"), tally.credit / tally.answers as f64);
            writeln!(
                out,
                "  {name:<9} {:>9} {:>7.2}%  {interval:<16} {credit:.3}",
                grouped(tally.answers),
                percent(tally)
            )?;
        }
        Ok(())
    }

    pub fn json(&self) -> Value {
        let fields = |&Tally { answers, right, malformed, credit }: &Tally| {
            let ([low, high], count) = (wilson(right, answers), answers as f64);
            json!({"answers": answers, "right": right, "malformed": malformed, "share": right as f64 / count, "share_low": low, "share_high": high, "credit": credit / count})
        };
        let grades = self
            .by_grade
            .iter()
            .map(|(grade, tally)| (grade.map_or("improper", Grade::name), fields(tally)));
        let mut object = fields(&self.all);
        object["by_grade"] = grades.collect();
        object
    }
}
