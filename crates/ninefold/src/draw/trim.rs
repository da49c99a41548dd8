//! The size of a bound book's pages.

use std::str::FromStr;

use super::scene::Point;
use crate::Error;

pub(super) const INCH: f32 = 72.0;

/// The size to which a printer trims a book's pages. It reads as a width and a height with their unit,
/// such as `6x9in` or `148x210mm`, each from 1 to 40 inches.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Trim(pub(super) Point);

impl FromStr for Trim {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let read = || {
            let (numbers, unit) = split_unit(text)?;
            let (width, height) = numbers.split_once(['x', 'X', '×'])?;
            Some(Self([points(width, unit)?, points(height, unit)?]))
        };
        let expected =
            "expected a4, letter, or a size such as 6x9in or 148x210mm, from 1 to 40 inches";
        read().ok_or_else(|| Error::new(format!("unknown paper {text:?}; {expected}")))
    }
}

/// A length such as `80mm`, in points.
pub(super) fn length(text: &str) -> Option<f32> {
    split_unit(text).and_then(|(number, unit)| points(number, unit))
}

/// The text before the unit, and the unit in points.
fn split_unit(text: &str) -> Option<(&str, f32)> {
    let (numbers, name) = text.trim().split_at_checked(text.trim().len().checked_sub(2)?)?;
    let units = [("in", INCH), ("mm", INCH / 25.4), ("cm", INCH / 2.54)];
    Some((numbers, units.into_iter().find(|unit| name.eq_ignore_ascii_case(unit.0))?.1))
}

fn points(number: &str, unit: f32) -> Option<f32> {
    let points = (number.trim().parse::<f32>().ok()? * unit * 100.0).round() / 100.0;
    (INCH..=40.0 * INCH).contains(&points).then_some(points)
}
