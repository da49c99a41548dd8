//! Any solver as a generator, as the KTH thesis proposes. It gets no help: the exact solver only
//! audits what comes out.

use super::Method;
use super::leg::{Haul, Leg};
use crate::exact::Exact;
use crate::grid::{Grid, Puzzle};
use crate::run::{Outcome, Status};
use crate::solver::Solver;

/// For each run of a solver that draws random numbers, unless the options have a limit.
const USUAL_BUDGET: u64 = 100_000;
/// Tries at one orbit's digits before the attempt is given up.
const TRIES: usize = 12;

impl Leg<'_> {
    pub fn make_by_solver(&mut self, solver: &Solver, haul: &mut Haul) {
        let Some(puzzle) = self.propose(solver) else { return };
        haul.audited += 1;
        let options = self.run.remaining_options();
        if Exact::DEFAULT.solve(&puzzle, &options).status() != Status::Unique {
            haul.ambiguous += 1;
        } else if self.will_do(&puzzle) {
            haul.add(puzzle, self.order);
        }
    }

    fn propose(&mut self, solver: &Solver) -> Option<Puzzle> {
        let is_digging = self.order.method == Method::Dig;
        let (clues, solution) = self.place(solver, is_digging)?;
        if self.order.pattern.is_some() {
            let puzzle = self.cut_to_pattern(solution.clone());
            return self.seems_proper(solver, &puzzle, &solution).then_some(puzzle);
        }
        let mut puzzle = if is_digging { solution.clone().into() } else { clues };
        self.dig_with(&mut puzzle, |leg, fewer| Some(leg.seems_proper(solver, fewer, &solution)));
        Some(puzzle)
    }

    fn ask(&mut self, solver: &Solver, puzzle: &Puzzle, first: bool) -> Outcome {
        let is_unlimited = self.budget == u64::MAX && solver.is_seeded();
        let budget = if is_unlimited { USUAL_BUDGET } else { self.budget };
        let options = self.run.remaining_options().seed(self.random.bits());
        solver.solve(puzzle, &options.first(first).max_evaluations(budget))
    }

    fn seems_proper(&mut self, solver: &Solver, puzzle: &Puzzle, solution: &Grid) -> bool {
        for _ in 0..if solver.is_seeded() { self.order.agreement } else { 1 } {
            let outcome = self.ask(solver, puzzle, false);
            match outcome.status() {
                Status::Unique => return true,
                Status::Solved if outcome.solution() == Some(solution) => {}
                _ => return false,
            }
        }
        true
    }

    /// Places random clues until the solver takes them as proper, or just finds a solution if that
    /// `is_enough`. The result is the clues and the solution.
    fn place(&mut self, solver: &Solver, is_enough: bool) -> Option<(Puzzle, Grid)> {
        let mut puzzle = Puzzle::new(Grid::empty(self.order.shape));
        let mut orbits: Vec<&[usize]> = self.order.orbits.iter().map(Vec::as_slice).collect();
        self.random.shuffle(&mut orbits);
        let mut was_solved = false;
        for orbit in orbits {
            let mut tries = 0..TRIES;
            let outcome = loop {
                tries.next().filter(|_| !self.run.is_interrupted())?;
                let Some(more) = self.with_random_digits(&puzzle, orbit) else { continue };
                // A few clues come first, so that a solver without chance fills different grids.
                if more.givens().clue_count() < self.order.shape.side() * 3 / 2 {
                    puzzle = more;
                    break None;
                }
                let outcome = self.ask(solver, &more, true);
                // A solver that cannot prove failure shows it by failing where it succeeded before.
                if outcome.solution().is_some()
                    || (outcome.status() == Status::Unknown && !was_solved)
                {
                    puzzle = more;
                    break outcome.solution;
                }
            };
            if let Some(solution) = outcome {
                was_solved = true;
                let has_enough = puzzle.givens().clue_count() >= self.order.floor;
                if is_enough || (has_enough && self.seems_proper(solver, &puzzle, &solution)) {
                    return Some((puzzle, solution));
                }
            }
        }
        None
    }

    /// `None` if a cell has no digit left that clashes with nothing.
    fn with_random_digits(&mut self, puzzle: &Puzzle, cells: &[usize]) -> Option<Puzzle> {
        let mut more = puzzle.clone();
        for &cell in cells {
            more.givens_mut().digits_mut()[cell] = self.random_digit(more.givens(), cell)?;
        }
        Some(more)
    }
}
