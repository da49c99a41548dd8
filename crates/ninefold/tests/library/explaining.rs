//! Explanations, hints and their pictures.

use ninefold::{Candidate, Cell, Game, Mistake, Options, Picture, Status, Technique, Tutor};

use crate::samples::{CLASSIC, ESCARGOT, rated};

#[test]
fn hints_lead_the_way_of_the_explanation() {
    for (puzzle, _) in rated().into_iter().step_by(40) {
        let (mut game, options) = (Game::new(puzzle), Options::new());
        for step in Tutor::new().explain(&game, &options).steps() {
            // The position passes through its text, as it does between two calls of the command.
            game = game.to_string().parse().unwrap();
            assert_eq!(Tutor::new().hint(&game, &options).steps(), std::slice::from_ref(step));
            game.apply(step);
        }
        let last = Tutor::new().hint(&game, &options);
        assert_eq!((last.status(), last.steps().len()), (Status::Unique, 0));
    }
}

#[test]
fn mistakes_come_before_any_step() {
    let mut game: Game = ESCARGOT.parse().unwrap();
    let [wrong, struck] = [(2, 2), (3, 2)].map(|(c, digit)| Candidate::new(Cell::new(1, c), digit));
    game.enter(wrong.cell(), Some(wrong.digit())).unwrap();
    game.eliminate(struck).unwrap();
    game.enter(Cell::new(1, 4), Some(8)).unwrap();
    game.eliminate(Candidate::new(Cell::new(1, 5), 4)).unwrap();
    let hint = Tutor::new().hint(&game, &Options::new());
    assert_eq!(hint.mistakes(), [Mistake::Entry(wrong), Mistake::Elimination(struck)]);
    assert_eq!(hint.steps(), []);
}

#[test]
fn an_improper_puzzle_gets_its_status_and_no_step() {
    for (puzzle, status) in CLASSIC.iter().filter(|(_, status)| *status != Status::Unique) {
        let explanation = Tutor::new().explain(&Game::new(puzzle.clone()), &Options::new());
        let blames_marks = *status == Status::Impossible && !explanation.mistakes().is_empty();
        assert!(explanation.status() == *status || blames_marks, "{puzzle}");
        assert_eq!(explanation.steps(), []);
    }
}

#[test]
fn named_patterns_come_before_bare_chains() {
    let named = Tutor::new().techniques("skyscraper+two-string-kite+w-wing+finned-x-wing").unwrap();
    let (options, mut skyscrapers) = (Options::new(), 0);
    for (puzzle, _) in rated().into_iter().filter(|(_, known)| (6.5..7.0).contains(&known[0])) {
        let mut game = Game::new(puzzle);
        for step in Tutor::new().explain(&game, &options).steps() {
            assert!(step.chains().is_empty() || named.hint(&game, &options).steps().is_empty());
            skyscrapers += usize::from(step.technique() == Technique::Skyscraper);
            game.apply(step);
        }
    }
    assert!(skyscrapers > 0);
}

#[test]
fn a_picture_shows_each_candidate_and_the_move() {
    let mut game = Game::new(rated().into_iter().find(|(_, known)| known[0] == 7.2).unwrap().0);
    for step in Tutor::new().explain(&game, &Options::new()).steps() {
        let svg = Picture::new(&game).step(step).to_string();
        let filled = game.filled().digits().iter().filter(|&&digit| digit != 0).count();
        assert_eq!(svg.matches("<text").count(), 18 + filled + game.candidates().len());
        assert_eq!(svg.matches(r#"class="removed""#).count(), step.eliminations().len());
        assert_eq!(svg.matches(r#"class="placed""#).count(), step.placements().len());
        assert!(!svg.contains("NaN"));
        game.apply(step);
    }
}
