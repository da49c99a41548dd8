//! A series of races by successive halving, as in Falkner, Klein and Hutter's BOHB. In a race, all
//! entrants run on the same trials; the worse half drops out, and the rest get more. Each race's
//! entrants are bred from the best so far, and a last race settles among those.
//!
//! All follows from the seed and the runs' results, so a search resumes by going through its stored runs.

use ninefold::Random;

use super::model::Model;
use super::plan::Plan;
use super::scores::{Scored, score};
use super::space::Choice;
use super::trials::Trials;
use crate::error::Result;

/// Far above the streams of trials.
const STREAM: u64 = 3 << 62;
/// Of the search's runs, one in so many goes to the last race.
const FINAL_PART: u32 = 8;
/// Of the races, one in so many opens the search, and looks at the whole space.
const OPENING_PART: u32 = 6;
const FINALISTS: usize = 8;
const RUNS_FOR_AN_ENTRANT: u32 = 3;
const ENTRANTS: std::ops::RangeInclusive<u32> = 4..=32;
const MOST_RACES: u32 = 40;
/// A budget is split into at least so many races, if it can be.
const FEWEST_RACES: u32 = 16;
const MOST_ROUNDS: u32 = 3;
const PARENTS: usize = 8;
/// The model judges so many children for each place in a race.
const CHILDREN: usize = 30;

pub(super) struct Found {
    /// The winner first. Each has its number of runs.
    pub finalists: Vec<(Choice, usize)>,
    pub tried: usize,
}

pub(super) struct Search<'a, 'b> {
    plan: &'a Plan<'a>,
    trials: &'b mut Trials<'a, false>,
    random: Random,
    /// The default is the first.
    choices: Vec<Choice>,
    scored: Vec<Scored>,
    next_trial: u32,
}

impl<'a, 'b> Search<'a, 'b> {
    pub fn new(plan: &'a Plan, trials: &'b mut Trials<'a, false>) -> Self {
        let (random, choices) =
            (Random::new(plan.record.seed, STREAM), vec![plan.space.default_choice()]);
        Self { plan, trials, random, choices, scored: Vec::new(), next_trial: 0 }
    }

    pub fn run(mut self) -> Result<Found> {
        let budget = self.plan.search_runs();
        let for_races = budget - budget / FINAL_PART;
        let size = (for_races / FEWEST_RACES / RUNS_FOR_AN_ENTRANT)
            .clamp(*ENTRANTS.start(), *ENTRANTS.end());
        let races = (for_races / size / RUNS_FOR_AN_ENTRANT).clamp(1, MOST_RACES);
        for race in 0..races {
            let entrants = if race <= races / OPENING_PART {
                self.first_entrants(size as usize)
            } else {
                self.entrants(size as usize)
            };
            self.race(entrants, (for_races - self.scored.len() as u32) / (races - race))?;
        }

        let left = budget - self.scored.len() as u32;
        let mut finalists = self.model().standing;
        finalists.truncate(FINALISTS.min((left / RUNS_FOR_AN_ENTRANT).max(2) as usize));
        let order = self.race(finalists, left)?;
        let runs = |choice: usize| self.scored.iter().filter(|own| own.0 == choice).count();
        let finalists =
            order.into_iter().map(|choice| (self.choices[choice].clone(), runs(choice))).collect();
        Ok(Found {
            finalists,
            tried: (0..self.choices.len()).filter(|&choice| runs(choice) > 0).count(),
        })
    }

