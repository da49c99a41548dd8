//! A source of bytes that turns out to be gzip.

use std::io::{self, Chain, Cursor, ErrorKind, Read};

use flate2::read::MultiGzDecoder;

pub(super) enum Source<R> {
    Plain(Option<R>),
    Gzip(Box<MultiGzDecoder<Chain<Cursor<Vec<u8>>, R>>>),
}

impl<R: Read> Source<R> {
    pub const fn new(source: R) -> Self {
        Self::Plain(Some(source))
    }

    /// `head` is all that has been read. If the answer is yes, reading starts again, unpacked.
    pub fn unpack_if_gzip(&mut self, head: &[u8]) -> bool {
        let Self::Plain(source) = self else { return false };
        let Some(rest) = source.take_if(|_| head.starts_with(b"\x1F\x8B")) else { return false };
        *self = Self::Gzip(MultiGzDecoder::new(Cursor::new(head.to_vec()).chain(rest)).into());
        true
    }

    pub const fn is_gzip(&self) -> bool {
        matches!(self, Self::Gzip(_))
    }

    pub fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self {
            Self::Plain(source) => source.as_mut().map_or(Ok(0), |source| source.read(buffer)),
            Self::Gzip(decoder) => decoder.read(buffer).map_err(|error| match error.kind() {
                ErrorKind::UnexpectedEof => io::Error::other("the gzip data is cut short"),
                ErrorKind::InvalidInput | ErrorKind::InvalidData => {
                    io::Error::other(format!("the gzip data is damaged: {error}"))
                }
                _ => error,
            }),
        }
    }
}
