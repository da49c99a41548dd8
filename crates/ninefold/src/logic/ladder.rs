//! The order in which techniques are tried.

use std::sync::LazyLock;

use super::board::Board;
use super::chains;
use super::changes::{self, Changes, Failures};
use super::finding::Finding;
use super::memo::Memo;
use super::patterns::{
    bug, colouring, exclusion, fish, intersections, loops, singles, strong_links, subsets, wings,
};
use super::scan::{Flow, Scan};
use super::technique::Technique::{self, *};
use super::technique::{MULTIPLE_CHAINS, PRUNING, SINGLE_CHAINS, Techniques, WORDS};
use super::variants::{common_peers, held_digits, innies, leftovers, linked_clues, pruning};
use crate::Error;
use crate::grid::Shape;
use crate::run::Run;

/// Techniques whose steps compete by rating, as one rung.
const FAMILIES: [Techniques; 4] =
    [Techniques::of(&[UniqueRectangle, UniqueLoop]), SINGLE_CHAINS, MULTIPLE_CHAINS, PRUNING];

/// The patterns that the Explainer does not know.
const NAMED: Techniques = Techniques::of(&[
    Skyscraper,
    TwoStringKite,
    EmptyRectangle,
    FinnedXWing,
    WWing,
    SimpleColouring,
    FinnedSwordfish,
    FinnedJellyfish,
]);

impl Technique {
    pub(crate) const fn is_explainers(self) -> bool {
        !NAMED.contains(self)
    }
}

/// Techniques from the easiest to the hardest. A *rung* is one technique, or a family that is looked
/// for at once. The first rung that has a step wins.
#[derive(Clone, Debug)]
pub(crate) struct Ladder {
    rungs: Vec<Techniques>,
    /// Each smaller subset and fish comes before the larger ones.
    is_complete: bool,
}

/// The search has stopped at this rating, in tenths, because of the time or the ceiling.
pub(crate) struct Stopped(pub u8);

impl Ladder {
    pub fn new(techniques: impl IntoIterator<Item = Technique>) -> Self {
        let (mut rungs, mut seen) = (Vec::<Techniques>::new(), Techniques::default());
        for technique in techniques {
            let is_kin = |rung: &Techniques| {
                let mut families = FAMILIES.iter().filter(|family| family.contains(technique));
                families.any(|family| rung.iter().all(|other| family.contains(other)))
            };
            match rungs.last_mut() {
                _ if seen.contains(technique) => {}
                Some(rung) if is_kin(rung) => *rung = rung.with(technique),
                _ => rungs.push(Techniques::of(&[technique])),
            }
            seen = seen.with(technique);
        }
        Self { rungs, is_complete: false }
    }

    /// A list such as `singles+x-wing`.
    pub fn parse(list: &str) -> Result<Self, Error> {
        let groups = list.split('+').map(|word| group(word.trim()));
        Ok(Self::new(groups.collect::<Result<Vec<_>, _>>()?.concat()))
    }

