//! What holds for every stochastic solver.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use ninefold::{Cancel, Grid, Options, Outcome, Puzzle, Random, Shape, Solver, Status, Value};

use crate::reference;
use crate::samples::{self, ESCARGOT, back_ends, named};

const DEFAULTS: [&str; 10] = [
    "reseda",
    "ret-ga",
    "mantere-ga",
    "cultural-ga",
    "boltzmann",
    "annealing",
    "ant-colony",
    "mantere-2007",
    "sinkhorn",
    "local-search",
];

const VARIATIONS: [&str; 28] = [
    "reseda:sampling=permutations,selection=groups",
    "reseda:sampling=candidates,samples=33,elite=5",
    "reseda:zones=27,partial=raised",
    "reseda:zones=boxes,enumerate=2",
    "reseda:enumerate=auto,propagate=singles",
    "reseda:propagate=singles,hidden=false,partial=raised",
    "reseda:propagate=sampler,alpha=1",
    "ret-ga:elitism=alternate,population=33",
    "ret-ga:elitism=best,repair=houses,reset=20",
    "mantere-ga:population=70,elite=10,reset=30",
    "cultural-ga:belief=fixed",
    "cultural-ga:genes=cells",
    "cultural-ga:genes=cells,belief=fixed,population=20",
    "boltzmann:sweeps=50,cycles=2,schedule=linear",
    "boltzmann:noise=0.01",
    "boltzmann:weight=-2,bias=1.5,hot=0.6,cold=0.3",
    "annealing:chain=200,cooling=0.9",
    "ant-colony:ants=3,restart=5",
    "reseda:floor=0.003,keep=true",
    "ret-ga:elitism=alternate,selection=tournament",
    "ret-ga:selection=roulette,merge=population,population=33",
    "mantere-ga:objective=missing,population=100",
    "boltzmann:wiring=houses,weight=-2,bias=3,hot=0.6,cold=0.1,sweeps=30",
    "sinkhorn:balancings=1,reset=10",
    "reseda:cost=pairs",
    "ret-ga:cost=missing",
    "cultural-ga:cost=pairs",
    "annealing:cost=pairs,chain=200",
];

fn specs() -> impl Iterator<Item = &'static str> {
    DEFAULTS.into_iter().chain(VARIATIONS)
}

fn solve(spec: &str, puzzle: &Puzzle, options: &Options) -> Outcome {
    spec.parse::<Solver>().unwrap().solve(puzzle, options)
}

/// About as much work for each solver: a Boltzmann evaluation is a sweep.
fn budget(spec: &str, evaluations: u64) -> Options {
    let is_dear =
        ["boltzmann", "ant-colony", "sampler", "sinkhorn"].iter().any(|word| spec.contains(word));
    Options::new().seed(7).max_evaluations(if is_dear { evaluations / 20 } else { evaluations })
}

fn dug(side: usize, percent: usize) -> Puzzle {
    let (shape, mut random) = (Shape::with_side(side).unwrap(), Random::new(2, side as u64));
    samples::dug(&samples::full_grid(shape, &mut random), percent, &mut random).into()
}

fn assert_sound(spec: &str, puzzle: &Puzzle, outcome: &Outcome) {
    match outcome.status() {
        Status::Solved => assert!(reference::is_solution(puzzle, outcome.solution().unwrap())),
        Status::Invalid => assert!(!puzzle.givens().clashes().is_empty()),
        Status::Impossible if spec == "local-search" => {
            assert!(reference::solutions(puzzle, 1).is_empty())
        }
        status => assert_eq!((status, outcome.solution()), (Status::Unknown, None), "{spec}"),
    }
    let keeps_givens = |best: &Grid| {
        let mut pairs = puzzle.givens().digits().iter().zip(best.digits());
        pairs.all(|(given, digit)| *given == 0 || given == digit)
    };
    assert!(outcome.best_grid().is_none_or(keeps_givens), "{spec} on {puzzle}");
}

#[test]
fn every_back_end_repeats_the_plain_kernel() {
    let puzzles = [ESCARGOT.parse().unwrap(), dug(6, 30), dug(16, 45), dug(36, 80)];
    for spec in specs() {
        let info = Solver::catalogue().iter().find(|info| spec.starts_with(info.name())).unwrap();
        if info.parameters().iter().all(|key| key.name() != "kernel") {
            continue;
        }
        let plain = format!("{spec}{}kernel=plain", if spec.contains(':') { "," } else { ":" });
        let solvable = puzzles.iter().take(if spec.contains("noise") { 2 } else { 4 });
        for (puzzle, evaluations) in solvable.zip([6_000, 6_000, 1_500, 1_500]) {
            let is_sweep = spec.contains("boltz") || spec.contains("sinkhorn");
            let most = if is_sweep { evaluations / 20 } else { evaluations };
            let expected = solve(&plain, puzzle, &Options::new().max_evaluations(most));
            assert!(expected.work().iterations > 0, "{spec} on {puzzle}");
            for options in back_ends() {
                let outcome = solve(spec, puzzle, &options.max_evaluations(most));
                assert_eq!(outcome, expected, "{spec} on {puzzle}");
            }
        }
    }
}

