//! A table as Parquet. It is read twice: for its columns' types, and for their values.

use std::fs::File;
use std::io::{self, Seek};
use std::sync::Arc;

use csv::StringRecord;
use ninefold::internal::unguarded;
use parquet::basic::{Compression, ConvertedType, Repetition, Type as Physical};
use parquet::data_type::{BoolType, ByteArrayType, DataType, DoubleType, Int64Type};
use parquet::file::properties::WriterProperties;
use parquet::file::writer::{SerializedColumnWriter, SerializedFileWriter};
use parquet::schema::types::Type;

/// The text of a row group, which is held in memory.
const GROUP_BYTES: usize = 16 << 20;
/// These are text even where they look like numbers, so that every file has them alike.
const TEXTS: [&str; 7] =
    ["puzzle", "solution", "shuffled", "canonical", "grid", "label", "answer_grid"];
/// Ours that may be empty throughout, with a value of their kind.
const KNOWN: [(&str, &str); 4] = [("er", "0.5"), ("ep", "0.5"), ("ed", "0.5"), ("credit", "0.5")];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Empty,
    Flag,
    Whole,
    Real,
    Text,
}

impl Kind {
    /// A number with a zero in front, or with more digits than a double holds, is an identifier or a grid.
    fn of(value: &str) -> Self {
        let digits = value.strip_prefix('-').unwrap_or(value);
        let (whole, fraction) = digits.split_once('.').unwrap_or((digits, "0"));
        let is_number =
            |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
        match value {
            "" => Self::Empty,
            "true" | "false" => Self::Flag,
            _ if !is_number(whole)
                || !is_number(fraction)
                || whole.len() > 15
                || fraction.len() > 20 =>
            {
                Self::Text
            }
            _ if whole.len() > 1 && whole.starts_with('0') => Self::Text,
            _ if whole == digits => Self::Whole,
            _ => Self::Real,
        }
    }

    fn and(self, other: Self) -> Self {
        match (self.min(other), self.max(other)) {
            (Self::Flag, Self::Whole | Self::Real) => Self::Text,
            (_, wider) => wider,
        }
    }

    fn column(self, name: &str) -> parquet::errors::Result<Arc<Type>> {
        let (physical, meaning) = match self {
            Self::Flag => (Physical::BOOLEAN, ConvertedType::NONE),
            Self::Whole => (Physical::INT64, ConvertedType::NONE),
            Self::Real => (Physical::DOUBLE, ConvertedType::NONE),
            Self::Empty | Self::Text => (Physical::BYTE_ARRAY, ConvertedType::UTF8),
        };
        let column = Type::primitive_type_builder(name, physical).with_converted_type(meaning);
        column.with_repetition(Repetition::OPTIONAL).build().map(Arc::new)
    }
}

fn read(mut table: &File) -> io::Result<csv::Reader<&File>> {
    table.rewind()?;
    Ok(csv::Reader::from_reader(table))
}

/// The columns' names and kinds, which hold for all these tables.
fn survey(tables: &[&File]) -> io::Result<Vec<(String, Kind)>> {
    let start = |name: &str| {
        let known =
            KNOWN.iter().find(|own| own.0 == name).map_or(Kind::Empty, |own| Kind::of(own.1));
        (unguarded(name).to_owned(), if TEXTS.contains(&name) { Kind::Text } else { known })
    };
    let (mut columns, mut row) = (Vec::new(), StringRecord::new());
    for table in tables {
        let mut reader = read(table)?;
        if columns.is_empty() {
            columns = reader.headers()?.iter().map(start).collect();
        }
        while reader.read_record(&mut row)? {
            let open = columns.iter_mut().zip(&row).filter(|((_, kind), _)| *kind != Kind::Text);
            open.for_each(|((_, kind), value)| *kind = kind.and(Kind::of(unguarded(value))));
        }
    }
    Ok(columns)
}

/// Writes each CSV table to its file. They get the same types, as the splits of one data set must.
/// An empty field becomes a null.
pub fn write_parquet(tables: &[(&File, &File)]) -> io::Result<()> {
    let columns = survey(&tables.iter().map(|pair| pair.0).collect::<Vec<_>>())?;
    let fields = columns.iter().map(|(name, kind)| kind.column(name)).collect::<Result<_, _>>()?;
    let schema = Arc::new(Type::group_type_builder("schema").with_fields(fields).build()?);
    let properties =
        Arc::new(WriterProperties::builder().set_compression(Compression::SNAPPY).build());
    for &(table, file) in tables {
        let mut writer =
            SerializedFileWriter::new(file, Arc::clone(&schema), Arc::clone(&properties))?;
        let mut records = read(table)?.into_records().peekable();
        while records.peek().is_some() {
            let (mut rows, mut bytes) = (Vec::new(), 0);
            while bytes < GROUP_BYTES
                && let Some(row) = records.next().transpose()?
            {
                bytes += row.as_slice().len() + 8 * row.len() + 100;
                rows.push(row);
            }
            let mut group = writer.next_row_group()?;
            for (place, (_, kind)) in columns.iter().enumerate() {
                let column = group.next_column()?.expect("the schema has these columns");
                let values = rows.iter().map(|row| unguarded(&row[place]));
                match kind {
                    Kind::Flag => put::<BoolType>(column, values, |text| text == "true"),
                    Kind::Whole => {
                        put::<Int64Type>(column, values, |text| text.parse().unwrap_or(0))
                    }
                    Kind::Real => {
                        put::<DoubleType>(column, values, |text| text.parse().unwrap_or(0.0))
                    }
                    Kind::Empty | Kind::Text => {
                        put::<ByteArrayType>(column, values, |text| text.into())
                    }
                }?;
            }
            group.close()?;
        }
        writer.close()?;
    }
    Ok(())
}

fn put<'a, T: DataType>(
    mut column: SerializedColumnWriter,
    values: impl Iterator<Item = &'a str> + Clone,
    parse: impl Fn(&str) -> T::T,
) -> parquet::errors::Result<()> {
    let are_there: Vec<i16> = values.clone().map(|text| i16::from(!text.is_empty())).collect();
    let values: Vec<T::T> = values.filter(|text| !text.is_empty()).map(parse).collect();
    column.typed::<T>().write_batch(&values, Some(&are_there), None)?;
    column.close()
}
