//! The loop that all stochastic solvers share.
//!
//! A run is a sequence of independent attempts, each with a random stream of its own. So threads
//! can make several at once. The earliest attempt that succeeds wins, not the quickest.

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::Arc;
use std::time::Duration;

use super::problem::Problem;
use crate::Error;
use crate::grid::{Grid, Puzzle};
use crate::run::schedule::{self, Job};
use crate::run::{
    Algorithm, Arguments, Backend, Cancel, Fork, InOrder, Outcome, Parameter, Paused, Random,
    Reading, Run, SharedRun, State, Stop, Stopped, pause,
};

/// For a run that is given no timeout.
const TIME_LIMIT: Duration = Duration::from_secs(60);

pub(crate) trait Method: Sized + Send + Sync + 'static {
    const PARAMETERS: &[Parameter];

    /// What all attempts at one puzzle share.
    type Plan: Sync;

    fn new(arguments: &Arguments) -> Result<Self, Error>;

    /// Most methods take every rule, through the problem's [penalty](super::penalty).
    fn supports(_rule: &str) -> bool {
        true
    }

    /// Refuses a puzzle that the parameters do not fit.
    fn check(&self, _puzzle: &Puzzle) -> Result<(), Error> {
        Ok(())
    }

    fn limits(&self) -> Limits {
        Limits::NONE
    }

    fn plan(
        &self,
        problem: &Problem,
        random: Random,
        stop: &mut Stop,
    ) -> Result<Self::Plan, Stopped>;

    /// Whether the set-up has shown that there is no solution.
    fn refutes(_plan: &Self::Plan) -> bool {
        false
    }

    fn attempt<'a>(&'a self, plan: &'a Self::Plan, start: Start<'a>) -> impl Attempt;
}

/// Limits on a whole run.
#[derive(Clone, Copy)]
pub(crate) struct Limits {
    pub attempts: u64,
    pub iterations: u64,
}

impl Limits {
    pub const NONE: Self = Self { attempts: u64::MAX, iterations: u64::MAX };
}

pub(crate) struct Start<'a> {
    /// It has at least one free cell.
    pub problem: &'a Problem,
    /// Attempts count from 0.
    pub number: u64,
    pub random: Random,
    pub backend: Backend,
}

pub(crate) trait Attempt {
    /// One iteration. On a large grid that can take seconds, so its loops report to `stop`. An
    /// attempt that was stopped is not used again.
    fn step(&mut self, stop: &mut Stop) -> Result<Step, Stopped>;

    /// The last iteration's best grid.
    fn grid(&self) -> Grid;

    fn state(&self) -> State;
}

pub(crate) struct Step {
    pub evaluations: u64,
    /// The method's own measure of the grid: lower is better, and 0 is for a solution alone.
    pub score: f64,
    /// The grid's [cost](Grid::cost) is at least this. It spares a quick step the reading of its grid.
    pub least_cost: u32,
    /// This iteration was the first after a restart within the attempt.
    pub restarted: bool,
    /// The attempt has failed, unless this iteration solved the puzzle.
    pub is_last: bool,
}

impl Step {
    pub fn new(evaluations: usize, score: impl Into<f64>, is_last: bool) -> Self {
        Self {
            evaluations: evaluations as u64,
            score: score.into(),
            least_cost: 0,
            restarted: false,
            is_last,
        }
    }
}

/// Counts the iterations since a score last improved.
pub(super) struct Stagnation {
    lowest: f64,
    pub idle: u64,
}

impl Stagnation {
    pub const fn new() -> Self {
        Self { lowest: f64::INFINITY, idle: 0 }
    }

    pub fn note(&mut self, score: impl Into<f64>) -> u64 {
        let score = score.into();
        self.idle = if score < self.lowest { 0 } else { self.idle + 1 };
        self.lowest = self.lowest.min(score);
        self.idle
    }
}

/// A method as an [`Algorithm`].
pub(crate) struct Restarted<M>(pub M);

impl<M: Method> Algorithm for Restarted<M> {
    fn supports(&self, rule: &str) -> bool {
        M::supports(rule)
    }

    fn check(&self, puzzle: &Puzzle) -> Result<(), Error> {
        self.0.check(puzzle)
    }

    fn solve(&self, puzzle: &Puzzle, run: &mut Run) -> Outcome {
        let context = match Context::new(&self.0, puzzle, run) {
            Continue(context) => context,
            Break(outcome) => return outcome,
        };
        let (threads, ended) = (run.thread_count(), Cancel::new());
        let attempts = Attempts {
            context: &context,
            shared: SharedRun::new(run, &ended),
            results: InOrder::new(),
            solution: None,
        };
        let attempts = schedule::run(attempts, threads, &ended, |task, _| context.run(task));
        attempts.solution.map_or_else(Outcome::unknown, Outcome::solved)
    }

    fn solve_with_pauses(
        self: Arc<Self>,
        puzzle: Puzzle,
        mut run: Run,
    ) -> Option<Paused<(Outcome, Run)>> {
        Some(Box::pin(async move {
            let outcome = match Context::new(&self.0, &puzzle, &mut run) {
                Continue(context) => context.solve_with_pauses(&mut run).await,
                Break(outcome) => outcome,
            };
            (outcome, run)
        }))
    }
}

struct Context<'a, M: Method> {
    method: &'a M,
    puzzle: &'a Puzzle,
    problem: Problem,
    plan: M::Plan,
    seed: u64,
}

