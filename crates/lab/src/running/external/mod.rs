//! Runs a researcher's own program: the puzzle goes in, and its answer is checked.

mod group;
mod process;
mod transcript;

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use ninefold::Status;
use ninefold::internal::lock;
use process::{End, MOST_OUTPUT, Process};
use transcript::Transcript;

use super::fault::note;
use super::judge::{Verdict, conclude};
use super::task::{Task, Trace};
use crate::error::Result;
use crate::experiment::Program;
use crate::store::{BAD_PROGRESS, Ending, Run};
use crate::{Error, Lab};

/// The line with which a persistent program asks for a puzzle.
const READY: &str = "ready";
const TIME_TO_START: Duration = Duration::from_secs(30);
/// A wide sweep must not use up the system's processes and open files.
const MOST_WAITING: usize = 64;

/// The persistent programs that wait for their next puzzle, the longest waiting first.
#[derive(Default)]
pub(super) struct Pool(Mutex<VecDeque<(Program, Process)>>);

impl Pool {
    pub fn solve(&self, program: &Program, task: &Task, lab: &Lab, row: &mut Run) -> Result<Trace> {
        let (budget, puzzle, mut started) = (task.budget, task.puzzle, Instant::now());
        let mut process = match self.take(program) {
            Some(process) => process,
            None => {
                let mut process = start(program, task)?;
                if program.is_persistent
                    && let Some(cause) = await_ready(&mut process, program, lab)?
                {
                    (row.ending, row.note) = (Ending::Crashed, note(&cause));
                    row.seconds = started.elapsed().as_secs_f64();
                    return Ok(Trace::new());
                }
                process
            }
        };
        if program.is_persistent {
            let most = budget.evaluations().min(i64::MAX as u64);
            let request = format!("{} {} {most} {puzzle}\n", task.small_seed(), budget.timeout);
            started = Instant::now();
            process.send(request);
        } else {
            process.send(format!("{puzzle}\n"));
            process.close_input();
        }

        let mut transcript = Transcript::new(puzzle);
        let (end, ended) = process.read(started, budget.time_limit(), lab, |line| {
            if program.is_persistent && line.trim() == READY {
                return ControlFlow::Break(End::Ready);
            }
            transcript.add(line);
            if transcript.text.len() > MOST_OUTPUT {
                ControlFlow::Break(End::Flooded)
            } else {
                ControlFlow::Continue(())
            }
        })?;
        row.seconds = ended.saturating_duration_since(started).as_secs_f64();
        if let (End::Ready | End::Exited(_), Some(own)) = (&end, transcript.seconds) {
            row.seconds = row.seconds.min(own);
        }
        row.evaluations = transcript.evaluations;
        let verdict = judge(&end, &transcript, &process);
        let is_faulty = matches!(verdict.ending, Ending::Crashed | Ending::Wrong);
        let trace = conclude(row, verdict, transcript.progress, task);
        if let Some(fault) = transcript.fault.filter(|_| !is_faulty) {
            row.note = note(&format!("{BAD_PROGRESS}{fault}"));
        }
        if matches!(end, End::Ready) {
            self.put(program, process);
        }
        Ok(trace)
    }

    fn take(&self, program: &Program) -> Option<Process> {
        let mut waiting = lock(&self.0);
        let place = waiting.iter().rposition(|(own, _)| own == program)?;
        waiting.remove(place).map(|(_, process)| process)
    }

    fn put(&self, program: &Program, process: Process) {
        let mut waiting = lock(&self.0);
        waiting.push_back((program.clone(), process));
        let surplus = if waiting.len() > MOST_WAITING { waiting.pop_front() } else { None };
        // Ending a program takes a moment, for which no other thread should wait.
        drop(waiting);
        drop(surplus);
    }
}

fn start(program: &Program, task: &Task) -> Result<Process> {
    let mut command = program.command();
    if !program.is_persistent {
        command.env("NINEFOLD_SEED", task.small_seed().to_string());
    }
    command.env("NINEFOLD_TIMEOUT", task.budget.timeout.to_string());
    command.envs(
        task.budget.max_evaluations.map(|most| ("NINEFOLD_MAX_EVALUATIONS", most.to_string())),
    );
    Process::start(command).map_err(|error| Error::at("cannot start an external solver", error))
}

/// `Some` tells how the program ended instead. One that is silent would be so in every run, so that
/// is an error.
fn await_ready(process: &mut Process, program: &Program, lab: &Lab) -> Result<Option<String>> {
    let (end, _) = process.read(Instant::now(), TIME_TO_START, lab, |line| {
        if line.trim() == READY {
            ControlFlow::Break(End::Ready)
        } else {
            ControlFlow::Continue(())
        }
    })?;
    match end {
        End::Ready => Ok(None),
        End::Exited(status) => {
            Ok(Some(format!("it ended before it printed {READY}: {status}{}", process.complaint())))
        }
        End::Overdue | End::Flooded => Err(Error::new(format!(
            "{} did not print the line {READY} within {} s; a persistent program prints it, and flushes its output, before it reads each puzzle",
            program.line,
            TIME_TO_START.as_secs()
        ))),
    }
}

fn judge(end: &End, transcript: &Transcript, process: &Process) -> Verdict {
    let status = match end {
        End::Overdue => return Verdict::new(Ending::Timeout, ""),
        End::Flooded => return Verdict::new(Ending::Wrong, "it printed more than 1 MiB"),
        End::Exited(status) if !status.success() => status,
        End::Exited(_) | End::Ready => return transcript.verdict(),
    };
    // Many solvers tell by their exit status that they found nothing. But an interpreter also exits
    // with 1 after an error, when a grid that was printed on the way is no answer.
    let (verdict, complaint) = (transcript.verdict(), process.complaint());
    let is_given_up = match (verdict.ending, verdict.cost) {
        (Ending::UNKNOWN, Some(cost)) if !verdict.cause.is_empty() => {
            complaint.is_empty() && !transcript.is_echo(cost)
        }
        (ending, _) => matches!(ending, Ending::UNKNOWN | Ending::Answer(Status::Impossible)),
    };
    if is_given_up && status.code() == Some(1) {
        verdict
    } else {
        Verdict::new(Ending::Crashed, format!("{status}{complaint}"))
    }
}
