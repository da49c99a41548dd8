//! The released command's options and seeded outputs, which every later release must keep.
//!
//! `data/released/outputs.txt` is a transcript: a call after `$ `, then its standard output and exit
//! status. To pin another call, add its line and run this test with `NINEFOLD_RECORD` set to the
//! path of the released command, which rewrites the transcript.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use serde_json::Value;

use crate::harness::{Folder, run};

fn data(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/released").join(name)
}

/// The lines of a file of `KEY: WORD WORD...`.
fn word_lists(text: &str) -> impl Iterator<Item = (&str, impl Iterator<Item = &str>)> {
    let lines = text.lines().filter(|line| !line.starts_with('#'));
    lines.map(|line| line.split_once(": ").unwrap()).map(|(key, words)| (key, words.split(' ')))
}

#[test]
fn released_options_remain() {
    for (command, options) in word_lists(include_str!("../data/released/options.txt")) {
        let help = run(&[command, "--help"]).out;
        for option in options {
            let names = format!("{} ", option.replace('/', ", "));
            let is_listed = help.lines().map(|line| format!("{} ", line.trim())).any(|line| {
                // An option that had only a long name may have gained a short one.
                line.starts_with(&names)
                    || line.starts_with('-') && line.get(4..).is_some_and(|l| l.starts_with(&names))
            });
            assert!(is_listed, "`ninefold {command}` has lost {option}");
        }
    }
    for option in ["-V", "--version"] {
        assert!(run(&[option]).out.starts_with("ninefold "));
    }
}

#[test]
fn released_values_of_options_remain() {
    for (template, words) in word_lists(include_str!("../data/released/values.txt")) {
        for call in words.map(|word| template.replace('*', word)) {
            // The arguments before `--help` are still checked, and nothing runs.
            let finished = run(&call.split(' ').chain(["--help"]).collect::<Vec<_>>());
            assert_eq!(finished.status, 0, "`ninefold {call}` is refused: {}", finished.err);
        }
    }
    assert_eq!(run(&["solve", "--solver", "exact:nonsense=1", "--help"]).status, 2);
}

#[test]
fn released_outputs_remain() {
    let folder = Folder::new();
    for input in fs::read_dir(data("inputs")).unwrap().map(Result::unwrap) {
        fs::copy(input.path(), folder.0.path().join(input.file_name())).unwrap();
    }
    let transcript = format!("\n{}", fs::read_to_string(data("outputs.txt")).unwrap());
    let cases = transcript.split("\n$ ").skip(1);
    let cases = cases.map(|case| case.split_once('\n').unwrap_or((case, "")));

    if let Ok(program) = env::var("NINEFOLD_RECORD") {
        let record = |(call, _)| format!("$ {call}\n{}\n", output(&program, call, &folder));
        return fs::write(data("outputs.txt"), cases.map(record).collect::<String>()).unwrap();
    }
    let differences: Vec<String> = cases
        .filter_map(|(call, released)| {
            let now = output(env!("CARGO_BIN_EXE_ninefold"), call, &folder);
            Some(format!("$ ninefold {call}\n{}", first_difference(released, &now)?))
        })
        .collect();
    assert!(differences.is_empty(), "released output changed:\n\n{}", differences.join("\n\n"));
}

/// A call's standard output and exit status. After ` => `, a file that the call wrote is shown in
/// place of the output: all of it, the `words` of a picture, or some `columns` of a table.
fn output(program: &str, call: &str, folder: &Folder) -> String {
    let (arguments, view) = call.split_once(" => ").unwrap_or((call, ""));
    let mut command = Command::new(program);
    command.args(arguments.split(' ')).current_dir(&folder.0).env_remove("CLICOLOR_FORCE");
    let finished = command.stdin(Stdio::null()).output().unwrap();
    let file = |name| match fs::read(folder.path(name)) {
        Ok(bytes) => String::from_utf8_lossy(&bytes).into_owned(),
        Err(error) => format!("{name}: {error}\n"),
    };
    let text = match view.split_whitespace().collect::<Vec<_>>()[..] {
        [] => String::from_utf8(finished.stdout).unwrap(),
        [name] => file(name),
        [name, "words"] => shown_words(&file(name)),
        [name, "pages"] => format!("{} pages\n", file(name).matches("/MediaBox").count()),
        [name, "columns", names] => columns(&file(name), names),
        _ => panic!("no such view: {view}"),
    };
    // A carriage return is spelt out, so that no editor or checkout can drop it.
    format!("{}[exit {}]", text.replace('\r', "\\r"), finished.status.code().unwrap())
}

