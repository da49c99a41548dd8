//! Reports on runs whose times are written here, so that the right figures are known.

use std::fs;

use ninefold::Reader;
use ninefold_lab::{Experiment, Lab, Report};

use crate::harness::*;

const SOLVERS: [&str; 3] = ["exact", "sat", "backtrack"];

/// `time` gives a solver's seconds on a puzzle in a run, or `None` for a failure after 10 seconds.
fn report_on(
    solvers: usize,
    count: usize,
    runs: usize,
    time: impl Fn(usize, usize, usize) -> Option<f64>,
) -> (TempDir, Report) {
    let lines: String = puzzles(count as u64)
        .iter()
        .zip(0..)
        .map(|(puzzle, n)| format!("{puzzle} time={} x\n", 50 - n))
        .collect();
    let experiment = Experiment::new()
        .records("set", Reader::new(lines.as_bytes()).flatten())
        .runs(runs as u32)
        .traces(0);
    let folder =
        run(&SOLVERS[..solvers].iter().fold(experiment.seed(1), |all, spec| all.solver(spec))).0;
    let mut table = text(&folder, "runs.csv").lines().next().unwrap().to_owned() + "\n";
    for index in 0..solvers * count * runs {
        let (solver, puzzle, run) =
            (index % solvers, index / solvers % count, index / solvers / count);
        let (status, seconds) =
            time(solver, puzzle, run).map_or(("unknown,0", 10.0), |time| ("solved,1", time));
        table += &format!(
            "{},{},{},{status},{seconds},{},0,0,,1,\n",
            SOLVERS[solver],
            puzzle + 1,
            run + 1,
            (seconds * 1e3) as u64
        );
    }
    fs::write(folder.path().join("runs.csv"), table).unwrap();
    let report = Lab::new().report(&[&folder], None).unwrap();
    (folder, report)
}

#[test]
fn unfinished_runs_are_censored_and_never_dropped() {
    // `sat` is quicker when it finishes, but does so on 3 puzzles of 12.
    let time =
        |solver, puzzle, _| if solver == 0 { Some(2.0) } else { (puzzle < 3).then_some(1.0) };
    let (folder, report) = report_on(2, 12, 1, time);
    assert!(
        report.conclusion()[0].starts_with(
            "exact is the fastest. On the median puzzle it succeeds where sat does not"
        )
    );

    let sat = &rows(&folder, "tables/time.csv")[1];
    let figures = ["success", "minimum", "median", "mean", "maximum", "expected_time"]
        .map(|column| number(sat, column));
    assert_eq!(figures, [0.25, 1.0, f64::INFINITY, 7.75, 10.0, 31.0]);
    assert!((number(sat, "success_low") - 0.08894).abs() < 1e-5);
    assert!(number(sat, "expected_time_low") < 31.0 && number(sat, "expected_time_high") > 31.0);

    // The three losses have the lowest ranks: 8 of the 4,096 patterns of signs are as far out.
    let test = &rows(&folder, "tables/time-tests.csv")[0];
    assert_eq!(
        ["wins", "losses", "a12", "p"].map(|column| number(test, column)),
        [9.0, 3.0, 0.75, 2.0 * 8.0 / 4096.0]
    );
}

#[test]
fn a_lead_is_claimed_only_as_far_as_it_is_shown() {
    let opening = |(_, report): (TempDir, Report)| report.conclusion()[0].clone();
    let by_factor = |factor: f64| {
        move |solver, puzzle, run| {
            Some((1.0 + (puzzle + run) as f64 / 100.0) * factor.powi(solver as i32))
        }
    };
    assert!(
        opening(report_on(2, 12, 1, by_factor(2.0)))
            .contains("it is 2 times as fast as sat (p < 0.001)")
    );
    assert!(opening(report_on(2, 12, 1, by_factor(0.5))).starts_with("sat is the fastest."));
    assert!(opening(report_on(2, 12, 1, by_factor(1.02))).starts_with("No one solver"));
    assert!(opening(report_on(2, 3, 1, by_factor(2.0))).starts_with("No one solver"));
    assert!(
        opening(report_on(2, 1, 20, by_factor(2.0)))
            .starts_with("exact is the fastest on this puzzle.")
    );
    assert!(
        opening(report_on(2, 12, 1, |solver, puzzle, _| Some(
            1.0 + ((solver + puzzle) % 2) as f64
        )))
        .starts_with("No one solver")
    );
    assert!(opening(report_on(2, 2, 1, |_, _, _| None)).starts_with("No run succeeded"));
}

#[test]
fn three_solvers_get_ranks_and_holms_correction() {
    let (folder, _) =
        report_on(3, 8, 2, |solver, puzzle, _| Some(((1 + solver) * (1 + puzzle)) as f64 / 4.0));
    let ranks = rows(&folder, "tables/time-ranks.csv");
    assert_eq!(
        ranks.iter().map(|row| number(row, "mean_rank")).collect::<Vec<_>>(),
        [1.0, 2.0, 3.0]
    );
    assert_eq!(number(&ranks[0], "friedman_chi_square"), 16.0);
    assert!(
        rows(&folder, "tables/time-tests.csv")
            .iter()
            .all(|row| number(row, "p_holm") == 3.0 / 128.0)
    );

    let correlations = rows(&folder, "tables/difficulty.csv");
    let rho = |with: &str| {
        number(
            correlations.iter().find(|row| row["scale"] == "exact" && row["with"] == with).unwrap(),
            "spearman_rho",
        )
    };
    assert_eq!([rho("sat"), rho("Input: time")], [1.0, -1.0]);
}

#[cfg(unix)]
#[test]
fn users_text_stays_text_in_every_form() {
    let name = "=<script>a|b_&%\\x,\"";
    let experiment =
        small().title("<b>&\x1B").puzzles("-<i>", puzzles(1)).external(name, "echo '<img>'");
    let (folder, report) = run(&experiment);
    let page = text(&folder, "report.html");
    assert!(
        page.contains("&lt;script&gt;")
            && !["<script", "<b>", "<i>", "<img", "\x1B", "src="]
                .iter()
                .any(|tag| page.contains(tag))
    );
    assert!(text(&folder, "plots/time-distribution.svg").contains("=&lt;script&gt;"));
    assert!(text(&folder, "plots/time-distribution.csv").contains("\"'=<script>"));
    assert!(text(&folder, "tables/time.md").contains(r"=&lt;script>a\|b\_&amp;%\\x"));
    assert!(
        text(&folder, "tables/time-wide.tex")
            .contains(r"=$<$script$>$a$|$b\_\&\%\textbackslash{}x")
    );
    assert_eq!(rows(&folder, "tables/time.csv")[2]["solver"], format!("'{name}"));
    assert!(rows(&folder, "puzzles.csv").iter().any(|row| row["set"] == "'-<i>"));
    assert!(report.is_complete() && !report.to_string().contains('\x1B'));
}
