//! Ratings, explanations, hints and diagnoses.

use anyhow::{Result, ensure};
use ninefold::{Picture, Tutor};
use ninefold_operations::{
    DiagnosisFields, ExplanationFields, RatingFields, diagnosis_sentences, rater, status_sentence,
};
use serde_json::json;

use crate::answer;
use crate::position::{Position, Subject};
use crate::request::Request;

pub fn rate(mut request: Request) -> Result<String> {
    let (subject, options) = (Subject::of(&mut request)?, request.timed()?);
    let rater = rater(request.take("ceiling")?)?;
    request.end()?;
    let rating = rater.rate(&subject.puzzle, &options);
    answer(rating.status(), RatingFields::new(&rating), json!({}))
}

pub fn teach(mut request: Request, is_hint: bool) -> Result<String> {
    let (Subject { mut game, notation, .. }, options) =
        (Subject::of(&mut request)?, request.timed()?);
    let (techniques, is_drawn) =
        (request.take::<String>("use")?, request.take("pictures")? == Some(true));
    request.end()?;
    let shape = game.givens().shape();
    ensure!(!is_drawn || shape.side() <= 25, "steps are drawn up to 25x25, and this is {shape}");
    let tutor = techniques
        .as_deref()
        .into_iter()
        .try_fold(Tutor::new().notation(notation), Tutor::techniques)?;
    let explanation =
        if is_hint { tutor.hint(&game, &options) } else { tutor.explain(&game, &options) };

    let mut pictures = Vec::new();
    for step in explanation.steps() {
        pictures.extend(
            is_drawn.then(|| Picture::new(&game).notation(notation).step(step).to_string()),
        );
        game.apply(step);
    }
    let status = explanation.status();
    let more = json!({ "text": status_sentence(status), "pictures": pictures, "next": Position::new(&game) });
    answer(status, ExplanationFields::new(&explanation, notation, None), more)
}

pub fn check(mut request: Request) -> Result<String> {
    let (Subject { game, notation, .. }, options) = (Subject::of(&mut request)?, request.timed()?);
    request.end()?;
    let diagnosis = game.diagnose(&options);
    let more = json!({ "sentences": diagnosis_sentences(&diagnosis, &game, notation) });
    answer(diagnosis.status(), DiagnosisFields::new(&diagnosis, game.givens(), notation), more)
}
