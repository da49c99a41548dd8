//! A plot as data.

use super::{Axis, Cell, Figure, Table, Unit};

#[derive(Clone, Debug)]
pub(crate) struct Plot {
    /// The stem of its files.
    pub name: String,
    pub title: String,
    pub caption: String,
    pub x: Axis,
    pub y: Axis,
    pub style: Style,
    pub series: Vec<Series>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Style {
    /// A value holds until the next point; ranges are a band.
    Steps,
    /// Dots joined by lines; ranges are bars.
    Dots,
}

#[derive(Clone, Debug)]
pub(crate) struct Series {
    pub name: String,
    /// Chooses the colour, the dashes and the marker, so that a solver looks the same in each plot.
    pub look: usize,
    pub points: Vec<Point>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Point {
    pub x: f64,
    pub y: f64,
    pub range: Option<[f64; 2]>,
}

impl Series {
    /// The first look's colour comes again after this many, with other dashes and a hollow marker.
    pub const COLOURS: usize = 7;

    /// Points that no axis could hold are left out.
    pub fn new(name: &str, look: usize, points: impl IntoIterator<Item = Point>) -> Self {
        let points = points.into_iter().filter(|point| point.x.is_finite() && point.y.is_finite());
        Self { name: name.to_owned(), look, points: points.collect() }
    }
}

impl Plot {
    /// A row for each point, for those who draw their own.
    pub(super) fn data(&self) -> Table {
        let rows = self.series.iter().flat_map(|series| {
            series.points.iter().map(|point| {
                let x = self.x.name_at(point.x).map_or(Unit::Number.of(point.x).into(), Cell::from);
                let y = Figure { interval: point.range, ..Unit::Number.of(point.y) };
                vec![series.name.as_str().into(), x, y.into()]
            })
        });
        Table::new(&self.name, &self.title, ["Series", &self.x.title, &self.y.title]).rows(rows)
    }
}
