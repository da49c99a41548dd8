//! The one list of the operations on a puzzle.

/// Hands the list to another macro. From it come JavaScript's methods, their declarations with these
/// comments, and the names that Python's `_native.call` takes.
#[macro_export]
macro_rules! with_operations {
    ($user:ident) => {
        $user! {
            /// Solves, and proves the solution unique if the solver can. No solution is a status, not an error.
            solve: $crate::solve::Solve,
            /// Counts solutions, up to a limit.
            count: $crate::count::CountSolutions,
            /// The digits that some solution has in each cell.
            candidates: $crate::candidates::FindCandidates,
            /// Rates on Sudoku Explainer's scale.
            rate: $crate::rate::Rate,
            /// The next step from a player's position, or what is wrong already.
            hint: $crate::explain::Hint,
            /// Every step to the solution.
            explain: $crate::explain::Explain,
            /// What is wrong with a puzzle or a player's work, and what would mend it.
            check: $crate::check::Check,
            /// The givens and the rules that a proper puzzle could do without.
            needless: $crate::needless::FindNeedless,
            /// Finds the final answer in a language model's reply, and judges it.
            score: $crate::score::ScoreReply,
            /// The least of a puzzle's equivalents; up to 9x9.
            canonical: $crate::canonical::Canonical,
            /// A random equivalent.
            shuffle: $crate::shuffle::Shuffle,
            /// The puzzle in another program's format.
            convert: $crate::convert::Convert,
            /// A position in each form, with what a board shows of it.
            describe: $crate::describe::Describe,
            /// An SVG picture.
            draw: $crate::draw::Draw,
        }
    };
}
