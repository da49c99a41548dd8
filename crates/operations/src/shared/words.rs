//! Numbers, lists and statuses in sentences.

use std::fmt::Display;

use ninefold::Status;

/// The first few of some items, and how many more there are.
pub fn abridged(items: &[impl Display], most: usize, separator: &str) -> String {
    let shown: Vec<String> = items.iter().take(most).map(ToString::to_string).collect();
    match items.len() - shown.len() {
        0 => shown.join(separator),
        more => format!("{}{separator}and {more} more", shown.join(separator)),
    }
}

/// A number with commas between its thousands.
pub fn grouped(number: u64) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// Such as "1 puzzle" or "2,000 puzzles".
pub fn counted(count: impl TryInto<u64>, noun: &str) -> String {
    let count = count.try_into().unwrap_or(u64::MAX);
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

/// Why an explanation with this status does not get to the solution.
pub const fn status_sentence(status: Status) -> Option<&'static str> {
    match status {
        Status::Multiple => Some("This puzzle has more than one solution."),
        Status::Impossible => Some("This puzzle has no solution."),
        Status::Invalid => Some("This puzzle's givens clash."),
        Status::Unknown => Some("The techniques stalled, or the time ran out."),
        _ => None,
    }
}
