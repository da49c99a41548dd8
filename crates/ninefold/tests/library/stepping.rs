//! A run that is made in steps is the run that is made at once.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use ninefold::internal::Stepper;
use ninefold::{Options, Puzzle, Snapshot, Solver, Status};

use crate::samples::ESCARGOT;

type Seen = Arc<Mutex<Vec<String>>>;

fn recorder(seen: &Seen) -> impl Fn(&Snapshot) + use<> {
    let seen = Arc::clone(seen);
    move |own| {
        seen.lock().unwrap().push(format!("{own:?} {} {:?}", own.grid(), own.state().first()))
    }
}

#[test]
fn steps_of_any_length_make_the_same_run() {
    let specs = Solver::catalogue().iter().map(|info| info.name());
    for spec in specs.chain(["rules:guess=true", "reseda:attempts=2,samples=20"]) {
        for text in [ESCARGOT, ".....4...21....2+diagonal", "1...............", "11.............."]
        {
            let (solver, puzzle): (Solver, Puzzle) = (spec.parse().unwrap(), text.parse().unwrap());
            let options = Options::new().seed(5).max_evaluations(2500).threads(1);
            let (whole, stepped) = (Seen::default(), Seen::default());
            let outcome = solver.solve(&puzzle, &options.clone().observer(recorder(&whole)));
            let mut stepper =
                Stepper::new(solver, puzzle, options, Duration::MAX, recorder(&stepped));
            let mut last = 0;
            while stepper.outcome().is_none() {
                assert_eq!(stepped.lock().unwrap().len(), last, "{spec} on {text}");
                last += 1 + last / 3;
                stepper.advance_to(last as u64);
            }
            assert_eq!(stepper.outcome(), Some(&outcome), "{spec} on {text}");
            assert!(*stepped.lock().unwrap() == *whole.lock().unwrap(), "{spec} on {text}");
        }
    }
}

#[test]
fn only_working_time_counts() {
    let start = |milliseconds| {
        let (solver, puzzle) = ("annealing".parse().unwrap(), ESCARGOT.parse().unwrap());
        Stepper::new(solver, puzzle, Options::new(), Duration::from_millis(milliseconds), |_| ())
    };
    let mut hurried = start(0);
    hurried.advance_to(u64::MAX);
    assert!(hurried.is_out_of_time() && hurried.outcome().unwrap().status() == Status::Unknown);
    let mut patient = start(300);
    patient.advance_to(1);
    std::thread::sleep(Duration::from_millis(310));
    patient.advance_to(3);
    assert!(patient.outcome().is_none());
}
