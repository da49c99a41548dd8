//! The solvers and the puzzles of an experiment, as `compare` and `tune` take them.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};
use clap::Args;
use ninefold::{Record, Solver};
use ninefold_lab::Experiment;
use ninefold_lab::internal::{external_commands, read_experiment};

use crate::arguments::{InputArguments, has_extension};
use crate::pipeline::{Files, Source, read_each};

#[derive(Args)]
pub struct Entering {
    /// A solver, as NAME or NAME:KEY=VALUE,KEY=VALUE; `ninefold solvers` lists them
    #[arg(long = "solver", value_name = "SPEC", num_args = 1..)]
    solvers: Vec<String>,

    /// A program of your own: it reads a puzzle as one line, and prints the solution. {KEY} in
    /// COMMAND is replaced by the value of the parameter KEY
    #[arg(long, value_name = "NAME=COMMAND")]
    external: Vec<String>,

    /// A program of your own that stays running: it prints `ready`, reads the line
    /// `SEED TIMEOUT MAX_EVALUATIONS PUZZLE`, prints its answer, and repeats
    #[arg(long, value_name = "NAME=COMMAND")]
    persistent: Vec<String>,

    /// Read this experiment file; an INPUT that ends in .toml needs no such option
    #[arg(long, value_name = "FILE")]
    experiment: Option<PathBuf>,

    #[command(flatten)]
    pub input: InputArguments,
}

impl Entering {
    /// `files` learns of all that is read. An experiment that `generates` needs no INPUT.
    pub fn experiment(&mut self, generates: bool, files: &mut Files) -> Result<Experiment> {
        self.sort_out_inputs()?;
        let Self { solvers, external, persistent, experiment: file, input } = &*self;
        let mut experiment = Experiment::new();
        if let Some(file) = file {
            files.add_input(file);
            // With --generate, a size alone is that of the new puzzles.
            let mut input = input.clone();
            input.shape = if generates { input.shape.without_size() } else { input.shape };
            experiment = read_experiment(file, &mut |path| {
                files.add_input(path);
                let source = Source::file(path).and_then(|source| records_of(&source, &input));
                source.map_err(|error| format!("{error:#}"))
            })?;
        }
        experiment = solvers.iter().fold(experiment, |all, spec| all.solver(spec));
        experiment = named(external).fold(experiment, |all, (name, line)| all.external(name, line));
        experiment =
            named(persistent).fold(experiment, |all, (name, line)| all.persistent(name, line));
        ensure!(
            file.is_some() || solvers.len() + external.len() + persistent.len() > 0,
            "name a --solver, or give an experiment file"
        );

        let needs_no_input = input.inputs.is_empty() && (file.is_some() || generates);
        let sources = if needs_no_input { Vec::new() } else { Source::resolve(&input.inputs)? };
        for source in &sources {
            let records = records_of(source, input)?;
            ensure!(!records.is_empty(), "{} holds no puzzle", source.name());
            let is_typed = matches!(source, Source::Typed { .. });
            let set = if is_typed { "arguments".to_owned() } else { source.name() };
            experiment = experiment.records(&set, records);
        }
        files.add_sources(&sources);
        // A command's words may name its program or script.
        let words = external_commands(&experiment)
            .flat_map(|(line, folder)| line.split_whitespace().map(|word| folder.join(word)));
        words.for_each(|path| files.add_input(path));
        Ok(experiment)
    }

    /// `--solver` takes several values, and so may have taken an INPUT. An INPUT may be the experiment.
    fn sort_out_inputs(&mut self) -> Result<()> {
        let own = named(&self.external).chain(named(&self.persistent)).map(|(name, _)| name);
        let names: Vec<&str> =
            own.chain(Solver::catalogue().iter().map(|solver| solver.name())).collect();
        let is_input = |word: &mut String| {
            !names.contains(&word.split(':').next().unwrap_or("").trim())
                && Source::resolve(&[word.as_str().into()]).is_ok()
        };
        self.input.inputs.extend(self.solvers.extract_if(.., is_input).map(OsString::from));
        for file in
            self.input.inputs.extract_if(.., |input| has_extension(Path::new(input), &["toml"]))
        {
            ensure!(
                self.experiment.replace(file.into()).is_none(),
                "give one experiment file, not two"
            );
        }
        Ok(())
    }
}

/// All of a source's records, or its first fault.
fn records_of(source: &Source, input: &InputArguments) -> Result<Vec<Record>> {
    let mut records = Vec::new();
    read_each(std::slice::from_ref(source), input, |place, entry| {
        records.push(entry.map_err(|error| anyhow!("{place}: {}", error.cause()))?);
        Ok(())
    })?;
    Ok(records)
}

/// Names and commands. A command without a name goes by its own text.
fn named(entries: &[String]) -> impl Iterator<Item = (&str, &str)> {
    entries.iter().map(|entry| {
        let named = entry
            .split_once('=')
            .filter(|(name, _)| !name.is_empty() && !name.trim().contains(' '));
        named.map_or((entry.trim(), &**entry), |(name, command)| (name.trim(), command))
    })
}
