//! How the records fared: the summary and the exit status.

use std::time::Duration;

use ninefold::{ErrorKind, ReadError, Status};

use super::Exit;
use crate::present::{duration, grouped};

#[derive(Default)]
pub(super) struct Tally {
    statuses: Vec<(Status, u64)>,
    unreadable: u64,
    /// A source could not be read to its end.
    pub input_failed: bool,
    /// The call did not fit some record.
    pub has_refused: bool,
    pub has_fault: bool,
}

impl Tally {
    #[inline]
    pub fn add(&mut self, status: Status) {
        *self.count_of(status) += 1;
    }

    /// Counts a record that the reader could not give, and names its status.
    pub fn add_fault(&mut self, error: &ReadError) -> &'static str {
        if error.kind() == ErrorKind::Unsupported {
            self.add(Status::Unsupported);
            return Status::Unsupported.name();
        }
        self.unreadable += 1;
        "unreadable"
    }

    pub fn absorb(&mut self, other: &Self) {
        for &(status, count) in &other.statuses {
            *self.count_of(status) += count;
        }
        self.unreadable += other.unreadable;
        self.input_failed |= other.input_failed;
        self.has_refused |= other.has_refused;
        self.has_fault |= other.has_fault;
    }

    #[inline]
    fn count_of(&mut self, status: Status) -> &mut u64 {
        let index = self.statuses.iter().take_while(|(known, _)| *known < status).count();
        if self.statuses.get(index).is_none_or(|(known, _)| *known != status) {
            self.statuses.insert(index, (status, 0));
        }
        &mut self.statuses[index].1
    }

    pub fn records(&self) -> u64 {
        self.unreadable + self.statuses.iter().map(|(_, count)| count).sum::<u64>()
    }

    /// `false` if there were records, and none was a puzzle that the command could take.
    pub fn has_read(&self) -> bool {
        let is_taken = |(status, _): &(Status, u64)| *status != Status::Unsupported;
        self.records() == 0 || self.statuses.iter().any(is_taken)
    }

    pub fn exit(&self, answered: &[Status]) -> Exit {
        let has_unsupported =
            self.statuses.iter().any(|(status, _)| *status == Status::Unsupported);
        if self.unreadable > 0 || self.input_failed || self.has_refused || has_unsupported {
            Exit::Error
        } else if !self.has_fault
            && self.statuses.iter().all(|(status, _)| answered.contains(status))
        {
            Exit::Success
        } else {
            Exit::Unanswered
        }
    }

    /// For example `1,465 puzzles in 2.1 ms: 1,464 unique, 1 multiple`.
    pub fn summary(&self, elapsed: Duration, tells_statuses: bool) -> String {
        let time = duration(elapsed);
        let statuses = self.statuses.iter().map(|&(status, count)| (status.name(), count));
        let kinds =
            statuses.chain([("unreadable", self.unreadable)]).filter(|&(_, count)| count > 0);
        match self.records() {
            1 if !tells_statuses => format!("1 puzzle in {time}"),
            records if records == 0 || !tells_statuses => {
                format!("{} puzzles in {time}", grouped(records))
            }
            1 => format!("1 puzzle in {time}: {}", kinds.map(|(name, _)| name).collect::<String>()),
            records => {
                let kinds: Vec<_> =
                    kinds.map(|(name, count)| format!("{} {name}", grouped(count))).collect();
                format!("{} puzzles in {time}: {}", grouped(records), kinds.join(", "))
            }
        }
    }
}
