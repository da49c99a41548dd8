//! The whole command, from file to file, beside a program made of the `sudoku` crate.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};
use sudoku::Sudoku;

use crate::Setup;
use crate::race::{Race, figure, print_table, seconds};

/// Builds the command as `cargo install` would.
pub fn build_command() -> Result<PathBuf> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--release", "--quiet", "--target-dir", "target"]).current_dir(&root);
    ensure!(cargo.status()?.success(), "the command does not build");
    Ok(root.join("target/release/ninefold"))
}

pub fn run(setup: &Setup, simd: &str) -> Result<()> {
    let (ninefold, folder, mut rows) = (build_command()?, tempfile::tempdir()?, Vec::new());
    let outputs = ["crate", "1", "2"].map(|name| folder.path().join(name));
    let (easy, tenfold) = (setup.path("exact/17clue")?, folder.path().join("tenfold"));
    fs::write(&tenfold, fs::read(&easy)?.repeat(10))?;
    let hard = setup.path("exact/hard11")?;
    for (name, input) in [("17clue", easy), ("17clue, ten times", tenfold), ("hard11", hard)] {
        let mut race = Race::default();
        let mut peer = Command::new(std::env::current_exe()?);
        peer.arg("crate-solve").args([&input, &outputs[0]]);
        race.enter_timed("the crate", timed(peer, &outputs[0]));
        for (threads, output) in [("1", &outputs[1]), ("2", &outputs[2])] {
            let mut command = Command::new(&ninefold);
            command.args(["solve", "--quiet", "--simd", simd, "--threads", threads]);
            command.arg("-o").args([output, &input]);
            race.enter_timed("ninefold", timed(command, output));
        }
        let times = race.run(setup.rounds)?;
        let expected = fs::read(&outputs[0])?;
        ensure!(
            fs::read(&outputs[1])? == expected && fs::read(&outputs[2])? == expected,
            "wrong output"
        );

        let [peer, one, two] = [0, 1, 2].map(|index| times[index].1 * 1000.0);
        let one_thread = format!("{} ({:.1}x the crate)", figure(one), peer / one);
        let two_threads = format!("{} ({:.2}x one thread)", figure(two), one / two);
        rows.push(vec![name.to_owned(), figure(peer), one_thread, two_threads]);
    }
    print_table(&["ms a file", "`sudoku` crate", "One thread", "Two threads"], &rows);
    Ok(())
}

/// Each turn writes a new file.
pub fn timed(mut command: Command, output: &Path) -> impl FnMut() -> Result<f64> {
    move || {
        let _ = fs::remove_file(output);
        let mut status = None;
        let seconds = seconds(|| status = Some(command.status()));
        ensure!(status.transpose()?.is_some_and(|status| status.success()), "it did not succeed");
        Ok(seconds)
    }
}

pub fn crate_solve(input: &Path, output: &Path) -> Result<()> {
    let mut out = BufWriter::with_capacity(1 << 18, File::create(output)?);
    for line in fs::read_to_string(input)?.lines() {
        match Sudoku::from_str_line(line)?.solution() {
            Some(solution) => out.write_all(solution.to_str_line().as_bytes())?,
            None => out.write_all(b"improper")?,
        }
        out.write_all(b"\n")?;
    }
    Ok(out.flush()?)
}
