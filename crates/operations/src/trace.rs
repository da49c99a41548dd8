//! A look at a solver's iterations.

use std::num::NonZeroU64;
use std::sync::atomic::{AtomicU64, Ordering};

use ninefold::{Cancel, Notation, Options, Snapshot, Value};
use serde::{Deserialize, Serialize, Serializer};

use crate::shared::position::clashing;
use crate::solve::WorkFields;

/// Which iterations to show.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "TraceRange", optional_fields))]
pub struct TraceRequest {
    /// The first iteration to show, and the distance to each next; both 1 by default.
    pub from: Option<u64>,
    pub every: Option<NonZeroU64>,
    /// Stop after so many snapshots.
    pub limit: Option<NonZeroU64>,
}

impl TraceRequest {
    /// Options under which a solver shows these iterations. It stops when `show` returns false.
    pub fn observe(
        &self,
        options: Options,
        notation: Notation,
        show: impl Fn(&Frame) -> bool + Send + Sync + 'static,
    ) -> Options {
        let (from, every) = (self.from.unwrap_or(1), self.every.map_or(1, NonZeroU64::get));
        let left = AtomicU64::new(self.limit.map_or(u64::MAX, NonZeroU64::get));
        let cancel = Cancel::new();
        options.cancel(&cancel).observer(move |snapshot| {
            let past = snapshot.work().iterations.checked_sub(from);
            if cancel.is_cancelled() || past.is_none_or(|past| past % every != 0) {
                return;
            }
            if !show(&Frame::new(snapshot, notation)) || left.fetch_sub(1, Ordering::Relaxed) == 1 {
                cancel.cancel();
            }
        })
    }
}

/// One iteration of a solver.
#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Snapshot"))]
pub struct Frame {
    #[serde(flatten)]
    fields: SnapshotFields,
    /// The digits of `grid`.
    digits: Vec<u8>,
    /// The indices of its cells that clash.
    clashing: Vec<usize>,
}

impl Frame {
    pub(crate) fn new(snapshot: &Snapshot, notation: Notation) -> Self {
        let (fields, grid) = (SnapshotFields::new(snapshot, notation), snapshot.grid());
        Self { fields, digits: grid.digits().to_vec(), clashing: clashing(grid) }
    }
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SnapshotFields {
    /// The puzzle's place in its input, from 0.
    index: u64,
    #[serde(flatten)]
    work: WorkFields,
    /// The digits missing from the rows, columns and boxes of `grid`.
    cost: u32,
    /// This iteration's best grid. It may break rules, or have blanks.
    grid: String,
    best_cost: u32,
    best_grid: String,
    /// The solver's own: figures, a figure for each member, each cell's shares, or cells such as `r1c2`.
    #[serde(serialize_with = "as_object")]
    #[cfg_attr(test, ts(type = "Record<string, number | number[] | number[][] | string[]>"))]
    state: Vec<(&'static str, Value)>,
}

impl SnapshotFields {
    pub fn new(snapshot: &Snapshot, notation: Notation) -> Self {
        Self {
            index: snapshot.index(),
            work: snapshot.work().into(),
            cost: snapshot.grid().cost(),
            grid: notation.grid(snapshot.grid()).to_string(),
            best_cost: snapshot.best_cost(),
            best_grid: notation.grid(snapshot.best_grid()).to_string(),
            state: snapshot.state(),
        }
    }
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
