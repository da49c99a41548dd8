//! A plot becomes a drawing of a given width. The legend stands below, so that it hides no data.

use ninefold::internal::printable;

use super::axis::Fitted;
use super::drawing::{Colour, Drawing, Mark, Place};
use super::look::Look;
use super::pdf::{showable, text_width};
use super::wrap::wrap;
use super::{Plot, Series, Style};

const GRID: Colour = [0xe3, 0xe6, 0xec];
const AXES: Colour = [0x5a, 0x64, 0x75];
const LONGEST_NAME: usize = 84;
/// On a curve of steps.
const MARKERS: usize = 6;
/// These two are in sizes of the text.
const ROW: f64 = 1.35;
const SAMPLE_LINE: f64 = 3.2;

/// Where a plot is to be seen. Lengths are in pixels, or in points on paper.
pub(super) struct Medium {
    width: f64,
    /// Between the axes' ends.
    height: f64,
    text_size: f64,
    is_paper: bool,
}

impl Medium {
    pub const SCREEN: Self = Self { width: 760.0, height: 290.0, text_size: 12.5, is_paper: false };
    /// A column is 229 to 252 points wide in the usual styles, where the text then has 8 points or more.
    pub const ONE_COLUMN: Self =
        Self { width: 240.0, height: 120.0, text_size: 8.5, is_paper: true };
    pub const TWO_COLUMNS: Self = Self { width: 495.0, height: 160.0, ..Self::ONE_COLUMN };

    fn shown(&self, text: &str) -> String {
        let mut name: Vec<char> = printable(text).chars().collect();
        if name.len() > LONGEST_NAME {
            // Sweeps differ at the end.
            name.splice(LONGEST_NAME / 2..name.len() - LONGEST_NAME / 2, ['…']);
        }
        let name = String::from_iter(name);
        if self.is_paper { showable(&name) } else { name }
    }

    fn width_of(&self, text: &str) -> f64 {
        // A browser chooses its own font, which may be wider and have more characters.
        let foreign = text.chars().filter(|&symbol| symbol >= '\u{2E80}').count() as f64;
        self.text_size
            * if self.is_paper { text_width(text) } else { 1.12 * text_width(text) + foreign }
    }

    fn widest<'a>(&self, texts: impl IntoIterator<Item = &'a String>) -> f64 {
        texts.into_iter().map(|text| self.width_of(text)).fold(0.0, f64::max)
    }

    fn look(&self, series: &Series) -> Look {
        Look {
            number: series.look,
            width: self.text_size * if self.is_paper { 0.135 } else { 0.16 },
        }
    }
}

struct Layout<'a> {
    medium: &'a Medium,
    x: Fitted,
    y: Fitted,
    left: f64,
    right: f64,
    top: f64,
    bottom: f64,
    marks: Vec<Mark>,
}

impl Plot {
    pub(super) fn draw(&self, medium: &Medium) -> Drawing {
        let points = || self.series.iter().flat_map(|series| &series.points);
        let heights = points().flat_map(|point| point.range.into_iter().flatten().chain([point.y]));
        let (mut x, y) = (self.x.fit(points().map(|point| point.x)), self.y.fit(heights));
        x.ticks.iter_mut().for_each(|(_, label)| *label = medium.shown(label));

        let size = medium.text_size;
        let left = 1.9 * size + medium.widest(y.ticks.iter().map(|(_, label)| label));
        // The last label may stand under the very end of the axis.
        let last = x.ticks.last().filter(|(tick, _)| x.place(*tick) > 0.97);
        let margin = last.map_or(0.0, |(_, label)| medium.width_of(label) / 2.0).max(0.5 * size);
        let (right, top) = (medium.width - margin - 1.0, 0.7 * size);
        let bottom = top + medium.height;
        let mut layout = Layout { medium, x, y, left, right, top, bottom, marks: Vec::new() };
        let below = layout.axes(self);
        for (place, series) in self.series.iter().enumerate().rev() {
            layout.curve(series, self.style, (place as f64 + 0.5) / self.series.len() as f64);
        }
        let height = layout.legend(&self.series, below + 0.4 * size) + 0.4 * size;
        Drawing { width: medium.width, height, text_size: size, marks: layout.marks }
    }
}

