//! Users' text stays text: in a terminal, a spreadsheet and a page.

use std::io::{self, Write};

/// Text with its control characters spelt out, so that it cannot steer a terminal or break a line.
pub fn printable(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for symbol in text.chars() {
        if (symbol.is_control() && symbol != '\t') || matches!(symbol, '\u{FFFE}' | '\u{FFFF}') {
            safe.extend(symbol.escape_default());
        } else {
            safe.push(symbol);
        }
    }
    safe
}

/// The start of some user's text, in quotes, for a message.
pub(crate) fn excerpt(text: &str) -> String {
    format!("{:?}", text.chars().take(40).collect::<String>())
}

/// Text for an element or a quoted attribute of HTML or XML.
pub fn markup(text: &str) -> String {
    let text = printable(text).replace('&', "&amp;");
    text.replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// Writes one row. A field that a spreadsheet would run as a formula gets an apostrophe before it, and
/// control characters are spelt out.
pub fn write_csv_row(
    out: &mut Vec<u8>,
    fields: impl IntoIterator<Item = impl AsRef<str>>,
) -> io::Result<()> {
    for (index, field) in fields.into_iter().enumerate() {
        let (separator, bytes) = (if index == 0 { "" } else { "," }, field.as_ref().as_bytes());
        // Nearly all fields are grids, numbers and words, which need no closer look.
        if bytes.iter().fold(true, |is_plain, byte| {
            is_plain & (byte.is_ascii_alphanumeric() | (*byte == b'.'))
        }) {
            out.extend_from_slice(separator.as_bytes());
            out.extend_from_slice(bytes);
            continue;
        }
        let is_odd = |symbol: char| symbol.is_control() && !"\t\n\r".contains(symbol);
        let spelt = field.as_ref().contains(is_odd).then(|| printable(field.as_ref()));
        let field = spelt.as_deref().unwrap_or(field.as_ref());
        let guard = if needs_guard(field) { "'" } else { "" };
        // Spreadsheets in many countries split at semicolons and tabs too, which a writer of plain CSV
        // would leave unquoted.
        if field.contains([',', ';', '\t', '"', '\n', '\r']) {
            write!(out, "{separator}\"{guard}{}\"", field.replace('"', "\"\""))?;
        } else {
            write!(out, "{separator}{guard}{field}")?;
        }
    }
    out.push(b'\n');
    Ok(())
}

/// A field as it was before [`write_csv_row`] guarded it.
pub fn unguarded(field: &str) -> &str {
    field.strip_prefix('\'').filter(|rest| needs_guard(rest)).unwrap_or(field)
}

/// A formula that has apostrophes already gets one more, so that the guard can be taken off again.
fn needs_guard(field: &str) -> bool {
    let bare = field.trim_start_matches('\'');
    bare.trim_start().starts_with(['=', '+', '-', '@'])
        && !bare.parse::<f64>().is_ok_and(f64::is_finite)
}

#[cfg(test)]
#[test]
fn formulas_and_separators_stay_text() {
    let mut out = Vec::new();
    write_csv_row(&mut out, ["=1+1", "-1.5", "a,\"b\"", " @x;y", "", "-inf", "'=1"]).unwrap();
    assert_eq!(str::from_utf8(&out), Ok("'=1+1,-1.5,\"a,\"\"b\"\"\",\"' @x;y\",,'-inf,''=1\n"));
    assert_eq!(["'=1+1", "''=1", "'tis"].map(unguarded), ["=1+1", "'=1", "'tis"]);
}
