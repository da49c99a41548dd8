//! Marks, boxes and rules stay on a puzzle wherever it goes, or a message says what was lost.

use ninefold::internal::position_text;
use ninefold::{FileFormat, Game, Puzzle, Random, Reader, Record, Writer};

use super::model::samples;
use super::{puzzle, solutions};
use crate::samples::{mixed, shapes};

/// Variants, and classic puzzles with any boxes; many of both have pencil marks.
fn travellers() -> Vec<Puzzle> {
    let random = &mut Random::new(5, 0);
    let mut puzzles: Vec<Puzzle> = samples(8, 5).iter().map(|own| puzzle(&own.line())).collect();
    puzzles.extend(shapes(12).flat_map(|shape| mixed(shape, 6, random)));
    for puzzle in puzzles.iter_mut().step_by(2) {
        let (side, cells) = (puzzle.shape().side(), puzzle.shape().cells().collect::<Vec<_>>());
        for _ in 0..3 {
            // Now and then a cell is left with no mark, or a given with none of its own.
            let (cell, keeps_any) = (cells[random.below(cells.len())], random.below(20) > 0);
            let struck = 1 + random.below(side) as u8;
            puzzle.restrict(cell, (1..=side as u8).filter(|&d| keeps_any && d != struck)).unwrap();
        }
    }
    puzzles.retain(|puzzle| puzzle.count(300).is_complete());
    puzzles
}

fn record(text: &str) -> Record {
    let mut records = Reader::new(text.as_bytes());
    let first = records.next().unwrap().unwrap_or_else(|error| panic!("{error}: {text}"));
    assert!(records.next().is_none(), "{text}");
    first
}

#[test]
fn a_puzzles_line_has_the_same_solutions_and_reads_back_as_itself() {
    for original in travellers() {
        let line = original.to_string();
        assert_eq!(solutions(&puzzle(&line)), solutions(&original), "{line}");
        assert_eq!(puzzle(&line).to_string(), line);
    }
}

#[test]
fn a_shuffled_puzzle_has_as_many_solutions() {
    let (random, mut changed) = (&mut Random::new(6, 0), 0);
    for original in travellers() {
        let shuffled = puzzle(&original.shuffled(random).to_string());
        assert_eq!(solutions(&shuffled).len(), solutions(&original).len(), "{original}");
        changed += usize::from(shuffled.givens().digits() != original.givens().digits());
    }
    assert!(changed > 80, "{changed}");
}

#[test]
fn a_games_text_keeps_its_rules_and_boxes() {
    for original in travellers().into_iter().filter(|own| own.to_string().len() != 729) {
        let text = position_text(&Game::new(original.clone()));
        assert_eq!(solutions(&puzzle(&text)), solutions(&original), "{text}");
    }
}

#[test]
fn every_format_keeps_the_solutions_or_says_what_it_loses() {
    let mut tally = [0; 3];
    for original in travellers() {
        let (expected, line) = (solutions(&original), record(&original.to_string()));
        // Read from a grid of candidates, the marks are pencil marks and not rules.
        let drawn = Writer::new(FileFormat::PencilMarks, None);
        let marked = drawn.write(&line).ok().filter(|_| drawn.drops(&line).is_empty());
        for source in [Some(line), marked.map(|text| record(&text))].into_iter().flatten() {
            for format in FileFormat::all() {
                let writer = Writer::new(format, Some(&source));
                let is_harmless = |lost: &&str| *lost == "which digits are givens";
                match writer.write(&source) {
                    Ok(text) if writer.drops(&source).iter().all(is_harmless) => {
                        let copy = record(&format!("{}{text}{}", writer.head(), writer.tail()));
                        assert_eq!(
                            copy.puzzle().count(300).solutions(),
                            expected.len() as u64,
                            "{format}: {original}"
                        );
                        assert_eq!(solutions(copy.puzzle()), expected, "{format}: {original}");
                        tally[0] += 1;
                    }
                    Ok(_) => tally[1] += 1,
                    Err(_) => tally[2] += 1,
                }
            }
        }
    }
    assert!(tally.iter().all(|&count| count > 50), "{tally:?}");
}
