//! Tests of the public interface. They form one program, so that they share helpers and link once.

mod backtracking;
mod budgets;
mod corpus;
mod counting;
mod exact;
mod faithful;
mod grids;
mod manual;
mod reading;
mod reference;
mod samples;
mod solvers;
mod stochastic;
