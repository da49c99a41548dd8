use std::sync::LazyLock;

use super::{Grade, examine};
use crate::grid::{Puzzle, Shape};
use crate::logic::{Board, Ladder, Stopped, Technique, Techniques};
use crate::run::{Options, Run, Status, threads};

/// The Explainer's rating for a puzzle that it cannot solve.
const BEYOND: u8 = 200;

/// Rates puzzles on the scale of Sudoku Explainer 1.2.1.
///
/// ```
/// use ninefold::{Grade, Options, Puzzle, Rater};
///
/// let puzzle: Puzzle =
///     ".1.7.89..38.........9..56...9..7.....31....2....45..8..5..6249.673.49.51.4......3".parse()?;
/// assert_eq!(puzzle.rate().grade(), Some(Grade::Easy));
///
/// // Is it above 1.2? This stops as soon as it knows.
/// let rating = Rater::new().ceiling(1.2).rate(&puzzle, &Options::new());
/// assert_eq!((rating.er(), rating.lower_bound()), (None, Some(1.5)));
/// # Ok::<(), ninefold::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Rater {
    ceiling: u8,
}

impl Rater {
    /// A rater with no ceiling.
    pub const fn new() -> Self {
        Self { ceiling: u8::MAX }
    }

    /// Stop with a [lower bound](Rating::lower_bound) once a puzzle is known to rate above this.
    #[must_use]
    pub fn ceiling(self, rating: f64) -> Self {
        Self { ceiling: (rating * 10.0 + 1e-6) as u8 }
    }

    /// Rates one puzzle. Of the options, the timeout and the cancellation count.
    pub fn rate(&self, puzzle: &Puzzle, options: &Options) -> Rating {
        let run = Run::start(options, 0);
        match examine(puzzle, options).status() {
            Status::Unique => self.rate_proper(puzzle, &run),
            status => Rating::new(status, puzzle.shape()),
        }
    }

    /// Rates many puzzles on all threads. The ratings are in their order.
    pub fn rate_batch<'a>(
        &self,
        puzzles: impl IntoIterator<Item = &'a Puzzle>,
        options: &Options,
    ) -> Vec<Rating> {
        let puzzles: Vec<&Puzzle> = puzzles.into_iter().collect();
        let mut ratings = vec![Rating::new(Status::Unknown, Shape::CLASSIC); puzzles.len()];
        threads::share(options.thread_count(), 1, &puzzles, &mut ratings, |puzzles, ratings| {
            puzzles
                .iter()
                .zip(ratings)
                .for_each(|(puzzle, rating)| *rating = self.rate(puzzle, options));
        });
        ratings
    }

    /// The puzzle must have exactly one solution.
    pub(crate) fn rate_proper(&self, puzzle: &Puzzle, run: &Run) -> Rating {
        static LADDER: LazyLock<Ladder> = LazyLock::new(Ladder::for_rating);
        let (mut board, mut rating) =
            (Board::new(puzzle), Rating::new(Status::Unique, puzzle.shape()));
        while board.blanks() > 0 && rating.highest <= self.ceiling {
            match LADDER.next(&board, self.ceiling, run) {
                Ok(Some(finding)) => {
                    let blanks = board.blanks();
                    finding.apply(&mut board);
                    rating.add(finding.tenths, board.blanks() < blanks);
                    rating.techniques = rating.techniques.with(finding.technique);
                }
                Ok(None) => return rating.stalled(),
                Err(Stopped(next)) => {
                    let status =
                        if next.tenths() > self.ceiling { Status::Unique } else { Status::Unknown };
                    return Rating { status, highest: rating.highest.max(next.tenths()), ..rating };
                }
            }
        }
        let end = if rating.highest <= self.ceiling { End::Finished } else { End::Cut };
        let [ep, ed] = [rating.ep, rating.ed].map(|tenths| tenths.or(Some(0)));
        if end == End::Finished { Rating { end, ep, ed, ..rating } } else { rating }
    }
}

impl Default for Rater {
    fn default() -> Self {
        Self::new()
    }
}

impl Puzzle {
    /// Rates on the scale of Sudoku Explainer. The very hardest puzzles take many seconds.
    pub fn rate(&self) -> Rating {
        Rater::new().rate(self, &Options::new())
    }
}

/// How hard a puzzle is. Ratings are whole tenths, such as 7.2.
#[derive(Clone, Debug, PartialEq)]
pub struct Rating {
    status: Status,
    shape: Shape,
    end: End,
    /// In tenths.
    highest: u8,
    ep: Option<u8>,
    ed: Option<u8>,
    techniques: Techniques,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum End {
    Finished,
    /// By the ceiling or the clock.
    Cut,
    /// The techniques that apply at this size are not enough.
    Stalled,
}

fn from_tenths(tenths: u8) -> f64 {
    f64::from(tenths) / 10.0
}

impl Rating {
    fn new(status: Status, shape: Shape) -> Self {
        let (highest, ep, ed, techniques) = Default::default();
        Self { status, shape, end: End::Cut, highest, ep, ed, techniques }
    }

    fn add(&mut self, tenths: u8, has_placed: bool) {
        self.highest = self.highest.max(tenths);
        self.ed = self.ed.or(Some(tenths));
        self.ep = self.ep.or(has_placed.then_some(self.highest));
    }

    fn stalled(mut self) -> Self {
        let mut lacking =
            Technique::all().iter().filter(|technique| !technique.applies_to(self.shape));
        let Some(first) = lacking.next() else {
            self.add(BEYOND, true);
            return Self { end: End::Finished, ..self };
        };
        Self { end: End::Stalled, highest: self.highest.max(first.tenths()), ..self }
    }

    /// Only a puzzle whose status is unique is rated. It is unknown if time ran out.
    pub const fn status(&self) -> Status {
        self.status
    }

    /// The rating of the hardest step, if the rating was finished.
    pub fn er(&self) -> Option<f64> {
        (self.end == End::Finished).then(|| from_tenths(self.highest))
    }

    /// The rating of the hardest step up to the first digit placed.
    pub fn ep(&self) -> Option<f64> {
        self.ep.map(from_tenths)
    }

    /// The rating of the first step.
    pub fn ed(&self) -> Option<f64> {
        self.ed.map(from_tenths)
    }

    /// What the rating is at least, if it was not finished: because of the ceiling, the timeout, or
    /// a large grid that the techniques of its size do not solve.
    pub fn lower_bound(&self) -> Option<f64> {
        (self.end != End::Finished && self.highest > 0).then(|| from_tenths(self.highest))
    }

    /// The grade, if that is certain. A grid that the techniques of its size do not solve is extreme.
    pub fn grade(&self) -> Option<Grade> {
        let grade = if self.end == End::Stalled { Grade::Extreme } else { Grade::of(self.highest) };
        (self.end != End::Cut || grade == Grade::Extreme).then_some(grade)
    }

    /// Whether these are the Explainer's ratings. It knows only 9x9; other sizes get the same
    /// figures for the [techniques that apply](Technique::applies_to) there.
    pub fn is_explainers(&self) -> bool {
        self.shape == Shape::CLASSIC
    }

    /// The techniques that were used, from the easiest to the hardest.
    pub fn techniques(&self) -> impl Iterator<Item = Technique> + use<> {
        self.techniques.iter()
    }
}