impl Layout<'_> {
    fn x(&self, value: f64) -> f64 {
        self.left + self.x.place(value) * (self.right - self.left)
    }

    fn y(&self, value: f64) -> f64 {
        self.bottom - self.y.place(value) * (self.bottom - self.top)
    }

    fn text(&mut self, text: &str, place: Place, anchor: f64) {
        self.marks.push(Mark::Text { text: text.to_owned(), place, anchor, is_vertical: false });
    }

    fn rule(&mut self, corners: Vec<Place>, colour: Colour) {
        let width = self.medium.text_size / 14.0;
        self.marks.push(Mark::Line { corners, colour, width, dashes: Vec::new() });
    }

    /// The answer is the baseline of the last text below them.
    fn axes(&mut self, plot: &Plot) -> f64 {
        let Self { medium, left, right, top, bottom, .. } = *self;
        let size = medium.text_size;
        for (tick, label) in self.y.ticks.clone() {
            let y = self.y(tick);
            self.rule(vec![[left, y], [right, y]], GRID);
            self.text(&label, [left - 0.5 * size, y + 0.35 * size], 1.0);
        }
        let labels: Vec<(f64, String)> =
            self.x.ticks.iter().map(|(tick, label)| (self.x(*tick), label.clone())).collect();
        labels.iter().for_each(|&(x, _)| self.rule(vec![[x, top], [x, bottom]], GRID));
        self.rule(vec![[left, top], [left, bottom], [right, bottom]], AXES);

        let mut below = self.labels(&labels, plot.x.name_at(0.0).is_some());
        for line in wrap(&medium.shown(&plot.x.title), right - left, |text| medium.width_of(text)) {
            below += ROW * size;
            self.text(&line, [(left + right) / 2.0, below], 0.5);
        }
        let (text, place) = (medium.shown(&plot.y.title), [0.95 * size, (top + bottom) / 2.0]);
        self.marks.push(Mark::Text { text, place, anchor: 0.5, is_vertical: true });
        below
    }

    /// Where labels would touch, numbers are thinned out. Names cannot be guessed, so they take turns on
    /// several rows. The answer is the lowest baseline.
    fn labels(&mut self, labels: &[(f64, String)], are_names: bool) -> f64 {
        let (medium, size) = (self.medium, self.medium.text_size);
        let are_apart = |step: &usize| {
            labels.iter().zip(&labels[*step..]).all(|(a, b)| {
                b.0 - a.0 >= (medium.width_of(&a.1) + medium.width_of(&b.1) + size) / 2.0
            })
        };
        let step = (1..labels.len()).find(are_apart).unwrap_or(labels.len()).max(1);
        let (rows, first) = (if are_names { step } else { 1 }, self.bottom + ROW * size);
        for (number, (x, label)) in
            labels.iter().enumerate().filter(|(number, _)| number % step < rows)
        {
            let half = medium.width_of(label) / 2.0;
            let place = [
                x.min(medium.width - half).max(half),
                first + (number % step) as f64 * 1.15 * size,
            ];
            self.text(label, place, 0.5);
        }
        first + (rows - 1) as f64 * 1.15 * size
    }

    /// The corners of a line through these points.
    fn corners(&self, points: impl Iterator<Item = [f64; 2]>, style: Style) -> Vec<Place> {
        let mut corners: Vec<Place> = Vec::new();
        for [x, y] in points {
            if let (Some(&[_, last]), Style::Steps) = (corners.last(), style) {
                corners.push([self.x(x), last]);
            }
            corners.push([self.x(x), self.y(y)]);
        }
        corners.dedup();
        corners
    }

    /// Each series has its own `offset`, from 0 to 1, so that markers on equal curves stay apart.
    fn curve(&mut self, series: &Series, style: Style, offset: f64) {
        let look = self.medium.look(series);
        let corners = self.corners(series.points.iter().map(|point| [point.x, point.y]), style);
        let (Some(&first), Some(&last)) = (corners.first(), corners.last()) else { return };
        let edge = |side: usize| {
            let ends = series.points.iter().filter_map(|point| Some([point.x, point.range?[side]]));
            self.corners(ends, style)
        };
        let (mut marks, mut markers) = (Vec::new(), corners.clone());
        if style == Style::Steps {
            let band: Vec<_> = edge(0).into_iter().chain(edge(1).into_iter().rev()).collect();
            marks.extend(
                (!band.is_empty()).then(|| Mark::Band { corners: band, colour: look.colour() }),
            );
            let spacing = (self.right - self.left) / MARKERS as f64;
            let places = (0..MARKERS).map(|number| self.left + (number as f64 + offset) * spacing);
            let at = |x: f64| [x, corners[corners.partition_point(|corner| corner[0] <= x) - 1][1]];
            markers = places.filter(|x| (first[0]..=last[0]).contains(x)).map(at).collect();
            markers.extend(markers.is_empty().then_some(last));
        } else {
            for point in &series.points {
                let (Some(range), x, cap) = (point.range, self.x(point.x), 1.5 * look.width) else {
                    continue;
                };
                let bar = range
                    .map(|end| self.y(end))
                    .map(|y| [[x, y], [x - cap, y], [x + cap, y], [x, y]]);
                marks.push(look.thin_line(bar.concat()));
            }
        }
        marks.push(look.line(corners));
        self.marks
            .extend(marks.into_iter().chain(markers.into_iter().map(|place| look.marker(place))));
    }

    /// It starts under the baseline `above`, and the answer is its own last one.
    fn legend(&mut self, all: &[Series], mut above: f64) -> f64 {
        let (medium, size) = (self.medium, self.medium.text_size);
        let name = |series: &Series| {
            medium.shown(&series.name) + if series.points.is_empty() { " (none)" } else { "" }
        };
        let names: Vec<String> = all.iter().map(name).collect();
        let (indent, gap) = ((SAMPLE_LINE + 0.5) * size, 1.2 * size);
        let width = (indent + medium.widest(&names) + gap).min(medium.width + gap - 1.0);
        let columns = (((medium.width + gap) / width) as usize).min(all.len()).max(1);
        let start = (medium.width + gap - columns as f64 * width) / 2.0;
        for (row, names) in all.chunks(columns).zip(names.chunks(columns)) {
            let (y, mut lines) = (above + ROW * size, 1);
            for (column, (series, name)) in row.iter().zip(names).enumerate() {
                let (look, x, middle) =
                    (medium.look(series), start + column as f64 * width, y - 0.33 * size);
                self.marks.push(look.line(vec![[x, middle], [x + SAMPLE_LINE * size, middle]]));
                self.marks.push(look.marker([x + SAMPLE_LINE * size / 2.0, middle]));
                let parts = wrap(name, width - indent - gap + 0.01, |text| medium.width_of(text));
                lines = lines.max(parts.len());
                for (number, part) in parts.iter().enumerate() {
                    self.text(part, [x + indent, y + number as f64 * 1.15 * size], 0.0);
                }
            }
            above = y + (lines - 1) as f64 * 1.15 * size;
        }
        above
    }
}
