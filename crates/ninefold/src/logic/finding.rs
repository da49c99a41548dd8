//! What a technique finds, and how that becomes a [`Step`].

use super::board::Board;
use super::layout::Mark;
use super::step::Step;
use super::story::{Story, Words};
use super::technique::Technique;

/// A step, not yet put into words.
pub(crate) struct Finding {
    pub technique: Technique,
    /// The rating, in tenths.
    pub tenths: u8,
    pub(super) placement: Option<Mark>,
    pub(super) eliminations: Vec<Mark>,
    /// For use inside a chain: constraints that must have no members but these.
    pub(super) premises: Vec<(usize, u64)>,
    /// For use inside a chain, if this is a chain too: its complexity, and a hash of its links.
    pub(super) weight: Option<(u32, u64)>,
    pub(super) tell: Box<dyn Fn(&Words) -> Story>,
}

impl Finding {
    pub(super) fn removing(
        technique: Technique,
        eliminations: Vec<Mark>,
        tell: impl Fn(&Words) -> Story + 'static,
    ) -> Self {
        let (tenths, premises, tell) = (technique.tenths(), Vec::new(), Box::new(tell));
        Self { technique, tenths, placement: None, eliminations, premises, weight: None, tell }
    }

    pub(super) fn placing(
        technique: Technique,
        mark: Mark,
        tell: impl Fn(&Words) -> Story + 'static,
    ) -> Self {
        Self { placement: Some(mark), ..Self::removing(technique, Vec::new(), tell) }
    }

    pub const fn is_usable(&self) -> bool {
        self.placement.is_some() || !self.eliminations.is_empty()
    }

    /// The candidates of an earlier position that must be gone for this step to hold.
    pub(super) fn needs_off(&self, earlier: &Board) -> impl Iterator<Item = Mark> {
        self.premises.iter().flat_map(|&(constraint, left)| earlier.marks_but(constraint, left))
    }

    pub fn apply(&self, board: &mut Board) {
        self.eliminations.iter().for_each(|&mark| board.eliminate(mark));
        self.placement.iter().for_each(|&mark| board.place(mark));
    }

    /// `words` must be those of the position in which this was found.
    pub fn to_step(&self, words: &Words) -> Step {
        let story = (self.tell)(words);
        let effect = match self.placement {
            Some(mark) => words.claim(mark, true),
            None => format!("remove {}", words.removals(&self.eliminations)),
        };
        let candidates = |marks: &[Mark]| {
            let mut candidates: Vec<_> = marks.iter().map(|&mark| words.candidate(mark)).collect();
            candidates.sort_unstable();
            candidates.dedup();
            candidates
        };
        let area = |houses: &[usize]| {
            let in_houses = houses.iter().flat_map(|&house| words.board.layout.house(house));
            in_houses.map(|cell| words.cell(cell)).collect::<Vec<_>>()
        };
        let (mut focus_cells, mut shaded) = (area(&story.focus_houses), area(&story.houses));
        let of_clue = story.cells.iter().map(|&cell| words.cell(cell));
        // The cells at the end of a chain would give it away.
        focus_cells.extend(of_clue.clone().filter(|_| story.chains.is_empty()));
        shaded.extend(of_clue);
        shaded.sort_unstable();
        shaded.dedup();
        Step {
            technique: self.technique,
            tenths: self.tenths,
            focus: format!("Look at {}.", story.focus),
            focus_cells,
            area: shaded,
            text: format!("{} So {effect}.", story.reason),
            houses: story.houses.iter().map(|&house| words.house(house)).collect(),
            pattern: candidates(&story.pattern),
            extras: candidates(&story.extras),
            chains: story.chains,
            placements: candidates(self.placement.as_slice()),
            eliminations: candidates(&self.eliminations),
        }
    }
}
