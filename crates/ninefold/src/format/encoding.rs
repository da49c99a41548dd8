//! UTF-16 and Windows-1252. A library for these would add 150 kB of other encodings' tables to the page.

use std::char::{REPLACEMENT_CHARACTER, decode_utf16};

/// The bytes from 0x80 to 0x9F; all others are their own code points.
const WINDOWS_1252: [char; 32] = [
    '€', '\u{81}', '‚', 'ƒ', '„', '…', '†', '‡', 'ˆ', '‰', 'Š', '‹', 'Œ', '\u{8D}', 'Ž', '\u{8F}',
    '\u{90}', '‘', '’', '“', '”', '•', '–', '—', '˜', '™', 'š', '›', 'œ', '\u{9D}', 'ž', 'Ÿ',
];

pub(super) fn from_windows_1252(bytes: &[u8]) -> String {
    let symbol = |&byte: &u8| match byte {
        0x80..=0x9F => WINDOWS_1252[usize::from(byte - 0x80)],
        _ => byte.into(),
    };
    bytes.iter().map(symbol).collect()
}

/// Decodes a stream piece by piece, and drops its byte order mark.
pub(super) struct Utf16 {
    unit: fn([u8; 2]) -> u16,
    /// Half of a unit, or of a pair.
    pending: Vec<u8>,
    has_begun: bool,
}

impl Utf16 {
    pub const fn new(unit: fn([u8; 2]) -> u16) -> Self {
        Self { unit, pending: Vec::new(), has_begun: false }
    }

    pub fn decode(&mut self, bytes: &[u8], is_last: bool) -> String {
        self.pending.extend(bytes);
        let mut units = self.pending.as_chunks().0;
        if let [whole @ .., last] = units
            && (0xD800..0xDC00).contains(&(self.unit)(*last))
        {
            units = whole;
        }
        let symbols = decode_utf16(units.iter().copied().map(self.unit));
        let mut text: String =
            symbols.map(|symbol| symbol.unwrap_or(REPLACEMENT_CHARACTER)).collect();
        self.pending.drain(..2 * units.len());
        if !text.is_empty()
            && !std::mem::replace(&mut self.has_begun, true)
            && text.starts_with('\u{FEFF}')
        {
            text.remove(0);
        }
        text.extend((is_last && !self.pending.is_empty()).then_some(REPLACEMENT_CHARACTER));
        text
    }
}

#[cfg(test)]
#[test]
fn both_decode_as_browsers_do() {
    use encoding_rs::{UTF_16BE, UTF_16LE};

    let all: Vec<u8> = (0..=255).collect();
    assert_eq!(from_windows_1252(&all), encoding_rs::WINDOWS_1252.decode(&all).0);

    let mut random = crate::Random::new(1, 0);
    for _ in 0..5000 {
        let length = random.below(14);
        let bytes: Vec<u8> =
            (0..length).map(|_| [0, b'1', 0xD8, 0xDC, 0xFE, 0xFF][random.below(6)]).collect();
        for (mut own, reference) in
            [(Utf16::new(u16::from_le_bytes), UTF_16LE), (Utf16::new(u16::from_be_bytes), UTF_16BE)]
        {
            let pieces: String =
                bytes.chunks(1 + random.below(5)).map(|piece| own.decode(piece, false)).collect();
            assert_eq!(
                pieces + &own.decode(&[], true),
                reference.decode_with_bom_removal(&bytes).0,
                "{bytes:x?}"
            );
        }
    }
}
