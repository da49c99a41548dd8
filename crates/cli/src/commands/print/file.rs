//! A book file as it is written. Each value keeps its place, so that a fault in it can name its line.

use std::fmt::Display;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Error, Result, anyhow, ensure};
use ninefold::internal::printable;
use serde::Deserialize;
use toml::Spanned;

const VERSION: i64 = 1;
const LARGEST: u64 = 1 << 20;

pub type Key<T> = Option<Spanned<T>>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Settings {
    #[serde(rename = "version")]
    _version: Option<i64>,
    pub title: Key<String>,
    pub subtitle: Key<String>,
    pub author: Key<String>,
    pub publisher: Key<String>,
    pub copyright: Key<String>,
    pub isbn: Key<String>,
    pub paper: Key<String>,
    pub large_print: Key<bool>,
    pub per_page: Key<usize>,
    pub font: Key<PathBuf>,
    pub instructions: Option<bool>,
    pub answers: Option<bool>,
    pub seed: Option<u64>,
    #[serde(default)]
    pub section: Vec<Spanned<Section>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Section {
    pub title: Key<String>,
    pub text: Key<String>,
    pub per_page: Key<usize>,
    pub count: Key<u64>,
    pub puzzles: Key<Paths>,
    pub labels: Option<bool>,
    // The rest are the generator's.
    pub difficulty: Key<String>,
    pub variant: Key<String>,
    pub rules: Key<String>,
    pub size: Key<usize>,
    pub clues: Key<Range>,
    pub rating: Key<Range>,
    pub technique: Key<String>,
    pub symmetry: Key<String>,
    pub seed: Key<u64>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a file's name, or a list of them")]
pub enum Paths {
    One(PathBuf),
    Several(Vec<PathBuf>),
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a number, or a range such as \"30..34\"")]
pub enum Range {
    One(f64),
    Text(String),
}

impl Paths {
    pub fn all(&self) -> &[PathBuf] {
        match self {
            Self::One(path) => std::slice::from_ref(path),
            Self::Several(paths) => paths,
        }
    }
}

impl Range {
    /// As it would be given to `generate`.
    pub fn text(&self) -> String {
        match self {
            Self::One(number) => number.to_string(),
            Self::Text(text) => text.clone(),
        }
    }
}

pub struct BookFile<'a> {
    pub path: &'a Path,
    text: String,
}

impl<'a> BookFile<'a> {
    pub fn open(path: &'a Path) -> Result<Self> {
        let (mut bytes, context) = (Vec::new(), || format!("cannot read {}", path.display()));
        File::open(path)
            .and_then(|file| file.take(LARGEST + 1).read_to_end(&mut bytes))
            .with_context(context)?;
        ensure!(bytes.len() as u64 <= LARGEST, "{}: a book file has at most 1 MiB", context());
        let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
        ensure!(
            !is_malformed && !text.contains('\0'),
            "{}: TOML must be saved as UTF-8",
            context()
        );
        Ok(Self { path, text: text.into_owned() })
    }

    pub fn settings(&self) -> Result<Settings> {
        // The version is read first, since a later one will have keys that this one does not know.
        #[derive(Deserialize)]
        struct Head {
            version: Key<i64>,
        }
        match self.parse::<Head>()?.version {
            Some(version) if *version.get_ref() != VERSION => Err(self
                .fault(&version, format!("this Ninefold reads book files of version {VERSION}"))),
            _ => self.parse(),
        }
    }

    fn parse<T: serde::de::DeserializeOwned>(&self) -> Result<T> {
        toml::from_str(&self.text).map_err(|error| {
            let cause =
                error.message().trim().replace('\n', "; ").replace("unknown field", "unknown key");
            self.fault(&Spanned::new(error.span().unwrap_or(0..0), ()), printable(&cause))
        })
    }

    pub fn place<T>(&self, value: &Spanned<T>) -> String {
        let line =
            1 + self.text.bytes().take(value.span().start).filter(|&byte| byte == b'\n').count();
        format!("{}, line {line}", self.path.display())
    }

    pub fn fault<T>(&self, value: &Spanned<T>, cause: impl Display) -> Error {
        anyhow!("{}: {cause:#}", self.place(value))
    }

    /// What `read` makes of a key's value, if it has one.
    pub fn read<T, U, E: Display>(
        &self,
        key: &Key<T>,
        read: impl FnOnce(&T) -> Result<U, E>,
    ) -> Result<Option<U>> {
        key.as_ref()
            .map(|value| read(value.get_ref()).map_err(|cause| self.fault(value, cause)))
            .transpose()
    }

    /// Paths in the file start from its own folder.
    pub fn beside(&self, path: &Path) -> PathBuf {
        self.path.parent().unwrap_or(Path::new("")).join(path)
    }
}
