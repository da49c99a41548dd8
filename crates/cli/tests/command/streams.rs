//! Order, pipes and signals.

use std::io::{BufRead, BufReader, Write};
use std::process::Child;

use crate::harness::*;

#[test]
fn output_is_in_input_order_on_any_number_of_threads() {
    let relabel = |text: &str, shift: u8| -> String {
        let symbol = |byte| if byte == b'.' { byte } else { (byte - b'1' + shift) % 9 + b'1' };
        text.bytes().map(|byte| char::from(symbol(byte))).collect()
    };
    let pair = |number: u32| match (number.wrapping_mul(2_654_435_761) >> 8) % 40 {
        9 => (FOUR_WAYS.to_owned(), "multiple".to_owned()),
        10 => ("?".to_owned(), "unreadable".to_owned()),
        shift => (relabel(ESCARGOT, shift as u8), relabel(SOLUTION, shift as u8)),
    };
    let (input, expected): (Vec<_>, Vec<_>) = (0..20_000).map(pair).unzip();
    for threads in ["1", "2", "7"] {
        let finished = feed(&["solve", "--threads", threads], input.join("\n"));
        assert!(finished.out.lines().eq(&expected), "{threads}");
    }
}

/// Writes a line, and reads a line, with the pipe still open.
fn ask(child: &mut Child, question: &str) -> String {
    child.stdin.as_mut().unwrap().write_all(question.as_bytes()).unwrap();
    let mut answer = String::new();
    BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut answer).unwrap();
    answer.trim_end().to_owned()
}

#[test]
fn a_waiting_program_gets_each_answer() {
    for (command, answer) in [("solve", SOLUTION), ("count", "1")] {
        let mut child = start(&[command]);
        assert_eq!(ask(&mut child, "?\n"), "unreadable");
        assert_eq!(ask(&mut child, &format!("{ESCARGOT}\r\n")), answer);
        assert_eq!(ask(&mut child, &format!("{ESCARGOT}\n{}", &ESCARGOT[..9])), answer);
        assert_eq!(ask(&mut child, &format!("{}\n", &ESCARGOT[9..])), answer);
        assert_eq!(finish(child).status, 2);
    }
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let mut child = start(&["count", "--list", "--limit", "1000000000000"]);
    assert_eq!(ask(&mut child, &lines(&[&".".repeat(81)])).len(), 81);
    drop(child.stdout.take());
    let finished = finish(child);
    assert_eq!((finished.err.as_str(), finished.status), ("", 0));
}

#[cfg(unix)]
#[test]
fn ctrl_c_stops_a_busy_program_and_an_idle_one() {
    for more in ["", &".".repeat(81)] {
        let mut child = start(&["count", "--limit", "1000000000000"]);
        assert_eq!(ask(&mut child, &lines(&[ESCARGOT, more])), "1");
        let _open_pipe = child.stdin.take();
        let signal = format!("kill -INT {}", child.id());
        assert!(std::process::Command::new("sh").args(["-c", &signal]).status().unwrap().success());
        let finished = finish(child);
        assert!(
            finished.status == 130 && finished.err.contains("interrupted after"),
            "{}",
            finished.err
        );
    }
}
