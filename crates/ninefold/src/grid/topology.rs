//! What the rules demand, in the few terms that every engine understands.
//!
//! - A *house* has as many cells as there are digits, so it holds each digit exactly once.
//! - A *group* is smaller. Its digits differ, but none need be there, so hidden singles are unsound in it.
//! - A cell may be *restricted* to some of the digits.
//!
//! Cells are indices in reading order. Houses are numbered rows first, then columns, then boxes or
//! regions, then the extra houses of the rules.

use std::sync::OnceLock;

use super::{DigitSet, Lists, Shape};

/// Why the cells of a house or a group must differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Origin {
    Row,
    Column,
    Box,
    Region,
    /// The rule of this name says so.
    Rule(&'static str),
}

/// A cell's place in one of its houses.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Seat {
    pub house: u16,
    pub position: u8,
}

/// A shape and its rules, compiled.
#[derive(Debug)]
pub(crate) struct Topology {
    shape: Shape,
    /// By house and position.
    house_cells: Vec<u16>,
    /// By house. The last houses have none: no rule states them, but they follow from the others.
    house_origins: Vec<Origin>,
    /// By cell, in the order of the houses.
    seats: Lists<Seat>,
    basic_houses: Vec<[u8; 3]>,
    groups: Lists<u16>,
    group_origins: Vec<Origin>,
    group_peers: Lists<u16>,
    restrictions: Option<Box<[DigitSet]>>,
}

impl Topology {
    /// That of a shape with no further rule.
    pub fn of(shape: Shape) -> &'static Self {
        const WIDTHS: usize = Shape::MAX_SIDE + 1;
        static ALL: [[OnceLock<Box<Topology>>; WIDTHS]; WIDTHS / 2 + 1] =
            [const { [const { OnceLock::new() }; _] }; _];
        ALL[shape.box_height()][shape.box_width()]
            .get_or_init(|| Builder::new(shape).finish().into())
    }

    /// The number of houses, with those that are only implied.
    #[inline]
    pub fn house_count(&self) -> usize {
        self.house_cells.len() / self.shape.side()
    }

    /// The cells of all houses, one house after another.
    #[inline]
    pub fn house_cells(&self) -> &[u16] {
        &self.house_cells
    }

    #[inline]
    pub fn house(&self, house: usize) -> &[u16] {
        &self.house_cells[house * self.shape.side()..][..self.shape.side()]
    }

    /// The houses that the rules state, each with its origin.
    #[inline]
    pub fn stated_houses(&self) -> impl Iterator<Item = (&[u16], Origin)> + Clone {
        self.house_cells.chunks_exact(self.shape.side()).zip(self.house_origins.iter().copied())
    }

    pub fn groups(&self) -> impl Iterator<Item = (&[u16], Origin)> + Clone {
        (0..).map(|group| self.groups.get(group)).zip(self.group_origins.iter().copied())
    }

    /// Every set of cells whose digits must differ: the stated houses, and then the groups.
    pub fn distinct_sets(&self) -> impl Iterator<Item = (&[u16], Origin)> + Clone {
        self.stated_houses().chain(self.groups())
    }

    /// By cell: its place in each of its houses.
    #[inline]
    pub const fn seats(&self) -> &Lists<Seat> {
        &self.seats
    }

    /// The number of houses of each cell, if rows, columns and boxes or regions are all that there
    /// is: 3, or 2 in a Latin square. Engines have quicker loops for that case.
    pub fn regular_seats(&self) -> Option<usize> {
        let is_basic = !matches!(self.house_origins.last(), Some(Origin::Rule(_)))
            && self.house_origins.len() == self.house_count();
        (is_basic && self.group_origins.is_empty()).then(|| self.house_count() / self.shape.side())
    }

    /// By cell: its row, its column, and its box or region. A Latin square has the row again.
    #[inline]
    pub fn basic_houses(&self) -> &[[u8; 3]] {
        &self.basic_houses
    }

    /// By cell: the cells that share a group with it, but no stated house.
    #[inline]
    pub const fn group_peers(&self) -> &Lists<u16> {
        &self.group_peers
    }

    /// By cell: the digits that the rules allow there. `None` if no cell is restricted.
    #[inline]
    pub fn restrictions(&self) -> Option<&[DigitSet]> {
        self.restrictions.as_deref()
    }
}

/// Collects what the rules demand.
pub(crate) struct Builder {
    shape: Shape,
    /// The rule that is being compiled.
    origin: Origin,
    /// The cells of the boxes or regions, one after another.
    blocks: (Vec<u16>, Origin),
    extra_cells: Vec<u16>,
    extra_origins: Vec<Origin>,
    implied_cells: Vec<u16>,
    groups: Lists<u16>,
    group_origins: Vec<Origin>,
    restrictions: Option<Box<[DigitSet]>>,
}

impl Builder {
    pub fn new(shape: Shape) -> Self {
        let boxes = (0..shape.side()).filter(|_| shape.has_boxes());
        Self {
            shape,
            origin: Origin::Box,
            blocks: (boxes.flat_map(|number| shape.box_cells(number)).collect(), Origin::Box),
            extra_cells: Vec::new(),
            extra_origins: Vec::new(),
            implied_cells: Vec::new(),
            groups: Lists::default(),
            group_origins: Vec::new(),
            restrictions: None,
        }
    }

