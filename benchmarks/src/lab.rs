//! The lab: what it adds to a run, how long a large report takes, and how well it tunes.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use clap::{Args, ValueEnum};
use ninefold::{Options, Puzzle, Solver};

use crate::Setup;
use crate::data::store;
use crate::process::build_command;
use crate::race::{figure, print_table, seconds};

const PUZZLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../crates/lab/data/kennett-hard.txt");
const BUDGET: u64 = 1500;
/// Each SPEC that is found runs this often on every unseen puzzle.
const JUDGING_RUNS: usize = 3;

#[derive(Args)]
pub struct Arguments {
    /// Only these parts
    parts: Vec<Part>,

    /// The solvers to tune
    #[arg(long = "solver", default_values = ["ret-ga", "reseda", "reseda:propagate=off"])]
    solvers: Vec<String>,

    /// The searches for each solver, each with its own seed
    #[arg(long, default_value_t = 10)]
    seeds: u64,

    /// For each run of a search
    #[arg(long, default_value_t = 100_000)]
    max_evaluations: u64,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Part {
    Overhead,
    Report,
    /// A peer gets the seen puzzles, and prints the SPEC that it found. Its environment has SOLVER,
    /// BUDGET, SEED, MAX_EVALUATIONS and TUNING, the path of our tuning.json with the ranges
    Tuning,
}

/// The command, and a folder for its output.
struct Lab {
    ninefold: PathBuf,
    scratch: tempfile::TempDir,
}

impl Lab {
    fn folder(&self) -> PathBuf {
        self.scratch.path().join("out")
    }

    /// Its seconds and its output. The folder is made anew.
    fn call(&self, verb: &str, input: &Path, arguments: &[&str]) -> Result<(f64, String)> {
        let mut command = Command::new(&self.ninefold);
        command.arg(verb).arg(input).args(arguments).arg("--quiet").stderr(Stdio::inherit());
        if verb != "report" {
            let _ = fs::remove_dir_all(self.folder());
            command.arg("--out").arg(self.folder());
        }
        let mut output = None;
        let seconds = seconds(|| output = Some(command.output()));
        let output = output.context("no output")??;
        ensure!(output.status.success(), "{verb} failed");
        Ok((seconds, String::from_utf8(output.stdout)?))
    }

