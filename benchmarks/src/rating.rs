//! Ratings: their speed beside other raters, and their agreement with Sudoku Explainer's.

use anyhow::Result;
use ninefold::{Options, Puzzle, Rater, Rating};

use crate::Setup;
use crate::data::store;
use crate::race::{Race, figure, print_table, seconds};

type Known = (Puzzle, Vec<f64>);

pub fn run(setup: &Setup, with_hardest: bool) -> Result<()> {
    let common = setup.load_with_figures("rated/se")?;
    let (hard, hardest): (Vec<_>, Vec<_>) = (setup.load_with_figures("rated/se-hard")?.into_iter())
        .partition(|(_, figures)| figures.first().is_some_and(|&er| er <= 10.5));
    let mut rows = vec![
        agreement("se", &common, 1),
        agreement("se-full", &setup.load_with_figures("rated/se-full")?, 3),
        agreement("se-hard, up to 10.5", &hard, 1),
    ];
    rows.extend(with_hardest.then(|| agreement("se-hard, above", &hardest, 1)));
    print_table(&["Set", "Puzzles", "Compared", "Exact", "ER within 0.1", "ms a puzzle"], &rows);

    let puzzles: Vec<Puzzle> = common.into_iter().map(|(puzzle, _)| puzzle).collect();
    let (file, mut race) = (store(&puzzles)?, Race::default());
    race.enter("Ninefold", || rate(&puzzles));
    race.enter_peers(&setup.peers, file.path());
    let times = race.run(setup.rounds)?;
    let row = |(name, time): &(String, f64)| {
        vec![name.clone(), figure(*time), format!("{:.1}", time / times[0].1)]
    };
    println!();
    print_table(&["Rater", "Seconds for se", "Ratio"], &times.iter().map(row).collect::<Vec<_>>());
    Ok(())
}

fn rate<'a>(puzzles: impl IntoIterator<Item = &'a Puzzle>) -> Vec<Rating> {
    Rater::new().rate_batch(puzzles, &Options::new().threads(1))
}

/// `compared` is how many of ER, EP and ED must agree.
fn agreement(name: &str, known: &[Known], compared: usize) -> Vec<String> {
    let mut ratings = Vec::new();
    let time = seconds(|| ratings = rate(known.iter().map(|(puzzle, _)| puzzle)));
    let within = |margin: f64, compared: usize| {
        let agrees = |(rating, (_, figures)): &(&Rating, &Known)| {
            let mut pairs =
                [rating.er(), rating.ep(), rating.ed()].into_iter().zip(figures).take(compared);
            pairs.all(|(own, known)| own.is_some_and(|own| (own - known).abs() < margin + 0.01))
        };
        ratings.iter().zip(known).filter(agrees).count().to_string()
    };
    vec![
        name.to_owned(),
        known.len().to_string(),
        ["ER", "EP", "ED"][..compared].join(", "),
        within(0.0, compared),
        within(0.1, 1),
        figure(time * 1000.0 / known.len() as f64),
    ]
}
