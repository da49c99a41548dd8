//! `{key}` and `{key=default}` in a shell command, and how a value gets there as data.

use std::ops::Range;

use super::values::{Pairs, value_of};
use crate::Error;
use crate::error::{Result, ensure};

pub(super) struct Placeholder<'a> {
    pub key: &'a str,
    pub default: Option<&'a str>,
    /// With its quotes, if they hold nothing else.
    place: Range<usize>,
    /// Quoted text is often a script, as for `awk` or `sh -c`, with braces of its own.
    is_in_script: bool,
    /// Whether it cannot be a script's own braces, and so must get a value.
    is_certain: bool,
}

/// The shell and the scripts that it starts take these as they are.
fn is_plain(value: &str) -> bool {
    let is_safe = |symbol: char| symbol.is_ascii_alphanumeric() || "._+-/:".contains(symbol);
    !value.is_empty() && value.chars().all(is_safe)
}

fn is_key(word: &str) -> bool {
    word.starts_with(|first: char| first.is_alphabetic())
        && word.chars().all(|symbol| symbol.is_alphanumeric() || "_-".contains(symbol))
}

pub(super) fn find(line: &str) -> Vec<Placeholder<'_>> {
    let (mut found, mut symbols) = (Vec::new(), line.char_indices());
    // The open quotation mark, and its place.
    let mut quote: Option<(char, usize)> = None;
    while let Some((at, symbol)) = symbols.next() {
        let mark = quote.map(|(mark, _)| mark);
        match symbol {
            '\\' if cfg!(unix) && mark != Some('\'') => drop(symbols.next()),
            '\'' | '"' if mark.is_none() => quote = Some((symbol, at)),
            _ if mark == Some(symbol) => quote = None,
            '{' if !line[..at].ends_with('$') => found.extend(read(line, at, quote)),
            _ => {}
        }
    }
    found
}

fn read(line: &str, start: usize, quote: Option<(char, usize)>) -> Option<Placeholder<'_>> {
    let inside = line[start + 1..].split_once('}')?.0;
    let (key, default) = inside.split_once('=').map_or((inside, None), |(a, b)| (a, Some(b)));
    (is_key(key) && default.is_none_or(is_plain)).then_some(())?;
    let end = start + inside.len() + 2;
    let own_quote = quote.filter(|&(mark, at)| at + 1 == start && line[end..].starts_with(mark));
    Some(Placeholder {
        key,
        default,
        place: if own_quote.is_some() { start - 1..end + 1 } else { start..end },
        is_in_script: quote.is_some() && own_quote.is_none(),
        is_certain: quote.is_none() || own_quote.is_some_and(|(mark, _)| mark == '"'),
    })
}

/// The line with its values, and the environment variables that it reads the unusual ones from.
pub(super) fn fill(line: &str, given: &Pairs) -> Result<(String, Pairs)> {
    let (all, mut filled, mut variables, mut done) = (find(line), String::new(), Pairs::new(), 0);
    for own in &all {
        let key = own.key;
        let default = || all.iter().filter(|one| one.key == key).find_map(|one| one.default);
        let is_declared = all.iter().any(|one| one.key == key && one.is_certain);
        let value = match value_of(given, key).or(default().filter(|_| is_declared)) {
            Some(value) => value,
            None if !own.is_certain => continue,
            None => {
                let remedy = format!("sweep {key}, or give it a default, as in {{{key}=0.5}}");
                return Err(Error::new(format!("{{{key}}} has no value; {remedy}")));
            }
        };
        filled += &line[done..own.place.start];
        done = own.place.end;
        if is_plain(value) {
            filled += value;
            continue;
        }
        ensure!(
            cfg!(unix) && !own.is_in_script && !value.contains('\0'),
            "{key} cannot be {value:?} here, where a shell might run it; use letters, digits and ._+-/:"
        );
        let name = format!("NINEFOLD_VALUE_{}", variables.len() + 1);
        filled += &format!("\"${name}\"");
        variables.push((name, value.to_owned()));
    }
    Ok((filled + &line[done..], variables))
}

#[cfg(all(test, unix))]
#[test]
fn only_placeholders_are_filled() {
    let filled = |line: &str, value: &str| {
        let filled = fill(line, &vec![("T".to_owned(), value.to_owned())]);
        filled.map_or_else(|error| error.to_string(), |(line, _)| line)
    };
    let scripts = r#"awk '{print}' ${T} {} {a,b} \{T} "a {b}" '{n=1}'"#;
    assert_eq!(filled(scripts, "1"), scripts);
    assert_eq!(filled("a -t{T} {n=3} {n} sh -c 'b {T} {n}'", "1"), "a -t1 3 3 sh -c 'b 1 3'");
    assert_eq!(filled("a '{T}'", "x;y"), r#"a "$NINEFOLD_VALUE_1""#);
    assert!(filled("sh -c 'b {T}'", "x;y").contains("cannot be"));
    assert!(filled("a \"{U}\"", "1").starts_with("{U} has no value"));
}
