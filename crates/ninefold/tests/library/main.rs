//! Tests of the public interface. They form one program, so that they share helpers and link once.

mod budgets;
mod corpus;
mod counting;
mod exact;
mod grids;
mod reading;
mod reference;
mod samples;
mod solvers;
