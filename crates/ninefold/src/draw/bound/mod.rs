//! A book for a press: which page holds what, and the head and foot of each. Lengths are in points.

mod flow;
mod front;
mod grids;
mod instructions;
mod kind;
mod press;

use std::ops::Range;

use front::Heading;
use grids::{Needs, arrange_answers, arrange_puzzles};
use kind::Kind;
pub(super) use kind::{kinds_of, name_of};
use press::{FEWEST_PAGES, GUTTERS, MOST_PAGES, Press};

use super::contents::{Chapter, Contents, FrontMatter};
use super::scene::{Layer, Page, Point};
use super::section::{Section, count_by_grade, draw_grade, numbered};
use super::style::Anchor::{End, Start};
use super::style::Style;
use super::theme;
use super::wrap::{Measures, fill};

const HOW_TO_PLAY: &str = "How to play";
const ANSWERS: &str = "Answers";

/// Why a book cannot be laid out.
#[derive(Debug)]
pub struct Misfit {
    /// The index of the chapter whose puzzles do not fit, if that is the cause.
    pub chapter: Option<usize>,
    /// For the user.
    pub message: String,
}

/// A chapter's puzzles, or their answers.
struct Run {
    section: Section,
    entries: Range<usize>,
    first_page: usize,
    head: String,
}

impl Run {
    const fn page_of(&self, entry: usize) -> usize {
        self.first_page + (entry - self.entries.start) / self.section.plan.per_page()
    }
}

enum Leaf {
    /// With neither head nor number, as is usual for a page that is blank or opens something.
    Bare(Page),
    Numbered(Page),
    /// By the chapter's index. Grids are drawn one page at a time, since they take much memory.
    Puzzles(usize),
    Answers(usize),
}

pub(super) struct Bound<'a> {
    book: &'a Contents,
    press: Press<'a>,
    leaves: Vec<Leaf>,
    headings: Vec<Heading>,
    puzzles: Vec<Run>,
    answers: Vec<Run>,
    /// The pages of notes at the end.
    spare_pages: usize,
}

impl<'a> Bound<'a> {
    /// The gutter depends on the number of pages, and that on the gutter. So the narrowest is tried first.
    pub fn new(book: &'a Contents, measures: Measures<'a>) -> Result<Self, Misfit> {
        let (size, mut pages) = (book.trim.unwrap_or(book.paper.into()).0, 0);
        loop {
            let (most, gutter) =
                *GUTTERS.iter().find(|own| own.0 >= pages).expect("the last takes any number");
            let (leaves, headings, puzzles, answers) = Default::default();
            let press = Press::new(size, gutter, book.is_large_print, measures);
            let mut bound =
                Self { book, press, leaves, headings, puzzles, answers, spare_pages: 0 };
            bound.lay_out()?;
            pages = bound.leaves.len();
            if pages > MOST_PAGES && book.front_matter.is_some() {
                return Err(Misfit {
                    chapter: None,
                    message: format!(
                        "the book has {pages} pages, and at most {MOST_PAGES} can be bound"
                    ),
                });
            } else if pages <= most {
                return Ok(bound);
            }
        }
    }

    pub const fn size(&self) -> Point {
        self.press.size
    }

    pub const fn page_count(&self) -> usize {
        self.leaves.len()
    }

    /// What a publisher should know before sending it off.
    pub fn warnings(&self) -> Vec<String> {
        let filled = format!(
            "{} pages of notes fill the book up to the {FEWEST_PAGES} pages that KDP needs",
            self.spare_pages
        );
        let refusal =
            self.book.front_matter.as_ref().and_then(|_| self.press.refusal(self.leaves.len()));
        refusal.into_iter().chain((self.spare_pages > 1).then_some(filled)).collect()
    }

