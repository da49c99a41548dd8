//! Paragraphs, set down a page and on to the next.

use super::press::Press;
use crate::draw::scene::{Figure, Layer, Page};
use crate::draw::style::{Anchor, Cap, Colour, Style};
use crate::draw::theme::THINNEST_LINE;
use crate::draw::wrap::{break_title, fill};

/// The distance between two lines, in units of their size.
pub const LEADING: f32 = 1.4;

pub struct Flow<'a> {
    pub press: Press<'a>,
    done: Vec<Page>,
    pub page: Page,
    /// How much of the page is used.
    pub depth: f32,
}

impl<'a> Flow<'a> {
    pub const fn new(press: Press<'a>) -> Self {
        Self { press, done: Vec::new(), page: Vec::new(), depth: 0.0 }
    }

    /// Takes room for something of this height, on a new page if need be. The answer is its top.
    pub fn take(&mut self, height: f32) -> f32 {
        self.keep_together(height);
        self.depth += height;
        self.depth - height
    }

    /// Turns the page unless this height is left on it.
    pub fn keep_together(&mut self, height: f32) {
        let room = self.press.area()[1];
        if self.depth + height > room {
            self.done.extend((!self.page.is_empty()).then(|| std::mem::take(&mut self.page)));
            self.depth = 0.0;
        }
    }

    /// Takes room for a line of this size. The answer is its base.
    pub fn line(&mut self, size: f32) -> f32 {
        self.take(size * LEADING) + size
    }

    pub fn lines(&self, text: &str, style: Style, size: f32, indent: f32) -> Vec<String> {
        let measure = if style.weight > Style::REGULAR {
            self.press.measures.bold
        } else {
            self.press.measures.regular
        };
        fill(text, size, self.press.area()[0] - indent, measure)
    }

    /// A paragraph for each line of the text, centred or from the left as the style has it.
    pub fn write(&mut self, text: &str, style: Style, size: f32, indent: f32) {
        let x =
            if matches!(style.anchor, Anchor::Start) { indent } else { self.press.area()[0] / 2.0 };
        for paragraph in text.lines().filter(|own| !own.is_empty()) {
            for line in self.lines(paragraph, style, size, indent) {
                let base = self.line(size);
                self.page.push(Layer::text(style, size, line, [x, base]));
            }
            self.depth += size * 0.55;
        }
    }

    pub fn paragraph(&mut self, text: &str) {
        self.write(text, Style::BLACK.anchor(Anchor::Start), self.press.body, 0.0);
    }

    /// In bold, as large as fits, up to so many times the body's size.
    pub fn title(&mut self, text: &str, anchor: Anchor, times: f32) {
        let (_, size) = break_title(
            text,
            times * self.press.body,
            self.press.area()[0],
            self.press.measures.bold,
        );
        self.write(text, Style::BLACK.bold().anchor(anchor), size.max(self.press.body), 0.0);
    }

    /// A line across this share of the page's width, with room above and below.
    pub fn rule(&mut self, share: f32) {
        let (width, y) =
            (self.press.area()[0], self.take(self.press.body * 1.6) + self.press.body * 0.5);
        let ends = [-0.5, 0.5].map(|way| [width * (0.5 + way * share), y]);
        self.page.push(Layer::figure(
            Style::line(Colour::grey(0.5), THINNEST_LINE, Cap::Butt),
            Figure::lines([ends]),
        ));
    }

    pub fn finish(mut self) -> Vec<Page> {
        self.done.push(self.page);
        self.done
    }
}
