//! All the combinations of values that a search may try.

use ninefold::Random;

use super::axis::{Axis, Position};
use crate::Error;
use crate::error::{Result, ensure};
use crate::experiment::Family;

/// A value for each axis.
pub(super) type Choice = Vec<String>;

pub(super) struct Space {
    pub axes: Vec<Axis>,
}

impl Space {
    pub fn new(family: &Family, ranges: &[(String, String)]) -> Result<Self> {
        let (name, own) = (&family.identity.name, family.own_parameters());
        let given = |(key, list): &(String, String)| {
            let parameter = family.open_parameters().find(|parameter| parameter.name() == key);
            let declared =
                own.iter().find(|(other, _)| other == key).map(|(_, default)| default.as_deref());
            let default = parameter
                .map(|parameter| Some(parameter.default_value()))
                .or(declared)
                .ok_or_else(|| {
                let keys = family
                    .open_parameters()
                    .map(|open| open.name().to_owned())
                    .chain(own.iter().map(|(key, _)| key.clone()));
                Error::new(format!(
                    "cannot tune {key:?}: {name} has no such key that is left open; its keys: {:?}",
                    keys.collect::<Vec<_>>()
                ))
            })?;
            Axis::given(key, list, default, parameter)
        };
        let mut axes: Vec<Axis> = ranges.iter().map(given).collect::<Result<_>>()?;
        if axes.is_empty() {
            axes.extend(family.open_parameters().filter(|own| own.is_tuned()).map(Axis::declared));
            axes.extend(
                own.iter().filter_map(|(key, default)| Axis::guessed(key, default.as_ref()?)),
            );
        }
        let is_open = |(key, default): &&(String, Option<String>)| {
            default.is_none() && axes.iter().all(|axis| axis.key != *key)
        };
        if let Some((key, _)) = own.iter().find(is_open).filter(|_| ranges.is_empty()) {
            return Err(Error::new(format!(
                "{name}: {{{key}}} has no value; give it a range, or a default"
            )));
        }
        ensure!(!axes.is_empty(), "{name} has no parameter to tune");
        Ok(Self { axes })
    }

    pub fn default_choice(&self) -> Choice {
        self.axes.iter().map(Axis::start).collect()
    }

    pub fn holds(&self, choice: &Choice) -> bool {
        self.axes.iter().zip(choice).all(|(axis, value)| axis.holds(value))
    }

    /// Each value is drawn anew with this chance, and whenever it lies outside its range.
    pub fn redraw(&self, choice: &Choice, chance: f64, random: &mut Random) -> Choice {
        let value = |(axis, value): (&Axis, &String)| {
            if random.unit() < chance || !axis.holds(value) {
                axis.draw(random)
            } else {
                value.clone()
            }
        };
        self.axes.iter().zip(choice).map(value).collect()
    }

    /// For each axis, how often it is moved: the more, the more its features have mattered.
    pub fn weights(&self, importance: &[f64]) -> Vec<f64> {
        let (mut rest, least) = (importance.iter(), 0.01 * importance.iter().sum::<f64>() + 1e-9);
        let weight = |axis: &Axis| {
            (least + rest.by_ref().take(axis.features("").count()).sum::<f64>()).sqrt()
        };
        self.axes.iter().map(weight).collect()
    }

    /// Takes each value from one of the parents, and then moves a few.
    pub fn breed(&self, parents: [&Choice; 2], weights: &[f64], random: &mut Random) -> Choice {
        let mut child: Choice =
            (0..self.axes.len()).map(|axis| parents[random.below(2)][axis].clone()).collect();
        for _ in 0..=random.below(3.max(child.len() / 2)) {
            let axis = pick(weights, random);
            child[axis] = self.axes[axis].step(&child[axis], random);
        }
        self.redraw(&child, 0.0, random)
    }

    /// Moves one number, unless there are only words.
    pub fn nudge(&self, choice: &Choice, weights: &[f64], random: &mut Random) -> Choice {
        let weight = |(axis, weight): (&Axis, &f64)| {
            if axis.numbers.is_some() { weight * weight } else { 1e-30 }
        };
        let (axis, mut moved) = (
            pick(&self.axes.iter().zip(weights).map(weight).collect::<Vec<_>>(), random),
            choice.clone(),
        );
        moved[axis] = self.axes[axis].step(&choice[axis], random);
        self.redraw(&moved, 0.0, random)
    }

    pub fn positions(&self, choice: &Choice) -> Vec<Position> {
        self.axes.iter().zip(choice).map(|(axis, value)| axis.position(value)).collect()
    }

    pub fn features(&self, choice: &Choice) -> Vec<f64> {
        self.axes.iter().zip(choice).flat_map(|(axis, value)| axis.features(value)).collect()
    }
}

/// A place, with a chance in proportion to its weight.
fn pick(weights: &[f64], random: &mut Random) -> usize {
    let mut left = random.unit() * weights.iter().sum::<f64>();
    let is_hit = |weight: &f64| {
        left -= weight;
        left < 0.0
    };
    weights.iter().position(is_hit).unwrap_or(0)
}
