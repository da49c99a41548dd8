//! `-o`, which must never cost a user a file.

use crate::harness::*;

#[test]
fn complete_results_replace_the_file_and_leave_nothing_else() {
    let folder = Folder::new();
    let (input, output) = (folder.write("in", ESCARGOT), folder.write("out", "old"));
    let finished = run(&["solve", &input, &input, "-o", &output]);
    assert_eq!((finished.out.as_str(), finished.status), ("", 0));
    assert_eq!(folder.read("out"), lines(&[SOLUTION, SOLUTION]));
    assert_eq!(folder.0.path().read_dir().unwrap().count(), 2);
}

#[test]
fn the_input_is_never_overwritten() {
    let folder = Folder::new();
    let input = folder.write("in", ESCARGOT);
    std::fs::hard_link(&input, folder.path("link")).unwrap();
    for output in [&input, &folder.path("link")] {
        let finished = run(&["solve", &input, "-o", output]);
        assert!(finished.status == 2 && finished.err.contains("also the input"));
    }
    assert_eq!(folder.read("in"), ESCARGOT);
}

#[test]
fn incomplete_results_go_beside_a_good_file() {
    let folder = Folder::new();
    let (binary, output) = (folder.write("binary", [0; 100]), folder.write("out", "good"));
    assert_eq!(run(&["solve", ESCARGOT, &binary, "-o", &output]).status, 2);
    assert_eq!(
        (folder.read("out"), folder.read("out.partial")),
        ("good".to_owned(), lines(&[SOLUTION]))
    );
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    let finished = run(&["solve", ESCARGOT, "-o", "/dev/full"]);
    assert!(finished.status == 2 && finished.err.contains("cannot write /dev/full"));
}
