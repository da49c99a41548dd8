//! Where the grids and their captions stand on a book's pages. Lengths are in points.

use super::scene::{Figure, Layer, Page, Point};
use super::style::{Anchor, Colour, Style};
use super::wrap::{Measure, paragraph};
use crate::analysis::Grade;

/// The distance between a caption's lines, in units of its size.
const LEADING: f32 = 1.3;
const GRADES: usize = Grade::Extreme as usize + 1;

/// Pages of puzzles, or of answers.
pub(super) struct Section {
    pub plan: Plan,
    pub pages: usize,
    /// By entry: the lines under its grid.
    pub captions: Vec<Vec<String>>,
}

/// How grids share a page.
#[derive(Clone, Copy)]
pub(super) struct Plan {
    pub columns: usize,
    pub rows: usize,
    /// The type size of the number above a grid.
    pub number_size: f32,
    pub caption_size: f32,
    /// The least distance between two grids side by side.
    pub gap: f32,
    /// The top left corner of the part of the page that the grids share, and its size.
    pub corner: Point,
    pub size: Point,
}

impl Plan {
    pub const fn per_page(&self) -> usize {
        self.columns * self.rows
    }

    fn row_height(&self) -> f32 {
        self.size[1] / self.rows as f32
    }

    /// From the foot of a grid to the base line of its caption's line with this number, from 1.
    pub fn depth(&self, line: usize) -> f32 {
        if line == 0 { 0.0 } else { self.caption_size * (0.3 + LEADING * line as f32) }
    }

    /// The width of a grid with so many lines under it.
    pub fn grid_width(&self, lines: usize) -> f32 {
        let gaps = (self.columns - 1) as f32 * self.gap;
        let height = self.row_height() - self.number_size * 1.5 - self.gap * 0.7;
        f32::min((self.size[0] - gaps) / self.columns as f32, height - self.depth(lines))
    }
}

impl Section {
    /// Each grid comes with its caption's sentences, and the least width that it needs. The error is the index
    /// of a grid that has less.
    pub fn new<S: AsRef<[String]>>(
        grids: impl IntoIterator<Item = (S, f32)>,
        plan: Plan,
        measure: &Measure,
    ) -> Result<Self, usize> {
        let mut captions = Vec::new();
        for (sentences, least_width) in grids {
            let lines =
                paragraph(sentences.as_ref(), plan.caption_size, plan.grid_width(0), measure);
            if plan.grid_width(lines.len()) < least_width {
                return Err(captions.len());
            }
            captions.push(lines);
        }
        Ok(Self { plan, pages: captions.len().div_ceil(plan.per_page()), captions })
    }

    /// For each grid on a page: its entry's index, its top left corner, and its width.
    pub fn places(&self, page: usize) -> impl Iterator<Item = (usize, Point, f32)> + use<> {
        let (plan, first) = (self.plan, page * self.plan.per_page());
        let indices = first..self.captions.len().min(first + plan.per_page());
        // The longest caption decides, so that a page's grids are alike.
        let lines = self.captions[indices.clone()].iter().map(Vec::len).max().unwrap_or(0);
        let (width, full_width) = (plan.grid_width(lines), plan.grid_width(0));
        let (columns, gaps) = (plan.columns as f32, (plan.columns - 1) as f32);
        let spare = plan.size[0] - columns * full_width;
        let gap = f32::min(spare / gaps.max(1.0), 2.0 * plan.gap);
        let left = plan.corner[0] + (spare - gaps * gap + full_width - width) / 2.0;
        let free = plan.row_height() - width - plan.depth(lines);
        let top = plan.corner[1] + (free + plan.number_size * 1.5) / 2.0;
        indices.map(move |index| {
            let (row, column) = ((index - first) / plan.columns, (index - first) % plan.columns);
            let x = left + column as f32 * (full_width + gap);
            (index, [x, top + row as f32 * plan.row_height()], width)
        })
    }

    /// Writes a grid's number above it. The answer is the right end of that line.
    pub fn write_number(&self, number: usize, [x, y]: Point, width: f32, page: &mut Page) -> Point {
        let (size, base) = (self.plan.number_size, y - self.plan.number_size * 0.55);
        page.push(Layer::text(Style::BLACK.bold().anchor(Anchor::Start), size, number, [x, base]));
        [x + width, base]
    }

    pub fn write_caption(&self, index: usize, [x, y]: Point, width: f32, page: &mut Page) {
        for (line, text) in (1..).zip(&self.captions[index]) {
            let at = [x + width / 2.0, y + width + self.plan.depth(line)];
            page.push(Layer::text(Style::BLACK, self.plan.caption_size, text, at));
        }
    }
}

pub(super) fn rectangle(corner: Point, size: Point, lightness: f32) -> Layer<Style> {
    Layer::figure(Style::filled(Colour::grey(lightness)), Figure::Rectangle { corner, size })
}

/// For a word in ASCII.
pub(super) fn capitalised(word: &str) -> String {
    word[..1].to_uppercase() + &word[1..]
}

/// The grade's name in type of this size, and a gauge of rising bars, which end at this point.
pub(super) fn draw_grade(grade: Grade, size: f32, [right, base]: Point, page: &mut Page) {
    let unit = size / 9.5;
    let left = right - (GRADES as f32 * 7.0 - 2.0) * unit;
    page.push(Layer::text(
        Style::GREY.anchor(Anchor::End),
        size,
        capitalised(grade.name()),
        [left - 6.0 * unit, base],
    ));
    for level in 0..GRADES {
        let (height, lightness) =
            ((3.0 + level as f32) * unit, if level <= grade as usize { 0.15 } else { 0.82 });
        page.push(rectangle(
            [left + level as f32 * 7.0 * unit, base - height],
            [5.0 * unit, height],
            lightness,
        ));
    }
}

/// Such as "Puzzle 3" or "pages 4–5".
pub(super) fn numbered(name: &str, first: usize, last: usize) -> String {
    if first == last { format!("{name} {first}") } else { format!("{name}s {first}–{last}") }
}

/// Such as "40 easy puzzles".
pub(super) fn count_by_grade(grades: impl ExactSizeIterator<Item = Grade> + Clone) -> String {
    match (grades.len(), grades.clone().min(), grades.max()) {
        (count, Some(low), Some(high)) if low < high => {
            format!("{count} puzzles, from {low} to {high}")
        }
        (1, Some(only), _) => format!("One {only} puzzle"),
        (count, Some(only), _) => format!("{count} {only} puzzles"),
        (_, None, _) => String::new(),
    }
}
