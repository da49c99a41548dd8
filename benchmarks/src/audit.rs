//! Checking a large CSV file, beside solving its puzzles as plain lines. It needs GNU time.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use ninefold::{Generator, Options, Puzzle, Random};

use crate::Setup;
use crate::process::build_command;
use crate::race::{figure, print_table};

const ROWS: [usize; 2] = [300_000, 3_000_000];

pub fn run(setup: &Setup, simd: &str) -> Result<()> {
    let (ninefold, folder) = (build_command()?, tempfile::tempdir()?);
    let [lines, table] = ["plain.txt", "table.csv"].map(|name| folder.path().join(name));
    let calls =
        [(&["solve"][..], &lines), (&["check", "--no-duplicates"], &table), (&["check"], &table)];
    let mut rows = Vec::new();
    for count in ROWS {
        write_files(count, &lines, &table)?;
        let mut best = [[f64::INFINITY; 2]; 3];
        for _ in 0..setup.rounds {
            for ((words, file), best) in calls.iter().zip(&mut best) {
                let figures = measure(&ninefold, &[words, &["--simd", simd][..]].concat(), file)?;
                *best = [0, 1].map(|index| best[index].min(figures[index]));
            }
        }
        rows.extend(calls.iter().zip(best).map(|((words, _), [seconds, bytes])| {
            let figures = [
                seconds,
                best[0][0] / seconds,
                bytes / 1e6,
                (bytes - best[1][1]).max(0.0) / count as f64,
            ];
            [words.join(" "), count.to_string()].into_iter().chain(figures.map(figure)).collect()
        }));
    }
    print_table(
        &["Command", "Rows", "Seconds", "Speed beside solve", "Peak MB", "More bytes a row"],
        &rows,
    );
    Ok(())
}

/// Easy puzzles, as in the popular data sets. They make reading count the most.
fn write_files(count: usize, lines: &Path, table: &Path) -> Result<()> {
    let (mut lines, mut table) =
        (BufWriter::new(File::create(lines)?), BufWriter::new(File::create(table)?));
    let mut random = Random::new(1, 0);
    writeln!(table, "quizzes,solutions")?;
    for minimal in Generator::new().generate(count as u64 / 100, &Options::new().seed(1))? {
        let solution = minimal.solve().solution().context("no solution")?.clone();
        let mut blanks = minimal.givens().differences(&solution);
        for _ in 0..100 {
            random.shuffle(&mut blanks);
            let mut givens = minimal.givens().clone();
            blanks[..10].iter().try_for_each(|&cell| givens.set(cell, solution.get(cell)))?;
            let puzzle = Puzzle::new(givens).to_string().replace('.', "0");
            writeln!(lines, "{puzzle}")?;
            writeln!(table, "{puzzle},{solution}")?;
        }
    }
    Ok(lines.flush().and(table.flush())?)
}

/// The seconds, and the peak of memory in bytes.
pub fn measure(ninefold: &Path, words: &[&str], file: &Path) -> Result<[f64; 2]> {
    let mut command = Command::new("time");
    command.args(["-f", "%M"]).arg(ninefold).args(words).arg(file).stdout(Stdio::null());
    let started = Instant::now();
    let output = command.output().context("cannot run GNU time")?;
    let (seconds, errors) = (started.elapsed().as_secs_f64(), String::from_utf8(output.stderr)?);
    ensure!(output.status.success(), "the command failed: {errors}");
    Ok([seconds, errors.trim().parse::<f64>()? * 1024.0])
}
