//! The least of a grid's equivalents, built row by row.
//!
//! Each *view* of the grid that gives the least rows so far is tried with each row that may come next.
//! Columns that have been blank so far can still swap, so a view leaves their order open. That keeps
//! the views few.

use super::{Classic, Grid, Puzzle, Shape};
use crate::{Error, ErrorKind};

/// Beyond this, a dense grid has millions of views.
const LARGEST_SIDE: usize = 9;
const UNSET: u8 = u8::MAX;

type Row = [u8; LARGEST_SIDE];

#[derive(Clone, Copy)]
struct View {
    /// The grid's column at each place.
    columns: Row,
    /// By digit; 0 until it has come up.
    labels: [u8; 10],
    last_label: u8,
    /// By stack: how many columns at its left may still swap.
    open_columns: [u8; 4],
    /// How many stacks at the left may still swap.
    open_stacks: u8,
    is_transposed: bool,
    last_row: u8,
    used_rows: u16,
}

/// The boxes have `H` rows and `W` columns.
struct Minimiser<const H: usize, const W: usize> {
    /// The grid's rows, and its columns.
    rows: [[Row; LARGEST_SIDE]; 2],
    /// The least form of the row in hand, and the views that give it.
    least: Row,
    views: Vec<View>,
}

impl Puzzle {
    /// The equivalent puzzle that comes first in lexicographic order, with blanks before digits.
    ///
    /// Equivalents differ by relabelling digits, by swapping bands, stacks, or the lines within one,
    /// and, if the boxes are square, by transposing. It is an error if the grid is above 9x9, has
    /// pencil marks or further rules, or has givens that clash. The puzzle need not be proper.
    ///
    /// ```
    /// use ninefold::{Puzzle, Random};
    ///
    /// let puzzle: Puzzle = "1.3..4.22.4..3.1".parse()?;
    /// assert_eq!(puzzle.shuffled(&mut Random::new(1, 0)).canonical()?, puzzle.canonical()?);
    /// # Ok::<(), ninefold::Error>(())
    /// ```
    pub fn canonical(&self) -> Result<Self, Error> {
        let refuse = |rule| Error::unsupported("the canonical form", rule);
        let (classic, shape) = (self.classic().map_err(refuse)?, self.shape());
        if let Some((kind, _)) = self.givens().rule_set().and_then(|rules| rules.iter().next()) {
            return Err(refuse(kind.name));
        } else if shape.side() > LARGEST_SIDE {
            let message = format!("canonical forms go up to 9x9, and this is {shape}");
            return Err(Error::of_kind(ErrorKind::Limit, message));
        } else if self.has_marks() {
            let message = "a puzzle with pencil marks has no canonical form";
            return Err(Error::of_kind(ErrorKind::Unsupported, message));
        } else if let Some(clash) = self.givens().clashes().first() {
            return Err(Error::of_kind(ErrorKind::Clash, clash.to_string()));
        }
        Ok(least_equivalent(classic).into())
    }
}

/// The least equivalent of the givens, which are at most 9x9 and do not clash.
pub(crate) fn least_equivalent(puzzle: Classic) -> Grid {
    let grid = puzzle.givens();
    match (grid.shape().box_height(), grid.shape().box_width()) {
        (3, 3) => Minimiser::<3, 3>::run(grid),
        (2, 2) => Minimiser::<2, 2>::run(grid),
        (2, 3) => Minimiser::<2, 3>::run(grid),
        (3, 2) => Minimiser::<3, 2>::run(grid),
        (2, 4) => Minimiser::<2, 4>::run(grid),
        _ => Minimiser::<4, 2>::run(grid),
    }
}

impl View {
    fn new(is_transposed: bool, shape: Shape) -> Self {
        Self {
            columns: std::array::from_fn(|column| column as u8),
            labels: [0; _],
            last_label: 0,
            open_columns: [shape.box_width() as u8; _],
            open_stacks: shape.box_height() as u8,
            is_transposed,
            last_row: 0,
            used_rows: 0,
        }
    }

    fn with_row(self, row: usize) -> Self {
        Self { last_row: row as u8, used_rows: self.used_rows | 1 << row, ..self }
    }

