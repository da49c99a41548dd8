//! The order in which techniques are tried.

use std::sync::LazyLock;

use super::board::Board;
use super::chains;
use super::finding::Finding;
use super::patterns::{
    bug, colouring, exclusion, fish, intersections, loops, singles, strong_links, subsets, wings,
};
use super::scan::{Flow, Scan};
use super::technique::Technique::{self, *};
use super::technique::{MULTIPLE_CHAINS, SINGLE_CHAINS, Techniques, WORDS};
use crate::Error;
use crate::grid::Shape;
use crate::run::Run;

/// Techniques whose steps compete by rating, as one rung.
const FAMILIES: [Techniques; 3] =
    [Techniques::of(&[UniqueRectangle, UniqueLoop]), SINGLE_CHAINS, MULTIPLE_CHAINS];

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

/// The search has stopped at this technique, because of the time or the ceiling.
pub(crate) struct Stopped(pub Technique);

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

    /// Each subset and fish must come after the smaller ones.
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
        Ok(self.climb(Scan::new(board, run, false, self.is_complete), ceiling)?.pop())
    }

    /// Every step of the first rung that has one.
    pub fn all(&self, board: &Board, run: &Run) -> Result<Vec<Finding>, Stopped> {
        self.climb(Scan::new(board, run, true, self.is_complete), u8::MAX)
    }

    fn climb(&self, mut scan: Scan, ceiling: u8) -> Result<Vec<Finding>, Stopped> {
        let shape = scan.board.layout.shape;
        for &rung in &self.rungs {
            let Some(first) = rung.iter().find(|technique| technique.applies_to(shape)) else {
                continue;
            };
            if first.tenths() > ceiling || (is_slow(first, shape) && scan.run.is_interrupted()) {
                return Err(Stopped(first));
            }
            let flow = look(rung, &mut scan);
            if !scan.findings.is_empty() {
                break;
            } else if flow.is_break() {
                return Err(Stopped(first));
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
            techniques.sort_by_key(|technique| technique.tenths());
            techniques
        }
        "explainer" => explainer().collect(),
        "all" => Technique::all().collect(),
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
    }
}
