//! Brackets, colons, strings and words. Commas are passed over like spaces.

use super::tree::Value;
use crate::format::LONGEST;

pub(super) enum Token {
    /// With the bracket that will close it.
    Open(char),
    Close(char),
    Colon,
    Value(Value),
}

#[derive(Default)]
pub(super) struct Tokens {
    /// The word or the string in hand, with its escapes.
    text: String,
    quote: Option<char>,
    is_escaped: bool,
    is_in_comment: bool,
    /// The bytes since the last token.
    length: usize,
    /// The lines that have ended.
    pub lines: u64,
    pub is_mid_line: bool,
}

impl Tokens {
    pub fn split(
        &mut self,
        text: &str,
        ends_line: bool,
        mut take: impl FnMut(Token) -> Result<(), String>,
    ) -> Result<(), String> {
        (self.lines, self.is_mid_line) = (self.lines + u64::from(ends_line), !ends_line);
        for symbol in text.chars().chain(ends_line.then_some('\n')) {
            self.length += symbol.len_utf8();
            if self.length > LONGEST {
                return Err(
                    "a value, or the space before it, is longer than the limit of 1 MiB".to_owned()
                );
            }
            match self.quote {
                None if self.is_in_comment => self.is_in_comment = symbol != '\n',
                None => self.take_outside(symbol, &mut take)?,
                Some(_) if symbol == '\n' => {
                    return Err("a string is not closed on its line".to_owned());
                }
                Some(quote) if symbol == quote && !self.is_escaped => {
                    (self.quote, self.length) = (None, 0);
                    take(Token::Value(Value::Text(unescaped(std::mem::take(&mut self.text)))))?;
                }
                Some(_) => {
                    self.is_escaped = symbol == '\\' && !self.is_escaped;
                    self.text.push(symbol);
                }
            }
        }
        Ok(())
    }

    fn take_outside(
        &mut self,
        symbol: char,
        take: &mut impl FnMut(Token) -> Result<(), String>,
    ) -> Result<(), String> {
        let token = match symbol {
            '[' => Some(Token::Open(']')),
            '{' => Some(Token::Open('}')),
            '(' => Some(Token::Open(')')),
            ']' | '}' | ')' => Some(Token::Close(symbol)),
            ':' => Some(Token::Colon),
            '"' | '\'' | '#' | '/' | ',' | ';' | '\u{FEFF}' | '\x1A' => None,
            _ if symbol.is_whitespace() => None,
            _ => {
                self.text.push(symbol);
                return Ok(());
            }
        };
        let word = (!self.text.is_empty())
            .then(|| Token::Value(Value::Word(std::mem::take(&mut self.text))));
        for token in word.into_iter().chain(token) {
            self.length = 0;
            take(token)?;
        }
        self.is_in_comment = matches!(symbol, '#' | '/');
        self.quote = Some(symbol).filter(|symbol| matches!(symbol, '"' | '\''));
        Ok(())
    }
}

fn unescaped(text: String) -> String {
    if !text.contains('\\') {
        return text;
    }
    // As UTF-16, so that the two halves of a pair meet.
    let (mut units, mut symbols) = (Vec::new(), text.chars());
    while let Some(symbol) = symbols.next() {
        let symbol = match (symbol == '\\').then(|| symbols.next()).flatten() {
            None => symbol,
            Some('u') => {
                let digits: String = symbols.by_ref().take(4).collect();
                units.push(u16::from_str_radix(&digits, 16).unwrap_or(0xFFFD));
                continue;
            }
            Some('n') => '\n',
            Some('r') => '\r',
            Some('t') => '\t',
            Some('b') => '\x08',
            Some('f') => '\x0C',
            Some(other) => other,
        };
        units.extend_from_slice(symbol.encode_utf16(&mut [0; 2]));
    }
    String::from_utf16_lossy(&units)
}
