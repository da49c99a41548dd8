//! Pages of layers as PDF.

use miniz_oxide::deflate::compress_to_vec_zlib;
use pdf_writer::types::{LineCapStyle, LineJoinStyle, TextRenderingMode};
use pdf_writer::{Content, Filter, Name, Pdf, Rect, Ref, Str, TextStr};

use super::scene::{self, Figure, Layer, Point, Segment, Text};
use super::style::{Cap, Colour, Style};
use super::typeface::Typeface;
use crate::Error;

/// The regular face and the bold one.
const FONTS: [Name; 2] = [Name(b"R"), Name(b"B")];

pub(super) fn write(
    [width, height]: Point,
    pages: impl Iterator<Item = Vec<Layer<Style>>>,
    title: &str,
    mut faces: [Typeface; 2],
) -> Result<Vec<u8>, Error> {
    let (mut pdf, mut next) = (Pdf::new(), Ref::new(1));
    let [catalogue, tree, information, regular, bold] = [(); 5].map(|()| next.bump());
    pdf.catalog(catalogue).pages(tree);
    pdf.document_info(information).title(TextStr(title)).creator(TextStr("Ninefold"));
    let mut ids = Vec::new();
    for page in pages {
        let (id, stream) = (next.bump(), next.bump());
        (pdf.page(id).parent(tree).media_box(Rect::new(0.0, 0.0, width, height)).contents(stream))
            .resources()
            .fonts()
            .pairs(FONTS.into_iter().zip([regular, bold]));
        let content = paint(&page, height, &mut faces)?;
        pdf.stream(stream, &compress_to_vec_zlib(&content, 6)).filter(Filter::FlateDecode);
        ids.push(id);
    }
    pdf.pages(tree).count(ids.len() as i32).kids(ids);
    faces[0].embed(&mut pdf, regular, &mut next, "NINEFR")?;
    faces[1].embed(&mut pdf, bold, &mut next, "NINEFB")?;
    Ok(pdf.finish())
}

fn paint(page: &[Layer<Style>], height: f32, faces: &mut [Typeface; 2]) -> Result<Vec<u8>, Error> {
    let mut content = Content::new();
    // PDF measures upwards from the foot of the page, and layers downwards from its top.
    content.transform([1.0, 0.0, 0.0, -1.0, 0.0, height]);
    for Layer { paint: style, content: items } in page {
        set_style(&mut content, style);
        match items {
            scene::Content::Figures(figures) => {
                figures.iter().for_each(|figure| paint_figure(&mut content, figure, style));
            }
            scene::Content::Texts { size, texts } => {
                paint_texts(&mut content, texts, *size, style, faces)?;
            }
        }
    }
    Ok(content.finish().to_vec())
}

/// Greys stay greys, which a press prints with black ink alone. Since print shops may refuse
/// transparency, a translucent colour is painted as it would look on white.
fn set_style(content: &mut Content, style: &Style) {
    let channels = |Colour(colour)| {
        let [_, channels @ ..] = colour.to_be_bytes();
        channels.map(|channel| 1.0 - style.opacity * (1.0 - f32::from(channel) / 255.0))
    };
    match style.fill.map(channels) {
        Some([red, green, blue]) if red == green && green == blue => content.set_fill_gray(red),
        Some([red, green, blue]) => content.set_fill_rgb(red, green, blue),
        None => content,
    };
    let Some(stroke) = style.stroke else { return };
    match channels(stroke.colour) {
        [red, green, blue] if red == green && green == blue => content.set_stroke_gray(red),
        [red, green, blue] => content.set_stroke_rgb(red, green, blue),
    };
    content.set_line_width(stroke.width).set_line_cap(match stroke.cap {
        Cap::Butt => LineCapStyle::ButtCap,
        Cap::Square => LineCapStyle::ProjectingSquareCap,
        Cap::Round => LineCapStyle::RoundCap,
    });
}

fn paint_figure(content: &mut Content, figure: &Figure, style: &Style) {
    content.save_state();
    if style.stroke.is_some_and(|stroke| matches!(stroke.cap, Cap::Round)) {
        content.set_line_join(LineJoinStyle::RoundJoin);
    }
    match *figure {
        Figure::Rectangle { corner: [x, y], size: [width, height] } => {
            content.rect(x, y, width, height);
        }
        Figure::Circle { centre, radius } => trace_circle(content, centre, radius),
        Figure::Path { ref segments, is_dashed } => {
            if let Some(stroke) = style.stroke.filter(|_| is_dashed) {
                content.set_dash_pattern(stroke.dashes(), 0.0);
            }
            trace_path(content, segments);
        }
    }
    match (style.fill, style.stroke) {
        (Some(_), Some(_)) => content.fill_nonzero_and_stroke(),
        (Some(_), None) => content.fill_nonzero(),
        (None, Some(_)) => content.stroke(),
        (None, None) => content.end_path(),
    };
    content.restore_state();
}

fn trace_path(content: &mut Content, segments: &[Segment]) {
    let mut pen = [0.0; 2];
    for &segment in segments {
        let (Segment::Move(end) | Segment::Line(end) | Segment::Curve { end, .. }) = segment;
        match segment {
            Segment::Move(_) => content.move_to(end[0], end[1]),
            Segment::Line(_) => content.line_to(end[0], end[1]),
            Segment::Curve { control: [x, y], .. } => {
                // PDF has only cubic curves. This one is the same as the quadratic curve.
                let [a, b] = [pen, end].map(|p| [(p[0] + 2.0 * x) / 3.0, (p[1] + 2.0 * y) / 3.0]);
                content.cubic_to(a[0], a[1], b[0], b[1], end[0], end[1])
            }
        };
        pen = end;
    }
}

/// PDF has no circles, so four cubic curves stand in for one.
fn trace_circle(content: &mut Content, [x, y]: Point, r: f32) {
    // The distance from an end to its control point that best fits a quarter of a circle.
    let k = 0.5523 * r;
    (content.move_to(x + r, y))
        .cubic_to(x + r, y + k, x + k, y + r, x, y + r)
        .cubic_to(x - k, y + r, x - r, y + k, x - r, y)
        .cubic_to(x - r, y - k, x - k, y - r, x, y - r)
        .cubic_to(x + k, y - r, x + r, y - k, x + r, y)
        .close_path();
}

fn paint_texts(
    content: &mut Content,
    texts: &[Text],
    size: f32,
    style: &Style,
    faces: &mut [Typeface; 2],
) -> Result<(), Error> {
    let (font, share_before) = (style.face(), style.anchor.share_before());
    if cfg!(feature = "one-font") {
        // Bold type is never coloured, so one channel gives its grey.
        let grey = style.fill.map_or(0.0, |Colour(colour)| f32::from(colour as u8) / 255.0);
        let mode = [TextRenderingMode::Fill, TextRenderingMode::FillStroke][font];
        content.set_stroke_gray(grey).set_line_width(size / 30.0).set_text_rendering_mode(mode);
    }
    content.begin_text().set_font(FONTS[font], size);
    for Text { text, at: [x, y] } in texts {
        let left = x - share_before * faces[font].width(text) * size;
        // The page is mirrored top to bottom, so the letters are mirrored back.
        content.set_text_matrix([1.0, 0.0, 0.0, -1.0, left, *y]);
        content.show(Str(&faces[font].encode(text)?));
    }
    content.end_text();
    Ok(())
}
