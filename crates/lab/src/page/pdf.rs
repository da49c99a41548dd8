//! A drawing as a PDF page of its own size, with its font embedded, as publishers ask.

use std::sync::LazyLock;

use miniz_oxide::deflate::compress_to_vec_zlib;
use ninefold::internal::Typeface;
use pdf_writer::types::LineJoinStyle;
use pdf_writer::{Content, Filter, Finish, Name, Pdf, Rect, Ref, Str};

use super::drawing::{Colour, Drawing, INK, Mark, OPACITY, Place};
use crate::error::Result;

const FONT: Name = Name(b"F");
const FAINT: Name = Name(b"G");

fn typeface() -> Typeface<'static> {
    Typeface::new(Typeface::REGULAR).expect("our own font is sound")
}

/// At size 1.
pub(super) fn text_width(text: &str) -> f64 {
    static TYPEFACE: LazyLock<Typeface> = LazyLock::new(typeface);
    TYPEFACE.width(text).into()
}

/// With the code of each character that the font cannot show, as in the LaTeX tables.
pub(super) fn showable(text: &str) -> String {
    if text.is_ascii() {
        return text.to_owned();
    }
    let mut typeface = typeface();
    let show = |symbol: char| match typeface.encode(&symbol.to_string()) {
        Ok(_) => symbol.to_string(),
        Err(_) => format!("[U+{:04X}]", u32::from(symbol)),
    };
    text.chars().map(show).collect()
}

impl Drawing {
    pub fn pdf(&self) -> Result<Vec<u8>> {
        let (mut typeface, mut content) = (typeface(), Content::new());
        content.set_line_join(LineJoinStyle::RoundJoin);
        for mark in &self.marks {
            content.save_state();
            self.paint(mark, &mut content, &mut typeface)?;
            content.restore_state();
        }

        let (mut pdf, mut next) = (Pdf::new(), Ref::new(1));
        // pdfLaTeX warns of a later version.
        pdf.set_version(1, 4);
        let [catalogue, pages, page, stream, font, faint] = [(); 6].map(|()| next.bump());
        pdf.catalog(catalogue).pages(pages);
        pdf.pages(pages).kids([page]).count(1);
        let mut sheet = pdf.page(page);
        let size = Rect::new(0.0, 0.0, self.width as f32, self.height as f32);
        let mut resources = sheet.parent(pages).media_box(size).contents(stream).resources();
        resources.fonts().pair(FONT, font);
        resources.ext_g_states().pair(FAINT, faint);
        resources.finish();
        sheet.finish();
        pdf.ext_graphics(faint).non_stroking_alpha(OPACITY);
        pdf.stream(stream, &compress_to_vec_zlib(&content.finish(), 6)).filter(Filter::FlateDecode);
        typeface.embed(&mut pdf, font, &mut next, "FIGURE")?;
        Ok(pdf.finish())
    }

    /// A PDF counts from the bottom.
    fn on_page(&self, [x, y]: Place) -> [f32; 2] {
        [x, self.height - y].map(|length| (100.0 * length).round() as f32 / 100.0)
    }

    fn paint(&self, mark: &Mark, content: &mut Content, typeface: &mut Typeface) -> Result<()> {
        let shares = |colour: Colour| colour.map(|part| f32::from(part) / 255.0);
        let colours = |content: &mut Content, stroke: Colour, fill: Colour| {
            let ([red, green, blue], fill) = (shares(stroke), shares(fill));
            content.set_stroke_rgb(red, green, blue).set_fill_rgb(fill[0], fill[1], fill[2]);
        };
        let trace = |content: &mut Content, corners: &[Place]| {
            for (number, [x, y]) in corners.iter().map(|&place| self.on_page(place)).enumerate() {
                if number == 0 {
                    content.move_to(x, y)
                } else {
                    content.line_to(x, y)
                };
            }
        };
        match mark {
            Mark::Line { corners, colour, width, dashes } => {
                colours(content, *colour, *colour);
                content.set_line_width(*width as f32);
                content.set_dash_pattern(dashes.iter().map(|&dash| dash as f32), 0.0);
                trace(content, corners);
                content.stroke();
            }
            Mark::Marker { corners, colour, width, fill } => {
                colours(content, *colour, *fill);
                trace(content.set_line_width(*width as f32), corners);
                content.close_fill_nonzero_and_stroke();
            }
            Mark::Band { corners, colour } => {
                colours(content, *colour, *colour);
                trace(content.set_parameters(FAINT), corners);
                content.fill_nonzero();
            }
            Mark::Text { text, place, anchor, is_vertical } => {
                let ([x, y], size) = (self.on_page(*place), self.text_size as f32);
                let back = *anchor as f32 * typeface.width(text) * size;
                let matrix = if *is_vertical {
                    [0.0, 1.0, -1.0, 0.0, x, y - back]
                } else {
                    [1.0, 0.0, 0.0, 1.0, x - back, y]
                };
                colours(content, INK, INK);
                content.begin_text().set_font(FONT, size).set_text_matrix(matrix);
                content.show(Str(&typeface.encode(text)?)).end_text();
            }
        }
        Ok(())
    }
}
