//! Ratings.

use std::time::Duration;

use ninefold::{Cancel, Grade, Options, Puzzle, Random, Rater, Shape, Status, Technique};

use crate::corpus;
use crate::samples::{CLASSIC, ESCARGOT, full_grid, minimal, rated, thinned, with_figures};

#[test]
fn er_ep_and_ed_are_the_explainers() {
    let rated = rated();
    let ratings = Rater::new().rate_batch(rated.iter().map(|(puzzle, _)| puzzle), &Options::new());
    for ((puzzle, known), rating) in rated.iter().zip(ratings) {
        assert_eq!(
            [rating.er(), rating.ep(), rating.ed()].map(Option::unwrap),
            known[..],
            "{puzzle}"
        );
        assert!(rating.is_explainers() && rating.lower_bound().is_none());
        assert!(rating.techniques().all(|technique| technique != Technique::Skyscraper));
    }
}

#[test]
fn a_ceiling_gives_the_rating_or_a_true_bound_above_it() {
    for (puzzle, known) in rated().iter().step_by(5) {
        for ceiling in [0.0, 1.2, 1.4, 2.3, 4.0, 4.5, 6.6, 7.1, 8.3] {
            let rating = Rater::new().ceiling(ceiling).rate(puzzle, &Options::new());
            assert_eq!(rating.status(), Status::Unique);
            assert_eq!(rating.er(), Some(known[0]).filter(|&er| er <= ceiling), "{puzzle}");
            let is_true = |bound| ceiling < bound && bound <= known[0];
            assert_eq!(rating.lower_bound().is_some_and(is_true), known[0] > ceiling, "{puzzle}");
        }
    }
}

#[test]
fn a_rating_that_is_cut_short_reports_a_lower_bound() {
    let (puzzle, cancel) = (ESCARGOT.parse::<Puzzle>().unwrap(), Cancel::new());
    let rating = Rater::new().rate(&puzzle, &Options::new().timeout(Duration::from_millis(5)));
    assert_eq!(
        (rating.status(), rating.er(), rating.human_seconds()),
        (Status::Unknown, None, None)
    );
    assert!(rating.lower_bound().is_none_or(|bound| bound <= 10.6));
    cancel.cancel();
    assert_eq!(
        Rater::new().rate(&puzzle, &Options::new().cancel(&cancel)).status(),
        Status::Unknown
    );
}

#[test]
fn only_proper_puzzles_are_rated() {
    for (puzzle, status) in CLASSIC.iter().take(400) {
        let rating = puzzle.rate();
        assert_eq!(rating.status(), *status);
        assert_eq!(rating.er().is_some(), *status == Status::Unique);
        assert_eq!(rating.grade().is_some(), *status == Status::Unique);
    }
}

#[test]
fn grades_are_bands_of_ratings() {
    let tops = [(1.5, "easy"), (2.5, "medium"), (4.0, "hard"), (6.2, "expert"), (7.9, "fiendish")];
    for (puzzle, known) in rated().iter().step_by(4) {
        let name = tops.iter().find(|(top, _)| known[0] <= *top).map_or("extreme", |top| top.1);
        assert_eq!(puzzle.rate().grade(), name.parse::<Grade>().ok());
    }
}

#[test]
fn other_sizes_are_graded_but_not_as_the_explainer_does() {
    let random = &mut Random::new(1, 0);
    let large = thinned(full_grid(Shape::with_side(25).unwrap(), random), 200, random);
    for puzzle in [minimal(Shape::with_side(6).unwrap(), random), large] {
        let rating = puzzle.rate();
        assert!(rating.grade().is_some() && !rating.is_explainers());
        assert_eq!(rating.human_seconds(), None);
    }
}

#[test]
fn harder_puzzles_take_people_longer() {
    let mean = |low: f64, high: f64| {
        let rated = rated().into_iter().filter(|(_, known)| (low..high).contains(&known[0]));
        let times: Vec<f64> =
            rated.take(15).map(|(p, _)| p.rate().human_seconds().unwrap()).collect();
        times.iter().sum::<f64>() / times.len() as f64
    };
    let means = [120.0, mean(1.0, 1.6), mean(2.0, 3.0), mean(7.0, 8.0), 3600.0];
    assert!(means.is_sorted(), "{means:?}");
    let full = Puzzle::new(full_grid(Shape::CLASSIC, &mut Random::new(1, 0))).rate();
    assert_eq!((full.er(), full.human_seconds()), (Some(0.0), Some(0.0)));
}

#[test]
#[ignore = "needs NINEFOLD_DATA"]
fn berthiers_ratings_are_reproduced() {
    for (puzzle, known) in with_figures(corpus::open("rated/se.txt")) {
        assert_eq!(puzzle.rate().er(), Some(known[0]), "{puzzle}");
    }
}