#[test]
fn threads_change_no_outcome() {
    let mut raced = 0;
    let capped = ["reseda:attempts=5", "ret-ga:reset=5,generations=300", "cultural-ga:reset=3"];
    for spec in specs().chain(capped) {
        for puzzle in [&named("reseda-hard")[0], &ESCARGOT.parse().unwrap()] {
            let options = budget(spec, 150_000);
            let alone = solve(spec, puzzle, &options.clone().threads(1));
            assert_eq!(solve(spec, puzzle, &options.threads(4)), alone, "{spec}");
            raced += usize::from(alone.work().restarts > 3);
        }
    }
    assert!(raced >= 15, "{raced}");
}

/// A stored seed must give the same run on every platform and in every release.
#[test]
fn seeded_runs_never_change() {
    let puzzle = &named("reseda-medium")[0];
    let run = |spec| solve(spec, puzzle, &budget(spec, 300_000)).work();
    let work = DEFAULTS.map(run).map(|work| (work.evaluations, work.iterations));
    assert_eq!(
        work[..7],
        [(10300, 103), (91800, 511), (299760, 832), (1500, 15), (92, 92), (299720, 130), (10, 1)]
    );
    assert_eq!(work[7..], [(3601, 180), (2, 2), (1, 1)]);
    let readings = VARIATIONS[18..24].iter().map(|spec| run(spec).iterations);
    assert_eq!(readings.collect::<Vec<_>>(), [66, 166, 902, 4999, 15000, 9]);
}

#[test]
fn every_size_is_solved_when_most_is_given() {
    for (side, percent) in
        [(4, 0), (6, 50), (9, 65), (12, 75), (16, 85), (25, 92), (64, 98), (9, 100)]
    {
        let puzzle = dug(side, percent);
        for spec in specs() {
            let outcome = solve(spec, &puzzle, &budget(spec, 5_000_000));
            assert_eq!(outcome.status(), Status::Solved, "{spec} on {side}x{side}");
            assert_sound(spec, &puzzle, &outcome);
        }
    }
}

#[test]
fn no_puzzle_gets_a_wrong_grid() {
    let mut random = Random::new(6, 0);
    let puzzles = samples::shapes(9).flat_map(|shape| samples::mixed(shape, 18, &mut random));
    let puzzles: Vec<Puzzle> = puzzles.collect();
    for spec in specs() {
        let outcomes = spec.parse::<Solver>().unwrap().solve_batch(&puzzles, &budget(spec, 4_000));
        puzzles.iter().zip(&outcomes).for_each(|(p, outcome)| assert_sound(spec, p, outcome));
        assert!(outcomes.iter().filter(|o| o.status() == Status::Solved).count() >= 10, "{spec}");
    }
}

#[test]
fn an_impossible_puzzle_ends_unknown_with_its_best_grid() {
    let deep = ESCARGOT.replacen("1.", "12", 1);
    for text in [&deep[..], "12.....3...4....", "123....4........"] {
        let puzzle: Puzzle = text.parse().unwrap();
        assert_eq!(puzzle.solve().status(), Status::Impossible);
        for spec in specs() {
            let outcome = solve(spec, &puzzle, &budget(spec, 20_000));
            // It alone says so when singles refute a puzzle.
            if spec == "local-search" && text != deep {
                assert_eq!(outcome.status(), Status::Impossible);
                continue;
            }
            assert_eq!(outcome.status(), Status::Unknown, "{spec}");
            assert!(outcome.best_grid().unwrap().cost() > 0, "{spec}");
        }
    }
}

#[test]
fn a_timeout_or_a_cancellation_ends_a_hopeless_run() {
    let puzzle: Puzzle = ESCARGOT.replacen("1.", "12", 1).parse().unwrap();
    for spec in DEFAULTS {
        let timed = Options::new().timeout(Duration::from_millis(20));
        assert_eq!(solve(spec, &puzzle, &timed).status(), Status::Unknown);

        let cancel = Cancel::new();
        let options = Options::new().cancel(&cancel).observer(move |snapshot| {
            if snapshot.work().iterations == 3 {
                cancel.cancel();
            }
        });
        assert_eq!(solve(spec, &puzzle, &options).work().iterations, 3, "{spec}");
    }
}

#[test]
fn caps_are_kept_exactly() {
    let (puzzle, options) = (&ESCARGOT.parse().unwrap(), &Options::new());
    for name in ["ret-ga", "mantere-ga", "cultural-ga"] {
        let work = solve(&format!("{name}:generations=45,reset=4"), puzzle, options).work();
        assert!(work.iterations == 45 && work.restarts > 0, "{name}");
    }
    let work = solve("mantere-2007:generations=45,restart=10", puzzle, options).work();
    assert_eq!((work.iterations, work.restarts), (45, 4));
    let work = solve("reseda:attempts=3,zones=0,iterations=4", puzzle, options).work();
    assert_eq!((work.evaluations, work.iterations, work.restarts), (1200, 12, 2));
}

