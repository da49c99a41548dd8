//! First solutions of 25x25 puzzles at their hardest density, on one thread.

use anyhow::{Result, ensure};
use ninefold::{Options, Solver, Status};

use crate::Setup;
use crate::race::{Race, figure, print_table, seconds};

const SET: &str = "big/lloyd-amos-25x25-45";

pub fn run(setup: &Setup) -> Result<()> {
    let (path, puzzles) = (setup.path(SET)?, &setup.load(SET)?);
    let (options, mut race) = (&Options::new().first(true).threads(1), Race::default());
    race.enter_peers(&setup.peers, &path);
    for spec in ["exact", "sat"] {
        let solver: Solver = spec.parse()?;
        race.enter_timed(format!("`{spec}`"), move || {
            let mut outcomes = Vec::new();
            let seconds = seconds(|| outcomes = solver.solve_batch(puzzles, options));
            ensure!(outcomes.iter().all(|outcome| outcome.status() == Status::Solved), "unsolved");
            Ok(seconds)
        });
    }
    let row = |(name, seconds)| vec![name, figure(seconds * 1000.0 / puzzles.len() as f64)];
    let rows: Vec<_> = race.run(setup.rounds)?.into_iter().map(row).collect();
    print_table(&["Solver", "ms a puzzle"], &rows);
    Ok(())
}
