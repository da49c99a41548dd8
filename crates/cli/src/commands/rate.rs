//! `ninefold rate`.

use std::io::{self, Write};

use anyhow::Result;
use clap::Args;
use ninefold::{Options, Rating, Record, Status, Technique};
use ninefold_operations::Operation;
use ninefold_operations::canonical::Canonical;
use ninefold_operations::rate::{Rate, RateRequest, RateResponse, minutes};
use serde::Serialize;

use super::canon::excuse;
use crate::arguments::{Common, parse_rating};
use crate::pipeline::{self, Chunk, Exit, Job, Page};
use crate::present::{Answer, Drawing, Styles};

/// Rate how hard puzzles are for a person, on the scale of Sudoku Explainer
#[derive(Args)]
#[command(after_help = "\
A line such as `7.2/1.5/1.2 fiendish` has three ratings and a grade:
  ER  the rating of the hardest step, which decides the grade
  EP  the rating of the hardest step up to the first digit placed
  ED  the rating of the first step

The grades are easy (up to 1.5), medium (2.5), hard (4.0), expert (6.2), fiendish (7.9) and \
extreme. A rating such as `8.5+` is a lower bound, as after --ceiling or --timeout. The other \
formats add the techniques used and an estimate of a person's time. Variants and other sizes \
than 9x9 are rated on Ninefold's extension of the scale.")]
pub struct Arguments {
    /// Stop as soon as a puzzle is known to rate above this
    #[arg(long, value_name = "RATING", value_parser = parse_rating)]
    ceiling: Option<f64>,

    /// Rate the puzzle's canonical form, so that rotating it or renaming its digits cannot change
    /// the rating; up to 9x9
    #[arg(long)]
    canonical: bool,

    #[command(flatten)]
    common: Common,
}

pub fn run(Arguments { ceiling, canonical, common }: Arguments) -> Result<Exit> {
    let rate = Rate::new(RateRequest { ceiling })?;
    pipeline::run(Rates { rate, canonical }, &common, common.run.options(false)?)
}

struct Rates {
    rate: Rate,
    canonical: bool,
}

impl Job for Rates {
    const COLUMNS: &[&str] = Rating::COLUMNS;
    const ANSWERED: &[Status] = &[Status::Unique];
    const LONGEST_CHUNK: usize = 64;

    fn work(&self, chunk: &Chunk, options: &Options, page: &mut Page) -> io::Result<()> {
        if self.canonical {
            return page.write_each(chunk, |record, page| match Canonical.run(record, options) {
                Ok(form) => page.write_answer(record, &self.rate.rating(&form, options)),
                Err(error) => {
                    let status = excuse(&error, chunk, record, page);
                    page.write_answer(record, &Rating::new(status, record.puzzle().givens()))
                }
            });
        }
        let puzzles = chunk.puzzles().map(|(_, puzzle)| puzzle);
        page.write_answers(chunk, &self.rate.run_batch(puzzles, options))
    }
}

impl Answer for Rating {
    const COLUMNS: &[&str] =
        &["er", "ep", "ed", "grade", "human_seconds", "techniques", "lower_bound", "scale"];

    fn status(&self) -> Status {
        self.status()
    }

    fn write_line(&self, _record: &Record, out: &mut Vec<u8>) -> io::Result<()> {
        match (self.er().zip(self.ep()).zip(self.ed()), self.lower_bound()) {
            (Some(((er, ep), ed)), _) => write!(out, "{er:.1}/{ep:.1}/{ed:.1}")?,
            (None, Some(bound)) => write!(out, "{bound:.1}+")?,
            (None, None) => return write!(out, "{}", self.status()),
        }
        self.grade().iter().try_for_each(|grade| write!(out, " {grade}"))?;
        if self.status() == Status::Unknown {
            write!(out, " (out of time)")?;
        }
        if self.is_explainers() { Ok(()) } else { write!(out, " (not Explainer's scale)") }
    }

    fn write_grid(&self, record: &Record, styles: Styles, out: &mut Vec<u8>) -> io::Result<()> {
        write!(out, "{}", Drawing::new(record, styles))?;
        let strong = styles.strong;
        write!(out, "{strong}")?;
        self.write_line(record, out)?;
        writeln!(out, "{strong:#}")?;
        let titles: Vec<_> = self.techniques().map(Technique::title).collect();
        if !titles.is_empty() {
            writeln!(out, "Techniques: {}", titles.join(", "))?;
        }
        let Some(seconds) = self.human_seconds().filter(|&seconds| seconds > 0.0) else {
            return Ok(());
        };
        let caveat = if self.er() > Some(3.0) { "; a rough guess at this rating" } else { "" };
        writeln!(out, "A practised player: about {}{caveat}", minutes(seconds))
    }

    fn json_fields(&self, _record: &Record) -> impl Serialize {
        RateResponse::new(self)
    }

    fn csv_fields(&self, _record: &Record) -> Vec<String> {
        let fields = RateResponse::new(self);
        let tenths = |rating: Option<f64>| rating.map(|rating| format!("{rating:.1}"));
        let texts = [
            tenths(fields.er),
            tenths(fields.ep),
            tenths(fields.ed),
            fields.grade.map(str::to_owned),
            fields.human_seconds.map(|seconds| seconds.to_string()),
            Some(fields.techniques.join("+")),
            tenths(fields.lower_bound),
            Some(fields.scale.to_owned()),
        ];
        texts.map(Option::unwrap_or_default).into()
    }
}
