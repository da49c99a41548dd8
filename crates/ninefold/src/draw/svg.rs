//! Layers as SVG. The viewer supplies the font, so any script will do.

use std::fmt::{self, Display, Formatter};

use super::scene::{Content, Figure, Layer, Point, Segment, Text};
use super::style::{Anchor, Cap, Colour, Style};
use crate::escape::markup;

const OPENING: &str = r#"<svg xmlns="http://www.w3.org/2000/svg""#;

/// The width of bold text of size 1. It errs on the wide side, since the font is not known.
pub(super) fn likely_width(text: &str) -> f32 {
    let width = |symbol: char| match symbol {
        '\u{1100}'.. => 1.05,
        _ if symbol.is_uppercase() => 0.85,
        _ => 0.66,
    };
    text.chars().map(width).sum()
}

/// The same for a caption: English in regular type, whose spaces and narrow letters even out.
pub(super) fn likely_caption_width(text: &str) -> f32 {
    let width = |symbol: char| match symbol {
        '\u{1100}'..='\u{11FF}' | '\u{2E80}'.. => 1.05,
        _ => 0.56,
    };
    if text.is_ascii() { 0.56 * text.len() as f32 } else { text.chars().map(width).sum() }
}

/// An image that scales to any size. The `view` is its left, top, width and height.
pub(super) fn image(
    attributes: &str,
    view: [f32; 4],
    layers: impl Iterator<Item = Layer<Style>>,
) -> String {
    let [left, top, width, height] = view.map(Number);
    let mut svg = format!(
        "{OPENING} {attributes} viewBox=\"{left} {top} {width} {height}\" \
         font-family=\"system-ui,sans-serif\" text-anchor=\"middle\">"
    );
    svg.extend(layers.map(|layer| Element(&layer).to_string()));
    svg + "</svg>"
}

/// White pages of this size in points, one below the other.
pub(super) fn pages(
    size @ [width, height]: Point,
    pages: impl ExactSizeIterator<Item = Vec<Layer<Style>>>,
) -> String {
    let total = f64::from(height) * pages.len() as f64;
    let mut svg = format!(
        "{OPENING} width=\"{width}pt\" height=\"{total:.2}pt\" viewBox=\"0 0 {width} {total:.2}\" \
         font-family=\"'Noto Sans',Helvetica,Arial,sans-serif\" text-anchor=\"middle\">\n"
    );
    let sheet = Figure::Rectangle { corner: [0.0; 2], size };
    let sheet = Layer::figure(Style::filled(Colour::WHITE), sheet);
    for (index, page) in pages.enumerate() {
        svg += &format!(r#"<g transform="translate(0 {:.2})">"#, f64::from(height) * index as f64);
        svg.extend([&sheet].into_iter().chain(&page).map(|layer| Element(layer).to_string()));
        svg += "</g>\n";
    }
    svg + "</svg>\n"
}

/// Prints with at most two decimals.
struct Number(f32);

impl Display for Number {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        ((self.0 * 100.0).round() / 100.0).fmt(f)
    }
}

/// Prints a layer: a lone figure as itself, and anything else as a group.
struct Element<'a>(&'a Layer<Style>);

impl Display for Element<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Layer { paint: style, content } = self.0;
        let attributes = Attributes(style);
        match content {
            Content::Figures(figures) => {
                if let [figure] = &figures[..] {
                    return write_figure(f, figure, style, attributes);
                }
                write!(f, "<g{attributes}>")?;
                figures.iter().try_for_each(|figure| write_figure(f, figure, style, ""))?;
            }
            Content::Texts { size, texts } => {
                write!(f, r#"<g{attributes} font-size="{}">"#, Number(*size))?;
                for Text { text, at } in texts {
                    let [x, y] = at.map(Number);
                    write!(f, r#"<text x="{x}" y="{y}">{}</text>"#, markup(text))?;
                }
            }
        }
        f.write_str("</g>")
    }
}

fn write_figure(
    f: &mut Formatter<'_>,
    figure: &Figure,
    style: &Style,
    attributes: impl Display,
) -> fmt::Result {
    match figure {
        Figure::Rectangle { corner, size } => {
            let ([x, y], [width, height]) = (corner.map(Number), size.map(Number));
            write!(f, r#"<rect{attributes} x="{x}" y="{y}" width="{width}" height="{height}"/>"#)
        }
        Figure::Circle { centre, radius } => {
            let [x, y] = centre.map(Number);
            write!(f, r#"<circle{attributes} cx="{x}" cy="{y}" r="{}"/>"#, Number(*radius))
        }
        Figure::Path { segments, is_dashed } => {
            write!(f, "<path{attributes}")?;
            if let Some(stroke) = style.stroke.filter(|_| *is_dashed) {
                let [dash, gap] = stroke.dashes().map(Number);
                write!(f, r#" stroke-dasharray="{dash} {gap}""#)?;
            }
            f.write_str(r#" d=""#)?;
            for segment in segments {
                let mut put = |lead, [x, y]: Point| write!(f, "{lead}{} {}", Number(x), Number(y));
                match *segment {
                    Segment::Move(end) => put('M', end),
                    Segment::Line(end) => put('L', end),
                    Segment::Curve { control, end } => put('Q', control).and(put(' ', end)),
                }?;
            }
            f.write_str(r#""/>"#)
        }
    }
}

/// Prints a style as attributes, each after a space.
struct Attributes<'a>(&'a Style);

impl Display for Attributes<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Style { class, fill, stroke, opacity, weight, anchor } = *self.0;
        if let Some(class) = class {
            write!(f, r#" class="{class}""#)?;
        }
        match fill {
            Some(Colour(colour)) => write!(f, r##" fill="#{colour:06x}""##)?,
            None => f.write_str(r#" fill="none""#)?,
        }
        if let Some(stroke) = stroke {
            let (Colour(colour), width) = (stroke.colour, Number(stroke.width));
            write!(f, r##" stroke="#{colour:06x}" stroke-width="{width}""##)?;
            f.write_str(match stroke.cap {
                Cap::Butt => "",
                Cap::Square => r#" stroke-linecap="square""#,
                Cap::Round => r#" stroke-linecap="round" stroke-linejoin="round""#,
            })?;
        }
        if opacity < 1.0 {
            write!(f, r#" opacity="{opacity}""#)?;
        }
        if weight != Style::REGULAR {
            write!(f, r#" font-weight="{weight}""#)?;
        }
        f.write_str(match anchor {
            Anchor::Start => r#" text-anchor="start""#,
            Anchor::Middle => "",
            Anchor::End => r#" text-anchor="end""#,
        })
    }
}
