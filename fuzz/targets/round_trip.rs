//! Whatever is read, each writer refuses it or gives one record with the same givens.
#![no_main]

use libfuzzer_sys::fuzz_target;
use ninefold::{FileFormat, Reader, Record, Writer};

fuzz_target!(|text: &[u8]| {
    for record in Reader::new(text).flatten().take(2) {
        let shape = record.puzzle().shape();
        for format in FileFormat::all() {
            let writer = Writer::new(format, Some(&record));
            let Ok(body) = writer.write(&record) else { continue };
            let text = writer.head() + &body + writer.tail();
            let copies: Result<Vec<Record>, _> = Reader::new(text.as_bytes()).collect();
            let copies = copies.unwrap_or_else(|error| panic!("{format}: {error}\n{text}"));
            assert_eq!(copies.len(), 1, "{format}\n{text}");

            // Among pencil marks, a lone digit is placed or not by what its peers list.
            let has_marks =
                matches!(format, FileFormat::Sdx | FileFormat::PencilMarks | FileFormat::Sukaku);
            let is_lost = writer.drops(&record).contains(&"which digits are givens");
            if !has_marks && !is_lost && shape.side() <= 9 {
                assert_eq!(
                    copies[0].puzzle().givens().digits(),
                    record.puzzle().givens().digits(),
                    "{format}\n{text}"
                );
            }
        }
    }
});