    #[inline]
    fn label(&mut self, digit: u8) -> u8 {
        let label = &mut self.labels[usize::from(digit)];
        let is_new = u8::from((*label == 0) & (digit != 0));
        self.last_label += is_new;
        *label += is_new * self.last_label;
        *label
    }
}

impl<const H: usize, const W: usize> Minimiser<H, W> {
    const SIDE: usize = H * W;

    fn run(grid: &Grid) -> Grid {
        let mut search = Self { rows: Default::default(), least: [UNSET; _], views: Vec::new() };
        for (cell, &digit) in grid.digits().iter().enumerate() {
            let (row, column) = (cell / Self::SIDE, cell % Self::SIDE);
            (search.rows[0][row][column], search.rows[1][column][row]) = (digit, digit);
        }
        let (mut result, mut earlier) = (Grid::empty(grid.shape()), Vec::new());
        let is_full = !grid.digits().contains(&0);
        for (index, row) in result.digits_mut().chunks_exact_mut(Self::SIDE).enumerate() {
            search.least = [UNSET; _];
            std::mem::swap(&mut earlier, &mut search.views);
            search.views.clear();
            match index {
                0 if is_full => search.least = std::array::from_fn(|place| place as u8 + 1),
                1 if is_full => search.first_rows_of_full_grid(grid.shape()),
                0 => search.first_row(grid.shape()),
                _ => earlier.iter().for_each(|view| search.next_row(view, index)),
            }
            row.copy_from_slice(&search.least[..Self::SIDE]);
        }
        result
    }

    /// Each row that can come first, and whether it is one of the transposed grid.
    fn starts() -> impl Iterator<Item = (bool, usize)> + Clone {
        (0..Self::SIDE * if H == W { 2 } else { 1 }).map(|n| (n >= Self::SIDE, n % Self::SIDE))
    }

    /// The digits of a first row are all new, so only the numbers of them in its stacks count.
    fn first_row(&mut self, shape: Shape) {
        let rows = self.rows;
        let counts = |(is_transposed, row): (bool, usize)| {
            let stacks = rows[usize::from(is_transposed)][row].as_chunks::<W>().0;
            let mut counts: [usize; H] =
                std::array::from_fn(|s| stacks[s].iter().filter(|&&d| d != 0).count());
            counts.sort_unstable();
            counts
        };
        let least = Self::starts().map(counts).min();
        for (is_transposed, row) in Self::starts().filter(|&start| Some(counts(start)) == least) {
            self.add_row(View::new(is_transposed, shape).with_row(row));
        }
    }

    fn next_row(&mut self, view: &View, index: usize) {
        let band = usize::from(view.last_row) / H * H;
        let rows = if index.is_multiple_of(H) { 0..Self::SIDE } else { band..band + H };
        for row in rows.filter(|row| view.used_rows >> row & 1 == 0) {
            self.add_row(view.with_row(row));
        }
    }

    fn add_row(&mut self, mut view: View) {
        let row = self.rows[usize::from(view.is_transposed)][usize::from(view.last_row)];
        let open = usize::from(std::mem::take(&mut view.open_stacks));
        for stack in 0..open {
            if view.columns[stack * W..][..W].iter().all(|&column| row[usize::from(column)] == 0) {
                view.columns.as_chunks_mut::<W>().0.swap(stack, view.open_stacks.into());
                view.open_stacks += 1;
            }
        }
        self.choose_stack(view, &row, 0, open);
    }

    /// Whether a row that agrees with the least so far may go on with this value.
    #[inline]
    fn admits(&mut self, place: usize, value: u8) -> bool {
        if value < self.least[place] {
            self.least[place..].fill(UNSET);
            self.least[place] = value;
            self.views.clear();
        }
        value == self.least[place]
    }

