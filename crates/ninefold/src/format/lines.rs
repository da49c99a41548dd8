//! Bytes to lines, in bounded memory, whatever the line ends and the encoding.

use std::borrow::Cow;
use std::io::{ErrorKind, Read};

use super::LONGEST;
use super::encoding::{Utf16, from_windows_1252};
use super::gzip::Source;

/// JSON and XML may be one endless line, which is handed out in pieces of this size or more.
const PIECE: usize = 1 << 16;

/// Reads grow from the first size to the second, so that a short input costs little memory.
const FIRST_READ: usize = 1 << 13;
const LARGEST_READ: usize = 1 << 18;

const SIGNATURES: [(&[u8], &str); 9] = [
    (b"\x1F\x8B", "gzip data inside gzip; unpack it first"),
    (b"\xFD7zX", "xz data; unpack it first"),
    (b"\x28\xB5\x2F\xFD", "zstd data; unpack it first"),
    (b"PAR1\x15", "a Parquet file; save it as CSV"),
    (b"\xD0\xCF\x11\xE0", "an old Office file; save the puzzles as CSV or text"),
    (b"PK\x03\x04", "a zip archive or a spreadsheet; save the puzzles as text"),
    (b"%PDF-", "a PDF file, not text"),
    (b"\x89PNG", "a picture, not text"),
    (b"\xFF\xD8\xFF", "a picture, not text"),
];

pub(super) struct Lines<R> {
    source: Source<R>,
    /// UTF-8 or a superset of ASCII; `start..end` is not yet handed out.
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    /// This many bytes from `start` are known to hold no line end.
    searched: usize,
    read_size: usize,
    encoding: Encoding,
    /// The last line ended in a carriage return, so a line feed now belongs to it.
    after_return: bool,
    at_end: bool,
    /// The last read brought less than was asked for.
    was_short: bool,
    /// The lines handed out.
    pub count: u64,
}

enum Encoding {
    Unknown,
    Bytes,
    Utf16(Utf16),
}

impl<R: Read> Lines<R> {
    pub fn new(source: R) -> Self {
        Self {
            source: Source::new(source),
            buffer: Vec::new(),
            start: 0,
            end: 0,
            searched: 0,
            read_size: FIRST_READ,
            encoding: Encoding::Unknown,
            after_return: false,
            at_end: false,
            was_short: false,
            count: 0,
        }
    }

    /// The next line, if `parse` accepts it and it is `N` bytes long. `parse` must refuse line
    /// ends, which spares the search for one.
    #[inline]
    pub fn next_if<const N: usize, T>(
        &mut self,
        parse: impl FnOnce(&[u8; N]) -> Option<T>,
    ) -> Option<T> {
        self.finish_line_end();
        let (line, rest) = self.buffer[self.start..self.end].split_first_chunk()?;
        let ending = *rest.first().filter(|&&byte| byte == b'\n' || byte == b'\r')?;
        let parsed = parse(line)?;
        self.pass(N + 1, ending);
        Some(parsed)
    }

