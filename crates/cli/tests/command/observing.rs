//! Stochastic solvers through the command: seeds, best grids, traces and the animation.

use serde_json::Value;

use crate::harness::{ESCARGOT, Folder, IMPOSSIBLE, SOLUTION, feed, lines, run};

const ONE_RUN: &str = "reseda:attempts=1,zones=0";

fn objects(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn a_drawn_seed_is_reported_and_repeats_the_run() {
    let call = ["solve", "--solver", "ant-colony", "--format", "json", ESCARGOT];
    let first = run(&call);
    assert_eq!(first.objects()[0]["solution"], SOLUTION);
    let seed = first.err.trim().rsplit(' ').next().unwrap();
    assert_eq!(run(&[&call[..], &["--seed", seed, "--threads", "3"]].concat()).out, first.out);
}

#[test]
fn an_unsolved_run_reports_its_best_grid_in_every_format() {
    let call = |format| {
        run(&["solve", "--solver", ONE_RUN, "--seed", "1", "--format", format, IMPOSSIBLE])
    };
    let json = call("json");
    let object = &json.objects()[0];
    let (grid, cost) = (object["best_grid"].as_str().unwrap(), &object["best_cost"]);
    assert_eq!((json.status, &object["solution"]), (1, &Value::Null));
    assert!(grid.starts_with("12") && cost.as_u64() > Some(0));

    let line = call("line");
    assert_eq!(line.out, "unknown\n");
    assert!(line.err.contains(&format!("cost {cost}: {grid}")));
    assert!(call("csv").out.contains(&format!(",{grid},{cost},")));
    assert!(call("grid").out.ends_with(&format!("best grid, at cost {cost}\n")));
}

#[test]
fn a_trace_has_a_line_for_each_iteration_of_each_puzzle() {
    let folder = Folder::new();
    let (trace, input) = (folder.path("trace"), lines(&[ESCARGOT, "no puzzle", ESCARGOT]));
    let call = ["solve", "--solver", ONE_RUN, "--seed", "1", "--format", "json"];
    let traced = feed(&[&call[..], &["--trace", &trace]].concat(), input.clone());
    assert_eq!(traced.out, feed(&call, input.clone()).out);

    let all = objects(&folder.read("trace"));
    assert!(all.is_sorted_by_key(|line| line["index"].as_u64()));
    for index in [0, 2] {
        let own: Vec<_> = all.iter().filter(|line| line["index"] == index).collect();
        let (result, last) = (&traced.objects()[index], own[own.len() - 1]);
        assert_eq!(result["work"]["iterations"], own.len());
        assert_eq!(result["best_grid"], last["best_grid"]);
        assert_eq!(last["state"]["probabilities"][0][0], 1.0);
        assert!(last["state"]["rho"].as_f64() > Some(0.6));
    }

    feed(&[&call[..], &["--trace", &trace, "--trace-every", "1000"]].concat(), input);
    let mut records = all;
    records.dedup_by_key(|line| (line["index"].clone(), line["best_cost"].clone()));
    assert_eq!(objects(&folder.read("trace")), records);
}

#[test]
fn a_trace_overwrites_neither_input_nor_results() {
    let folder = Folder::new();
    let (input, results) = (folder.write("in", ESCARGOT), folder.path("out"));
    for trace in [&input, &folder.path("./out")] {
        let refused = run(&["solve", &input, "-o", &results, "--trace", trace]);
        assert_eq!(refused.status, 2, "{}", refused.err);
    }
    assert_eq!(run(&["solve", &input, "--trace", "-"]).status, 2);
    assert_eq!(folder.read("in"), ESCARGOT);
}

#[cfg(target_os = "linux")]
#[test]
fn a_trace_that_cannot_be_written_is_an_error_that_keeps_the_results() {
    let full = run(&["solve", "--solver", "backtrack", "--trace", "/dev/full", ESCARGOT]);
    assert_eq!((full.status, full.out.trim()), (2, SOLUTION));
    assert!(full.err.contains("cannot write /dev/full"));
}

#[test]
fn watching_without_a_terminal_says_so_and_solves() {
    let watched = run(&["solve", "--solver", "backtrack", "--watch", ESCARGOT]);
    assert_eq!((watched.status, watched.out.trim()), (0, SOLUTION));
    assert!(watched.err.contains("needs a terminal"));
}

#[test]
fn a_parameter_that_does_not_fit_a_puzzle_is_a_wrong_call() {
    let refused = run(&["solve", "--solver", "reseda:enumerate=5", "--seed", "1", IMPOSSIBLE]);
    assert_eq!((refused.status, &refused.out[..]), (2, "unknown\n"));
    assert!(refused.err.contains("line 1: reseda: enumerate takes off|auto|1..4"));
}