    fn best_time(&self, rounds: u32, verb: &str, input: &Path, arguments: &[&str]) -> Result<f64> {
        (0..rounds).try_fold(f64::MAX, |best, _| Ok(best.min(self.call(verb, input, arguments)?.0)))
    }
}

pub fn run(setup: &Setup, arguments: &Arguments) -> Result<()> {
    let lab = Lab { ninefold: build_command()?, scratch: tempfile::tempdir()? };
    let wants = |part| arguments.parts.is_empty() || arguments.parts.contains(&part);
    if wants(Part::Overhead) {
        overhead(setup, &lab)?;
    }
    if wants(Part::Report) {
        report(setup, &lab)?;
    }
    if wants(Part::Tuning) {
        tuning(setup, &lab, arguments)?;
    }
    Ok(())
}

/// The program answers at once, so nearly all time is the lab's: asking, reading, checking, storing
/// and reporting.
fn overhead(setup: &Setup, lab: &Lab) -> Result<()> {
    let puzzle: Puzzle =
        fs::read_to_string(PUZZLES)?.lines().next().context("no puzzle")?.parse()?;
    let answer = format!("echo {}", puzzle.solve().solution().context("no solution")?);
    let (file, mut rows) = (store(&[puzzle])?, Vec::new());
    for (kind, command, runs) in [
        ("--persistent", format!("own=while echo ready; read request; do {answer}; done"), 20_000),
        ("--external", format!("own={answer}"), 2000),
    ] {
        let arguments =
            [kind, &command, "--runs", &runs.to_string(), "--seed", "1", "--threads", "1"];
        let seconds = lab.best_time(setup.rounds, "compare", file.path(), &arguments)?;
        rows.push(vec![format!("`{kind}`"), figure(1e3 * seconds / f64::from(runs))]);
    }
    print_table(&["Program", "ms a run"], &rows);
    Ok(())
}

fn report(setup: &Setup, lab: &Lab) -> Result<()> {
    let options = Options::new().seed(1);
    let many = ninefold::Generator::new().generate(500_000, &options)?;
    let alphas = (1..=100).map(|step| (f64::from(step) / 100.0).to_string()).collect::<Vec<_>>();
    let (sweep, mut rows) = (format!("alpha={}", alphas.join(",")), Vec::new());
    for (name, puzzles, design) in [
        ("2 solvers on 500,000 puzzles", 500_000, "--solver exact backtrack"),
        (
            "10 solvers, 100 times on 1,000 puzzles",
            1000,
            "--solver annealing --sweep chain=1,2,3,4,5,6,7,8,9,10 --runs 100 --max-evaluations 9",
        ),
        (
            "100 solvers, 100 times on 100 puzzles",
            100,
            &format!("--solver reseda:samples=10 --sweep {sweep} --runs 100 --max-evaluations 10"),
        ),
    ] {
        let arguments: Vec<&str> = design.split(' ').chain(["--seed", "1"]).collect();
        lab.call("compare", store(&many[..puzzles])?.path(), &arguments)?;
        rows.push(vec![
            name.to_owned(),
            figure(lab.best_time(setup.rounds, "report", &lab.folder(), &[])?),
        ]);
    }
    print_table(&["A million runs", "Seconds"], &rows);
    Ok(())
}

fn tuning(setup: &Setup, lab: &Lab, arguments: &Arguments) -> Result<()> {
    let (most, mut rows) = (arguments.max_evaluations, Vec::new());
    for solver in &arguments.solvers {
        // By seed: the default, ours, and the peers'.
        let mut judged: Vec<Vec<[f64; 3]>> = Vec::new();
        for seed in 1..=arguments.seeds {
            let settings = format!(
                "--solver {solver} --budget {BUDGET} --max-evaluations {most} --seed {seed} --format json"
            );
            let (_, summary) =
                lab.call("tune", Path::new(PUZZLES), &settings.split(' ').collect::<Vec<_>>())?;
            let mut specs =
                vec![solver.clone(), summary.split('"').nth(3).context("no best")?.to_owned()];
            let table = fs::read_to_string(lab.folder().join("puzzles.csv"))?;
            let grids = table
                .lines()
                .skip(1)
                .filter_map(|row| row.split(',').find(|field| field.len() == 81));
            let puzzles: Vec<Puzzle> = grids.map(str::parse).collect::<Result<_, _>>()?;
            let (seen, unseen) = puzzles.split_at(puzzles.len() * 7 / 10);
            let variables = [
                ("SOLVER", solver.clone()),
                ("BUDGET", BUDGET.to_string()),
                ("SEED", seed.to_string()),
                ("MAX_EVALUATIONS", most.to_string()),
                ("TUNING", lab.folder().join("tuning.json").display().to_string()),
            ];
            for peer in &setup.peers {
                specs.push(peer.output(store(seen)?.path(), &variables)?.trim().to_owned());
            }
            judged.push(specs.iter().map(|spec| judge(spec, unseen, most)).collect::<Result<_>>()?);
            eprintln!("seed {seed}: {specs:?}: {:.2?}", judged.last().context("no seed")?);
        }
        let names =
            ["default", "`tune`"].into_iter().chain(setup.peers.iter().map(|peer| &*peer.name));
        for (place, name) in names.enumerate() {
            let mean = |of: &dyn Fn(&[[f64; 3]]) -> f64| {
                judged.iter().map(|seed| of(seed)).sum::<f64>() / judged.len() as f64
            };
            let ahead = judged.iter().filter(|seed| seed[1][1] < seed[place][1]).count();
            rows.push(vec![
                format!("`{solver}`"),
                name.to_owned(),
                format!("{:.0}%", 100.0 * mean(&|seed| seed[place][0])),
                figure(mean(&|seed| seed[place][1].ln()).exp()),
                figure(mean(&|seed| seed[place][2].ln()).exp()),
                if place == 1 { String::new() } else { format!("{ahead} of {}", judged.len()) },
            ]);
        }
    }
    print_table(
        &["Solver", "Setting", "Success", "Expected evaluations", "Typical", "`tune` is ahead in"],
        &rows,
    );
    Ok(())
}

/// The success rate, the evaluations for each success, and their geometric mean over all runs.
fn judge(spec: &str, puzzles: &[Puzzle], most: u64) -> Result<[f64; 3]> {
    let options = Options::new().seed(0).first(true).max_evaluations(most);
    let outcomes =
        spec.parse::<Solver>()?.solve_batch((0..JUDGING_RUNS).flat_map(|_| puzzles), &options);
    let solved = outcomes.iter().filter(|outcome| outcome.solution().is_some()).count() as f64;
    let spent = || outcomes.iter().map(|outcome| outcome.work().evaluations.max(1) as f64);
    let count = outcomes.len() as f64;
    Ok([
        solved / count,
        spent().sum::<f64>() / solved,
        (spent().map(f64::ln).sum::<f64>() / count).exp(),
    ])
}
