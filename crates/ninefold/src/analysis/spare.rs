//! The givens and the rules that a proper puzzle could do without.

use super::examine;
use crate::grid::{Candidate, Puzzle};
use crate::run::{Options, Run, Status};

/// The result of [`Puzzle::spare_parts`].
pub struct SpareParts {
    /// The lists are empty unless it is unique.
    pub status: Status,
    /// `false` if time ran out.
    pub is_complete: bool,
    /// Any one of these could go.
    pub givens: Vec<Candidate>,
    /// Likewise; each as it is written.
    pub rules: Vec<String>,
}

impl Puzzle {
    /// Finds each given and each rule without which the solution is still the only one. The timeout is
    /// for all of it.
    #[doc(hidden)]
    pub fn spare_parts(&self, options: &Options) -> SpareParts {
        let options = Run::start(options, 0).inner_options().threads(1);
        let whole = examine(self, &options);
        let (status, mut is_complete) = (whole.status(), whole.status() != Status::Unknown);
        let (mut givens, mut rules) = (Vec::new(), Vec::new());
        if let Some(solution) = whole.solution().filter(|_| status == Status::Unique) {
            // Beside a negative rule, a puzzle without one of its dots can have another solution.
            let mut is_as_good = |other: &Puzzle| {
                let outcome = examine(other, &options);
                is_complete &= outcome.status() != Status::Unknown;
                outcome.status() == Status::Unique
                    && outcome.solution().is_some_and(|own| own.digits() == solution.digits())
            };
            for cell in self.shape().cells() {
                let Some(digit) = self.givens().get(cell) else { continue };
                let mut fewer = self.clone();
                fewer.givens_mut().set(cell, None).expect("the cell is of this grid");
                givens.extend(is_as_good(&fewer).then(|| Candidate::new(cell, digit)));
            }
            for (text, others) in self.without_each_rule() {
                rules.extend(is_as_good(&others).then(|| text.to_owned()));
            }
        }
        SpareParts { status, is_complete, givens, rules }
    }
}
