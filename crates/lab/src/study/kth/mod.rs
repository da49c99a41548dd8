//! Berggren and Nilsson's four questions. Their draft plans the experiments and has hardly any result,
//! so most of its claims are expectations in words. The finished thesis has figures on solving.

mod finished;

use std::time::Duration;

use ninefold::{Generator, Method, Options, Puzzle, Record, Shape, Solver};

use super::claim::{Claim, Finding, successes};
use super::findings::Findings;
use super::paper::Paper;
use super::rerun::{Part, Rerun};
use super::sets::{self, KENNETT};
use super::verdict::Verdict;
use crate::Experiment;
use crate::Measure;
use crate::error::{Result, ensure};
use crate::experiment::read_file;
use crate::page::{Block, Unit};
use crate::report::{Lead, Ranking, share, speed_up};
use crate::store::Run;

pub(super) const PAPER: Paper = Paper {
    name: "kth",
    title: "The KTH comparison, carried out",
    source: "Berggren and Nilsson, A study of Sudoku solving algorithms, KTH (2012), and its draft.",
    caveat: "The text that this study follows is an unfinished draft of the thesis, which plans four comparisons. \
        Claims marked “finished thesis” come from the final text, at https://github.com/davnils/kex-sudoku. The \
        default settings of the cultural GA and the Boltzmann machine are our own, chosen to work well.",
    experiments: &[
        "rules",
        "families",
        "easier",
        "parallel",
        "generating",
        "difficulty",
        "people",
        "thesis-solvers",
        "thesis-boltzmann",
        "placed",
    ],
    rerun,
};

const ORIGIN: &str = "The originals are Gordon Royle's list of 17-clue puzzles, which comes with \
    https://github.com/t-dillon/tdoku. Put it as 17clue.txt into the folder that --data names.";

const SINGLES: &str = "rules:use=singles";
const ALL_RULES: &str = "rules:use=singles+subsets+fish";
const RULES: &str = "rules:use=singles+subsets+fish,guess=true";

/// Quick enough for the whole list. `exact` is no part of the thesis, and gives the scale.
const FAST: [&str; 7] = [
    SINGLES,
    "rules:use=singles+subsets",
    ALL_RULES,
    "rules:use=fish+subsets+singles",
    "rules:use=singles,guess=true",
    RULES,
    "exact",
];

const FAMILIES: [&str; 4] = [RULES, "backtrack", "cultural-ga", "boltzmann"];
const CULTURAL: usize = 2;
const BOLTZMANN: usize = 3;

/// Plain backtracking. The trees of the default one are mostly too small to share.
const LARGE_TREES: &str = "backtrack:cell=reading";

const VARIATIONS: [&str; 9] = [
    LARGE_TREES,
    "backtrack:cell=random",
    "backtrack:cell=fullest",
    "backtrack:digit=random",
    "backtrack:digit=least-constraining",
    "cultural-ga:belief=fixed",
    "cultural-ga:genes=cells",
    "boltzmann:schedule=linear",
    "boltzmann:noise=0.01",
];

/// The last makes the 46 clues on which the finished thesis ran its Boltzmann machine.
const ADDED_CLUES: [usize; 6] = [0, 4, 8, 12, 20, 29];

fn rerun(rerun: &mut Rerun, findings: &mut Findings) -> Result<()> {
    let list = seventeen_clues(rerun)?;
    let times = rerun.find("rated", sets::HUMAN_TIMES).map(|path| read_file(&path)).transpose()?;
    solving(rerun, findings, &list)?;
    parallel(rerun, findings, &list)?;
    // The other two questions do not use the list.
    let stand_ins = rerun.stand_ins.take();
    generating(rerun, findings)?;
    difficulty(rerun, findings, times)?;
    rerun.stand_ins = stand_ins;
    Ok(())
}

fn entering(specs: &[&str]) -> Experiment {
    specs.iter().fold(Experiment::new(), |experiment, spec| experiment.solver(spec))
}