#[test]
fn an_observer_sees_each_iteration_and_changes_nothing() {
    let puzzle = &named("reseda-hard")[0];
    for spec in specs().chain(["backtrack"]) {
        let (seen, options) = (Arc::new(Mutex::new(Vec::new())), budget(spec, 20_000));
        let log = Arc::clone(&seen);
        let observed = options.clone().observer(move |snapshot| {
            assert_eq!(snapshot.best_cost(), snapshot.best_grid().cost());
            assert!(snapshot.best_cost() <= snapshot.grid().cost(), "{spec}");
            log.lock().unwrap().push((snapshot.work(), snapshot.best_cost()));
        });
        let outcome = solve(spec, puzzle, &observed);
        assert_eq!(outcome, solve(spec, puzzle, &options), "{spec}");

        let seen = seen.lock().unwrap();
        assert!(seen.iter().map(|(work, _)| work.iterations).eq(1..=outcome.work().iterations));
        assert!(seen.is_sorted_by_key(|&(_, cost)| std::cmp::Reverse(cost)), "{spec}");
        let last = (outcome.work(), outcome.best_grid().map_or(0, Grid::cost));
        assert_eq!(seen.last(), Some(&last), "{spec}");

        let improvements = Arc::new(Mutex::new(Vec::new()));
        let log = Arc::clone(&improvements);
        let observed = options.on_improvement(move |snapshot| {
            log.lock().unwrap().push((snapshot.work(), snapshot.best_cost()));
        });
        assert_eq!(outcome, solve(spec, puzzle, &observed), "{spec}");
        let firsts: Vec<_> = seen.chunk_by(|a, b| a.1 == b.1).map(|equals| equals[0]).collect();
        assert_eq!(*improvements.lock().unwrap(), firsts, "{spec}");
    }
}

#[test]
fn reseda_shows_probabilities_that_sharpen() {
    let peaks = Arc::new(Mutex::new(Vec::new()));
    let log = Arc::clone(&peaks);
    let options = Options::new().observer(move |snapshot| {
        let state = snapshot.state();
        let Some((_, Value::Shares(cells))) =
            state.iter().find(|(name, _)| *name == "probabilities")
        else {
            panic!("{state:?}");
        };
        assert!(cells.iter().all(|cell| (cell.iter().sum::<f32>() - 1.0).abs() < 1e-4));
        let peaks = cells.iter().map(|cell| cell.iter().copied().fold(0.0, f32::max));
        log.lock().unwrap().push(peaks.sum::<f32>() / 81.0);
    });
    solve("reseda:attempts=1,zones=0", &ESCARGOT.parse().unwrap(), &options);
    let peaks = peaks.lock().unwrap();
    assert!(peaks[0] < 0.65 && peaks[peaks.len() - 1] > 0.9, "{peaks:?}");
}

#[test]
fn parameters_that_do_not_fit_are_refused_with_their_range() {
    let refusal = |spec: &str| spec.parse::<Solver>().unwrap_err().to_string();
    assert_eq!(refusal("reseda:alpha=1.5"), r#"reseda: alpha takes 0..1, not "1.5""#);
    assert_eq!(refusal("reseda:alpha=NaN"), r#"reseda: alpha takes 0..1, not "NaN""#);
    assert_eq!(refusal("reseda:samples=5"), r#"reseda: elite takes at most samples=5, not "10""#);

    let check = |spec: &str, puzzle: &Puzzle| spec.parse::<Solver>().unwrap().check(puzzle);
    let error = check("reseda:enumerate=10", &dug(9, 50)).unwrap_err().to_string();
    assert!(error.contains("1..9") && check("reseda:enumerate=10", &dug(16, 50)).is_ok());
    assert!(check("boltzmann:noise=1", &dug(25, 0)).unwrap_err().to_string().contains("4096"));
    assert!(check("boltzmann:noise=1", &"11..............".parse().unwrap()).is_ok());
}

#[test]
fn the_ends_of_every_range_run() {
    let puzzle = &named("reseda-medium")[0];
    for info in Solver::catalogue().iter().filter(|info| DEFAULTS.contains(&info.name())) {
        for key in info.parameters() {
            for value in key.range().replace("..", "|").split('|') {
                let spec = format!("{}:{}={value}", info.name(), key.name());
                match spec.parse::<Solver>() {
                    Ok(_) => {
                        assert_sound(&spec, puzzle, &solve(&spec, puzzle, &budget(&spec, 20_000)))
                    }
                    Err(error) => assert!(error.to_string().contains("at most"), "{error}"),
                }
            }
        }
    }
}
