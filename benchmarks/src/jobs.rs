//! An ML engineer's jobs and a publisher's. It needs GNU time.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::Setup;
use crate::audit::measure;
use crate::process::build_command;
use crate::race::{figure, print_table};

const HERE: &str = env!("CARGO_MANIFEST_DIR");

pub fn run(setup: &Setup, interpreter: &Path) -> Result<()> {
    let scored = Command::new(interpreter).arg(format!("{HERE}/src/time_scores.py")).status()?;
    ensure!(scored.success(), "scoring failed");

    let (ninefold, folder) = (build_command()?, tempfile::tempdir()?);
    let folder = folder.path().to_str().context("the folder's name is not text")?;
    let [plain, table, pdf] =
        ["plain.txt", "table.csv", "book.pdf"].map(|name| format!("{folder}/{name}"));
    // Each row is a family of its own, which takes the most memory.
    measure(
        &ninefold,
        &["generate", "-n", "3000000", "--clues", "36", "--seed", "1", "-q", "-o"],
        Path::new(&plain),
    )?;
    measure(&ninefold, &["solve", "--format", "csv", "-o", &table], Path::new(&plain))?;
    let split = ["split", "--out", folder, "--threads", "2", "--seed", "1"];
    let jobs = [
        ("Splitting 3 million rows of CSV", split.to_vec(), table.clone()),
        ("The same into Parquet", [&split[..], &["--to", "parquet"]].concat(), table),
        (
            "`examples/book.toml`, with 300 puzzles",
            vec!["print", "-q", "-o", &pdf],
            format!("{HERE}/../examples/book.toml"),
        ),
    ];
    let mut rows = Vec::new();
    for (name, words, input) in jobs {
        let rounds = (0..setup.rounds)
            .map(|_| measure(&ninefold, &words, Path::new(&input)))
            .collect::<Result<Vec<_>>>()?;
        let least =
            |index: usize| rounds.iter().map(|figures| figures[index]).fold(f64::MAX, f64::min);
        rows.push(vec![name.to_owned(), figure(least(0)), figure(least(1) / 1e6)]);
    }
    print_table(&["Job", "Seconds", "Peak MB"], &rows);
    Ok(())
}