fn milliseconds(rerun: &Rerun, full: u64, quick: u64) -> Duration {
    Duration::from_millis(rerun.size(full, quick))
}

/// With the name of the set.
fn seventeen_clues(rerun: &mut Rerun) -> Result<(&'static str, Vec<Puzzle>)> {
    if let Some(path) = rerun.require("exact", sets::SEVENTEEN_CLUES, ORIGIN)? {
        let records = read_file(&path)?;
        let is_fit = |puzzle: &Puzzle| {
            puzzle.shape() == Shape::CLASSIC && puzzle.givens().clue_count() == 17
        };
        let unfit = records.iter().find(|record| !is_fit(record.puzzle())).map(Record::line);
        ensure!(
            unfit.is_none(),
            "{}, line {}: this is no 17-clue puzzle",
            path.display(),
            unfit.unwrap_or(0)
        );
        return Ok(("17-clue puzzles", records.into_iter().map(Record::into_puzzle).collect()));
    }
    let (count, clues) = rerun.size((500, 19), (60, 21));
    rerun.stand_ins = Some(format!(
        "Generated stand-ins with {clues} clues take the place of the 17-clue puzzles, so claims about those get no verdict. {ORIGIN}"
    ));
    Ok((
        "stand-ins for 17-clue puzzles",
        rerun.generate(&Generator::new().clues(clues..=clues), count, 0)?,
    ))
}

fn solving(
    rerun: &mut Rerun,
    findings: &mut Findings,
    (set, list): &(&str, Vec<Puzzle>),
) -> Result<()> {
    let on_list = |specs: &[&str], sample: usize| {
        entering(specs).puzzles(set, list.iter().cloned()).sample(sample)
    };
    let experiment = on_list(&FAST, rerun.size(list.len().max(1), 500));
    let fast = rerun.run("rules", "The rule-based solver and its variations", experiment)?;

    let sample = rerun.size(500, 16);
    let experiment = on_list(&[&FAMILIES[..], &VARIATIONS].concat(), sample)
        .timeout(milliseconds(rerun, 500, 40));
    let all = rerun.run("families", "The four families and their variations", experiment)?;

    let experiment =
        on_list(&FAMILIES, sample).add_clues(ADDED_CLUES).timeout(milliseconds(rerun, 250, 40));
    let easier = rerun.run("easier", "The four families on easier versions", experiment)?;

    let on_originals = |run: &&Run| (run.puzzle as usize).is_multiple_of(ADDED_CLUES.len());
    let [solved, runs] = successes(easier.runs(CULTURAL).iter().filter(on_originals));
    let by_singles = fast.sample(0, Measure::Time).success();
    let mut judged = vec![
        Finding::new([
            Claim::rate(
                "singles alone solve roughly half of the list",
                [24_576, 49_151],
                successes(fast.runs(0)),
            ),
            Claim::bound(
                "most puzzles are easy: those that singles solve",
                "above 50%",
                by_singles,
                0.5,
                true,
            ),
        ]),
        Finding::new([rules_beat_backtracking(&all)]),
        Finding::new([Claim::bound(
            "some solvers do poorly on so few clues: the cultural GA",
            "below 50%",
            share(solved as usize, runs as usize),
            0.5,
            false,
        )]),
    ];
    let on_all = || Experiment::new().puzzles(set, list.iter().cloned());
    judged.push(finished::rules_and_backtracking(rerun, on_all())?);
    judged.extend(finished::boltzmann_machine(rerun, on_all())?);
    let judged =
        judged.into_iter().map(|own| own.unless(rerun.stand_ins.is_some(), Verdict::StandIn));
    let table = findings.table("solving", "Solving", judged.collect()).caption(
        "The bounds are our reading of the thesis's words. Which solver is quicker on a puzzle depends on the two \
         programs as well as on the algorithms. The finished thesis's Boltzmann machine is run with its own wiring \
         and its two schedules, and not with our defaults.",
    );
    findings
        .document
        .conclusion
        .extend(all.conclusion("fastest").map(|text| format!("Solving: {text}")));
    findings.document.add(
        "Solving",
        [table.into()].into_iter().chain(all.blocks(&["time", "time-distribution", "time-ranks"])),
    );
    findings.document.add("Rules", fast.blocks(&["time", "time-distribution"]));
    findings
        .document
        .add("Easier versions", easier.blocks(&["clues-success", "clues-time", "clues"]));
    Ok(())
}

