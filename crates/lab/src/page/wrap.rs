//! Text in lines of a given width.

/// The parts between which a line may end: words, and the pairs of a SPEC.
pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    let mut rest = text;
    std::iter::from_fn(move || {
        let ends = |(at, mark): &(usize, &str)| {
            // A comma may also group a number's digits.
            *mark == " "
                || !rest[at + 1..].starts_with(|next: char| next.is_ascii_digit() || next == ' ')
        };
        let end =
            rest.match_indices([' ', ',', ':']).find(ends).map_or(rest.len(), |(at, _)| at + 1);
        let word;
        (word, rest) = rest.split_at(end);
        Some(word).filter(|word| !word.is_empty())
    })
}

/// A word that is too long by itself is broken anywhere.
pub(super) fn wrap(text: &str, most: f64, width: impl Fn(&str) -> f64) -> Vec<String> {
    let (mut lines, mut line) = (Vec::new(), String::new());
    for word in words(text) {
        let is_long = width(word.trim_end()) > most;
        for part in word.split_inclusive(|_| is_long) {
            if !line.is_empty() && width((line.clone() + part).trim_end()) > most {
                lines.push(std::mem::take(&mut line).trim_end().to_owned());
            }
            line += part;
        }
    }
    lines.push(line);
    lines
}

#[cfg(test)]
#[test]
fn lines_end_between_words_and_pairs() {
    let lines = |text| wrap(text, 12.0, |text| text.len() as f64);
    assert_eq!(lines("reseda:alpha=1,zones=0"), ["reseda:", "alpha=1,", "zones=0"]);
    assert_eq!(lines("about 12,345,678 runs"), ["about", "12,345,678", "runs"]);
    assert_eq!(lines("abcdefghijklmn"), ["abcdefghijkl", "mn"]);
}
