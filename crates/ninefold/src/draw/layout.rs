//! Where everything in a book stands. Lengths are in points.

use super::contents::{Contents, Entry, Paper};
use super::scene::{Figure, Layer, Point};
use super::style::Anchor::{End, Start};
use super::style::{Cap, Colour, Style};
use super::theme;
use crate::Error;
use crate::analysis::Grade;

/// Wide enough for a binding on either side.
const MARGIN: f32 = 52.0;
/// From the top of the page to the base line of its heading.
const HEAD: f32 = 56.0;
/// From the bottom of the page to the base line of its number.
const FOOT: f32 = 36.0;
const BLACK: Style = Style::filled(Colour::BLACK);
const GREY: Style = Style::filled(Colour::grey(0.35));
const GRADES: usize = Grade::Extreme as usize + 1;

type Page = Vec<Layer<Style>>;

/// The width of bold text of size 1.
type Measure<'a> = dyn Fn(&str) -> f32 + 'a;

pub(super) struct Layout<'a> {
    book: &'a Contents,
    pub size: Point,
    has_cover: bool,
    puzzles: Section,
    answers: Section,
    /// What the marks in the book's grids mean.
    legend: Vec<&'static str>,
    title_width: f32,
    /// The title on the cover: its lines and their size.
    title_lines: (Vec<String>, f32),
}

/// The puzzles, or the answers.
#[derive(Clone, Copy)]
struct Section {
    columns: usize,
    rows: usize,
    pages: usize,
    is_answers: bool,
}

impl Section {
    fn new(per_page: usize, puzzles: usize, is_answers: bool) -> Self {
        let columns = match per_page {
            ..=2 => 1,
            3..=6 => 2,
            _ => 3,
        };
        Self { columns, rows: per_page / columns, pages: puzzles.div_ceil(per_page), is_answers }
    }
}

fn capitalised(grade: Grade) -> String {
    grade.name()[..1].to_uppercase() + &grade.name()[1..]
}

/// The largest size at which the title fits in three lines, and those lines.
fn break_title(title: &str, width: f32, measure: &Measure) -> (Vec<String>, f32) {
    let mut size = 46.0;
    loop {
        let mut lines: Vec<String> = Vec::new();
        for word in title.split(' ') {
            match lines.last_mut() {
                Some(line) if measure(&format!("{line} {word}")) * size <= width => {
                    *line += &format!(" {word}")
                }
                _ => lines.push(word.to_owned()),
            }
        }
        if size < 4.0
            || (lines.len() <= 3 && lines.iter().all(|line| measure(line) * size <= width))
        {
            return (lines, size);
        }
        size *= 0.95;
    }
}

impl<'a> Layout<'a> {
    pub fn new(book: &'a Contents, measure: &Measure) -> Result<Self, Error> {
        let sides = book.entries.iter().map(|entry| entry.givens.shape().side());
        let (puzzles, answers) =
            match sides.max().ok_or(Error::new("there is no puzzle to print"))? {
                ..=9 => (4, 12),
                10..=12 => (2, 6),
                13..=16 => (1, 6),
                _ => (1, 2),
            };
        // Pencil marks need larger cells to be read.
        let has_marks = book.entries.iter().any(|entry| !entry.marks.is_empty());
        let puzzles = if has_marks { usize::div_ceil(puzzles, 2) } else { puzzles };
        let size = match book.paper {
            Paper::A4 => [595.28, 841.89],
            Paper::Letter => [612.0, 792.0],
        };
        let count = book.entries.len();
        let puzzles = Section::new(book.per_page.unwrap_or(puzzles), count, false);
        Ok(Self {
            book,
            size,
            has_cover: book.has_cover && puzzles.pages > 1,
            puzzles,
            answers: Section::new(answers, if book.has_answers { count } else { 0 }, true),
            legend: Vec::from_iter(
                has_marks.then_some("A cell with small digits holds one of them."),
            ),
            title_width: measure(&book.title),
            title_lines: break_title(&book.title, size[0] - 2.0 * MARGIN, measure),
        })
    }

    /// The cover has no number.
    pub fn pages(&self) -> impl ExactSizeIterator<Item = Page> {
        let last = self.puzzles.pages + self.answers.pages;
        (usize::from(!self.has_cover)..last + 1).map(|number| match number {
            0 => self.cover(),
            _ if number <= self.puzzles.pages => self.page(self.puzzles, number - 1, number),
            _ => self.page(self.answers, number - 1 - self.puzzles.pages, number),
        })
    }

