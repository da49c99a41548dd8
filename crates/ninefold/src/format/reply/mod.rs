//! The final answer in a language model's reply. `docs/data-sets.md` states the rule.
//!
//! Nothing here knows the solution, or asks whether a grid is right. The reply is read from its end,
//! and only as far as is needed: [`line`] finds the stretches of cells on a line, and [`attempts`] joins
//! them into grids.

mod attempts;
mod line;

use std::borrow::Cow;

use attempts::{Attempt, Attempts};

use super::Notation;
use crate::grid::{Grid, Puzzle};

const REASONING_TAGS: [&str; 7] =
    ["think", "thinking", "thought", "reasoning", "reflection", "scratchpad", "analysis"];
/// A reply may list the rows, the columns and the boxes of its answer to check it.
const MOST_CHECKS: usize = 4;
/// The bytes before a grid that may introduce it, and those after a mark that may point back to one.
const CLAUSE: usize = 60;
/// The most bytes that are searched for that clause, past the head of a Markdown table.
const TABLE_HEAD: usize = 500;

/// `None` if there is none, or if it is no grid of the puzzle's size.
pub fn final_answer(reply: &str, puzzle: &Puzzle, notation: Notation) -> Option<Grid> {
    let (text, givens) = (&*without_reasoning(reply), puzzle.givens());
    let is_full = !givens.digits().contains(&0);
    let mut attempts =
        Attempts::new(text, givens, notation).filter(|own| is_full || own.cells != givens.digits());
    let mut last = attempts.next()?;
    if is_withdrawn(&text[last.span.end..]) {
        return None;
    }
    let mut earlier = Vec::new();
    while let Some(reason) = reason_to_pass(&last, text, givens) {
        earlier.extend(attempts.by_ref().take(MOST_CHECKS - earlier.len()));
        let is_meant = |own: &Attempt| match reason {
            Aside::Check => last.is_check_of(own, givens.shape()),
            Aside::Recalled => is_declared(&introduction(text, own)),
        };
        let Some(place) = earlier.iter().position(is_meant) else { break };
        last = earlier.drain(..=place).next_back()?;
    }
    let grid = Grid::from_digits(givens.shape(), &last.cells).ok().filter(|_| last.is_whole)?;
    Some(puzzle.adopt(grid))
}

/// Why a grid may be no new answer.
enum Aside {
    /// It might repeat an earlier one: in part, or by columns or boxes.
    Check,
    /// It is called an earlier attempt.
    Recalled,
}

fn reason_to_pass(attempt: &Attempt, text: &str, givens: &Grid) -> Option<Aside> {
    let words = introduction(text, attempt);
    let has = |cues: &[&str]| cues.iter().any(|cue| words.contains(cue));
    // "First" and "original" also introduce a first row, or work on the original puzzle.
    let is_old = has(&["earlier", "previous", "discarded", "rejected"])
        || ["first ", "original ", "initial "].iter().any(|cue| {
            let nouns = ["attempt", "try", "answer", "guess", "version", "draft", "solution"];
            words.split(cue).skip(1).any(|rest| nouns.iter().any(|noun| rest.starts_with(noun)))
        });
    if has(&["final", "boxed", "<answer"]) {
        return None;
    } else if is_old && !has(&["correct", "fix", "revis", "redo", "new", "again"]) {
        return Some(Aside::Recalled);
    }
    // A grid that has many givens in their places was not listed by columns, so no more need be read.
    let kept = givens
        .digits()
        .iter()
        .zip(&attempt.cells)
        .filter(|(given, cell)| **given != 0 && given == cell)
        .count();
    let is_in_place =
        attempt.is_whole && kept >= givens.shape().side() && kept == givens.clue_count();
    (!is_in_place).then_some(Aside::Check)
}

fn is_declared(introduction: &str) -> bool {
    ["final", "boxed", "answer", "<solution", "\"solution"]
        .iter()
        .any(|cue| introduction.contains(cue))
}

/// The last clause before a grid, in small letters.
fn introduction<'a>(text: &'a str, attempt: &Attempt) -> String {
    let last = |text: &'a str, bytes: usize| {
        &text[text.ceil_char_boundary(text.len().saturating_sub(bytes))..]
    };
    let mut before = last(&text[..attempt.span.start], TABLE_HEAD);
    while let Some((above, _)) = before.rsplit_once('\n').filter(|(_, line)| line.starts_with('|'))
    {
        before = above;
    }
    // A row's letter and a line of the columns' numbers belong to the grid.
    for _ in 0..2 {
        let is_label = |line: &str| line.bytes().filter(u8::is_ascii_alphabetic).count() < 2;
        before =
            before.rsplit_once('\n').filter(|(_, line)| is_label(line)).map_or(before, |own| own.0);
    }
    let before = last(before, CLAUSE);
    let words = before.trim_end_matches(|symbol: char| !symbol.is_alphabetic());
    words.rsplit(['.', ',', ';', '!', '?']).next().unwrap_or("").to_ascii_lowercase()
}

/// Whether the text after the last grid declares something else to be the answer.
fn is_withdrawn(rest: &str) -> bool {
    let rest = rest.to_ascii_lowercase();
    let marks = [
        ("<answer>", "</answer>"),
        ("<final_answer>", "</final_answer>"),
        ("\\boxed{", "}"),
        ("final answer:", ""),
    ];
    marks.into_iter().any(|(opening, closing)| {
        let Some((_, after)) = rest.rsplit_once(opening) else { return false };
        let said = if closing.is_empty() {
            Some(after)
        } else {
            after.split_once(closing).map(|parts| parts.0)
        };
        let said = said.unwrap_or("").trim_matches(|symbol: char| !symbol.is_alphanumeric());
        // A box round one digit is a step in the reasoning.
        said.len() > 2 && !said[..said.floor_char_boundary(CLAUSE)].contains("above")
    })
}

/// A closing tag without its opening one ends reasoning that began in the prompt. An opening tag
/// without its closing one begins reasoning that was cut off.
fn without_reasoning(reply: &str) -> Cow<'_, str> {
    let (mut kept, mut from, mut is_inside) = (String::new(), 0, false);
    for start in memchr::memchr_iter(b'<', reply.as_bytes()) {
        let is_closing = reply[start + 1..].starts_with('/');
        let rest = &reply.as_bytes()[start + 1 + usize::from(is_closing)..];
        let is_tag = |name: &&&str| {
            rest.get(name.len()) == Some(&b'>')
                && rest[..name.len()].eq_ignore_ascii_case(name.as_bytes())
        };
        let Some(name) = REASONING_TAGS.iter().find(is_tag) else { continue };
        match (is_closing, is_inside) {
            (false, false) if !reply[from..start].trim().is_empty() => {
                kept.extend([&reply[from..start], "\n"])
            }
            (true, false) => kept.clear(),
            _ => {}
        }
        (from, is_inside) = (start + name.len() + 2 + usize::from(is_closing), !is_closing);
    }
    let rest = if is_inside { "" } else { &reply[from..] };
    if kept.is_empty() { rest.into() } else { (kept + rest).into() }
}
