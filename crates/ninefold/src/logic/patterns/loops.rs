//! Unique rectangles and loops. Take cells that all allow two digits, such that each house has none
//! or two of them, an odd one and an even one. If they held just those digits, the two could swap.
//! So with a single solution, one of the cells' *extra* candidates is right.

use super::choices::{choose, narrow};
use super::subsets::Subset;
use crate::grid::set_bits;
use crate::logic::board::{Board, is_pair, is_several, is_single, lowest};
use crate::logic::finding::Finding;
use crate::logic::layout::Mark;
use crate::logic::scan::{Flow, GO_ON, Scan};
use crate::logic::story::{Story, Words};
use crate::logic::technique::Technique::{UniqueLoop, UniqueRectangle};

pub fn find(scan: &mut Scan) -> Flow {
    let board = scan.board;
    let wants_loops = scan.wanted.contains(UniqueLoop) && UniqueLoop.applies_to(board.layout.shape);
    let longest = if wants_loops { usize::MAX } else { 4 };
    let mut walk =
        Walk { board, pair: 0, longest, cells: Vec::new(), parities: [0; 48], loops: Vec::new() };
    for start in (0..board.layout.cells).filter(|&cell| is_pair(board.digits(cell))) {
        walk.pair = board.digits(start);
        walk.visit(start, None, 2, 0);
    }
    let mut found = Vec::new();
    for deadly in
        walk.loops.iter().filter(|l| l.cells.len() > 4 || scan.wanted.contains(UniqueRectangle))
    {
        deadly.examine(scan, &mut found);
    }
    // The Explainer compares its ratings unrounded.
    found.sort_by_key(|(rating, kind, _)| (rating.to_bits(), *kind));
    scan.report_all(found.into_iter().map(|(_, _, finding)| finding))
}

struct Walk<'a> {
    board: &'a Board,
    pair: u64,
    longest: usize,
    cells: Vec<usize>,
    /// By house: a bit if it holds an even cell of the walk, and another for an odd one.
    parities: [u8; 48],
    loops: Vec<Loop>,
}

impl Walk<'_> {
    /// There may be `spare` more cells with extras, or any number while all extras are one digit.
    fn visit(&mut self, cell: usize, last_kind: Option<usize>, spare: i32, mut extras: u64) {
        let (board, houses, parity) =
            (self.board, self.board.layout.houses(cell), 1 << (self.cells.len() % 2));
        let [a, b] = [lowest(self.pair), self.pair.ilog2() as usize];
        let places = houses.map(|house| board.places(house, a) & board.places(house, b));
        let is_open =
            |kind: usize| is_several(places[kind]) & (self.parities[houses[kind]] & parity == 0);
        if self.cells.len() == self.longest || !(is_open(0) & is_open(1) & is_open(2)) {
            return;
        }
        self.cells.push(cell);
        houses.iter().for_each(|&house| self.parities[house] ^= parity);
        for (kind, house) in
            houses.into_iter().enumerate().filter(|&(kind, _)| Some(kind) != last_kind)
        {
            for next in board.layout.cells_at(house, places[kind]) {
                if next == self.cells[0] && self.cells.len() >= 4 {
                    self.close();
                } else if !self.cells.contains(&next) {
                    // As in the Explainer, the extras of cells that were tried and left still count.
                    let own = board.digits(next) & !self.pair;
                    extras |= own;
                    if own == 0 || is_single(extras) || spare > 0 {
                        self.visit(next, Some(kind), spare - i32::from(own != 0), extras);
                    }
                }
            }
        }
        houses.iter().for_each(|&house| self.parities[house] ^= parity);
        self.cells.pop();
    }

    fn close(&mut self) {
        if self.parities.iter().all(|&parities| parities == 0 || parities == 3) {
            let is_same = |known: &Loop| {
                known.pair == self.pair
                    && known.cells.len() == self.cells.len()
                    && known.cells.iter().all(|cell| self.cells.contains(cell))
            };
            if !self.loops.iter().any(is_same) {
                self.loops.push(Loop { pair: self.pair, cells: self.cells.clone() });
            }
        }
    }
}

#[derive(Clone)]
struct Loop {
    pair: u64,
    cells: Vec<usize>,
}

/// Findings, each with its unrounded rating and its type.
type Found = Vec<(f64, u8, Finding)>;

impl Loop {
    /// `end` says what follows, now that an extra must be right.
    fn add(
        &self,
        found: &mut Found,
        (kind, surcharge): (u8, usize),
        removed: Vec<Mark>,
        end: impl Fn(&Words, &mut Story) -> String + 'static,
    ) {
        if removed.is_empty() {
            return;
        }
        let (technique, base) = match self.cells.len() {
            4 => (UniqueRectangle, 4.5),
            6 => (UniqueLoop, 4.5 + 0.1),
            8 => (UniqueLoop, 4.5 + 0.2),
            _ => (UniqueLoop, 4.5 + 0.3 + 0.2),
        };
        let (rating, deadly) = (base + surcharge as f64 * 0.1, self.clone());
        let finding = Finding::removing(technique, removed, move |words| {
            let mut story = deadly.story(words);
            let end = end(words, &mut story);
            Story { reason: format!("{} {end}", story.reason), ..story }
        });
        found.push((rating, kind, Finding { tenths: (rating * 10.0).round() as u8, ..finding }));
    }

    fn story(&self, words: &Words) -> Story {
        let (cells, pair) =
            (words.cells(self.cells.iter().copied(), "and"), words.digits(self.pair, "and"));
        let marks = self.cells.iter().flat_map(|&cell| words.board.marks(cell));
        let (pattern, extras) = marks.partition(|mark| self.pair >> mark.digit() & 1 == 1);
        Story {
            focus: format!("the cells that allow both {pair}"),
            reason: format!(
                "If {cells} held only {pair}, those could swap, and the puzzle would have two solutions."
            ),
            pattern,
            extras,
            ..Story::default()
        }
    }

