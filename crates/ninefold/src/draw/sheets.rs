//! A book as loose sheets of A4 or letter, for a home printer. Lengths are in points.

use super::contents::{Contents, Entry};
use super::scene::{Figure, Layer, Page, Point};
use super::section::{Plan, Section, count_by_grade, draw_grade, numbered, rectangle};
use super::style::Anchor::{End, Start};
use super::style::{Cap, Colour, Style};
use super::theme;
use super::trim::Trim;
use super::wrap::{Measures, break_title};
use crate::Error;

/// Wide enough for a binding on either side.
const MARGIN: f32 = 52.0;
/// From the top of the page to the base line of its heading.
const HEAD: f32 = 56.0;
/// From the bottom of the page to the base line of its number.
const FOOT: f32 = 36.0;
/// Captions may shrink a grid to this share of its width.
const LEAST_SHARE: f32 = 0.7;

pub(super) struct Sheets<'a> {
    book: &'a Contents,
    pub size: Point,
    has_cover: bool,
    puzzles: Section,
    answers: Section,
    title_width: f32,
    /// The title on the cover: its lines and their size.
    title_lines: (Vec<String>, f32),
}

fn plan(is_answers: bool, per_page: usize, [width, height]: Point) -> Plan {
    let columns = match per_page {
        ..=2 => 1,
        3..=6 => 2,
        _ => 3,
    };
    let (number_size, caption_size, gap) = match per_page {
        _ if is_answers => (9.0, 6.5, 20.0),
        6 => (13.0, 7.5, 26.0),
        _ => (13.0, 9.0, 26.0),
    };
    let (corner, size) =
        ([MARGIN, HEAD + 12.0], [width - 2.0 * MARGIN, height - FOOT - 14.0 - (HEAD + 12.0)]);
    Plan { columns, rows: per_page / columns, number_size, caption_size, gap, corner, size }
}

impl<'a> Sheets<'a> {
    pub fn new(book: &'a Contents, measures: Measures) -> Result<Self, Error> {
        let sides = book.entries.iter().map(|entry| entry.givens.shape().side());
        let (puzzles, answers) = match sides.max().unwrap_or(0) {
            ..=9 => (4, 12),
            10..=12 => (2, 6),
            13..=16 => (1, 6),
            _ => (1, 2),
        };
        // Pencil marks need larger cells to be read.
        let has_marks = book.entries.iter().any(|entry| entry.markings().has_small_digits());
        let puzzles = if has_marks { usize::div_ceil(puzzles, 2) } else { puzzles };
        let size = Trim::from(book.paper).0;
        // The most grids on a page, of these choices, that leave room for their captions.
        let arrange = |entries: &[Entry], is_answers, most: usize, fewest: usize| {
            let with = |per_page| {
                let plan = plan(is_answers, per_page, size);
                let grids = entries
                    .iter()
                    .map(|entry| (entry.captions(is_answers), LEAST_SHARE * plan.grid_width(0)));
                Section::new(grids, plan, measures.regular)
            };
            let fewer = [6, 4, 2, 1].into_iter().filter(|fewer| (fewest..most).contains(fewer));
            let section = fewer.fold(with(most), |section, fewer| section.or_else(|_| with(fewer)));
            section.map_err(|index| {
                let number = index + 1;
                Error::new(format!("the rules of puzzle {number} do not fit under it with {fewest} on a page; put fewer on a page"))
            })
        };
        let (most, fewest) = book.per_page.map_or((puzzles, 1), |chosen| (chosen, chosen));
        let puzzles = arrange(&book.entries[..], false, most, fewest)?;
        Ok(Self {
            book,
            size,
            has_cover: book.has_cover && puzzles.pages > 1,
            puzzles,
            answers: arrange(if book.has_answers { &book.entries } else { &[] }, true, answers, 1)?,
            // An empty title has the width -0, and must not be divided by.
            title_width: (measures.bold)(&book.title).max(1.0),
            title_lines: break_title(&book.title, 46.0, size[0] - 2.0 * MARGIN, measures.bold),
        })
    }

    /// The cover has no number.
    pub fn pages(&self) -> impl ExactSizeIterator<Item = Page> {
        let last = self.puzzles.pages + self.answers.pages;
        (usize::from(!self.has_cover)..last + 1).map(|number| match number {
            0 => self.cover(),
            _ if number <= self.puzzles.pages => self.page(false, number - 1, number),
            _ => self.page(true, number - 1 - self.puzzles.pages, number),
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
        let subtitle = count_by_grade(entries.iter().map(|entry| entry.grade));
        page.push(Layer::text(
            Style::filled(Colour::grey(0.85)),
            17.0,
            subtitle,
            [centre, y + 30.0],
        ));

        let side = height * 0.38;
        let corner = [centre - side / 2.0, band + height * 0.075];
        page.extend(entries[0].place(entries[0].scene(false), corner, side, theme::paper));
        let have_boxes = entries.iter().all(|entry| entry.givens.shape().has_boxes());
        let boxes = if have_boxes { "each box" } else { "any box or region" };
        let rules = format!(
            "Fill the grid so that each row, each column and {boxes} holds every digit once."
        );
        let has_captions = self.puzzles.captions.iter().any(|lines| !lines.is_empty());
        let further =
            has_captions.then(|| "Any further rules stand under their puzzle.".to_owned());
        let answers = format!(" The answers begin on page {}.", self.puzzles.pages + 1);
        let promise = format!(
            "Each puzzle has one solution.{}",
            if self.book.has_answers { &answers } else { "" }
        );
        let top = height * 0.885 - if has_captions { 8.5 } else { 0.0 };
        let sentences = [Some(rules), further, Some(promise)].into_iter().flatten();
        for (line, sentence) in sentences.enumerate() {
            page.push(Layer::text(Style::GREY, 11.0, sentence, [centre, top + 17.0 * line as f32]));
        }
        page
    }

    fn page(&self, is_answers: bool, index: usize, number: usize) -> Page {
        let section = if is_answers { &self.answers } else { &self.puzzles };
        let ([width, height], places) = (self.size, Vec::from_iter(section.places(index)));
        let (first, last) = (places[0].0 + 1, places[0].0 + places.len());
        let range = numbered(if is_answers { "Answer" } else { "Puzzle" }, first, last);
        let (right, inner) = (width - MARGIN, width - 2.0 * MARGIN);
        let title_size = f32::min(12.0, (inner - 120.0) / self.title_width);
        let underline = Figure::lines([[[MARGIN, HEAD + 8.0], [right, HEAD + 8.0]]]);
        let mut page = vec![
            Layer::text(
                Style::BLACK.bold().anchor(Start),
                title_size,
                &self.book.title,
                [MARGIN, HEAD],
            ),
            Layer::text(Style::GREY.anchor(End), 10.0, range, [right, HEAD]),
            Layer::figure(Style::line(Colour::BLACK, 0.6, Cap::Square), underline),
            Layer::text(Style::GREY, 9.5, number, [width / 2.0, height - FOOT]),
        ];
        for (index, corner, side) in places {
            let (entry, end) = (
                &self.book.entries[index],
                section.write_number(index + 1, corner, side, &mut page),
            );
            if !is_answers {
                draw_grade(entry.grade, 9.5, end, &mut page);
            }
            page.extend(entry.place(entry.scene(is_answers), corner, side, theme::paper));
            section.write_caption(index, corner, side, &mut page);
        }
        page
    }
}