    /// The stacks before `open` were blank until this row.
    fn choose_stack(&mut self, view: View, row: &Row, stack: usize, open: usize) {
        if stack == H {
            return self.views.push(view);
        }
        let has_choice = (view.open_stacks.into()..open).contains(&stack);
        for other in stack..if has_choice { open } else { stack + 1 } {
            let mut view = view;
            view.columns.as_chunks_mut::<W>().0.swap(stack, other);
            let (first, mut blanks) = (stack * W, 0);
            let open_end = first + usize::from(view.open_columns[stack]);
            for place in first..open_end {
                if row[usize::from(view.columns[place])] == 0 {
                    view.columns.swap(place, first + blanks);
                    blanks += 1;
                }
            }
            view.open_columns[stack] = blanks as u8;
            self.choose_columns(view, row, first, open_end, open);
        }
    }

    /// Goes on to the end of the stack. The columns before `open_end` were blank until this row.
    fn choose_columns(
        &mut self,
        mut view: View,
        row: &Row,
        from: usize,
        open_end: usize,
        open: usize,
    ) {
        let stack = from / W;
        for place in from..(stack + 1) * W {
            let digit = row[usize::from(view.columns[place])];
            for other in (place + 1..open_end).filter(|_| digit != 0) {
                let mut view = view;
                view.columns.swap(place, other);
                let label = view.label(row[usize::from(view.columns[place])]);
                if self.admits(place, label) {
                    self.choose_columns(view, row, place + 1, open_end, open);
                }
            }
            if !self.admits(place, view.label(digit)) {
                return;
            }
        }
        self.choose_stack(view, row, stack + 1, open);
    }

    /// Any order of the columns gives a full grid the same first row, so the second row chooses them.
    fn first_rows_of_full_grid(&mut self, shape: Shape) {
        for (is_transposed, first) in Self::starts() {
            let rows = self.rows[usize::from(is_transposed)];
            let mut column_of = [0; 10];
            (0..Self::SIDE)
                .for_each(|column| column_of[usize::from(rows[first][column])] = column as u8);
            for second in (first / H * H..).take(H).filter(|&second| second != first) {
                let view = View::new(is_transposed, shape).with_row(first).with_row(second);
                let view = View { open_columns: [0; _], open_stacks: 0, ..view };
                let sources = rows[second].map(|digit| column_of[usize::from(digit)]);
                self.seat_columns(Seating::EMPTY, 0, &sources, &|seating| {
                    let mut view = View { columns: seating.columns, ..view };
                    for &column in &seating.columns[..Self::SIDE] {
                        view.label(rows[first][usize::from(column)]);
                    }
                    view
                });
            }
        }
    }

    /// A cell of the second row is labelled with the place of its `source`: the column in which the
    /// first row has its digit. So a source with no place yet takes the first one that it can.
    fn seat_columns(
        &mut self,
        seating: Seating<W>,
        place: usize,
        sources: &Row,
        view: &dyn Fn(Seating<W>) -> View,
    ) {
        if place == Self::SIDE {
            return self.views.push(view(seating));
        }
        let columns = match seating.columns[place] {
            UNSET => 0..Self::SIDE as u8,
            column => column..column + 1,
        };
        for column in columns {
            let mut seating = seating;
            if seating.seat(column) == place {
                let label = seating.seat(sources[usize::from(column)]) as u8 + 1;
                if self.admits(place, label) {
                    self.seat_columns(seating, place + 1, sources, view);
                }
            }
        }
    }
}

/// Some columns' places. Stacks, and the columns within one, are seated from the left.
#[derive(Clone, Copy)]
struct Seating<const W: usize> {
    columns: Row,
    /// By column.
    places: Row,
    /// By the grid's stack: the next free place in it.
    next: [u8; 4],
    stacks: u8,
}

impl<const W: usize> Seating<W> {
    const EMPTY: Self =
        Self { columns: [UNSET; _], places: [UNSET; _], next: [UNSET; _], stacks: 0 };

    /// The column's place, which is the first possible one if it has none yet.
    #[inline]
    fn seat(&mut self, column: u8) -> usize {
        let index = usize::from(column);
        if self.places[index] == UNSET {
            let next = &mut self.next[index / W];
            if *next == UNSET {
                (*next, self.stacks) = (self.stacks * W as u8, self.stacks + 1);
            }
            (self.places[index], self.columns[usize::from(*next)]) = (*next, column);
            *next += 1;
        }
        self.places[index].into()
    }
}
