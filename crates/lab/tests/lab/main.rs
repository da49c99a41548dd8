//! The lab, as a program that uses it sees it.

mod external;
mod files;
mod harness;
mod released;
mod reports;
mod running;
mod storing;
mod studies;
