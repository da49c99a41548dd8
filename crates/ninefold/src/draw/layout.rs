//! Where everything in a book stands.

use super::book::{Book, Entry, Paper};
use super::ink::Anchor::{End, Middle, Start};
use super::ink::{Ink, Point, Style};
use crate::Error;
use crate::analysis::Grade;

/// Wide enough for a binding on either side.
const MARGIN: f32 = 52.0;
const HEAD: f32 = 56.0;
const FOOT: f32 = 36.0;
const QUIET: f32 = 0.35;
const GRADES: usize = Grade::Extreme as usize + 1;

/// The width of bold text of size 1.
type Measure<'a> = dyn Fn(&str) -> f32 + 'a;

pub(super) struct Layout<'a> {
    book: &'a Book,
    pub size: Point,
    has_cover: bool,
    puzzles: Part,
    answers: Part,
    title_width: f32,
    /// The title on the cover: its lines and their size.
    title_lines: (Vec<String>, f32),
}

/// The puzzles, or the answers.
#[derive(Clone, Copy)]
struct Part {
    columns: usize,
    rows: usize,
    pages: usize,
    is_answers: bool,
}

impl Part {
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
    pub fn new(book: &'a Book, measure: &Measure) -> Result<Self, Error> {
        let sides = book.entries.iter().map(|entry| entry.givens.shape().side());
        let (puzzles, answers) =
            match sides.max().ok_or(Error::new("there is no puzzle to print"))? {
                ..=9 => (4, 12),
                10..=12 => (2, 6),
                13..=16 => (1, 6),
                _ => (1, 2),
            };
        let size = match book.paper {
            Paper::A4 => [595.28, 841.89],
            Paper::Letter => [612.0, 792.0],
        };
        let count = book.entries.len();
        let puzzles = Part::new(book.per_page.unwrap_or(puzzles), count, false);
        Ok(Self {
            book,
            size,
            has_cover: book.has_cover && puzzles.pages > 1,
            puzzles,
            answers: Part::new(answers, if book.has_answers { count } else { 0 }, true),
            title_width: measure(&book.title),
            title_lines: break_title(&book.title, size[0] - 2.0 * MARGIN, measure),
        })
    }

    /// The cover has no number.
    pub fn pages(&self) -> impl ExactSizeIterator<Item = Vec<Ink>> {
        let last = self.puzzles.pages + self.answers.pages;
        (usize::from(!self.has_cover)..last + 1).map(|number| match number {
            0 => self.cover(),
            _ if number <= self.puzzles.pages => self.page(self.puzzles, number - 1, number),
            _ => self.page(self.answers, number - 1 - self.puzzles.pages, number),
        })
    }

    fn cover(&self) -> Vec<Ink> {
        let ([width, height], entries) = (self.size, &self.book.entries);
        let (band, centre, (lines, size)) = (height * 0.36, width / 2.0, &self.title_lines);
        let mut ink = vec![Ink::Patch { corner: [0.0; 2], size: [width, band], grey: 0.13 }];
        let mut y = band / 2.0 - size * 0.6 * lines.len() as f32 - 6.0;
        for line in lines {
            y += size * 1.2;
            ink.push(
                Style::new(*size, Middle).bold().grey(1.0).write(line, [centre, y - size * 0.2]),
            );
        }
        let grades = entries.iter().map(|entry| entry.grade);
        let grades = match (grades.clone().min(), grades.max()) {
            (Some(low), Some(high)) if low < high => format!("puzzles, from {low} to {high}"),
            (only, _) => format!("{} puzzles", only.map_or("", Grade::name)),
        };
        ink.push(
            Style::new(17.0, Middle)
                .grey(0.85)
                .write(format!("{} {grades}", entries.len()), [centre, y + 30.0]),
        );

        let side = height * 0.38;
        draw_grid(&entries[0], [centre - side / 2.0, band + height * 0.075], side, false, &mut ink);
        let rules =
            "Fill the grid so that each row, each column and each box holds every digit once.";
        let answers = format!(" The answers begin on page {}.", self.puzzles.pages + 1);
        let promise = format!(
            "Each puzzle has one solution.{}",
            if self.book.has_answers { &answers } else { "" }
        );
        let small = Style::new(11.0, Middle).grey(QUIET);
        ink.extend([
            small.write(rules, [centre, height * 0.885]),
            small.write(promise, [centre, height * 0.885 + 17.0]),
        ]);
        ink
    }

