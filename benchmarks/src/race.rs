//! Contestants take turns, so that a noisy machine treats all alike.

use std::hint::black_box;
use std::path::Path;
use std::process::{Command, Stdio};
use std::str::FromStr;
use std::time::Instant;

use anyhow::{Context, Result, ensure};

type Turn<'a> = Box<dyn FnMut() -> Result<f64> + 'a>;

#[derive(Default)]
pub struct Race<'a> {
    contestants: Vec<(String, Turn<'a>)>,
}

impl<'a> Race<'a> {
    /// Enters work that runs in this process.
    pub fn enter<T>(&mut self, name: impl Into<String>, mut work: impl FnMut() -> T + 'a) {
        self.enter_timed(name, move || Ok(seconds(&mut work)));
    }

    /// Enters work that reports its own seconds.
    pub fn enter_timed(&mut self, name: impl Into<String>, turn: impl FnMut() -> Result<f64> + 'a) {
        self.contestants.push((name.into(), Box::new(turn)));
    }

    pub fn enter_peers(&mut self, peers: &'a [Peer], puzzles: &'a Path) {
        for peer in peers {
            self.enter_timed(&peer.name, move || peer.time(puzzles));
        }
    }

    /// Each contestant's name and best seconds, in the order of entry.
    pub fn run(mut self, rounds: u32) -> Result<Vec<(String, f64)>> {
        let mut best = vec![f64::INFINITY; self.contestants.len()];
        for _ in 0..rounds {
            for ((name, turn), best) in self.contestants.iter_mut().zip(&mut best) {
                *best = best.min(turn().with_context(|| format!("{name} failed"))?);
            }
        }
        Ok(self.contestants.into_iter().map(|(name, _)| name).zip(best).collect())
    }
}

pub fn seconds<T>(work: impl FnOnce() -> T) -> f64 {
    let start = Instant::now();
    black_box(work());
    start.elapsed().as_secs_f64()
}

/// Another program, which times itself.
#[derive(Clone)]
pub struct Peer {
    pub name: String,
    command: String,
}

impl Peer {
    pub fn time(&self, puzzles: &Path) -> Result<f64> {
        self.time_with(puzzles, &[])
    }

    /// With these variables in its environment.
    pub fn time_with(&self, puzzles: &Path, variables: &[(&str, u64)]) -> Result<f64> {
        let text = self.output(puzzles, variables)?;
        let last = text.lines().next_back().unwrap_or_default().trim();
        let seconds = last.parse().ok().filter(|&seconds: &f64| seconds > 0.0);
        seconds.with_context(|| format!("its last line is {last:?}, not a number of seconds"))
    }

    /// The seconds for each of so many puzzles, from the lines before the last.
    pub fn time_each(&self, puzzles: &Path, count: usize) -> Result<Vec<f64>> {
        let text = self.output(puzzles, &[("", 0); 0])?;
        let times: Vec<f64> =
            text.lines().map(|line| line.trim().parse()).collect::<Result<_, _>>()?;
        ensure!(
            times.len() == count + 1,
            "{} must print each puzzle's seconds, and then the total",
            self.name
        );
        Ok(times[..count].to_vec())
    }

    pub fn output(&self, puzzles: &Path, variables: &[(&str, impl ToString)]) -> Result<String> {
        let mut shell = Command::new("sh");
        shell.envs(variables.iter().map(|(name, value)| (name, value.to_string())));
        shell.args(["-c", &format!("{} \"$0\"", self.command)]).arg(puzzles);
        let output = shell.stderr(Stdio::inherit()).output()?;
        ensure!(output.status.success(), "{}", output.status);
        Ok(String::from_utf8_lossy(&output.stdout).into_owned())
    }
}

impl FromStr for Peer {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let (name, command) = text.split_once('=').context("expected NAME=COMMAND")?;
        Ok(Self { name: name.to_owned(), command: command.to_owned() })
    }
}

/// Three significant digits.
pub fn figure(value: f64) -> String {
    let decimals = (2.0 - value.log10().floor()).clamp(0.0, 6.0) as usize;
    format!("{value:.decimals$}")
}

pub fn print_table(header: &[impl AsRef<str>], rows: &[Vec<String>]) {
    let header: Vec<&str> = header.iter().map(AsRef::as_ref).collect();
    println!("| {} |\n|{}", header.join(" | "), "---|".repeat(header.len()));
    for row in rows {
        println!("| {} |", row.join(" | "));
    }
}
