//! A bound book's pages of text, other than its instructions.

use super::flow::{Flow, LEADING};
use super::press::Press;
use crate::draw::contents::FrontMatter;
use crate::draw::scene::{Layer, Page};
use crate::draw::section::rectangle;
use crate::draw::style::Anchor::{End, Middle, Start};
use crate::draw::style::Style;

pub fn title_page(press: Press, title: &str, front: &FrontMatter) -> Vec<Page> {
    let (mut flow, [width, height]) = (Flow::new(press), press.area());
    flow.depth = height * 0.12;
    flow.title(title, Middle, 3.4);
    flow.write(&front.subtitle, Style::GREY, 1.35 * press.body, 0.0);

    // An ornament: a box of nine cells.
    let cell = 1.5 * press.body;
    let top = flow.take(6.0 * cell) + 1.3 * cell;
    for index in 0..9 {
        let corner = [
            width / 2.0 + (index % 3) as f32 * cell - 1.43 * cell,
            top + (index / 3) as f32 * cell,
        ];
        flow.page.push(rectangle(
            corner,
            [0.86 * cell; 2],
            if index % 4 == 0 { 0.15 } else { 0.8 },
        ));
    }
    flow.write(&front.author, Style::BLACK, 1.5 * press.body, 0.0);
    flow.depth = flow.depth.max(height - room_for(press, &front.publisher, press.body));
    flow.write(&front.publisher, Style::GREY, press.body, 0.0);
    flow.finish()
}

fn room_for(press: Press, text: &str, size: f32) -> f32 {
    let mut trial = Flow::new(press);
    trial.write(text, Style::BLACK, size, 0.0);
    let depth = trial.depth;
    if trial.finish().len() == 1 { depth.min(press.area()[1]) } else { press.area()[1] }
}

pub fn copyright_page(press: Press, title: &str, front: &FrontMatter) -> Vec<Page> {
    let or_none = |text: &str, words: String| if text.is_empty() { String::new() } else { words };
    let owner = if front.author.is_empty() { &front.publisher } else { &front.author };
    let usual = or_none(owner, format!("Copyright © {owner}\n")) + "All rights reserved.";
    let notice = if front.copyright.is_empty() { &usual } else { &front.copyright };
    let publisher = or_none(&front.publisher, format!("Published by {}", front.publisher));
    let text = [title, notice, &publisher, &or_none(&front.isbn, format!("ISBN {}", front.isbn))]
        .join("\n");
    let mut flow = Flow::new(press);
    flow.depth = press.area()[1] - room_for(press, &text, press.small);
    flow.write(&text, Style::BLACK.anchor(Start), press.small, 0.0);
    flow.finish()
}

/// A line in the table of contents.
pub struct Heading {
    pub title: String,
    pub is_minor: bool,
    pub page: usize,
}

/// How many pages it takes does not depend on the headings' own page numbers.
pub fn contents(press: Press, headings: &[Heading]) -> Vec<Page> {
    let (mut flow, width, size) = (Flow::new(press), press.area()[0], press.body);
    flow.title("Contents", Start, 2.0);
    for Heading { title, is_minor, page } in headings {
        let (style, indent, measure) = match is_minor {
            true => (Style::BLACK, 1.5 * size, press.measures.regular),
            false => (Style::BLACK.bold(), 0.0, press.measures.bold),
        };
        flow.depth += size * if *is_minor { 0.15 } else { 0.7 };
        let (lines, mut end) = (flow.lines(title, style, size, indent + 3.0 * size), [0.0; 2]);
        flow.keep_together(lines.len() as f32 * size * LEADING);
        for line in lines {
            end = [indent + measure(&line) * size, flow.line(size)];
            flow.page.push(Layer::text(style.anchor(Start), size, line, [indent, end[1]]));
        }
        let dots = (width - 2.8 * size - end[0]) / ((press.measures.regular)(" .") * size);
        flow.page.push(Layer::text(
            Style::GREY.anchor(End),
            size,
            " .".repeat(dots as usize),
            [width - 2.4 * size, end[1]],
        ));
        flow.page.push(Layer::text(style.anchor(End), size, page, [width, end[1]]));
    }
    flow.finish()
}

/// The page that opens a chapter.
pub fn opening(press: Press, title: &str, facts: &str, text: &str) -> Vec<Page> {
    let mut flow = Flow::new(press);
    flow.depth = press.area()[1] * 0.25;
    flow.title(title, Middle, 2.8);
    flow.rule(0.3);
    flow.write(text, Style::BLACK, press.body, 0.0);
    flow.write(facts, Style::GREY, press.body, 0.0);
    flow.finish()
}

/// A ruled page, to fill the book up.
pub fn notes(press: Press) -> Page {
    let mut flow = Flow::new(press);
    flow.title("Notes", Start, 1.4);
    while flow.depth + 2.6 * press.body <= press.area()[1] {
        flow.depth += 0.8 * press.body;
        flow.rule(1.0);
    }
    flow.page
}
