//! Who is ahead, and whether that could be chance. Solving and generating share these tests.

use super::Sample;
use super::sample::{Attempt, FEW_BLOCKS, expected};
use crate::page::{Block, Cell, Table, Tone, Unit, row};
use crate::stats::{self, Friedman, LEVEL, RankSum};

/// Past this many solvers, the report has only the leader's pairs.
const MOST_FOR_ALL_PAIRS: usize = 16;
/// The score of a puzzle that no run solved. It lies far above the logarithm of any cost.
const UNSOLVED: f64 = 1e4;
/// Turns, caches and clocks make steady differences of this size even between equal programs.
const TIMING_NOISE: f64 = 1.05;

pub(crate) struct Ranking {
    /// The solvers that have runs, best first.
    pub order: Vec<usize>,
    /// Its treatments are those solvers by number.
    friedman: Friedman,
    pub pairs: Vec<Pair>,
}

/// Two solvers, with the one that is ahead first.
pub(crate) struct Pair {
    pub solvers: [usize; 2],
    pub blocks: usize,
    /// The puzzles on which the first is ahead, level and behind.
    counts: [usize; 3],
    /// The second's cost over the first's, on the median puzzle.
    pub ratio: f64,
    a12: f64,
    p: f64,
    pub corrected_p: f64,
    /// Of a test over runs, which holds for these puzzles alone; NaN if there are enough puzzles.
    pub p_of_runs: f64,
    is_within_noise: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Lead {
    Shown,
    OnThesePuzzles,
    NotShown,
}

fn score(attempts: &[Attempt]) -> f64 {
    expected(attempts).ln().min(UNSOLVED)
}

/// The runs of all these samples on each puzzle that they all have.
fn shared<'a>(samples: &[&'a Sample], mut visit: impl FnMut(u32, &[&'a [Attempt]])) {
    let Some((first, others)) = samples.split_first() else { return };
    let (mut others, mut runs): (Vec<_>, _) =
        (others.iter().map(|sample| sample.by_puzzle().peekable()).collect(), Vec::new());
    for own in first.by_puzzle() {
        runs.clear();
        runs.push(own);
        for other in &mut others {
            while other.next_if(|runs| runs[0].puzzle < own[0].puzzle).is_some() {}
            runs.extend(other.next_if(|runs| runs[0].puzzle == own[0].puzzle));
        }
        if runs.len() == samples.len() {
            visit(own[0].puzzle / first.versions, &runs);
        }
    }
}

/// For each block, the sum of its puzzles' values. There are as many values for each puzzle as `width`.
fn block_sums(blocks: &[u32], values: &[f64], width: usize) -> Vec<f64> {
    let (mut sums, mut last) = (Vec::new(), None);
    for (&block, values) in blocks.iter().zip(values.chunks(width)) {
        if last.replace(block) != Some(block) {
            sums.resize(sums.len() + width, 0.0);
        }
        let start = sums.len() - width;
        sums[start..].iter_mut().zip(values).for_each(|(sum, value)| *sum += value);
    }
    sums
}

fn friedman(samples: &[&Sample]) -> Friedman {
    let (mut test, mut blocks, mut ranks) = (Friedman::new(samples.len()), Vec::new(), Vec::new());
    shared(samples, |block, runs| {
        blocks.push(block);
        ranks.extend(stats::ranks(runs.iter().map(|runs| score(runs))));
    });
    let width = samples.len().max(1);
    block_sums(&blocks, &ranks, width)
        .chunks(width)
        .for_each(|block| test.add(block.iter().copied()));
    test
}

impl Ranking {
    pub fn new(samples: &[Sample]) -> Self {
        let present: Vec<usize> =
            (0..samples.len()).filter(|&solver| !samples[solver].attempts.is_empty()).collect();
        let friedman =
            friedman(&present.iter().map(|&solver| &samples[solver]).collect::<Vec<_>>());

        let keys: Vec<[f64; 2]> = (present.iter().enumerate())
            .map(|(place, &solver)| {
                [friedman.mean_rank(place), expected(&samples[solver].attempts)]
            })
            .collect();
        let mut places: Vec<usize> = (0..present.len()).collect();
        places.sort_by(|&a, &b| {
            keys[a][0].total_cmp(&keys[b][0]).then(keys[a][1].total_cmp(&keys[b][1]))
        });
        let order: Vec<usize> = places.iter().map(|&place| present[place]).collect();

        let firsts = if order.len() > MOST_FOR_ALL_PAIRS { 1 } else { order.len() };
        let pairs = (0..firsts)
            .flat_map(|first| order[first + 1..].iter().map(move |&second| (first, second)));
        let mut pairs: Vec<Pair> =
            pairs.map(|(first, second)| Pair::new([order[first], second], samples)).collect();
        // The runs chose the leader, and any solver could have been it. So every pair belongs to the
        // family of tests, even if it is left out of the report.
        let family = order.len() * order.len().saturating_sub(1) / 2;
        let corrected =
            |p: fn(&Pair) -> f64| stats::holm(&pairs.iter().map(p).collect::<Vec<_>>(), family);
        let (paired, of_runs) =
            (corrected(|pair| pair.p), corrected(|pair| pair.p_of_runs.min(1.0)));
        for ((pair, paired), of_runs) in pairs.iter_mut().zip(paired).zip(of_runs) {
            pair.corrected_p = paired;
            pair.p_of_runs = if pair.p_of_runs.is_nan() { f64::NAN } else { of_runs };
        }
        Self { order, friedman, pairs }
    }

    pub fn pair(&self, a: usize, b: usize) -> Option<&Pair> {
        self.pairs.iter().find(|pair| pair.solvers == [a, b] || pair.solvers == [b, a])
    }

    /// `unit` is what a block is, such as "puzzle".
    pub fn tables(&self, stem: &str, unit: &str, name: impl Fn(usize) -> String) -> [Block; 2] {
        [self.pair_table(stem, unit, &name).into(), self.rank_table(stem, unit, &name).into()]
    }

    fn pair_table(&self, stem: &str, unit: &str, name: &impl Fn(usize) -> String) -> Table {
        let has_runs = self.pairs.iter().any(|pair| !pair.p_of_runs.is_nan());
        let mut columns = vec![
            "Solver",
            "Against",
            "Wins",
            "Ties",
            "Losses",
            "Median lead",
            "A12",
            "p",
            "p (Holm)",
        ];
        columns.extend(has_runs.then_some("p over runs (Holm)"));
        columns.push("Lead");
        let rows = self.pairs.iter().map(|pair| {
            let ([first, second], [wins, ties, losses]) = (pair.solvers, pair.counts);
            let mut row = row![
                name(first),
                name(second),
                wins,
                ties,
                losses,
                Unit::Factor.of(pair.ratio),
                Unit::Decimal.of(pair.a12)
            ];
            let chances =
                [pair.p, pair.corrected_p].into_iter().chain(has_runs.then_some(pair.p_of_runs));
            row.extend(chances.map(|p| Unit::Probability.of(p).into()));
            row.push(match pair.lead() {
                Lead::Shown => Cell::Text("shown".to_owned(), Tone::Good),
                Lead::OnThesePuzzles => Cell::Text("on these puzzles".to_owned(), Tone::Fair),
                Lead::NotShown => "not shown".into(),
            });
            row
        });
        let mut caption = format!(
            "Wilcoxon's signed-rank test, paired by {unit}. A12 is the chance that a run of the first solver beats a \
             run of the second on the same {unit}: 0.5 is none, and from 0.56, 0.64 and 0.71 the effect is small, \
             medium and large."
        );
        if has_runs {
            caption += " So few puzzles can show little, so the runs are tested too; every lead needs that test, and by itself it holds for these puzzles alone.";
        }
        if self.order.len() > MOST_FOR_ALL_PAIRS {
            caption += " With so many solvers, only the leader's pairs are shown. The correction still counts every pair.";
        }
        let needed = [0, 1, 5, 8, 6, columns.len() - 1];
        Table::new(&format!("{stem}-tests"), "Tests between pairs", columns)
            .needed(needed)
            .folded()
            .caption(caption)
            .rows(rows)
    }

    fn rank_table(&self, stem: &str, unit: &str, name: &impl Fn(usize) -> String) -> Table {
        let (test, mut by_number) = (&self.friedman, self.order.clone());
        by_number.sort_unstable();
        let rows =
            self.order.iter().filter(|_| self.order.len() >= 3 && test.blocks > 0).map(|solver| {
                let rank = test.mean_rank(by_number.partition_point(|other| other < solver));
                row![
                    name(*solver),
                    Unit::Decimal.of(rank),
                    Unit::Number.of(test.chi_square()),
                    Unit::Probability.of(test.p())
                ]
            });
        let caption = format!(
            "Rank 1 is the best on a {unit}. Friedman's test, over {}, asks whether all solvers could be alike.",
            crate::page::counted(test.blocks, unit)
        );
        let columns = ["Solver", "Mean rank", "Friedman chi-square", "p"];
        Table::new(&format!("{stem}-ranks"), "Friedman ranks", columns).caption(caption).rows(rows)
    }
}

impl Pair {
    fn new(solvers: [usize; 2], samples: &[Sample]) -> Self {
        let both = solvers.map(|solver| &samples[solver]);
        let (mut over_runs, mut has_repeats) = (RankSum::default(), false);
        let (mut blocks, mut gaps) = (Vec::new(), Vec::new());
        shared(&both, |block, runs| {
            let [first, second] = [0, 1]
                .map(|side| runs[side].iter().map(Attempt::censored_cost).collect::<Vec<_>>());
            over_runs.add(&first, &second);
            blocks.push(block);
            gaps.push(score(runs[1]) - score(runs[0]));
            has_repeats |= first.len() > 1;
        });
        // Without easier versions, this changes nothing that the test looks at.
        let differences = block_sums(&blocks, &stats::signed_ranks(&gaps), 1);
        let test = stats::signed_rank(&differences);
        // Mean ranks among many solvers can put two of them in another order than their own test does.
        if test.balance < 0.0 {
            return Self::new([solvers[1], solvers[0]], samples);
        }
        let count = |sign| gaps.iter().filter(|gap| gap.partial_cmp(&&0.0) == Some(sign)).count();
        let ratio = stats::median(&stats::sorted(gaps.iter().copied())).exp();
        let is_small = |log: f64| log.abs() < TIMING_NOISE.ln();
        Self {
            solvers,
            blocks: differences.len(),
            counts: [1, 0, -1].map(|sign: i32| count(sign.cmp(&0))),
            ratio,
            a12: over_runs.a12(),
            p: test.p,
            corrected_p: 1.0,
            p_of_runs: if has_repeats && differences.len() < FEW_BLOCKS {
                over_runs.p()
            } else {
                f64::NAN
            },
            is_within_noise: both[0].unit == Unit::Seconds
                && is_small(ratio.ln())
                && is_small(stats::mean(&gaps)),
        }
    }

    /// Where runs are tested too, every lead needs that test. If either of two tests would do, there
    /// would be two chances of a false lead.
    pub fn lead(&self) -> Lead {
        let holds_here = self.p_of_runs < LEVEL && self.a12 > 0.5;
        if self.is_within_noise || !(holds_here || self.p_of_runs.is_nan()) {
            Lead::NotShown
        } else if self.corrected_p < LEVEL {
            Lead::Shown
        } else if holds_here {
            Lead::OnThesePuzzles
        } else {
            Lead::NotShown
        }
    }
}

#[cfg(test)]
mod tests {
    use ninefold::Random;

    use super::*;

    /// Solvers whose costs are drawn alike, but for the first one's factor.
    fn ranking([solvers, puzzles, runs]: [u32; 3], factor: f64, random: &mut Random) -> Ranking {
        let sample = |solver| {
            let attempt = |trial| {
                let cost = -(1.0 - random.unit()).ln() * if solver == 0 { factor } else { 1.0 };
                Attempt { puzzle: trial / runs, cost: cost.min(3.0), is_success: cost < 3.0 }
            };
            let attempts = (0..puzzles * runs).map(attempt).collect();
            Sample::plain(attempts, Unit::Number)
        };
        Ranking::new(&(0..solvers).map(sample).collect::<Vec<_>>())
    }

    #[test]
    fn equal_solvers_get_a_lead_in_at_most_one_experiment_in_twenty() {
        let mut random = Random::new(1, 0);
        let designs = [
            ([2, 9, 3], 4000),
            ([5, 20, 1], 600),
            ([17, 3, 8], 300),
            ([30, 60, 1], 300),
            ([60, 2, 15], 100),
        ];
        for (design, experiments) in designs {
            let has_lead = |_: &u32| {
                ranking(design, 1.0, &mut random)
                    .pairs
                    .iter()
                    .any(|pair| pair.lead() != Lead::NotShown)
            };
            let false_leads = (0..experiments).filter(has_lead).count() as u32;
            assert!(20 * false_leads <= experiments, "{design:?}: {false_leads} of {experiments}");
        }
    }

    #[test]
    fn a_real_lead_is_still_shown_among_many() {
        for (design, lead) in [([30, 60, 1], Lead::Shown), ([30, 3, 20], Lead::OnThesePuzzles)] {
            let ranking = ranking(design, 0.1, &mut Random::new(2, 0));
            assert!(ranking.pairs.iter().all(|pair| pair.solvers[0] == 0 && pair.lead() == lead));
        }
    }
}
