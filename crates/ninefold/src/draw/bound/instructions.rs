//! How to play one kind of puzzle: its rules, and the first steps in an example.

use std::collections::BTreeSet;

use super::flow::{Flow, LEADING};
use super::grids::{least_answer_width, least_width};
use super::kind::Kind;
use super::press::Press;
use crate::analysis::Tutor;
use crate::draw::contents::Entry;
use crate::draw::scene::{Layer, Page, Role, Scene};
use crate::draw::style::Anchor::Start;
use crate::draw::style::Style;
use crate::draw::{board, theme};
use crate::grid::{Cell, Game};
use crate::logic::Step;
use crate::run::Options;

const LETTERS: [char; 3] = ['A', 'B', 'C'];
/// A beginner is shown no harder step, unless the example has no other.
const HARDEST: f64 = 2.5;

/// A step as a book tells it.
struct Lesson {
    step: Step,
    cells: BTreeSet<Cell>,
    text: String,
    /// The digits that those cells may still hold, cell after cell.
    digits_left: Vec<u8>,
}

impl Lesson {
    /// A reader has no pencil marks to remove, so this says which digits are left.
    fn new(step: &Step, start: &Game, example: &Entry) -> Self {
        let changed =
            if step.placements().is_empty() { step.eliminations() } else { step.placements() };
        let cells: BTreeSet<Cell> = changed.iter().map(|own| own.cell()).collect();
        let Some((reason, _)) =
            step.text().rsplit_once(" So remove ").filter(|_| step.placements().is_empty())
        else {
            return Self {
                step: step.clone(),
                cells,
                text: step.text().to_owned(),
                digits_left: changed.iter().map(|own| own.digit()).collect(),
            };
        };
        // A sentence about single cells would only be said twice.
        let reason = reason.split(" Then r").next().unwrap_or(reason);
        let mut game = start.clone();
        game.apply(step);
        let left =
            Vec::from_iter(game.candidates().into_iter().filter(|own| cells.contains(&own.cell())));
        let of_cell = |cell: &Cell| {
            let own = left.iter().filter(|own| own.cell() == *cell);
            let digits =
                Vec::from_iter(own.map(|own| example.notation.digit(own.digit()).to_string()));
            match digits.split_last() {
                Some((last, others)) if !others.is_empty() => {
                    format!("{cell} is {} or {last}", others.join(", "))
                }
                _ => format!("{cell} is {}", digits.concat()),
            }
        };
        let text = format!("{reason} So {}.", Vec::from_iter(cells.iter().map(of_cell)).join("; "));
        Self {
            step: step.clone(),
            cells,
            text,
            digits_left: left.iter().map(|own| own.digit()).collect(),
        }
    }
}

/// The example's techniques take turns, each with its most telling step. A lesson may build on the
/// digits that earlier ones have placed, but on nothing that a reader would have had to note.
fn lessons(example: &Entry) -> Vec<Lesson> {
    let (mut game, options) = (Game::new(example.puzzle()), Options::new().threads(1));
    let tutor = || Tutor::new().notation(example.notation);
    let mut techniques = Vec::new();
    for step in tutor().explain(&game, &options).steps() {
        if (techniques.is_empty() || step.rating() <= HARDEST)
            && !techniques.contains(&step.technique())
        {
            techniques.push(step.technique());
        }
    }
    let mut chosen: Vec<Lesson> = Vec::new();
    for technique in techniques.iter().cycle().take(LETTERS.len() * techniques.len()) {
        let Ok(tutor) = tutor().techniques(technique.name()) else { continue };
        let steps = tutor.alternatives(&game, &options);
        let is_new = |own: &Lesson| {
            chosen.iter().all(|other| {
                other.cells.is_disjoint(&own.cells) && other.digits_left != own.digits_left
            })
        };
        let offers =
            steps.steps().iter().map(|step| Lesson::new(step, &game, example)).filter(is_new);
        if let Some(lesson) = offers.min_by_key(|own| (own.digits_left.len(), own.text.len())) {
            lesson
                .step
                .placements()
                .iter()
                .for_each(|own| _ = game.enter(own.cell(), Some(own.digit())));
            chosen.push(lesson);
        }
    }
    chosen.truncate(LETTERS.len());
    chosen
}

/// The captions of regions, and of a grid without boxes, say the rest.
fn basic_rule(entry: &Entry) -> String {
    let (grid, shape) = (&entry.givens, entry.givens.shape());
    let houses = match grid.rule_set().is_some_and(|rules| rules.has_regions()) {
        true => ", so that each row and each column holds every digit once".to_owned(),
        false if shape.has_boxes() => format!(
            ", so that each row, each column and each box of {} by {} cells holds every digit once",
            shape.box_height(),
            shape.box_width()
        ),
        false => String::new(),
    };
    let [lowest, highest] = [1, shape.side() as u8].map(|digit| entry.notation.digit(digit));
    format!("Write a digit from {lowest} to {highest} in each empty cell{houses}.")
}