    /// The entrants, best first.
    fn race(&mut self, mut entrants: Vec<usize>, mut runs: u32) -> Result<Vec<usize>> {
        let (mut alive, mut sums) = (entrants.len(), vec![0.0; self.choices.len()]);
        let rounds = entrants.len().next_power_of_two().ilog2().clamp(1, MOST_ROUNDS);
        for round in 0..rounds {
            let each = if alive == 1 { 1 } else { (runs / (rounds - round) / alive as u32).max(1) };
            let Some(left) = runs.checked_sub(each * alive as u32) else { break };
            let trials = self.next_trial..self.next_trial + each;
            (runs, self.next_trial) = (left, trials.end);
            let choices: Vec<Choice> =
                entrants[..alive].iter().map(|&own| self.choices[own].clone()).collect();
            for (&choice, rows) in entrants.iter().zip(self.trials.run(&choices, trials.clone())?) {
                for (trial, row) in trials.clone().zip(&rows) {
                    let score = score(row, self.plan.measure, self.plan.record.run);
                    sums[choice] += score;
                    self.scored.push((choice, trial, score));
                }
            }
            entrants[..alive].sort_by(|&a, &b| sums[a].total_cmp(&sums[b]));
            alive = alive.div_ceil(2);
        }
        Ok(entrants)
    }

    /// The default, and choices that lie ever further from it.
    fn first_entrants(&mut self, size: usize) -> Vec<usize> {
        let (space, mut entrants) = (&self.plan.space, vec![0]);
        for _ in 0..CHILDREN * size {
            if entrants.len() < size {
                let chance = 0.3 + 0.7 * entrants.len() as f64 / size as f64;
                let choice = space.redraw(&self.choices[0], chance, &mut self.random);
                entrants.extend(self.admit(choice));
            }
        }
        entrants
    }

    /// The leader so far, probes around it, and the children of the best choices that the model likes
    /// most. A model cannot guess beyond the numbers that it has seen, so the probes are not judged.
    fn entrants(&mut self, size: usize) -> Vec<usize> {
        let (space, model) = (&self.plan.space, self.model());
        let (weights, standing) = (&model.weights, &model.standing);
        let mut entrants = vec![standing[0]];
        for _ in 0..CHILDREN * size {
            if entrants.len() <= size / 4 {
                let probe = space.nudge(&self.choices[standing[0]], weights, &mut self.random);
                let probe = self.mended(probe);
                entrants.extend(self.admit(probe));
            }
        }
        let child = |_| {
            let count = standing.len().min(PARENTS);
            let mut parent =
                || &self.choices[standing[self.random.below(count).min(self.random.below(count))]];
            let child = space.breed([parent(), parent()], weights, &mut self.random);
            // Where the trees disagree, there is something to learn.
            let [guess, doubt] = model.guess(&child);
            (guess - 2.0 * self.random.unit() * doubt, child)
        };
        let mut children: Vec<(f64, Choice)> = (0..CHILDREN * size).map(child).collect();
        // A few go unjudged too, in case the model is wrong.
        children[size / 8..].sort_by(|a, b| a.0.total_cmp(&b.0));
        let new = children.into_iter().filter_map(|(_, child)| self.admit(child));
        entrants.extend(new.take(size - entrants.len()));
        // A small space has nothing new, and its best choices then race again.
        entrants.extend(standing.iter().skip(1).take(size - entrants.len()));
        entrants
    }

    /// One number may bound another, as a sample's size does its elite's. Both must then move.
    fn mended(&mut self, choice: Choice) -> Choice {
        let (plan, even) = (self.plan, vec![1.0; choice.len()]);
        let others = (0..CHILDREN).map(|_| plan.space.nudge(&choice, &even, &mut self.random));
        std::iter::once(choice.clone())
            .chain(others)
            .find(|own| plan.engine(own).is_ok())
            .unwrap_or(choice)
    }

    /// Its number, if it is new and the solver takes it.
    fn admit(&mut self, choice: Choice) -> Option<usize> {
        (!self.choices.contains(&choice) && self.plan.is_valid(&choice)).then(|| {
            self.choices.push(choice);
            self.choices.len() - 1
        })
    }

    fn model(&mut self) -> Model<'a> {
        Model::new(&self.plan.space, &self.choices, &self.scored, &mut self.random)
    }
}
