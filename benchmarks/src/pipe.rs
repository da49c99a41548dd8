//! Time and memory for millions of puzzles through a pipe. Memory is read as Linux reports it.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::thread;
use std::time::Instant;

use anyhow::{Context, Result, ensure};

use crate::Setup;
use crate::process::build_command;
use crate::race::{figure, print_table};

pub fn run(setup: &Setup) -> Result<()> {
    let (ninefold, text) = (build_command()?, fs::read_to_string(setup.path("exact/17clue")?)?);
    let mut rows = Vec::new();
    for millions in [1, 10] {
        let copies = (millions * 1_000_000_usize).div_ceil(text.lines().count());
        let (puzzles, start) = (copies * text.lines().count(), Instant::now());
        let mut child = Command::new(&ninefold)
            .arg("solve")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()?;
        let (mut input, output) =
            child.stdin.take().zip(child.stdout.take()).context("no pipes")?;
        thread::scope(|scope| -> Result<()> {
            scope.spawn(|| (0..copies).try_for_each(|_| input.write_all(text.as_bytes())));
            let mut output = BufReader::with_capacity(1 << 16, output);
            for _ in 0..puzzles {
                ensure!(output.skip_until(b'\n')? == 82, "an answer is no solution");
            }
            Ok(())
        })?;
        let seconds = start.elapsed().as_secs_f64();

        // The pipe is still open, so the process is still there to be asked.
        let status = fs::read_to_string(format!("/proc/{}/status", child.id()))?;
        let peak =
            status.lines().find_map(|line| line.strip_prefix("VmHWM:")).context("no peak")?;
        let megabytes = peak.trim_end_matches("kB").trim().parse::<f64>()? / 1000.0;
        drop(input);
        ensure!(child.wait()?.success(), "the command failed");
        rows.push(vec![format!("{millions} million"), figure(seconds), figure(megabytes)]);
    }
    print_table(&["Puzzles", "Seconds", "Peak MB"], &rows);
    Ok(())
}
