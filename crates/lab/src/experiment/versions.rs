//! Easier versions of an experiment's puzzles, with clues added from a solution.

use std::time::Duration;

use ninefold::{Cell, Grid, Puzzle, Random, Solver, Status};

use super::{Entry, Puzzles};
use crate::error::Result;
use crate::{Error, Lab};

/// Far above the streams of solvers and of samples.
const CLUE_STREAMS: u64 = 2 << 62;

/// For the solution from which clues are added.
const TIME_TO_SOLVE: Duration = Duration::from_secs(600);
/// Above this side the weighted search often fails, so it gets only so many evaluations: a few seconds' worth.
const LARGEST_FOR_WEIGHTS: usize = 25;
const EVALUATIONS_FOR_WEIGHTS: u64 = 150_000;

/// These bound the search for stored puzzles, which would take hours in a large file that was shuffled.
const MOST_ROUNDS: usize = 64;
const SPARE_LOOKS: usize = 10_000_000;

/// What one version adds to its original.
type Clues = Vec<(Cell, Option<u8>)>;

impl Puzzles {
    /// Each of the originals, once for each count of added clues. Where the `stored` versions fit, their clues
    /// are kept, since another release might take them from another solution of an ambiguous puzzle.
    pub fn versions(
        &self,
        originals: &[&Entry],
        counts: &[usize],
        seed: u64,
        stored: &[Entry],
        lab: &Lab,
    ) -> Result<Self> {
        let mut stored = stored.chunks_exact(counts.len());
        let mut entries = Vec::with_capacity(originals.len() * counts.len());
        for (&entry, stream) in originals.iter().zip(CLUE_STREAMS..) {
            if counts == [0] {
                entries.push(entry.clone());
                continue;
            }
            let givens = entry.puzzle.givens();
            let added = match stored.next().and_then(|own| stored_clues(givens, own, counts)) {
                Some(added) => added,
                None => {
                    let mut clues = clues_between(givens, &self.solution(entry, lab)?);
                    Random::new(seed, stream).shuffle(&mut clues);
                    counts.iter().map(|&count| clues[..count.min(clues.len())].to_vec()).collect()
                }
            };
            for clues in added {
                entries.push(Entry { puzzle: with_clues(&entry.puzzle, clues)?, ..entry.clone() });
            }
        }
        Ok(Self { sets: self.sets.clone(), entries })
    }

    fn solution(&self, entry: &Entry, lab: &Lab) -> Result<Grid> {
        let options = lab.options.clone().first(true).threads(1).timeout(TIME_TO_SOLVE);
        let is_large = entry.puzzle.shape().side() > LARGEST_FOR_WEIGHTS;
        let budget = if is_large { EVALUATIONS_FOR_WEIGHTS } else { u64::MAX };
        // The weighted search goes first, since it finds the same solution in every release.
        let weighted: Solver = "exact:portfolio=false".parse()?;
        let mut outcome = weighted.solve(&entry.puzzle, &options.clone().max_evaluations(budget));
        if is_large && outcome.status() == Status::Unknown {
            outcome = Solver::default().solve(&entry.puzzle, &options);
        }
        lab.go_on()?;
        outcome.solution().cloned().ok_or_else(|| {
            let cause = format!("there is no solution to add clues from ({})", outcome.status());
            Error::at(self.place(entry), cause)
        })
    }
}

/// The originals of the `stored` versions in their order, and then the others. So a puzzle keeps its
/// number, and with that its random streams, wherever new ones are put. If a stored puzzle is not among
/// the originals, they stay as they are.
pub(crate) fn stored_first<'a>(
    originals: Vec<&'a Entry>,
    counts: &[usize],
    stored: &[Entry],
) -> Vec<&'a Entry> {
    let is_source = |original: &Entry, versions: &[Entry]| {
        let Some(clues) = stored_clues(original.puzzle.givens(), &versions[..1], counts) else {
            return false;
        };
        let made = with_clues(&original.puzzle, clues.concat());
        original.puzzle == versions[0].puzzle
            || made.is_ok_and(|puzzle| {
                Entry { puzzle, ..original.clone() }.text() == versions[0].text()
            })
    };
    let (mut left, mut ordered): (Vec<_>, Vec<_>) =
        (originals.iter().copied().map(Some).collect(), Vec::new());
    // Each search goes on where the last one ended, since most puzzles keep their order.
    let mut places = (0..left.len()).cycle().take(MOST_ROUNDS * left.len() + SPARE_LOOKS);
    for versions in stored.chunks_exact(counts.len()) {
        let mut round = places.by_ref().take(left.len());
        match round.find(|&place| left[place].is_some_and(|own| is_source(own, versions))) {
            Some(place) => ordered.extend(left[place].take()),
            None => return originals,
        }
    }
    ordered.into_iter().chain(left.into_iter().flatten()).collect()
}

/// `None` unless these are versions of this original, with these counts of clues.
fn stored_clues(original: &Grid, versions: &[Entry], counts: &[usize]) -> Option<Vec<Clues>> {
    let grids = versions.iter().map(|version| version.puzzle.givens()).zip(counts);
    grids
        .map(|(easier, &count)| {
            adds(easier, count, original).then(|| clues_between(original, easier))
        })
        .collect()
}

fn clues_between(original: &Grid, fuller: &Grid) -> Clues {
    original.differences(fuller).into_iter().map(|cell| (cell, fuller.get(cell))).collect()
}

/// Whether `easier` is `original` with this many more clues, or with as many as there is room for.
fn adds(easier: &Grid, count: usize, original: &Grid) -> bool {
    let shape = original.shape();
    easier.shape() == shape
        && easier.clue_count()
            == shape.cell_count().min(original.clue_count().saturating_add(count))
        && original.differences(easier).into_iter().all(|cell| original.get(cell).is_none())
}

fn with_clues(puzzle: &Puzzle, clues: Clues) -> Result<Puzzle> {
    let mut givens = puzzle.givens().clone();
    for (cell, digit) in clues {
        givens.set(cell, digit)?;
    }
    let mut easier = Puzzle::new(givens);
    for cell in puzzle.shape().cells().filter(|_| puzzle.has_marks()) {
        easier.restrict(cell, puzzle.candidates(cell))?;
    }
    Ok(easier)
}

#[cfg(test)]
#[test]
fn stored_versions_are_kept_if_they_fit() {
    let entry =
        |text: &str| Entry { set: 0, line: 1, puzzle: text.parse().unwrap(), label: "".into() };
    let original = entry("1...............");
    let is_kept = |stored: &str| {
        let stored = [entry(stored)];
        let made = Puzzles::default().versions(&[&original], &[1], 1, &stored, &Lab::new());
        made.unwrap().entries[0].puzzle == stored[0].puzzle
    };
    assert!(is_kept("12..............") && is_kept("13.............."));
    assert!(!is_kept("123.............") && !is_kept("23.............."));
}
