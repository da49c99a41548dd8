//! Where the grids and their captions stand on a book's pages. Lengths are in points.

use super::contents::Entry;
use super::scene::Point;
use super::wrap::{Measure, paragraph};

/// Captions may shrink a grid to this share of its width.
const LEAST_SHARE: f32 = 0.7;
/// The distance between a caption's lines, in units of its size.
const LEADING: f32 = 1.3;

/// The pages of the puzzles, or those of the answers.
pub(super) struct Section {
    pub is_answers: bool,
    pub per_page: usize,
    pub pages: usize,
    /// The type size of the number above a grid.
    pub number_size: f32,
    pub caption_size: f32,
    /// By entry: the lines under its grid.
    pub captions: Vec<Vec<String>>,
    columns: usize,
    /// The part of a page that the grids share.
    area: Area,
}

#[derive(Clone, Copy)]
pub(super) struct Area {
    pub corner: Point,
    pub size: Point,
}

impl Section {
    /// The error is the index of an entry whose captions leave too little room for its grid.
    pub fn new(
        entries: &[Entry],
        is_answers: bool,
        per_page: usize,
        area: Area,
        measure: &Measure,
    ) -> Result<Self, usize> {
        let columns = match per_page {
            ..=2 => 1,
            3..=6 => 2,
            _ => 3,
        };
        let (number_size, caption_size) = match per_page {
            _ if is_answers => (9.0, 6.5),
            6 => (13.0, 7.5),
            _ => (13.0, 9.0),
        };
        let mut section = Self {
            is_answers,
            per_page,
            pages: entries.len().div_ceil(per_page),
            number_size,
            caption_size,
            captions: Vec::new(),
            columns,
            area,
        };
        let width = section.grid_width(0);
        for (index, entry) in entries.iter().enumerate() {
            let lines = paragraph(&entry.captions(is_answers), caption_size, width, measure);
            if section.grid_width(lines.len()) < LEAST_SHARE * width {
                return Err(index);
            }
            section.captions.push(lines);
        }
        Ok(section)
    }

    /// The least distance between two grids side by side.
    const fn gap(&self) -> f32 {
        if self.is_answers { 20.0 } else { 26.0 }
    }

    fn row_height(&self) -> f32 {
        self.area.size[1] / (self.per_page / self.columns) as f32
    }

    /// From the foot of a grid to the base line of its caption's line with this number, from 1.
    pub fn depth(&self, line: usize) -> f32 {
        if line == 0 { 0.0 } else { self.caption_size * (0.3 + LEADING * line as f32) }
    }

    /// The width of a grid with so many lines under it.
    fn grid_width(&self, lines: usize) -> f32 {
        let gaps = (self.columns - 1) as f32 * self.gap();
        let height = self.row_height() - self.number_size * 1.5 - self.gap() * 0.7;
        f32::min((self.area.size[0] - gaps) / self.columns as f32, height - self.depth(lines))
    }

    /// For each grid on a page: its entry's index, its top left corner, and its width.
    pub fn places(&self, page: usize) -> impl Iterator<Item = (usize, Point, f32)> {
        let first = page * self.per_page;
        let indices = first..self.captions.len().min(first + self.per_page);
        // The longest caption decides, so that a page's grids are alike.
        let lines = self.captions[indices.clone()].iter().map(Vec::len).max().unwrap_or(0);
        let (width, full_width) = (self.grid_width(lines), self.grid_width(0));
        let (columns, gaps) = (self.columns as f32, (self.columns - 1) as f32);
        let spare = self.area.size[0] - columns * full_width;
        let gap = f32::min(spare / gaps.max(1.0), 2.0 * self.gap());
        let left = self.area.corner[0] + (spare - gaps * gap + full_width - width) / 2.0;
        let free = self.row_height() - width - self.depth(lines);
        let top = self.area.corner[1] + (free + self.number_size * 1.5) / 2.0;
        indices.map(move |index| {
            let (row, column) = ((index - first) / self.columns, (index - first) % self.columns);
            let x = left + column as f32 * (full_width + gap);
            (index, [x, top + row as f32 * self.row_height()], width)
        })
    }
}
