//! Bernhard Hobiger's technique cases, from the folder that `NINEFOLD_DATA` names.

use std::collections::{BTreeMap, BTreeSet};
use std::io::read_to_string;

use ninefold::{Candidate, Cell, Game, Options, Step, Tutor};

use crate::corpus;

const CODES: &str = "0000=full-house 0002=hidden-single 0003=naked-single 0100=pointing 0101=claiming \
    0110=naked-pair 0111=naked-triple 0200=naked-pair 0201=naked-triple 0202=naked-quad \
    0210=hidden-pair 0211=hidden-triple 0212=hidden-quad 0300=x-wing 0301=swordfish 0302=jellyfish \
    0310=finned-x-wing 0311=finned-swordfish 0312=finned-jellyfish 0320=finned-x-wing \
    0321=finned-swordfish 0322=finned-jellyfish 0400=skyscraper 0401=two-string-kite \
    0402=empty-rectangle 0403=x-chain 0404=two-string-kite 0405=empty-rectangle 0500=simple-colouring \
    0501=simple-colouring 0600=unique-rectangle 0601=unique-rectangle 0602=unique-rectangle \
    0603=unique-rectangle 0604=unique-rectangle 0610=bug 0701=x-chain 0800=xy-wing 0801=xyz-wing 0803=w-wing";

fn candidates(field: &str) -> BTreeSet<Candidate> {
    let candidate = |word: &str| {
        let [digit, row, column] = [0, 1, 2].map(|index| word.as_bytes()[index] - b'0');
        Candidate::new(Cell::new(row.into(), column.into()), digit)
    };
    field.split_whitespace().map(candidate).collect()
}

fn verdict(line: &str, technique: &str) -> &'static str {
    let fields: Vec<&str> = line.split(':').collect();
    let (game, tutor) =
        (line.parse::<Game>().unwrap(), Tutor::new().techniques(technique).unwrap());
    let found = tutor.alternatives(&game, &Options::new());
    let wanted = candidates(&fields[5..7].join(" "));
    let moves =
        |step: &Step| BTreeSet::from_iter([step.eliminations(), step.placements()].concat());
    let all: BTreeSet<_> = found.steps().iter().flat_map(moves).collect();
    if fields[1].ends_with("-x") {
        if all.is_empty() { "one step" } else { "found" }
    } else if found.steps().iter().any(|step| moves(step) == wanted) {
        "one step"
    } else if all.is_superset(&wanted) {
        "other steps"
    } else {
        "missed"
    }
}

#[test]
#[ignore = "needs NINEFOLD_DATA"]
fn the_cases_are_found_but_for_those_that_differ_by_definition() {
    let text = read_to_string(corpus::open("rated/hodoku-cases.txt")).unwrap();
    let techniques: BTreeMap<_, _> =
        CODES.split(' ').filter_map(|pair| pair.split_once('=')).collect();
    let mut tally = BTreeMap::new();
    for line in text.lines().filter(|line| line.starts_with(':')) {
        if let Some(technique) = techniques.get(&line[1..5]) {
            let verdict = verdict(line, technique);
            let code = if verdict == "one step" { "" } else { line.split(':').nth(1).unwrap() };
            *tally.entry(format!("{verdict} {code}")).or_insert(0) += 1;
        }
    }
    // docs/techniques.md gives the reason for each difference.
    let tally: Vec<_> =
        tally.iter().map(|(kind, count)| format!("{}: {count}", kind.trim())).collect();
    let expected = "missed 0600-2: 8, missed 0601-2: 2, missed 0602-2: 1, missed 0603-2: 10, \
        missed 0604-2: 1, one step: 576, other steps 0110-1: 18, other steps 0111-1: 14, \
        other steps 03111: 3, other steps 03121: 4, other steps 03211: 8, other steps 03221: 2, \
        other steps 0404: 9, other steps 0405: 8, other steps 0600-2: 1, other steps 0602-1: 9, \
        other steps 0701: 4";
    assert_eq!(tally.join(", "), expected);
}
