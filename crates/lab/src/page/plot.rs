//! Plots as SVG that stands alone, with the legend below so that it hides no data.

use maud::{Markup, html};
use ninefold::internal::printable;

use super::Axis;
use super::axis::Fitted;

const WIDTH: f64 = 760.0;
const LEFT: f64 = 84.0;
const RIGHT: f64 = WIDTH - 34.0;
const TOP: f64 = 42.0;
const BOTTOM: f64 = 332.0;
const LEGEND_TOP: f64 = BOTTOM + 66.0;
const LEGEND_ROW: f64 = 20.0;
/// A generous width for one character.
const LETTER: f64 = 7.0;
const LONGEST_NAME: usize = 84;

/// Okabe and Ito's colours, which most colour-blind people can tell apart. Dashes then go on.
const COLOURS: [&str; 7] =
    ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#333333"];
const DASHES: [&str; 3] = ["none", "7 4", "2 3"];

#[derive(Clone, Debug)]
pub(crate) struct Plot {
    /// The stem of its file.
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
    /// Chooses the colour and the dashes, so that a solver looks the same in each plot.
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
    /// The look of the first series again, with other dashes, comes after this many.
    pub const COLOURS: usize = COLOURS.len();

    /// Points that no axis could hold are left out.
    pub fn new(name: &str, look: usize, points: impl IntoIterator<Item = Point>) -> Self {
        let points = points.into_iter().filter(|point| point.x.is_finite() && point.y.is_finite());
        Self { name: name.to_owned(), look, points: points.collect() }
    }

    const fn colour(&self) -> &'static str {
        COLOURS[self.look % COLOURS.len()]
    }

    const fn dashes(&self) -> &'static str {
        DASHES[self.look / COLOURS.len() % DASHES.len()]
    }
}

struct Frame {
    x: Fitted,
    y: Fitted,
}

impl Frame {
    fn x(&self, value: f64) -> f64 {
        (10.0 * (LEFT + self.x.place(value) * (RIGHT - LEFT))).round() / 10.0
    }

    fn y(&self, value: f64) -> f64 {
        (10.0 * (BOTTOM - self.y.place(value) * (BOTTOM - TOP))).round() / 10.0
    }

    /// The corners of a line through these points.
    fn corners(&self, points: impl Iterator<Item = [f64; 2]>, style: Style) -> Vec<[f64; 2]> {
        let mut corners: Vec<[f64; 2]> = Vec::new();
        for [x, y] in points {
            if let (Some(&[_, last]), Style::Steps) = (corners.last(), style) {
                corners.push([self.x(x), last]);
            }
            corners.push([self.x(x), self.y(y)]);
        }
        corners.dedup();
        corners
    }
}

fn as_points(corners: &[[f64; 2]]) -> String {
    corners.iter().map(|[x, y]| format!("{x},{y}")).collect::<Vec<_>>().join(" ")
}

impl Plot {
    pub(super) fn svg(&self) -> Markup {
        let points = || self.series.iter().flat_map(|series| &series.points);
        let heights = points().flat_map(|point| point.range.into_iter().flatten().chain([point.y]));
        let frame = Frame { x: self.x.fit(points().map(|point| point.x)), y: self.y.fit(heights) };
        let (legend, rows) = self.legend();
        let (height, title) = (LEGEND_TOP + rows as f64 * LEGEND_ROW, printable(&self.title));
        html! {
            svg xmlns="http://www.w3.org/2000/svg" viewBox={ "0 0 " (WIDTH) " " (height) } width=(WIDTH) height=(height)
                role="img" font-family="system-ui, 'Liberation Sans', sans-serif" font-size="12.5" fill="#1c2330" {
                title { (title) }
                rect width=(WIDTH) height=(height) fill="#fff" {}
                text x="0" y="20" font-size="15" font-weight="bold" { (title) }
                (self.axes(&frame))
                @for series in self.series.iter().rev() { (self.line(series, &frame)) }
                (legend)
            }
        }
    }