    fn examine(&self, scan: &Scan, found: &mut Found) {
        let board = scan.board;
        let roofs: Vec<usize> =
            self.cells.iter().copied().filter(|&cell| board.digits(cell) != self.pair).collect();
        let extras = roofs.iter().fold(0, |extras, &cell| extras | board.digits(cell)) & !self.pair;
        match roofs[..] {
            [] => {}
            [roof] => {
                self.add(found, (1, 0), board.marks_but(roof, extras).collect(), move |words, _| {
                    format!("Only {} can hold anything else.", words.cell(roof))
                })
            }
            _ if is_single(extras) => self.add(
                found,
                (2, 0),
                board.seen_by_all(&roofs, lowest(extras)),
                move |words, story| {
                    let (cells, digit) =
                        (words.cells_of(&story.extras, "or"), words.digits(extras, ""));
                    format!("Then {cells} is {digit}, and no cell that sees them all can be.")
                },
            ),
            _ => {}
        }
        if let Ok(roofs) = <[usize; 2]>::try_from(roofs) {
            for size in (extras.count_ones() as usize..=7).filter(|_| !is_single(extras)) {
                for (house, places) in board.layout.shared_houses(&roofs) {
                    let (roof, blanks) = (
                        Subset { house, places, digits: extras },
                        board.missing(house).count_ones() as usize,
                    );
                    if 2 * size <= blanks || !scan.skips_complements {
                        self.with_naked_set(board, roof, size, found);
                    }
                    if 2 * size < blanks {
                        self.with_hidden_set(board, roof, size, found);
                    }
                }
            }
            self.with_strong_link(board, roofs, found);
        }
    }

    /// Type 3. The two cells with extras act as one cell that holds an extra.
    fn with_naked_set(&self, board: &Board, roof: Subset, size: usize, found: &mut Found) {
        let options = |place| board.digits(board.layout.cell(roof.house, place));
        let open = narrow((0..board.layout.side).map(options), size) & !roof.places;
        let common =
            set_bits(roof.places).fold(roof.digits, |digits, place| digits & options(place));
        let _ = choose(&options, open, (size - 1, size), (0, common), &mut |places, digits| {
            if digits.count_ones() as usize == size && roof.digits & !digits == 0 {
                let removed =
                    Subset { places: places | roof.places, digits, ..roof }.outside(board);
                let others = Subset { places, digits, ..roof };
                self.add(found, (3, size - 1), removed, move |words, story| {
                    with_others(words, story, roof, others)
                });
            }
            GO_ON
        });
    }

    /// Type 3. The two cells with extras have room for only one of the pair.
    fn with_hidden_set(&self, board: &Board, roof: Subset, size: usize, found: &mut Found) {
        let first = 1 << lowest(roof.places);
        let options = |digit| match board.places(roof.house, digit) {
            places if places & roof.places != 0 => places & !roof.places | first,
            places => places,
        };
        let start = set_bits(self.pair).fold(0, |places, digit| places | options(digit));
        let open = board.missing(roof.house) & !roof.digits & !self.pair;
        let _ = choose(
            &options,
            open,
            (size - 2, size),
            (self.pair, start),
            &mut |digits, places| {
                let others = Subset { places: places & !first, digits, ..roof };
                if places.count_ones() as usize == size {
                    self.add(found, (3, size - 2), others.intruders(board), move |words, story| {
                    story.houses.push(roof.house);
                    story.pattern.extend(others.marks(words.board));
                    let cells = |places, joint| words.cells(words.board.layout.cells_at(roof.house, places), joint);
                    format!(
                        "Then {} have room for at most one of {}. In {}, the rest of those digits must fill {}.",
                        cells(roof.places, "and"), words.digits(digits, "and"), words.house(roof.house), cells(others.places, "and")
                    )
                });
                }
                GO_ON
            },
        );
    }

    /// Type 4. One of the two cells with extras holds one digit of the pair, so neither holds the other.
    fn with_strong_link(&self, board: &Board, roofs: [usize; 2], found: &mut Found) {
        let link = |digit| {
            let mut houses = board.layout.shared_houses(&roofs);
            houses
                .find(|&(house, places)| board.places(house, digit) == places)
                .map(|(house, _)| (digit, house))
        };
        if let Some((digit, house)) = set_bits(self.pair).find_map(link) {
            let other = lowest(self.pair & !(1 << digit));
            self.add(found, (4, 0), roofs.map(|cell| Mark::new(cell, other)).to_vec(), move |words, story| {
                story.houses.push(house);
                let (house, cells) = (words.house(house), words.cells(roofs, "or"));
                format!("In {house}, {} fits only in {cells}, and the other of the two must not be {}.", words.digit(digit), words.digit(other))
            });
        }
    }
}

/// The end of a story in which one of the `roof`'s extras completes a naked subset.
pub(super) fn with_others(
    words: &Words,
    story: &mut Story,
    roof: Subset,
    others: Subset,
) -> String {
    story.houses.push(roof.house);
    story.extras.extend(others.marks(words.board));
    let cells = |places, joint| words.cells(words.board.layout.cells_at(roof.house, places), joint);
    format!(
        "Then {} is {}. Together with {}, that uses up {} in {}.",
        cells(roof.places, "or"),
        words.digits(roof.digits, "or"),
        cells(others.places, "and"),
        words.digits(others.digits, "and"),
        words.house(roof.house)
    )
}
