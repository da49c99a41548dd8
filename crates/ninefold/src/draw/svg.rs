//! Pages as SVG. The viewer supplies the font, so any script will do.

use super::ink::{Anchor, Ink, Point};

/// Generous, since the font is not known.
pub(super) fn likely_width(text: &str) -> f32 {
    let width = |symbol: char| match symbol {
        '\u{1100}'.. => 1.05,
        _ if symbol.is_uppercase() => 0.85,
        _ => 0.66,
    };
    text.chars().map(width).sum()
}

fn colour(grey: f32) -> String {
    format!("#{0:02x}{0:02x}{0:02x}", (grey * 255.0).round() as u8)
}

fn element(ink: Ink) -> String {
    match ink {
        Ink::Lines { ends, width, grey } => {
            let path: String = ends
                .iter()
                .map(|[[a, b], [x, y]]| format!("M{a:.2} {b:.2}L{x:.2} {y:.2}"))
                .collect();
            format!(r#"<path stroke="{}" stroke-width="{width:.2}" d="{path}"/>"#, colour(grey))
        }
        Ink::Patch { corner: [x, y], size: [width, height], grey } => {
            format!(
                r#"<path fill="{}" d="M{x:.2} {y:.2}h{width:.2}v{height:.2}h-{width:.2}z"/>"#,
                colour(grey)
            )
        }
        Ink::Text { text, at: [x, y], style } => {
            let text = crate::escape::markup(&text);
            let anchor = match style.anchor {
                Anchor::Start => r#" text-anchor="start""#,
                Anchor::Middle => "",
                Anchor::End => r#" text-anchor="end""#,
            };
            let weight = if style.is_bold { r#" font-weight="bold""# } else { "" };
            let fill = if style.grey > 0.0 {
                format!(r#" fill="{}""#, colour(style.grey))
            } else {
                String::new()
            };
            format!(
                r#"<text x="{x:.2}" y="{y:.2}" font-size="{:.2}"{anchor}{weight}{fill}>{text}</text>"#,
                style.size
            )
        }
    }
}

pub(super) fn write(
    [width, height]: Point,
    pages: impl ExactSizeIterator<Item = Vec<Ink>>,
) -> String {
    let total = f64::from(height) * pages.len() as f64;
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}pt\" height=\"{total:.2}pt\" \
         viewBox=\"0 0 {width} {total:.2}\" font-family=\"'Noto Sans',Helvetica,Arial,sans-serif\" \
         text-anchor=\"middle\" stroke-linecap=\"square\">\n"
    );
    for (index, page) in pages.enumerate() {
        svg += &format!(r#"<g transform="translate(0 {:.2})">"#, f64::from(height) * index as f64);
        let paper = Ink::Patch { corner: [0.0; 2], size: [width, height], grey: 1.0 };
        svg.extend([paper].into_iter().chain(page).map(element));
        svg += "</g>\n";
    }
    svg + "</svg>\n"
}
