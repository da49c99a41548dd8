//! Any bytes, with any hints: the reader ends, in order, and without a panic.
#![no_main]

use libfuzzer_sys::fuzz_target;
use ninefold::{Alphabet, FileFormat, Reader, Shape};

fuzz_target!(|data: &[u8]| {
    let Some((&hint, text)) = data.split_last() else { return };
    let (reader, choice) = (Reader::new(text), usize::from(hint % 32));
    let reader = match hint / 32 {
        3 => {
            reader.rules(["latin", "diagonal", "odd:r5c5", "box:3x2"][choice % 4].parse().unwrap())
        }
        4 => Shape::with_side(choice).into_iter().fold(reader, Reader::shape),
        5 => FileFormat::all().nth(choice).into_iter().fold(reader, Reader::format),
        6 => reader.alphabet(
            [Alphabet::Digits, Alphabet::Hex, Alphabet::Letters, Alphabet::Numbers][choice % 4],
        ),
        7 => reader.column(["1", "2", "puzzle", "x"][choice % 4]),
        _ => reader,
    };
    let mut has_ended = false;
    for entry in reader {
        assert!(!has_ended, "a record came after a fatal error");
        match entry {
            Ok(record) => {
                let shape = record.puzzle().shape();
                assert_eq!(record.game().givens(), record.puzzle().givens());
                assert!(record.solution().into_iter().flatten().all(|grid| grid.shape() == shape));
                assert!(record.columns().all(|(_, value)| value.trim() == value));
            }
            Err(error) => has_ended = error.is_fatal(),
        }
    }
});
