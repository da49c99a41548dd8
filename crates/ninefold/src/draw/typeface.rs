//! A TrueType font in a PDF file. Only the glyphs that are used are embedded.

use std::collections::BTreeMap;

use miniz_oxide::deflate::compress_to_vec_zlib;
use pdf_writer::types::{CidFontType, FontFlags, SystemInfo, UnicodeCmap};
use pdf_writer::{Filter, Name, Pdf, Rect, Ref, Str};
use subsetter::GlyphRemapper;
use ttf_parser::{Face, GlyphId, name_id};

use crate::Error;

const IDENTITY: SystemInfo =
    SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };

/// An accent that stands apart, as in the names of a Mac's files, is joined to its letter. The page does that
/// in JavaScript, which spares it the tables.
fn letters(text: &str) -> impl Iterator<Item = char> {
    #[cfg(not(feature = "one-font"))]
    return unicode_normalization::UnicodeNormalization::nfc(text);
    #[cfg(feature = "one-font")]
    text.chars()
}

/// A font, and the glyphs of it that have been used.
pub struct Typeface<'a> {
    file: &'a [u8],
    face: Face<'a>,
    glyphs: GlyphRemapper,
    /// By glyph in the subset, so that the text can be searched and copied.
    characters: BTreeMap<u16, char>,
}

impl<'a> Typeface<'a> {
    /// The file of the font that comes with Ninefold.
    pub const REGULAR: &'static [u8] = notosans::REGULAR_TTF;

    /// Reads a TrueType file.
    pub fn new(file: &'a [u8]) -> Result<Self, Error> {
        let face = Face::parse(file, 0).ok().filter(|face| face.tables().glyf.is_some());
        let face = face.ok_or(Error::new("the font is not a TrueType font"))?;
        Ok(Self { file, face, glyphs: GlyphRemapper::new(), characters: BTreeMap::new() })
    }

    /// The regular face and the bold one.
    pub(super) fn pair([regular, bold]: [&'a [u8]; 2]) -> Result<[Self; 2], Error> {
        Ok([Self::new(regular)?, Self::new(bold)?])
    }

    /// Gives each letter's outline, its distance from the text's start, and the outline's unit; at size 1.
    #[cfg(feature = "png")]
    pub(super) fn outline<O: ttf_parser::OutlineBuilder + Default>(
        &self,
        text: &str,
        mut take: impl FnMut(O, f32, f32),
    ) {
        let mut distance = 0.0;
        for glyph in letters(text).filter_map(|symbol| self.face.glyph_index(symbol)) {
            let mut outline = O::default();
            self.face.outline_glyph(glyph, &mut outline);
            take(outline, distance, self.scaled(0.001_f32));
            distance += self.advance(glyph) / 1000.0;
        }
    }

    /// In thousandths of the size.
    fn scaled(&self, length: impl Into<f32>) -> f32 {
        length.into() * 1000.0 / f32::from(self.face.units_per_em())
    }

    fn advance(&self, glyph: GlyphId) -> f32 {
        self.scaled(self.face.glyph_hor_advance(glyph).unwrap_or(0))
    }

    /// At size 1.
    pub fn width(&self, text: &str) -> f32 {
        let glyphs = letters(text).filter_map(|symbol| self.face.glyph_index(symbol));
        glyphs.map(|glyph| self.advance(glyph) / 1000.0).sum()
    }

    /// The string that shows this text in a PDF.
    pub fn encode(&mut self, text: &str) -> Result<Vec<u8>, Error> {
        let mut bytes = Vec::new();
        for symbol in letters(text) {
            // Letters are set one by one from the left, which these scripts do not bear.
            let needs_shaping = matches!(symbol, '\u{590}'..='\u{DFF}' | '\u{F00}'..='\u{109F}' | '\u{1780}'..='\u{17FF}');
            let glyph = match self.face.glyph_index(symbol) {
                _ if needs_shaping => Err("its script cannot be set in a PDF; SVG takes any text"),
                glyph => glyph.ok_or("the font lacks it; give a font that has it, or write SVG"),
            };
            let glyph = glyph
                .map_err(|cause| Error::new(format!("{text:?} has {symbol:?}, and {cause}")))?;
            let number = self.glyphs.remap(glyph.0);
            self.characters.entry(number).or_insert(symbol);
            bytes.extend(number.to_be_bytes());
        }
        Ok(bytes)
    }

    /// The `tag` is six capitals that tell this subset from others.
    pub fn embed(&self, pdf: &mut Pdf, id: Ref, next: &mut Ref, tag: &str) -> Result<(), Error> {
        let [glyphs, descriptor, characters, file] = [(); 4].map(|()| next.bump());
        let names =
            self.face.names().into_iter().filter(|name| name.name_id == name_id::POST_SCRIPT_NAME);
        let name = format!(
            "{tag}+{}",
            names.filter_map(|name| name.to_string()).next().unwrap_or("Font".into())
        );
        let name = Name(name.as_bytes());
        pdf.type0_font(id)
            .base_font(name)
            .encoding_predefined(Name(b"Identity-H"))
            .descendant_font(glyphs)
            .to_unicode(characters);
        let widths = self.glyphs.remapped_gids().map(|glyph| self.advance(GlyphId(glyph)));
        (pdf.cid_font(glyphs).subtype(CidFontType::Type2).base_font(name).system_info(IDENTITY))
            .font_descriptor(descriptor)
            .cid_to_gid_map_predefined(Name(b"Identity"))
            .widths()
            .consecutive(0, widths);

        let (face, bounds) = (&self.face, self.face.global_bounding_box());
        let [left, bottom, right, top] =
            [bounds.x_min, bounds.y_min, bounds.x_max, bounds.y_max].map(|edge| self.scaled(edge));
        (pdf.font_descriptor(descriptor).name(name).flags(FontFlags::SYMBOLIC))
            .bbox(Rect::new(left, bottom, right, top))
            .italic_angle(0.0)
            .ascent(self.scaled(face.ascender()))
            .descent(self.scaled(face.descender()))
            .cap_height(self.scaled(face.capital_height().unwrap_or(face.ascender())))
            .stem_v(80.0)
            .font_file2(file);

        let mut map = UnicodeCmap::new(Name(b"Custom"), IDENTITY);
        self.characters.iter().for_each(|(&glyph, &symbol)| map.pair(glyph, symbol));
        pdf.cmap(characters, &map.finish());
        let subset = subsetter::subset(self.file, 0, &self.glyphs);
        let subset =
            subset.map_err(|error| Error::new(format!("the font cannot be embedded: {error}")))?;
        pdf.stream(file, &compress_to_vec_zlib(&subset, 6))
            .filter(Filter::FlateDecode)
            .pair(Name(b"Length1"), subset.len() as i32);
        Ok(())
    }
}

#[cfg(all(test, not(feature = "one-font")))]
#[test]
fn an_accent_is_set_on_its_letter() {
    let mut font = Typeface::new(Typeface::REGULAR).unwrap();
    assert_eq!(font.encode("Zoe\u{308}").unwrap(), font.encode("Zo\u{EB}").unwrap());
}
