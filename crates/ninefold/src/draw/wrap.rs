//! Text broken into lines.

/// The width of a text of size 1.
pub(super) type Measure<'a> = dyn Fn(&str) -> f32 + 'a;

/// A book's two faces.
#[derive(Clone, Copy)]
pub(super) struct Measures<'a> {
    pub regular: &'a Measure<'a>,
    pub bold: &'a Measure<'a>,
}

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

/// The same, but a word that is too wide is broken too.
pub(super) fn fill(text: &str, size: f32, width: f32, measure: &Measure) -> Vec<String> {
    let mut lines = Vec::new();
    for line in wrap(text, size, width, measure) {
        let (mut start, mut used) = (0, 0.0);
        // A line that fits is not measured again by letters, whose sum might round upwards.
        for (at, letter) in
            line.char_indices().take(if measure(&line) * size > width { line.len() } else { 0 })
        {
            let own = measure(letter.encode_utf8(&mut [0; 4])) * size;
            if used + own > width && at > start {
                lines.push(line[start..at].to_owned());
                (start, used) = (at, 0.0);
            }
            used += own;
        }
        lines.push(line[start..].to_owned());
    }
    lines
}

/// The largest size, up to `size`, at which a title fits in three lines; and those lines.
pub(super) fn break_title(
    title: &str,
    mut size: f32,
    width: f32,
    measure: &Measure,
) -> (Vec<String>, f32) {
    loop {
        let lines = wrap(title, size, width, measure);
        if size < 4.0
            || (lines.len() <= 3 && lines.iter().all(|line| measure(line) * size <= width))
        {
            return (lines, size);
        }
        size *= 0.95;
    }
}

/// The sentences as one paragraph; no line if there is none.
pub(super) fn paragraph(
    sentences: &[String],
    size: f32,
    width: f32,
    measure: &Measure,
) -> Vec<String> {
    if sentences.is_empty() { Vec::new() } else { fill(&sentences.join(" "), size, width, measure) }
}
