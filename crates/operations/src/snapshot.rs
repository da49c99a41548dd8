use ninefold::{Notation, Snapshot, Value};
use serde::{Serialize, Serializer};

use crate::WorkFields;

#[derive(Serialize)]
pub struct SnapshotFields {
    index: u64,
    #[serde(flatten)]
    work: WorkFields,
    cost: u32,
    grid: String,
    best_cost: u32,
    best_grid: String,
    #[serde(serialize_with = "as_object")]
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
