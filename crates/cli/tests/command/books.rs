//! Book files, and cropped pictures.

use std::fs;
use std::path::Path;

use crate::harness::{ESCARGOT, FOUR_WAYS, Folder, SOLUTION, run, run_in};

/// Users have stored such files, so this one stays as it is.
const VERSION_1: &str = r#"version = 1
title = "Tea & <Sudoku>"
subtitle = "For the afternoon"
author = "The author"
publisher = "The press"
copyright = "All rights reserved.\nSecond paragraph."
isbn = "978-0-306-40615-7"
paper = "148x210mm"
large-print = false
per-page = 2
instructions = true
answers = true
seed = 7

[[section]]
title = "New"
text = "Made to order."
count = 3
difficulty = "easy"

[[section]]
count = 1
size = 6
rules = "diagonal"
clues = "10..14"
rating = "..3"
symmetry = "none"
seed = 1

[[section]]
title = "Old"
puzzles = ["old.txt"]
labels = true
per-page = 1
"#;

fn folder_with(book: &str) -> Folder {
    let folder = Folder::new();
    folder.write("old.txt", format!("{ESCARGOT} {SOLUTION} By Arto Inkala\n"));
    folder.write("ambiguous.txt", FOUR_WAYS);
    folder.write("book.toml", book);
    folder
}

#[test]
fn a_book_file_of_version_1_makes_the_same_whole_book_each_time() {
    let folder = folder_with(VERSION_1);
    let finished = run_in(&folder, "print @book.toml -o @book.svg");
    assert!(
        finished.status == 0
            && finished.err.contains("5 puzzles on 24 pages")
            && finished.err.contains("pages of notes"),
        "{}",
        finished.err
    );
    let svg = folder.read("book.svg");
    for text in [
        "Tea &amp; &lt;Sudoku&gt;",
        "ISBN 978-0-306-40615-7",
        "Second paragraph.",
        "Diagonal sudoku, 6 × 6",
        "an example and its solution",
        "Made to order.",
        ">By Arto Inkala<",
    ] {
        assert!(svg.contains(text), "{text}");
    }
    assert!(!svg.contains(SOLUTION));
    run_in(&folder, "print @book.toml -o @again.svg --threads 1");
    run_in(&folder, "print @book.toml -o @other.svg --seed 8");
    assert!(svg == folder.read("again.svg") && svg != folder.read("other.svg"));
}

#[test]
fn the_example_book_is_made_without_a_warning() {
    let (folder, example) =
        (Folder::new(), concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/book.toml"));
    let finished = run(&["print", example, "-o", &folder.path("book.pdf")]);
    assert!(
        finished.err.lines().count() == 1 && finished.err.contains("holds 300 puzzles"),
        "{}",
        finished.err
    );
}

#[test]
fn a_fault_names_its_line_and_nothing_is_written() {
    for (old, new, line, cause) in [
        ("version = 1", "version = 2\ncolour = 1", 1, "version 1"),
        ("author", "auther", 4, "unknown key `auther`"),
        ("The press", "出版", 5, "the font lacks it"),
        ("615-7", "615-8", 7, "mistyped"),
        ("148x210mm", "a17", 8, "unknown paper"),
        ("148x210mm\"\nlarge-print = false\nper-page = 2", "2x3in\"", 8, "too small for puzzle 1"),
        ("large-print = false", "large-print = true", 10, "in large print"),
        ("count = 3", "count = 0", 18, "from 1 to"),
        ("count = 3", "", 15, "a count"),
        ("\"easy\"", "\"eesy\"", 19, "eesy"),
        ("size = 6", "size = 7", 21, "7"),
        ("old.txt", "lost.txt", 32, "lost.txt"),
        ("old.txt", "ambiguous.txt", 30, "proper puzzles only"),
        ("labels = true", "size = 9", 33, "for new puzzles"),
        ("labels = true", "count = 2", 30, "its files hold 1"),
    ] {
        let folder = folder_with(&VERSION_1.replacen(old, new, 1));
        let finished = run_in(&folder, "print @book.toml -o @book.pdf");
        assert!(
            finished.err.contains(&format!("book.toml, line {line}: "))
                && finished.err.contains(cause),
            "{new}: {}",
            finished.err
        );
        assert!(finished.status == 2 && !Path::new(&folder.path("book.pdf")).exists());
    }
}

#[test]
fn equivalent_puzzles_get_a_warning() {
    let (folder, twin) = (Folder::new(), run(&["shuffle", ESCARGOT, "--seed", "1"]).out);
    let finished = run(&["print", ESCARGOT, twin.trim(), "-o", &folder.path("two.pdf")]);
    assert!(
        finished.status == 0 && finished.err.contains("puzzle 2 is equivalent to puzzle 1"),
        "{}",
        finished.err
    );
}

#[test]
fn one_puzzle_is_cropped_in_each_format() {
    let folder = folder_with("");
    for call in
        ["-o @a.svg --crop", "-o @a.pdf --crop", "-o @a.png --dpi 100", "-o @b.svg --crop --answer"]
    {
        assert_eq!(run_in(&folder, &format!("print @old.txt --width 2in {call}")).status, 0);
    }
    assert!(folder.read("a.svg").contains(r#"width="144pt""#));
    assert_eq!(["a.svg", "b.svg"].map(|name| folder.read(name).matches("<text").count()), [23, 81]);
    assert!(
        String::from_utf8_lossy(&fs::read(folder.path("a.pdf")).unwrap())
            .contains("/MediaBox [0 0 144 144]")
    );
    assert_eq!(fs::read(folder.path("a.png")).unwrap()[16..24], [0, 0, 0, 200, 0, 0, 0, 200]);
    assert!(run_in(&folder, "print @old.txt @old.txt -o @c.png").err.contains("{page}"));
    assert!(run_in(&folder, "print @old.txt -o @c.png --width 40in").err.contains("8000 pixels"));
}
