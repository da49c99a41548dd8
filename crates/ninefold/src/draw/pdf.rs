//! Pages as PDF.

use pdf_writer::types::LineCapStyle;
use pdf_writer::{Content, Filter, Name, Pdf, Rect, Ref, Str, TextStr};

use super::ink::{Anchor, Ink};
use super::layout::Layout;
use super::typeface::Typeface;
use crate::Error;

/// The regular face and the bold one.
const FONTS: [Name; 2] = [Name(b"R"), Name(b"B")];

pub(super) fn deflate(bytes: &[u8]) -> Vec<u8> {
    miniz_oxide::deflate::compress_to_vec_zlib(bytes, 6)
}

pub(super) fn write(
    layout: &Layout,
    title: &str,
    mut faces: [Typeface; 2],
) -> Result<Vec<u8>, Error> {
    let (mut pdf, mut next, [width, height]) = (Pdf::new(), Ref::new(1), layout.size);
    let [catalogue, tree, information, regular, bold] = [(); 5].map(|()| next.bump());
    pdf.catalog(catalogue).pages(tree);
    pdf.document_info(information).title(TextStr(title)).creator(TextStr("Ninefold"));
    let mut pages = Vec::new();
    for page in layout.pages() {
        let (id, stream) = (next.bump(), next.bump());
        (pdf.page(id).parent(tree).media_box(Rect::new(0.0, 0.0, width, height)).contents(stream))
            .resources()
            .fonts()
            .pairs(FONTS.into_iter().zip([regular, bold]));
        pdf.stream(stream, &deflate(&paint(page, height, &mut faces)?)).filter(Filter::FlateDecode);
        pages.push(id);
    }
    pdf.pages(tree).count(pages.len() as i32).kids(pages);
    faces[0].embed(&mut pdf, regular, &mut next, "NINEFR")?;
    faces[1].embed(&mut pdf, bold, &mut next, "NINEFB")?;
    Ok(pdf.finish())
}

/// In PDF the height runs upwards.
fn paint(page: Vec<Ink>, top: f32, faces: &mut [Typeface; 2]) -> Result<Vec<u8>, Error> {
    let mut content = Content::new();
    content.set_line_cap(LineCapStyle::ProjectingSquareCap);
    for ink in page {
        match ink {
            Ink::Lines { ends, width, grey } => {
                content.set_line_width(width).set_stroke_gray(grey);
                for [from, to] in ends {
                    content.move_to(from[0], top - from[1]).line_to(to[0], top - to[1]);
                }
                content.stroke();
            }
            Ink::Patch { corner: [x, y], size: [width, height], grey } => {
                content.set_fill_gray(grey).rect(x, top - y - height, width, height).fill_nonzero();
            }
            Ink::Text { text, at: [x, y], style } => {
                let (face, font) =
                    (&mut faces[usize::from(style.is_bold)], FONTS[usize::from(style.is_bold)]);
                let share = match style.anchor {
                    Anchor::Start => 0.0,
                    Anchor::Middle => 0.5,
                    Anchor::End => 1.0,
                };
                content.set_fill_gray(style.grey).begin_text().set_font(font, style.size);
                content.next_line(x - share * face.width(&text) * style.size, top - y);
                content.show(Str(&face.encode(&text)?)).end_text();
            }
        }
    }
    Ok(content.finish().to_vec())
}
