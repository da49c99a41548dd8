//! Tests that run the command as a user would.

mod bad_input;
mod books;
mod checking;
mod converting;
mod count;
mod data_sets;
mod drawing;
mod files;
mod harness;
mod inputs;
mod lab;
mod logic;
mod making;
mod observing;
mod released;
mod roads;
mod solve;
mod streams;
mod variants;
