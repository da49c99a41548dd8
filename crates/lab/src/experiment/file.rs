//! Experiment files. Their keys are the command's options.

use std::fmt::Display;
use std::fs::File;
use std::io::Read;
use std::num::{NonZeroU32, NonZeroU64, NonZeroUsize};
use std::path::{Path, PathBuf};
use std::time::Duration;

use ninefold::{Record, Shape};
use serde::Deserialize;
use toml::map::Map;
use toml::{Spanned, Value};

use super::{Experiment, check_name, read_file};
use crate::Error;
use crate::error::{Result, ensure};

/// A file without a version has this one.
const FIRST_VERSION: u32 = 1;
const VERSION: u32 = 1;
const LARGEST: u64 = 1 << 20;

/// Read on its own, since a later version may have keys that this one lacks.
#[derive(Deserialize)]
struct Head {
    version: Option<Spanned<u32>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct Settings {
    #[serde(rename = "version")]
    _version: Option<u32>,
    title: Option<String>,
    #[serde(default)]
    puzzles: Vec<Spanned<PathBuf>>,
    #[serde(default)]
    solvers: Vec<Spanned<String>>,
    external: Option<Spanned<Map<String, Value>>>,
    persistent: Option<Spanned<Map<String, Value>>>,
    sweep: Option<Spanned<Map<String, Value>>>,
    runs: Option<NonZeroU32>,
    first_runs: Option<NonZeroU32>,
    seed: Option<u64>,
    timeout: Option<Spanned<f64>>,
    max_evaluations: Option<NonZeroU64>,
    #[serde(default)]
    prove: bool,
    sample: Option<NonZeroUsize>,
    add_clues: Option<Vec<usize>>,
    traces: Option<u64>,
    #[serde(default)]
    generate: u32,
    size: Option<Spanned<usize>>,
    #[serde(default)]
    parallel: Vec<u32>,
    measure: Option<Spanned<String>>,
    columns: Option<Spanned<Map<String, Value>>>,
}

struct Source<'a> {
    path: &'a Path,
    text: String,
}

impl Experiment {
    /// Reads an experiment file, and the puzzle files that it names.
    pub fn from_file(path: impl AsRef<Path>) -> std::result::Result<Self, Error> {
        read_experiment(path.as_ref(), &mut |file| read_file(file).map_err(|e| e.to_string()))
    }
}

/// A file's puzzles, or what is wrong with it.
type ReadPuzzles<'a> = dyn FnMut(&Path) -> std::result::Result<Vec<Record>, String> + 'a;

