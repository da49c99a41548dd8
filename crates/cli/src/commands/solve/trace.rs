//! `--trace`: a file with a line for each iteration.

use std::num::NonZeroU64;
use std::path::Path;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex, MutexGuard};

use anyhow::{Result, ensure};
use ninefold::{Notation, Snapshot, Value};
use serde::{Serialize, Serializer};

use super::answer::Work;
use crate::arguments::Common;
use crate::pipeline::{Destination, Source};
use crate::present;

const BUFFER: usize = 1 << 16;

pub(super) struct Trace {
    every: NonZeroU64,
    file: Mutex<File>,
}

struct File {
    /// A failure ends the trace, but not the solving. `None` once it is finished.
    destination: Option<Result<Destination>>,
    unwritten: Vec<u8>,
    is_empty: bool,
}

impl Trace {
    pub fn open(path: &Path, every: NonZeroU64, common: &Common) -> Result<Self> {
        let is_shared = Destination::coincide([Some(path), common.output.output.as_deref()]);
        ensure!(!is_shared, "the trace and the results cannot both go to {}", path.display());
        let destination = Destination::open(Some(path), &Source::resolve(&common.input.inputs)?)?;
        let file =
            File { destination: Some(Ok(destination)), unwritten: Vec::new(), is_empty: true };
        Ok(Self { every, file: file.into() })
    }

    /// An observer for one puzzle.
    pub fn recorder(self: &Arc<Self>, notation: Notation) -> impl Fn(&Snapshot) + use<> {
        let (trace, lowest) = (Arc::clone(self), AtomicU32::new(u32::MAX));
        move |snapshot| {
            let cost = snapshot.best_cost();
            let is_record = cost < lowest.swap(cost, Ordering::Relaxed);
            if is_record || snapshot.work().iterations % trace.every == 0 {
                trace.file().add(snapshot, notation);
            }
        }
    }

    pub fn finish(&self, is_complete: bool) -> Result<()> {
        let mut file = self.file();
        file.flush();
        if is_complete && file.is_empty {
            present::tell("the trace is empty: the solver showed no iteration");
        }
        file.destination.take().map_or(Ok(()), |destination| destination?.finish(is_complete))
    }

    fn file(&self) -> MutexGuard<'_, File> {
        self.file.lock().expect("a panic ends the process")
    }
}

impl File {
    fn add(&mut self, snapshot: &Snapshot, notation: Notation) {
        if !matches!(self.destination, Some(Ok(_))) {
            return;
        }
        let line = Line {
            index: snapshot.index(),
            work: snapshot.work().into(),
            cost: snapshot.grid().cost(),
            grid: notation.grid(snapshot.grid()).to_string(),
            best_cost: snapshot.best_cost(),
            best_grid: notation.grid(snapshot.best_grid()).to_string(),
            state: snapshot.state(),
        };
        serde_json::to_writer(&mut self.unwritten, &line).expect("memory can be written");
        self.unwritten.push(b'\n');
        self.is_empty = false;
        if self.unwritten.len() >= BUFFER {
            self.flush();
        }
    }

    fn flush(&mut self) {
        if let Some(Ok(destination)) = &mut self.destination
            && let Err(error) = destination.write(&self.unwritten)
        {
            self.destination = Some(Err(error));
        }
        self.unwritten.clear();
    }
}

#[derive(Serialize)]
struct Line {
    index: u64,
    #[serde(flatten)]
    work: Work,
    cost: u32,
    grid: String,
    best_cost: u32,
    best_grid: String,
    #[serde(serialize_with = "as_object")]
    state: Vec<(&'static str, Value)>,
}

fn as_object<S: Serializer>(state: &[(&str, Value)], out: S) -> Result<S::Ok, S::Error> {
    out.collect_map(state.iter().map(|(name, value)| (name, Plain(value))))
}

struct Plain<'a>(&'a Value);

impl Serialize for Plain<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        // Four places keep a line to half the size.
        let rounded = |cell: &Vec<f32>| cell.iter().map(|s| (s * 1e4).round() / 1e4).collect();
        match self.0 {
            Value::Number(number) => number.serialize(out),
            Value::Numbers(numbers) => numbers.serialize(out),
            Value::Shares(cells) => out.collect_seq(cells.iter().map::<Vec<f32>, _>(rounded)),
            Value::Cells(cells) => out.collect_seq(cells.iter().map(ToString::to_string)),
            _ => out.serialize_none(),
        }
    }
}
