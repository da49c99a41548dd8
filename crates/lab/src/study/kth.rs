//! Berggren and Nilsson's four questions. Their text plans the experiments, and has hardly any result,
//! so most of its claims are expectations in words.

use std::time::Duration;

use ninefold::{Generator, Options, Puzzle, Record, Shape, Solver};

use super::claim::{Claim, Verdict};
use super::findings::Findings;
use super::paper::Paper;
use super::rerun::{Part, Rerun};
use super::sets::{self, KENNETT};
use crate::Experiment;
use crate::error::{Result, ensure};
use crate::experiment::read_file;
use crate::page::{Block, Unit};
use crate::report::{Lead, Measure, Ranking, share, speed_up};
use crate::store::Run;

pub(super) const PAPER: Paper = Paper {
    name: "kth",
    title: "The KTH comparison, carried out",
    source: "Berggren and Nilsson's thesis on sudoku solvers, KTH (2012).",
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

/// The last makes the 46 clues for which the finished thesis gives a figure.
const ADDED_CLUES: [usize; 6] = [0, 4, 8, 12, 20, 29];

fn rerun(rerun: &mut Rerun, findings: &mut Findings) -> Result<()> {
    let list = seventeen_clues(rerun)?;
    let times = rerun.find("rated", "human-times.txt").map(|path| read_file(&path)).transpose()?;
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
    if let Some(path) = rerun.require("exact", "17clue.txt", ORIGIN)? {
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

    let at_level = |solver, level: usize| -> Vec<Run> {
        easier
            .runs(solver)
            .iter()
            .filter(|run| run.puzzle as usize % ADDED_CLUES.len() == level)
            .cloned()
            .collect()
    };
    let successes = at_level(CULTURAL, 0).iter().filter(|run| run.ending.is_success()).count();
    let claims = [
        Claim::rate("singles alone solve roughly half of the list", [24_576, 49_151], fast.runs(0)),
        Claim::bound(
            "most puzzles are easy: those that singles solve",
            "above 50%",
            fast.sample(0, Measure::Time).success(),
            0.5,
            true,
        ),
        rules_beat_backtracking(&all),
        Claim::bound(
            "some solvers do poorly on so few clues: the cultural GA",
            "below 50%",
            share(successes, sample.min(list.len())),
            0.5,
            false,
        ),
        Claim::rate(
            "the Boltzmann machine on 46 clues, in the finished thesis",
            [197, 200],
            &at_level(BOLTZMANN, ADDED_CLUES.len() - 1),
        ),
    ];
    let claims = claims.map(|claim| claim.unless(rerun.stand_ins.is_some(), Verdict::StandIn));
    let table = findings.table("solving", "Solving", claims.into()).caption(
        "The bounds are our reading of the thesis's words. We do not know how many puzzles its 98.5% rest on, and take 200.",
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
        vec![claim.unless(rerun.settings.is_quick, Verdict::Inconclusive)],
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
    let claims = vec![
        Claim::statement(
            subject,
            "some",
            share(ambiguous, offered),
            (ambiguous > 0).then_some(true),
        ),
        Claim::bound(
            "difficult puzzles are hard to generate: those beyond its rules",
            "below 10%",
            share(difficult, puzzles.len()),
            0.1,
            false,
        )
        .unless(rerun.settings.is_quick, Verdict::Inconclusive),
    ];
    let table = findings
        .table("generation", "Generation", claims)
        .caption(format!("The puzzles are {shape}."));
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
