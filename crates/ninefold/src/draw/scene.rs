//! A drawing as plain figures and text, apart from any file format.

use super::style::Style;

/// The distances to the right of, and down from, the top left corner.
pub(super) type Point = [f32; 2];

/// A part of a path. Each starts where the one before it ended.
#[derive(Clone, Copy)]
pub(super) enum Segment {
    /// Lifts the pen, and puts it down at this point.
    Move(Point),
    Line(Point),
    /// A quadratic Bézier curve.
    Curve {
        control: Point,
        end: Point,
    },
}

pub(super) enum Figure {
    Path { segments: Vec<Segment>, is_dashed: bool },
    Rectangle { corner: Point, size: Point },
    Circle { centre: Point, radius: f32 },
}

impl Figure {
    pub fn path(segments: impl IntoIterator<Item = Segment>) -> Self {
        Self::Path { segments: segments.into_iter().collect(), is_dashed: false }
    }

    /// Separate straight lines, each given by its two ends.
    pub fn lines(ends: impl IntoIterator<Item = [Point; 2]>) -> Self {
        Self::path(ends.into_iter().flat_map(|[from, to]| [Segment::Move(from), Segment::Line(to)]))
    }
}

pub(super) struct Text {
    pub text: String,
    /// A point on the base line. The style says whether the text starts, is centred or ends there.
    pub at: Point,
}

pub(super) enum Content {
    Figures(Vec<Figure>),
    Texts { size: f32, texts: Vec<Text> },
}

/// Things that are painted alike. The paint is a [`Role`] in a scene, and a style once it is placed.
pub(super) struct Layer<Paint> {
    pub paint: Paint,
    pub content: Content,
}

impl<Paint> Layer<Paint> {
    pub fn figure(paint: Paint, figure: Figure) -> Self {
        Self { paint, content: Content::Figures(vec![figure]) }
    }

    pub fn text(paint: Paint, size: f32, text: impl ToString, at: Point) -> Self {
        let texts = vec![Text { text: text.to_string(), at }];
        Self { paint, content: Content::Texts { size, texts } }
    }
}

/// Lengths are in points.
pub(super) type Page = Vec<Layer<Style>>;

/// What a layer means. A theme decides how that looks.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Paper,
    ThinLine,
    /// A line round the grid, a box or a region.
    ThickLine,
    /// The number of a row or column.
    Axis,
    Given,
    /// In an answer, a given and its cell, which are set apart from the solution's other digits.
    AnswerGiven,
    AnswerGivenCell,
    Entry,
    Candidate,
    /// Cells that a rule shades.
    Shade,
    /// A rule's circle or square in a cell.
    Badge,
    /// A rule's line through cells.
    Trail,
    /// A rule's line round a group of cells.
    Outline,
    /// The letters in a cell's corner, which name its groups.
    Letter,
    /// The number in a cage's corner.
    CageLabel,
    /// A thermometer, a line that has a tag, and an arrow or a line between circles.
    Tube,
    Band,
    Shaft,
    /// A dot, or the frame of a clue's text.
    WhiteMark,
    BlackMark,
    /// What hides the grid's line behind a mark.
    Backing,
    /// An inequality's sign, or the small arrow of an outside clue.
    Pointer,
    ClueText,
    Caption,
    /// The cells of the houses that a step looks at.
    House,
    /// The cells that a step fills.
    Target,
    /// The disc behind a candidate that takes part in a step.
    Disc(Part),
    /// The digit on such a disc.
    LitCandidate,
    /// The stroke through a candidate that a step removes.
    Strike,
    /// The arrows of a step's chains.
    Link,
}

/// The part that a candidate plays in a step.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Part {
    Pattern,
    /// A fin, the other colour or an extra candidate.
    Extra,
    /// Taken as false in a chain.
    Denied,
    Placed,
    Removed,
}

/// A grid's drawing. Its unit is the side of a cell, and later layers cover earlier ones.
#[derive(Default)]
pub(super) struct Scene {
    layers: Vec<Layer<Role>>,
    /// Sentences that state the rules. Whoever places the scene sets them under it.
    pub captions: Vec<String>,
    /// How far it reaches beyond the grid on each side.
    pub margin: f32,
}

impl Scene {
    /// Adds the figures as one layer.
    pub fn add(&mut self, role: Role, figures: impl IntoIterator<Item = Figure>) {
        let figures: Vec<_> = figures.into_iter().collect();
        if !figures.is_empty() {
            self.layers.push(Layer { paint: role, content: Content::Figures(figures) });
        }
    }

    /// Adds text whose middle is at the height of `at`.
    pub fn write(&mut self, role: Role, size: f32, text: impl ToString, [x, y]: Point) {
        // Digits are about 0.7 of the size tall; not every viewer can centre text by itself.
        let at = [x, y + size * 0.357];
        match self.layers.last_mut() {
            Some(Layer { paint, content: Content::Texts { size: own, texts } })
                if *paint == role && *own == size =>
            {
                texts.push(Text { text: text.to_string(), at });
            }
            _ => self.layers.push(Layer::text(role, size, text, at)),
        }
    }

    /// The size of its smallest text; 1 if it has none.
    pub fn smallest_text(&self) -> f32 {
        let size = |layer: &Layer<Role>| match layer.content {
            Content::Texts { size, .. } => size,
            Content::Figures(_) => 1.0,
        };
        self.layers.iter().map(size).fold(1.0, f32::min)
    }

    /// Lays the other scene under this one.
    pub fn underlay(&mut self, other: Self) {
        self.layers.splice(..0, other.layers);
    }

    /// The layers with the theme's styles, the grid's corner at `origin`, and cells `cell` wide.
    pub fn place<Style>(
        self,
        origin: Point,
        cell: f32,
        theme: impl Fn(Role) -> Style,
    ) -> impl Iterator<Item = Layer<Style>> {
        self.layers.into_iter().map(move |Layer { paint, mut content }| {
            content.transform(origin, cell);
            Layer { paint: theme(paint), content }
        })
    }
}

impl Content {
    pub fn transform(&mut self, [left, top]: Point, scale: f32) {
        let shift = |point: &mut Point| *point = [left + point[0] * scale, top + point[1] * scale];
        let transform = |figure: &mut Figure| match figure {
            Figure::Path { segments, .. } => {
                for segment in segments {
                    match segment {
                        Segment::Move(end) | Segment::Line(end) => shift(end),
                        Segment::Curve { control, end } => {
                            shift(control);
                            shift(end);
                        }
                    }
                }
            }
            Figure::Rectangle { corner, size } => {
                shift(corner);
                *size = size.map(|length| length * scale);
            }
            Figure::Circle { centre, radius } => {
                shift(centre);
                *radius *= scale;
            }
        };
        match self {
            Self::Figures(figures) => figures.iter_mut().for_each(transform),
            Self::Texts { size, texts } => {
                *size *= scale;
                texts.iter_mut().for_each(|text| shift(&mut text.at));
            }
        }
    }
}
