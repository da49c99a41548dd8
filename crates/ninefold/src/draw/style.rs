//! How a layer is painted.

/// Red, green and blue, as `0xRRGGBB`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Colour(pub u32);

impl Colour {
    pub const BLACK: Self = Self(0);
    pub const WHITE: Self = Self(0xffffff);

    /// From black at 0 to white at 1.
    pub const fn grey(lightness: f32) -> Self {
        Self((lightness * 255.0 + 0.5) as u32 * 0x010101)
    }
}

/// Where a text stands in relation to its point.
#[derive(Clone, Copy)]
pub(super) enum Anchor {
    Start,
    Middle,
    End,
}

impl Anchor {
    /// The share of a text that stands before its point.
    pub const fn share_before(self) -> f32 {
        match self {
            Self::Start => 0.0,
            Self::Middle => 0.5,
            Self::End => 1.0,
        }
    }
}

/// How a line ends.
#[derive(Clone, Copy)]
pub(super) enum Cap {
    /// Exactly at its end point.
    Butt,
    /// Half its width beyond that point, so that two lines make a full corner.
    Square,
    /// In a half circle. Its corners are round too.
    Round,
}

#[derive(Clone, Copy)]
pub(super) struct Stroke {
    pub colour: Colour,
    pub width: f32,
    pub cap: Cap,
}

impl Stroke {
    /// The lengths of a dash and of a gap, if the path is dashed.
    pub fn dashes(self) -> [f32; 2] {
        [3.0 * self.width, 2.0 * self.width]
    }
}

#[derive(Clone, Copy)]
pub(super) struct Style {
    /// The class in SVG, by which a style sheet can override the rest.
    pub class: Option<&'static str>,
    /// The colour of text, and of a figure's inside.
    pub fill: Option<Colour>,
    pub stroke: Option<Stroke>,
    pub opacity: f32,
    /// The font's weight as in CSS: 400 is regular, and 700 bold.
    pub weight: u16,
    pub anchor: Anchor,
}

impl Style {
    pub const REGULAR: u16 = 400;

    /// For text on a page.
    pub const BLACK: Self = Self::filled(Colour::BLACK);
    pub const GREY: Self = Self::filled(Colour::grey(0.35));

    const INVISIBLE: Self = Self {
        class: None,
        fill: None,
        stroke: None,
        opacity: 1.0,
        weight: Self::REGULAR,
        anchor: Anchor::Middle,
    };

    pub const fn filled(colour: Colour) -> Self {
        Self { fill: Some(colour), ..Self::INVISIBLE }
    }

    pub const fn line(colour: Colour, width: f32, cap: Cap) -> Self {
        Self { stroke: Some(Stroke { colour, width, cap }), ..Self::INVISIBLE }
    }

    pub const fn outlined(self, colour: Colour, width: f32) -> Self {
        Self { stroke: Some(Stroke { colour, width, cap: Cap::Butt }), ..self }
    }

    /// 0 for the regular face, and 1 for the bold one.
    pub const fn face(&self) -> usize {
        (self.weight > Self::REGULAR) as usize
    }

    pub const fn class(self, class: &'static str) -> Self {
        Self { class: Some(class), ..self }
    }

    pub const fn opacity(self, opacity: f32) -> Self {
        Self { opacity, ..self }
    }

    pub const fn semibold(self) -> Self {
        Self { weight: 600, ..self }
    }

    pub const fn bold(self) -> Self {
        Self { weight: 700, ..self }
    }

    pub const fn anchor(self, anchor: Anchor) -> Self {
        Self { anchor, ..self }
    }
}
