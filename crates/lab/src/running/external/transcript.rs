//! What a program prints in one run: its figures, its progress and its answer.

use ninefold::{Grid, Puzzle, Reader, Status};

use crate::experiment::Progress;
use crate::running::judge::{Verdict, cost_of};
use crate::store::Ending;

pub(super) struct Transcript<'a> {
    puzzle: &'a Puzzle,
    /// The lines that hold no figures.
    pub text: String,
    pub seconds: Option<f64>,
    /// From a line without a cost, unless progress came after it.
    pub evaluations: Option<u64>,
    pub progress: Progress,
    /// The first malformed line of progress.
    pub fault: Option<String>,
    lines: usize,
}

/// The start of a line such as `seconds=0.02 evaluations=900` or `evaluations=900 cost=4`.
fn figures(line: &str) -> impl Iterator<Item = (&str, &str)> {
    let pairs = line.split_whitespace().map_while(|word| word.split_once('='));
    pairs.filter(|(name, _)| ["seconds", "evaluations", "cost", "grid"].contains(name))
}

/// Many languages print a large count as 9.0e3.
fn count(text: &str) -> Option<u64> {
    let real = text.parse().ok().filter(|real| (0.0..1e19).contains(real));
    text.parse().ok().or(real.map(|real: f64| real.round() as u64))
}

impl<'a> Transcript<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Self {
        let (text, seconds, evaluations, progress, fault) = Default::default();
        Self { puzzle, text, seconds, evaluations, progress, fault, lines: 0 }
    }

    pub fn add(&mut self, line: &str) {
        self.lines += 1;
        if figures(line).next().is_none() {
            self.text.extend([line, "\n"]);
        } else if let Err(cause) = self.read_figures(line) {
            let (number, start) = (self.lines, line.chars().take(60).collect::<String>());
            self.fault
                .get_or_insert_with(|| format!("line {number} of its output ({start}): {cause}"));
        }
    }

    fn read_figures(&mut self, line: &str) -> Result<(), String> {
        let value =
            |key: &str| figures(line).filter(|pair| pair.0 == key).last().map(|pair| pair.1);
        if let Some(Ok(own @ f64::MIN_POSITIVE..)) = value("seconds").map(str::parse) {
            self.seconds = Some(own.min(self.seconds.unwrap_or(own)));
        }
        let evaluations = value("evaluations")
            .map(|text| count(text).ok_or("evaluations is no count"))
            .transpose()?;
        self.evaluations = evaluations.or(self.evaluations);
        let cost = match (value("grid"), value("cost")) {
            (Some(grid), _) => {
                cost_of(self.grid_in(grid).ok_or("grid is no grid of this size")?, self.puzzle)?
            }
            (None, Some(cost)) => {
                let whole = cost
                    .parse()
                    .ok()
                    .filter(|cost: &f64| cost.fract() == 0.0 && (0.0..4e9).contains(cost));
                whole.ok_or("cost is no whole number from 0 up")? as u32
            }
            _ if line.split_whitespace().any(|word| word.trim_end_matches(':') == "cost") => {
                return Err("write evaluations=N cost=C".to_owned());
            }
            _ => return Ok(()),
        };
        self.progress.report(evaluations.ok_or("it lacks evaluations=N")?, cost)?;
        self.evaluations = None;
        Ok(())
    }

    /// The last grid in a text.
    fn grid_in(&self, text: &str) -> Option<Grid> {
        // A plain line is the usual answer, and needs no search for its format.
        let plain =
            text.trim().parse::<Grid>().ok().filter(|_| !text.trim().contains(['\n', ' ', ',']));
        plain.filter(|grid| grid.shape() == self.puzzle.shape()).or_else(|| {
            let record =
                Reader::new(text.as_bytes()).shape(self.puzzle.shape()).flatten().last()?;
            let solution = record.solution().and_then(Result::ok);
            Some(solution.unwrap_or_else(|| record.game().filled()))
        })
    }

    /// The last grid or word is the answer. So a program may echo the puzzle first, or say `unknown` of a
    /// try that it then improves on.
    pub fn verdict(&self) -> Verdict {
        let words = [Status::Impossible, Status::Unknown];
        let word = |line: &str| {
            words.into_iter().find(|word| line.trim().eq_ignore_ascii_case(word.name()))
        };
        let lines: Vec<&str> = self.text.lines().collect();
        let last_word =
            lines.iter().enumerate().rev().find_map(|(at, line)| Some((at, word(line)?)));
        let judged = |lines: &[&str]| {
            self.grid_in(&lines.join("\n")).map(|grid| Verdict::of_grid(grid, self.puzzle))
        };
        let Some((at, word)) = last_word else {
            let start: String = self.text.trim().chars().take(100).collect();
            return judged(&lines).unwrap_or_else(|| {
                Verdict::new(Ending::Wrong, format!("it printed no grid: {start:?}"))
            });
        };
        // A grid beside the word is the best of a run that failed, and no wrong answer.
        match judged(&lines[at + 1..]) {
            Some(later) if later.ending.is_success() => later,
            later => {
                let cost = later.or_else(|| judged(&lines[..at])).and_then(|own| own.cost);
                Verdict {
                    cost: cost.filter(|&cost| !self.is_echo(cost)),
                    ..Verdict::new(Ending::Answer(word), "")
                }
            }
        }
    }

    /// Whether a grid of this cost is no better than the puzzle itself.
    pub fn is_echo(&self, cost: u32) -> bool {
        cost == self.puzzle.givens().cost()
    }
}