    fn lay_out(&mut self) -> Result<(), Misfit> {
        let (book, press, whole) = (self.book, self.press, [(0, Chapter::default())]);
        let chapters = if book.chapters.is_empty() { &whole[..] } else { &book.chapters };
        let (kinds, kind_by_entry) = kinds_of(&book.entries);
        let explained = if book.front_matter.as_ref().is_some_and(|front| front.has_instructions) {
            &kinds[..]
        } else {
            &[]
        };

        // The grids are fitted first, so that no text is set on a page that is too small for it.
        let mut bodies = Vec::new();
        for (index, (first, chapter)) in chapters.iter().enumerate() {
            let entries = *first..chapters.get(index + 1).map_or(book.entries.len(), |next| next.0);
            let own_kinds = &kind_by_entry[entries.clone()];
            // If all its puzzles are of one kind, its opening page can point to their rules.
            let kind = own_kinds.first().copied().filter(|&kind| {
                !chapter.title.is_empty()
                    && kind < explained.len()
                    && own_kinds.iter().all(|&own| own == kind)
            });
            let known = kind.map_or(&[][..], |kind| &kinds[kind].rules);
            let needs = Vec::from_iter(
                book.entries[entries.clone()].iter().map(|entry| Needs::new(press, entry, known)),
            );
            let section = arrange_puzzles(press, &needs, chapter.per_page.or(book.per_page))
                .map_err(|(place, cause)| {
                    let print = if press.is_large_print { " in large print" } else { "" };
                    Misfit {
                        chapter: Some(index),
                        message: format!(
                            "the page is too small for puzzle {}{print}: {cause}",
                            first + place + 1
                        ),
                    }
                })?;
            bodies.push((
                chapter,
                kind,
                Run { section, entries, first_page: 0, head: chapter.title.clone() },
            ));
        }

        let titles = Vec::from_iter(
            chapters.iter().map(|own| &*own.1.title).filter(|title| !title.is_empty()),
        );
        let contents = self.add_front(
            explained,
            &titles,
            bodies.iter().map(|body| body.2.section.pages).sum(),
        );
        let rule_pages = self.add_instructions(explained);
        for (chapter, kind, run) in bodies {
            self.add_chapter(chapter, kind.map(|kind| rule_pages[kind]), run);
        }
        if book.has_answers {
            self.add_answers();
        }
        if book.front_matter.is_some() {
            self.leaves.splice(
                contents,
                front::contents(press, &self.headings).into_iter().map(Leaf::Numbered),
            );
            self.spare_pages =
                self.leaves.len().next_multiple_of(2).max(FEWEST_PAGES) - self.leaves.len();
            self.leaves.extend((0..self.spare_pages).map(|_| Leaf::Numbered(front::notes(press))));
        }
        Ok(())
    }

    const fn next_page(&self) -> usize {
        self.leaves.len() + 1
    }

    fn turn_to_right(&mut self) {
        self.leaves.resize_with(self.leaves.len().next_multiple_of(2), || Leaf::Bare(Page::new()));
    }

    fn add_heading(&mut self, title: &str, is_minor: bool) {
        self.headings.push(Heading { title: title.to_owned(), is_minor, page: self.next_page() });
    }

    /// The answer is the leaves that are kept for the table of contents.
    fn add_front(
        &mut self,
        kinds: &[Kind],
        chapters: &[&str],
        puzzle_pages: usize,
    ) -> Range<usize> {
        let (book, press) = (self.book, self.press);
        let Some(front) = &book.front_matter else {
            if book.has_cover && puzzle_pages > 1 {
                let subtitle = count_by_grade(book.entries.iter().map(|entry| entry.grade));
                self.leaves.extend(
                    front::title_page(
                        press,
                        &book.title,
                        &FrontMatter { subtitle, ..FrontMatter::default() },
                    )
                    .into_iter()
                    .map(Leaf::Bare),
                );
            }
            return 0..0;
        };
        let pages = [
            front::title_page(press, &book.title, front),
            front::copyright_page(press, &book.title, front),
        ];
        self.leaves.extend(pages.into_iter().flatten().map(Leaf::Bare));
        self.turn_to_right();

        // The headings that are to come, so that their room is known.
        let mut headings = Vec::from_iter(kinds.first().map(|_| (HOW_TO_PLAY, false)));
        headings.extend(kinds.iter().filter(|_| kinds.len() > 1).map(|kind| (&*kind.name, true)));
        headings.extend(
            chapters
                .iter()
                .chain(book.has_answers.then_some(&ANSWERS))
                .map(|&title| (title, false)),
        );
        headings.extend(
            chapters
                .iter()
                .filter(|_| book.has_answers && book.chapters.len() > 1)
                .map(|&title| (title, true)),
        );
        let headings = Vec::from_iter(headings.into_iter().map(|(title, is_minor)| Heading {
            title: title.to_owned(),
            is_minor,
            page: 0,
        }));
        let start = self.leaves.len();
        self.leaves.extend(front::contents(press, &headings).into_iter().map(Leaf::Numbered));
        start..self.leaves.len()
    }

    /// The answer is each kind's first page.
    fn add_instructions(&mut self, kinds: &[Kind]) -> Vec<usize> {
        let mut first_pages = Vec::new();
        for (index, kind) in kinds.iter().enumerate() {
            if index == 0 {
                self.turn_to_right();
                self.add_heading(HOW_TO_PLAY, false);
            }
            if kinds.len() > 1 {
                self.add_heading(&kind.name, true);
            }
            first_pages.push(self.next_page());
            let example = self.book.examples.iter().find(|own| name_of(own) == kind.name);
            let pages = instructions::instructions(
                self.press,
                (index == 0).then_some(HOW_TO_PLAY),
                kind,
                example,
            );
            self.leaves.extend(pages.into_iter().map(Leaf::Numbered));
        }
        first_pages
    }

    fn add_opening(&mut self, title: &str, facts: &str, text: &str) {
        self.turn_to_right();
        self.add_heading(title, false);
        self.leaves
            .extend(front::opening(self.press, title, facts, text).into_iter().map(Leaf::Bare));
    }