    /// Sudoku Explainer's.
    pub fn rating() -> &'static Self {
        static LADDER: LazyLock<Ladder> = LazyLock::new(|| Ladder::complete(explainer()));
        &LADDER
    }

    pub fn explaining() -> &'static Self {
        static LADDER: LazyLock<Ladder> = LazyLock::new(|| Ladder::complete(Technique::all()));
        &LADDER
    }

    /// The ladder that both rates and explains this position, if it is a variant's.
    pub fn of_variant(board: &Board) -> Option<&'static Self> {
        static LADDERS: LazyLock<[Ladder; 2]> = LazyLock::new(|| {
            let firsts: [&[Technique]; 2] = [&[], &[FullHouse, LastCell, NakedSingle]];
            firsts.map(|first| {
                Ladder::complete(first.iter().copied().chain(Technique::of_both_kinds()))
            })
        });
        board.layout.is_variant.then(|| &LADDERS[usize::from(board.has_clues())])
    }

    /// One that gets as far as that, if the ceiling is 4.0 or more, but sooner. Its ratings mean nothing.
    pub fn quickest() -> &'static Self {
        static LADDER: LazyLock<Ladder> = LazyLock::new(|| {
            let needless =
                [FullHouse, DirectPointing, DirectClaiming, DirectHiddenPair, DirectHiddenTriple];
            let rest = Technique::of_both_kinds().filter(|technique| !needless.contains(technique));
            Ladder::complete([HiddenSingle, NakedSingle].into_iter().chain(rest))
        });
        &LADDER
    }

    /// Each subset and fish must come after the smaller ones, and aligned exclusion after those and the wings.
    pub fn complete(techniques: impl Iterator<Item = Technique>) -> Self {
        Self { is_complete: true, ..Self::new(techniques) }
    }

    pub(super) fn assumes_uniqueness(&self) -> bool {
        self.rungs.iter().flat_map(|rung| rung.iter()).any(Technique::assumes_uniqueness)
    }

    pub(super) fn without_uniqueness(&self) -> Self {
        Self::new(
            self.rungs.iter().flat_map(|rung| rung.iter()).filter(|t| !t.assumes_uniqueness()),
        )
    }

    /// The next step, unless the ladder stalls. No rung above `ceiling` tenths is tried.
    pub fn next(&self, board: &Board, ceiling: u8, run: &Run) -> Result<Option<Finding>, Stopped> {
        let (memo, mut scan) = (Memo::default(), Scan::new(board, run, false, self.is_complete));
        scan.memo = Some(&memo);
        Ok(self.climb(scan, ceiling, None)?.pop())
    }

    /// The same, and sooner if one `memo` serves all of a puzzle's steps.
    pub fn next_remembering(
        &self,
        memo: &Memo,
        board: &Board,
        ceiling: u8,
        run: &Run,
    ) -> Result<Option<Finding>, Stopped> {
        let mut scan = Scan::new(board, run, false, self.is_complete);
        scan.memo = Some(memo);
        Ok(self.climb(scan, ceiling, Some(&mut memo.failures.borrow_mut()))?.pop())
    }

    /// Every step of the first rung that has one.
    pub fn all(&self, board: &Board, run: &Run) -> Result<Vec<Finding>, Stopped> {
        self.climb(Scan::new(board, run, true, self.is_complete), u8::MAX, None)
    }

    fn climb(
        &self,
        mut scan: Scan,
        ceiling: u8,
        mut failures: Option<&mut Failures>,
    ) -> Result<Vec<Finding>, Stopped> {
        let shape = scan.board.layout.shape;
        scan.ceiling = ceiling;
        for &rung in &self.rungs {
            let Some(first) = rung.first_of(scan.board.layout.techniques) else { continue };
            let lowest = scan.board.tenths(first);
            if lowest > ceiling || (is_slow(first, shape) && scan.run.is_interrupted()) {
                return Err(Stopped(lowest));
            }
            let failure = failures.as_mut().and_then(|all| all.of(first, scan.board));
            scan.changes =
                failure.as_ref().map_or(Changes::ALL, |own| changes::since(own, scan.board));
            let flow = look(rung, &mut scan);
            if !scan.findings.is_empty() {
                break;
            } else if flow.is_break() {
                return Err(Stopped(scan.stopped_at.unwrap_or(lowest)));
            } else if let Some(failure) = failure {
                scan.board.all_digits().clone_into(failure);
            }
        }
        Ok(scan.findings)
    }
}

/// Whether looking for the technique takes so long that the clock should be read first.
fn is_slow(technique: Technique, shape: Shape) -> bool {
    shape.side() > 9 || technique.tenths() >= XCycle.tenths()
}

/// On 9x9 a squirmbag always has a smaller fish beside it, so it changes no rating there.
fn explainer() -> impl Iterator<Item = Technique> {
    Technique::all().filter(|technique| technique.is_explainers())
}

fn group(word: &str) -> Result<Vec<Technique>, Error> {
    Ok(match word {
        "singles" => vec![HiddenSingle, NakedSingle],
        "locked-candidates" => vec![Pointing, Claiming],
        "subsets" => vec![NakedPair, HiddenPair, NakedTriple, HiddenTriple, NakedQuad, HiddenQuad],
        "fish" => vec![XWing, Swordfish, Jellyfish, Squirmbag],
        "basic" => {
            let parts = ["singles", "locked-candidates", "subsets", "fish"].map(group);
            let mut techniques: Vec<_> = parts.into_iter().flatten().flatten().collect();
            techniques.sort_by_cached_key(|technique| usize::from(technique.tenths()));
            techniques
        }
        "explainer" => explainer().collect(),
        "all" => Technique::of_both_kinds().collect(),
        name => vec![name.parse().map_err(|_| {
            Error::new(format!("unknown technique {name:?}; the choices: {}", WORDS.join(", ")))
        })?],
    })
}