    pub const fn shape(&self) -> Shape {
        self.shape
    }

    /// What is added from now on comes from this rule.
    pub const fn begin(&mut self, rule: &'static str) {
        self.origin = Origin::Rule(rule);
    }

    /// Houses that take the place of the boxes: their cells, one region after another.
    pub fn regions(&mut self, cells: &[u16]) {
        self.blocks = (cells.to_vec(), Origin::Region);
    }

    /// These cells, none of them named twice, hold different digits.
    pub fn distinct(&mut self, cells: &[u16]) {
        if cells.len() == self.shape.side() {
            self.extra_cells.extend(cells);
            self.extra_origins.push(self.origin);
        } else if cells.len() > self.shape.side() {
            // There are too few digits. Searching would take for ever to find that out.
            self.restrict(cells[0], DigitSet::default());
            self.add_group(cells);
        } else if cells.len() > 1 {
            self.add_group(cells);
        }
    }

    fn add_group(&mut self, cells: &[u16]) {
        self.groups.push(cells.iter().copied());
        self.group_origins.push(self.origin);
    }

    /// A house that follows from the others. It speeds a search, but no clash is reported in it.
    pub fn implied_house(&mut self, cells: &[u16]) {
        self.implied_cells.extend(cells);
    }

    pub fn restrict(&mut self, cell: u16, digits: DigitSet) {
        let all = || vec![DigitSet::all(self.shape); self.shape.cell_count()].into();
        self.restrictions.get_or_insert_with(all)[usize::from(cell)].0 &= digits.0;
    }

    pub fn finish(self) -> Topology {
        let (shape, side) = (self.shape, self.shape.side());
        let (block_cells, block_origin) = self.blocks;
        let mut house_cells: Vec<u16> = (0..shape.cell_count() as u16).collect();
        (0..side).for_each(|column| house_cells.extend(shape.rectangle([0, column], [side, 1])));
        let blocks = block_cells.len() / side;
        house_cells.extend([block_cells, self.extra_cells, self.implied_cells].concat());
        let basic = [(Origin::Row, side), (Origin::Column, side), (block_origin, blocks)];
        let basic =
            basic.into_iter().flat_map(|(origin, count)| std::iter::repeat_n(origin, count));

        let places = house_cells.chunks_exact(side).zip(0..).flat_map(|(cells, house)| {
            let seat = move |(&cell, position)| (usize::from(cell), Seat { house, position });
            cells.iter().zip(0..).map(seat)
        });
        let seats = Lists::collect(shape.cell_count(), places);
        let basic_houses = |cell| {
            let own = seats.get(cell);
            [0, 1, if blocks > 0 { 2 } else { 0 }].map(|seat| own[seat].house as u8)
        };
        let mut topology = Topology {
            shape,
            house_origins: basic.chain(self.extra_origins).collect(),
            basic_houses: (0..shape.cell_count()).map(basic_houses).collect(),
            house_cells,
            seats,
            groups: self.groups,
            group_origins: self.group_origins,
            group_peers: Lists::default(),
            restrictions: self.restrictions,
        };
        if !topology.group_origins.is_empty() {
            topology.group_peers = list_group_peers(&topology);
        }
        topology
    }
}

fn list_group_peers(topology: &Topology) -> Lists<u16> {
    let cells = topology.shape.cell_count();
    let memberships = topology.groups().zip(0_u32..).flat_map(|((members, _), group)| {
        members.iter().map(move |&cell| (usize::from(cell), group))
    });
    let (groups_of, mut peers) = (Lists::collect(cells, memberships), Lists::default());
    // By cell: the last cell of which it is known to be a peer.
    let mut known_to = vec![usize::MAX; cells];
    for cell in 0..cells {
        let is_stated = |seat: &&Seat| usize::from(seat.house) < topology.house_origins.len();
        for seat in topology.seats.get(cell).iter().filter(is_stated) {
            let house = topology.house(seat.house.into());
            house.iter().for_each(|&peer| known_to[usize::from(peer)] = cell);
        }
        let members = groups_of.get(cell).iter().flat_map(|&g| topology.groups.get(g as usize));
        let is_new =
            |peer: &u16| std::mem::replace(&mut known_to[usize::from(*peer)], cell) != cell;
        peers.push(members.copied().filter(is_new));
    }
    peers
}

#[cfg(test)]
#[test]
fn houses_are_rows_then_columns_then_boxes() {
    let topology = Topology::of(Shape::new(2, 3).unwrap());
    assert_eq!(topology.house(1), [6, 7, 8, 9, 10, 11]);
    assert_eq!(topology.house(6 + 2), [2, 8, 14, 20, 26, 32]);
    assert_eq!(topology.house(12 + 3), [15, 16, 17, 21, 22, 23]);
    assert_eq!(topology.basic_houses()[21], [3, 6 + 3, 12 + 3]);
}
