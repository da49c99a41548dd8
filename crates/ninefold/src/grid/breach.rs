//! Rules that a grid's digits break.

use std::fmt;

use super::{Builder, Cell, Constraint, DigitSet, Grid, RuleSet};
use crate::escape::excerpt;

/// A rule that the filled cells already break, whatever goes into the empty ones, such as a cage
/// whose sum is too high. A repeated digit is a [`Clash`](super::Clash) instead.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Breach {
    rule: &'static str,
    text: Box<str>,
    cells: Vec<Cell>,
}

impl Breach {
    /// The rule's name, such as `cage`.
    pub const fn rule(&self) -> &'static str {
        self.rule
    }

    /// The rule as it is written, such as `cage:7:r1c1r1c2`.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The cells at which it is broken, in reading order. On a long line these may be just two.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }
}

/// Prints as `the rule "thermo:r1c1r1c2r1c3" is broken at r1c2, r1c3`.
impl fmt::Display for Breach {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cells: Vec<String> = self.cells.iter().map(Cell::to_string).collect();
        write!(f, "the rule {} is broken at {}", excerpt(&self.text), cells.join(", "))
    }
}

impl Grid {
    /// Each rule that the digits break, or that can no longer be met, in the order of the rules.
    ///
    /// ```
    /// use ninefold::Puzzle;
    ///
    /// let puzzle: Puzzle = ".21.............+thermo:r1c1r1c2r1c3".parse()?;
    /// let breach = &puzzle.givens().breaches()[0];
    /// assert_eq!(breach.to_string(), r#"the rule "thermo:r1c1r1c2r1c3" is broken at r1c2, r1c3"#);
    /// # Ok::<(), ninefold::Error>(())
    /// ```
    pub fn breaches(&self) -> Vec<Breach> {
        let mut breaches = Vec::new();
        for (name, text, rule) in self.rule_set().into_iter().flat_map(RuleSet::entries) {
            let mut alone = Builder::new(self.shape());
            rule.compile(&mut alone);
            let (restrictions, constraints) = alone.beyond_differences();
            let mut cells: Vec<usize> = self.barred_cells(restrictions).collect();
            let broken = self.broken(constraints).flat_map(|constraint| constraint.cells);
            cells.extend(broken.map(|&cell| usize::from(cell)));
            cells.sort_unstable();
            cells.dedup();
            if !cells.is_empty() {
                let cells = cells.into_iter().map(|cell| self.shape().cell_at(cell)).collect();
                breaches.push(Breach { rule: name, text: text.into(), cells });
            }
        }
        breaches
    }

    /// The number of constraints whose cells are all filled, and do not meet them.
    pub(crate) fn broken_constraints(&self) -> usize {
        let is_filled =
            |own: &Constraint| own.cells.iter().all(|&cell| self.digits()[usize::from(cell)] != 0);
        self.broken(self.topology().constraints().filter(is_filled)).count()
    }

    /// A cell's own digit, or any digit for a blank.
    pub(crate) fn possible(&self, cell: usize) -> DigitSet {
        match self.digits()[cell] {
            0 => DigitSet::all(self.shape()),
            digit => DigitSet::only(digit),
        }
    }

    fn barred_cells(&self, restrictions: Option<&[DigitSet]>) -> impl Iterator<Item = usize> {
        let cells = restrictions.unwrap_or_default().iter().enumerate();
        cells
            .filter(|&(cell, allowed)| self.possible(cell).0 & allowed.0 == 0)
            .map(|(cell, _)| cell)
    }

    fn broken<'a>(
        &self,
        constraints: impl Iterator<Item = Constraint<'a>>,
    ) -> impl Iterator<Item = Constraint<'a>> {
        let mut scratch = Vec::new();
        constraints
            .filter(move |constraint| !constraint.prune(|cell| self.possible(cell), &mut scratch))
    }
}
