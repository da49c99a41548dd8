//! Reading and writing puzzles, in layers. Each uses only those before it.
//!
//! 1. [`bytes`] turns a stream into lines of text.
//! 2. [`cells`] knows what the symbols of a grid mean.
//! 3. [`record`] is a puzzle with what stood beside it.
//! 4. [`forms`] has a file for each way of writing a puzzle, and the table of what each can hold.
//! 5. [`detect`] finds out which form each line belongs to.

mod bytes;
mod cells;
mod detect;
mod forms;
mod limits;
mod pattern;
mod reader;
mod record;
mod reply;
mod solution;
mod text;
mod writer;

pub use cells::{Alphabet, Notation};
pub use forms::FileFormat;
pub use forms::fields::spread;
pub use forms::rows::framed;
pub use pattern::Pattern;
pub use reader::Reader;
pub use record::columns::of_cells as cell_columns;
pub use record::{ReadError, Record};
pub use reply::final_answer;
pub use text::{only_record, only_record_under, position_text};
pub use writer::Writer;
