//! Figures and tables for a paper.

use std::fs;

use ninefold::{Options, Shape};
use ninefold_lab::{Experiment, Lab};

use crate::harness::*;

#[test]
fn each_figure_has_its_pdfs_and_its_data() {
    let folder = run(&small()).0;
    for (name, width) in [("convergence.pdf", 240), ("convergence-wide.pdf", 495)] {
        let pdf = fs::read(folder.path().join("plots").join(name)).unwrap();
        let pdf = String::from_utf8_lossy(&pdf);
        assert!(pdf.contains(&format!("/MediaBox [0 0 {width} ")) && pdf.contains("/FontFile2"));
    }
    let (points, summary) = (
        rows(&folder, "plots/evaluations-distribution.csv"),
        rows(&folder, "tables/evaluations.csv"),
    );
    for solver in summary {
        let last = points.iter().rfind(|point| point["series"] == solver["solver"]).unwrap();
        assert_eq!(last["runs_solved"], solver["success"]);
    }
    let svg = text(&folder, "plots/convergence.svg");
    assert_eq!(
        svg.matches("stroke-dasharray").count(),
        2,
        "the second curve and its key are dashed"
    );
}

#[test]
fn latex_leaves_out_what_does_not_fit_unless_it_is_chosen() {
    let folder = run(&small()).0;
    let [narrow, wide] =
        ["tables/time.tex", "tables/time-wide.tex"].map(|name| text(&folder, name));
    assert!(
        narrow.contains("Expected") && !narrow.contains("Deviation") && wide.contains("Deviation")
    );

    let lab = Lab::new()
        .columns("summary", ["deviation", "Solver", "expected"])
        .columns("time-tests", ["wins"]);
    let report = lab.report(&[&folder], None).unwrap();
    assert!(report.csv().starts_with("deviation,solver,expected_evaluations,"));
    assert!(text(&folder, "tables/time.tex").contains("{}Deviation & Solver & Expected time \\\\"));
    assert!(text(&folder, "tables/time-tests.md").starts_with("| Wins |\n"));

    let (parent, lab) = (tempdir().unwrap(), |table: &str| Lab::new().columns(table, ["speed"]));
    let early = lab("summary").run(&small(), parent.path().join("out")).unwrap_err().to_string();
    assert!(
        early.contains("no column \"speed\"; its columns: solver, runs")
            && !parent.path().join("out").exists()
    );
    assert!(
        lab("tiem").report(&[&folder], None).unwrap_err().to_string().contains("no table \"tiem\"")
    );
}

#[test]
fn each_size_has_its_own_line_against_fill() {
    let mut experiment = Experiment::new().solver("exact").seed(1);
    for (side, fill) in [(16, 75.0), (16, 25.0), (4, 50.0), (4, 75.0)] {
        let made = ninefold::internal::instances(
            Shape::with_side(side).unwrap(),
            fill,
            &[0, 1],
            &Options::new(),
        );
        experiment = experiment.puzzles("made", made.into_iter().map(|(puzzle, _)| puzzle));
    }
    let folder = run(&experiment).0;
    let points = rows(&folder, "plots/fill-success.csv");
    let points: Vec<String> = points
        .iter()
        .map(|point| format!("{} {}", point["series"], point["cells_given"]))
        .collect();
    assert_eq!(points, ["exact, 4x4 50", "exact, 4x4 75", "exact, 16x16 25", "exact, 16x16 75"]);
    assert!(text(&folder, "report.html").contains("Expected time against fill percentage"));
}
