//! A command's CSV output becomes a Parquet file or a NumPy array. So every command has the same
//! columns in all three.

mod npy;
mod parquet;

pub use self::npy::{Cells, write_npy};
pub use self::parquet::write_parquet;