    fn cover(&self) -> Page {
        let ([width, height], entries) = (self.size, &self.book.entries);
        let (band, centre, (lines, size)) = (height * 0.36, width / 2.0, &self.title_lines);
        let mut page = vec![rectangle([0.0; 2], [width, band], 0.13)];
        let mut y = band / 2.0 - size * 0.6 * lines.len() as f32 - 6.0;
        for line in lines {
            y += size * 1.2;
            let style = Style::filled(Colour::WHITE).bold();
            page.push(Layer::text(style, *size, line, [centre, y - size * 0.2]));
        }
        let grades = entries.iter().map(|entry| entry.grade);
        let grades = match (grades.clone().min(), grades.max()) {
            (Some(low), Some(high)) if low < high => format!("puzzles, from {low} to {high}"),
            (only, _) => format!("{} puzzles", only.map_or("", Grade::name)),
        };
        let subtitle = format!("{} {grades}", entries.len());
        page.push(Layer::text(
            Style::filled(Colour::grey(0.85)),
            17.0,
            subtitle,
            [centre, y + 30.0],
        ));

        let side = height * 0.38;
        let corner = [centre - side / 2.0, band + height * 0.075];
        page.extend(place_grid(&entries[0], corner, side, false));
        let rules =
            "Fill the grid so that each row, each column and each box holds every digit once.";
        let answers = format!(" The answers begin on page {}.", self.puzzles.pages + 1);
        let promise = format!(
            "Each puzzle has one solution.{}",
            if self.book.has_answers { &answers } else { "" }
        );
        let sentences = [&[rules], &self.legend[..], &[&promise]].concat();
        let top = height * 0.885 - 8.5 * self.legend.len() as f32;
        for (line, sentence) in sentences.into_iter().enumerate() {
            page.push(Layer::text(GREY, 11.0, sentence, [centre, top + 17.0 * line as f32]));
        }
        page
    }

    fn page(&self, section: Section, index: usize, number: usize) -> Page {
        let ([width, height], per_page) = (self.size, section.columns * section.rows);
        let entries: Vec<_> =
            (1..).zip(&self.book.entries).skip(index * per_page).take(per_page).collect();
        let (first, last) = (entries[0].0, entries[entries.len() - 1].0);
        let name = if section.is_answers { "Answer" } else { "Puzzle" };
        let range = if first == last {
            format!("{name} {first}")
        } else {
            format!("{name}s {first}–{last}")
        };
        let (right, inner) = (width - MARGIN, width - 2.0 * MARGIN);
        let title_size = f32::min(12.0, (inner - 120.0) / self.title_width);
        let underline = Figure::lines([[[MARGIN, HEAD + 8.0], [right, HEAD + 8.0]]]);
        let mut page = vec![
            Layer::text(BLACK.bold().anchor(Start), title_size, &self.book.title, [MARGIN, HEAD]),
            Layer::text(GREY.anchor(End), 10.0, range, [right, HEAD]),
            Layer::figure(Style::line(Colour::BLACK, 0.6, Cap::Square), underline),
            Layer::text(GREY, 9.5, number, [width / 2.0, height - FOOT]),
        ];
        if !self.has_cover && !section.is_answers && !self.legend.is_empty() {
            let at = [width / 2.0, height - FOOT + 13.0];
            page.push(Layer::text(GREY, 8.0, self.legend.join(" "), at));
        }

        let (caption, gap) = if section.is_answers { (9.0, 20.0) } else { (13.0, 26.0) };
        let (top, above) = (HEAD + 12.0, caption * 1.5);
        let slot = (height - FOOT - 14.0 - top) / section.rows as f32;
        let (columns, gaps) = (section.columns as f32, (section.columns - 1) as f32);
        let side = f32::min((inner - gaps * gap) / columns, slot - above - gap * 0.7);
        let gap = f32::min((inner - columns * side) / gaps.max(1.0), 2.0 * gap);
        let left = (width - columns * side - gaps * gap) / 2.0;
        for (place, (number, entry)) in entries.into_iter().enumerate() {
            let x = left + (place % section.columns) as f32 * (side + gap);
            let y = top + (place / section.columns) as f32 * slot + (slot - side + above) / 2.0;
            let base = y - caption * 0.55;
            page.push(Layer::text(BLACK.bold().anchor(Start), caption, number, [x, base]));
            if !section.is_answers {
                draw_grade(entry.grade, [x + side, base], &mut page);
            }
            page.extend(place_grid(entry, [x, y], side, section.is_answers));
        }
        page
    }
}

fn rectangle(corner: Point, size: Point, lightness: f32) -> Layer<Style> {
    Layer::figure(Style::filled(Colour::grey(lightness)), Figure::Rectangle { corner, size })
}

/// The grade's name and a gauge of rising bars, which end at this point.
fn draw_grade(grade: Grade, [right, base]: Point, page: &mut Page) {
    let left = right - GRADES as f32 * 7.0 + 2.0;
    page.push(Layer::text(GREY.anchor(End), 9.5, capitalised(grade), [left - 6.0, base]));
    for level in 0..GRADES {
        let (height, lightness) =
            (3.0 + level as f32, if level <= grade as usize { 0.15 } else { 0.82 });
        page.push(rectangle([left + level as f32 * 7.0, base - height], [5.0, height], lightness));
    }
}

/// A puzzle or its answer, `width` wide.
fn place_grid(
    entry: &Entry,
    corner: Point,
    width: f32,
    is_answer: bool,
) -> impl Iterator<Item = Layer<Style>> {
    let scene = if is_answer { entry.answer_scene() } else { entry.puzzle_scene() };
    let cell = width / entry.givens.shape().side() as f32;
    scene.place(corner, cell, move |role| theme::paper(role, cell, width))
}