/// The named columns of a table without quoted commas, with its rows sorted.
fn columns(table: &str, names: &str) -> String {
    let rows: Vec<Vec<&str>> = table.lines().map(|line| line.split(',').collect()).collect();
    let place = |name| rows[0].iter().position(|&own| own == name);
    let cut = |row: &Vec<&str>| {
        let cells = names.split(',').map(|name| place(name).map_or("(missing)", |at| row[at]));
        cells.collect::<Vec<_>>().join(",") + "\n"
    };
    let mut lines: Vec<String> = rows[1..].iter().map(cut).collect();
    lines.sort();
    lines.concat()
}

/// The text that HTML or SVG shows. A picture may draw its texts in any order, so each picture
/// becomes one line that counts them.
fn shown_words(markup: &str) -> String {
    let (mut shown, mut picture) = (String::new(), None::<BTreeMap<&str, usize>>);
    for (tag, text) in markup.split('<').filter_map(|piece| piece.split_once('>')) {
        match tag.split_whitespace().next() {
            Some("style" | "script") => continue,
            Some("svg") => picture = Some(BTreeMap::new()),
            Some("/svg") => {
                let counts = picture.take().into_iter().flatten();
                shown.extend(counts.map(|(text, count)| format!("[{text}]x{count}")));
                shown.push('\n');
            }
            _ => {}
        }
        match (text.trim(), &mut picture) {
            ("", _) => {}
            (text, Some(counts)) => *counts.entry(text).or_default() += 1,
            (text, None) => shown += &format!("{text}\n"),
        }
    }
    shown
}

fn first_difference(released: &str, now: &str) -> Option<String> {
    let (mut released, mut now) = (released.lines(), now.lines());
    for number in 1.. {
        match (released.next(), now.next()) {
            (None, None) => break,
            (Some(old), Some(new)) if old == new || gained_only_fields(old, new) => {}
            (old, new) => {
                let [old, new] = [old, new].map(|line| line.unwrap_or("(no such line)"));
                return Some(format!("line {number}\n  released: {old}\n       now: {new}"));
            }
        }
    }
    None
}

/// Whether both lines are JSON objects, and the new one says all that the old one did.
fn gained_only_fields(old: &str, new: &str) -> bool {
    fn keeps(old: &Value, new: &Value) -> bool {
        match (old, new) {
            (Value::Object(old), Value::Object(new)) => {
                old.iter().all(|(key, old)| new.get(key).is_some_and(|new| keeps(old, new)))
            }
            (Value::Array(old), Value::Array(new)) => {
                old.len() == new.len() && old.iter().zip(new).all(|(old, new)| keeps(old, new))
            }
            _ => old == new,
        }
    }
    match (serde_json::from_str(old), serde_json::from_str(new)) {
        (Ok(old @ Value::Object(_)), Ok(new)) => keeps(&old, &new),
        _ => false,
    }
}

#[test]
fn only_new_fields_pass_as_no_difference() {
    let released = r#"{"status":"unique","work":{"restarts":0}}"#;
    let differs = |now| first_difference(released, now).is_some();
    assert!(!differs(r#"{"status":"unique","rules":[],"work":{"restarts":0,"depth":2}}"#));
    assert!(differs(r#"{"status":"unique","work":{"restarts":1}}"#));
    assert!(differs(r#"{"status":"unique"}"#) && differs(""));
}
