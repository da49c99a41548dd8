//! Lines, areas and text on a white ground, which SVG and PDF then show alike.

use maud::{Markup, html};

/// From the top left corner.
pub(super) type Place = [f64; 2];
pub(super) type Colour = [u8; 3];

pub(super) const INK: Colour = [0x1c, 0x23, 0x30];
pub(super) const WHITE: Colour = [0xff; 3];
/// Of a band.
pub(super) const OPACITY: f32 = 0.13;

pub(super) struct Drawing {
    pub width: f64,
    pub height: f64,
    pub text_size: f64,
    /// Later ones cover earlier ones.
    pub marks: Vec<Mark>,
}

pub(super) enum Mark {
    /// Its dashes are lengths, on and off in turn.
    Line {
        corners: Vec<Place>,
        colour: Colour,
        width: f64,
        dashes: Vec<f64>,
    },
    Marker {
        corners: Vec<Place>,
        colour: Colour,
        width: f64,
        fill: Colour,
    },
    Band {
        corners: Vec<Place>,
        colour: Colour,
    },
    /// Its `anchor` is the share of its width that lies before its place: 0, a half or 1.
    Text {
        text: String,
        place: Place,
        anchor: f64,
        is_vertical: bool,
    },
}

fn rounded(length: f64) -> f64 {
    (10.0 * length).round() / 10.0
}

fn points(corners: &[Place]) -> String {
    let point = |place: &Place| format!("{},{}", rounded(place[0]), rounded(place[1]));
    corners.iter().map(point).collect::<Vec<_>>().join(" ")
}

fn hex([red, green, blue]: Colour) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

impl Drawing {
    /// It stands alone, with this title above it.
    pub fn svg(&self, title: &str) -> Markup {
        let (width, above) = (self.width, 2.4 * self.text_size);
        let height = (self.height + above).ceil();
        html! {
            svg xmlns="http://www.w3.org/2000/svg" viewBox={ "0 0 " (width) " " (height) } width=(width) height=(height)
                role="img" font-family="system-ui, 'Liberation Sans', sans-serif" font-size=(self.text_size) fill=(hex(INK)) {
                title { (title) }
                rect width=(width) height=(height) fill="#fff" {}
                text x="0" y="20" font-size="15" font-weight="bold" { (title) }
                g transform={ "translate(0 " (above) ")" } stroke-linejoin="round" {
                    @for mark in &self.marks { (mark.svg()) }
                }
            }
        }
    }
}

impl Mark {
    fn svg(&self) -> Markup {
        html! {
            @match self {
                Self::Line { corners, colour, width, dashes } => {
                    @let dashes: Vec<String> = dashes.iter().map(|&dash| rounded(dash).to_string()).collect();
                    polyline points=(points(corners)) fill="none" stroke=(hex(*colour)) stroke-width=(rounded(*width))
                        stroke-dasharray=[(!dashes.is_empty()).then(|| dashes.join(" "))] {}
                },
                Self::Marker { corners, colour, width, fill } => {
                    polygon points=(points(corners)) fill=(hex(*fill)) stroke=(hex(*colour)) stroke-width=(rounded(*width)) {}
                },
                Self::Band { corners, colour } => polygon points=(points(corners)) fill=(hex(*colour)) opacity=(OPACITY) {},
                Self::Text { text, place, anchor, is_vertical } => {
                    @let [x, y] = place.map(rounded);
                    text x=(x) y=(y) text-anchor=(["start", "middle", "end"][(2.0 * anchor) as usize])
                        transform=[is_vertical.then(|| format!("rotate(-90 {x} {y})"))] { (text) }
                },
            }
        }
    }
}