fn rules_beat_backtracking(part: &Part) -> Claim {
    let solvers = &part.results.design().solvers;
    let ranking = Ranking::new(
        &(0..solvers.len()).map(|solver| part.sample(solver, Measure::Time)).collect::<Vec<_>>(),
    );
    let best = ranking.order.iter().find(|&&solver| solvers[solver].name.starts_with("backtrack"));
    let pair = best.and_then(|&best| ranking.pair(0, best));
    let ratio =
        pair.map_or(
            f64::NAN,
            |pair| if pair.solvers[0] == 0 { pair.ratio } else { pair.ratio.recip() },
        );
    let holds = pair.filter(|pair| pair.lead() == Lead::Shown).map(|pair| pair.solvers[0] == 0);
    Claim::statement(
        "backtracking is less fit: its best variation's time over the rules'",
        "above 1",
        Unit::Factor.of(ratio),
        holds,
    )
}

fn parallel(
    rerun: &mut Rerun,
    findings: &mut Findings,
    (set, list): &(&str, Vec<Puzzle>),
) -> Result<()> {
    let most = rerun.size(rerun.lab.options.thread_count().clamp(2, 16), 2) as u32;
    let threads = [2, 4, 8, 16].into_iter().filter(|&threads| threads <= most);
    let experiment = entering(&FAMILIES)
        .solver(LARGE_TREES)
        .puzzles(set, list.iter().cloned())
        .sample(rerun.size(50, 10));
    let experiment =
        experiment.add_clues([0, 8]).timeout(milliseconds(rerun, 500, 10)).parallel(threads);
    let part = rerun.run("parallel", "The four families on several threads", experiment)?;

    let gain = speed_up(&part.results, FAMILIES.len(), true, 2);
    let claim = Claim::bound(
        "two threads on one tree speed plain backtracking up considerably",
        "above 1.2",
        gain,
        1.2,
        true,
    );
    // A quick study has only runs that are too short to share.
    let table = findings.table(
        "parallelising",
        "Parallelising",
        vec![Finding::new([claim.unless(rerun.settings.is_quick, Verdict::Inconclusive)])],
    );
    findings
        .document
        .conclusion
        .extend(part.conclusion("speed-up").map(|text| format!("Parallelising: {text}")));
    let blocks = part.blocks(&["parallel", "parallel-across", "parallel-within"]);
    findings.document.add("Parallelising", [table.into()].into_iter().chain(blocks));
    Ok(())
}