/// The command reads the puzzle files itself, so that its options hold for them too.
pub fn read_experiment(path: &Path, read_puzzles: &mut ReadPuzzles) -> Result<Experiment> {
    let source = Source::open(path)?;
    if let Some(version) = source.parse::<Head>()?.version
        && !(FIRST_VERSION..=VERSION).contains(version.get_ref())
    {
        let cause = format!(
            "the file has version {}, but this Ninefold reads {VERSION}",
            version.get_ref()
        );
        return Err(source.fault(&version, cause));
    }
    let settings: Settings = source.parse()?;
    let usual = Experiment::new();
    let mut experiment = Experiment {
        title: settings.title.clone(),
        runs: settings.runs.map_or(usual.runs, Into::into),
        first_runs: settings.first_runs.map(Into::into),
        seed: settings.seed,
        max_evaluations: settings.max_evaluations.map(Into::into),
        proves: settings.prove,
        sample: settings.sample.map(Into::into),
        added_clues: settings.add_clues.clone().unwrap_or(usual.added_clues),
        traces: settings.traces.unwrap_or(usual.traces),
        generate: settings.generate,
        parallel: settings.parallel.clone(),
        ..usual
    };
    if let Some(seconds) = &settings.timeout {
        if seconds.get_ref().is_nan() || *seconds.get_ref() <= 0.0 {
            return Err(source.fault(seconds, "the timeout is a number of seconds above zero"));
        }
        experiment.timeout =
            Some(Duration::try_from_secs_f64(*seconds.get_ref()).unwrap_or(Duration::MAX));
    }
    if let Some(size) = &settings.size {
        let shape = Shape::with_side(*size.get_ref()).map_err(|cause| source.fault(size, cause))?;
        experiment.shape = Some(shape);
    }
    if let Some(measure) = &settings.measure {
        let known = measure.get_ref().parse().map_err(|cause| source.fault(measure, cause))?;
        experiment.presentation.measure = Some(known);
    }
    if let Some(table) = &settings.columns {
        experiment.presentation.columns = source.lists(table, r#"["solver", "success"]"#)?;
    }
    experiment = source.add_solvers(experiment, &settings)?;
    for file in &settings.puzzles {
        let records = read_puzzles(&source.folder().join(file.get_ref()));
        let records = records.map_err(|cause| source.fault(file, cause))?;
        experiment = experiment.records(&file.get_ref().to_string_lossy(), records);
    }
    Ok(experiment)
}

impl<'a> Source<'a> {
    fn open(path: &'a Path) -> Result<Self> {
        let mut bytes = Vec::new();
        let read = File::open(path).and_then(|file| file.take(LARGEST + 1).read_to_end(&mut bytes));
        let length = read.map_err(|error| Error::reading(path, error))?;
        ensure!(
            length as u64 <= LARGEST,
            "{}: an experiment file has at most 1 MiB",
            path.display()
        );
        let text = String::from_utf8(bytes).ok().filter(|text| !text.contains('\0'));
        let text = text.ok_or_else(|| Error::reading(path, "TOML must be saved as UTF-8"))?;
        Ok(Self { path, text })
    }

    fn parse<T: serde::de::DeserializeOwned>(&self) -> Result<T> {
        toml::from_str(&self.text).map_err(|error| {
            let start = error.span().map_or(0, |span| span.start);
            self.fault(&Spanned::new(start..start, ()), error.message().trim().replace('\n', "; "))
        })
    }

    fn fault<T>(&self, value: &Spanned<T>, cause: impl Display) -> Error {
        let before = self.text.bytes().take(value.span().start);
        let line = 1 + before.filter(|&byte| byte == b'\n').count();
        let start: String =
            self.text.lines().nth(line - 1).unwrap_or("").chars().take(60).collect();
        Error::new(format!("{}, line {line} ({}): {cause}", self.path.display(), start.trim()))
    }

    /// Paths and commands in the file start from here.
    fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(Path::new(""))
    }

    fn lists(
        &self,
        table: &Spanned<Map<String, Value>>,
        example: &str,
    ) -> Result<Vec<(String, Vec<String>)>> {
        let list = |(key, values): (&String, &Value)| {
            let values = values.as_array().and_then(|list| list.iter().map(as_text).collect());
            let fault =
                || self.fault(table, format!("{key} takes a list of values, such as {example}"));
            Ok((key.clone(), values.ok_or_else(fault)?))
        };
        table.get_ref().iter().map(list).collect()
    }

    /// More solvers and sweeps may come with the call, so each part is checked only by itself.
    fn add_solvers(&self, mut experiment: Experiment, settings: &Settings) -> Result<Experiment> {
        let programs = self.programs(settings)?;
        for spec in &settings.solvers {
            let checked = match programs.own_in(spec.get_ref()) {
                Some(_) => programs.clone().solver(spec.get_ref()).families().map(drop),
                None => Experiment::new().solver(spec.get_ref()).entrants().map(drop),
            };
            checked.map_err(|cause| self.fault(spec, cause))?;
            experiment = experiment.solver(spec.get_ref());
        }
        experiment.entrants.extend(programs.entrants);
        if let Some(table) = &settings.sweep {
            for (key, values) in self.lists(table, "[0.5, 0.7]")? {
                experiment = experiment.sweep(&key, values);
            }
            let families = experiment.families()?;
            for family in families.iter().filter(|family| family.own.is_none()) {
                experiment.variants(family, &families).map_err(|cause| self.fault(table, cause))?;
            }
        }
        Ok(experiment)
    }

    fn programs(&self, settings: &Settings) -> Result<Experiment> {
        let folder = Some(self.folder().to_owned()).filter(|folder| *folder != Path::new(""));
        let mut programs = Experiment::new();
        for (table, is_persistent) in [(&settings.external, false), (&settings.persistent, true)] {
            let Some(table) = table else { continue };
            for (name, command) in table.get_ref() {
                let fault = || self.fault(table, format!("{name} takes a command in quotes"));
                let command = command.as_str().ok_or_else(fault)?;
                let alone = Experiment::new().program(name, command, folder.clone(), is_persistent);
                let checked = check_name(name).and_then(|()| alone.families().map(drop));
                checked.map_err(|cause| self.fault(table, cause))?;
                programs.entrants.extend(alone.entrants);
            }
        }
        Ok(programs)
    }
}

fn as_text(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()),
        Value::Integer(number) => Some(number.to_string()),
        Value::Float(number) => Some(number.to_string()),
        Value::Boolean(flag) => Some(flag.to_string()),
        _ => None,
    }
}
