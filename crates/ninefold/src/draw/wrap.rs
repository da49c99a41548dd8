//! Text broken into lines.

/// The width of a text of size 1.
pub(super) type Measure<'a> = dyn Fn(&str) -> f32 + 'a;

/// The text in lines no wider than `width` at this size. A word that is wider gets a line to itself.
pub(super) fn wrap(text: &str, size: f32, width: f32, measure: &Measure) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut() {
            Some(line) if measure(&format!("{line} {word}")) * size <= width => {
                *line += &format!(" {word}");
            }
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}

/// The sentences as one paragraph; no line if there is none.
pub(super) fn paragraph(
    sentences: &[String],
    size: f32,
    width: f32,
    measure: &Measure,
) -> Vec<String> {
    if sentences.is_empty() { Vec::new() } else { wrap(&sentences.join(" "), size, width, measure) }
}
