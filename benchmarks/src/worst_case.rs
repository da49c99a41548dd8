//! Looks for the 9x9 grid that takes longest: among random sparse grids, and then by changing the
//! worst of them a clue at a time.

use anyhow::Result;
use ninefold::{Cell, Grid, Puzzle, Random, Shape};

use crate::race::{figure, print_table, seconds};

const CLIMBERS: usize = 20;

pub fn run(grids: u64) -> Result<()> {
    let mut random = Random::new(1, 0);
    let mut worst: Vec<(u64, Grid)> = Vec::new();
    for _ in 0..grids {
        let mut grid = Grid::empty(Shape::CLASSIC);
        for _ in 0..10 + random.below(20) {
            change_a_cell(&mut grid, 9, &mut random)?;
        }
        let effort = effort(&grid);
        let place = worst.partition_point(|(other, _)| *other >= effort);
        worst.insert(place, (effort, grid));
        worst.truncate(CLIMBERS);
    }
    let drawn = row("Random", &worst);

    for (record, grid) in &mut worst {
        for _ in 0..grids / 100 {
            let mut changed = grid.clone();
            for _ in 0..=random.below(3) {
                change_a_cell(&mut changed, 30, &mut random)?;
            }
            let effort = effort(&changed);
            if effort >= *record {
                (*record, *grid) = (effort, changed);
            }
        }
    }
    print_table(&["Grids", "Worst ms", "Status", "Grid"], &[drawn, row("Bred to be slow", &worst)]);
    Ok(())
}

/// Makes one of `ways` changes to a random cell: nine write a digit, unless that would clash, and
/// the others blank it.
fn change_a_cell(grid: &mut Grid, ways: usize, random: &mut Random) -> Result<()> {
    let cell = Cell::new(1 + random.below(9), 1 + random.below(9));
    let old = grid.get(cell);
    grid.set(cell, Some(1 + random.below(ways) as u8).filter(|&digit| digit <= 9))?;
    if !grid.clashes().is_empty() {
        grid.set(cell, old)?;
    }
    Ok(())
}

/// The search goes by work, which unlike time has no noise.
fn effort(grid: &Grid) -> u64 {
    Puzzle::new(grid.clone()).solve().work().evaluations
}

fn row(name: &str, grids: &[(u64, Grid)]) -> Vec<String> {
    let timed = grids.iter().map(|(_, grid)| {
        let puzzle = Puzzle::new(grid.clone());
        ((0..5).map(|_| seconds(|| puzzle.solve())).fold(f64::INFINITY, f64::min), puzzle)
    });
    let Some((seconds, puzzle)) = timed.max_by(|a, b| a.0.total_cmp(&b.0)) else { return vec![] };
    let status = puzzle.solve().status();
    vec![name.to_owned(), figure(seconds * 1000.0), status.to_string(), format!("`{puzzle}`")]
}