    fn page(&self, part: Part, index: usize, number: usize) -> Vec<Ink> {
        let ([width, height], per_page) = (self.size, part.columns * part.rows);
        let entries: Vec<_> =
            (1..).zip(&self.book.entries).skip(index * per_page).take(per_page).collect();
        let (first, last) = (entries[0].0, entries[entries.len() - 1].0);
        let name = if part.is_answers { "Answer" } else { "Puzzle" };
        let range = if first == last {
            format!("{name} {first}")
        } else {
            format!("{name}s {first}–{last}")
        };
        let (right, inner) = (width - MARGIN, width - 2.0 * MARGIN);
        let title = Style::new(f32::min(12.0, (inner - 120.0) / self.title_width), Start).bold();
        let mut ink = vec![
            title.write(&self.book.title, [MARGIN, HEAD]),
            Style::new(10.0, End).grey(QUIET).write(range, [right, HEAD]),
            Ink::Lines {
                ends: vec![[[MARGIN, HEAD + 8.0], [right, HEAD + 8.0]]],
                width: 0.6,
                grey: 0.0,
            },
            Style::new(9.5, Middle).grey(QUIET).write(number, [width / 2.0, height - FOOT]),
        ];

        let (caption, gap) = if part.is_answers { (9.0, 20.0) } else { (13.0, 26.0) };
        let (top, above) = (HEAD + 12.0, caption * 1.5);
        let slot = (height - FOOT - 14.0 - top) / part.rows as f32;
        let (columns, gaps) = (part.columns as f32, (part.columns - 1) as f32);
        let side = f32::min((inner - gaps * gap) / columns, slot - above - gap * 0.7);
        let gap = f32::min((inner - columns * side) / gaps.max(1.0), 2.0 * gap);
        let left = (width - columns * side - gaps * gap) / 2.0;
        for (place, (number, entry)) in entries.into_iter().enumerate() {
            let x = left + (place % part.columns) as f32 * (side + gap);
            let y = top + (place / part.columns) as f32 * slot + (slot - side + above) / 2.0;
            let base = y - caption * 0.55;
            ink.push(Style::new(caption, Start).bold().write(number, [x, base]));
            if !part.is_answers {
                draw_grade(entry.grade, [x + side, base], &mut ink);
            }
            draw_grid(entry, [x, y], side, part.is_answers, &mut ink);
        }
        ink
    }
}

/// Its name and a gauge, which end at this point.
fn draw_grade(grade: Grade, [right, base]: Point, ink: &mut Vec<Ink>) {
    let left = right - GRADES as f32 * 7.0 + 2.0;
    ink.push(Style::new(9.5, End).grey(QUIET).write(capitalised(grade), [left - 6.0, base]));
    for level in 0..GRADES {
        let (height, grey) =
            (3.0 + level as f32, if level <= grade as usize { 0.15 } else { 0.82 });
        ink.push(Ink::Patch {
            corner: [left + level as f32 * 7.0, base - height],
            size: [5.0, height],
            grey,
        });
    }
}

/// An answer has its givens bold on grey.
fn draw_grid(entry: &Entry, [left, top]: Point, side: f32, is_answer: bool, ink: &mut Vec<Ink>) {
    let shape = entry.givens.shape();
    let cell = side / shape.side() as f32;
    let is_wide = entry.notation.digit(shape.side() as u8).to_string().len() > 1;
    let style = Style::new(cell * if is_wide { 0.54 } else { 0.62 }, Middle);
    let mut digits = Vec::new();
    for (index, (&given, &digit)) in
        entry.givens.digits().iter().zip(entry.solution.digits()).enumerate()
    {
        let [x, y] = [
            left + (index % shape.side()) as f32 * cell,
            top + (index / shape.side()) as f32 * cell,
        ];
        let is_marked = is_answer && given != 0;
        if is_marked {
            ink.push(Ink::Patch { corner: [x, y], size: [cell; 2], grey: 0.9 });
        }
        if is_answer || given != 0 {
            let at = [x + cell / 2.0, y + cell / 2.0 + style.size * 0.357];
            digits
                .push(Style { is_bold: is_marked, ..style }.write(entry.notation.digit(digit), at));
        }
    }
    let (thin, thick) = ((cell / 60.0).clamp(0.3, 0.6), (side / 150.0).clamp(1.0, 2.4));
    for (down, across, width, grey) in
        [(1, 1, thin, 0.45), (shape.box_height(), shape.box_width(), thick, 0.0)]
    {
        let places = |step| (0..=shape.side()).step_by(step).map(|line| line as f32 * cell);
        let rows = places(down).map(|y| [[left, top + y], [left + side, top + y]]);
        let columns = places(across).map(|x| [[left + x, top], [left + x, top + side]]);
        ink.push(Ink::Lines { ends: rows.chain(columns).collect(), width, grey });
    }
    ink.extend(digits);
}