    fn add_chapter(&mut self, chapter: &Chapter, rules_page: Option<usize>, run: Run) {
        if !chapter.title.is_empty() {
            let grades = count_by_grade(
                self.book.entries[run.entries.clone()].iter().map(|entry| entry.grade),
            );
            let rules =
                rules_page.map(|page| format!("The rules are on page {page}")).unwrap_or_default();
            self.add_opening(&chapter.title, &format!("{grades}\n{rules}"), &chapter.text);
        }
        let first_page = self.next_page();
        self.leaves.extend((0..run.section.pages).map(|_| Leaf::Puzzles(self.puzzles.len())));
        self.puzzles.push(Run { first_page, ..run });
    }

    fn add_answers(&mut self) {
        if self.book.front_matter.is_some() {
            self.add_opening(ANSWERS, "The digits that were given are bold", "");
        }
        for index in 0..self.puzzles.len() {
            let (entries, title) =
                (self.puzzles[index].entries.clone(), self.puzzles[index].head.clone());
            if !title.is_empty() && self.puzzles.len() > 1 {
                self.add_heading(&title, true);
            }
            let (section, first_page) = (
                arrange_answers(self.press, &self.book.entries[entries.clone()]),
                self.next_page(),
            );
            self.leaves.extend((0..section.pages).map(|_| Leaf::Answers(index)));
            let head =
                if title.is_empty() { ANSWERS.to_owned() } else { format!("{ANSWERS}: {title}") };
            self.answers.push(Run { section, entries, first_page, head });
        }
    }

    pub fn pages(mut self) -> impl ExactSizeIterator<Item = Page> {
        std::mem::take(&mut self.leaves).into_iter().enumerate().map(move |(index, leaf)| {
            let number = index + 1;
            let page = match leaf {
                Leaf::Bare(page) => page,
                Leaf::Numbered(page) => self.with_foot(page, number, None),
                Leaf::Puzzles(chapter) => {
                    self.grid_page(&self.puzzles[chapter], self.answers.get(chapter), false, number)
                }
                Leaf::Answers(chapter) => {
                    self.grid_page(&self.answers[chapter], self.puzzles.get(chapter), true, number)
                }
            };
            self.press.impose(page, number)
        })
    }

    /// The `partner` has the answers to these puzzles, or the puzzles for these answers.
    fn grid_page(&self, run: &Run, partner: Option<&Run>, is_answers: bool, number: usize) -> Page {
        let (mut page, small, mut partner_pages) = (Page::new(), self.press.small, Vec::new());
        for (place, corner, width) in run.section.places(number - run.first_page) {
            let index = run.entries.start + place;
            let (entry, end) = (
                &self.book.entries[index],
                run.section.write_number(index + 1, corner, width, &mut page),
            );
            match partner.map(|partner| partner.page_of(index)) {
                Some(own) if is_answers => page.push(Layer::text(
                    Style::GREY.anchor(End),
                    small,
                    format!("page {own}"),
                    end,
                )),
                own => {
                    partner_pages.extend(own);
                    draw_grade(entry.grade, small, end, &mut page);
                }
            }
            let scene = if is_answers { entry.plain_answer([]) } else { entry.scene(false) };
            page.extend(entry.place(scene, corner, width, theme::press));
            run.section.write_caption(place, corner, width, &mut page);
        }
        let (is_right, width) = (number % 2 == 1, self.press.area()[0]);
        let head = if (is_right || is_answers) && !run.head.is_empty() {
            &run.head
        } else {
            &self.book.title
        };
        let lines = fill(head, small, width - small, self.press.measures.regular);
        let head = format!("{}{}", lines[0], if lines.len() > 1 { "…" } else { "" });
        page.push(self.at_edge(is_right, Style::GREY, head, -1.1 * small));
        let reference = partner_pages.first().zip(partner_pages.last()).map(|(&first, &last)| {
            format!(
                "{} on {}",
                if partner_pages.len() == 1 { "Answer" } else { ANSWERS },
                numbered("page", first, last)
            )
        });
        self.with_foot(page, number, reference)
    }

    /// The page's number stands at the outer edge, and any reference at the inner one.
    fn with_foot(&self, mut page: Page, number: usize, reference: Option<String>) -> Page {
        let (is_right, base) = (number % 2 == 1, self.press.area()[1] + 1.6 * self.press.small);
        let fits = |text: &String| {
            ((self.press.measures.regular)(text) + 3.0) * self.press.small <= self.press.area()[0]
        };
        page.extend(
            reference.filter(fits).map(|text| self.at_edge(!is_right, Style::GREY, text, base)),
        );
        page.push(self.at_edge(is_right, Style::BLACK, number.to_string(), base));
        page
    }

    fn at_edge(&self, is_right: bool, style: Style, text: String, base: f32) -> Layer<Style> {
        let (anchor, x) = if is_right { (End, self.press.area()[0]) } else { (Start, 0.0) };
        Layer::text(style.anchor(anchor), self.press.small, text, [x, base])
    }
}
