//! CSV that a spreadsheet shows as text.

use std::io::{self, Write};

/// Writes one row. A field that a spreadsheet would run as a formula gets an apostrophe before it.
pub fn write_row(
    out: &mut Vec<u8>,
    fields: impl IntoIterator<Item = impl AsRef<str>>,
) -> io::Result<()> {
    for (index, field) in fields.into_iter().enumerate() {
        let field = field.as_ref();
        let separator = if index == 0 { "" } else { "," };
        let guard = if is_formula(field) { "'" } else { "" };
        // Spreadsheets in many countries split at semicolons and tabs too.
        if field.contains([',', ';', '\t', '"', '\n', '\r']) {
            write!(out, "{separator}\"{guard}{}\"", field.replace('"', "\"\""))?;
        } else {
            write!(out, "{separator}{guard}{field}")?;
        }
    }
    writeln!(out)
}

fn is_formula(field: &str) -> bool {
    field.trim_start().starts_with(['=', '+', '-', '@'])
        && !field.parse::<f64>().is_ok_and(f64::is_finite)
}

#[cfg(test)]
#[test]
fn formulas_and_separators_stay_text() {
    let mut out = Vec::new();
    write_row(&mut out, ["=1+1", "-1.5", "a,\"b\"", " @x;y", "", "-inf"]).unwrap();
    assert_eq!(str::from_utf8(&out), Ok("'=1+1,-1.5,\"a,\"\"b\"\"\",\"' @x;y\",,'-inf\n"));
}
