//! Every step of every technique agrees with the solution, and every link follows from its causes.

use std::collections::HashSet;

use ninefold::{
    Candidate, Game, Grid, House, Link, Options, Puzzle, Random, Shape, Step, Technique, Tutor,
};

use crate::reference;
use crate::samples::{ESCARGOT, full_grid, minimal, rated, thinned};

fn is_right(candidate: Candidate, solution: &Grid) -> bool {
    solution.get(candidate.cell()) == Some(candidate.digit())
}

/// The sets of candidates of which exactly one is true, and which hold this one.
fn constraints(own: Candidate, open: &[Candidate], shape: Shape) -> Vec<Vec<Candidate>> {
    let (row, column) = (own.cell().row(), own.cell().column());
    let block =
        (row - 1) / shape.box_height() * shape.box_height() + (column - 1) / shape.box_width();
    let in_house = |house: House| {
        let candidates = house.cells(shape).map(|cell| Candidate::new(cell, own.digit()));
        candidates.filter(|candidate| open.binary_search(candidate).is_ok()).collect()
    };
    let mut sets =
        [House::Row(row), House::Column(column), House::Box(block + 1)].map(in_house).to_vec();
    sets.push(open.iter().copied().filter(|other| other.cell() == own.cell()).collect());
    sets
}

fn assert_follows(chain: &[Link], open: &[Candidate], shape: Shape) {
    assert!(chain[0].causes().is_empty());
    for (index, link) in chain.iter().enumerate().skip(1) {
        assert!(link.causes().iter().all(|&cause| cause < index), "{link:?}");
        let causes: Vec<&Link> = link.causes().iter().map(|&cause| &chain[cause]).collect();
        let says =
            |other, holds| causes.iter().any(|c| c.candidate() == other && c.holds() == holds);
        let own = link.candidate();
        let by_constraint = constraints(own, open, shape).into_iter().any(|set| {
            let mut others = set.into_iter().filter(|&other| other != own);
            if link.holds() {
                others.all(|o| says(o, false))
            } else {
                others.any(|o| says(o, true))
            }
        });
        let mut inner = causes.iter().chain([&link]).filter_map(|link| link.inner_step());
        let by_step = !link.holds() && inner.any(|step| step.eliminations().contains(&own));
        assert!(by_constraint || by_step, "{link:?} in {chain:#?}");
    }
}

fn assert_sound(step: &Step, game: &Game, solution: &Grid) {
    let (open, context) = (game.candidates(), || format!("{game}: {}", step.text()));
    let moves = [step.placements(), step.eliminations()].concat();
    assert!(!moves.is_empty() && !step.candidates().is_empty(), "{}", context());
    let mut named = moves.iter().chain(step.candidates()).chain(step.extras());
    assert!(named.all(|candidate| open.binary_search(candidate).is_ok()), "{}", context());
    assert!(step.placements().iter().all(|&c| is_right(c, solution)), "{}", context());
    assert!(!step.eliminations().iter().any(|&c| is_right(c, solution)), "{}", context());
    assert!(step.rating() >= step.technique().lowest_rating(), "{}", context());
    step.chains().iter().for_each(|chain| assert_follows(chain, &open, solution.shape()));
}

/// Walks to the solution. At some positions it asks each technique up to `hardest` for all its
/// steps, also where easier ones are open.
fn examine(puzzle: &Puzzle, hardest: f64, random: &mut Random, seen: &mut HashSet<Technique>) {
    let (mut game, options) = (Game::new(puzzle.clone()), Options::new());
    let solution = reference::solutions(puzzle, 1).remove(0);
    let explanation = Tutor::new().explain(&game, &options);
    for step in explanation.steps() {
        assert_sound(step, &game, &solution);
        seen.insert(step.technique());
        let is_probed = random.below(if step.rating() > 2.5 { 8 } else { 120 }) == 0;
        for technique in Technique::all().filter(|t| is_probed && t.lowest_rating() <= hardest) {
            let tutor = Tutor::new().techniques(technique.name()).unwrap();
            for step in tutor.alternatives(&game, &options).steps() {
                assert_eq!(step.technique(), technique);
                assert_sound(step, &game, &solution);
                seen.insert(technique);
            }
        }
        game.apply(step);
    }
    assert!(game.filled() == solution || puzzle.shape().side() > 9, "{puzzle}");
}

#[test]
fn each_technique_is_sound_on_9x9() {
    let (mut random, mut seen) = (Random::new(4, 0), HashSet::new());
    let mut puzzles: Vec<_> = rated().into_iter().map(|(puzzle, _)| puzzle).step_by(3).collect();
    puzzles.extend((0..20).map(|_| minimal(Shape::CLASSIC, &mut random)));
    puzzles.iter().for_each(|puzzle| examine(puzzle, 8.5, &mut random, &mut seen));

    // The highest rungs hardly ever get their turn, so each is asked by itself.
    let puzzle: Puzzle = ESCARGOT.parse().unwrap();
    let (solution, mut game) = (reference::solutions(&puzzle, 1).remove(0), Game::new(puzzle));
    for _ in 0..2 {
        for technique in Technique::all().filter(|technique| technique.lowest_rating() > 8.5) {
            let tutor = Tutor::new().techniques(&format!("singles+{technique}")).unwrap();
            for step in tutor.hint(&game, &Options::new()).steps() {
                assert_sound(step, &game, &solution);
                seen.insert(step.technique());
            }
        }
        game.apply(&Tutor::new().hint(&game, &Options::new()).steps()[0].clone());
    }
    let unseen: Vec<_> = Technique::all().filter(|t| !seen.contains(t)).collect();
    assert!(unseen.is_empty(), "{unseen:?}");
}

#[test]
fn each_technique_is_sound_on_other_shapes() {
    let (mut random, mut seen) = (Random::new(5, 0), HashSet::new());
    for (height, width, count) in
        [(2, 2, 30), (2, 3, 60), (3, 2, 60), (2, 4, 40), (4, 2, 20), (2, 5, 3)]
    {
        let shape = Shape::new(height, width).unwrap();
        (0..count).for_each(|_| examine(&minimal(shape, &mut random), 8.5, &mut random, &mut seen));
    }
    for (height, width, tries) in [(3, 4, 110), (4, 3, 110), (4, 4, 140), (5, 5, 260)] {
        let grid = full_grid(Shape::new(height, width).unwrap(), &mut random);
        examine(&thinned(grid, tries, &mut random), 7.0, &mut random, &mut seen);
    }
    assert!(seen.len() >= 35, "{seen:?}");
}
