//! The tables of one shape. Here and in the techniques, cells and digits count from 0.
//!
//! A *constraint* wants exactly one of its members: a cell one of its digits, and a digit in a
//! house one of its places. Cells come first, so a cell's constraint has the cell's number.

use std::ops::Range;
use std::sync::OnceLock;

use crate::grid::{Shape, Topology, set_bits};

/// A candidate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Mark {
    cell: u16,
    digit: u16,
}

impl Mark {
    pub const fn new(cell: usize, digit: usize) -> Self {
        Self { cell: cell as u16, digit: digit as u16 }
    }

    pub const fn cell(self) -> usize {
        self.cell as usize
    }

    pub const fn digit(self) -> usize {
        self.digit as usize
    }
}

/// Where a box and a line meet, seen from one of them.
#[derive(Clone, Copy)]
pub(super) struct Crossing {
    pub from: usize,
    pub into: usize,
    /// The common cells, as places in each.
    pub in_from: u64,
    pub in_into: u64,
}

pub(crate) struct Layout {
    pub shape: Shape,
    pub side: usize,
    pub cells: usize,
    /// By house and place.
    members: Vec<u16>,
    /// By cell: its box, row and column, each with the cell's place there.
    seats: Vec<[[u8; 2]; 3]>,
    /// By cell: those in its box, then the others in its row and its column.
    peers: Vec<u16>,
    /// From boxes into columns and rows, and then from columns and rows into boxes.
    pub(super) crossings: [Vec<Crossing>; 2],
}

impl Layout {
    pub fn of(shape: Shape) -> &'static Self {
        static LAYOUTS: [[OnceLock<Box<Layout>>; 33]; 33] =
            [const { [const { OnceLock::new() }; 33] }; 33];
        LAYOUTS[shape.box_height()][shape.box_width()].get_or_init(|| Self::new(shape).into())
    }

    fn new(shape: Shape) -> Self {
        let (side, cells) = (shape.side(), shape.cell_count());
        let (mut members, mut seats) = (Vec::new(), vec![[[0; 2]; 3]; cells]);
        let topology = Topology::of(shape);
        for house in 0..topology.house_count() {
            for (place, &cell) in topology.house(house).iter().enumerate() {
                members.push(cell);
                seats[usize::from(cell)][(house / side + 1) % 3] = [house as u8, place as u8];
            }
        }
        let (peers, crossings) = Default::default();
        let mut layout = Self { shape, side, cells, members, seats, peers, crossings };
        layout.peers = (0..cells).flat_map(|cell| layout.list_peers(cell)).collect();
        let (boxes, rows, columns) = (layout.boxes(), layout.rows(), layout.columns());
        layout.crossings = [
            [layout.list_crossings(&boxes, &columns), layout.list_crossings(&boxes, &rows)]
                .concat(),
            [layout.list_crossings(&columns, &boxes), layout.list_crossings(&rows, &boxes)]
                .concat(),
        ];
        layout
    }

    fn list_peers(&self, cell: usize) -> Vec<u16> {
        let [block, row, column] = self.houses(cell);
        let lines = self.house(row).chain(self.house(column));
        let all = self.house(block).chain(lines.filter(|&peer| self.houses(peer)[0] != block));
        all.filter(|&peer| peer != cell).map(|peer| peer as u16).collect()
    }

    fn list_crossings(&self, from: &Range<usize>, into: &Range<usize>) -> Vec<Crossing> {
        let common = |house, other| {
            let places = self.house(house).enumerate();
            places
                .filter(|&(_, cell)| self.houses(cell).contains(&other))
                .map(|(p, _)| 1 << p)
                .sum()
        };
        let pairs = from.clone().flat_map(|from| into.clone().map(move |into| (from, into)));
        let crossing = |(from, into)| Crossing {
            from,
            into,
            in_from: common(from, into),
            in_into: common(into, from),
        };
        pairs.map(crossing).filter(|crossing| crossing.in_from != 0).collect()
    }

    pub const fn rows(&self) -> Range<usize> {
        0..self.side
    }

    pub const fn columns(&self) -> Range<usize> {
        self.side..2 * self.side
    }

    pub const fn boxes(&self) -> Range<usize> {
        2 * self.side..3 * self.side
    }

    /// In the Explainer's order: boxes, columns, rows.
    pub fn all_houses(&self) -> impl Iterator<Item = usize> + use<> {
        self.boxes().chain(self.columns()).chain(self.rows())
    }

    pub fn house(&self, house: usize) -> impl Iterator<Item = usize> + Clone {
        self.members[house * self.side..][..self.side].iter().map(|&cell| cell.into())
    }

    #[inline]
    pub fn cell(&self, house: usize, place: usize) -> usize {
        self.members[house * self.side + place].into()
    }

    /// The cells at these places of a house.
    pub fn cells_at(&self, house: usize, places: u64) -> impl Iterator<Item = usize> + Clone {
        set_bits(places).map(move |place| self.cell(house, place))
    }

    /// A cell's box, row and column.
    #[inline]
    pub fn houses(&self, cell: usize) -> [usize; 3] {
        self.seats[cell].map(|[house, _]| house.into())
    }

    /// The same, each with the cell's place there.
    #[inline]
    pub fn seats(&self, cell: usize) -> [(usize, usize); 3] {
        self.seats[cell].map(|[house, place]| (house.into(), place.into()))
    }

    /// The houses that hold all of these cells, each with their places there.
    pub fn shared_houses(&self, cells: &[usize]) -> impl Iterator<Item = (usize, u64)> {
        (0..3).filter_map(move |kind| {
            let (house, seats) =
                (self.houses(cells[0])[kind], cells.iter().map(|&c| self.seats(c)[kind]));
            let places = seats.map(|(own, place)| (own == house).then(|| 1 << place));
            Some((house, places.sum::<Option<u64>>()?))
        })
    }

    pub fn peers(&self, cell: usize) -> impl Iterator<Item = usize> + Clone {
        let count = 3 * self.side - 1 - self.shape.box_height() - self.shape.box_width();
        self.peers[cell * count..][..count].iter().map(|&peer| peer.into())
    }

    /// Whether two different cells share a house.
    #[inline]
    pub fn sees(&self, a: usize, b: usize) -> bool {
        let (first, second) = (self.houses(a), self.houses(b));
        (a != b) & ((first[0] == second[0]) | (first[1] == second[1]) | (first[2] == second[2]))
    }

    #[inline]
    pub const fn constraint(&self, house: usize, digit: usize) -> usize {
        self.cells + house * self.side + digit
    }

    /// A constraint's house and digit; `None` for a cell's.
    pub fn house_and_digit(&self, constraint: usize) -> Option<(usize, usize)> {
        constraint.checked_sub(self.cells).map(|index| (index / self.side, index % self.side))
    }

    /// Those of a constraint's members that have a bit here.
    pub fn marks(&self, constraint: usize, bits: u64) -> impl Iterator<Item = Mark> + Clone {
        let place = self.house_and_digit(constraint);
        set_bits(bits).map(move |bit| match place {
            Some((house, digit)) => Mark::new(self.cell(house, bit), digit),
            None => Mark::new(constraint, bit),
        })
    }
}