    /// The next line, if all of it has been read already.
    pub fn next_buffered(&mut self) -> Option<Cow<'_, str>> {
        self.finish_line_end();
        let (start, unread) = (self.start, &self.buffer[self.start..self.end]);
        let length = match memchr::memchr2(b'\n', b'\r', &unread[self.searched..]) {
            Some(offset) => self.searched + offset,
            None => {
                self.searched = unread.len();
                return None;
            }
        };
        self.pass(length + 1, unread[length]);
        Some(decode(&self.buffer[start..start + length]))
    }

    /// The start of a long line that has not ended yet, if `wants` it.
    pub fn next_piece(&mut self, wants: impl FnOnce(&str) -> bool) -> Option<Cow<'_, str>> {
        let unread = &self.buffer[self.start..self.end];
        // The last byte stays, so that the line still has an end to come.
        let is_boundary = |&length: &usize| unread[length] & 0xC0 != 0x80;
        let length = (PIECE..unread.len()).rev().find(is_boundary)?;
        wants(&decode(&unread[..256])).then_some(())?;
        (self.start, self.searched) = (self.start + length, 0);
        Some(decode(&unread[..length]))
    }

    /// Whether all that has come is handed out, so that the writer may be waiting for an answer.
    pub const fn is_dry(&self) -> bool {
        self.was_short && self.start == self.end
    }

    /// Waits for more input, when no whole line is buffered. `false` means that there is no more;
    /// an error is the reason to refuse the input.
    pub fn fill(&mut self) -> Result<bool, String> {
        if self.at_end {
            return Ok(false);
        }
        self.buffer.copy_within(self.start..self.end, 0);
        (self.start, self.end) = (0, self.end - self.start);
        let filled = self.read_text();
        if filled.is_err() {
            (self.at_end, self.end, self.searched) = (true, 0, 0);
        } else if self.at_end && self.end > 0 {
            self.append(b"\n");
        }
        filled.map(|()| true)
    }

    #[inline]
    fn pass(&mut self, bytes: usize, ending: u8) {
        (self.start, self.searched) = (self.start + bytes, 0);
        self.after_return = ending == b'\r';
        self.count += 1;
    }

    #[inline]
    fn finish_line_end(&mut self) {
        if self.after_return && self.start < self.end {
            self.start += usize::from(self.buffer[self.start] == b'\n');
            self.after_return = false;
        }
    }

    fn read_text(&mut self) -> Result<(), String> {
        if self.end > LONGEST {
            return Err("the line is longer than the limit of 1 MiB".to_owned());
        }
        let (fresh, is_first) = (self.end, matches!(self.encoding, Encoding::Unknown));
        self.read_bytes()?;
        if is_first {
            // Four bytes tell the encoding, but a writer who has ended a line may be waiting.
            while self.end < 4 && !self.at_end && !self.buffer[..self.end].contains(&b'\n') {
                self.read_bytes()?;
            }
            if self.source.unpack_if_gzip(&self.buffer[..self.end]) {
                (self.end, self.at_end) = (0, false);
                return self.read_text();
            }
            self.encoding = detect_encoding(&self.buffer[..self.end])?;
        }
        if let Encoding::Utf16(decoder) = &mut self.encoding {
            let text = decoder.decode(&self.buffer[fresh..self.end], self.at_end);
            self.end = fresh;
            self.append(text.as_bytes());
        }
        if is_first && is_binary(&self.buffer[..self.end]) {
            return Err("this is binary data, not text".to_owned());
        }
        Ok(())
    }

    fn read_bytes(&mut self) -> Result<(), String> {
        let space = self.end..self.end + self.read_size;
        self.buffer.resize(self.buffer.len().max(space.end), 0);
        let length = loop {
            match self.source.read(&mut self.buffer[space.clone()]) {
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                result => break result.map_err(|error| error.to_string())?,
            }
        };
        self.was_short = length < self.read_size && !self.source.is_gzip();
        if length == self.read_size {
            self.read_size = LARGEST_READ;
        }
        (self.end, self.at_end) = (self.end + length, length == 0);
        Ok(())
    }

    fn append(&mut self, bytes: &[u8]) {
        self.buffer.truncate(self.end);
        self.buffer.extend(bytes);
        self.end = self.buffer.len();
    }
}

#[inline]
fn decode(text: &[u8]) -> Cow<'_, str> {
    match str::from_utf8(text) {
        Ok(text) => text.into(),
        Err(_) => from_windows_1252(text).into(),
    }
}

fn detect_encoding(head: &[u8]) -> Result<Encoding, String> {
    if let Some((_, what)) = SIGNATURES.iter().find(|(signature, _)| head.starts_with(signature)) {
        return Err(format!("this is {what}"));
    }
    Ok(match head {
        [0xFF, 0xFE, ..] | [1..=255, 0, 1..=255, 0, ..] => {
            Encoding::Utf16(Utf16::new(u16::from_le_bytes))
        }
        [0xFE, 0xFF, ..] | [0, 1..=255, 0, 1..=255, ..] => {
            Encoding::Utf16(Utf16::new(u16::from_be_bytes))
        }
        _ => Encoding::Bytes,
    })
}

/// One byte in nine of random data is a control character. A few in a text only spoil their lines.
fn is_binary(head: &[u8]) -> bool {
    let head = &head[..head.len().min(4096)];
    let is_odd = |byte: &&u8| byte.is_ascii_control() && !b"\t\n\r\x0C\x1A\x1B".contains(byte);
    head.iter().filter(is_odd).count() * 16 > head.len()
}
