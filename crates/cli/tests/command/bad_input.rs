//! Wrong calls and faulty input.

use crate::harness::*;

#[test]
fn a_bad_line_keeps_its_place_and_the_rest_go_on() {
    let folder = Folder::new();
    let file =
        folder.write("in.txt", lines(&["# head", ESCARGOT, &ESCARGOT[1..], CLASHING, ESCARGOT]));
    let finished = run(&["solve", "--quiet", &file]);
    assert_eq!(
        (finished.out, finished.status),
        (lines(&[SOLUTION, "unreadable", "invalid", SOLUTION]), 2)
    );
    let messages = [
        format!("ninefold: {file}, line 3: 80 characters, but a 9x9 puzzle has 81\n"),
        format!("ninefold: {file}, line 4: r1c1 and r1c2 hold the same digit in one row\n"),
    ];
    assert_eq!(finished.err, messages.concat());
}

#[test]
fn a_wrong_call_is_refused_before_any_work() {
    let folder = Folder::new();
    for (arguments, cause) in [
        (&["missing.txt"][..], "cannot read missing.txt"),
        (&["2026-12-25_0001.txt"], "cannot read 2026"),
        (&[&folder.path("")], "it is a folder"),
        (&["-o", &folder.path("no/such/place")], "cannot write"),
        (&["--solver", "exakt"], "the solvers: exact, sat"),
        (&["--solver", "exact:x=1"], "its keys: patience"),
        (&["--threads", "0"], "1..=1024"),
        (&["--timeout", "-1"], "above zero"),
        (&["--timeout", "NaN"], "above zero"),
        (&["--size", "65"], "is not supported"),
        (&["--size", "9", "--box", "2x3"], "--box makes a 6x6 grid"),
        (&["--simd", "mmx"], "avx2"),
    ] {
        let finished = run(&[&["solve", ESCARGOT], arguments].concat());
        assert_eq!((finished.out.as_str(), finished.status), ("", 2), "{arguments:?}");
        assert!(finished.err.contains(cause), "{}", finished.err);
    }
}

#[test]
fn binary_and_endless_input_is_refused() {
    for (input, cause) in [(vec![0; 5000], "binary"), (vec![b'1'; 3 << 20], "limit of 1 MiB")] {
        let finished = feed(&["solve"], input);
        assert_eq!((finished.out.as_str(), finished.status), ("", 2));
        assert!(finished.err.contains(cause), "{}", finished.err);
    }
}

#[test]
fn empty_input_is_remarked_on() {
    let finished = feed(&["solve"], "# nothing\n");
    assert_eq!(
        (finished.err.as_str(), finished.status),
        ("ninefold: the input holds no puzzle\n", 0)
    );
}
