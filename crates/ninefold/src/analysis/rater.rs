use super::rating::End;
use super::{Grade, Rating, examine};
use crate::grid::{Grid, Puzzle, Shape};
use crate::logic::{Board, Ladder, Memo, Stopped};
use crate::run::{Options, Run, Status, threads};

/// Rates puzzles on the scale of Sudoku Explainer 1.2.1, which Ninefold extends to other sizes and to variants.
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
    /// A rater that finishes every rating, however hard the puzzle is.
    pub const fn new() -> Self {
        Self { ceiling: u8::MAX }
    }

    /// Stop with a [lower bound](Rating::lower_bound) once a puzzle is known to rate above this.
    #[must_use]
    pub fn ceiling(self, rating: f64) -> Self {
        Self { ceiling: (rating * 10.0 + 1e-6) as u8 }
    }

    /// A rater that stops as soon as the grade is certain.
    #[doc(hidden)]
    pub fn for_grades() -> Self {
        Self { ceiling: *Grade::Fiendish.tenths().end() }
    }

    /// Rates one puzzle. Only the timeout and the cancellation in `options` are used.
    pub fn rate(&self, puzzle: &Puzzle, options: &Options) -> Rating {
        let run = Run::start(options, 0);
        match examine(puzzle, options).status() {
            Status::Unique => self.rate_proper(puzzle, &run),
            status => Rating::new(status, puzzle.givens()),
        }
    }

    /// Rates many puzzles on all threads. The ratings are in the same order as the puzzles.
    pub fn rate_batch<'a>(
        &self,
        puzzles: impl IntoIterator<Item = &'a Puzzle>,
        options: &Options,
    ) -> Vec<Rating> {
        let puzzles: Vec<&Puzzle> = puzzles.into_iter().collect();
        let mut ratings =
            vec![Rating::new(Status::Unknown, &Grid::empty(Shape::CLASSIC)); puzzles.len()];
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
        let (mut board, mut rating) =
            (Board::new(puzzle), Rating::new(Status::Unique, puzzle.givens()));
        let ladder = Ladder::of_variant(&board).unwrap_or(Ladder::rating());
        let memo = Memo::default();
        while board.blanks() > 0 && rating.highest <= self.ceiling {
            match ladder.next_remembering(&memo, &board, self.ceiling, run) {
                Ok(Some(finding)) => {
                    let blanks = board.blanks();
                    finding.apply(&mut board);
                    rating.add(finding.tenths, board.blanks() < blanks);
                    rating.techniques = rating.techniques.with(finding.technique);
                }
                Ok(None) => return rating.stalled(),
                Err(Stopped(next)) => {
                    let status = if next > self.ceiling { Status::Unique } else { Status::Unknown };
                    return Rating { status, highest: rating.highest.max(next), ..rating };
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
