//! Bound books keep a printer's rules. They are read back from their SVG pages.

use ninefold::internal::{Chapter, FrontMatter};
use ninefold::{Book, Generator, Notation, Options, Puzzle, Trim, Variant};

fn add(book: &mut Book, puzzles: &[Puzzle]) {
    for puzzle in puzzles {
        book.add_puzzle(puzzle, Notation::usual(puzzle.shape()), &Options::new()).unwrap();
    }
}

fn whole(trim: &str, is_large: bool, classics: u64) -> Book {
    let front =
        FrontMatter { author: "W".repeat(120), has_instructions: true, ..FrontMatter::default() };
    let mut book = Book::new()
        .title(&"Wide words ".repeat(10))
        .unwrap()
        .trim(trim.parse().unwrap())
        .large_print(is_large)
        .front_matter(front);
    let killer = Generator::new().variant(Variant::Killer).difficulty(ninefold::Grade::Easy);
    for (title, generator, count) in
        [("Classic", Generator::new().clues(40..=40), classics), ("Killer", killer, 3)]
    {
        book.begin_chapter(Chapter { title: title.to_owned(), ..Chapter::default() });
        add(&mut book, &generator.generate(count, &Options::new().seed(1)).unwrap());
    }
    book
}

/// The values of an attribute, wherever it stands.
fn values<'a>(page: &'a str, name: &str) -> Vec<&'a str> {
    page.split(&format!(" {name}=\"")).skip(1).map(|rest| rest.split('"').next().unwrap()).collect()
}

fn texts(page: &str) -> Vec<&str> {
    page.split("</text>")
        .filter_map(|before| Some(before.rsplit_once("<text")?.1.split_once('>')?.1))
        .collect()
}

/// Where each text is anchored, and each corner of a line.
fn points(page: &str) -> Vec<[f32; 2]> {
    let anchors = values(page, "x").into_iter().zip(values(page, "y")).skip(1);
    let corners = values(page, "d")
        .into_iter()
        .flat_map(|path| path.split(['M', 'L']).filter_map(|point| point.split_once(' ')));
    anchors.chain(corners).map(|(x, y)| [x, y].map(|number| number.parse().unwrap())).collect()
}

#[test]
fn margins_type_and_lines_suit_a_press() {
    for (trim, [width, height], is_large, classics) in [
        ("6x9in", [432.0, 648.0], false, 9),
        ("5x8in", [360.0, 576.0], false, 150),
        ("8.25x6in", [594.0, 432.0], false, 9),
        ("8.5x11in", [612.0, 792.0], true, 9),
    ] {
        let pages = whole(trim, is_large, classics).svg_pages().unwrap();
        assert!(
            pages.len() >= 24
                && pages.len().is_multiple_of(2)
                && (pages.len() > 150) == (classics == 150),
            "{trim}: {}",
            pages.len()
        );
        // KDP's least margins, and at the spine a quarter of an inch to write in.
        let (outer, inner) = (18.0, 17.9 + if pages.len() > 150 { 36.0 } else { 27.0 });
        for (number, page) in (1..).zip(&pages) {
            let [left, right] = if number % 2 == 1 { [inner, outer] } else { [outer, inner] };
            for [x, y] in points(page) {
                assert!(
                    (left..width - right).contains(&x) && (outer..height - outer).contains(&y),
                    "{trim}, page {number}: {x} {y}"
                );
            }
            let least = |name| {
                values(page, name).iter().map(|own| own.parse().unwrap()).fold(f32::MAX, f32::min)
            };
            assert!(
                least("font-size") >= if is_large { 16.0 } else { 7.0 }
                    && least("stroke-width") >= 0.75,
                "{trim}, page {number}"
            );
            assert!(!page.contains("opacity"));
        }
    }
}

#[test]
fn references_lead_to_their_pages() {
    let pages = whole("6x9in", false, 15).svg_pages().unwrap();
    let on = |number: &str| texts(&pages[number.parse::<usize>().unwrap() - 1]);
    let listed: Vec<_> =
        texts(&pages[2]).into_iter().skip(1).filter(|text| !text.contains('.')).collect();
    assert_eq!(listed.len(), 2 * 8 + 1);
    for &[title, number] in listed.as_chunks().0 {
        assert!(on(number).iter().any(|text| text.ends_with(title)), "{title} on {number}");
    }
    let mut answers = 0;
    for (number, page) in (1..).zip(&pages) {
        let own = texts(page);
        for (place, text) in own.iter().enumerate() {
            let Some(puzzle_page) = text.strip_prefix("page ").map(on) else { continue };
            assert!(
                puzzle_page.windows(2).any(
                    |pair| pair[0] == own[place - 1] && pair[1].starts_with(char::is_uppercase)
                )
            );
            assert!(
                puzzle_page
                    .iter()
                    .any(|text| text.contains(" on page") && text.contains(&number.to_string()))
            );
            answers += 1;
        }
    }
    assert_eq!(answers, 18);
}

#[test]
fn each_kind_has_its_rules_and_first_steps() {
    let pages = whole("6x9in", false, 2).svg_pages().unwrap();
    let [classic, killer] = [4, 5].map(|index| texts(&pages[index]).join(" "));
    assert!(
        classic.contains("each box of 3 by 3") && classic.contains("fits in only one cell"),
        "{classic}"
    );
    assert!(
        killer.starts_with("Killer sudoku")
            && killer.contains("add up to")
            && !killer.contains("remove"),
        "{killer}"
    );
}

#[test]
fn a_trim_is_read_with_its_unit_and_may_be_too_small() {
    assert_eq!("152.4 x 228.6 mm".parse::<Trim>().unwrap(), "6X9IN".parse().unwrap());
    for text in ["6x9", "6in", "0x9in", "-6x9in", "nanx9in", "6x900in", "é", "6x9x2in"] {
        assert!(text.parse::<Trim>().is_err(), "{text}");
    }
    for (trim, is_large) in [("1x1in", false), ("3x5in", false), ("6x9in", true)] {
        assert!(
            whole(trim, is_large, 1)
                .pdf()
                .unwrap_err()
                .to_string()
                .contains("too small for puzzle")
        );
    }
}

#[test]
fn an_empty_title_leaves_every_number_finite() {
    let mut book = Book::new().title("").unwrap();
    add(&mut book, &Generator::new().generate(5, &Options::new().seed(1)).unwrap());
    for book in [book.clone().large_print(true), book] {
        let svg = book.svg().unwrap();
        assert!(!svg.contains("inf") && !svg.contains("NaN"));
    }
}
