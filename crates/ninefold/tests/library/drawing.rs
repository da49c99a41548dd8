//! Pictures and books, read back from their SVG.

use std::collections::BTreeSet;

use ninefold::{Book, Cell, Game, Grid, Notation, Options, Picture, Puzzle, Shape, Status, Tutor};

/// Its explanation has a chain.
const FIENDISH: &str =
    "....8.9...7..4.63.4..3..5......6....2.......1..7...2...315.....52..36.....49..8..";

/// The content of the first element with this class, from that attribute on.
fn element<'a>(svg: &'a str, class: &str) -> &'a str {
    let rest = svg.split_once(&format!(r#" class="{class}""#)).map_or("", |(_, rest)| rest);
    let is_lone = rest.split('>').next().is_some_and(|tag| tag.ends_with('/'));
    rest.split(if is_lone { "/>" } else { "</g>" }).next().unwrap()
}

fn texts(svg: &str) -> Vec<&str> {
    let pieces = svg.split("<text ").skip(1);
    pieces.map(|piece| piece.split(['>', '<']).nth(1).unwrap()).collect()
}

/// The points of an element's path, in cells.
fn points(element: &str) -> Vec<[f32; 2]> {
    let path = element.split(r#" d=""#).nth(1).unwrap_or("").split('"').next().unwrap();
    let numbers: Vec<f32> = path.split(['M', 'L', ' ']).filter_map(|n| n.parse().ok()).collect();
    numbers.chunks(2).map(|point| [point[0] / 60.0, point[1] / 60.0]).collect()
}

/// The middle of each cell's edge that has a thick line, in half cells.
fn thick_edges(svg: &str) -> BTreeSet<[usize; 2]> {
    let mut edges = BTreeSet::new();
    for line in points(element(svg, "frame")).chunks(2) {
        let [[left, top], [right, bottom]] = [line[0], line[1]].map(|p| p.map(|n| 2 * n as usize));
        edges.extend((left + 1..right).step_by(2).map(|x| [x, top]));
        edges.extend((top + 1..bottom).step_by(2).map(|y| [left, y]));
    }
    edges
}

/// The edges that should be thick, if a cell's row and column, from 0, give its region.
fn borders<T: PartialEq>(side: usize, region: impl Fn(usize, usize) -> T) -> BTreeSet<[usize; 2]> {
    let mut edges = BTreeSet::new();
    for (line, along) in (0..=side).flat_map(|line| (0..side).map(move |along| (line, along))) {
        let is_outline = line == 0 || line == side;
        if is_outline || region(line - 1, along) != region(line, along) {
            edges.insert([2 * along + 1, 2 * line]);
        }
        if is_outline || region(along, line - 1) != region(along, line) {
            edges.insert([2 * line, 2 * along + 1]);
        }
    }
    edges
}

/// The first page of a book of this puzzle alone, or the status that keeps it out.
fn sheet(puzzle: &Puzzle) -> Result<String, Status> {
    let mut book = Book::new();
    match book.add_puzzle(puzzle, Notation::usual(puzzle.shape()), &Options::new()).unwrap() {
        Status::Unique => Ok(book.svg_pages().unwrap().remove(0)),
        status => Err(status),
    }
}

#[test]
fn thick_lines_follow_the_boxes() {
    for (height, width) in [(2, 2), (2, 3), (3, 2), (3, 3), (8, 8)] {
        let game = Game::new(Grid::empty(Shape::new(height, width).unwrap()).into());
        let picture = Picture::new(&game).candidates(false);
        let expected = borders(height * width, |row, column| (row / height, column / width));
        assert_eq!(thick_edges(&picture.to_string()), expected);
        assert_eq!(thick_edges(&picture.overlay()), expected);
    }
}

#[test]
fn pictures_keep_the_classes_that_style_sheets_use() {
    let mut game: Game = FIENDISH.parse().unwrap();
    let mut all = String::new();
    for step in Tutor::new().explain(&game, &Options::new()).steps() {
        all += &Picture::new(&game).step(step).to_string();
        game.apply(step);
    }
    for (tag, classes) in [
        ("rect", "paper"),
        ("path", "house target rule frame"),
        ("g", "axis given entry mark lit link"),
        ("circle", "pattern denied placed removed"),
    ] {
        for class in classes.split(' ') {
            assert!(all.contains(&format!(r#"<{tag} class="{class}""#)), "{class}");
        }
    }
}

#[test]
fn a_book_prints_the_marks_that_make_a_puzzle_proper() {
    let mut puzzle: Puzzle = "....3412....4321".parse().unwrap();
    for (column, marks) in [(1, [2, 3]), (2, [1, 2]), (3, [1, 3])] {
        assert_eq!(sheet(&puzzle), Err(Status::Multiple));
        puzzle.restrict(Cell::new(1, column), marks).unwrap();
    }
    let page = sheet(&puzzle).unwrap();
    let texts = texts(&page);
    assert!(texts.contains(&"A cell with small digits holds one of them."));
    // After the grade come the givens, and the marks of the cells where they rule something out.
    let grid = texts.iter().rposition(|text| text.len() > 1).unwrap() + 1;
    assert_eq!(texts[grid..].concat(), ["34124321", "2", "3"].concat());
}

#[test]
fn a_players_marks_do_not_change_a_book() {
    let bare: Puzzle = "1.3..4.22.4..3.1".parse().unwrap();
    for marks in [&[1, 2, 3, 4][..], &[2], &[4]] {
        let mut marked = bare.clone();
        marked.restrict(Cell::new(1, 2), marks.iter().copied()).unwrap();
        assert_eq!(sheet(&marked).unwrap(), sheet(&bare).unwrap());
    }
}