    fn axes(&self, frame: &Frame) -> Markup {
        html! {
            g stroke="#e3e6ec" {
                @for (tick, _) in &frame.x.ticks { path d={ "M" (frame.x(*tick)) " " (TOP) "V" (BOTTOM) } {} }
                @for (tick, _) in &frame.y.ticks { path d={ "M" (LEFT) " " (frame.y(*tick)) "H" (RIGHT) } {} }
            }
            path d={ "M" (LEFT) " " (TOP) "V" (BOTTOM) "H" (RIGHT) } fill="none" stroke="#5a6475" {}
            g text-anchor="middle" {
                @for (tick, label) in &frame.x.ticks { text x=(frame.x(*tick)) y=(BOTTOM + 18.0) { (printable(label)) } }
                text x=((LEFT + RIGHT) / 2.0) y=(BOTTOM + 40.0) { (printable(&self.x.title)) }
                text transform={ "translate(13 " ((TOP + BOTTOM) / 2.0) ") rotate(-90)" } { (self.y.title) }
            }
            g text-anchor="end" {
                @for (tick, label) in &frame.y.ticks { text x=(LEFT - 7.0) y=(frame.y(*tick) + 4.0) { (label) } }
            }
        }
    }

    fn line(&self, series: &Series, frame: &Frame) -> Markup {
        let corners =
            frame.corners(series.points.iter().map(|point| [point.x, point.y]), self.style);
        let edge = |side: usize| {
            let ends = series.points.iter().filter_map(|point| Some([point.x, point.range?[side]]));
            frame.corners(ends, self.style)
        };
        let band: Vec<_> = edge(0).into_iter().chain(edge(1).into_iter().rev()).collect();
        html! {
            g stroke=(series.colour()) fill=(series.colour()) {
                title { (printable(&series.name)) }
                @if self.style == Style::Steps && !band.is_empty() {
                    polygon points=(as_points(&band)) stroke="none" opacity="0.13" {}
                }
                polyline points=(as_points(&corners)) fill="none" stroke-width="2" stroke-linejoin="round"
                    stroke-dasharray=(series.dashes()) {}
                @for point in series.points.iter().filter(|_| self.style == Style::Dots) {
                    @if let Some([low, high]) = point.range {
                        path d={ "M" (frame.x(point.x)) " " (frame.y(low)) "m-3 0h6m-3 0V" (frame.y(high)) "m-3 0h6" } opacity="0.7" {}
                    }
                    circle cx=(frame.x(point.x)) cy=(frame.y(point.y)) r="3" fill=[(series.dashes() != "none").then_some("#fff")] {}
                }
            }
        }
    }

    /// With its number of rows.
    fn legend(&self) -> (Markup, usize) {
        let names: Vec<String> = self.series.iter().map(legend_name).collect();
        let longest = names.iter().map(|name| name.chars().count()).max().unwrap_or(0);
        let width = 50.0 + LETTER * longest as f64;
        let columns = (((WIDTH - LEFT) / width) as usize).max(1);
        let legend = html! {
            @for (place, (series, name)) in self.series.iter().zip(&names).enumerate() {
                @let x = LEFT + (place % columns) as f64 * width;
                @let y = LEGEND_TOP + (place / columns) as f64 * LEGEND_ROW;
                path d={ "M" (x) " " (y - 4.0) "h26" } stroke=(series.colour()) stroke-width="2.5" stroke-dasharray=(series.dashes()) {}
                text x=(x + 32.0) y=(y) { (name) }
            }
        };
        (legend, names.len().div_ceil(columns))
    }
}

fn legend_name(series: &Series) -> String {
    let mut name: Vec<char> = printable(&series.name).chars().collect();
    if name.len() > LONGEST_NAME {
        // Sweeps differ at the end.
        name.splice(LONGEST_NAME / 2..name.len() - LONGEST_NAME / 2, ['…']);
    }
    String::from_iter(name) + if series.points.is_empty() { " (none)" } else { "" }
}