/// Looks for the techniques of one rung.
fn look(rung: Techniques, scan: &mut Scan) -> Flow {
    scan.wanted = rung;
    let technique = rung.iter().next().expect("no rung is empty");
    match technique {
        FullHouse => singles::full_house(scan),
        HiddenSingle => singles::hidden(scan),
        NakedSingle => singles::naked(scan),
        Pointing | Claiming => intersections::locked(scan, technique),
        DirectPointing | DirectClaiming => intersections::direct(scan, technique),
        NakedPair => subsets::naked(scan, technique, 2),
        NakedTriple => subsets::naked(scan, technique, 3),
        NakedQuad => subsets::naked(scan, technique, 4),
        HiddenPair => subsets::hidden(scan, technique, 2),
        HiddenTriple => subsets::hidden(scan, technique, 3),
        HiddenQuad => subsets::hidden(scan, technique, 4),
        DirectHiddenPair => subsets::direct(scan, technique, 2),
        DirectHiddenTriple => subsets::direct(scan, technique, 3),
        XWing => fish::plain(scan, technique, 2),
        Swordfish => fish::plain(scan, technique, 3),
        Jellyfish => fish::plain(scan, technique, 4),
        Squirmbag => fish::plain(scan, technique, 5),
        FinnedXWing => fish::finned(scan, technique, 2),
        FinnedSwordfish => fish::finned(scan, technique, 3),
        FinnedJellyfish => fish::finned(scan, technique, 4),
        XyWing | XyzWing => wings::pivoted(scan, technique),
        WWing => wings::linked(scan),
        UniqueRectangle | UniqueLoop => loops::find(scan),
        Bug => bug::find(scan),
        AlignedPairExclusion | AlignedTripleExclusion => exclusion::find(scan, technique),
        Skyscraper => strong_links::skyscraper(scan),
        TwoStringKite => strong_links::kite(scan),
        EmptyRectangle => strong_links::empty_rectangle(scan),
        SimpleColouring => colouring::find(scan),
        XCycle | YCycle | XChain | XyCycle | ForcingChain => chains::alternating::find(scan),
        Nishio | CellForcingChains | RegionForcingChains | DynamicChains | DynamicChainsPlus
        | NestedChains | NestedMultipleChains | NestedDynamicChains | TwiceNestedChains => {
            chains::forcing::find(scan, technique, look)
        }
        LastCell => pruning::last_cell(scan),
        CageCombinations | ThermometerBounds | ArrowBounds | CluePruning | InnieOutie => {
            pruning::find(scan)
        }
        Arrangements => pruning::arrangements(scan),
        LongArrangements => pruning::long_arrangements(scan),
        MustHold => held_digits::must_hold(scan),
        ClaimedDigit => held_digits::claimed(scan),
        CommonPeer => common_peers::find(scan),
        InnieOutiePair => innies::several(scan, technique, 2..=2),
        InnieOutieSum => innies::several(scan, technique, 3..=4),
        LinkedClues => linked_clues::find(scan),
        Leftovers => leftovers::find(scan),
        Contradiction => chains::contradiction::find(scan, look),
    }
}

#[cfg(test)]
#[test]
fn short_cuts_change_no_step() {
    use crate::{Options, Puzzle, Random};

    let rated =
        include_str!("../../tests/data/rated.txt").lines().filter(|line| !line.starts_with('#'));
    let escargot =
        "1....7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3..";
    let (ladder, options) = (Ladder::rating(), Options::new());
    let (run, random) = (&Run::start(&options, 0), &mut Random::new(1, 0));
    let (mut met, effect) = (Techniques::default(), |step: &Finding| {
        (step.technique, step.tenths, step.placement, step.eliminations.clone())
    });
    for line in rated.step_by(3).chain([escargot]) {
        let puzzle = line[..81].parse::<Puzzle>().unwrap().shuffled(random);
        let (mut board, memo) = (Board::new(&puzzle), Memo::default());
        while board.blanks() > 0 {
            let step = ladder.next_remembering(&memo, &board, u8::MAX, run).ok().flatten().unwrap();
            let mut plain = Scan::new(&board, run, false, true);
            plain.is_guided = false;
            let plain = ladder.climb(plain, u8::MAX, None).ok().unwrap();
            assert_eq!(plain.last().map(effect), Some(effect(&step)), "{puzzle}");
            met = met.with(step.technique);
            step.apply(&mut board);
        }
    }
    assert!([Nishio, CellForcingChains, NestedChains].into_iter().all(|own| met.contains(own)));
}