/// One attempt, as the scheduler hands it to a thread.
struct Task {
    number: u64,
    fork: Fork,
}

enum End {
    Solved(Grid),
    Failed,
    /// The whole run is over: its budget is spent, or it was interrupted.
    Stopped,
}

/// An attempt in progress.
struct Going<A> {
    attempt: A,
    /// Whether its next iteration is the first after a restart.
    is_restart: bool,
    stop: Stop,
}

impl<'a, M: Method> Context<'a, M> {
    /// Breaks if the run ends before its first attempt.
    #[inline(never)]
    fn new(method: &'a M, puzzle: &'a Puzzle, run: &mut Run) -> ControlFlow<Outcome, Self> {
        if puzzle.classic().is_err() && !puzzle.rules().names().all(M::supports) {
            return Break(Outcome::bare(crate::Status::Unsupported));
        }
        let problem = Problem::new(puzzle);
        if problem.cells.is_empty() {
            return Break(Outcome::solved(problem.givens));
        }
        run.limit_time(TIME_LIMIT);
        let mut random = run.random();
        let seed = random.bits();
        match method.plan(&problem, random, &mut Stop::of(run)) {
            Ok(plan) if M::refutes(&plan) => Break(Outcome::impossible()),
            Ok(plan) => Continue(Self { method, puzzle, problem, plan, seed }),
            Err(_) => Break(Outcome::unknown()),
        }
    }

    fn run(&self, mut task: Task) -> (Task, End) {
        let mut going = self.begin(task.number, &task.fork.run);
        loop {
            if let Some(end) = self.iterate(&mut going, &mut task.fork.run) {
                return (task, end);
            }
        }
    }

    async fn solve_with_pauses(&self, run: &mut Run) -> Outcome {
        for number in 0..self.method.limits().attempts {
            let mut going = self.begin(number, run);
            loop {
                match self.iterate(&mut going, run) {
                    None => pause().await,
                    Some(End::Solved(solution)) => return Outcome::solved(solution),
                    Some(End::Stopped) => return Outcome::unknown(),
                    Some(End::Failed) => break,
                }
            }
            pause().await;
        }
        Outcome::unknown()
    }

    #[inline(never)]
    fn begin<'s>(&'s self, number: u64, run: &Run) -> Going<impl Attempt + use<'s, 'a, M>> {
        let (random, backend) = (Random::new(self.seed, number), run.options.backend);
        let start = Start { problem: &self.problem, number, random, backend };
        let attempt = self.method.attempt(&self.plan, start);
        Going { attempt, is_restart: number > 0, stop: Stop::of(run) }
    }

    /// One iteration. The result is `None` if the attempt goes on.
    #[inline(never)]
    fn iterate(&self, going: &mut Going<impl Attempt>, run: &mut Run) -> Option<End> {
        let Going { attempt, is_restart, stop } = going;
        if run.work.iterations >= self.method.limits().iterations {
            return Some(End::Stopped);
        }
        let Some(step) = attempt.step(stop).ok().filter(|step| run.evaluate(step.evaluations))
        else {
            return Some(End::Stopped);
        };
        run.count_iteration();
        if std::mem::take(is_restart) || step.restarted {
            run.count_restart();
        }
        // A penalty may charge more for a fault than the grid's own cost does.
        let least_cost = if self.problem.penalty.is_some() { 0 } else { step.least_cost };
        if run.best.as_ref().is_none_or(|best| least_cost < best.cost) {
            run.offer(&attempt.grid());
        }
        run.notify(|| attempt.grid(), &|| attempt.state());

        // A method that does not heed pencil marks may have broken one.
        if step.score == 0.0 && self.puzzle.is_solved_by(&attempt.grid()) {
            return Some(End::Solved(attempt.grid()));
        }
        (step.is_last || step.score == 0.0).then_some(End::Failed)
    }
}

struct Attempts<'a, M: Method> {
    context: &'a Context<'a, M>,
    shared: SharedRun<'a>,
    results: InOrder<(Task, End)>,
    solution: Option<Grid>,
}

impl<M: Method> Job for Attempts<'_, M> {
    type Task = Task;
    type Output = (Task, End);

    fn next_task(&mut self) -> Option<Task> {
        let is_allowed = self.results.reserved() < self.context.method.limits().attempts;
        (is_allowed && !self.results.is_full())
            .then(|| Task { number: self.results.reserve_next(), fork: self.shared.fork() })
    }

    fn hand_in(&mut self, (task, end): (Task, End)) -> ControlFlow<()> {
        let limits = self.context.method.limits();
        self.results.finish(task.number, (task, end));
        while let Some((mut task, mut end)) = self.results.pop() {
            // An attempt that started early may have gone past a limit. One thread would have
            // stopped there, so it is made again with what is really left.
            let total = self.shared.total_with(&task.fork);
            if !self.shared.run.affords(total) || total.iterations > limits.iterations {
                (task, end) = self.context.run(Task { fork: self.shared.fork(), ..task });
            }
            self.shared.merge(task.fork);
            self.shared.run.show_progress(Reading::default());
            match end {
                End::Failed if task.number + 1 < limits.attempts => continue,
                End::Solved(solution) => self.solution = Some(solution),
                End::Failed | End::Stopped => {}
            }
            return Break(());
        }
        Continue(())
    }
}
