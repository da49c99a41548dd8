use ninefold::{Rating, Technique};
use serde::Serialize;

#[derive(Serialize)]
pub struct RatingFields {
    pub er: Option<f64>,
    pub ep: Option<f64>,
    pub ed: Option<f64>,
    pub grade: Option<&'static str>,
    pub human_seconds: Option<u64>,
    pub techniques: Vec<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lower_bound: Option<f64>,
    pub scale: &'static str,
}

impl RatingFields {
    pub fn new(rating: &Rating) -> Self {
        Self {
            er: rating.er(),
            ep: rating.ep(),
            ed: rating.ed(),
            grade: rating.grade().map(|grade| grade.name()),
            human_seconds: rating.human_seconds().map(|seconds| seconds as u64),
            techniques: rating.techniques().map(Technique::name).collect(),
            lower_bound: rating.lower_bound(),
            scale: if rating.is_explainers() { "explainer" } else { "ninefold" },
        }
    }
}

pub fn minutes(seconds: f64) -> String {
    match (seconds / 60.0).round() {
        ..1.5 => "a minute".to_owned(),
        minutes => format!("{minutes} minutes"),
    }
}
