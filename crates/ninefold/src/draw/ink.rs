//! What a page holds. Lengths are in points from the top left corner; greys run from black at 0 to
//! white at 1.

pub(super) type Point = [f32; 2];

pub(super) enum Ink {
    /// Straight lines with square ends.
    Lines {
        ends: Vec<[Point; 2]>,
        width: f32,
        grey: f32,
    },
    Patch {
        corner: Point,
        size: Point,
        grey: f32,
    },
    /// The point is on the base line.
    Text {
        text: String,
        at: Point,
        style: Style,
    },
}

#[derive(Clone, Copy)]
pub(super) struct Style {
    pub size: f32,
    pub is_bold: bool,
    pub grey: f32,
    pub anchor: Anchor,
}

#[derive(Clone, Copy)]
pub(super) enum Anchor {
    Start,
    Middle,
    End,
}

impl Style {
    pub const fn new(size: f32, anchor: Anchor) -> Self {
        Self { size, is_bold: false, grey: 0.0, anchor }
    }

    pub const fn bold(self) -> Self {
        Self { is_bold: true, ..self }
    }

    pub const fn grey(self, grey: f32) -> Self {
        Self { grey, ..self }
    }

    pub fn write(self, text: impl ToString, at: Point) -> Ink {
        Ink::Text { text: text.to_string(), at, style: self }
    }
}
