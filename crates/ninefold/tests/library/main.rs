//! Tests of the public interface. They form one program, so that they share helpers and link once.

mod backtracking;
mod budgets;
mod corpus;
mod counting;
mod diagnosing;
mod equivalents;
mod exact;
mod explaining;
mod faithful;
mod formats;
mod games;
mod generating;
mod grids;
mod hodoku;
mod layers;
mod manual;
mod rating;
mod reading;
mod reference;
mod rules;
mod samples;
mod solvers;
mod soundness;
mod stochastic;
mod untidy;
mod writing;
