//! OpenSudoku's XML: `<opensudoku>`, with a `<game data="..."/>` for each puzzle, perhaps in folders.
//!
//! Only tags are looked at, as they come. No entity is defined or fetched.

use super::text::parse_field;
use super::{DEEPEST, Hints, LONGEST, ReadError, Ready, excerpt};

pub(super) const HEAD: &str =
    "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<opensudoku>\n  <name>Ninefold</name>\n";
pub(super) const TAIL: &str = "</opensudoku>\n";

#[derive(Default)]
pub(super) struct OpenSudoku {
    /// The tag in hand from its `<` on, or nothing between tags.
    tag: String,
    quote: Option<char>,
    /// The bytes since the last tag ended.
    length: usize,
    line: u64,
    depth: usize,
    has_root: bool,
}

impl OpenSudoku {
    pub fn starts(line: &str) -> bool {
        ["<?xml", "<opensudoku", "<!DOCTYPE", "<!--"].iter().any(|start| line.starts_with(start))
    }

    /// The answer is whether the document is over.
    pub fn take(
        &mut self,
        text: &str,
        ends_line: bool,
        number: u64,
        hints: Hints,
        ready: &mut Ready,
    ) -> bool {
        for symbol in text.chars().chain(ends_line.then_some('\n')) {
            if let Err(cause) = self.take_symbol(symbol, number, hints, ready) {
                ready.push_back(Err(ReadError::fatal(number, cause)));
                return true;
            }
        }
        ends_line && self.has_root && self.depth == 0 && self.tag.is_empty()
    }

    fn take_symbol(
        &mut self,
        symbol: char,
        number: u64,
        hints: Hints,
        ready: &mut Ready,
    ) -> Result<(), String> {
        self.length += symbol.len_utf8();
        if self.length > LONGEST {
            return Err("a tag or a text is longer than the limit of 1 MiB".to_owned());
        } else if self.tag.is_empty() && symbol != '<' {
            return Ok(());
        }
        self.line = if self.tag.is_empty() { number } else { self.line };
        self.tag.push(symbol);
        let ends = [("<!--", "-->"), ("<![CDATA[", "]]>"), ("<!", ">"), ("<?", "?>")];
        match (ends.iter().find(|(start, _)| self.tag.starts_with(start)), symbol) {
            (Some((_, end)), _) if !self.tag.ends_with(end) => return Ok(()),
            (Some(_), _) => {}
            (None, '>') if self.quote.is_none() => self.take_tag(hints, ready)?,
            (None, '"' | '\'') if self.quote.is_none_or(|quote| quote == symbol) => {
                self.quote = self.quote.xor(Some(symbol));
                return Ok(());
            }
            (None, '<') if self.tag.len() > 1 => {
                return Err(format!("the tag {} is not closed", excerpt(&self.tag)));
            }
            (None, _) => return Ok(()),
        }
        self.tag.clear();
        self.length = 0;
        Ok(())
    }

    fn take_tag(&mut self, hints: Hints, ready: &mut Ready) -> Result<(), String> {
        let inside = &self.tag[1..self.tag.len() - 1];
        if inside.starts_with('/') {
            self.depth = self.depth.saturating_sub(1);
            return Ok(());
        }
        let name = inside
            .split(|symbol: char| symbol.is_whitespace() || symbol == '/')
            .next()
            .unwrap_or("");
        if self.depth == 0 && name != "opensudoku" {
            return Err(format!(
                "this is XML, but it starts with {} and not with \"opensudoku\"",
                excerpt(name)
            ));
        } else if name == "game" {
            let data = attribute(inside, "data").ok_or_else(|| "the game has no data".to_owned());
            let record = data.and_then(|data| {
                parse_field(data, self.line, hints).map_err(|error| error.to_string())
            });
            ready.push_back(record.map_err(|cause| ReadError::at(self.line, cause)));
        }
        (self.has_root, self.depth) = (true, self.depth + usize::from(!inside.ends_with('/')));
        if self.depth > DEEPEST {
            Err(format!("the XML is nested deeper than the limit of {DEEPEST}"))
        } else {
            Ok(())
        }
    }

    pub fn finish(self, ready: &mut Ready) {
        ready.push_back(Err(ReadError::fatal(self.line, "the XML is cut short after this tag")));
    }
}

fn attribute<'a>(mut tag: &'a str, wanted: &str) -> Option<&'a str> {
    loop {
        let (before, after) = tag.split_once('=')?;
        let quote = after.trim_start().chars().next().filter(|quote| "\"'".contains(*quote))?;
        let (value, rest) = after.trim_start()[1..].split_once(quote)?;
        if before.split_whitespace().next_back() == Some(wanted) {
            return Some(value.trim());
        }
        tag = rest;
    }
}
