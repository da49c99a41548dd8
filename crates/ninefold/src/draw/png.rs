//! A square page of grey layers as PNG.

use tiny_skia::{
    Color, FillRule, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap, Rect, Stroke, StrokeDash,
    Transform,
};
use ttf_parser::OutlineBuilder;

use super::scene::{Content, Figure, Layer, Page, Segment, Text};
use super::style::{Cap, Colour, Style};
use super::trim::INCH;
use super::typeface::Typeface;
use crate::{Error, ErrorKind};

const WIDEST: u32 = 8000;

/// The `width` is in points.
pub(super) fn write(
    width: f32,
    page: &Page,
    dpi: u32,
    faces: &[Typeface; 2],
) -> Result<Vec<u8>, Error> {
    let pixels = (width / INCH * dpi as f32).round() as u32;
    let too_large = || {
        Error::of_kind(
            ErrorKind::Limit,
            format!("an image is 1 to {WIDEST} pixels wide, and this would be {pixels}"),
        )
    };
    let mut image = Some(pixels)
        .filter(|&own| own <= WIDEST)
        .and_then(|own| Pixmap::new(own, own))
        .ok_or_else(too_large)?;
    image.fill(Color::WHITE);
    let scale = Transform::from_scale(pixels as f32 / width, pixels as f32 / width);
    for Layer { paint: style, content } in page {
        match content {
            Content::Figures(figures) => {
                for figure in figures {
                    let is_dashed = matches!(figure, Figure::Path { is_dashed: true, .. });
                    trace(figure).inspect(|path| paint(&mut image, path, style, is_dashed, scale));
                }
            }
            Content::Texts { size, texts } => {
                let face = &faces[style.face()];
                for Text { text, at: [x, y] } in texts {
                    let left = x - style.anchor.share_before() * face.width(text) * size;
                    face.outline(text, |outline: Outline, advance, unit| {
                        let place = scale
                            .pre_translate(left + advance * size, *y)
                            .pre_scale(unit * size, -unit * size);
                        outline
                            .0
                            .finish()
                            .inspect(|path| paint(&mut image, path, style, false, place));
                    });
                }
            }
        }
    }
    let greys = Vec::from_iter(image.pixels().iter().map(|pixel| pixel.green()));
    let (mut file, per_metre) = (Vec::new(), (f64::from(dpi) / 0.0254).round() as u32);
    let mut encoder = png::Encoder::new(&mut file, pixels, pixels);
    encoder.set_pixel_dims(Some(png::PixelDimensions {
        xppu: per_metre,
        yppu: per_metre,
        unit: png::Unit::Meter,
    }));
    let written = encoder
        .write_header()
        .and_then(|mut writer| writer.write_image_data(&greys).and_then(|()| writer.finish()));
    written.map(|()| file).map_err(|error| Error::new(error.to_string()))
}

fn trace(figure: &Figure) -> Option<Path> {
    let mut path = PathBuilder::new();
    match *figure {
        Figure::Rectangle { corner: [x, y], size: [width, height] } => {
            path.push_rect(Rect::from_xywh(x, y, width, height)?)
        }
        Figure::Circle { centre: [x, y], radius } => path.push_circle(x, y, radius),
        Figure::Path { ref segments, .. } => segments.iter().for_each(|segment| match *segment {
            Segment::Move([x, y]) => path.move_to(x, y),
            Segment::Line([x, y]) => path.line_to(x, y),
            Segment::Curve { control, end } => path.quad_to(control[0], control[1], end[0], end[1]),
        }),
    }
    path.finish()
}

fn paint(image: &mut Pixmap, path: &Path, style: &Style, is_dashed: bool, place: Transform) {
    let ink = |Colour(colour)| {
        let ([_, red, green, blue], mut paint) = (colour.to_be_bytes(), Paint::default());
        paint.set_color_rgba8(red, green, blue, u8::MAX);
        paint
    };
    style
        .fill
        .inspect(|&colour| image.fill_path(path, &ink(colour), FillRule::Winding, place, None));
    if let Some(own) = style.stroke {
        let (line_cap, line_join) = match own.cap {
            Cap::Butt => (LineCap::Butt, LineJoin::Miter),
            Cap::Square => (LineCap::Square, LineJoin::Miter),
            Cap::Round => (LineCap::Round, LineJoin::Round),
        };
        let dash = StrokeDash::new(own.dashes().to_vec(), 0.0).filter(|_| is_dashed);
        image.stroke_path(
            path,
            &ink(own.colour),
            &Stroke { width: own.width, line_cap, line_join, dash, ..Stroke::default() },
            place,
            None,
        );
    }
}

#[derive(Default)]
struct Outline(PathBuilder);

impl OutlineBuilder for Outline {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}
