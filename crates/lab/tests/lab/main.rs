//! The lab, as a program that uses it sees it.

mod external;
mod files;
mod growing;
mod harness;
mod own;
mod paper;
mod released;
mod reports;
mod running;
mod storing;
mod studies;
mod tuning;