fn generating(rerun: &mut Rerun, findings: &mut Findings) -> Result<()> {
    let shape = rerun.size(Shape::CLASSIC, Shape::with_side(6)?);
    let experiment = entering(&FAMILIES).solver("exact").shape(shape).generate(rerun.size(40, 10));
    let title = format!("The four families as generators of {shape} puzzles");
    let part =
        rerun.run("generating", &title, experiment.timeout(milliseconds(rerun, 10_000, 300)))?;

    let by_chance = part
        .results
        .made
        .iter()
        .filter(|made| [CULTURAL, BOLTZMANN].contains(&(made.solver as usize)));
    let ambiguous: usize = by_chance.clone().map(|made| made.ambiguous as usize).sum();
    let offered = ambiguous + by_chance.filter(|made| !made.puzzle.is_empty()).count();
    let (rules, options) = (ALL_RULES.parse::<Solver>()?, Options::new());
    let puzzles: Vec<Puzzle> =
        part.results.made.iter().filter_map(|made| made.puzzle.parse().ok()).collect();
    let difficult =
        puzzles.iter().filter(|puzzle| rules.solve(puzzle, &options).solution().is_none()).count();
    let subject = "the stochastic solvers cannot tell uniqueness: their ambiguous puzzles";
    let holds = (ambiguous > 0).then_some(true);
    let judged = vec![
        Finding::new([Claim::statement(subject, "some", share(ambiguous, offered), holds)]),
        Finding::new([difficult_when_placed(rerun)?]),
    ];
    let table = findings.table("generation", "Generation", judged).caption(format!(
        "The thesis places random clues until the puzzle has one solution, and takes none out; the second claim is \
         judged on 9x9 puzzles made so. The generators below make {shape} puzzles by taking clues out of a full grid, \
         which gives harder ones: {} of those are beyond the thesis's rules.",
        share(difficult, puzzles.len())
    ));
    findings
        .document
        .conclusion
        .extend(part.conclusion("generator").map(|text| format!("Generation: {text}")));
    findings.document.add(
        "Generation",
        [table.into()].into_iter().chain(part.blocks(&["generation", "generation-tests"])),
    );
    Ok(())
}

fn difficult_when_placed(rerun: &mut Rerun) -> Result<Claim> {
    let generator = Generator::new().solver(RULES.parse()?).method(Method::PlaceOnly);
    let puzzles = rerun.generate(&generator, rerun.size(1000, 20), 1)?;
    let experiment = entering(&[ALL_RULES]).puzzles("placed clues", puzzles);
    let part = rerun.run("placed", "The rules, on puzzles made as the thesis says", experiment)?;
    let [solved, all] = successes(part.runs(0));
    let difficult = share((all - solved) as usize, all as usize);
    let subject = "difficult puzzles are hard to generate: those beyond its rules";
    Ok(Claim::bound(subject, "below 10%", difficult, 0.1, false))
}

fn difficulty(
    rerun: &mut Rerun,
    findings: &mut Findings,
    times: Option<Vec<Record>>,
) -> Result<()> {
    let (runs, timeout) = (rerun.size(10, 2), milliseconds(rerun, 500, 40));
    let bare = || entering(&FAMILIES).runs(runs).timeout(timeout);
    let mut experiment = bare().sample(rerun.size(100, 8));
    for (rank, (class, text)) in (1..).zip(KENNETT) {
        experiment = experiment
            .records(class, sets::records(&text.replace('\n', &format!(" class={rank}\n"))));
    }
    let part =
        rerun.run("difficulty", "Effort and difficulty, on Kennett's classes", experiment)?;
    findings
        .document
        .conclusion
        .extend(part.conclusion("follows our rating").map(|text| format!("Difficulty: {text}")));
    let mut blocks =
        vec![Block::Text("On Kennett's five classes, numbered from the easiest:".to_owned())];
    blocks.extend(part.blocks(&["difficulty-matrix"]));

    if let Some(times) = times {
        let line = |record: &Record| {
            let seconds = record
                .label()
                .and_then(|label| label.split_whitespace().next()?.parse::<f64>().ok());
            format!("{} seconds={}\n", record.puzzle(), seconds.unwrap_or(f64::NAN))
        };
        let text: String = times.iter().map(line).collect();
        let experiment =
            bare().records("people's times", sets::records(&text)).sample(rerun.size(1000, 60));
        let part = rerun.run("people", "Effort and people's times", experiment)?;
        blocks.push(Block::Text(
            "On puzzles with players' mean times, from Sheng-Wei Wang, IEEE Access 12 (2024):"
                .to_owned(),
        ));
        blocks.extend(part.blocks(&["difficulty-matrix"]));
    } else {
        let text = "For people's times too, put Sheng-Wei Wang's (IEEE Access 12, 2024) into the data folder as \
                    human-times.txt: a puzzle and its mean seconds on each line.";
        blocks.push(Block::Text(text.to_owned()));
    }
    findings.document.add("Difficulty rating", blocks);
    Ok(())
}