/// Without an `example` of its own, the kind's first puzzle is begun, and its answer is not given away.
pub fn instructions(
    press: Press,
    heading: Option<&str>,
    kind: &Kind,
    example: Option<&Entry>,
) -> Vec<Page> {
    let lessons = lessons(example.unwrap_or(kind.first));
    // What would spill over to one more page is left out.
    let choices = [(3, true), (2, true), (3, false), (2, false), (1, false)];
    let set = |(count, is_solved): (usize, bool)| {
        set(
            press,
            heading,
            kind,
            example,
            &lessons[..count.min(lessons.len())],
            is_solved && example.is_some(),
        )
    };
    choices.into_iter().map(set).min_by_key(Vec::len).unwrap_or_default()
}

fn set(
    press: Press,
    heading: Option<&str>,
    kind: &Kind,
    example: Option<&Entry>,
    lessons: &[Lesson],
    is_solved: bool,
) -> Vec<Page> {
    let (mut flow, width, entry) =
        (Flow::new(press), press.area()[0], example.unwrap_or(kind.first));
    heading.into_iter().for_each(|text| flow.title(text, Start, 2.0));
    flow.title(&kind.name, Start, 1.4);
    flow.paragraph(&[&[basic_rule(entry)], &kind.rules[..]].concat().join(" "));
    flow.paragraph("Each puzzle has exactly one solution, and none needs a guess.");

    let (scene, axis, gap) = (entry.scene(false), 1.5 * press.small, 0.9 * press.body);
    let tallest = press.area()[1] - axis - gap;
    let own = least_width(press, entry, &scene)
        .max((width - gap - axis) / 2.0)
        .min(width - axis)
        .min(tallest);
    let (beside, least) = (own.min(width - axis - own - gap), least_answer_width(press, entry));
    let is_beside = example.is_some() && beside >= least;
    let top = flow.take(axis + own + gap) + axis;
    draw_example(
        &mut flow,
        entry,
        lessons,
        [if is_beside { axis } else { (width - own + axis) / 2.0 }, top],
        own,
    );
    let answer =
        || entry.plain_answer(lessons.iter().flat_map(|lesson| lesson.cells.iter().copied()));
    if is_beside {
        flow.page.extend(entry.place(
            answer(),
            [width - beside, top + (own - beside) / 2.0],
            beside,
            theme::press,
        ));
    }

    let what = match example {
        Some(_) if is_beside => "Here are an example and its solution.",
        Some(_) => "Here is an example.",
        None => "This is the first such puzzle in the book.",
    };
    let boxes = if entry.givens.shape().has_boxes()
        && lessons.iter().any(|own| own.text.contains("box "))
    {
        " Boxes are counted like words on a page."
    } else {
        ""
    };
    flow.paragraph(&format!(
        "{what} The cell in row 2 and column 5 is called r2c5.{boxes} You could begin like this:"
    ));
    for (letter, lesson) in LETTERS.iter().zip(lessons) {
        flow.keep_together(2.0 * LEADING * press.body);
        flow.page.push(Layer::text(
            Style::BLACK.bold().anchor(Start),
            press.body,
            letter,
            [0.0, flow.depth + press.body],
        ));
        flow.write(&lesson.text, Style::BLACK.anchor(Start), press.body, 1.5 * press.body);
    }
    if is_solved && !is_beside {
        let side = least.max(own * 0.6).min(width).min(tallest - 2.0 * press.body);
        flow.keep_together(side + 2.0 * press.body + 4.0);
        flow.paragraph("Its solution:");
        let top = flow.take(side + 2.0) + 1.0;
        flow.page.extend(entry.place(answer(), [(width - side) / 2.0, top], side, theme::press));
    }
    flow.finish()
}

/// The puzzle, with its rows and columns numbered, and each lesson's letter in its cells.
fn draw_example(
    flow: &mut Flow,
    entry: &Entry,
    lessons: &[Lesson],
    [left, top]: [f32; 2],
    width: f32,
) {
    let (mut scene, mut shades, size) = (entry.scene(false), Scene::default(), flow.press.small);
    for (letter, lesson) in LETTERS.iter().zip(lessons) {
        board::shade(&mut shades, Role::House, lesson.cells.iter().copied());
        // Pencil marks leave no room for it.
        for &cell in lesson.cells.iter().filter(|_| !entry.markings().has_small_digits()) {
            let [x, y] = board::centre(cell);
            scene.write(Role::AnswerGiven, 0.48, letter, [x, y + 0.04]);
        }
    }
    scene.underlay(shades);
    let cell = width / entry.span(&scene);
    for number in 1..=entry.givens.shape().side() {
        let (along, size) = ((scene.margin + number as f32 - 0.5) * cell, size.min(0.6 * cell));
        flow.page.push(Layer::text(Style::GREY, size, number, [left + along, top - 0.5 * size]));
        flow.page.push(Layer::text(
            Style::GREY,
            size,
            number,
            [left - 0.9 * size, top + along + 0.36 * size],
        ));
    }
    flow.page.extend(entry.place(scene, [left, top], width, theme::press));
}
